#include "trace/variable.h"

#include "trace/addressing.h"
#include "trace/frame.h"
#include "trace/name.h"
#include "util/text.h"

bool variable_is_constant(const Tracer *tracer, const Symbol *symbol) {
    const bool is_local_static = string_starts_with(symbol->name, "_ZZ");
    return symbol->function || (symbol->is_read_only && !symbol->is_replaceable) ||
           ((symbol->is_internal || is_local_static) && !tracer->usages[symbol->number].writes);
}

bool variable_is_volatile(const Tracer *tracer, const Symbol *symbol) {
    const Map *volatiles = &tracer->program->source.volatiles;
    return volatiles->table && !symbol->function && !symbol->is_read_only &&
           map_get(volatiles, symbol_name(tracer, symbol));
}

bool variable_is_set_once(const Tracer *tracer, const Symbol *symbol) {
    const Usage *usage = &tracer->usages[symbol->number];
    return usage->initializing_writes && usage->initializing_writes == usage->writes;
}

bool variable_guards_set_once(Tracer *tracer, Formula pointer) {
    const Symbol *guard = symbol_in(tracer, pointer);
    const Symbol *guarded = guard ? tracer->usages[guard->number].guarded : NULL;
    return guarded && variable_is_set_once(tracer, guarded);
}

// The size of a number whose type does not tell it.
static int64_t size_at(const Tracer *tracer, const Symbol *symbol, const Address *address) {
    const Field *field = address->field;
    const bool is_uniform = !field || (!address->parent->parent && !field->owner_size);
    const int64_t offset = field && !field->is_array ? addressing_of(tracer)->offset(address, 0) : -1;
    for (size_t i = 0; i < symbol->cells.count; i++)
        if (is_uniform || symbol->cells.items[i].offset == offset)
            return symbol->cells.items[i].size;
    return 0;
}

bool variable_first_value(Tracer *tracer, const Address *address, Type type, int64_t size, Formula *value) {
    const Symbol *symbol = address->object->symbol;
    *value = FORMULA_ZERO;
    if (!variable_is_constant(tracer, symbol) || address->is_vague || type.kind == KIND_OTHER)
        return false;
    size = size ? size : size_at(tracer, symbol, address);
    const int64_t offset = addressing_of(tracer)->offset(address, size);
    if (offset < 0 || offset + size > symbol->known_bytes || !symbol->known_bytes)
        return false;
    uint64_t bytes = 0;
    for (size_t i = 0; i < symbol->cells.count && symbol->cells.items[i].offset < offset + size; i++) {
        const Cell *cell = &symbol->cells.items[i];
        tracer->steps_left -= i % 16 == 0;
        if (cell->offset + cell->size <= offset)
            continue;
        // A negative number may stand for a large unsigned one.
        if (!cell->value.kind || (cell->value.number < 0 && !type.integer.bits))
            return false;
        if (cell->offset == offset && cell->size == size) {
            *value = operand_value(tracer, cell->value);
            return true;
        }
        if (cell->value.symbol || cell->offset < offset || cell->offset + cell->size > offset + size ||
            size > (int64_t)sizeof bytes || cell->size < 1)
            return false;
        bytes |= ((uint64_t)cell->value.number & UINT64_MAX >> (64 - 8 * cell->size))
                 << 8 * (cell->offset - offset);
    }
    *value = formula_number(&tracer->pool, bytes);
    return true;
}
