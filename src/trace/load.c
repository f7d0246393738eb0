#include "trace/load.h"

#include "trace/doubt_log.h"
#include "trace/name.h"
#include "trace/variable.h"

typedef struct {
    const Address *asked; // names the value, through however many copies it came
    Type type;
    int64_t size;
    IntType view;
    bool is_volatile;
    size_t depth;
} Load;

static Overlap overlap_of(const Tracer *tracer, const Address *address, const Load *load,
                          const Write *write) {
    return address_overlap(tracer, (Extent){address, load->size}, (Extent){write->address, write->size});
}

// Programs keep what they learn of the GPU in variables of their own, which `inputs` can then bind by name.
static Formula read_lost(Tracer *tracer, const Address *address, const Load *load, Loss loss, Formula cause) {
    const Symbol *symbol = address->object->symbol;
    const char *whole = address_name(tracer, address);
    const char *name = address->field ? address->field->name : whole;
    const uint8_t traits = address_gpu_traits(tracer, address) | name_gpu_traits(tracer, name) |
                           (symbol && tracer->usages[symbol->number].may_hold_fact ? HAS_GPU_INPUT : 0);
    loss.detail = loss.detail ? loss.detail : whole ? whole : address_name(tracer, load->asked);
    const Formula lost = value_lost(tracer, load->type.integer, loss, cause);
    formula_term(&tracer->pool, lost)->traits |= traits;
    if (traits || (symbol && !symbol->is_internal))
        value_name(tracer, lost, whole);
    return lost;
}

// A value that is not followed may be any address that its object holds, if it is wide enough for one.
static void lose_addresses(Tracer *tracer, const Address *address, const Load *load) {
    if (!load->type.precision && (load->type.kind != KIND_INTEGER || load->type.integer.bits % 64 == 0))
        memory_escape_contents(tracer, address->object, LOSS_UNKNOWN_KERNEL);
}

static Formula read_input(Tracer *tracer, const Address *address, const Load *load, Formula cause) {
    const char *of_result = name_in_result(tracer, cause, load->asked);
    const char *name = address_name(tracer, address);
    name = name ? name : address_name(tracer, load->asked);
    name = name ? name : of_result;
    name = !name && load->asked->field ? load->asked->field->name : name;
    const uint8_t traits = address_gpu_traits(tracer, address) | address_gpu_traits(tracer, load->asked) |
                           traits_of_gpu(tracer_term(tracer, cause).traits);
    const Formula input = input_new(tracer, load->type.integer, name ? name : "value", true, traits);
    input_note_read(tracer, input, cause, of_result);
    const EnumUse *use = enum_at(tracer, load->asked);
    doubts_note_enum(tracer, input, use || load->asked->field ? use : enum_at(tracer, address));
    return input;
}

// What nothing in sight wrote: an input, or with a loss a lost value. Reading it again, with nothing in
// between, gives the same leaf.
static Formula read_unseen(Tracer *tracer, const Address *address, const Load *load, uint32_t since,
                           const Loss *loss, Formula cause) {
    const Field *field = load->asked->field && load->asked->field->fact ? load->asked->field : address->field;
    if (field && field->fact && !load->asked->unknown_index && load->asked->index >= 0 &&
        load->asked->index < AXES)
        return formula_fact(&tracer->pool, field->fact + (uint32_t)load->asked->index);
    if (loss)
        lose_addresses(tracer, address, load);
    uint32_t *slot = memory_reading(tracer, address, (uint64_t)since << 1 | !loss, (uint64_t)load->size);
    if (!*slot)
        *slot =
            loss ? read_lost(tracer, address, load, *loss, cause) : read_input(tracer, address, load, cause);
    if (load->type.kind == KIND_INTEGER)
        name_note_owner(tracer, *slot, address->object);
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
    const Handle copy = handle_in(tracer, written);
    const Addressing *addressing = addressing_of(tracer);
    if (copy.copied_at && hit->load->depth < MAX_COPIES_DEEP) {
        Load deeper = *hit->load;
        deeper.depth++;
        return read_at(tracer, addressing->move(tracer, hit->address, hit->write->address, copy.address),
                       &deeper, copy.copied_at);
    }
    if (hit->overlap == LIES_EXACTLY || written == FORMULA_ZERO)
        return written;
    if (addressing->counts_bytes && term.op == OP_NUMBER && hit->write->size <= (int64_t)sizeof(int64_t)) {
        const Wide part = term.range.low >> 8 * (hit->address->bytes - hit->write->address->bytes);
        return value_as(tracer, formula_number(&tracer->pool, part), hit->load->type.integer);
    }
    // A part of an input is an input, as is a field of a small structure that came as one number.
    return read_unseen(tracer, hit->address, hit->load, hit->write->time,
                       addressing->counts_bytes && term.op == OP_INPUT ? NULL : &BECAUSE(LOSS_MEMORY, NULL),
                       written);
}

static bool had_value(Tracer *tracer, const Hit *hit) {
    const Object *object = hit->address->object;
    for (const Write *write = hit->write->earlier; write; write = write->earlier)
        if (overlap_of(tracer, hit->address, hit->load, write))
            return true;
    return object->is_outside || object->symbol ||
           memory_last_clobber(tracer, (Extent){hit->address, hit->load->size}, hit->write->time).time;
}

// GCC does not tell which fields a base class has. After a copy of one, a field has the source's value if it
// had none before, or had that same one.
static bool read_from_base(Tracer *tracer, const Hit *hit, Formula *value) {
    const Address *base = hit->write->address;
    const Handle copy = handle_in(tracer, hit->write->value);
    if (!copy.copied_at || !base->field || !base->field->is_base || base->is_vague ||
        hit->address->is_vague || hit->address == base->parent ||
        !address_contains((Extent){base->parent, 0}, hit->address) || hit->load->depth >= MAX_COPIES_DEEP)
        return false;
    Load deeper = *hit->load;
    deeper.depth += MAX_COPIES_DEEP / MAX_BASES_COPIED;
    const Address *source =
        copy.address->field && copy.address->field->is_base ? copy.address->parent : copy.address;
    *value = read_at(tracer, addressing_of(tracer)->move(tracer, hit->address, base->parent, source), &deeper,
                     copy.copied_at);
    return !had_value(tracer, hit) || read_at(tracer, hit->address, &deeper, hit->write->time) == *value;
}

static Formula read_write(Tracer *tracer, const Hit *hit) {
    const Write *write = hit->write;
    Formula value;
    if (write->kind == WROTE_VALUE && hit->overlap == LIES_ACROSS && read_from_base(tracer, hit, &value))
        return value;
    if (write->kind != WROTE_VALUE || hit->overlap == LIES_ACROSS)
        return read_unseen(tracer, hit->address, hit->load, write->time,
                           write->kind == WROTE_VALUE ? &BECAUSE(LOSS_MEMORY, NULL) : write->loss,
                           write->value);
    return hit->overlap == LIES_EXACTLY && !formula_has(&tracer->pool, write->value, HAS_HANDLE)
               ? write->value
               : value_each(tracer, write->value, read_from, hit);
}

// A value of the program's own that may have been changed is lost, for it is most likely still there. An
// input is a second reading of itself, under the variable's name.
static Formula read_again(Tracer *tracer, const Address *address, const Load *load, const Write *write,
                          Clobber clobber) {
    const Term term = tracer_term(tracer, write->value);
    if (write->kind != WROTE_VALUE || term.op != OP_INPUT ||
        overlap_of(tracer, address, load, write) != LIES_EXACTLY ||
        !condition_implies(&tracer->conditions, tracer->path, write->guard))
        return read_unseen(tracer, address, load, clobber.time,
                           &(Loss){LOSS_CLOBBERED, .place = clobber.place}, write->value);
    uint32_t *slot = memory_reading(tracer, address, (uint64_t)clobber.time << 1, UINT64_MAX - write->time);
    const char *name = address_name(tracer, address);
    // The variable may be wider than the input that was put in it.
    const IntType type = term.type.bits == load->type.integer.bits ? term.type : load->type.integer;
    if (!*slot)
        *slot = formula_input(&tracer->pool, type, name ? name : term.name, term.tag, term.traits);
    return *slot;
}

static Formula read_first(Tracer *tracer, const Address *address, const Load *load, const Write *older,
                          Clobber clobber) {
    Formula value;
    for (; older; older = older->earlier)
        if (older->kind != WROTE_INPUTS && overlap_of(tracer, address, load, older))
            return read_again(tracer, address, load, older, clobber);
    if (address->object->symbol && variable_first_value(tracer, address, load->type, load->size, &value))
        return value;
    const Object *object = address->object;
    // The clobber is not to blame for a variable that was unknown before it.
    const Loss loss = BECAUSE(object->symbol && !object->is_constant ? LOSS_CLOBBERED : LOSS_MEMORY, NULL);
    return read_unseen(tracer, address, load, clobber.time,
                       object->is_outside || (clobber.time && !object->symbol) ? NULL : &loss, FORMULA_ZERO);
}

// A static has the inputs of its first call, not of this one. A floating-point value does not show its
// inputs.
static Formula read_kept(Tracer *tracer, const Address *address, const Load *load, Formula value) {
    const Term term = tracer_term(tracer, value);
    if (!load->type.precision && !(term.traits & HAS_INPUT))
        return value;
    const Formula lost = read_unseen(tracer, address, load, 0, &BECAUSE(LOSS_CLOBBERED, NULL), value);
    return load->type.kind == KIND_INTEGER && !(term.traits & HAS_HANDLE)
               ? value_kept_within(tracer, lost, term.range)
               : lost;
}

static Formula read_at(Tracer *tracer, const Address *address, const Load *load, uint32_t time) {
    Conditions *all = &tracer->conditions;
    const Condition path = tracer->path;
    const Clobber clobber = memory_last_clobber(tracer, (Extent){address, load->size}, time);
    const Write *write = address->object->newest;
    LIST(Definition) found = {0};
    Formula value = FORMULA_ZERO;
    for (; write && write->time > clobber.time; write = write->earlier) {
        const Hit hit = {address, load, write,
                         write->time < time ? overlap_of(tracer, address, load, write) : LIES_APART};
        const Condition open = tracer->path;
        tracer->steps_left -= hit.overlap || !(write->time % 16);
        if (!hit.overlap || !condition_meets(all, open, write->guard))
            continue;
        const bool covers = condition_implies(all, open, write->guard);
        tracer->path = covers ? open : condition_and(all, open, write->guard);
        if (hit.overlap == LIES_AROUND) {
            tracer->path = path;
            return handle_new(tracer, (Handle){address, time});
        }
        value = read_write(tracer, &hit);
        tracer->path = covers ? NEVER : condition_but_not(all, open, write->guard);
        if (covers)
            break;
        PUSH(tracer->arena, &found,
             (Definition){.value = value, .guard = condition_given(all, write->guard, open)});
    }
    value = tracer->path ? read_first(tracer, address, load, write, clobber) : value;
    while (found.count--)
        value = condition_choose(all, found.items[found.count].guard, found.items[found.count].value, value);
    tracer->path = path;
    const Symbol *symbol = address->object->symbol;
    return symbol && variable_is_set_once(tracer, symbol) ? read_kept(tracer, address, load, value) : value;
}

static Formula load_from(Tracer *tracer, Formula pointer, const void *context) {
    Load load = *(const Load *)context;
    const Address *address = address_in(tracer, pointer);
    if (!address) {
        memory_escape(tracer, pointer);
        return value_lost(tracer, load.type.integer, BECAUSE(LOSS_MEMORY, NULL), pointer);
    }
    if (load.is_volatile || address->object->is_volatile) {
        lose_addresses(tracer, address, &load);
        return value_lost(tracer, load.type.integer, BECAUSE(LOSS_CLOBBERED, address_name(tracer, address)),
                          FORMULA_ZERO);
    }
    if (address->object->pointer &&
        !condition_implies(&tracer->conditions, tracer->path, address->object->was_read))
        address->object->was_read =
            condition_or(&tracer->conditions, address->object->was_read, tracer->path);
    load.asked = address_settle(tracer, address, load.size);
    if (load.type.kind == KIND_AGGREGATE)
        return memory_copy(tracer, load.asked);
    return value_as(tracer, read_at(tracer, load.asked, &load, ++tracer->time), load.view);
}

Formula load_through(Tracer *tracer, Formula pointer, const Instruction *load) {
    return value_here(tracer,
                      value_each(tracer, pointer, load_from,
                                 &(Load){.type = load->type, load->size, load->view, load->is_volatile}));
}

Formula load_from_copy(Tracer *tracer, Formula copy, const Instruction *extraction) {
    const Address *start = address_of_new(tracer, (Object){.depth = SIZE_MAX});
    memory_store(tracer, start->handle, SIZE_WHOLE, copy);
    const Formula offset = formula_number(&tracer->pool, extraction->operands[1].number);
    return load_through(tracer, address_index(tracer, start, offset, 1)->handle, extraction);
}
