"""Fuzz targets for Origo's own parts."""

load("//bazel:cc.bzl", "origo_library")
load("//ci:defs.bzl", "cc_fuzz_test")

def origo_fuzzer(name, deps, sanitizers = ["memory", "address"]):
    """The cc_fuzz_test NAME_fuzzer, from NAME_fuzzer.cc, corpus/NAME and ci/baselines/NAME.

    Args:
      name: The part that is fuzzed.
      deps: Its libraries, which are instrumented too.
      sanitizers: MemorySanitizer needs every library to be instrumented.
    """
    fuzzer = name + "_fuzzer"
    origo_library(
        name = fuzzer + "_lib",
        srcs = [fuzzer + ".cc"],
        tags = ["manual"],
        deps = deps,
        alwayslink = True,
    )
    cc_fuzz_test(
        name = fuzzer,
        baseline = "//ci/baselines:" + name,
        corpus = native.glob(["corpus/" + name + "/*"]),
        sanitizers = sanitizers,
        deps = [fuzzer + "_lib"],
    )
