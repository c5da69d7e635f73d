load("@origo//ci:defs.bzl", "cc_fuzz_test", "origo_test")
load("@rules_cc//cc:defs.bzl", "cc_test")

# As rules_fuzzing would have it.
cc_fuzz_test(
    name = "plain",
    size = "small",
    srcs = ["plain.c"],
    engine = "@rules_fuzzing//fuzzing/engines:libfuzzer",
    tags = ["quick"],
)

cc_test(
    name = "main_test",
    srcs = ["main.c"],
    env = {"WORD": "word"},
    tags = ["manual"],
)

origo_test(
    name = "msan_test",
    args = ["word"],
    tags = ["manual"],
    test = ":main_test",
)
