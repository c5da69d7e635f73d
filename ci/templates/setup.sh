#!/usr/bin/env bash
# Readies a Debian 12 machine for a workspace that uses this Origo, and writes BIN/bazel.
# Origo is built once, into its cache folder, which a CI system can keep.
#
#   setup.sh BIN
set -euo pipefail

bin=$(realpath -m -- "$1")
cd "$(dirname "$0")/../.."
# shellcheck source=tools/setup/prerequisites.sh
source tools/setup/prerequisites.sh

need_build
prefix=${ORIGO_PREFIX:-$cache/prefix-$(git rev-parse HEAD)}
# origo-c++ is the last file to be installed.
[[ -x $prefix/bin/origo-c++ ]] || ./dev install "$prefix"

mkdir -p "$bin"
printf '#!/usr/bin/env bash\nORIGO_PREFIX=%q exec %s "$@"\n' "$prefix" "${bazel[*]@Q}" >"$bin/bazel"
chmod +x "$bin/bazel"
