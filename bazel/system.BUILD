package(default_visibility = ["//visibility:public"])

exports_files(glob([
    "compiler-rt-*/*-x86_64.a*",
    "libc++/lib/*",
]))

filegroup(
    name = "libcxx",
    srcs = glob(["libc++/**"]),
)
