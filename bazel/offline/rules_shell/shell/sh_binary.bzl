"""Forwards to the built-in rule."""

def sh_binary(name, **kwargs):
    native.sh_binary(name = name, **kwargs)  # buildifier: disable=native-sh-binary
