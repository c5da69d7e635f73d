"""Builds programs and corpora, and keeps them in the cache until what they are made from changes."""

import functools
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.libraries import Program
from bench.process import BenchError, Command, failure
from bench.seeds import MAX_INPUT_BYTES
from bench.variants import NO_SANITIZER, Variant

_BENCH = Path(__file__).resolve().parent
_SETUP = _BENCH.parent / "tools/setup"
_FLAGS = ("-O2", "-gline-tables-only", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-DNDEBUG", "-w")
_GROWTH = ("-seed=1", "-runs=1000000", "-max_total_time=20", f"-max_len={MAX_INPUT_BYTES}")


def say(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr, flush=True)


def _run(command: Command, folder: Path | None = None) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise failure(command, result.stdout + result.stderr)


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()


def cached(path: Path, key: str, make: Callable[[Path], None]) -> Path:
    """Returns the folder `path`. Unless it was made for `key`, `make` first fills a new one."""
    stamp = path.with_name(path.name + ".key")
    if not (path.exists() and stamp.exists() and stamp.read_text() == key):
        say(f"making {path}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            staged = Path(scratch, "new")
            staged.mkdir()
            make(staged)
            stamp.unlink(missing_ok=True)
            shutil.rmtree(path, ignore_errors=True)
            staged.rename(path)
        stamp.write_text(key)
    return path


class Builder:
    def __init__(self, cache: Path, prefix: Path | None) -> None:
        """`prefix` holds an installed Origo. With none, this checkout is installed when it is first needed."""
        self._cache = cache
        self._folder = cache / "bench"
        self._given_prefix = prefix

    @functools.cached_property
    def prefix(self) -> Path:
        prefix = self._given_prefix or self._folder / "prefix"
        if not self._given_prefix:
            say(f"installing Origo in {prefix}")
            shutil.rmtree(prefix, ignore_errors=True)
            _run([_BENCH.parent / "dev", "install", prefix])
        if not (prefix / "bin/origo-cc").exists():
            raise BenchError(f"{prefix} holds no Origo; run `./dev install {prefix}`")
        return prefix

    @functools.cached_property
    def _prefix_digest(self) -> str:
        return _digest(path.read_bytes() for path in sorted(self.prefix.rglob("*")) if path.is_file())

    def _package(self, program: Program) -> Path:
        def unpack(folder: Path) -> None:
            _run([_SETUP / "debian_source.sh", folder, str(program.package)])
            next(path for path in folder.iterdir() if path.is_dir()).rename(folder / "tree")
            for name, text in program.headers.items():
                (folder / name).write_text(text)

        if not program.package:
            return _BENCH
        return cached(self._folder / "sources" / program.name, repr((program.package, program.headers)),
                      unpack) / "tree"

    def _libcxx(self, program: Program, variant: Variant) -> Path | None:
        level = variant.libcxx_origins
        if level is None or not program.is_cxx:
            return None
        libcxx = self._cache / "libc++-msan" if level == 2 else self._folder / f"libc++-origins-{level}"
        if not libcxx.exists():
            say(f"making {libcxx}")
            _run([_SETUP / "build_libcxx.sh", libcxx, str(level)])
        return libcxx

    def commands(self, program: Program, variant: Variant) -> list[Command]:
        """The commands that build the program in the current folder. The last one links."""
        if variant.is_origo:
            compiler = str(self.prefix / "bin" / ("origo-c++" if program.is_cxx else "origo-cc"))
        else:
            compiler = "clang++-19" if program.is_cxx else "clang-19"
        start = [compiler, *_FLAGS, *variant.flags, *(["-fsanitize=fuzzer"] if program.is_fuzzer else [])]
        package = self._package(program)
        flags = [f"-D{define}" for define in program.defines] + [f"-I{_BENCH.parent}", f"-I{package.parent}"]
        flags += [f"-I{package / folder}" for folder in program.includes]
        archives = []
        if libcxx := self._libcxx(program, variant):
            flags += ["-nostdinc++", f"-isystem{libcxx}/include"]
            archives.append(libcxx / "lib/libc++.a")
        sources = [_BENCH / program.main] + [path for glob in program.sources for path in sorted(package.glob(glob))]
        sources += [_BENCH / program.driver] if program.driver else []
        objects = [f"{index}.o" for index in range(len(sources))]
        compiles: list[Command] = [[*start, *flags, "-c", source, "-o", name] for source, name in zip(sources, objects)]
        return [*compiles, [*start, *objects, *archives, "-o", program.name]]

    def binary(self, program: Program, variant: Variant) -> Path:
        *compiles, link = self.commands(program, variant)

        def build(folder: Path) -> None:
            with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
                list(pool.map(lambda command: _run(command, folder), compiles))
            _run(link, folder)

        main = _BENCH / program.main
        # Checkouts with the same sources share their builds.
        commands = repr((compiles, link)).replace(str(_BENCH.parent), "")
        key = _digest([commands.encode(), *(path.read_bytes() for path in [main, *sorted(main.parent.glob("*.h"))])])
        key += self._prefix_digest if variant.is_origo else ""
        return cached(self._folder / "builds" / variant.name / program.name, key, build) / program.name

    def seeds(self, library: Program) -> Path:
        seeds = library.make_seeds(self._package(library))

        def write(folder: Path) -> None:
            for index, seed in enumerate(seeds):
                (folder / f"seed-{index}").write_bytes(seed)

        return cached(self._folder / "seeds" / library.name, _digest(seeds), write)

    def corpus(self, library: Program) -> Path:
        """What the build with no sanitizer grew from the seeds, pruned so that it loads quickly."""
        seeds = self.seeds(library)

        def grow(folder: Path) -> None:
            binary = self.binary(library, NO_SANITIZER)
            grown = shutil.copytree(seeds, folder.with_name("grown"))
            _run([binary, *_GROWTH, grown], folder.parent)
            _run([binary, "-set_cover_merge=1", folder, grown], folder.parent)

        key = _digest([repr(_GROWTH).encode(), *(path.read_bytes() for path in sorted(seeds.iterdir())),
                       (_BENCH / library.main).read_bytes()])
        return cached(self._folder / "corpora" / library.name, key, grow)
