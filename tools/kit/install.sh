#!/usr/bin/env bash
# Copies the kit, as Bazel built it, into PREFIX.
#
#   install.sh PATH_OF_BIN_ORIGO PREFIX
set -euo pipefail

kit=$(dirname "$(dirname "$(readlink -f "$1")")")
prefix=$2

mkdir -p "$prefix/bin" "$prefix/lib"
rm -rf "$prefix/lib/origo"
cp -R --no-preserve=mode,ownership "$kit/lib/origo" "$prefix/lib/"
install -m 755 "$kit"/bin/{origo,origo-cc,origo-c++} "$prefix/bin/"
echo "Installed origo, origo-cc and origo-c++ in $prefix/bin"
