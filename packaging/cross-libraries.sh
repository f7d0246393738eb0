#!/usr/bin/env bash
# Usage: cross-libraries.sh FOLDER ARCHITECTURE PACKAGE...
# Unpacks Debian's packages for another architecture there, and leaves the system's own lists alone.
set -euo pipefail
folder=$1 architecture=$2
shift 2
[[ -f $folder/packages && $(<"$folder/packages") == "$*" ]] && exit
rm -rf "$folder"
mkdir -p "$folder/apt/lists/partial"
cd "$folder/apt"
apt=(apt-get -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::status=/dev/null
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" download "$@"
for package in *.deb; do
    dpkg-deb -x "$package" ..
done
cd ..
rm -r apt
echo "$*" >packages
