load("//ci/private:binary.bzl", "sanitizer_flag")
load("//ci/private:launcher.bzl", "continuous_fuzzer")

package(default_visibility = ["//visibility:public"])

sanitizer_flag(
    name = "sanitizer",
    build_setting_default = "",
)

continuous_fuzzer(name = "continuous")
