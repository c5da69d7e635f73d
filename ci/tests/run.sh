#!/usr/bin/env bash
# Tests the rules from workspaces outside the checkout. They start Bazel, so they cannot run in its sandbox.
#
#   run.sh [ci.tests.MODULE.CLASS.TEST...]
set -euo pipefail

cd "$(dirname "$0")/../.."
# shellcheck source=tools/setup/prerequisites.sh
source tools/setup/prerequisites.sh
need_packages git googletest python3-yaml
if need_tool actionlint actionlint; then
  "$tool" ci/templates/github-*.yml
else
  say "skipping actionlint, which comes from conda-forge; install micromamba to run it"
fi

if [[ -z ${ORIGO_PREFIX:-} ]]; then
  ORIGO_PREFIX=$(mktemp -d)
  trap 'rm -rf "$ORIGO_PREFIX"' EXIT
  ./dev install "$ORIGO_PREFIX"
fi
(($#)) || set -- ci.tests.module_test ci.tests.workspace_test
printf '%s\0' "$@" | ORIGO_PREFIX=$ORIGO_PREFIX xargs -0 -n 1 -P 2 /usr/bin/python3 -B -m unittest
