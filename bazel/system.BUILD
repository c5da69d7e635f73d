package(default_visibility = ["//visibility:public"])

exports_files(glob(
    [
        "compiler-rt-*/*-x86_64.a*",
        "libc++/lib/*",
        "prefix/bin/*",
    ],
    allow_empty = True,
))

filegroup(
    name = "compilers",
    srcs = glob(
        ["prefix/**"],
        allow_empty = True,
        exclude = [
            "prefix/bin/origo",
            "prefix/lib/origo/llvm-*/include/**",
            "prefix/lib/origo/llvm-*/lib/linux/**",
        ],
    ),
)

filegroup(
    name = "libcxx",
    srcs = glob(["libc++/**"]),
)
