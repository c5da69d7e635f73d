load("@rules_python//python:defs.bzl", "py_library", "py_test")
load("//tests:defs.bzl", "end_to_end_test")

py_library(
    name = "bench",
    srcs = glob(
        ["**/*.py"],
        exclude = ["*_test.py"],
    ),
    deps = ["//tools/report:browser"],
)

[py_test(
    name = part + "_test",
    size = "small",
    srcs = [part + "_test.py"],
    deps = [":bench"],
) for part in [
    "builder",
    "process",
    "tables",
]]

end_to_end_test(
    name = "history_test",
    data = ["testdata/history.c"],
    deps = [":bench"],
)
