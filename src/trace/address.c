// Objects, and places within them. Equal addresses are one handle.
#include "trace/tracer.h"

#include "util/text.h"

enum { MAX_OFFSET = 1 << 30 };

static const Address *handle_for(Tracer *tracer, uint32_t *slot, Address address) {
    if (!*slot) {
        address.handle = formula_handle(&tracer->pool, (uint32_t)tracer->handles.count);
        PUSH(tracer->arena, &tracer->handles, (Handle){COPY(tracer->arena, &address), 0});
        *slot = (uint32_t)tracer->handles.count;
    }
    return tracer->handles.items[*slot - 1].address;
}

static const Address *shared(Tracer *tracer, Address address) {
    const uint32_t array = address.parent ? address.parent->handle : 0;
    uint32_t *family =
        tracer_known(tracer, KNOWN_FIELD, array, (uintptr_t)address.object, (uintptr_t)address.field);
    *family = *family ? *family : ++tracer->time;
    const uint64_t place = (uint64_t)address.index << 32 | (uint32_t)address.bytes;
    return handle_for(tracer, tracer_known(tracer, KNOWN_ADDRESS, *family, place, address.unknown_index),
                      address);
}

Object *object_new(Tracer *tracer, Object object) {
    return COPY(tracer->arena, &object);
}

const Address *address_start(Tracer *tracer, Object *object) {
    return shared(tracer, (Address){.object = object});
}

const Address *address_of_symbol(Tracer *tracer, Symbol *symbol) {
    symbol = symbol_resolve(symbol);
    Object **object = &tracer->symbols[symbol->number].object;
    if (!*object) {
        const bool is_constant = variable_is_constant(tracer, symbol);
        const bool is_fixed = is_constant || variable_is_set_once(tracer, symbol);
        const bool is_outside = !symbol->is_internal && !symbol->is_exported && !symbol->known_bytes;
        *object = object_new(tracer, (Object){.symbol = symbol,
                                              .exposed_at = !is_fixed,
                                              .is_outside = is_outside,
                                              .is_constant = is_constant});
    }
    return address_start(tracer, *object);
}

const Address *address_in(Tracer *tracer, Formula value) {
    const Term term = tracer_term(tracer, value);
    if (term.op == OP_HANDLE)
        return tracer->handles.items[term.tag].copied_at ? NULL : tracer->handles.items[term.tag].address;
    if (term.op != OP_INPUT)
        return NULL;
    uint32_t *slot = tracer_known(tracer, KNOWN_POINTEE, value, 0, 0);
    if (!*slot) {
        PUSH(tracer->arena, &tracer->pointees,
             object_new(tracer, (Object){.pointer = value,
                                         .exposed_at = 1,
                                         .is_outside = true,
                                         .describes_gpu = term.traits & HAS_GPU_INPUT}));
        *slot = (uint32_t)tracer->pointees.count;
    }
    return address_start(tracer, tracer->pointees.items[*slot - 1]);
}

Symbol *symbol_in(const Tracer *tracer, Formula value) {
    const Term term = tracer_term(tracer, value);
    const Handle *handle = term.op == OP_HANDLE ? &tracer->handles.items[term.tag] : NULL;
    return handle && !handle->copied_at ? handle->address->object->symbol : NULL;
}

const Address *address_settle(Tracer *tracer, const Address *address, int64_t size) {
    Address settled = *address;
    if (tracer->program->has_layouts || (!address->bytes && size != SIZE_SOME_BYTES))
        return address;
    if (size > 0 && address->bytes % size == 0) {
        settled.index += address->bytes / size;
        settled.bytes = 0;
    } else {
        settled.unknown_index = address->handle;
        settled.is_vague = true;
    }
    return shared(tracer, settled);
}

// A class and its bases have one set of fields, so that a cast between them changes nothing.
const Address *address_field(Tracer *tracer, const Address *address, Field *field) {
    if (address->field && address->field->is_base && !address->bytes && !address->index &&
        !address->unknown_index) {
        address = address->parent;
        // It no longer has one place in one owner.
        field->owner_size = 0;
    }
    address = address_settle(tracer, address, field->owner_size);
    const int64_t bytes = tracer->program->has_layouts ? address->bytes + field->offset : 0;
    if (bytes > MAX_OFFSET)
        return address_index(tracer, address, address->handle, 1);
    return shared(tracer,
                  (Address){address->object, address, field, .bytes = bytes, .is_vague = address->is_vague});
}

const Address *address_index(Tracer *tracer, const Address *address, Formula index, int64_t stride) {
    Address moved = *address;
    const Range step = range_wrap(tracer_term(tracer, index).range, (IntType){64, SIGN_SIGNED});
    const Wide bytes = address->bytes + step.low * stride;
    const Wide element = address->index + (stride && !tracer->program->has_layouts ? 0 : step.low);
    const Range allowed = {-MAX_OFFSET, MAX_OFFSET};
    if (range_is_point(step) && range_within(range_of(bytes), allowed) &&
        range_within(range_of(element), allowed)) {
        moved.bytes = (int64_t)bytes;
        moved.index = (int64_t)element;
    } else {
        moved.unknown_index = formula_apply(&tracer->pool, OP_XOR, index, address->handle);
        moved.is_vague = true;
    }
    return shared(tracer, moved);
}

static bool is_beside(const Address *a, const Address *b) {
    return a->parent == b->parent && a->field == b->field;
}

static bool contains(const Address *outer, int64_t size, const Address *inner) {
    for (; inner; inner = inner->parent)
        if (is_beside(outer, inner) && (size == SIZE_WHOLE || outer->index == inner->index))
            return true;
    return false;
}

static bool may_overlap(const Program *program, const Field *a, const Field *b) {
    const Memberships *first = a->name ? map_get(&program->types.unions, a->name) : NULL;
    const Memberships *second = first && b && b->name ? map_get(&program->types.unions, b->name) : NULL;
    for (size_t i = 0; second && i < first->count; i++)
        for (size_t j = 0; j < second->count; j++)
            if (first->items[i].owner == second->items[j].owner &&
                first->items[i].member != second->items[j].member)
                return true;
    return false;
}

static bool share_a_union(const Tracer *tracer, const Address *a, const Address *b) {
    for (; a->parent; a = a->parent)
        for (const Address *other = b; other->parent; other = other->parent)
            if (a->parent == other->parent && a->field != other->field)
                return may_overlap(tracer->program, a->field, other->field);
    return false;
}

Overlap address_overlap(const Tracer *tracer, const Address *address, int64_t size, const Write *write) {
    const Address *written = write->address;
    const bool sizes_agree = size == write->size || !size || !write->size || write->size == SIZE_WHOLE;
    if (address->is_vague || written->is_vague)
        return address == written && sizes_agree ? LIES_EXACTLY : LIES_ACROSS;
    if (tracer->program->has_layouts) {
        const int64_t start = address->bytes - written->bytes;
        if (start >= write->size || start + size <= 0)
            return LIES_APART;
        return start < 0 || start + size > write->size ? LIES_ACROSS
               : size == write->size                   ? LIES_EXACTLY
                                                       : LIES_WITHIN;
    }
    if (written->field && written->field->is_base && contains(written->parent, 0, address))
        return LIES_ACROSS;
    if (address == written)
        return sizes_agree ? LIES_EXACTLY : LIES_ACROSS;
    if (contains(written, write->size, address))
        return LIES_WITHIN;
    const bool is_punned = is_beside(address, written) && !sizes_agree;
    return is_punned || contains(address, 0, written) || share_a_union(tracer, address, written) ? LIES_ACROSS
                                                                                                 : LIES_APART;
}

const Address *address_move(Tracer *tracer, const Address *address, const Address *from, const Address *to) {
    Pool *pool = &tracer->pool;
    if (tracer->program->has_layouts) {
        Address moved = *to;
        moved.bytes += address->bytes - from->bytes;
        return shared(tracer, moved);
    }
    if (is_beside(address, from) || !address->parent)
        return address_index(tracer, to, formula_number(pool, address->index - from->index), 0);
    const Address *parent = address_move(tracer, address->parent, from, to);
    return address_index(tracer, address_field(tracer, parent, address->field),
                         formula_number(pool, address->index), 0);
}

const Address *address_like(const Address *structure, const Address *model) {
    const Field *field = NULL;
    const Address *found = NULL;
    for (const Write *write = model->object->newest; write; write = write->earlier)
        for (const Address *part = write->address; part->parent; part = part->parent)
            field = part->parent == model ? part->field : field;
    for (const Write *write = structure->object->newest; field && write; write = write->earlier)
        for (const Address *part = write->address; part->parent; part = part->parent) {
            if (part->field != field || !contains(structure, 0, part->parent))
                continue;
            if ((found && found != part->parent) || part->is_vague)
                return NULL;
            found = part->parent;
        }
    return found;
}
