#include "trace/frame.h"

#include "trace/addressing.h"
#include "trace/name.h"
#include "trace/real.h"

static const Address *address_of_local(Tracer *tracer, uint32_t index) {
    Frame *frame = tracer->frame;
    const Local *local = &frame->function->locals.items[index];
    if (!frame->locals[index])
        frame->locals[index] = address_of_new(tracer, (Object){local->name, .depth = frame->depth,
                                                               .is_volatile = local->is_volatile,
                                                               .is_constant = local->is_constant})
                                   ->object;
    return address_start(tracer, frame->locals[index]);
}

Formula operand_value(Tracer *tracer, Operand operand) {
    switch (operand.kind) {
    case OPERAND_NUMBER:
        return formula_number(&tracer->pool, operand.number);
    case OPERAND_REAL:
        return real_of_constant(tracer, operand.number);
    case OPERAND_REGISTER:
        return definition_value(tracer, tracer->frame->registers[operand.index]);
    case OPERAND_LOCAL:
    case OPERAND_SYMBOL: {
        if (operand.symbol)
            tracer->holds_kernel |= tracer->usages[symbol_resolve(operand.symbol)->number].holds_kernel;
        const Address *start = operand.symbol ? address_of_symbol(tracer, operand.symbol)
                                              : address_of_local(tracer, operand.index);
        return operand.number
                   ? address_index(tracer, start, formula_number(&tracer->pool, operand.number), 1)->handle
                   : start->handle;
    }
    default:
        return value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_OPERATION, NULL), FORMULA_ZERO);
    }
}

void register_set(Tracer *tracer, uint32_t index, Formula value) {
    Frame *frame = tracer->frame;
    if (!index)
        return;
    frame->registers[index] = definition_add(tracer, frame->registers[index], value, tracer->path);
    value_name(tracer, value, frame->function->registers.items[index]);
}
