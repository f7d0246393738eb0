#include "trace/name.h"

#include <ctype.h>
#include <inttypes.h>

#include "kernel/name.h"
#include "trace/frame.h"
#include "util/text.h"

static const char gpu_words[] =
    "cc arch sm sms nsm smpb smpbo capability major minor pascal volta turing ampere hopper blackwell";
static const char *const gpu_phrases[] = {
    "maxshared",      "maxsmem", "maxdynamicshared", "sharedmemper", "smemper",
    "smemlimit",      "optin",   "warpsize",         "maxthread",    "computecap",
    "multiprocessor", "maxgrid", "maxblock",         "deviceprop",   "smemcapacity"};

struct Names {
    Map tags;              // by what an input is a reading of
    NumberMap provisional; // by input
    NumberMap
        newest; // by value: its position in `locals`, from 1. Under a name's hash: that it has the name.
    LIST(const LocalName *) locals;
    const char **of_symbols;
};

struct Names *names_new(Arena *arena, size_t symbol_count) {
    return COPY(arena, (&(struct Names){.tags.arena = arena,
                                        .provisional.arena = arena,
                                        .newest.arena = arena,
                                        .of_symbols = NEW(arena, const char *, symbol_count)}));
}

// As in getSMVersion, but not within numSMs.
static bool starts_word(const char *at) {
    return isupper((uint8_t)*at) && (islower((uint8_t)at[-1]) || (islower((uint8_t)at[1]) && at[1] != 's'));
}

bool name_describes_gpu(Arena *arena, const char *name) {
    Text words = {.arena = arena};
    Text letters = {.arena = arena};
    for (const char *at = name; *at; at++) {
        const char lower = (char)tolower((uint8_t)*at);
        const bool is_letter = lower >= 'a' && lower <= 'z';
        if (!is_letter || (at > name && starts_word(at)))
            text_add_char(&words, ' ');
        if (is_letter) {
            text_add_char(&words, lower);
            text_add_char(&letters, lower);
        }
    }
    for (size_t i = 0; i < COUNT_OF(gpu_phrases); i++)
        if (strstr(text_string(&letters), gpu_phrases[i]))
            return true;
    const Strings list = string_split(arena, text_string(&words), " ");
    for (size_t i = 0; i < list.count; i++)
        if (word_in(list.items[i], gpu_words) && !(i && word_in(list.items[i - 1], "row col column k mn")))
            return true;
    return false;
}

// Inputs with one key are readings of one thing.
static Formula input_keyed(Tracer *tracer, IntType type, const char *name, const char *key, uint32_t traits) {
    uint32_t *tag = MAP_OBTAIN(&tracer->names->tags, key, uint32_t);
    *tag = *tag ? *tag : ++tracer->time;
    tracer->progress.leaves++;
    return formula_input(&tracer->pool, type, name, *tag,
                         traits | (name_describes_gpu(tracer->arena, name) ? HAS_GPU_INPUT : 0));
}

Formula input_new(Tracer *tracer, IntType type, const char *name, bool is_provisional, uint32_t traits) {
    const Formula input = input_keyed(tracer, type, name, name, traits);
    *number_map_slot(&tracer->names->provisional, input, 0, 0) = is_provisional;
    return input;
}

bool input_is_provisional(const Tracer *tracer, Formula leaf) {
    return number_map_get(&tracer->names->provisional, leaf, 0, 0);
}

const char *symbol_name(const Tracer *tracer, const Symbol *symbol) {
    Arena *arena = tracer->arena;
    const char **known = &tracer->names->of_symbols[symbol->number];
    if (*known)
        return *known;
    Text name = {.arena = arena};
    size_t depth = 0;
    for (const char *at = name_demangle(arena, symbol->name); *at; at++) {
        depth += *at == '<' || *at == '[';
        if (!depth && *at == ':')
            text_truncate(&name, 0);
        else if (!depth)
            text_add_char(&name, *at);
        depth -= depth && (*at == '>' || *at == ']');
    }
    return *known = text_string(&name);
}

// The standard library's own members mean nothing to the reader, and only the last one tells two places
// apart.
static const char *without_library_member(Arena *arena, const char *name) {
    const char *dot = name ? strrchr(name, '.') : NULL;
    return dot && string_starts_with(dot, "._M_") && !strchr(dot, '[')
               ? string_slice(arena, name, (size_t)(dot - name))
               : name;
}

const char *address_name(const Tracer *tracer, const Address *address) {
    Arena *arena = tracer->arena;
    const Object *object = address->object;
    const char *name = address->parent   ? address_name(tracer, address->parent)
                       : object->pointer ? tracer_term(tracer, object->pointer).name
                       : object->symbol  ? symbol_name(tracer, object->symbol)
                                         : object->name;
    const char *field = address->field ? address->field->name : NULL;
    if (!name || strlen(name) > MAX_NAME_LENGTH)
        return name;
    if (field && !string_equals(field, "_M_elems"))
        name = string_equals(name, "this")
                   ? field
                   : string_printf(arena, "%s.%s", without_library_member(arena, name), field);
    if (address->unknown_index)
        return string_printf(arena, "%s[]", name);
    return address->index || (address->field && address->field->is_array)
               ? string_printf(arena, "%s[%" PRId64 "]", name, address->index)
               : name;
}

Formula input_of_call(Tracer *tracer, IntType type, const Symbol *callee, FormulaList arguments) {
    Arena *arena = tracer->arena;
    const bool is_method = callee && string_starts_with(callee->name, "_ZNK") && arguments.count;
    const Address *self = is_method ? address_in(tracer, arguments.items[0]) : NULL;
    const char *owner = self ? without_library_member(arena, address_name(tracer, self)) : NULL;
    Text shown = {.arena = arena};
    Text others = {.arena = arena};
    uint32_t traits = HAS_CALL_RESULT;
    for (size_t i = owner != NULL; i < arguments.count; i++) {
        const Term term = tracer_term(tracer, arguments.items[i]);
        const Address *pointee = handle_in(tracer, arguments.items[i]).address;
        if (term.traits & (HAS_FACT | HAS_GPU_INPUT) || (pointee && pointee->object->describes_gpu))
            traits |= HAS_GPU_INPUT;
        if (term.op == OP_NUMBER)
            text_add_item(&shown, ", ", string_printf(arena, "%" PRId64, (int64_t)term.range.low));
        else if (term.op == OP_INPUT && !input_is_provisional(tracer, arguments.items[i]))
            text_add_item(&shown, ", ", term.name);
        else
            text_printf(&others, " %" PRIu32, term.op == OP_INPUT ? term.tag : arguments.items[i]);
    }
    const bool shows_owner = owner && !string_equals(owner, "this");
    const char *name = string_printf(arena, "%s%s%s(%s)", shows_owner ? owner : "", shows_owner ? "." : "",
                                     callee ? symbol_name(tracer, callee) : "call",
                                     others.length ? "" : text_string(&shown));
    const Formula input =
        input_keyed(tracer, type, name,
                    string_printf(arena, "%s%s%s", name, text_string(&shown), text_string(&others)), traits);
    *number_map_slot(&tracer->names->provisional, input, 0, 0) = true;
    return input;
}

void value_name(Tracer *tracer, Formula value, const char *name) {
    if (!name || !tracer->frame->gives_names || string_equals(name, "this") ||
        string_starts_with(name, "__") || !formula_has(&tracer->pool, value, HAS_INPUT | HAS_LOST) ||
        formula_has(&tracer->pool, value, HAS_HANDLE))
        return;
    while (operation_arity(tracer_term(tracer, value).op) == 1)
        value = tracer_term(tracer, value).operands[0];
    if (input_is_provisional(tracer, value)) {
        Term *input = formula_term(&tracer->pool, value);
        const char *earlier = input->name;
        input->name = name;
        input->traits |= name_describes_gpu(tracer->arena, name) ? HAS_GPU_INPUT : 0;
        *number_map_slot(&tracer->names->provisional, value, 0, 0) = false;
        name = earlier;
    }
    if (string_equals(tracer_term(tracer, value).name, name) ||
        (*number_map_slot(&tracer->names->newest, value, string_hash(name), 1))++)
        return;
    if (tracer_term(tracer, value).op == OP_LOST && name_describes_gpu(tracer->arena, name))
        formula_term(&tracer->pool, value)->traits |= HAS_GPU_INPUT;
    const LocalName local = {name, value_names(tracer, value)};
    PUSH(tracer->arena, &tracer->names->locals, COPY(tracer->arena, &local));
    *number_map_slot(&tracer->names->newest, value, 0, 0) = (uint32_t)tracer->names->locals.count;
}

const LocalName *value_names(const Tracer *tracer, Formula value) {
    const uint32_t position = number_map_get(&tracer->names->newest, value, 0, 0);
    return position ? tracer->names->locals.items[position - 1] : NULL;
}
