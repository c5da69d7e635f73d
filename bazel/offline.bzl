"""Stand-ins for the rule sets that Bazel would otherwise download."""

# buildifier: disable=unnamed-macro
def offline_rule_sets():
    """Points rules_cc, rules_python and bazel_skylib at bazel/offline."""
    for name in ["bazel_skylib", "rules_cc", "rules_python"]:
        native.local_repository(name = name, path = "bazel/offline/" + name)
