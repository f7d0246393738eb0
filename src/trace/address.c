#include "trace/address.h"

#include "trace/variable.h"

struct Addresses {
    LIST(Handle) handles;
    NumberMap fields;      // a number for each field of each parent
    NumberMap interned;    // handles, by that number and the index
    NumberMap pointees;    // the handle of the object that an input points to
    NumberMap class_sizes; // by handle
    Object **objects;      // by the symbols' numbers
};

struct Addresses *addresses_new(Arena *arena, size_t symbol_count) {
    const NumberMap empty = {.arena = arena};
    return COPY(arena,
                (&(struct Addresses){{0}, empty, empty, empty, empty, NEW(arena, Object *, symbol_count)}));
}

Formula handle_new(Tracer *tracer, Handle handle) {
    PUSH(tracer->arena, &tracer->addresses->handles, handle);
    return formula_handle(&tracer->pool, (uint32_t)tracer->addresses->handles.count - 1);
}

Handle handle_in(const Tracer *tracer, Formula value) {
    const Term *term = formula_term(&tracer->pool, value);
    return term->op == OP_HANDLE ? tracer->addresses->handles.items[term->tag] : (Handle){0};
}

const Address *address_intern(Tracer *tracer, Address address) {
    uint32_t *field = number_map_slot(&tracer->addresses->fields, address.parent ? address.parent->handle : 0,
                                      (uintptr_t)address.object, (uintptr_t)address.field);
    *field = *field ? *field : ++tracer->time;
    const uint64_t place = (uint64_t)address.index << 32 | (uint32_t)address.bytes;
    Formula *handle = number_map_slot(&tracer->addresses->interned, *field, place, address.unknown_index);
    if (!*handle) {
        Address *own = COPY(tracer->arena, &address);
        *handle = own->handle = handle_new(tracer, (Handle){own, 0});
    }
    return handle_in(tracer, *handle).address;
}

const Address *address_start(Tracer *tracer, Object *object) {
    return address_intern(tracer, (Address){.object = object});
}

const Address *address_of_new(Tracer *tracer, Object object) {
    return address_start(tracer, COPY(tracer->arena, &object));
}

const Address *address_of_symbol(Tracer *tracer, Symbol *symbol) {
    symbol = symbol_resolve(symbol);
    Object **object = &tracer->addresses->objects[symbol->number];
    if (!*object) {
        const bool is_constant = variable_is_constant(tracer, symbol);
        const Object own = {.symbol = symbol,
                            .escaped_at = !is_constant && !variable_is_set_once(tracer, symbol),
                            .is_outside = !symbol->function && !symbol->is_internal && !symbol->is_exported &&
                                          !symbol->known_bytes,
                            .is_volatile = variable_is_volatile(tracer, symbol),
                            .is_constant = is_constant};
        *object = COPY(tracer->arena, &own);
    }
    return address_start(tracer, *object);
}

const Address *address_in(Tracer *tracer, Formula value) {
    const Term term = tracer_term(tracer, value);
    if (term.op == OP_INPUT) {
        const Object pointee = {
            .pointer = value, .escaped_at = 1, .is_outside = true, .gpu_traits = traits_of_gpu(term.traits)};
        Formula *start = number_map_slot(&tracer->addresses->pointees, value, 0, 0);
        value = *start = *start ? *start : address_of_new(tracer, pointee)->handle;
    }
    const Handle handle = handle_in(tracer, value);
    return handle.copied_at ? NULL : handle.address;
}

Object *object_pointed_at(const Tracer *tracer, Formula input) {
    const Handle handle = handle_in(tracer, number_map_get(&tracer->addresses->pointees, input, 0, 0));
    return handle.address ? handle.address->object : NULL;
}

void address_tell_class_size(Tracer *tracer, const Address *address, uint32_t size) {
    *number_map_slot(&tracer->addresses->class_sizes, address->handle, 0, 0) = size;
}

uint32_t address_take_class_size(Tracer *tracer, const Address *address) {
    const uint32_t size = number_map_get(&tracer->addresses->class_sizes, address->handle, 0, 0);
    address_tell_class_size(tracer, address, 0);
    return size;
}

Symbol *symbol_in(const Tracer *tracer, Formula value) {
    const Handle handle = handle_in(tracer, value);
    return handle.address && !handle.copied_at ? handle.address->object->symbol : NULL;
}
