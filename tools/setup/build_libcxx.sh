#!/usr/bin/env bash
# Builds libc++ and libc++abi under MemorySanitizer, from Debian's LLVM source.
#
#   build_libcxx.sh PREFIX [ORIGIN_LEVEL]
set -euo pipefail

prefix=$1
origins=${2:-2}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$(dirname "$0")/debian_source.sh" "$work" --download-only llvm-toolchain-19
mkdir "$work/src"
tar -xf "$work"/llvm-toolchain-19_*.orig.tar.xz -C "$work/src" --strip-components=1 \
  --wildcards --no-wildcards-match-slash \
  '*/cmake' '*/libcxx' '*/libcxxabi' '*/runtimes' '*/llvm/cmake' '*/llvm/utils'

# Recoverable, so that a worker can go on after a read inside the library.
flags="-fsanitize-memory-track-origins=$origins -fsanitize-recover=memory"
flags+=" -fno-optimize-sibling-calls -ffile-prefix-map=$work/src/= -ffile-prefix-map=$work/build/="
# The code that reads exception tables handles no data of the program's.
echo 'src:*/cxa_personality.cpp' >"$work/unchecked.txt"
flags+=" -fsanitize-ignorelist=$work/unchecked.txt"
cmake -G Ninja -S "$work/src/runtimes" -B "$work/build" --log-level=ERROR -Wno-dev \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$work/out" \
  -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
  -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_MESSAGE=NEVER \
  -DLLVM_ENABLE_RUNTIMES='libcxx;libcxxabi' -DLLVM_USE_SANITIZER=Memory -DLLVM_INCLUDE_TESTS=OFF \
  -DLIBCXX_ADDITIONAL_COMPILE_FLAGS="${flags// /;}" -DLIBCXXABI_ADDITIONAL_COMPILE_FLAGS="${flags// /;}" \
  -DLIBCXX_ENABLE_SHARED=OFF -DLIBCXXABI_ENABLE_SHARED=OFF -DLIBCXX_ENABLE_STATIC_ABI_LIBRARY=ON \
  -DLIBCXXABI_USE_LLVM_UNWINDER=OFF -DLIBCXX_INCLUDE_BENCHMARKS=OFF >/dev/null
ninja --quiet -C "$work/build" install >/dev/null

# These two symbols would choose the mode of the whole program.
llvm-objcopy-19 --localize-symbol=__msan_keep_going --localize-symbol=__msan_track_origins \
  "$work/out/lib/libc++.a"

mkdir -p "$(dirname "$prefix")"
staged=$(mktemp -d "$prefix.XXXXXX")
mkdir "$staged/lib"
cp "$work/out/lib/libc++.a" "$staged/lib"
cp -R "$work/out/include/c++/v1" "$staged/include"
cp "$work/src/libcxx/LICENSE.TXT" "$staged/lib"
chmod 755 "$staged"
mv -T "$staged" "$prefix"
