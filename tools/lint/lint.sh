#!/usr/bin/env bash
# Checks format and style, and reports all that is wrong. Run it as `./dev lint [FILE...]`.
set -euo pipefail

# shellcheck source=tools/lint/files.sh
source tools/lint/files.sh

failed=()

# check NAME FILES COMMAND...: runs COMMAND on the array named FILES, unless it is empty.
check() {
  local -n list=$2
  ((${#list[@]} == 0)) || "${@:3}" "${list[@]}" || failed+=("$1")
}

tidy() {
  printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" tools/lint/tidy.sh
}

check clang-format cpp clang-format-19 --dry-run --Werror
check buildifier starlark "$BUILDIFIER" -mode=check -lint=warn
check shellcheck shell shellcheck --external-sources
check flake8 python flake8
check mypy typed_python mypy --cache-dir="$ORIGO_CACHE/mypy"
check clang-tidy units tidy

if ((${#failed[@]})); then
  echo "lint: ${failed[*]} failed; ./dev format mends the layout of C++ and Bazel files" >&2
  exit 1
fi
