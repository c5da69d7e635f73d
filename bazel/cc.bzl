"""How Origo's own C++ is compiled."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

_COPTS = ["-std=c++20", "-Wall", "-Wextra", "-Wshadow"] + select({
    Label("//bazel:warnings_are_errors"): ["-Werror"],
    "//conditions:default": [],
}) + select({
    # In Origo's own fuzzers. The runtime that is linked in has the same names, and
    # the assertions see an index that leaves its table but not the segment.
    Label("//bazel/toolchain:instrumenting_wanted"): [
        "-Dorigo=origo_fuzzed",
        "-D_GLIBCXX_ASSERTIONS",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    ],
    "//conditions:default": [],
})

# The runtime is linked into the program under test, and takes part in its stacks.
_RUNTIME_COPTS = [
    "-O2",
    "-U_FORTIFY_SOURCE",
    "-fno-omit-frame-pointer",
    "-fno-stack-protector",
    "-fno-threadsafe-statics",
    "-fvisibility=hidden",
]

def origo_library(name, copts = [], **kwargs):
    """A cc_library with Origo's language level and warnings."""
    cc_library(name = name, copts = _COPTS + copts, linkstatic = True, **kwargs)

def origo_runtime_library(name, copts = [], **kwargs):
    """A library that is linked into the program under test."""
    origo_library(name = name, copts = _RUNTIME_COPTS + copts, **kwargs)

def origo_binary(name, copts = [], **kwargs):
    """A cc_binary with Origo's language level and warnings."""
    cc_binary(name = name, copts = _COPTS + copts, **kwargs)

def origo_unit_test(name, srcs = None, copts = [], linkopts = [], size = "small", **kwargs):
    """A GoogleTest test, from NAME.cc unless `srcs` is given."""
    cc_test(
        name = name,
        srcs = srcs or [name + ".cc"],
        copts = _COPTS + ["-O1"] + copts,
        linkopts = ["-lgmock", "-lgtest_main", "-lgtest", "-pthread"] + linkopts,
        linkstatic = True,
        size = size,
        **kwargs
    )

def llvm_copts(version = "19"):
    """The flags that find the headers of an installed LLVM."""
    return [
        "-isystem/usr/include/llvm-" + version,
        "-isystem/usr/include/llvm-c-" + version,
    ]
