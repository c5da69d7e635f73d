"""Corpora, dictionaries and archives. ci/runner/pack.py does the work."""

PACK_ATTRS = {"_pack": attr.label(default = "//ci/runner:pack.py", allow_single_file = True)}

def pack(ctx, command, output, entries):
    """Runs a command of pack.py.

    Args:
      ctx: The context of a rule that has PACK_ATTRS.
      command: The command.
      output: The file or folder to make.
      entries: The files that go in, by the name that each gets.
    """
    listing = ctx.actions.declare_file(output.basename + ".entries")
    ctx.actions.write(listing, json.encode({name: file.path for name, file in entries.items()}))
    ctx.actions.run(
        executable = "/usr/bin/python3",
        arguments = ["-I", ctx.file._pack.path, command, listing.path, output.path],
        inputs = entries.values() + [listing, ctx.file._pack],
        outputs = [output],
        mnemonic = "OrigoPack",
    )

def _packed(ctx):
    if ctx.attr.command == "folder":
        output = ctx.actions.declare_directory(ctx.attr.out)
    else:
        output = ctx.actions.declare_file(ctx.attr.out)
    pack(ctx, ctx.attr.command, output, {file.short_path.removeprefix("../"): file for file in ctx.files.srcs})
    return DefaultInfo(files = depset([output]), runfiles = ctx.runfiles([output]))

packed = rule(
    implementation = _packed,
    doc = "Many files as one folder, dictionary or zip archive.",
    attrs = PACK_ATTRS | {
        "command": attr.string(doc = "What to make.", values = ["dictionary", "folder", "zip"]),
        "out": attr.string(doc = "Its name."),
        "srcs": attr.label_list(doc = "Files and folders.", allow_files = True),
    },
)
