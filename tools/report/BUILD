load("@rules_python//python:defs.bzl", "py_library")
load("//bazel:cc.bzl", "llvm_copts", "origo_library")

package(default_visibility = [
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "invocation",
    srcs = ["invocation.cc"],
    hdrs = ["invocation.h"],
    deps = [
        "//tools/base:text",
        "//tools/target",
    ],
)

origo_library(
    name = "module_edges",
    srcs = ["module_edges.cc"],
    hdrs = ["module_edges.h"],
    copts = llvm_copts(),
    deps = [
        "//bazel:llvm",
        "//tools/findings:symbolizer",
        "//tools/state",
    ],
)

origo_library(
    name = "story",
    srcs = [
        "reproduce.cc",
        "sources.cc",
        "story.cc",
    ],
    hdrs = [
        "reproduce.h",
        "sources.h",
        "story.h",
    ],
    copts = ["-O1"],
    deps = [
        ":invocation",
        "//tools/state",
    ],
)

PAGE = ["page/" + file for file in [
    "page.html",
    "style.css",
    "elements.js",
    "findings.js",
    "plots.js",
    "coverage.js",
    "profiles.js",
    "main.js",
]]

genrule(
    name = "page_template",
    srcs = PAGE,
    outs = ["page_template.cc"],
    cmd = "$(execpath embed_page.sh) $(SRCS) >$@",
    tools = ["embed_page.sh"],
)

origo_library(
    name = "report",
    srcs = [
        "edge_coverage.cc",
        "edge_coverage.h",
        "page.cc",
        "page_template.cc",
        "page_template.h",
        "profiles.cc",
    ],
    hdrs = [
        "page.h",
        "profiles.h",
    ],
    copts = ["-O1"],
    deps = [
        ":module_edges",
        ":story",
        "//tools/profile:stored",
    ],
)

py_library(
    name = "browser",
    srcs = ["browser.py"],
    visibility = [
        "//bench:__pkg__",
        "//tests:__pkg__",
    ],
)
