"""Fuzz targets for Origo's own parts."""

load("//bazel:cc.bzl", "origo_binary", "origo_library")
load("//bazel:sanitized.bzl", "sanitized_test")

def origo_fuzzer(name, deps):
    """Builds NAME_fuzzer.cc with libFuzzer and AddressSanitizer.

    The test NAME_fuzzer replays corpus/NAME. To fuzz, build it and run
    bazel-bin/fuzzers/NAME_fuzzer as any libFuzzer binary.

    Args:
      name: The part that is fuzzed.
      deps: Its libraries, which are instrumented too.
    """
    fuzzer = name + "_fuzzer"
    origo_library(
        name = fuzzer + "_lib",
        srcs = [fuzzer + ".cc"],
        deps = deps,
        alwayslink = True,
    )
    origo_binary(
        name = fuzzer + "_bin",
        tags = ["manual"],
        deps = [fuzzer + "_lib"],
    )
    sanitized_test(
        name = fuzzer,
        size = "small",
        args = ["-runs=0", native.package_name() + "/corpus/" + name],
        binary = fuzzer + "_bin",
        data = native.glob(["corpus/" + name + "/*"]),
        sanitizers = "address,fuzzer",
    )
