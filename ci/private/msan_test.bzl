"""An ordinary test, rebuilt under Origo's MemorySanitizer."""

load("//bazel/toolchain:transitions.bzl", "SETTINGS", "instrumented")

_under_msan = transition(
    implementation = lambda settings, _: instrumented(settings, ["memory"]),
    inputs = SETTINGS,
    outputs = SETTINGS,
)

def _msan_test(ctx):
    test = ctx.attr.test[0]
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable.test, is_executable = True)
    environment = [test[RunEnvironmentInfo]] if RunEnvironmentInfo in test else []
    runfiles = ctx.runfiles(ctx.files.data).merge(test[DefaultInfo].default_runfiles)
    return [DefaultInfo(executable = executable, runfiles = runfiles)] + environment

origo_msan_test = rule(
    implementation = _msan_test,
    doc = "Rebuilds a cc_test and its libraries with origo-cc, and runs it.",
    attrs = {
        "data": attr.label_list(doc = "Files that `args` names.", allow_files = True, cfg = _under_msan),
        "test": attr.label(doc = "The cc_test.", cfg = _under_msan, executable = True),
    },
    test = True,
)
