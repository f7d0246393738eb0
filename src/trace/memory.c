#include "trace/memory.h"

typedef struct {
    const Address *store;
    Condition guard;
    uint32_t time;
} Clobber;

struct Memory {
    Writes journal;
    LIST(Clobber) clobbers;
    NumberMap escaped; // by value
    NumberMap readings;
};

struct Memory *memory_new(Arena *arena) {
    return COPY(arena, (&(struct Memory){.escaped.arena = arena, .readings.arena = arena}));
}

void memory_begin_root(Tracer *tracer) {
    Writes *journal = &tracer->memory->journal;
    while (journal->count)
        journal->items[--journal->count]->address->object->newest = NULL;
    tracer->memory->clobbers.count = 0;
}

Writes memory_journal(const Tracer *tracer) {
    return tracer->memory->journal;
}

void memory_escape_contents(Tracer *tracer, Object *object) {
    const uint32_t contents_escaped_at = object->contents_escaped_at;
    object->contents_escaped_at = ++tracer->time;
    for (const Write *write = object->newest; write && write->time > contents_escaped_at;
         write = write->earlier)
        memory_escape(tracer, write->value);
}

void memory_escape(Tracer *tracer, Formula value) {
    const Term term = tracer_term(tracer, value);
    if (!(term.traits & HAS_HANDLE) || (*number_map_slot(&tracer->memory->escaped, value, 0, 0))++)
        return;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        memory_escape(tracer, term.operands[i]);
    if (term.op != OP_HANDLE)
        return;
    const Handle handle = handle_in(tracer, value);
    Object *object = handle.address->object;
    if (!handle.copied_at && !object->escaped_at && !object->is_constant) {
        object->escaped_at = ++tracer->time;
        tracer->progress.escapes++;
    }
    memory_escape_contents(tracer, object);
}

void memory_clobber(Tracer *tracer, const Address *store) {
    PUSH(tracer->arena, &tracer->memory->clobbers, (Clobber){store, tracer->path, ++tracer->time});
    tracer->progress.clobbers++;
}

static bool may_alias(const Tracer *tracer, const Address *store, const Address *load) {
    return store->object != load->object && (store->object->pointer || load->object->pointer) &&
           !(store->field && load->field && addressing_of(tracer)->fields_differ(store->field, load->field));
}

uint32_t memory_last_clobber(Tracer *tracer, const Address *address, uint32_t time) {
    const uint32_t escaped_at = address->object->escaped_at;
    size_t passed = 0;
    for (size_t i = tracer->memory->clobbers.count;
         escaped_at && i-- && tracer->memory->clobbers.items[i].time > escaped_at;) {
        const Clobber *clobber = &tracer->memory->clobbers.items[i];
        if (clobber->time < time && (++passed > MAX_CLOBBERS_PASSED ||
                                     ((!clobber->store || may_alias(tracer, clobber->store, address)) &&
                                      condition_meets(&tracer->conditions, tracer->path, clobber->guard))))
            return clobber->time;
    }
    return 0;
}

Formula memory_copy(Tracer *tracer, const Address *address) {
    return handle_new(tracer, (Handle){address, ++tracer->time});
}

// GCC assigns a member with padding at its end as so many bytes of its owner. This is the one member of the
// structure that has been given a field which the model has been given too; else NULL.
static const Address *member_like(const Address *structure, const Address *model) {
    const Field *field = NULL;
    const Address *found = NULL;
    for (const Write *write = model->object->newest; write; write = write->earlier)
        for (const Address *part = write->address; part->parent; part = part->parent)
            field = part->parent == model ? part->field : field;
    for (const Write *write = structure->object->newest; field && write; write = write->earlier)
        for (const Address *part = write->address; part->parent; part = part->parent) {
            if (part->field != field || !address_contains((Extent){structure, 0}, part->parent))
                continue;
            if ((found && found != part->parent) || part->is_vague)
                return NULL;
            found = part->parent;
        }
    return found;
}

static Formula store_at(Tracer *tracer, Formula pointer, const void *context) {
    Write write = *(const Write *)context;
    const Address *address = address_in(tracer, pointer);
    if (pointer == FORMULA_ZERO)
        return FORMULA_ZERO;
    if (!address || address->object->escaped_at) {
        memory_escape(tracer, pointer);
        memory_escape(tracer, write.value);
        memory_clobber(tracer, address);
    } else if (address->object->symbol) {
        // Later calls can follow a pointer that a static keeps.
        memory_escape(tracer, write.value);
    }
    if (!address)
        return FORMULA_ZERO;
    const Address *source = handle_in(tracer, write.value).address;
    const Address *member = write.size == SIZE_SOME_BYTES && source ? member_like(address, source) : NULL;
    write.size = member ? 0 : write.size;
    write.address = member ? member : address_settle(tracer, address, write.size);
    write.earlier = address->object->newest;
    write.guard = tracer->path;
    write.time = ++tracer->time;
    address->object->newest = COPY(tracer->arena, &write);
    PUSH(tracer->arena, &tracer->memory->journal, address->object->newest);
    return FORMULA_ZERO;
}

void memory_store(Tracer *tracer, Formula pointer, int64_t size, WriteKind kind, Formula value) {
    value_each(tracer, pointer, store_at, &(Write){.size = size, .kind = kind, .value = value});
}

Formula *memory_reading(Tracer *tracer, const Address *address, uint64_t since, uint64_t how) {
    return number_map_slot(&tracer->memory->readings, address->handle, since, how);
}
