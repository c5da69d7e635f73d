load("@origo_system//:llvm.bzl", "HAS_PREFIX")
load(":config.bzl", "origo_toolchain")
load(":transitions.bzl", "kit_files")

package(default_visibility = ["//visibility:public"])

kit_files(
    name = "compilers",
    src = "@origo_system//:compilers" if HAS_PREFIX else "//tools/kit:compilers",
)

kit_files(
    name = "origo",
    src = "@origo_system//:prefix/bin/origo" if HAS_PREFIX else "//tools/kit:bin/origo",
)

# Builds Origo in a workspace that depends on it.
origo_toolchain(
    name = "clang",
    compile_flags = {"opt": [
        "-O2",
        "-DNDEBUG",
        "-fno-omit-frame-pointer",
        "-ffunction-sections",
        "-fdata-sections",
    ]},
    link_flags = {"opt": ["-Wl,--gc-sections"]},
)

_INSTRUMENTATION = {
    "origo_address": ["-fsanitize=address"],
    "origo_cost": ["-fmemory-profile"],
    "origo_fuzzer": ["-fsanitize=fuzzer-no-link"],
    "origo_memory": ["-fsanitize=memory"],
    "origo_undefined": [
        "-fsanitize=undefined",
        "-fno-sanitize-recover=undefined",
    ],
}

# Builds the code under test.
origo_toolchain(
    name = "instrumenting",
    compile_flags = _INSTRUMENTATION | {
        "dbg": ["-g"],
        "fastbuild": ["-O1"],
        "opt": [
            "-O2",
            "-DNDEBUG",
        ],
        "origo_fuzzer": _INSTRUMENTATION["origo_fuzzer"] + ["-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"],
    },
    kit = ":compilers",
    link_flags = _INSTRUMENTATION,
)
