#!/usr/bin/env bash
# Builds the bitmap decoder, fuzzes it from no corpus, and shows what was found.
#
#   demo.sh PATH_OF_BIN_ORIGO SOURCE
set -euo pipefail

PATH=$(dirname "$(readlink -f "$1")"):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$2" "$work/bitmap.c"
cd "$work"

show() {
  echo "\$ $*"
  "$@"
}

show origo-cc -O1 -fsanitize=fuzzer bitmap.c -o bitmap
status=0
for _ in $(seq 20); do
  show origo fuzz bitmap --jobs 2 --time 3 || status=$?
  ((status == 0)) || break
done
if ((status != 1)); then
  echo "demo: the bug was not found" >&2
  exit 1
fi
show origo findings "$(origo findings | sed -n '1s/ .*//p')" | tee story
grep -q read_palette story
