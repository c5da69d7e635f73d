workspace(name = "origo")

load("//bazel:offline.bzl", "offline_rule_sets")
load("//bazel:repositories.bzl", "origo_repositories")

offline_rule_sets()

origo_repositories()
