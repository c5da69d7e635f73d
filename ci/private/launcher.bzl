"""Executables that start a module of ci/runner."""

load("//bazel/toolchain:transitions.bzl", "KIT_CFG")
load(":binary.bzl", "FuzzBinaryInfo")

_RUNNER_ATTRS = {"_runner": attr.label(default = "//ci/runner:sources")}

_SCRIPT = """#!/bin/sh
runfiles=$0.runfiles
[ -d "$runfiles" ] || runfiles=$RUNFILES_DIR
root=$(cd "$runfiles"/{workspace} && pwd) || exit 2
PYTHONPATH=$root/{packages} exec /usr/bin/python3 -B -P -m runner.{module} {arguments} "$@"
"""

def _quoted(text):
    return "'" + text.replace("'", "'\\''") + "'"

def _script(ctx, module, arguments, runfiles):
    """Starts `module` with shell words, in which $root is the workspace's folder in the runfiles."""
    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(script, is_executable = True, content = _SCRIPT.format(
        arguments = arguments,
        module = module,
        packages = _quoted(ctx.files._runner[0].short_path.rsplit("/", 2)[0]),
        workspace = _quoted(ctx.workspace_name),
    ))
    return DefaultInfo(executable = script, runfiles = ctx.runfiles(ctx.files._runner).merge_all(runfiles))

def _launcher(ctx):
    info = ctx.attr.binary[FuzzBinaryInfo]
    manifest = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(manifest, json.encode({
        "baseline": ctx.attr.baseline,
        "corpus": ctx.file.corpus.short_path,
        "cores": max([1] + [int(tag[4:]) for tag in ctx.attr.tags if tag.startswith("cpu:")]),
        "environment": info.environment,
        "label": "{}//{}:{}".format(str(ctx.label).split("//")[0] if ctx.label.workspace_name else "", ctx.label.package, ctx.attr.base_name),
        "mode": ctx.attr.mode,
        "origo": ctx.file._origo.short_path,
        "programs": [[sanitizer, build.program.short_path] for sanitizer, build in info.builds.items()],
        "repository": "../" + ctx.label.workspace_name if ctx.label.workspace_name else ".",
        "workspace": ctx.workspace_name,
    }))
    runfiles = [build.runfiles for build in info.builds.values()]
    runfiles.append(ctx.runfiles([manifest, ctx.file._origo, ctx.file.corpus] + ctx.files.baseline_files))
    return _script(ctx, "launcher", '"$root" ' + _quoted(manifest.short_path), runfiles)

_LAUNCHER_ATTRS = _RUNNER_ATTRS | {
    "base_name": attr.string(doc = "The fuzz test's name."),
    "baseline": attr.string(doc = "The folder of the baselines, from the root of the repository."),
    "baseline_files": attr.label_list(doc = "The files in it.", allow_files = True),
    "binary": attr.label(doc = "The builds to run.", providers = [FuzzBinaryInfo]),
    "corpus": attr.label(doc = "A folder of inputs.", allow_single_file = True),
    "mode": attr.string(doc = "What to do.", values = ["gate", "replay", "run", "update"]),
    "_origo": attr.label(default = "//bazel/toolchain:origo", allow_single_file = True, cfg = KIT_CFG),
}

origo_launcher = rule(
    implementation = _launcher,
    doc = "Runs `origo` on a fuzz target, for `bazel run`.",
    attrs = _LAUNCHER_ATTRS,
    executable = True,
)

origo_gate_test = rule(
    implementation = _launcher,
    doc = "Runs `origo gate` on a fuzz target, for `bazel test`.",
    attrs = _LAUNCHER_ATTRS,
    test = True,
)

continuous_fuzzer = rule(
    implementation = lambda ctx: _script(ctx, "continuous", "", []),
    doc = "Fuzzes or gates the fuzz tests of the workspace that it is run in.",
    attrs = _RUNNER_ATTRS,
    executable = True,
)
