#include "trace/instruction.h"

#include "trace/arithmetic.h"
#include "trace/call.h"
#include "trace/hook.h"
#include "trace/index.h"
#include "trace/load.h"
#include "trace/name.h"
#include "trace/real.h"
#include "trace/trails.h"
#include "trace/variable.h"

typedef struct {
    const Instruction *instruction;
    Formula index;
} Step;

static Formula step_from(Tracer *tracer, Formula pointer, const void *context) {
    const Step *step = context;
    const Address *address = address_in(tracer, pointer);
    memory_escape(tracer, step->index);
    if (!address) {
        memory_escape(tracer, pointer);
        return value_lost(tracer, POINTER_TYPE.integer, BECAUSE(LOSS_MEMORY, NULL), pointer);
    }
    if (step->instruction->field)
        return address_field(tracer, address, step->instruction->field)->handle;
    return index_element(tracer, address, step->index, step->instruction->size);
}

static Formula operand_at(Tracer *tracer, const Instruction *instruction, size_t position) {
    return operand_value(tracer,
                         position < instruction->count ? instruction->operands[position] : (Operand){0});
}

static Formula run_call(Tracer *tracer, const Instruction *instruction) {
    Call call = {instruction->type, .size = instruction->size};
    if (instruction->operands[CALL_DESTINATION].kind)
        call.destination = operand_at(tracer, instruction, CALL_DESTINATION);
    for (size_t i = CALL_ARGUMENTS; i < instruction->count; i++) {
        const Formula argument = operand_at(tracer, instruction, i);
        PUSH(tracer->arena, &call.arguments, argument);
    }
    // A kernel that is called by its name is no value that could go astray.
    Symbol *named = instruction_callee(instruction);
    const Formula callee =
        named ? address_of_symbol(tracer, named)->handle : operand_at(tracer, instruction, CALL_CALLEE);
    hook_note_call(tracer, callee);
    return call_make(tracer, callee, &call);
}

static void run_store(Tracer *tracer, const Instruction *instruction, Formula pointer) {
    const Formula value = operand_at(tracer, instruction, 1);
    const Operand place = instruction->operands[0];
    if (place.kind == OPERAND_LOCAL &&
        tracer->frame->function->locals.items[place.index].type.kind != KIND_AGGREGATE)
        value_name(tracer, value, tracer->frame->function->locals.items[place.index].name);
    memory_store(tracer, pointer, instruction->size, value);
}

static Formula run_unknown(Tracer *tracer, const Instruction *instruction) {
    FormulaList operands = {0};
    for (size_t i = 0; i < instruction->count; i++) {
        const Formula operand =
            instruction->operands[i].kind ? operand_at(tracer, instruction, i) : FORMULA_ZERO;
        memory_escape(tracer, operand);
        PUSH(tracer->arena, &operands, operand);
    }
    return value_lost_of(tracer, instruction->type.integer,
                         BECAUSE(instruction->type.precision ? LOSS_FLOATING_POINT : LOSS_OPERATION, NULL),
                         operands);
}

static Formula evaluate(Tracer *tracer, const Instruction *instruction) {
    if (instruction->opcode == DO_CALL || instruction->opcode == DO_UNKNOWN)
        return instruction->opcode == DO_CALL ? run_call(tracer, instruction)
                                              : run_unknown(tracer, instruction);
    const Formula first = operand_at(tracer, instruction, 0);
    switch (instruction->opcode) {
    case DO_CONVERT:
        if (!instruction->type.integer.bits)
            return real_as(tracer, value_as(tracer, first, instruction->view), instruction->type);
        return value_as(tracer, value_as(tracer, first, instruction->view), instruction->type.integer);
    case DO_TO_REAL:
        return real_of_integer(tracer, value_as(tracer, first, instruction->view), instruction->type);
    case DO_TRUNCATE:
        return real_truncate(tracer, first, instruction->type.integer);
    case DO_COMPUTE: {
        const Formula result = value_compute(tracer, instruction, first, operand_at(tracer, instruction, 1));
        trails_note_result(tracer, result);
        return result;
    }
    case DO_SELECT: {
        const Formula test = value_equal(tracer, first, FORMULA_ZERO, TYPE_ANY);
        const Formula then = operand_at(tracer, instruction, 1);
        return formula_if(&tracer->pool, test, operand_at(tracer, instruction, 2), then);
    }
    case DO_FIELD:
        return value_each(tracer, first, step_from, &(Step){instruction, FORMULA_ZERO});
    case DO_INDEX:
        return value_each(tracer, first, step_from, &(Step){instruction, operand_at(tracer, instruction, 1)});
    case DO_LOAD:
        return instruction->is_volatile && variable_guards_set_once(tracer, first)
                   ? FORMULA_ZERO
                   : load_through(tracer, first, instruction);
    case DO_EXTRACT:
        return load_from_copy(tracer, first, instruction);
    default:
        run_store(tracer, instruction, first);
        return FORMULA_ZERO;
    }
}

void instruction_run(Tracer *tracer, const Instruction *instruction) {
    tracer_come_to(tracer, instruction->line);
    tracer->steps_left--;
    register_set(tracer, instruction->result, evaluate(tracer, instruction));
    // An address in a formula that grew too deep is gone, without having escaped.
    if (tracer->pool.has_dropped_handle)
        tracer_give_up(tracer);
    tracer->pool.has_dropped_handle = false;
}
