# Other workspaces load this file, and may have no rules_python.
package(default_visibility = ["//visibility:public"])

exports_files(["pack.py"])

filegroup(
    name = "sources",
    srcs = glob(["*.py"]),
)
