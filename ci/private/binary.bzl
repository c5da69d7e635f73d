"""A fuzz target, built once for each sanitizer."""

load("//bazel/toolchain:transitions.bzl", "SETTINGS", "instrumented")
load(":inputs.bzl", "PACK_ATTRS", "pack")

FuzzBinaryInfo = provider(
    doc = "The builds of one fuzz target.",
    fields = {
        "builds": "For each sanitizer, in order: its `program`, its `data`, and `runfiles` with both.",
        "environment": "The target's `env`.",
        "side_files": "Its dictionary and options, by extension.",
    },
)

_VALID = ["memory", "address", "undefined"]
_CHOSEN = str(Label("//ci:sanitizer"))

def _sanitizers(listed, chosen):
    return [chosen] if chosen and listed != ["cost"] else listed

_for_each_sanitizer = transition(
    implementation = lambda settings, attr: {
        name: instrumented(settings, [name, "fuzzer"])
        for name in _sanitizers(attr.sanitizers, settings[_CHOSEN])
    },
    inputs = SETTINGS + [_CHOSEN],
    outputs = SETTINGS,
)

_ChosenInfo = provider(doc = "The value of //ci:sanitizer.", fields = ["name"])

sanitizer_flag = rule(
    implementation = lambda ctx: _ChosenInfo(name = check_sanitizers([ctx.build_setting_value], [""])[0]),
    doc = "A flag that replaces the `sanitizers` of every fuzz test.",
    build_setting = config.string(flag = True),
)

def check_sanitizers(names, also_valid = []):
    """Returns `names`, or fails unless they are distinct sanitizers."""
    if not names or len([name for name in _VALID + also_valid if name in names]) != len(names):
        fail("The sanitizers are {}. Give one or more of {}, each once.".format(names, _VALID))
    return names

def _unique_name(package, name):
    """A state folder knows a target by its file name, so that name includes the package."""
    path = (package + "/" + name).removeprefix("/")
    return path.replace("%", "%25").replace(".", "%2E").replace("/", ".")

def _link(ctx, name, file, executable = False):
    link = ctx.actions.declare_file(name)
    ctx.actions.symlink(output = link, target_file = file, is_executable = executable)
    return link

def _fuzz_binary(ctx):
    side_files = {
        extension: file
        for extension, file in {".dict": ctx.file.dictionary, ".options": ctx.file.options}.items()
        if file
    }
    builds = {}
    for sanitizer in _sanitizers(ctx.attr.sanitizers, ctx.attr._chosen[_ChosenInfo].name):
        binary = ctx.split_attr.binary[sanitizer][DefaultInfo]
        path = "{}.builds/{}/{}".format(ctx.label.name, sanitizer, _unique_name(ctx.label.package, ctx.attr.base_name))
        program = _link(ctx, path, binary.files_to_run.executable, executable = True)
        beside = [_link(ctx, path + extension, file) for extension, file in side_files.items()]
        data = [file for file in binary.default_runfiles.files.to_list() if file != binary.files_to_run.executable]
        builds[sanitizer] = struct(program = program, data = data, runfiles = ctx.runfiles([program] + beside + data))

    first = builds.values()[0]
    raw = ctx.attr.binary[0]
    environment = raw[RunEnvironmentInfo].environment if RunEnvironmentInfo in raw else {}
    executable = _link(ctx, ctx.label.name, first.program, executable = True)
    beside = [_link(ctx, ctx.label.name + extension, file) for extension, file in side_files.items()]
    return [
        DefaultInfo(executable = executable, files = depset([executable]), runfiles = ctx.runfiles(first.data + beside)),
        FuzzBinaryInfo(builds = builds, environment = environment, side_files = side_files),
        RunEnvironmentInfo(environment),
    ]

fuzz_binary = rule(
    implementation = _fuzz_binary,
    doc = "Rebuilds a cc_binary and its libraries with origo-cc. The executable is the first build.",
    attrs = {
        "base_name": attr.string(doc = "The fuzz test's name."),
        "binary": attr.label(doc = "The cc_binary.", cfg = _for_each_sanitizer),
        "dictionary": attr.label(doc = "A libFuzzer dictionary.", allow_single_file = True),
        "options": attr.label(doc = "An OSS-Fuzz options file.", allow_single_file = True),
        "sanitizers": attr.string_list(doc = "Sanitizers, or `cost` alone for a heap-profiling build."),
        "_chosen": attr.label(default = "//ci:sanitizer"),
    },
    executable = True,
)

def _oss_fuzz_package(ctx):
    info = ctx.attr.binary[FuzzBinaryInfo]
    build = info.builds.values()[0]
    name = ctx.attr.base_name
    entries = {name: build.program, name + "_seed_corpus.zip": ctx.file.seeds}
    entries |= {name + extension: file for extension, file in info.side_files.items()}
    entries |= {"{}.runfiles/{}/{}".format(name, ctx.workspace_name, file.short_path): file for file in build.data}
    archive = ctx.actions.declare_file(ctx.label.name + ".tar")
    pack(ctx, "tar", archive, entries)
    return DefaultInfo(files = depset([archive]))

oss_fuzz_package = rule(
    implementation = _oss_fuzz_package,
    doc = "A tar archive to unpack in OSS-Fuzz's $OUT.",
    attrs = PACK_ATTRS | {
        "base_name": attr.string(doc = "The program's name in the archive."),
        "binary": attr.label(doc = "Its first build goes in.", providers = [FuzzBinaryInfo]),
        "seeds": attr.label(doc = "The corpus, as a zip archive.", allow_single_file = True),
    },
)
