"""Stand-ins for the rule sets that Bazel would otherwise download."""

# buildifier: disable=unnamed-macro
def offline_rule_sets():
    """Points each of them at bazel/offline."""
    for name in ["bazel_skylib", "rules_cc", "rules_python", "rules_shell"]:
        native.local_repository(name = name, path = "bazel/offline/" + name)
