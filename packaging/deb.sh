#!/usr/bin/env bash
# Usage: deb.sh FOLDER VERSION. Makes the Debian package in dist/, from what stage.sh laid out in FOLDER/usr.
set -euo pipefail
folder=$1 version=$2
maintainer=${MAINTAINER:-nvcc-guard maintainers <maintainers@nvcc-guard.invalid>}
documents=$folder/usr/share/doc/nvcc-guard
umask 022

mv "$folder"/usr/share/zsh/{site-functions,vendor-completions}
gzip -9n "$folder"/usr/share/man/man?/*
printf '%s\n' "nvcc-guard ($version) unstable; urgency=medium" '' "  * Version $version." '' \
    " -- $maintainer  $(date -Ru -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" | gzip -9n >"$documents/changelog.gz"
cat >"$documents/copyright" <<'END'
nvcc-guard itself states no licence yet.

The program has libiberty linked in, Copyright (C) Free Software Foundation, Inc.
Its notice is licences/libiberty.txt, and docs/libraries.md says how to use
another copy. See also /usr/share/common-licenses/LGPL-2.1 and
/usr/share/common-licenses/GPL-2.
END

# dpkg-shlibdeps wants to stand in a source package.
mkdir -p "$folder/debian" "$folder/DEBIAN"
touch "$folder/debian/control"
depends=$(cd "$folder" && dpkg-shlibdeps -O "$PWD"/usr/bin/nvcc-guard)
rm -r "$folder/debian"
cat >"$folder/DEBIAN/control" <<END
Package: nvcc-guard
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$folder/usr" | cut -f1)
Depends: ${depends#*=}
Suggests: nvidia-cuda-toolkit | cuda-toolkit
Built-Using: $(dpkg-query -Wf '${source:Package} (= ${source:Version})' "libiberty-dev:$(dpkg --print-architecture)" )
Section: devel
Priority: optional
Description: fail a CUDA build whose kernel launch cannot run
 nvcc-guard is a drop-in for nvcc. It reads what each kernel needs, and judges
 each launch against the limits of the target GPUs at build time, with no GPU.
END
(cd "$folder" && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)
chmod -R u=rwX,go=rX "$folder"
dpkg-deb --root-owner-group --build "$folder" dist
