#include "inputs/file_kind.h"

#include <fnmatch.h>

#include "kernel/binary.h"
#include "util/path.h"
#include "util/text.h"

const char *file_kind_obstacle(Bytes bytes) {
    // zip, gzip, zstd, xz, bzip2, RPM and Debian.
    static const char *const packed[] = {"PK\3\4", "\x1f\x8b",         "\x28\xb5\x2f\xfd",      "\3757zXZ",
                                         "BZh",    "\xed\xab\xee\xdb", "!<arch>\ndebian-binary"};
    enum { TAR_MAGIC_OFFSET = 257 };
    if (!bytes.size)
        return "it is empty; build it again";
    bool is_packed = bytes_start_with(cursor_at(bytes, TAR_MAGIC_OFFSET).rest, "ustar");
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        is_packed |= bytes_start_with(bytes, packed[i]);
    if (is_packed)
        return "it is zipped or packed; unpack it, and check what it holds";
    return binary_hides_kernels(bytes) ? "the host's link-time optimisation hides its device code; check the "
                                         "linked file, or the results that a build saved with NVCC_GUARD_SAVE"
                                       : NULL;
}

bool file_kind_is_expected(const char *path) {
    const char *name = path_name(path);
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        char suffix[8] = "";
        memcpy(suffix, dot + 1, word_length(dot + 1) < sizeof suffix ? word_length(dot + 1) : 0);
        const char *rest = dot + 1 + strlen(suffix);
        const bool is_last = !*rest || word_in(rest, ".gz .zst .xz .bz2 .zip") ||
                             (string_equals(suffix, "so") && is_digit(rest[1]));
        if (is_last && word_in(suffix, "o obj a so cubin fatbin ptx json whl zip egg conda tar tgz deb rpm"))
            return true;
    }
    return false;
}

bool file_kind_is_saved_result(const char *path) {
    return fnmatch("*-????????????????.json", path_name(path), 0) == 0;
}
