load("@rules_cc//cc:defs.bzl", "cc_library")

config_setting(
    name = "warnings_are_errors",
    define_values = {"origo_warnings": "errors"},
    visibility = ["//:__subpackages__"],
)

# The parts of LLVM that the `origo` command uses. Linked statically, they let it
# start far sooner than the shared library would. Compile with llvm_copts().
cc_library(
    name = "llvm",
    linkopts = ["-L/usr/lib/llvm-19/lib"] + ["-lLLVM" + part for part in [
        "ProfileData",
        "Symbolize",
        "DebugInfoBTF",
        "DebugInfoPDB",
        "DebugInfoMSF",
        "DebugInfoDWARF",
        "Object",
        "TextAPI",
        "MCParser",
        "IRReader",
        "AsmParser",
        "MC",
        "DebugInfoCodeView",
        "BitReader",
        "Core",
        "Remarks",
        "BitstreamReader",
        "BinaryFormat",
        "TargetParser",
        "Support",
        "Demangle",
    ]] + [
        "-lz",
        "-lzstd",
    ],
    visibility = ["//:__subpackages__"],
)
