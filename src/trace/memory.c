// Each object keeps its writes. A load goes back through them until their conditions cover its own path.
#include "trace/tracer.h"

enum { MAX_UPSETS_PASSED = 64, MAX_COPIES_DEEP = 100 };

typedef struct {
    const Address *asked; // names the value, through however many copies it came
    Type type;
    int64_t size;
    size_t depth;
} Load;

static void expose_contents(Tracer *tracer, Object *object) {
    const uint32_t shown_at = object->shown_at;
    object->shown_at = ++tracer->time;
    for (const Write *write = object->newest; write && write->time > shown_at; write = write->earlier)
        memory_expose(tracer, write->value);
}

void memory_expose(Tracer *tracer, Formula value) {
    const Term term = tracer_term(tracer, value);
    if (!(term.traits & HAS_HANDLE) || (*tracer_known(tracer, KNOWN_EXPOSED, value, 0, 0))++)
        return;
    for (size_t i = 0; i < operation_arity(term.op); i++)
        memory_expose(tracer, term.operands[i]);
    if (term.op != OP_HANDLE)
        return;
    const Handle handle = tracer->handles.items[term.tag];
    Object *object = handle.address->object;
    if (!handle.copied_at && !object->exposed_at && !object->is_constant) {
        object->exposed_at = ++tracer->time;
        tracer->exposures++;
    }
    expose_contents(tracer, object);
}

void memory_upset(Tracer *tracer, const Address *store) {
    PUSH(tracer->arena, &tracer->upsets, (Upset){store, tracer->path, ++tracer->time});
}

static bool may_alias(const Tracer *tracer, const Address *store, const Address *load) {
    const bool fields_differ = store->field && load->field && store->field != load->field &&
                               !store->field->is_base && !tracer->program->has_layouts;
    const bool names_differ = store->field && load->field && store->field->name && load->field->name &&
                              store->field->offset != load->field->offset;
    return store->object != load->object && (store->object->pointer || load->object->pointer) &&
           !fields_differ && !names_differ;
}

// The time of the last upset, before `time`, that may have reached the address; or 0.
static uint32_t last_upset(Tracer *tracer, const Address *address, uint32_t time) {
    const uint32_t exposed_at = address->object->exposed_at;
    size_t passed = 0;
    for (size_t i = tracer->upsets.count; exposed_at && i-- && tracer->upsets.items[i].time > exposed_at;) {
        const Upset *upset = &tracer->upsets.items[i];
        if (upset->time < time && (++passed > MAX_UPSETS_PASSED ||
                                   ((!upset->address || may_alias(tracer, upset->address, address)) &&
                                    condition_meets(&tracer->conditions, tracer->path, upset->guard))))
            return upset->time;
    }
    return 0;
}

// Programs keep what they learn of the GPU in variables of their own, which `inputs` can then bind by name.
static Formula read_lost(Tracer *tracer, const Address *address, IntType type, Formula cause) {
    const Symbol *symbol = address->object->symbol;
    const char *name = address->field ? address->field->name : address_name(tracer, address);
    if (!(symbol && tracer->surveys[symbol->number].may_hold_fact) &&
        !(name && name_describes_gpu(tracer->arena, name)))
        return value_lost(tracer, type, cause);
    const Formula lost = value_lost(tracer, type, value_of_gpu(tracer));
    value_name(tracer, lost, address_name(tracer, address));
    return lost;
}

static Formula read_input(Tracer *tracer, const Address *address, const Load *load, Formula cause) {
    const char *name = address_name(tracer, address);
    name = name ? name : address_name(tracer, load->asked);
    name = !name && load->asked->field ? load->asked->field->name : name;
    const bool is_of_gpu =
        address->object->describes_gpu || formula_has(&tracer->pool, cause, HAS_FACT | HAS_GPU_INPUT);
    return input_new(tracer, load->type.integer, name ? name : "value", true, is_of_gpu ? HAS_GPU_INPUT : 0);
}

// What nothing in sight wrote. Reading it again, with nothing in between, gives the same leaf.
static Formula read_unseen(Tracer *tracer, const Address *address, const Load *load, uint32_t since,
                           bool is_input, Formula cause) {
    const Field *field = load->asked->field && load->asked->field->fact ? load->asked->field : address->field;
    if (field && field->fact && !load->asked->unknown_index && load->asked->index >= 0 &&
        load->asked->index < AXES)
        return formula_fact(&tracer->pool, field->fact + (uint32_t)load->asked->index);
    if (!is_input && (load->type.kind != KIND_INTEGER || !load->type.integer.bits))
        expose_contents(tracer, address->object);
    uint32_t *slot = tracer_known(tracer, KNOWN_READING, address->handle, (uint64_t)since << 1 | is_input,
                                  (uint64_t)load->size);
    if (!*slot)
        *slot = is_input ? read_input(tracer, address, load, cause)
                         : read_lost(tracer, address, load->type.integer, cause);
    return *slot;
}

static Formula read_at(Tracer *tracer, const Address *address, const Load *load, uint32_t time);

typedef struct {
    const Address *address;
    const Load *load;
    const Write *write;
    Overlap overlap;
} Hit;

static Formula read_from(Tracer *tracer, Formula written, const void *context) {
    const Hit *hit = context;
    const Term term = tracer_term(tracer, written);
    const Handle *handle = term.op == OP_HANDLE ? &tracer->handles.items[term.tag] : NULL;
    const bool has_layouts = tracer->program->has_layouts;
    if (handle && handle->copied_at && hit->load->depth < MAX_COPIES_DEEP) {
        const Handle copy = *handle;
        Load deeper = *hit->load;
        deeper.depth++;
        return read_at(tracer, address_move(tracer, hit->address, hit->write->address, copy.address), &deeper,
                       copy.copied_at);
    }
    if (hit->overlap == LIES_EXACTLY || written == FORMULA_ZERO)
        return written;
    if (has_layouts && term.op == OP_NUMBER && hit->write->size <= (int64_t)sizeof(int64_t)) {
        const Wide part = term.range.low >> 8 * (hit->address->bytes - hit->write->address->bytes);
        return value_as(tracer, formula_number(&tracer->pool, part), hit->load->type.integer);
    }
    // Clang passes a small structure as one number.
    return read_unseen(tracer, hit->address, hit->load, hit->write->time, has_layouts && term.op == OP_INPUT,
                       written);
}

static Formula read_write(Tracer *tracer, const Hit *hit) {
    const Write *write = hit->write;
    if (write->kind != WROTE_VALUE || hit->overlap == LIES_ACROSS)
        return read_unseen(tracer, hit->address, hit->load, write->time, write->kind == WROTE_INPUTS,
                           write->value);
    return hit->overlap == LIES_EXACTLY && !formula_has(&tracer->pool, write->value, HAS_HANDLE)
               ? write->value
               : value_each(tracer, write->value, read_from, hit);
}

// A value of the program's own that may have been changed is lost, for it is most likely still there. An
// input is a second reading of itself, under the variable's name.
static Formula read_again(Tracer *tracer, const Address *address, const Load *load, const Write *write,
                          uint32_t upset) {
    const Term term = tracer_term(tracer, write->value);
    if (write->kind != WROTE_VALUE || term.op != OP_INPUT ||
        address_overlap(tracer, address, load->size, write) != LIES_EXACTLY ||
        !condition_implies(&tracer->conditions, tracer->path, write->guard))
        return read_unseen(tracer, address, load, upset, false, write->value);
    uint32_t *slot =
        tracer_known(tracer, KNOWN_READING, address->handle, (uint64_t)upset << 1, UINT64_MAX - write->time);
    const char *name = address_name(tracer, address);
    if (!*slot)
        *slot = formula_input(&tracer->pool, term.type, name ? name : term.name, term.tag, term.traits);
    return *slot;
}

static Formula read_first(Tracer *tracer, const Address *address, const Load *load, const Write *older,
                          uint32_t upset) {
    Formula value;
    for (; older; older = older->earlier)
        if (older->kind != WROTE_INPUTS && address_overlap(tracer, address, load->size, older))
            return read_again(tracer, address, load, older, upset);
    if (address->object->symbol && variable_first_value(tracer, address, load->type, load->size, &value))
        return value;
    return read_unseen(tracer, address, load, upset,
                       address->object->is_outside || (upset && !address->object->symbol), FORMULA_ZERO);
}

// A static has the inputs of its first call, not of this one. A floating-point value does not show its
// inputs.
static Formula read_kept(Tracer *tracer, const Address *address, const Load *load, Formula value) {
    const Term term = tracer_term(tracer, value);
    if (!load->type.precision && !(term.traits & HAS_INPUT))
        return value;
    const Formula lost = read_unseen(tracer, address, load, 0, false, value);
    return load->type.kind == KIND_INTEGER && !(term.traits & HAS_HANDLE)
               ? value_kept_within(tracer, lost, term.range)
               : lost;
}

static Formula read_at(Tracer *tracer, const Address *address, const Load *load, uint32_t time) {
    Conditions *all = &tracer->conditions;
    const Condition path = tracer->path;
    const uint32_t upset = last_upset(tracer, address, time);
    const Write *write = address->object->newest;
    LIST(Held) found = {0};
    Formula value = FORMULA_ZERO;
    for (; write && write->time > upset; write = write->earlier) {
        const Hit hit = {address, load, write,
                         write->time < time ? address_overlap(tracer, address, load->size, write)
                                            : LIES_APART};
        const Condition open = tracer->path;
        tracer->steps_left -= hit.overlap || !(write->time % 16);
        if (!hit.overlap || !condition_meets(all, open, write->guard))
            continue;
        const bool covers = condition_implies(all, open, write->guard);
        tracer->path = covers ? open : condition_and(all, open, write->guard);
        // Clang also loads several fields as one number.
        if (hit.overlap == LIES_ACROSS && tracer->program->has_layouts && !write->address->is_vague &&
            !address->is_vague) {
            tracer->path = path;
            PUSH(tracer->arena, &tracer->handles, (Handle){address, time});
            return formula_handle(&tracer->pool, (uint32_t)tracer->handles.count - 1);
        }
        value = read_write(tracer, &hit);
        tracer->path = covers ? NEVER : condition_but_not(all, open, write->guard);
        if (covers)
            break;
        PUSH(tracer->arena, &found,
             (Held){.value = value, .guard = condition_given(all, write->guard, open)});
    }
    value = tracer->path ? read_first(tracer, address, load, write, upset) : value;
    while (found.count--)
        value = condition_choose(all, found.items[found.count].guard, found.items[found.count].value, value);
    tracer->path = path;
    const Symbol *symbol = address->object->symbol;
    return symbol && variable_is_set_once(tracer, symbol) ? read_kept(tracer, address, load, value) : value;
}

Formula memory_copy(Tracer *tracer, const Address *address) {
    PUSH(tracer->arena, &tracer->handles, (Handle){address, ++tracer->time});
    return formula_handle(&tracer->pool, (uint32_t)tracer->handles.count - 1);
}

static Formula load_from(Tracer *tracer, Formula pointer, const void *context) {
    Load load = *(const Load *)context;
    const Address *address = address_in(tracer, pointer);
    if (!address || address->object->is_volatile)
        return value_lost(tracer, load.type.integer, pointer);
    // GCC writes a function that is passed as it writes a structure, and one out of sight may be either.
    const Symbol *symbol = address->parent || tracer->program->has_layouts ? NULL : address->object->symbol;
    if (symbol && load.type.kind == KIND_AGGREGATE && (symbol->function || address->object->is_outside))
        return pointer;
    if (address->object->pointer &&
        !condition_implies(&tracer->conditions, tracer->path, address->object->was_read))
        address->object->was_read =
            condition_or(&tracer->conditions, address->object->was_read, tracer->path);
    load.asked = address_settle(tracer, address, load.size);
    if (load.type.kind == KIND_AGGREGATE)
        return memory_copy(tracer, load.asked);
    const Formula value = read_at(tracer, load.asked, &load, ++tracer->time);
    return tracer->program->has_layouts ? value : value_as(tracer, value, load.type.integer);
}

Formula memory_load(Tracer *tracer, Formula pointer, Type type, int64_t size) {
    return value_here(tracer, value_each(tracer, pointer, load_from, &(Load){.type = type, .size = size}));
}

Formula memory_extract(Tracer *tracer, Formula copy, int64_t offset, Type type, int64_t size) {
    const Address *start = address_start(tracer, object_new(tracer, (Object){.depth = SIZE_MAX}));
    memory_store(tracer, start->handle, SIZE_WHOLE, WROTE_VALUE, copy);
    return memory_load(tracer, address_index(tracer, start, formula_number(&tracer->pool, offset), 1)->handle,
                       type, size);
}

static Formula store_at(Tracer *tracer, Formula pointer, const void *context) {
    Write write = *(const Write *)context;
    const Address *address = address_in(tracer, pointer);
    if (pointer == FORMULA_ZERO)
        return FORMULA_ZERO;
    if (!address || address->object->exposed_at) {
        memory_expose(tracer, pointer);
        memory_expose(tracer, write.value);
        memory_upset(tracer, address);
    } else if (address->object->symbol) {
        // Later calls can follow a pointer that a static keeps.
        memory_expose(tracer, write.value);
    }
    if (!address)
        return FORMULA_ZERO;
    const Term value = tracer_term(tracer, write.value);
    const Address *member = write.size == SIZE_SOME_BYTES && value.op == OP_HANDLE
                                ? address_like(address, tracer->handles.items[value.tag].address)
                                : NULL;
    write.size = member ? 0 : write.size;
    write.address = member ? member : address_settle(tracer, address, write.size);
    if (address->object->symbol && !address->object->newest)
        PUSH(tracer->arena, &tracer->objects, address->object->symbol);
    write.earlier = address->object->newest;
    write.guard = tracer->path;
    write.time = ++tracer->time;
    address->object->newest = COPY(tracer->arena, &write);
    PUSH(tracer->arena, &tracer->journal, address->object->newest);
    return FORMULA_ZERO;
}

void memory_store(Tracer *tracer, Formula pointer, int64_t size, WriteKind kind, Formula value) {
    value_each(tracer, pointer, store_at, &(Write){.size = size, .kind = kind, .value = value});
}
