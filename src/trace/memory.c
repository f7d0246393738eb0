#include "trace/memory.h"

#include "trace/audit.h"

typedef struct EscapedMember {
    const struct EscapedMember *earlier; // of the same object
    Extent extent;
    uint32_t time;
} EscapedMember;

typedef struct {
    const Object *object;
    uint32_t time;
} Escape;

struct Memory {
    Writes journal;
    LIST(Clobber) clobbers;
    LIST(Escape) escapes;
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

static void escape(Tracer *tracer, Formula value, LossReason reason) {
    const Term term = tracer_term(tracer, value);
    if (!(term.traits & HAS_HANDLE) || (*number_map_slot(&tracer->memory->escaped, value, 0, 0))++)
        return;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        escape(tracer, term.operands[i], reason);
    const Handle handle = handle_in(tracer, value);
    if (!handle.address)
        return;
    Object *object = handle.address->object;
    if (!handle.copied_at && !object->escaped_at && !object->is_constant) {
        object->escaped_at = ++tracer->time;
        PUSH(tracer->arena, &tracer->memory->escapes, (Escape){object, tracer->time});
    }
    memory_escape_contents(tracer, object, reason);
}

void memory_escape(Tracer *tracer, Formula value) {
    escape(tracer, value, LOSS_KERNEL_ESCAPED);
}

void memory_escape_referent(Tracer *tracer, Formula reference) {
    const Handle handle = handle_in(tracer, reference);
    Object *object = handle.address && !handle.copied_at ? handle.address->object : NULL;
    const bool is_local = object && !object->escaped_at && !object->symbol && !handle.address->is_vague;
    const Extent member = is_local ? addressing_of(tracer)->member_at(tracer, handle.address) : (Extent){0};
    if (!member.address) {
        memory_escape(tracer, reference);
        return;
    }
    if (!(*number_map_slot(&tracer->memory->escaped, member.address->handle, 1, 0))++) {
        const EscapedMember escaped = {object->escaped_members, member, ++tracer->time};
        object->escaped_members = COPY(tracer->arena, &escaped);
        PUSH(tracer->arena, &tracer->memory->escapes, (Escape){object, tracer->time});
    }
    memory_escape_contents(tracer, object, LOSS_KERNEL_ESCAPED);
}

// From when code out of sight can reach any of it; 0 if it cannot.
static uint32_t escape_time(Tracer *tracer, Extent extent) {
    const Object *object = extent.address->object;
    uint32_t time = object->escaped_at;
    for (const EscapedMember *member = object->escaped_members; member; member = member->earlier)
        if (address_overlap(tracer,
                            (Extent){address_settle(tracer, extent.address, extent.size), extent.size},
                            member->extent))
            time = member->time;
    return time;
}

void memory_escape_contents(Tracer *tracer, Object *object, LossReason reason) {
    const uint32_t since = object->contents_escaped_at;
    object->contents_escaped_at = ++tracer->time;
    if (object->symbol)
        audit_lose_kernels(tracer, object->symbol, reason);
    for (const Write *write = object->newest; write && write->time > since; write = write->earlier)
        escape(tracer, write->value, reason);
}

void memory_escape_kernels(Tracer *tracer, Formula value, NumberMap *seen) {
    const Term term = tracer_term(tracer, value);
    if (!(term.traits & HAS_HANDLE) || (*number_map_slot(seen, value, 0, 0))++)
        return;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        memory_escape_kernels(tracer, term.operands[i], seen);
    const Address *address = handle_in(tracer, value).address;
    if (address && address->object->symbol)
        audit_lose_kernels(tracer, address->object->symbol, LOSS_KERNEL_ESCAPED);
    for (const Write *write = address ? address->object->newest : NULL; write;
         write = write->earlier, tracer->steps_left--)
        memory_escape_kernels(tracer, write->value, seen);
}

bool memory_has_escaped(const Tracer *tracer, size_t depth, uint32_t made_by, uint32_t since) {
    const struct Memory *memory = tracer->memory;
    for (size_t i = memory->escapes.count; i-- && memory->escapes.items[i].time > since;)
        if (memory->escapes.items[i].object->depth <= depth &&
            memory->escapes.items[i].object->allocated_at <= made_by)
            return true;
    return false;
}

static void add_clobber(Tracer *tracer, Extent store) {
    PUSH(tracer->arena, &tracer->memory->clobbers,
         (Clobber){store, tracer->path, ++tracer->time, tracer->line.place});
    tracer->progress.clobbers++;
}

void memory_clobber(Tracer *tracer) {
    add_clobber(tracer, (Extent){0});
}

// Two objects may be one if an input points to either.
static bool may_alias(const Tracer *tracer, Extent store, const Address *load) {
    const Object *stored = store.address->object;
    return stored != load->object && (stored->pointer || load->object->pointer) &&
           !(store.address->field && load->field &&
             addressing_of(tracer)->fields_differ(tracer, store, load->field));
}

Clobber memory_last_clobber(Tracer *tracer, Extent read, uint32_t time) {
    const Address *address = read.address;
    const uint32_t escaped_at = escape_time(tracer, read);
    size_t passed = 0;
    for (size_t i = tracer->memory->clobbers.count;
         escaped_at && i-- && tracer->memory->clobbers.items[i].time > escaped_at;) {
        const Clobber *clobber = &tracer->memory->clobbers.items[i];
        if (clobber->time < time &&
            (++passed > MAX_CLOBBERS_PASSED ||
             ((!clobber->store.address || may_alias(tracer, clobber->store, address)) &&
              condition_meets(&tracer->conditions, tracer->path, clobber->guard))))
            return *clobber;
    }
    return (Clobber){0};
}

Formula memory_copy(Tracer *tracer, const Address *address) {
    return handle_new(tracer, (Handle){address, ++tracer->time});
}

// Later calls can write through a pointer that a static keeps. A function's address comes to no harm there,
// since they all run the static's initialiser again.
static Formula keep_in_static(Tracer *tracer, Formula value, const void *context) {
    const Symbol *symbol = symbol_in(tracer, value);
    (void)context;
    if (!symbol || !(symbol->function || tracer->usages[symbol->number].kernel))
        memory_escape(tracer, value);
    return FORMULA_ZERO;
}

static Formula store_at(Tracer *tracer, Formula pointer, const void *context) {
    Write write = *(const Write *)context;
    const Address *address = address_in(tracer, pointer);
    if (pointer == FORMULA_ZERO)
        return FORMULA_ZERO;
    if (!address || escape_time(tracer, (Extent){address, write.size})) {
        memory_escape(tracer, address && !address->object->escaped_at ? FORMULA_ZERO : pointer);
        memory_escape(tracer, write.value);
        const bool may_be_structure =
            !write.size && (!write.value || formula_has(&tracer->pool, write.value, HAS_HANDLE) ||
                            write.kind != WROTE_VALUE);
        add_clobber(tracer, (Extent){address, may_be_structure ? SIZE_WHOLE : write.size});
    } else if (address->object->symbol) {
        value_each(tracer, write.value, keep_in_static, NULL);
    }
    if (!address)
        return FORMULA_ZERO;
    write.address = address_settle(tracer, address, write.size);
    write.earlier = address->object->newest;
    write.guard = tracer->path;
    write.time = ++tracer->time;
    address->object->newest = COPY(tracer->arena, &write);
    PUSH(tracer->arena, &tracer->memory->journal, address->object->newest);
    return FORMULA_ZERO;
}

void memory_store(Tracer *tracer, Formula pointer, int64_t size, Formula value) {
    value_each(tracer, pointer, store_at, &(Write){.size = size, WROTE_VALUE, value});
}

void memory_store_inputs(Tracer *tracer, Formula pointer, int64_t size, Formula cause) {
    value_each(tracer, pointer, store_at, &(Write){.size = size, WROTE_INPUTS, cause});
}

void memory_store_lost(Tracer *tracer, Formula pointer, int64_t size, Loss loss, Formula cause) {
    loss.place = tracer->line.place;
    value_each(tracer, pointer, store_at,
               &(Write){.size = size, WROTE_LOST, cause, COPY(tracer->arena, &loss)});
}

Formula *memory_reading(Tracer *tracer, const Address *address, uint64_t since, uint64_t how) {
    return number_map_slot(&tracer->memory->readings, address->handle, since, how);
}
