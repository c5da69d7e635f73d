"""Forwards to the built-in rule."""

def sh_test(name, **kwargs):
    native.sh_test(name = name, **kwargs)  # buildifier: disable=native-sh-test
