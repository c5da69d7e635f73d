"""Options that let a workspace outside the checkout build with no download."""

import pathlib
import shutil

STAND_INS = pathlib.Path(__file__).resolve().parents[2] / "bazel/offline"

# Bazel's own tools name these modules, and a C++ build loads nothing from them.
_EMPTY = ["apple_support", "buildozer", "protobuf", "rules_java", "rules_license", "rules_proto", "zlib"]
_HOST_PLATFORM = 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")\n'


def for_workspace() -> list[str]:
    names = ["bazel_skylib", "rules_cc", "rules_python"]
    return ["--noenable_bzlmod", *(f"--override_repository={name}={STAND_INS / name}" for name in names)]


def for_module(folder: pathlib.Path, install_base: pathlib.Path) -> list[str]:
    """Makes a module in `folder` for each one that Bazel would fetch. As a registry, `folder` is empty."""
    sources = {"platforms": install_base / "platforms", "rules_cc": STAND_INS / "rules_cc",
               "rules_python": STAND_INS / "rules_python"}
    for name in [*sources, *_EMPTY]:
        if name in sources:
            shutil.copytree(sources[name], folder / name, copy_function=shutil.copyfile)
        (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / name / "MODULE.bazel").write_text(
            f'module(name = "{name}")\n' + (_HOST_PLATFORM if name == "platforms" else ""))
    return ["--enable_bzlmod", "--noenable_workspace", "--lockfile_mode=off", f"--registry={folder.as_uri()}",
            *(f"--override_module={path.name}={path}" for path in folder.iterdir())]
