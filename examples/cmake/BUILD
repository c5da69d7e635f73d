filegroup(
    name = "files",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//:__subpackages__"],
)
