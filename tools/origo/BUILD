load("//bazel:cc.bzl", "llvm_copts", "origo_binary")

genrule(
    name = "version",
    srcs = ["//:MODULE.bazel"],
    outs = ["version.cc"],
    cmd = """sed -n 's/^    version = \\(".*"\\),$$/namespace origo { extern const char kVersion[] = \\1; }/p' $< >$@""",
)

origo_binary(
    name = "origo",
    srcs = glob([
        "*.cc",
        "*.h",
    ]) + ["version.cc"],
    copts = ["-O1"] + llvm_copts(),
    visibility = ["//tools/kit:__pkg__"],
    deps = [
        "//ci/gate",
        "//tools/campaign",
        "//tools/profile",
        "//tools/report",
        "//tools/report:module_edges",
        "//tools/report:story",
        "//tools/state",
        "//tools/terminal",
        "//tools/workbench",
    ],
)
