#include "trace/accessor.h"

#include "trace/address.h"
#include "trace/callees.h"
#include "trace/name.h"
#include "util/text.h"

static bool only_asks(const Tracer *tracer, const Symbol *callee, const Call *call) {
    for (size_t i = 1; i < call->arguments.count; i++)
        if (!formula_is_number(&tracer->pool, call->arguments.items[i]))
            return false;
    return string_starts_with(callee->name, "_ZNK") && call->type.kind == KIND_INTEGER;
}

// As in `int area() const { return rows * columns; }`. A test of those fields then bears on the result.
static bool uses_only_fields(Tracer *tracer, const Symbol *callee, const Call *call, FormulaList leaves) {
    const Address *self = call->arguments.count ? address_in(tracer, call->arguments.items[0]) : NULL;
    for (size_t i = 0; self && i < leaves.count; i++) {
        const Object *owner = name_owner(tracer, leaves.items[i]);
        if (!owner ||
            (owner != self->object && owner->pointer && input_is_provisional(tracer, owner->pointer)))
            return false;
    }
    return self && !callee_is_of_standard_library(callee);
}

bool accessor_gives_input(Tracer *tracer, const Symbol *callee, const Call *call, Formula result,
                          Formula first_new) {
    const Term term = tracer_term(tracer, result);
    if (!only_asks(tracer, callee, call) || term.traits & (HAS_FACT | HAS_HANDLE))
        return false;
    const FormulaList leaves = formula_leaves(tracer->arena, &tracer->pool.terms, result);
    for (size_t i = 0; i < leaves.count; i++)
        if (!input_is_provisional(tracer, leaves.items[i]) && leaves.items[i] < first_new)
            return false;
    // One field keeps its identity, so that a check of it counts. Deep in the object, it takes the method's
    // name.
    const Formula field = operation_arity(term.op) == 1 ? term.operands[0] : result;
    const char *name = tracer_term(tracer, field).name;
    if (name && field >= first_new &&
        (strchr(name, '.') != strrchr(name, '.') || string_ends_with(name, ")"))) {
        name = tracer_term(tracer, input_of_call(tracer, term.type, callee, call->arguments)).name;
        formula_term(&tracer->pool, field)->name = name;
    }
    if (term.range.high < INT32_MAX || (leaves.count <= 1 && !(term.traits & HAS_LOST)))
        return false;
    if (!uses_only_fields(tracer, callee, call, leaves))
        return true;
    value_alias(tracer, formula_uncast(&tracer->pool, result),
                tracer_term(tracer, input_of_call(tracer, term.type, callee, call->arguments)).name);
    return false;
}
