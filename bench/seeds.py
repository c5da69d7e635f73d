"""Seed corpora: a package's own test data, or documents from a seeded generator."""

import json
import random
import re
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

MAX_INPUT_BYTES = 4096

# Given the unpacked package, returns the seeds.
Seeds = Callable[[Path], list[bytes]]

_DOCUMENTS = 40
_WORDS = ("id", "name", "item", "value", "", "two words", "café", "日本語", "🙂", 'a "quote"', "<&>", "tab\tline\n")


def files(*patterns: str) -> Seeds:
    return lambda package: [path.read_bytes() for pattern in patterns for path in sorted(package.glob(pattern))
                            if path.stat().st_size <= MAX_INPUT_BYTES]


def _json_value(rng: random.Random, depth: int) -> object:
    if depth == 0 or rng.random() < 0.2:
        return rng.choice([None, True, False, rng.randint(-9999, 9999), rng.uniform(-1, 1) * 10**rng.randint(-20, 20),
                           *rng.sample(_WORDS, 3)])
    values = [_json_value(rng, depth - 1) for _ in range(rng.randint(1, 4))]
    return values if rng.random() < 0.5 else dict(zip(rng.sample(_WORDS, 4), values))


def json_documents(_: Path) -> list[bytes]:
    rng = random.Random(1)
    return [json.dumps(_json_value(rng, 3), indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5).encode()
            for _ in range(_DOCUMENTS)]


def _xml_element(rng: random.Random, depth: int) -> ElementTree.Element:
    names = _WORDS[:4]
    element = ElementTree.Element(rng.choice(["", "", "{urn:example}"]) + rng.choice(names),
                                  {name: rng.choice(_WORDS) for name in rng.sample(names, rng.randint(0, 2))})
    element.text = rng.choice(_WORDS)
    if rng.random() < 0.2:
        element.append(ElementTree.Comment(rng.choice(_WORDS)))
    element.extend([_xml_element(rng, depth - 1) for _ in range(rng.randint(0, depth))])
    return element


def xml_documents(_: Path) -> list[bytes]:
    rng = random.Random(1)
    forms = ["{}", '<?xml version="1.0" encoding="UTF-8"?>{}', "<r><![CDATA[<raw>]]>&#233;{}</r>",
             '<!DOCTYPE r [<!ELEMENT r ANY><!ATTLIST r a CDATA "b"><!ENTITY e "text">]><r>&e;{}</r>']
    return [rng.choice(forms).format(ElementTree.tostring(_xml_element(rng, 3), encoding="unicode")).encode()
            for _ in range(_DOCUMENTS)]


def yaml_cpp_examples(package: Path) -> list[bytes]:
    """The examples of the YAML specification, which yaml-cpp's tests hold as C string constants."""
    constants = (package / "test/specexamples.h").read_text().split("const char *")[1:]
    return ["".join(re.findall(r'"((?:[^"\\]|\\.)*)"', constant)).encode().decode("unicode_escape").encode("latin-1")
            for constant in constants]
