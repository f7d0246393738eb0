#include "kernel/name.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"

// The demangler recurses on the symbol's length, and back references can double its output at every step.
enum { MAX_SYMBOL_BYTES = 16 * 1024, MAX_NAME_BYTES = 256 * 1024 };

typedef struct {
    char bytes[MAX_NAME_BYTES + 1];
    size_t length;
    jmp_buf too_long;
} Demangled;

// With -rdc an internal kernel is __nv_static_<N>_<N characters>_<symbol>.
static const char *without_static_prefix(const char *symbol) {
    const char *rest = symbol;
    if (!string_skip(&rest, "__nv_static_"))
        return symbol;
    char *end;
    const unsigned long length = strtoul(rest, &end, 10);
    return *end == '_' && length < strlen(end + 1) && end[length + 1] == '_' ? end + length + 2 : symbol;
}

static void collect(const char *piece, size_t length, void *context) {
    Demangled *out = context;
    // The callback form of the demangler holds nothing but stack, so it is safe to leave this way.
    if (length > MAX_NAME_BYTES - out->length)
        longjmp(out->too_long, 1);
    memcpy(out->bytes + out->length, piece, length);
    out->length += length;
    out->bytes[out->length] = '\0';
}

static bool demangle(const char *symbol, int options, Demangled *out) {
    out->length = 0;
    if (!string_starts_with(symbol, "_Z") || strlen(symbol) > MAX_SYMBOL_BYTES)
        return false;
    if (setjmp(out->too_long))
        return false;
    return cplus_demangle_v3_callback(symbol, options | DMGL_NO_RECURSE_LIMIT, collect, out) && out->length;
}

// A namespace that holds a compile's id, or a library's version and architectures.
static bool is_volatile_namespace(const char *word) {
    if (*word != '_' && *word != 'C' && *word != 'T')
        return false;
    return string_starts_with(word, "_INTERNAL_") ||
           ((string_skip(&word, "CUB_") || string_skip(&word, "THRUST_") || string_skip(&word, "_V_")) &&
            is_digit(*word));
}

static const char *without_ids(Arena *arena, const char *name) {
    char *kept = NEW(arena, char, strlen(name) + 1);
    for (char *out = kept; *name;) {
        const size_t length = is_identifier_char(*name) ? word_length(name) : 1;
        if (name[length] == ':' && name[length + 1] == ':' && is_volatile_namespace(name)) {
            name += length + 2;
            continue;
        }
        memcpy(out, name, length);
        out += length;
        name += length;
    }
    return kept;
}

// A log that went through c++filt has "void k<int>(float*)".
static const char *without_signature(Arena *arena, const char *name) {
    string_skip(&name, "void ");
    size_t length = strlen(name);
    if (!length || name[length - 1] != ')')
        return name;
    for (size_t depth = 0; length--;) {
        depth += name[length] == ')';
        if (name[length] == '(' && --depth == 0)
            return length ? string_slice(arena, name, length) : name;
    }
    return name;
}

const char *name_demangle(Arena *arena, const char *symbol) {
    Demangled out;
    symbol = without_static_prefix(symbol);
    return without_ids(arena, demangle(symbol, 0, &out) ? out.bytes : without_signature(arena, symbol));
}

const char *name_identity(Arena *arena, const char *symbol) {
    static const char *const marks[] = {"_GLOBAL__N_", "_INTERNAL_", "CUB_", "THRUST_", "_V_"};
    Demangled out;
    symbol = without_static_prefix(symbol);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(symbol, marks[i]))
            return without_ids(arena, demangle(symbol, DMGL_PARAMS, &out) ? out.bytes : symbol);
    return symbol;
}

// The list is the last thing in brackets, so it is read from its end.
Strings name_parameters(Arena *arena, const char *symbol) {
    Demangled out;
    Strings backwards = {0};
    Strings types = {0};
    const char *end = demangle(symbol, DMGL_PARAMS, &out) ? strrchr(out.bytes, ')') : NULL;
    size_t depth = 0;
    for (const char *at = end; at && at > out.bytes;) {
        at--;
        if (depth || (*at != ',' && *at != '(')) {
            depth += *at == ')' || *at == '>';
            depth -= depth && (*at == '(' || *at == '<');
            continue;
        }
        const char *start = at + 1 + (*at == ',' && at[1] == ' ');
        if (start < end)
            PUSH(arena, &backwards, string_slice(arena, start, (size_t)(end - start)));
        end = at;
        at = *at == '(' ? NULL : at;
    }
    while (backwards.count)
        PUSH(arena, &types, backwards.items[--backwards.count]);
    return types;
}

const char *name_of_template(Arena *arena, const char *name) {
    return string_slice(arena, name, strcspn(name, "<"));
}
