"""Joins one of compiler-rt's archives with Origo's replacements for parts of it.

The replacements say what to do through their symbols (runtime/sanitizer/link.h).
A symbol that they define overrides the installed one, and a reference to
origo_stock.NAME reaches the installed NAME. The result is one object whose code
lies in one section, by which a supervisor tells runtime frames from the user's.
"""

import argparse
import collections
import pathlib
import subprocess
import sys
import tempfile
from typing import NamedTuple

STOCK = "origo_stock."
LIBRARIES = ("_ZSt", "_ZNSt", "_ZNKSt", "_ZN5boost", "_ZNK5boost")  # How their mangled names start.
RAW_LIBC = ["bcmp", "memchr", "memcmp", "memcpy", "memmove", "memset", "strlen"]
# Origo's depots take the place of these members.
DEPOTS = ["sanitizer_stackdepot", "sanitizer_stack_store", "sanitizer_chained_origin_depot",
          "msan_chained_origin_depot"]


class Definition(NamedTuple):
    member: pathlib.Path
    section: str
    offset: str
    kind: str


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def objcopy(file: pathlib.Path, options: list[str]) -> None:
    run("llvm-objcopy-19", *options, file)


def symbols(file: pathlib.Path, kinds: str) -> set[str]:
    """The names in `file` to which nm gives one of the letters in `kinds`."""
    rows = (line.split() for line in run("llvm-nm-19", "--format=posix", "--quiet", file).splitlines())
    return {row[0] for row in rows if len(row) > 1 and row[1] in kinds}


def definitions(members: list[pathlib.Path]) -> dict[str, Definition]:
    found = {}
    for line in run("llvm-nm-19", "--format=sysv", "--defined-only", "--print-file-name", "--quiet",
                    *members).splitlines():
        fields = [field.strip() for field in line.split("|")]
        if len(fields) == 7:
            member, _, name = fields[0].rpartition(": ")
            kind = "function" if fields[3] == "FUNC" else "object"
            found[name] = Definition(pathlib.Path(member), fields[6], "0x" + fields[1], kind)
    return found


def make_room(members: list[pathlib.Path], defined: set[str], wanted: set[str]) -> None:
    """Weakens what Origo defines, and adds an alias for each of the `wanted` originals."""
    installed = definitions(members)
    if missing := sorted(wanted - installed.keys()):
        sys.exit(f"this LLVM's runtime lacks {', '.join(missing)}")
    options = collections.defaultdict(list)
    for name in sorted(defined & installed.keys()):
        options[installed[name].member].append(f"--weaken-symbol={name}")
    for name in sorted(wanted):
        member, section, offset, kind = installed[name]
        options[member].append(f"--add-symbol={STOCK}{name}={section}:{offset},global,{kind}")
    for member, changes in options.items():
        objcopy(member, changes)


def patch(stock: pathlib.Path, ours: list[pathlib.Path], section: str, work: pathlib.Path) -> pathlib.Path:
    own = work / "own.o"
    run("ld", "-r", "--force-group-allocation", "--whole-archive", *ours, "-o", own)
    # The program must keep its own, instrumented copy of each inline function that Origo uses too.
    objcopy(own, [f"--localize-symbol={name}" for name in sorted(symbols(own, "VW")) if name.startswith(LIBRARIES)])
    objcopy(own, ["--strip-debug"] + [f"--redefine-sym={name}=origo_raw_{name}" for name in RAW_LIBC])
    defined = symbols(own, "BDRT")
    wanted = {name.removeprefix(STOCK) for name in symbols(own, "U") if name.startswith(STOCK)}

    run("llvm-ar-19", "x", f"--output={work}", stock)
    members = [work / name for name in run("llvm-ar-19", "t", stock).split()]
    replaces_depots = any("StackDepotPut" in name for name in defined)
    dropped = [member for member in members if replaces_depots and member.name.partition(".")[0] in DEPOTS]
    members = [member for member in members if member not in dropped]
    make_room(members, defined, wanted)

    script = work / "sections.ld"
    bound = section.replace(".", "_")
    script.write_text(f"SECTIONS {{ {section} 0 : {{ {bound}_begin = .; *(.text .text.*) {bound}_end = .; }} }}\n")
    joined = work / "origo.o"
    run("ld", "-r", "--force-group-allocation", "-T", script, own, *members, "-o", joined)
    # A local symbol belongs to the file named last before it. Those made below are to belong to none.
    objcopy(joined, ["--add-symbol==0,file,local"])
    # Only functions that Origo has replaced still call into the dropped members.
    unreachable = symbols(joined, "U") & set().union(*(symbols(member, "T") for member in dropped))
    objcopy(joined, [f"--weaken-symbol={name}" for name in sorted(unreachable)])
    # In a stack, an original goes by its own name.
    objcopy(joined, [f"--localize-symbol={STOCK}{name}" for name in sorted(wanted)])
    objcopy(joined, [f"--redefine-sym={STOCK}{name}={name}" for name in sorted(wanted)])
    return joined


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--section", required=True)
    parser.add_argument("--stock", type=pathlib.Path, required=True)
    parser.add_argument("--output", type=pathlib.Path, required=True)
    parser.add_argument("ours", type=pathlib.Path, nargs="+")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        joined = patch(arguments.stock, arguments.ours, arguments.section, pathlib.Path(work))
        arguments.output.unlink(missing_ok=True)
        run("llvm-ar-19", "rcsD", arguments.output, joined)


if __name__ == "__main__":
    main()
