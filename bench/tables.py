"""Markdown tables of medians, spreads and ratios."""

import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

Sample = TypeVar("Sample")

# By row, then by column: one sample for each repeat.
Samples = Mapping[str, Mapping[str, Sequence[Sample]]]


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    print(f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines), flush=True)


def _figure(values: Sequence[float]) -> str:
    """The median, and half the range as a share of it. Infinity stands for a goal that was not reached."""
    median = statistics.median(values)
    if math.isinf(median):
        return "not reached"
    text = f"{median:,.0f}" if median >= 100 else f"{median:.4g}"
    reached = [value for value in values if math.isfinite(value)]
    if len(reached) < len(values):
        return f"{text}, reached {len(reached)} of {len(values)}"
    return f"{text} ±{(max(values) - min(values)) / 2 / median:.0%}" if len(values) > 1 and median else text


def _ratio(values: Sequence[float], baseline: Sequence[float]) -> float | None:
    medians = statistics.median(values), statistics.median(baseline)
    return medians[0] / medians[1] if all(0 < median < math.inf for median in medians) else None


def print_comparison(title: str, samples: Samples[Sample], figure: Callable[[Sample], float]) -> None:
    """Prints `figure` of each cell, with its ratio to the first column, and the geometric mean of each column."""
    baseline, *others = next(iter(samples.values()))
    ratios: dict[str, list[float]] = {column: [] for column in others}
    rows = []
    for name, cells in samples.items():
        values = {column: [figure(sample) for sample in cell] for column, cell in cells.items()}
        row = [name, _figure(values[baseline])]
        for column in others:
            ratio = _ratio(values[column], values[baseline])
            row.append(_figure(values[column]) + (f" ({ratio:.2f}x)" if ratio else ""))
            ratios[column] += [ratio] if ratio else []
        rows.append(row)
    if others:
        means = [f"{statistics.geometric_mean(column):.2f}x" if len(column) == len(samples) else "none"
                 for column in ratios.values()]
        rows.append(["geometric mean", "1.00x", *means])
    print_table(title, ["", baseline, *others], rows)
