load("@origo_system//:llvm.bzl", "INSTALLED_LLVM")
load("//bazel:cc.bzl", "llvm_copts", "origo_binary")

[
    origo_binary(
        name = "pass-{}.so".format(version),
        srcs = glob([
            "*.cc",
            "*.h",
        ]),
        copts = llvm_copts(version) + ["-O1"],
        linkshared = True,
        visibility = ["//tools/kit:__pkg__"],
        deps = ["//runtime/cache:context"],
    )
    for version in INSTALLED_LLVM
]
