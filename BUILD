exports_files([
    "CHANGELOG.md",
    "LICENSE",
    "MODULE.bazel",
])
