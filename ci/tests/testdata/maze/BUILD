load("@origo//ci:defs.bzl", "cc_fuzz_test")
load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "generator",
    srcs = ["generator.c"],
)

genrule(
    name = "generated",
    outs = ["generated.txt"],
    cmd = "$(location :generator) >$@",
    tools = [":generator"],
)

# Has the name of //record:fuzzer, and a bug that only fuzzing finds.
cc_fuzz_test(
    name = "fuzzer",
    srcs = ["fuzzer.c"],
    baseline = "baseline",
    corpus = glob(["corpus/*"]),
    data = ["generated.txt"],
    dicts = glob(["*.dict"]),
    env = {"GENERATED": "$(rootpath generated.txt)"},
    options = "fuzzer.options",
    shard_count = 2,
)
