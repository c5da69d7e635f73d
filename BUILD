exports_files([
    "LICENSE",
])
