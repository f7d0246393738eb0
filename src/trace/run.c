#include "trace/run.h"

#include "trace/arithmetic.h"
#include "trace/instruction.h"
#include "trace/library_checks.h"
#include "trace/loop.h"
#include "trace/memory.h"

void run_jump(Tracer *tracer, const Block *from, Block *to, Condition guard) {
    Frame *frame = tracer->frame;
    const size_t position = flow_at(frame, to).position;
    if (!guard || position == SIZE_MAX)
        return;
    tracer->path = guard;
    for (size_t i = 0; i < to->phis.count; i++) {
        const Phi *phi = &to->phis.items[i];
        if (phi->from == from)
            frame->phi_inputs[phi->result] = definition_add(tracer, frame->phi_inputs[phi->result],
                                                            operand_value(tracer, phi->value), guard);
    }
    frame->entry_conditions[to->number] =
        condition_or(&tracer->conditions, frame->entry_conditions[to->number], guard);
    loops_note_jump(frame, to);
}

static void pass_over_operand(Tracer *tracer, Operand operand, NumberMap *seen) {
    if (operand.kind == OPERAND_LOCAL && tracer->frame->locals[operand.index])
        memory_escape_kernels(tracer, operand_value(tracer, operand), seen);
    for (const Definition *own = operand.kind == OPERAND_REGISTER ? tracer->frame->registers[operand.index]
                                                                  : NULL;
         own; own = own->earlier)
        memory_escape_kernels(tracer, own->value, seen);
}

// A block that is not live is not run, but it may still hand a kernel over, as in `for (;;)
// enqueue(kernel);`. So each kernel escapes that can be reached from what it names, or what the blocks after
// it do.
static void pass_over(Tracer *tracer, Block *first) {
    if (!tracer->holds_kernel || !first)
        return;
    NumberMap seen = {.arena = arena_new()};
    Blocks due = {0};
    for (PUSH(seen.arena, &due, first); due.count;) {
        const Block *block = due.items[--due.count];
        if (!block || (*number_map_slot(&seen, block->number, 1, 0))++)
            continue;
        tracer->steps_left--;
        for (size_t i = 0; i < block->phis.count; i++)
            pass_over_operand(tracer, block->phis.items[i].value, &seen);
        for (size_t i = 0; i < block->instructions.count; i++)
            for (size_t j = 0; j < block->instructions.items[i].count; j++)
                pass_over_operand(tracer, block->instructions.items[i].operands[j], &seen);
        for (size_t i = 0; i <= block->cases.count; i++)
            PUSH(seen.arena, &due, block_target(block, i));
    }
    arena_free(seen.arena);
}

static Formula case_holds(Tracer *tracer, const Block *block, Formula value, Range values) {
    Pool *pool = &tracer->pool;
    const Formula low = formula_number(pool, values.low);
    if (range_is_point(values))
        return value_equal(tracer, value, low, block->view);
    const Formula is_above = formula_apply(pool, OP_LESS, formula_number(pool, values.high), value);
    return formula_not(pool, formula_or(pool, formula_apply(pool, OP_LESS, value, low), is_above));
}

// The launch that a library always refuses is still to be judged, so the way goes on as if the test had
// passed.
static bool pass_refusal(Tracer *tracer, const Block *block) {
    Block *onward = block->cases.count != 1               ? NULL
                    : is_live(tracer->frame, block->next) ? block->next
                                                          : block->cases.items[0].target;
    const Formula size = is_live(tracer->frame, onward) ? library_refused_size(tracer, block) : FORMULA_ZERO;
    if (size) {
        assumption_add_refusal(tracer, tracer->path, size);
        run_jump(tracer, block, onward, tracer->path);
    }
    return size;
}

// The ways that only reject inputs become an assumption, and the last of the others takes their share.
static void branch(Tracer *tracer, const Block *block) {
    Conditions *all = &tracer->conditions;
    Pool *pool = &tracer->pool;
    const Condition path = tracer->path;
    const Formula value = block->cases.count ? operand_value(tracer, block->operand) : FORMULA_ZERO;
    if (block->cases.count > MAX_CASES && !formula_is_number(pool, value)) {
        tracer_give_up(tracer);
        return;
    }
    Formula *tests = NEW(tracer->arena, Formula, block->cases.count);
    const bool goes_on = is_live(tracer->frame, block->next);
    Formula odd = FORMULA_ZERO; // a case holds whose fate is not the default's
    size_t last = block->cases.count;
    for (size_t i = 0; i < block->cases.count; i++) {
        const bool lives = is_live(tracer->frame, block->cases.items[i].target);
        tests[i] = case_holds(tracer, block, value, block->cases.items[i].values);
        if (!lives && tests[i] != FORMULA_ZERO)
            pass_over(tracer, block->cases.items[i].target);
        odd = lives == goes_on ? odd : formula_or(pool, tests[i], odd);
        last = lives && !goes_on && tests[i] != FORMULA_ZERO ? i : last;
    }
    const Formula holds = goes_on ? formula_not(pool, odd) : odd;
    if (!goes_on && holds != FORMULA_ONE)
        pass_over(tracer, block->next);
    if (holds == FORMULA_ZERO && pass_refusal(tracer, block))
        return;
    assumption_add(tracer, path, holds);
    Condition rest = holds == FORMULA_ZERO ? NEVER : path;
    for (size_t i = 0; rest && i < block->cases.count; i++) {
        if (!is_live(tracer->frame, block->cases.items[i].target))
            continue;
        const Condition test = i == last ? ALWAYS : condition_of(all, tests[i]);
        run_jump(tracer, block, block->cases.items[i].target, condition_and(all, rest, test));
        rest = condition_but_not(all, rest, test);
    }
    if (goes_on)
        run_jump(tracer, block, block->next, rest);
}

// Whether a call throws is lost. If it does, it is taken as out of sight, which covers whatever it did first.
static void throw_from(Tracer *tracer, const Block *block, const Instruction *last) {
    Conditions *all = &tracer->conditions;
    for (size_t i = 0; tracer->frame->flow->follows_handlers && i < block->handlers.count; i++) {
        if (!is_live(tracer->frame, block->handlers.items[i]))
            continue;
        const Condition throws =
            condition_of(all, value_lost(tracer, TYPE_BOOL, BECAUSE(LOSS_CALL, NULL), FORMULA_ZERO));
        const Condition rest = condition_but_not(all, tracer->path, throws);
        tracer->path = condition_and(all, tracer->path, throws);
        for (size_t j = CALL_DESTINATION; last && last->opcode == DO_CALL && j < last->count; j++)
            memory_escape(tracer, operand_value(tracer, last->operands[j]));
        memory_clobber(tracer);
        run_jump(tracer, block, block->handlers.items[i], tracer->path);
        tracer->path = rest;
    }
}

static void take_phi_inputs(Tracer *tracer, const Block *block) {
    Frame *frame = tracer->frame;
    for (size_t i = 0; i < block->phis.count; i++) {
        const uint32_t result = block->phis.items[i].result;
        if (frame->phi_inputs[result])
            register_set(tracer, result, definition_value(tracer, frame->phi_inputs[result]));
        frame->phi_inputs[result] = NULL;
    }
}

void run_block(Tracer *tracer, const Block *block) {
    Frame *frame = tracer->frame;
    tracer->path = frame->entry_conditions[block->number];
    frame->entry_conditions[block->number] = NEVER;
    // What a root does after its last launch counts only if it may give a kernel away.
    if (!tracer->path || (!frame->caller && !flow_at(frame, block).can_matter && !tracer->holds_kernel &&
                          tracer->usages[frame->function->symbol->number].matters))
        return;
    tracer->steps_left--;
    take_phi_inputs(tracer, block);
    if (!block->instructions.count)
        throw_from(tracer, block, NULL);
    for (size_t i = 0; i < block->instructions.count && tracer->path && !tracer_is_spent(tracer); i++) {
        if (i + 1 == block->instructions.count)
            throw_from(tracer, block, &block->instructions.items[i]);
        instruction_run(tracer, &block->instructions.items[i]);
    }
    if (block->returns)
        tracer_come_to(tracer, block->line);
    if (tracer->path && block->returns)
        frame->result =
            COPY(tracer->arena,
                 (&(Definition){frame->result,
                                block->operand.kind ? operand_value(tracer, block->operand) : FORMULA_ZERO,
                                tracer->path}));
    else if (tracer->path)
        branch(tracer, block);
}

void run_blocks(Tracer *tracer, size_t first, size_t end) {
    const Flow *flow = tracer->frame->flow;
    for (size_t i = first; i < end && !tracer_is_spent(tracer);) {
        const size_t loop_end = flow->blocks[flow->order.items[i]->number].loop_end;
        if (loop_end)
            run_loop(tracer, i, loop_end);
        else
            run_block(tracer, flow->order.items[i]);
        i = loop_end ? loop_end : i + 1;
    }
}

void frame_run(Tracer *tracer) {
    Frame *frame = tracer->frame;
    frame->entry_conditions[0] = tracer->path;
    if (frame->flow->has_lost_jump)
        tracer_give_up(tracer);
    run_blocks(tracer, 0, frame->flow->order.count);
    // Loops that overlap can leave a jump that nothing took up.
    for (size_t i = 0; i < frame->function->blocks.count; i++)
        if (frame->entry_conditions[i])
            tracer_give_up(tracer);
    tracer->path = NEVER;
    for (const Definition *result = frame->result; result; result = result->earlier)
        tracer->path = condition_or(&tracer->conditions, tracer->path, result->guard);
}
