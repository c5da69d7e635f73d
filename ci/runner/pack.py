"""The build actions of cc_fuzz_test: pack.py COMMAND ENTRIES.json OUTPUT.

ENTRIES maps the name that a file or folder gets in OUTPUT to its path.
"""

import codecs
import json
import os
import pathlib
import shutil
import sys
import tarfile
import zipfile

Entries = dict[str, pathlib.Path]


def expand(entries: dict[str, str]) -> Entries:
    """Replaces each folder by the files in it."""
    files = {}
    for name, text in entries.items():
        path = pathlib.Path(text)
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if not file.is_dir():
                files[os.path.normpath(name / file.relative_to(path))] = file
    return files


def seeds(files: Entries) -> Entries:
    return files or {"empty": pathlib.Path(os.devnull)}


def write_folder(files: Entries, output: pathlib.Path) -> None:
    for name, path in seeds(files).items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, output / name)


def write_zip(files: Entries, output: pathlib.Path) -> None:
    with zipfile.ZipFile(output, "w") as archive:
        for name, path in seeds(files).items():
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)


def write_dictionary(files: Entries, output: pathlib.Path) -> None:
    texts = (path.read_bytes().removeprefix(codecs.BOM_UTF8) for path in files.values())
    output.write_bytes(b"".join(line + b"\n" for text in texts for line in text.splitlines()))


def write_tar(files: Entries, output: pathlib.Path) -> None:
    with tarfile.open(output, "w") as archive:
        for name, path in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = path.stat().st_size
            entry.mode = 0o755 if os.access(path, os.X_OK) else 0o644
            with path.open("rb") as content:
                archive.addfile(entry, content)


def main(command: str, listing: str, output: str) -> None:
    write = {"dictionary": write_dictionary, "folder": write_folder, "tar": write_tar, "zip": write_zip}[command]
    write(expand(json.loads(pathlib.Path(listing).read_bytes())), pathlib.Path(output))


if __name__ == "__main__":
    main(*sys.argv[1:])
