#!/usr/bin/env bash
# Rewrites files in the project's format. Run it as `./dev format [FILE...]`.
set -euo pipefail

# shellcheck source=tools/lint/files.sh
source tools/lint/files.sh

((${#cpp[@]} == 0)) || clang-format-19 -i "${cpp[@]}"
((${#starlark[@]} == 0)) || "$BUILDIFIER" "${starlark[@]}"
