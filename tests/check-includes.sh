#!/usr/bin/env bash
# Includes point one way, as docs/internals.md draws it, and some folders have no circle of files either.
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
    [prove]='gpu launch formula util'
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

# Prints "a b" wherever a.c or a.h includes b.h, or names a function that b.c defines.
uses_within() {
    awk -v folder="$1" '
        FNR == 1 { module = FILENAME; gsub(/.*\/|\.[ch]$/, "", module) }
        { sub(/\/\/.*/, "") }
        $1 == "#include" && split($2, path, /["\/.]/) && path[2] == folder { print module, path[3] }
        FILENAME !~ /\.c$/ && /^[A-Za-z]/ { next }
        /^[A-Za-z]/ && !/^(static|typedef|enum)/ && match($0, /[a-z_0-9]+\(/) { defines[substr($0, RSTART, RLENGTH - 1)] = module }
        { for (i = split($0, words, /[^A-Za-z_0-9]+/); i; i--) names[module, words[i]] }
        END { for (key in names) if (split(key, pair, SUBSEP) && pair[2] in defines) print pair[1], defines[pair[2]] }
    ' "$1"/*.[ch]
}

for folder in prove check; do
    if ! uses_within "$folder" | tsort >/dev/null; then
        echo "src/$folder has a circle of files" >&2
        status=1
    fi
done
exit "$status"
