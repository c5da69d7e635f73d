"""The verdicts of several gates, joined into one of each format."""

import json
import pathlib
from typing import Any
from xml.etree import ElementTree

from .process import Words

_FORMATS = {"--json": ".json", "--junit": ".xml", "--markdown": ".md", "--sarif": ".sarif"}


def options(folder: pathlib.Path, name: str) -> Words:
    """Makes `origo gate` write NAME.json, NAME.xml, NAME.md and NAME.sarif."""
    return [word for option, extension in _FORMATS.items() for word in (option, str(folder / (name + extension)))]


def joined_junit(folder: pathlib.Path, names: list[str]) -> bytes:
    """A gate that gave no verdict is an error."""
    suites = ElementTree.Element("testsuites")
    for name in names:
        path = folder / (name + ".xml")
        if path.exists():
            suites.extend(ElementTree.parse(path).getroot())
        else:
            suite = ElementTree.SubElement(suites, "testsuite", tests="1", failures="0", errors="1")
            case = ElementTree.SubElement(suite, "testcase", name="inputs ran", classname=name)
            ElementTree.SubElement(case, "error", message="The gate gave no verdict; see the log.")
        suites[-1].set("name", name)
    return bytes(ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True))


def joined_sarif(folder: pathlib.Path, names: list[str]) -> str:
    """One run, since code scanning takes few runs in an upload."""
    paths = [folder / (name + ".sarif") for name in names]
    rules: dict[str, Any] = {}
    results = []
    for path in filter(pathlib.Path.exists, paths):
        run, = json.loads(path.read_bytes())["runs"]
        rules.update((rule["id"], rule) for rule in run["tool"]["driver"]["rules"])
        results += run["results"]
    indexes = {rule: index for index, rule in enumerate(rules)}
    return json.dumps({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": {"name": "Origo", "rules": list(rules.values())}},
                  "invocations": [{"executionSuccessful": all(map(pathlib.Path.exists, paths))}],
                  "results": [{**result, "ruleIndex": indexes[result["ruleId"]]} for result in results]}]}, indent=2)


def joined_markdown(folder: pathlib.Path, names: list[str]) -> str:
    parts = []
    for name in names:
        path = folder / (name + ".md")
        verdict = path.read_text("utf-8") if path.exists() else "The gate gave no verdict; see the log.\n"
        parts.append(f"# `{name}`\n\n{verdict}")
    return "\n".join(parts) or "No fuzz test is affected.\n"
