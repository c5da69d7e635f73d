#!/usr/bin/env bash
# Packs the kit, as Bazel built it, into a Debian package in FOLDER.
# DEBFULLNAME and DEBEMAIL name the maintainer.
#
#   make_deb.sh INSTALL_SH PATH_OF_BIN_ORIGO MODULE_BAZEL CHANGELOG FOLDER
set -euo pipefail
umask 022

version=$(sed -n 's/^    version = "\(.*\)",$/\1/p' "$3" | head -n 1)
package=$5/origo_${version}_amd64.deb
maintainer="${DEBFULLNAME:-Origo} <${DEBEMAIL:-origo@origo.invalid}>"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/debian/origo

"$1" "$2" "$root/usr" >/dev/null
binaries=("$root"/usr/bin/* "$root"/usr/lib/origo/llvm-*/pass.so)
strip --strip-unneeded "${binaries[@]}"

mkdir -p "$root/DEBIAN" "$root/usr/share/doc/origo" "$5"
cat >"$root/usr/share/doc/origo/copyright" <<COPYRIGHT
Origo is under the Apache License 2.0: /usr/share/common-licenses/Apache-2.0.

This package also holds parts of LLVM (libc++, libc++abi, compiler-rt and the
symbolizer), under the Apache License 2.0 with LLVM Exceptions:
/usr/share/doc/libclang-rt-19-dev/copyright.
COPYRIGHT
gzip -9n <"$4" >"$root/usr/share/doc/origo/NEWS.gz"
gzip -9n >"$root/usr/share/doc/origo/changelog.gz" <<CHANGELOG
origo ($version) unstable; urgency=medium

  * Origo $version. NEWS.gz lists the changes.

 -- $maintainer  $(date -Ru -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
CHANGELOG

echo "Source: origo" >"$scratch/debian/control"
libraries=$(cd "$scratch" && dpkg-shlibdeps --warnings=0 -O "${binaries[@]}")

# llvm-19 has the symbolizer of a target that runs by itself; libFuzzer links libstdc++.
cat >"$root/DEBIAN/control" <<CONTROL
Package: origo
Version: $version
Architecture: amd64
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, clang-19, libclang-rt-19-dev, llvm-19, libstdc++-12-dev
Suggests: clang-22, libclang-rt-22-dev, llvm-22
Section: devel
Priority: optional
Description: fuzzer for C and C++ under MemorySanitizer
 Origo fuzzes on every core with full origin chains, and gates pull requests on
 what it finds. It brings the compilers origo-cc and origo-c++, and a libc++
 that is built for MemorySanitizer.
CONTROL
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zgzip -z6 --build "$root" "$package" >/dev/null
echo "Made $package"
