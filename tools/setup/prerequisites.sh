# shellcheck shell=bash
# Installs what ./dev lacks on Debian 12. Sourced.

cache=${ORIGO_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/origo}
setup_folder=$(dirname "${BASH_SOURCE[0]}")

say() { echo "dev: $*" >&2; }

need_packages() {
  local missing=() package sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_llvm() {
  need_packages "clang-$1" "lld-$1" "llvm-$1" "llvm-$1-dev" "libclang-rt-$1-dev"
}

# need_tool NAME CONDA_PACKAGE [NPM_PACKAGE]: from PATH, else conda-forge, else npm.
# Sets `tool` to the program.
need_tool() {
  local prefix=$cache/$1 client
  if tool=$(type -P "$1"); then return; fi
  for tool in "$prefix/bin/$1" "$prefix/node_modules/.bin/$1"; do
    if [[ -x $tool ]]; then return; fi
  done
  say "installing $1 in $prefix"
  for client in micromamba mamba conda; do
    if type -P "$client" >/dev/null; then
      "$client" create -q -y -p "$prefix" --override-channels -c conda-forge "$2" >/dev/null
      tool=$prefix/bin/$1
      return
    fi
  done
  (($# > 2)) || return 1
  type -P npm >/dev/null || need_packages npm ca-certificates
  npm install --silent --prefix "$prefix" "$3"
}

# Sets the array `bazel` to the command that runs Bazel.
# shellcheck disable=SC2034
need_bazel() {
  need_tool bazel "bazel=$(cat .bazelversion)" @bazel/bazelisk
  bazel=("$tool")
  # conda-forge's wrapper splits arguments at spaces, and its Java is in the prefix.
  if [[ -x $tool-real ]]; then
    local prefix=${tool%/bin/bazel}
    bazel=(env "JAVA_HOME=$prefix/lib/jvm" "$tool-real" "--output_user_root=$prefix/share/bazel")
  fi
}

need_build() {
  need_llvm 19
  need_packages g++ cmake ninja-build dpkg-dev xz-utils python3 libarchive-dev libboost1.81-dev \
    libcli11-dev libfmt-dev libinih-dev libprotozero-dev libspdlog-dev libtinyxml2-dev nlohmann-json3-dev zlib1g-dev libzstd-dev
  if [[ ! -d $cache/libc++-msan ]]; then
    say "building an instrumented libc++ in $cache, once"
    "$setup_folder/build_libcxx.sh" "$cache/libc++-msan"
  fi
  need_bazel
}

need_tests() {
  need_llvm 22
  need_packages chromium fonts-dejavu-core gdb tmux zsh
  need_packages llvm-19-tools libgtest-dev libgmock-dev libbenchmark-dev make autoconf git cmark
}

need_linters() {
  need_packages clang-format-19 clang-tidy-19 shellcheck flake8 mypy
  # clang-tidy reads the benchmark's harnesses, and so the headers of their libraries.
  need_packages libcjson-dev libcmark-dev libexpat1-dev libstb-dev libyaml-cpp-dev libyaml-dev
}
