#!/usr/bin/env bash
# Runs `apt-get source` in FOLDER without changing the machine's apt settings:
# the list of sources is a private copy of the machine's own.
#
#   debian_source.sh FOLDER [APT_OPTION...] PACKAGE...
set -euo pipefail

folder=$1
shift
apt=$(mktemp -d)
trap 'rm -rf "$apt"' EXIT
mkdir -p "$apt/parts" "$apt/lists/partial" "$folder"

shopt -s nullglob
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*.list; do
  sed -n '/bookworm/s/^deb /deb-src /p' "$list" | grep -E ' bookworm(-[a-z]+)? ' || true
done >"$apt/sources.list"
for list in /etc/apt/sources.list.d/*.sources; do
  if grep -q '^Suites:.* bookworm' "$list"; then
    sed 's/^Types:.*/Types: deb-src/' "$list" >"$apt/parts/$(basename "$list")"
  fi
done

options=(
  -qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/parts"
  -o "Dir::State::Lists=$apt/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
  -o "APT::Sandbox::User=$(id -un)"
)
apt-get "${options[@]}" update
cd "$folder"
apt-get "${options[@]}" source "$@" >/dev/null
