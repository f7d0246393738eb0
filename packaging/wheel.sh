#!/usr/bin/env bash
# Usage: wheel.sh FOLDER VERSION PLATFORM. Makes the wheel in dist/, from what stage.sh laid out in FOLDER/prefix.
set -euo pipefail
folder=$1 version=$2 platform=$3
data=$folder/nvcc_guard-$version.data
info=$folder/nvcc_guard-$version.dist-info

# pip puts "scripts" on PATH, and "data" in the prefix above it, where CMake looks for lib/cmake.
mkdir "$data" "$info"
mv "$folder/prefix/bin" "$data/scripts"
mv "$folder/prefix" "$data/data"
cp -r "$data/data/share/doc/nvcc-guard/licences" "$info/licenses"
cat - README.md >"$info/METADATA" <<END
Metadata-Version: 2.1
Name: nvcc-guard
Version: $version
Summary: A drop-in for nvcc that fails the build when a kernel launch cannot run
Description-Content-Type: text/markdown

END
cat >"$info/WHEEL" <<END
Wheel-Version: 1.0
Generator: nvcc-guard
Root-Is-Purelib: false
Tag: py3-none-$platform
END
/usr/bin/python3 -m wheel pack "$folder" --dest-dir dist
