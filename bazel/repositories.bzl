"""What Origo takes from the machine: LLVM, the instrumented libc++, and an installed Origo if one is named."""

SUPPORTED_LLVM = ["19", "22"]

def _cache_folder(ctx):
    environ = ctx.os.environ
    if "ORIGO_CACHE" in environ:
        return environ["ORIGO_CACHE"]
    return environ.get("XDG_CACHE_HOME", environ.get("HOME", "") + "/.cache") + "/origo"

def _copy(ctx, source, name):
    """A link would not do: the sandbox hides /tmp, where the source may be."""
    (ctx.watch_tree if ctx.path(source).is_dir else ctx.watch)(source)
    result = ctx.execute(["/bin/cp", "-RHT", source, name])
    if result.return_code != 0:
        fail("Cannot copy {}: {}".format(source, result.stderr))

def _copy_prefix(ctx, prefix):
    ctx.execute(["/bin/mkdir", "-p", "prefix/bin", "prefix/lib"])
    for part in ["bin/origo", "bin/origo-cc", "bin/origo-c++", "lib/origo"]:
        if not ctx.path(prefix + "/" + part).exists:
            fail("ORIGO_PREFIX is {}, which has no {}. Give the absolute path of an installed Origo.".format(prefix, part))
        _copy(ctx, prefix + "/" + part, "prefix/" + part)

def _origo_system(ctx):
    chosen = ctx.os.environ.get("ORIGO_LLVM") or SUPPORTED_LLVM[0]

    # Another workspace builds only the pass and runtimes that it will use.
    wanted = [chosen] if Label("//:dev").workspace_name else SUPPORTED_LLVM
    installed = []
    for version in SUPPORTED_LLVM:
        runtimes = ctx.path("/usr/lib/llvm-{0}/lib/clang/{0}/lib/linux".format(version))
        headers = ctx.path("/usr/include/llvm-{}/llvm".format(version))
        ctx.watch(runtimes)
        ctx.watch(headers)
        if runtimes.exists and headers.exists:
            installed.append(version)
            ctx.symlink(runtimes, "compiler-rt-" + version)
    prefix = ctx.os.environ.get("ORIGO_PREFIX")
    if prefix:
        _copy_prefix(ctx, prefix)
    libcxx = ctx.path(prefix + "/lib/origo/libc++" if prefix else _cache_folder(ctx) + "/libc++-msan")
    if chosen != SUPPORTED_LLVM[0] and chosen not in installed:
        fail("ORIGO_LLVM is {}. Give one of {}, and install its clang, lld, llvm-dev and libclang-rt-dev.".format(
            chosen,
            SUPPORTED_LLVM,
        ))
    if SUPPORTED_LLVM[0] not in installed or not libcxx.exists:
        fail("Origo needs LLVM {} and an instrumented libc++ in {}. Run `{} setup`.".format(
            SUPPORTED_LLVM[0],
            libcxx,
            ctx.path(Label("//:dev")),
        ))
    _copy(ctx, libcxx, "libc++")
    facts = {
        "BAZEL_MAJOR": native.bazel_version.split(".")[0],
        "CHOSEN_LLVM": chosen,
        "HAS_PREFIX": bool(prefix),
        "INSTALLED_LLVM": [version for version in installed if version in wanted],
    }
    ctx.file("llvm.bzl", "".join(["{} = {}\n".format(name, repr(value)) for name, value in facts.items()]))
    ctx.symlink(Label("//bazel:system.BUILD"), "BUILD")

origo_system = repository_rule(
    implementation = _origo_system,
    doc = "Exposes the installed compiler-rt archives and the libc++ that `./dev setup` built.",
    environ = ["HOME", "ORIGO_CACHE", "ORIGO_LLVM", "ORIGO_PREFIX", "XDG_CACHE_HOME"],
    local = True,
)

def origo_repositories():
    """Declares the repositories that Origo needs. Call it from WORKSPACE."""
    origo_system(name = "origo_system")
