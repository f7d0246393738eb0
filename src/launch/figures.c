#include "launch/figures.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

#include "util/text.h"

bool dim3_is_known(Dim3 dim) {
    return dim.axis[0] != UNKNOWN && dim.axis[1] != UNKNOWN && dim.axis[2] != UNKNOWN;
}

bool dim3_equals(Dim3 a, Dim3 b) {
    return a.axis[0] == b.axis[0] && a.axis[1] == b.axis[1] && a.axis[2] == b.axis[2];
}

bool dim3_is_set(Dim3 dim) {
    return dim3_is_known(dim) && !dim3_equals(dim, DIM3_NONE);
}

int64_t dim3_least_volume(Dim3 dim) {
    int64_t volume = 1;
    for (size_t i = 0; i < AXES; i++)
        volume = figure_multiply(volume, dim.axis[i] == UNKNOWN ? 1 : dim.axis[i]);
    return volume;
}

int64_t dim3_volume(Dim3 dim) {
    return dim3_is_known(dim) ? dim3_least_volume(dim) : UNKNOWN;
}

const char *dim3_text(Arena *arena, Dim3 dim) {
    const size_t shown = dim.axis[2] != 1 ? 3 : dim.axis[1] != 1 ? 2 : 1;
    Text text = {.arena = arena};
    for (size_t i = 0; i < shown; i++)
        text_add_item(&text, "x",
                      dim.axis[i] == UNKNOWN ? "?" : string_printf(arena, "%" PRId64, dim.axis[i]));
    return text_string(&text);
}

int64_t figure_add(int64_t a, int64_t b) {
    int64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? INT64_MAX : sum;
}

int64_t figure_multiply(int64_t a, int64_t b) {
    int64_t product;
    return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

int64_t figure_round_up(int64_t figure, int64_t unit) {
    return figure % unit ? figure_add(figure, unit - figure % unit) : figure;
}

Needs needs_unknown(void) {
    return (Needs){.registers = UNKNOWN,
                   .static_smem = UNKNOWN,
                   .stack = UNKNOWN,
                   .spill_bytes = UNKNOWN,
                   .parameter_bytes = UNKNOWN,
                   .barriers = UNKNOWN,
                   .launch_bounds = UNKNOWN,
                   .max_cluster = UNKNOWN,
                   .required_block = DIM3_UNKNOWN,
                   .cluster_dims = DIM3_UNKNOWN};
}

bool arch_id_parse(const char *text, ArchId *id) {
    text += strncasecmp(text, "sm", 2) == 0 ? 2 : strncasecmp(text, "compute", 7) == 0 ? 7 : 0;
    text += *text == '_' || *text == '-' || *text == ' ';
    *id = (ArchId){0};
    for (size_t digits = 0; is_digit(*text) && digits < 4; digits++)
        id->number = id->number * 10 + (uint32_t)(*text++ - '0');
    if (text[0] == '.' && is_digit(text[1])) {
        id->number = id->number * 10 + (uint32_t)(text[1] - '0');
        text += 2;
    }
    const char suffix = (char)tolower((uint8_t)*text);
    if (suffix == 'a' || suffix == 'f') {
        id->suffix = suffix;
        text++;
    }
    return !*text && id->number >= 10;
}

const char *arch_id_text(Arena *arena, const char *prefix, ArchId id) {
    const char suffix[] = {id.suffix, '\0'};
    return string_printf(arena, "%s_%" PRIu32 "%s", prefix, id.number, suffix);
}
