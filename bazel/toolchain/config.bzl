"""The two C++ toolchains that Origo's transitions select. Nobody registers them."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load(
    "@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl",
    "action_config",
    "env_entry",
    "env_set",
    "feature",
    "flag_group",
    "flag_set",
    "tool",
    "tool_path",
)
load("@origo_system//:llvm.bzl", "CHOSEN_LLVM")
load("@rules_cc//cc:defs.bzl", "cc_toolchain")
load(":transitions.bzl", "KIT_CFG")

_LLVM = "/usr/lib/llvm-19/bin/"

_COMPILE = [
    ACTION_NAMES.assemble,
    ACTION_NAMES.c_compile,
    ACTION_NAMES.cpp_compile,
    ACTION_NAMES.linkstamp_compile,
    ACTION_NAMES.preprocess_assemble,
]
_LINK_LIBRARY = [ACTION_NAMES.cpp_link_dynamic_library, ACTION_NAMES.cpp_link_nodeps_dynamic_library]
_LINK = _LINK_LIBRARY + [ACTION_NAMES.cpp_link_executable]

# Bazel's own features that spell out a command.
_COMPILE_PARTS = ["user_compile_flags", "compiler_input_flags", "compiler_output_flags"]
_LINK_PARTS = [
    "linkstamps",
    "output_execpath_flags",
    "runtime_library_search_directories",
    "library_search_directories",
    "libraries_to_link",
    "user_link_flags",
    "linker_param_file",
]

def _flags(name, compile, link = [], enabled = False):
    return feature(name = name, enabled = enabled, flag_sets = [
        flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])
        for actions, flags in [(_COMPILE, compile), (_LINK, link)]
        if flags
    ])

def _driver(ctx, in_kit, stock):
    files = [file for file in ctx.files.kit if file.path.endswith("/bin/" + in_kit)]
    return tool(tool = files[0]) if files else tool(path = _LLVM + stock)

def _config(ctx):
    compiler = _driver(ctx, "origo-cc", "clang")
    linker = _driver(ctx, "origo-c++", "clang++")
    actions = [action_config(name, tools = [compiler], implies = _COMPILE_PARTS) for name in _COMPILE] + [
        action_config(name, tools = [linker], implies = _LINK_PARTS + (["shared_flag"] if name in _LINK_LIBRARY else []))
        for name in _LINK
    ]
    features = [
        feature(name = "supports_pic", enabled = True),
        # Empty: a finding needs its line tables in every compilation mode.
        feature(name = "strip_debug_symbols"),
        feature(
            name = "origo_llvm",
            enabled = bool(ctx.attr.kit),
            env_sets = [env_set(_COMPILE + _LINK, [env_entry("ORIGO_LLVM", CHOSEN_LLVM)])],
        ),
        _flags(
            "origo_defaults",
            compile = ["-ffile-compilation-dir=.", "-Wno-unknown-warning-option"],
            link = ["-fuse-ld=lld", "-pthread"],
            enabled = True,
        ),
    ] + [
        _flags(name, flags, ctx.attr.link_flags.get(name, []))
        for name, flags in ctx.attr.compile_flags.items()
    ]

    # buildifier: disable=native-cc-common
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        action_configs = actions,
        compiler = "clang",
        # origo-cc names its headers by absolute paths, which vary with the output base.
        cxx_builtin_include_directories = ["/"],
        features = features,
        target_cpu = "k8",
        target_libc = "glibc",
        target_system_name = "x86_64-pc-linux-gnu",
        tool_paths = [tool_path(name, _LLVM + "llvm-" + name) for name in ["ar", "nm", "objcopy", "objdump", "strip"]] + [
            tool_path("cpp", _LLVM + "clang-cpp"),
            tool_path("gcc", _LLVM + "clang"),
            tool_path("ld", _LLVM + "ld.lld"),
        ],
        toolchain_identifier = ctx.label.name,
    )

_toolchain_config = rule(
    implementation = _config,
    attrs = {
        "compile_flags": attr.string_list_dict(),
        "kit": attr.label(cfg = KIT_CFG),
        "link_flags": attr.string_list_dict(),
    },
)

def origo_toolchain(name, compile_flags, link_flags, kit = None):
    """A toolchain that applies only while `--features` holds `origo_NAME`.

    Bazel drops `--features` for the tools that a build runs, so those keep the
    workspace's own toolchain.

    Args:
      name: The toolchain.
      compile_flags: The compiler's flags for each feature.
      link_flags: The linker's flags for some of those features.
      kit: origo-cc, origo-c++ and their files. Without it, the compiler is clang.
    """
    _toolchain_config(
        name = name + "_config",
        compile_flags = compile_flags,
        kit = kit,
        link_flags = link_flags,
        tags = ["manual"],
    )
    none = name + "_no_files"
    native.filegroup(name = none)
    cc_toolchain(
        name = name + "_cc",
        all_files = kit or none,
        as_files = kit or none,
        compiler_files = kit or none,
        dwp_files = none,
        exec_transition_for_inputs = KIT_CFG == "exec",
        linker_files = kit or none,
        objcopy_files = none,
        strip_files = none,
        tags = ["manual"],
        toolchain_config = name + "_config",
    )
    native.config_setting(name = name + "_wanted", values = {"features": "origo_" + name})
    native.toolchain(
        name = name,
        target_settings = [name + "_wanted"],
        toolchain = name + "_cc",
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )
