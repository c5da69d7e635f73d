exports_files(["googletest.BUILD"])
