#include "trace/loop.h"

#include "trace/load.h"
#include "trace/loop_bounds.h"
#include "trace/memory.h"
#include "trace/run.h"

typedef struct Loop {
    struct Loop *outer;
    size_t first;
    size_t end;
    Block *exit;     // the first way out in its last turn
    bool is_counted; // in its last turn, the first block could have left it and surely did not
    bool is_widened;
    SourceLine line; // of its test
    size_t journal_read;
    size_t clobbers; // how many there had been when it began
    uint32_t began_at;
    Writes changed;
    NumberMap is_changed;
    LoopBounds bounds;
} Loop;

void loops_note_jump(const Frame *frame, Block *to) {
    for (Loop *loop = frame->loop; loop && flow_at(frame, to).position >= loop->end; loop = loop->outer)
        loop->exit = loop->exit ? loop->exit : to;
}

// Clang keeps every variable in memory, where GCC has a phi.
static bool is_int_variable(const Tracer *tracer, const Write *write) {
    const Object *object = write->address->object;
    return write->size == sizeof(int32_t) && !write->address->parent && !write->address->is_vague &&
           !write->address->bytes && !write->address->index && object->depth == tracer->frame->depth &&
           !object->escaped_at && !object->is_volatile;
}

static Formula int_value(Tracer *tracer, const Write *write) {
    const Type type = {KIND_INTEGER, .integer = {32, SIGN_EITHER}};
    return load_through(tracer, write->address->handle,
                        &(Instruction){DO_LOAD, .type = type, .size = write->size});
}

static void note_start(Tracer *tracer, Loop *loop, const Write *first) {
    const Write *before = first->earlier;
    if (is_int_variable(tracer, first) && before && before->kind == WROTE_VALUE &&
        before->time <= loop->began_at)
        loop_bounds_note_start(tracer, &loop->bounds, before->value);
}

// A phi has an entry for each way to its block.
static bool starts_phi(const Frame *frame, const Block *header, size_t position) {
    const uint32_t result = header->phis.items[position].result;
    return frame->phi_inputs[result] && !(position && header->phis.items[position - 1].result == result);
}

// False if the loop has changed no place that it had not changed before.
static bool note_changes(Tracer *tracer, Loop *loop) {
    const size_t count = loop->changed.count;
    for (; loop->journal_read < memory_journal(tracer).count; loop->journal_read++) {
        const Write *write = memory_journal(tracer).items[loop->journal_read];
        const Address *address = write->address;
        const uint64_t place = address->is_vague ? 0 : address->handle;
        if (address->object->depth <= tracer->frame->depth && !address->object->pointer &&
            address->object->allocated_at <= loop->began_at &&
            !(*number_map_slot(&loop->is_changed, (uintptr_t)address->object, place,
                               (uint64_t)write->size))++) {
            PUSH(tracer->arena, &loop->changed, write);
            if (!loop->is_widened)
                note_start(tracer, loop, write);
        }
    }
    return loop->changed.count > count;
}

// Makes the next turn stand for any later one.
static void widen(Tracer *tracer, Loop *loop, const Block *header) {
    Frame *frame = tracer->frame;
    loop->is_widened = true;
    tracer->path = frame->entry_conditions[header->number];
    tracer->line = loop->line;
    for (size_t i = 0; i < header->phis.count; i++) {
        const uint32_t result = header->phis.items[i].result;
        if (!starts_phi(frame, header, i))
            continue;
        const Formula value = definition_value(tracer, frame->phi_inputs[result]);
        memory_escape(tracer, value);
        const Loss loss = BECAUSE(LOSS_LOOP, frame->function->registers.items[result]);
        const Formula bounded = loop_bound_widen(tracer, &loop->bounds, result, value, loss);
        frame->phi_inputs[result] = definition_add(
            tracer, NULL, bounded ? bounded : value_lost(tracer, TYPE_ANY, loss, value), tracer->path);
    }
    for (size_t i = 0; i < loop->changed.count; i++) {
        const Write *write = loop->changed.items[i];
        const Formula bounded =
            loop->bounds.starts.count && is_int_variable(tracer, write)
                ? loop_bound_widen(tracer, &loop->bounds, (uintptr_t)write, int_value(tracer, write),
                                   BECAUSE(LOSS_LOOP, write->address->object->name))
                : FORMULA_ZERO;
        if (bounded)
            memory_store(tracer, write->address->handle, write->size, bounded);
        else
            memory_store_lost(tracer, write->address->handle, write->size, BECAUSE(LOSS_LOOP, NULL),
                              write->value);
    }
    if (tracer->progress.clobbers > loop->clobbers)
        memory_clobber(tracer);
}

// Whether a widened turn has left each number within the bound that it had in that turn.
static bool keeps_bounds(Tracer *tracer, const Loop *loop, const Block *header) {
    const Frame *frame = tracer->frame;
    bool holds = true;
    tracer->path = frame->entry_conditions[header->number];
    if (!tracer->path || !loop->bounds.starts.count)
        return true;
    for (size_t i = 0; holds && i < header->phis.count; i++) {
        const uint32_t result = header->phis.items[i].result;
        holds = !starts_phi(frame, header, i) ||
                loop_bound_holds(tracer, &loop->bounds, result,
                                 definition_value(tracer, frame->phi_inputs[result]));
    }
    for (size_t i = 0; holds && i < loop->changed.count; i++) {
        const Write *write = loop->changed.items[i];
        holds = !is_int_variable(tracer, write) ||
                loop_bound_holds(tracer, &loop->bounds, (uintptr_t)write, int_value(tracer, write));
    }
    return holds;
}

static void run_turn(Tracer *tracer, Loop *loop) {
    const Frame *frame = tracer->frame;
    const Block *header = frame->flow->order.items[loop->first];
    loop->exit = NULL;
    run_block(tracer, header);
    loop->line = tracer->line;
    loop->is_counted = !loop->exit && header->cases.count == 1 && is_live(frame, header->next) &&
                       flow_at(frame, header->next).position >= loop->end;
    run_blocks(tracer, loop->first + 1, loop->end);
}

// A loop whose end depends on inputs is followed only while it works on values that it had from the start,
// and any other gets few steps once it works on data. One within others has what they have left, and always a
// little.
static void run_exact_turns(Tracer *tracer, Loop *loop, const Condition *due) {
    const int64_t steps = tracer->steps_left;
    const Condition entry = *due;
    for (size_t turn = 1;; turn++) {
        const Progress before = tracer->progress;
        const size_t terms = tracer->pool.terms.count;
        run_turn(tracer, loop);
        const bool is_open = *due != entry;
        const bool has_data = tracer->progress.clobbers > before.clobbers ||
                              (turn > 1 && tracer->progress.leaves > before.leaves);
        const bool is_intricate =
            turn >= MAX_INTRICATE_TURNS && tracer->pool.terms.count - terms > MAX_PLAIN_TERMS;
        const bool launches = tracer->progress.launch_calls > before.launch_calls;
        if ((has_data && !launches) || (is_open && !tracer->frame->gives_names))
            tracer->frame->loop_floor = figure_max(tracer->frame->loop_floor, steps - MAX_DATA_LOOP_STEPS);
        if (!*due || tracer_is_spent(tracer) ||
            (is_open && (has_data || launches || is_intricate) && !loop->is_counted) ||
            turn >= (is_open || has_data ? MAX_OPEN_TURNS : MAX_FIXED_TURNS) ||
            tracer->steps_left < figure_min(tracer->frame->loop_floor, steps - MIN_LOOP_STEPS))
            return;
    }
}

void run_loop(Tracer *tracer, size_t first, size_t end) {
    Frame *frame = tracer->frame;
    const Block *header = frame->flow->order.items[first];
    Condition *due = &frame->entry_conditions[header->number];
    Loop loop = {frame->loop,
                 first,
                 end,
                 .journal_read = memory_journal(tracer).count,
                 .clobbers = tracer->progress.clobbers,
                 .began_at = tracer->time,
                 .is_changed.arena = tracer->arena,
                 .bounds.chosen.arena = tracer->arena};
    frame->loop = &loop;
    tracer->path = *due;
    for (size_t i = 0; *due && i < header->phis.count; i++)
        if (starts_phi(frame, header, i))
            loop_bounds_note_start(tracer, &loop.bounds,
                                   definition_value(tracer, frame->phi_inputs[header->phis.items[i].result]));
    const int64_t outer_floor = tracer->frame->loop_floor;
    tracer->frame->loop_floor = figure_max(outer_floor, tracer->steps_left - MAX_LOOP_STEPS);
    run_exact_turns(tracer, &loop, due);
    bool grew = *due && (note_changes(tracer, &loop), true);
    for (size_t turn = 0; grew && *due && !tracer_is_spent(tracer); turn++) {
        const uint32_t start = tracer->time;
        const bool had_clobbered = tracer->progress.clobbers > loop.clobbers;
        tracer->progress.widened_turns++;
        widen(tracer, &loop, header);
        run_turn(tracer, &loop);
        grew = note_changes(tracer, &loop) ||
               memory_has_escaped(tracer, frame->depth, loop.began_at, start) ||
               had_clobbered != (tracer->progress.clobbers > loop.clobbers) ||
               !keeps_bounds(tracer, &loop, header);
        if (turn == MAX_WIDENED_TURNS)
            tracer_give_up(tracer);
    }
    frame->loop = loop.outer;
    tracer->frame->loop_floor = outer_floor;
    // The last turn stood for all the rest, so what would go round again leaves as it did.
    if (*due && loop.exit &&
        !formula_has(&tracer->pool, condition_formula(&tracer->conditions, *due), HAS_LOST))
        assumption_add(tracer, *due, FORMULA_ZERO);
    if (loop.exit)
        run_jump(tracer, NULL, loop.exit, *due);
    *due = NEVER;
    for (size_t i = 0; i < header->phis.count; i++)
        frame->phi_inputs[header->phis.items[i].result] = NULL;
}
