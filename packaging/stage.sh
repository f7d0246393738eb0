#!/usr/bin/env bash
# Lays out a prefix with all that a package holds.
# Usage: stage.sh ROOT PROGRAM OBJECT LIBRARY...
# OBJECT is the guard's own code, and each LIBRARY is Debian's name for one that is linked into PROGRAM.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$1 program=$2 object=$3
shift 3
documents=$root/share/doc/nvcc-guard

rm -rf "$root"
./install.sh --copy "$program" "$root"
install -D -m 644 "$object" "$root/lib/nvcc-guard/nvcc-guard.o"
"${STRIP:-strip}" -R .comment "$root/bin/nvcc-guard"
"${STRIP:-strip}" --strip-unneeded "$root/lib/nvcc-guard/nvcc-guard.o"
install -D -m 644 -t "$documents" README.md
install -D -m 644 -t "$documents/docs" docs/*.md docs/*.png

# The source package, and its version, that a library was built from.
source_of() {
    if [[ -n ${LIBRARY_ROOT-} ]]; then
        cat "$LIBRARY_ROOT/$1.version"
    else
        # shellcheck disable=SC2016 # for dpkg
        dpkg-query -W --showformat '${source:Package}=${source:Version}\n' "$1:$(dpkg --print-architecture)"
    fi
}

# libiberty's hash table and demangler, which Debian's notice does not single out.
for text in LGPL-2.1 GPL-2; do
    install -D -m 644 "/usr/share/common-licenses/$text" "$documents/licences/$text.txt"
done
for library; do
    notice=${LIBRARY_ROOT-}/usr/share/doc/$library/copyright
    install -D -m 644 "$notice" "$documents/licences/${library%-dev}.txt"
    source_of "$library" >>"$documents/licences/versions.txt"
    # Debian's notices only name these texts.
    { grep -oE 'common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$notice" || true; } | while read -r text; do
        install -m 644 "/usr/share/$text" "$documents/licences/${text#*/}.txt"
    done
done
