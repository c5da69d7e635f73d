"""What Origo takes from the machine: LLVM and the instrumented libc++."""

SUPPORTED_LLVM = ["19", "22"]

def _cache_folder(ctx):
    environ = ctx.os.environ
    if "ORIGO_CACHE" in environ:
        return environ["ORIGO_CACHE"]
    return environ.get("XDG_CACHE_HOME", environ.get("HOME", "") + "/.cache") + "/origo"

def _origo_system(ctx):
    installed = []
    for version in SUPPORTED_LLVM:
        runtimes = ctx.path("/usr/lib/llvm-{0}/lib/clang/{0}/lib/linux".format(version))
        headers = ctx.path("/usr/include/llvm-{}/llvm".format(version))
        ctx.watch(runtimes)
        ctx.watch(headers)
        if runtimes.exists and headers.exists:
            installed.append(version)
            ctx.symlink(runtimes, "compiler-rt-" + version)
    libcxx = ctx.path(_cache_folder(ctx) + "/libc++-msan")
    if SUPPORTED_LLVM[0] not in installed or not libcxx.exists:
        fail("Origo needs LLVM {} and an instrumented libc++ in {}. Run `{} setup`.".format(
            SUPPORTED_LLVM[0],
            libcxx,
            ctx.path(Label("//:dev")),
        ))
    ctx.symlink(libcxx, "libc++")
    ctx.file("llvm.bzl", "INSTALLED_LLVM = {}\n".format(installed))
    ctx.symlink(Label("//bazel:system.BUILD"), "BUILD")

origo_system = repository_rule(
    implementation = _origo_system,
    doc = "Exposes the installed compiler-rt archives and the libc++ that `./dev setup` built.",
    environ = ["HOME", "ORIGO_CACHE", "XDG_CACHE_HOME"],
    local = True,
)

def origo_repositories():
    """Declares the repositories that Origo needs. Call it from WORKSPACE."""
    origo_system(name = "origo_system")
