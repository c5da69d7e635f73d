"""Lays out an installed Origo, in Bazel's output tree as in a prefix.

    bin/origo, origo-cc, origo-c++
    lib/origo/libc++/       the instrumented C++ library
    lib/origo/llvm-N/       the pass, and a resource folder for clang-N

clang looks for a runtime in lib/TRIPLE of its resource folder first, and then in
lib/linux. The patched runtimes lie in the first; the rest links to the system's.
"""

# The rules_cc that Bazel 7 gives a WORKSPACE has no cc_info.bzl.
_CcInfo = CcInfo  # buildifier: disable=native-cc-info

_TRIPLE = "x86_64-pc-linux-gnu"

def _own_archives(library, package):
    """The archives of `library` and of what it needs, within `package`."""
    return [
        each.pic_static_library or each.static_library
        for linker_input in library[_CcInfo].linking_context.linker_inputs.to_list()
        if linker_input.owner.package.startswith(package)
        for each in linker_input.libraries
    ]

def _patched_runtime(ctx):
    archives = _own_archives(ctx.attr.library, ctx.attr.package)
    arguments = ctx.actions.args()
    arguments.add(ctx.file._patcher)
    arguments.add("--section", ctx.attr.section)
    arguments.add("--stock", ctx.file.stock)
    arguments.add("--output", ctx.outputs.out)
    arguments.add_all(archives)
    ctx.actions.run(
        executable = "/usr/bin/python3",
        arguments = [arguments],
        inputs = archives + [ctx.file.stock, ctx.file._patcher],
        outputs = [ctx.outputs.out],
        env = {"PATH": "/usr/bin:/bin"},
        mnemonic = "OrigoPatchRuntime",
    )

patched_runtime = rule(
    implementation = _patched_runtime,
    doc = "One of compiler-rt's archives, with Origo's replacements in it.",
    attrs = {
        "library": attr.label(doc = "The replacements.", providers = [_CcInfo]),
        "out": attr.output(doc = "The archive to make."),
        "package": attr.string(doc = "Only libraries in or below this package go in."),
        "section": attr.string(doc = "The ELF section for all of the code."),
        "stock": attr.label(doc = "The installed archive.", allow_single_file = True),
        "_patcher": attr.label(default = ":patch_runtime.py", allow_single_file = True),
    },
)

def _system_link(ctx):
    link = ctx.actions.declare_symlink(ctx.label.name)
    ctx.actions.symlink(output = link, target_path = ctx.attr.target)
    return DefaultInfo(files = depset([link]))

system_link = rule(
    implementation = _system_link,
    doc = "A symbolic link, named after the rule, to a folder of the system.",
    attrs = {"target": attr.string(doc = "An absolute path.")},
)

def _libcxx(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = "/bin/cp",
        arguments = ["-RLT", ctx.file._archive.dirname.removesuffix("/lib"), folder.path],
        inputs = ctx.files._files,
        outputs = [folder],
        mnemonic = "OrigoCopyLibcxx",
    )
    return DefaultInfo(files = depset([folder]))

libcxx = rule(
    implementation = _libcxx,
    doc = "A copy of the instrumented libc++, in a folder named after the rule.",
    attrs = {
        "_archive": attr.label(default = "@origo_system//:libc++/lib/libc++.a", allow_single_file = True),
        "_files": attr.label(default = "@origo_system//:libcxx"),
    },
)

def copied(name, source, executable = False):
    """Copies `source` to the file `name`, and returns that name."""
    native.genrule(
        name = "copy_" + name,
        srcs = [source],
        outs = [name],
        cmd = "cp $< $@",
        executable = executable,
    )
    return name

def llvm_kit(name, version):
    """The files for one version of LLVM.

    Args:
      name: The filegroup to make.
      version: The major version.
    """
    folder = "lib/origo/llvm-{}/".format(version)
    stock = "@origo_system//:compiler-rt-{}/libclang_rt.{}-x86_64.a"
    patched = folder + "lib/" + _TRIPLE + "/libclang_rt.{}.a"
    files = [copied(folder + "pass.so", "//tools/pass:pass-{}.so".format(version))]
    for link in ["include", "share", "lib/linux"]:
        system_link(
            name = folder + link,
            target = "/usr/lib/llvm-{0}/lib/clang/{0}/{1}".format(version, link),
        )
        files.append(folder + link)
    for runtime, library in {
        "asan": "//runtime/sanitizer/asan",
        "fuzzer": "//runtime/worker",
        "fuzzer_no_main": "//runtime/worker",
        "heap_profile": "//runtime/heap_profile",
        "lsan": "//runtime/sanitizer:lsan",
        "msan": "//runtime/sanitizer/msan",
        "ubsan_standalone": "//runtime/sanitizer:ubsan_standalone",
    }.items():
        is_worker = runtime.startswith("fuzzer")
        patched_runtime(
            name = "{}_{}".format(runtime, version),
            library = library,
            out = patched.format(runtime),
            package = "runtime/worker" if is_worker else "runtime",
            section = ".origo.worker" if is_worker else ".origo.runtime",
            stock = stock.format(version, "ubsan_standalone" if runtime == "heap_profile" else runtime),
        )
        files.append(patched.format(runtime))
        if not is_worker and runtime not in ["heap_profile", "lsan"]:
            files.append(copied(patched.format(runtime) + ".syms", stock.format(version, runtime) + ".syms"))
    native.filegroup(name = name, srcs = files)
