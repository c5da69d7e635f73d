load("@origo_system//:llvm.bzl", "INSTALLED_LLVM")
load(":kit.bzl", "copied", "libcxx", "llvm_kit")

package(default_visibility = ["//:__subpackages__"])

exports_files(["install.sh"])

[
    llvm_kit(
        name = "llvm_" + version,
        version = version,
    )
    for version in INSTALLED_LLVM
]

libcxx(name = "lib/origo/libc++")

# origo-cc, origo-c++ and all that they need.
filegroup(
    name = "compilers",
    srcs = [
        copied(
            name = "bin/origo-c++",
            executable = True,
            source = "//tools/wrapper",
        ),
        copied(
            name = "bin/origo-cc",
            executable = True,
            source = "//tools/wrapper",
        ),
        copied(
            name = "lib/origo/exports.syms",
            source = "//runtime/sanitizer:exports.syms",
        ),
        ":lib/origo/libc++",
    ] + [":llvm_" + version for version in INSTALLED_LLVM],
)

filegroup(
    name = "kit",
    srcs = [
        copied(
            name = "bin/origo",
            executable = True,
            source = "//tools/origo",
        ),
        ":compilers",
    ],
)

# Other workspaces load this file, and may have no rules_shell.
# buildifier: disable=native-sh-binary
sh_binary(
    name = "install",
    srcs = ["install.sh"],
    args = ["$(rootpath bin/origo)"],
    data = [
        "bin/origo",
        ":kit",
    ],
)

_RUNTIME = [
    "//runtime/sanitizer/asan",
    "//runtime/sanitizer:leak_hooks",
    "//runtime/sanitizer:reports",
    "//runtime/sanitizer:common",
    "//runtime/sanitizer/msan",
    "//runtime/worker",
]

# buildifier: disable=native-py
py_test(
    name = "private_symbols_test",
    size = "small",
    srcs = [
        "patch_runtime.py",
        "private_symbols_test.py",
    ],
    args = ["$(rootpaths {})".format(library) for library in _RUNTIME],
    data = _RUNTIME + ["private_symbols.txt"],
    env = {"LLVM_VERSIONS": " ".join(INSTALLED_LLVM)},
)
