#include "trace/name.h"

#include <inttypes.h>

#include "formula/gpu_words.h"
#include "kernel/name.h"
#include "trace/callees.h"
#include "trace/doubt_log.h"
#include "trace/frame.h"
#include "util/text.h"

struct Names {
    Map tags;              // by what an input is a reading of
    NumberMap provisional; // by input
    NumberMap
        newest; // by value: its position in `locals`, from 1. Under a name's hash: that it has the name.
    NumberMap callees; // by an input that is a call's result, or a part of it: 1 + the callee's number
    NumberMap owners;  // by leaf: the handle of its object
    LIST(const LocalName *) locals;
    const char **of_symbols;
};

struct Names *names_new(Arena *arena, size_t symbol_count) {
    return COPY(arena, (&(struct Names){.tags.arena = arena,
                                        .provisional.arena = arena,
                                        .newest.arena = arena,
                                        .callees.arena = arena,
                                        .owners.arena = arena,
                                        .of_symbols = NEW(arena, const char *, symbol_count)}));
}

uint8_t name_gpu_traits(const Tracer *tracer, const char *name) {
    return name && gpu_topics_of_name(tracer->arena, name) ? HAS_GPU_INPUT : 0;
}

// Clang adds digits to a name that its function has used before.
static const void *fact_of_name(const Tracer *tracer, const Map *facts, const char *name) {
    const void *own = name && facts->table ? map_get(facts, name) : NULL;
    if (own || !name || !facts->table || !tracer->program->has_layouts)
        return own;
    size_t length = strlen(name);
    while (!own && length > 1 && is_digit(name[length - 1]))
        own = map_get(facts, string_slice(tracer->arena, name, --length));
    return own;
}

static uint8_t queried_traits(const Tracer *tracer, const char *name) {
    return fact_of_name(tracer, &tracer->program->source.queried, name) ? traits_of_gpu(HAS_FACT) : 0;
}

uint8_t address_gpu_traits(const Tracer *tracer, const Address *address) {
    const Symbol *symbol = address->object->symbol;
    uint8_t traits =
        address->object->gpu_traits | (symbol ? queried_traits(tracer, symbol_name(tracer, symbol)) : 0);
    for (; address; address = address->parent)
        traits |= address->field ? queried_traits(tracer, address->field->name) : 0;
    return traits;
}

uint8_t arguments_gpu_traits(const Tracer *tracer, FormulaList arguments) {
    uint8_t traits = 0;
    for (size_t i = 0; i < arguments.count; i++) {
        const Address *pointee = handle_in(tracer, arguments.items[i]).address;
        traits |= traits_of_gpu(tracer_term(tracer, arguments.items[i]).traits);
        traits |= pointee ? address_gpu_traits(tracer, pointee) : 0;
    }
    return traits;
}

const EnumUse *enum_of_local(const Tracer *tracer, const Function *function, const char *name) {
    const char *owner = symbol_name(tracer, function->symbol);
    owner = string_starts_with(owner, "operator") ? "operator" : owner;
    return fact_of_name(tracer, &tracer->program->source.enum_uses,
                        source_local_key(tracer->arena, owner, name));
}

const EnumUse *enum_at(const Tracer *tracer, const Address *address) {
    const Map *uses = &tracer->program->source.enum_uses;
    const Object *object = address->object;
    const char *field = address->field ? address->field->name : NULL;
    if (!uses->table || (field && !string_equals(field, "_M_elems")))
        return fact_of_name(tracer, uses, field);
    if (object->symbol)
        return fact_of_name(tracer, uses, symbol_name(tracer, object->symbol));
    const char *name = object->pointer ? tracer_term(tracer, object->pointer).name : object->name;
    const EnumUse *use = NULL;
    for (const Frame *frame = tracer->frame; name && frame && !use; frame = frame->caller)
        use = enum_of_local(tracer, frame->function, name);
    return use;
}

// Inputs with one key are readings of one thing.
static Formula input_keyed(Tracer *tracer, IntType type, const char *name, const char *key, uint32_t traits) {
    uint32_t *tag = MAP_OBTAIN(&tracer->names->tags, key, uint32_t);
    *tag = *tag ? *tag : ++tracer->time;
    tracer->progress.leaves++;
    return formula_input(&tracer->pool, type, name, *tag, traits | name_gpu_traits(tracer, name));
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

// A function that is called for a limit, as getMaxThreads() is, stands for a query in another file.
static uint8_t result_gpu_traits(const Tracer *tracer, const Symbol *callee, FormulaList arguments) {
    if (!callee)
        return arguments_gpu_traits(tracer, arguments);
    const char *name = symbol_name(tracer, callee);
    if (gpu_topics_of_name(tracer->arena, name) & (TOPIC_THREADS | TOPIC_BLOCKS))
        return traits_of_gpu(HAS_FACT);
    return callee_gives_status(tracer->program, callee)
               ? 0
               : queried_traits(tracer, name) | arguments_gpu_traits(tracer, arguments);
}

Formula input_of_call(Tracer *tracer, IntType type, const Symbol *callee, FormulaList arguments) {
    Arena *arena = tracer->arena;
    const bool is_method = callee && string_starts_with(callee->name, "_ZNK") && arguments.count;
    const Address *self = is_method ? address_in(tracer, arguments.items[0]) : NULL;
    const char *owner = self ? without_library_member(arena, address_name(tracer, self)) : NULL;
    Text shown = {.arena = arena};
    Text others = {.arena = arena};
    const uint32_t traits = HAS_CALL_RESULT | result_gpu_traits(tracer, callee, arguments);
    for (size_t i = owner != NULL; i < arguments.count; i++) {
        const Term term = tracer_term(tracer, arguments.items[i]);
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
    *number_map_slot(&tracer->names->callees, input, 0, 0) = callee ? (uint32_t)callee->number + 1 : 0;
    if (callee)
        doubts_note_enum(
            tracer, input,
            fact_of_name(tracer, &tracer->program->source.enum_uses, symbol_name(tracer, callee)));
    if (self && !self->object->is_outside && !self->object->symbol && callee_is_of_standard_library(callee))
        doubts_note_own(tracer, input);
    return input;
}

// The arguments are left out, so that one line of a manifest speaks for all calls.
const char *name_in_result(const Tracer *tracer, Formula result, const Address *field) {
    const uint32_t callee = number_map_get(&tracer->names->callees, result, 0, 0);
    if (!callee || !field->field || !field->field->name || field->field->is_array)
        return NULL;
    return string_printf(tracer->arena, "%s().%s",
                         symbol_name(tracer, tracer->program->symbols.items[callee - 1]), field->field->name);
}

void input_note_read(Tracer *tracer, Formula input, Formula whole, const char *alias) {
    const uint32_t callee = number_map_get(&tracer->names->callees, whole, 0, 0);
    if (callee)
        *number_map_slot(&tracer->names->callees, input, 0, 0) = callee;
    if (alias)
        value_alias(tracer, input, alias);
}

void name_note_owner(Tracer *tracer, Formula leaf, Object *owner) {
    *number_map_slot(&tracer->names->owners, leaf, 0, 0) = address_start(tracer, owner)->handle;
}

const Object *name_owner(const Tracer *tracer, Formula leaf) {
    const Address *start = handle_in(tracer, number_map_get(&tracer->names->owners, leaf, 0, 0)).address;
    return start ? start->object : NULL;
}

void value_alias(Tracer *tracer, Formula value, const char *name) {
    if (string_equals(tracer_term(tracer, value).name, name) ||
        (*number_map_slot(&tracer->names->newest, value, string_hash(name), 1))++)
        return;
    if (tracer_term(tracer, value).op == OP_LOST)
        formula_term(&tracer->pool, value)->traits |= name_gpu_traits(tracer, name);
    const LocalName local = {name, value_names(tracer, value)};
    PUSH(tracer->arena, &tracer->names->locals, COPY(tracer->arena, &local));
    *number_map_slot(&tracer->names->newest, value, 0, 0) = (uint32_t)tracer->names->locals.count;
}

void value_name(Tracer *tracer, Formula value, const char *name) {
    if (!name || !tracer->frame->gives_names || string_equals(name, "this") ||
        string_starts_with(name, "__") || !formula_has(&tracer->pool, value, HAS_INPUT | HAS_LOST) ||
        formula_has(&tracer->pool, value, HAS_HANDLE))
        return;
    value = formula_uncast(&tracer->pool, value);
    if (input_is_provisional(tracer, value)) {
        Term *input = formula_term(&tracer->pool, value);
        const char *earlier = input->name;
        input->name = name;
        input->traits |= name_gpu_traits(tracer, name);
        *number_map_slot(&tracer->names->provisional, value, 0, 0) = false;
        name = earlier;
    }
    value_alias(tracer, value, name);
}

const LocalName *value_names(const Tracer *tracer, Formula value) {
    const uint32_t position = number_map_get(&tracer->names->newest, value, 0, 0);
    return position ? tracer->names->locals.items[position - 1] : NULL;
}
