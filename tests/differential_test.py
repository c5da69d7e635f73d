"""Generates small programs, and compares Origo's verdict and chain with stock clang's."""

import os
import random
import unittest

from tests import harness, twins

PROGRAMS = int(os.environ.get("ORIGO_PROGRAMS", 24))
FUNCTIONS = 6
WORDS = 24

PRELUDE = f"""
#include <stdlib.h>
#include <string.h>
volatile int sink;
volatile size_t four = 4;
int* pool[4];
static int* fresh(void) {{ return malloc({WORDS} * four); }}
"""


def statement(chance, depth):
    """Something that moves data, or its lack, between four heap blocks and a local array."""
    to, source = (chance.choice([f"pool[{chance.randrange(4)}]", "local"]) for _ in range(2))
    block = f"pool[{chance.randrange(4)}]"
    count = chance.randint(1, WORDS)
    here, there = (chance.randint(0, WORDS - count) for _ in range(2))
    choices = [
        f"{to}[{here}] = {source}[{there}];",
        f"{to}[{here}] = {source}[{there}] & {chance.choice([0, 255, -1])};",
        f"memmove({to} + {here}, {source} + {there}, {count} * four);",
        f"memset({to} + {here}, 1, {count} * four);",
        f"memset({to}, 0, {WORDS} * four);",
        f"free({block}); {block} = fresh();",
        f"free({block}); {block} = calloc({WORDS}, four);",
        f"{block} = realloc({block}, {WORDS * chance.randint(1, 9)} * four);",
        f"if ({source}[{there}] == 42) sink = 1;",
        f"if (((unsigned){source}[{there}] & {chance.choice([7, 255, 0xff00])} | 16) < 100) sink = 1;",
        f"{{ int* middle = {source} + {WORDS // 2}; {to}[{here}] = middle[{there - WORDS // 2}]; }}",
        f"{{ int old = {source}[{there}]; {source}[{there}] = {to}[{here}]; if (old == 42) sink = 1; }}",
        f"{{ int sum = {source}[{there}] + {to}[{here}]; if (sum > 9) sink = 1; {to}[0] = sum; }}",
        f"for (size_t i = 0; i < four; ++i) {to}[i] ^= {source}[i + 1];",
    ]
    if depth + 1 < FUNCTIONS:
        choices += 3 * [f"f{chance.randrange(depth + 1, FUNCTIONS)}();"]
    return chance.choice(choices)


def program(seed):
    """Odd seeds initialise everything."""
    chance = random.Random(seed)
    text = PRELUDE
    for depth in reversed(range(FUNCTIONS)):
        body = "\n  ".join(statement(chance, depth) for _ in range(7))
        text += f"{chance.choice(['static', '__attribute__((noinline))'])} void f{depth}(void) {{\n"
        text += f"  int array[{WORDS}]{' = {0}' if seed % 2 else ''};\n  int* volatile local = array;\n  {body}\n}}\n"
    text += "int main(void) {\n  for (int i = 0; i < 4; ++i) pool[i] = fresh();\n  f0();\n  f1();\n  f0();\n}\n"
    return text.replace(f"malloc({WORDS} * four)", f"calloc({WORDS}, four)") if seed % 2 else text


class DifferentialTest(harness.TestCase):
    def test_verdicts_and_chains_are_equal(self):
        verdicts = set()
        for seed in range(PROGRAMS):
            source = self.folder / f"program{seed}.c"
            source.write_text(program(seed))
            flags = [f"-O{(seed // 2 + 1) % 3}"] + (["-fsanitize-recover=memory"] if seed % 8 == 0 else [])
            ours, stock = (harness.run(twins.build(source, *flags, stock=stock)) for stock in (False, True))
            with self.subTest(seed=seed):
                self.assertEqual(ours.returncode, stock.returncode)
                self.assertEqual(twins.comparable(ours.stderr), twins.comparable(stock.stderr))
            verdicts.add("stored to memory" in stock.stderr)
        self.assertEqual(verdicts, {True, False})


if __name__ == "__main__":
    unittest.main()
