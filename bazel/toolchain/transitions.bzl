"""Into the instrumented configuration, and back out of it to build Origo itself."""

load("@origo_system//:llvm.bzl", "BAZEL_MAJOR")

# Where a rule asks for the kit. Bazel 8 takes a toolchain's files from the
# configuration for tools; Bazel 7 can share them with the ordinary build.
KIT_CFG = "target" if BAZEL_MAJOR == "7" else "exec"

_OPTION = "//command_line_option:"
_FEATURES = _OPTION + "features"
_TOOLCHAINS = _OPTION + "extra_toolchains"
_INSTRUMENTING = str(Label(":instrumenting"))

# What instrumented() reads and writes.
SETTINGS = [_FEATURES, _TOOLCHAINS]

def _plain(settings):
    return {
        _FEATURES: [name for name in settings[_FEATURES] if not name.startswith("origo_")],
        _TOOLCHAINS: [label for label in settings[_TOOLCHAINS] if label != _INSTRUMENTING],
    }

def instrumented(settings, features):
    """The settings that build with origo-cc and the given features of its toolchain."""
    plain = _plain(settings)
    return {
        _FEATURES: plain[_FEATURES] + ["origo_" + name for name in ["instrumenting"] + features],
        _TOOLCHAINS: plain[_TOOLCHAINS] + [_INSTRUMENTING],
    }

# In another workspace, none of that workspace's choices may reach Origo's code. In
# Origo's own, the kit is the one that the ordinary build makes.
_AS_DEPENDENCY = {
    _FEATURES: ["origo_clang"],
    _TOOLCHAINS: [str(Label(":clang"))],
    _OPTION + "collect_code_coverage": False,
    _OPTION + "compilation_mode": "opt",
    _OPTION + "conlyopt": [],
    _OPTION + "copt": [],
    _OPTION + "custom_malloc": None,
    _OPTION + "cxxopt": [],
    _OPTION + "force_pic": True,
    _OPTION + "linkopt": [],
    _OPTION + "per_file_copt": [],
} if Label(":clang").workspace_name else {}

_for_kit = transition(
    implementation = lambda settings, _: _AS_DEPENDENCY or _plain(settings),
    inputs = SETTINGS,
    outputs = _AS_DEPENDENCY.keys() or SETTINGS,
)

kit_files = rule(
    implementation = lambda ctx: DefaultInfo(files = depset(ctx.files.src)),
    doc = "Files of Origo's, built once, whichever configuration asks for them.",
    attrs = {"src": attr.label(doc = "The files.", allow_files = True, cfg = _for_kit)},
)
