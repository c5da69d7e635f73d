load("@rules_shell//shell:sh_binary.bzl", "sh_binary")
load("//tests:defs.bzl", "end_to_end_test")

_INPUTS = [
    "//tools/kit:install.sh",
    "//tools/kit:bin/origo",
    "//:MODULE.bazel",
    "//:CHANGELOG.md",
]

sh_binary(
    name = "package",
    srcs = ["make_deb.sh"],
    args = ["$(rootpath {})".format(file) for file in _INPUTS],
    data = _INPUTS + ["//tools/kit"],
)

end_to_end_test(
    name = "package_test",
    data = _INPUTS + [
        "make_deb.sh",
        "//docs:cmake.md",
        "//examples/cmake:files",
        "//examples/make:files",
    ],
)
