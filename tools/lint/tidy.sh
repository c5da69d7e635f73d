#!/usr/bin/env bash
# Runs clang-tidy on one file, unless it has passed before with the same headers and checks.
#
#   tidy.sh FILE
set -euo pipefail

file=$1
flags=(-I. '-DORIGO_SANITIZER_NAME="leak"' -isystem /usr/include/llvm-19 -isystem /usr/include/llvm-c-19
  -isystem /usr/include/cjson -isystem /usr/include/stb)
[[ $file == *.c ]] || flags+=(-std=c++20)
config=.clang-tidy
[[ /$file != */testdata/* && $file != examples/* ]] || config=tools/lint/buggy.clang-tidy

key=$({
  cat "$0" "$config"
  clang-tidy-19 --version
  clang-19 "${flags[@]}" -w -E -frewrite-includes "$file"
} | sha256sum)
passed=$ORIGO_CACHE/tidy/${key%% *}
[[ ! -e $passed ]] || exit 0

# Held back, so that the reports of two files do not mix.
if ! report=$(clang-tidy-19 --quiet --config-file="$config" "$file" -- "${flags[@]}" 2>&1); then
  grep -v ' generated\.$' <<<"$report" >&2
  exit 1
fi
mkdir -p "${passed%/*}"
touch "$passed"
