"""Forwards to the built-in provider."""

load(":native.bzl", "NATIVE_CC_INFO")

CcInfo = NATIVE_CC_INFO
