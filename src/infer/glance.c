// It goes over the words of all but the toolkit's and the C++ library's headers, and stops at the first
// chevrons, launch function, or kernel's name outside the kernel's own declaration.
#include "infer/glance.h"

#include "infer/kernels.h"
#include "infer/owners.h"
#include "util/text.h"

typedef struct {
    Arena *arena;
    const char *end;
    const char *toolkit_folder;
    Map files;   // a SourceFile, by its line markers' spelling of its path
    Map kernels; // the set of the names that may be kernels'
    Text word;
    bool has_library_launcher; // libcu++'s cuda::launch is declared
} Glance;

static const char *find_text(const char *at, const char *end, const char *text) {
    return memmem(at, (size_t)(end - at), text, strlen(text));
}

static const char *toolkit_folder_in(Arena *arena, const char *start, const char *end) {
    const char *anchor = find_text(start, end, TOOLKIT_ANCHOR "\"");
    const char *quote = anchor ? memrchr(start, '"', (size_t)(anchor - start)) : NULL;
    return quote ? string_slice(arena, quote + 1, (size_t)(anchor - quote - 1)) : NULL;
}

static const char *spelled(Glance *glance, const char *start, const char *end) {
    text_truncate(&glance->word, 0);
    text_add_bytes(&glance->word, start, (size_t)(end - start));
    return text_string(&glance->word);
}

// For a line that starts with `#`. A path with an escape in it is nobody's, and so is looked at.
static bool marks_passed_over_file(Glance *glance, const char *line, const char *end, bool was_passed_over) {
    const char *open = end - line > 2 && is_digit(line[2]) ? memchr(line, '"', (size_t)(end - line)) : NULL;
    const char *close = open ? memrchr(open + 1, '"', (size_t)(end - open - 1)) : NULL;
    if (!close)
        return was_passed_over;
    SourceFile *file = map_get(&glance->files, spelled(glance, open + 1, close));
    if (!file) {
        const char *path = string_copy(glance->arena, text_string(&glance->word));
        file = MAP_OBTAIN(&glance->files, path, SourceFile);
        *file = (SourceFile){path, .is_system = memchr(close, '3', (size_t)(end - close)) != NULL};
        owner_find(glance->arena, glance->toolkit_folder, file);
    }
    return owner_comes_with_compiler(file->owner);
}

// Some formatters put spaces within chevrons.
static bool opens_chevrons(const char *at, const char *end) {
    size_t count = 0;
    for (; at < end && count < 3 && (*at == '<' || is_space(*at)); at++)
        count += *at == '<';
    return count == 3;
}

static bool is_telling(Glance *glance, const char *start, const char *end) {
    const bool may_be_runtimes = end - start > 2 && (start[0] == '_' || (start[0] == 'c' && start[1] == 'u'));
    if (!may_be_runtimes && !glance->kernels.table && !glance->has_library_launcher)
        return false;
    const char *word = spelled(glance, start, end);
    const RuntimeFunction *function = may_be_runtimes ? runtime_function(word) : NULL;
    return (function && function->kind == RUNTIME_LAUNCHES) ||
           (glance->has_library_launcher && string_equals(word, "launch")) ||
           (map_get(&glance->kernels, word) && !word_in(word, SPECIFIERS_WITH_ARGUMENTS));
}

// Gives where the next line starts, or NULL if this one has what is looked for.
static const char *look_at_line(Glance *glance, const char *at) {
    static const char attribute[] = KERNEL_ATTRIBUTE;
    while (at < glance->end && *at != '\n') {
        const char *start = at++;
        while (is_identifier_char(*start) && at < glance->end && is_identifier_char(*at))
            at++;
        if (*start == '<' ? opens_chevrons(start, glance->end)
                          : is_identifier_char(*start) && is_telling(glance, start, at))
            return NULL;
        if (*start == '(' &&
            bytes_start_with((Bytes){(const uint8_t *)start, (size_t)(glance->end - start)}, attribute))
            at = kernel_note_names(glance->arena, start + strlen(attribute), glance->end, &glance->kernels);
    }
    return at + (at < glance->end);
}

bool glance_may_launch(Bytes preprocessed) {
    if (!preprocessed.size)
        return true;
    Arena *arena = arena_new();
    const char *at = (const char *)preprocessed.data;
    const char *end = at + preprocessed.size;
    Glance glance = {arena,
                     end,
                     toolkit_folder_in(arena, at, end),
                     {.arena = arena},
                     {.arena = arena},
                     {.arena = arena},
                     find_text(at, end, "__launchKernel") != NULL};
    for (bool is_passed_over = false; at && at < end;) {
        if (*at != '#' && !is_passed_over) {
            at = look_at_line(&glance, at);
            continue;
        }
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        line_end = line_end ? line_end : end;
        is_passed_over =
            *at == '#' ? marks_passed_over_file(&glance, at, line_end, is_passed_over) : is_passed_over;
        at = line_end + (line_end < end);
    }
    arena_free(arena);
    return !at;
}
