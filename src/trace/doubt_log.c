#include "trace/doubt_log.h"

#include "trace/callees.h"

struct DoubtLog *doubts_new(Arena *arena) {
    const NumberMap empty = {.arena = arena};
    return COPY(arena,
                (&(struct DoubtLog){
                    .noted = empty, .newest_sources = empty, .enum_positions = empty, .own_inputs = empty}));
}

size_t doubts_so_far(const Tracer *tracer) {
    return tracer->doubts->notes.count;
}

void doubts_note_source(Tracer *tracer, Formula leaf, Formula source) {
    struct DoubtLog *log = tracer->doubts;
    const Term term = tracer_term(tracer, source);
    if (source >= leaf || !(term.traits & (HAS_INPUT | HAS_LOST) || is_telling_number(term)))
        return;
    uint32_t *newest = number_map_slot(&log->newest_sources, leaf, 0, 0);
    PUSH(tracer->arena, &log->sources, (Source){source, *newest});
    *newest = (uint32_t)log->sources.count;
}

static void add_note(Tracer *tracer, Note note) {
    note.place = tracer->line.place;
    const uint64_t where = (uint64_t)tracer->root << 32 | note.place.line;
    if (!(*number_map_slot(&tracer->doubts->noted, (uint64_t)note.guard << 32 | note.test, where,
                           note.kind))++)
        PUSH(tracer->arena, &tracer->doubts->notes, note);
}

void doubts_note_call(Tracer *tracer, const Symbol *callee, FormulaList arguments) {
    if (callee && callee_surely_returns(tracer->program, callee))
        return;
    if (tracer->path != ALWAYS)
        add_note(tracer, (Note){NOTED_CALL, tracer->path, .callee = callee});
    for (size_t i = 0; i < arguments.count; i++) {
        const Term term = tracer_term(tracer, arguments.items[i]);
        if (operation_arity(term.op) && range_within(term.range, (Range){0, 1}))
            add_note(tracer, (Note){NOTED_HANDED_TEST, tracer->path, arguments.items[i], .callee = callee});
    }
}

void doubts_note_check(Tracer *tracer, Condition guard, Formula holds) {
    if (formula_has(&tracer->pool, holds, HAS_LOST | HAS_CALL_RESULT))
        add_note(tracer, (Note){NOTED_CHECK, guard, .test = holds});
}

void doubts_note_enum(Tracer *tracer, Formula input, const EnumUse *use) {
    struct DoubtLog *log = tracer->doubts;
    if (!use)
        return;
    PUSH(tracer->arena, &log->enums, use);
    *number_map_slot(&log->enum_positions, input, 0, 0) = (uint32_t)log->enums.count;
}

void doubts_note_own(Tracer *tracer, Formula input) {
    *number_map_slot(&tracer->doubts->own_inputs, input, 0, 0) = true;
}
