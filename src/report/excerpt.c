#include "report/excerpt.h"

#include "util/checksum.h"
#include "util/file.h"
#include "util/path.h"
#include "util/text.h"

#include <inttypes.h>
#include <string.h>
#include <uniwidth.h>

enum { MAX_SOURCE_BYTES = 64 << 20, TAB_WIDTH = 4, WIDEST_EXCERPT = 160, NARROWEST_EXCERPT = 40 };

typedef struct {
    const FileStamp *stamp;
    bool is_disputed; // the results are of several versions of it
    bool is_read;
    Strings lines; // where each starts; none if the file is not the one that was compiled
} SourceFile;

Excerpts excerpts_of(Arena *arena, const Results *results) {
    Excerpts excerpts = {arena, {.arena = arena}};
    for (size_t i = 0; i < results->files.count; i++) {
        const FileStamp *stamp = &results->files.items[i];
        SourceFile *file = MAP_OBTAIN(&excerpts.files, stamp->file, SourceFile);
        file->is_disputed |=
            !stamp->checksum || (file->stamp && !string_equals(stamp->checksum, file->stamp->checksum));
        file->stamp = stamp;
    }
    return excerpts;
}

// To a compiler, a lone carriage return ends a line too.
static void read_lines(Arena *arena, SourceFile *file) {
    const FileStamp *stamp = file->stamp;
    const char *path = stamp->path ? stamp->path : path_join(arena, path_report_root(arena), stamp->file);
    Bytes text;
    Error ignored;
    file->is_read = true;
    if (!file_is_regular(path) || !file_read(arena, path, MAX_SOURCE_BYTES, &text, &ignored) ||
        !string_equals(checksum_of_bytes(arena, text), stamp->checksum))
        return;
    const char *at = (const char *)text.data;
    string_skip(&at, BYTE_ORDER_MARK);
    while (*at) {
        PUSH(arena, &file->lines, at);
        at += strcspn(at, "\r\n");
        string_skip(&at, "\r");
        string_skip(&at, "\n");
    }
}

static const char *clean_line(Arena *arena, const char *start) {
    Text line = {.arena = arena};
    for (const char *at = start; !strchr("\r\n", *at); at++) {
        do
            text_add_char(&line, (char)(*at == '\t' ? ' ' : *at));
        while (*at == '\t' && line.length % TAB_WIDTH);
    }
    while (line.length && line.bytes[line.length - 1] == ' ')
        text_truncate(&line, line.length - 1);
    return string_printable(arena, text_string(&line));
}

// Places have no columns, so the mark is on the line's one pair of chevrons, or else on all of its code.
static Excerpt marked_line(Arena *arena, const char *line) {
    const char *open = strstr(line, "<<<");
    const char *close = open ? strstr(open, ">>>") : NULL;
    const bool is_single = open && !strstr(open + strlen("<<<"), "<<<");
    const char *start = is_single ? open : line + strspn(line, " ");
    const char *end = is_single && close ? close + strspn(close, ">") : strstr(start, " //");
    end = end ? end : start + strlen(start);
    while (end > start && end[-1] == ' ')
        end--;
    return (Excerpt){string_slice(arena, line, (size_t)(start - line)),
                     string_slice(arena, start, (size_t)(end - start)), end};
}

// The mark has the first claim on the room, and what follows it the last.
static Excerpt cut_to(Arena *arena, Excerpt excerpt, size_t width) {
    enum { LEAST_SIDE = 8 };
    if (string_width(excerpt.before) + string_width(excerpt.marked) + string_width(excerpt.after) <= width)
        return excerpt;
    excerpt.marked = string_shorten(arena, excerpt.marked, width - 2 * (size_t)LEAST_SIDE);
    width -= string_width(excerpt.marked);
    excerpt.before = string_shorten(arena, excerpt.before + strspn(excerpt.before, " "), width - LEAST_SIDE);
    excerpt.after = string_shorten(arena, excerpt.after, width - string_width(excerpt.before));
    return excerpt;
}

static Excerpt excerpt_within(Excerpts *excerpts, Place place, size_t width) {
    Arena *arena = excerpts->arena;
    SourceFile *file = place.file && place.line ? map_get(&excerpts->files, place.file) : NULL;
    if (file && !file->is_disputed && !file->is_read)
        read_lines(arena, file);
    const char *line =
        file && place.line <= file->lines.count ? clean_line(arena, file->lines.items[place.line - 1]) : "";
    return *line ? cut_to(arena, marked_line(arena, line), width) : (Excerpt){0};
}

Excerpt excerpt_at(Excerpts *excerpts, Place place) {
    return excerpt_within(excerpts, place, WIDEST_EXCERPT);
}

static int columns_of(const char *text) {
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

Strings excerpt_lines(Excerpts *excerpts, Place place, size_t width) {
    Arena *arena = excerpts->arena;
    const char *number = string_printf(arena, "%5" PRIu32, place.line);
    const int64_t room =
        width ? (int64_t)width - (int64_t)strlen(number) - (int64_t)strlen(" | ") : WIDEST_EXCERPT;
    const Excerpt excerpt = excerpt_within(excerpts, place, (size_t)figure_max(room, NARROWEST_EXCERPT));
    Strings lines = {0};
    if (!excerpt.marked)
        return lines;
    Text carets = {.arena = arena};
    text_printf(&carets, "%*s | %*s^", (int)strlen(number), "", columns_of(excerpt.before), "");
    for (int i = columns_of(excerpt.marked); i > 1; i--)
        text_add_char(&carets, '~');
    PUSH(arena, &lines,
         string_printf(arena, "%s | %s%s%s", number, excerpt.before, excerpt.marked, excerpt.after));
    PUSH(arena, &lines, text_string(&carets));
    return lines;
}
