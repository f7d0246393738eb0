#!/usr/bin/env bash
# Usage: cross-libraries.sh FOLDER ARCHITECTURE PACKAGE...
# Unpacks Debian's packages for another architecture there, and leaves the system's own lists alone.
set -euo pipefail
# shellcheck source=packaging/provide.sh
. "$(dirname "$0")/provide.sh"

architecture=$2

unpack() (
    folder=$1
    shift
    mkdir -p "$folder/apt/lists/partial"
    cd "$folder/apt"
    apt=(apt-get -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::status=/dev/null
        -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" download "$@"
    for package in *.deb; do
        dpkg-deb -x "$package" ..
        # shellcheck disable=SC2016 # for dpkg
        dpkg-deb -W --showformat '${source:Package}=${source:Version}\n' "$package" >"../${package%%_*}.version"
    done
    cd ..
    rm -r apt
)

# stage.sh needs the versions too.
[[ -f $1/$3.version ]] || rm -f "$1/packages"
provide "$1" unpack "${@:3}"
