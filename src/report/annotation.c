#include "report/annotation.h"

#include <inttypes.h>
#include <string.h>

#include "util/map.h"
#include "util/text.h"

static const char *path_of(const Finding *finding, Place place) {
    const char *path = place.file ? place.file : finding->input;
    if (!path || !*path)
        return "nvcc-guard.yaml";
    return string_starts_with(path, "./") ? path + 2 : path;
}

const char *annotation_path(const Finding *finding) {
    return path_of(finding, finding->place);
}

uint32_t annotation_line(const Finding *finding) {
    return finding->place.line ? finding->place.line : 1;
}

const char *annotation_headline(Arena *arena, const Finding *finding) {
    return string_printable(arena, finding->wording.lines.items[0]);
}

const char *annotation_text(Arena *arena, const Finding *finding) {
    Text text = {.arena = arena};
    const Wording *wording = &finding->wording;
    for (size_t i = 0; i < wording->lines.count; i++)
        text_add_item(&text, "\n", string_printable(arena, wording->lines.items[i]));
    for (size_t i = 0; i < wording->notes.count; i++)
        text_printf(&text, "\nnote: %s", string_printable(arena, wording->notes.items[i]));
    for (size_t i = 0; i < wording->fixes.count; i++)
        text_printf(&text, "\nhelp: %s", string_printable(arena, wording->fixes.items[i]));
    return text_string(&text);
}

// The kernel's name, since its symbol can hold ids that differ between identical compiles.
static const char *identity(Arena *arena, const Finding *finding) {
    return string_printf(arena, "%s\n%s\n%s\n%s\n%s", rules[finding->rule].name,
                         path_of(finding, finding_own_line(finding)),
                         finding->kernel ? finding->kernel : annotation_headline(arena, finding),
                         finding->target ? finding->target : "", finding->label ? finding->label : "");
}

const Finding *annotation_finding_at(const Results *results, size_t position) {
    const size_t count = results->findings.count;
    return position < count ? &results->findings.items[position] : &results->waived.items[position - count];
}

Strings annotation_fingerprints(Arena *arena, const Results *results) {
    Strings fingerprints = {0};
    Map counts = {.arena = arena};
    for (size_t i = 0; i < results->findings.count + results->waived.count; i++) {
        const char *key = identity(arena, annotation_finding_at(results, i));
        // Overloads, and launches with no label, are told apart by their order.
        size_t *count = MAP_OBTAIN(&counts, key, size_t);
        const uint64_t hash = string_hash(string_printf(arena, "%zu\n%s", ++*count, key));
        PUSH(arena, &fingerprints, string_printf(arena, "%016" PRIx64, hash));
    }
    return fingerprints;
}

void annotation_write_json(FILE *out, json_t *document) {
    json_dumpf(document, out, JSON_INDENT(2));
    fputc('\n', out);
    json_decref(document);
}
