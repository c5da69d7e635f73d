"""Rebuilds a program, with every library under it, with clang's own sanitizers."""

_COPT = "//command_line_option:copt"
_LINKOPT = "//command_line_option:linkopt"

def _sanitize_impl(settings, attr):
    flag = "-fsanitize=" + attr.sanitizers
    return {
        # The assertions see an index that leaves its table but not the segment.
        _COPT: settings[_COPT] + [flag, "-gline-tables-only", "-D_GLIBCXX_ASSERTIONS"],
        _LINKOPT: settings[_LINKOPT] + [flag, "-fsanitize-link-c++-runtime"],
    }

_sanitize = transition(
    implementation = _sanitize_impl,
    inputs = [_COPT, _LINKOPT],
    outputs = [_COPT, _LINKOPT],
)

def _sanitized_test_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable.binary)
    return [DefaultInfo(executable = executable)]

sanitized_test = rule(
    doc = "Runs the rebuilt program as a test.",
    implementation = _sanitized_test_impl,
    attrs = {
        "binary": attr.label(
            doc = "A statically linked cc_binary or cc_test.",
            cfg = _sanitize,
            executable = True,
            mandatory = True,
        ),
        "sanitizers": attr.string(doc = "As for -fsanitize.", mandatory = True),
    },
    test = True,
)
