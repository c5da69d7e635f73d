"""The built-in provider, under a name that does not hide it."""

NATIVE_CC_INFO = CcInfo  # buildifier: disable=native-cc-info
