#include "kernel/archive.h"

#include <ar.h>
#include <limits.h>
#include <stdlib.h>

#include "kernel/elf_file.h"
#include "util/path.h"
#include "util/text.h"

// An archive that was cut between members shows it only in its index.
static bool index_fits(Elf *archive, size_t size) {
    size_t count = 0;
    const Elf_Arsym *symbols = elf_getarsym(archive, &count);
    for (size_t i = 0; symbols && i < count; i++)
        if (symbols[i].as_off >= size)
            return false;
    return true;
}

// libelf shortens a member that was cut to what is left of it, so its size is read from the header itself.
static uint64_t claimed_size(Bytes archive, uint64_t member_start) {
    Cursor cursor = cursor_at(archive, member_start - sizeof(struct ar_hdr));
    const Bytes raw = cursor_take(&cursor, sizeof(struct ar_hdr));
    if (!raw.size)
        return UINT64_MAX;
    const struct ar_hdr *header = (const struct ar_hdr *)raw.data;
    char digits[sizeof header->ar_size + 1] = "";
    return strtoull(memcpy(digits, header->ar_size, sizeof header->ar_size), NULL, 10);
}

bool archive_walk(Bytes bytes, MemberVisitor visit, void *context, Error *error) {
    Elf *archive = bytes_start_with(bytes, ARMAG) ? elf_handle_of(bytes) : NULL;
    uint64_t end = SARMAG;
    bool ok = true;
    Elf_Cmd command = ELF_C_READ_MMAP;
    for (Elf *member; ok && archive && (member = elf_begin(-1, command, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        const uint64_t start = (uint64_t)elf_getbase(member);
        Cursor cursor = cursor_at(bytes, start);
        const Bytes contents = cursor_take(&cursor, claimed_size(bytes, start));
        ok = header && !cursor.overrun && start > end ? visit(context, header->ar_name, contents, error)
                                                      : FAIL(error, "the archive is cut or damaged here");
        if (!ok && header)
            error_set(error, (Place){0}, "in %.200s: %s", header->ar_name, error->message);
        end = start + contents.size;
        command = elf_next(member);
        elf_end(member);
    }
    if (ok && (!archive || end + 1 < bytes.size || !index_fits(archive, bytes.size)))
        ok = FAIL(error, "cut or damaged archive: a member is missing or cannot be read");
    elf_end(archive);
    return ok;
}

bool archive_is_thin(Bytes bytes) {
    return bytes_start_with(bytes, "!<thin>\n");
}

// libelf cannot read these. Only the index and the table of names have contents, and a member is "/OFFSET".
bool archive_list_thin(Arena *arena, Bytes bytes, const char *path, Strings *files, Error *error) {
    Bytes names = {0};
    for (Cursor cursor = cursor_at(bytes, SARMAG); cursor.rest.size;) {
        const Bytes header = cursor_take(&cursor, sizeof(struct ar_hdr));
        const char *field = string_slice(arena, (const char *)header.data, header.size);
        Bytes name = header;
        if (header.size && field[0] == '/' && !is_digit(field[1])) {
            const Bytes contents = cursor_take(&cursor, claimed_size(bytes, bytes.size - cursor.rest.size));
            names = field[1] == '/' ? contents : names;
            cursor_take(&cursor, cursor.rest.size ? contents.size % 2 : 0);
            if (!cursor.overrun)
                continue;
        } else if (field[0] == '/') {
            name = cursor_at(names, strtoull(field + 1, NULL, 10)).rest;
        }
        const char *ending = field[0] == '/' ? "/\n" : "/";
        const uint8_t *end =
            name.size && !cursor.overrun
                ? memmem(name.data, name.size < PATH_MAX ? name.size : PATH_MAX, ending, strlen(ending))
                : NULL;
        if (!end)
            return FAIL(error, "cut or damaged thin archive: a member's name cannot be read");
        PUSH(arena, files,
             path_join(arena, path_folder(arena, path),
                       string_slice(arena, (const char *)name.data, (size_t)(end - name.data))));
    }
    return true;
}
