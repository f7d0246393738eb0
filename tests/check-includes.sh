#!/usr/bin/env bash
# Includes point one way, as docs/internals.md draws it.
set -euo pipefail
cd "$(dirname "$0")/../src"

declare -A may_include=(
    [util]=''
    [formula]='util'
    [launch]='formula util'
    [kernel]='launch formula util'
    [gpu]='launch formula util'
    [manifest]='launch formula util'
    [nvcc]='kernel launch formula util'
    [ir]='launch formula util'
    [trace]='ir kernel launch formula util'
    [infer]='trace ir nvcc kernel launch formula util'
    [results]='manifest gpu kernel launch formula util'
    [prove]='check results manifest gpu kernel launch formula util'
    [check]='prove results manifest gpu kernel launch formula util'
    [report]='results manifest gpu kernel launch formula util'
    [inputs]='check results nvcc manifest gpu kernel launch formula util'
    [compile]='inputs infer report check results nvcc kernel launch formula util'
    [cli]='compile inputs report check results nvcc util'
)
status=0
for folder in */; do
    folder=${folder%/}
    if grep -rnE --include='*.[ch]' '^#include "' "$folder" | grep -vE "#include \"($folder|${may_include[$folder]// /|})/"; then
        echo "src/$folder may include only from: ${may_include[$folder]}" >&2
        status=1
    fi
done
exit "$status"
