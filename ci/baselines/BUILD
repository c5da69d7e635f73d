# The findings that Origo's own fuzzers may show. `bazel run //fuzzers:NAME_fuzzer_update` rewrites a folder.
[
    filegroup(
        name = name,
        srcs = glob([name + "/**"]),
        visibility = ["//fuzzers:__pkg__"],
    )
    for name in [
        "cache",
        "codec",
        "function_profile",
        "origin_depot",
        "segment",
        "stack_depot",
        "stack_store",
    ]
]
