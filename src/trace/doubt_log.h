// As the program runs, the parts of the tracer note here what they cannot follow. Only doubts.c reads it.
#pragma once
#include "trace/tracer.h"

typedef enum { NOTED_CALL, NOTED_HANDED_TEST, NOTED_CHECK } NoteKind;

typedef struct {
    NoteKind kind;
    Condition guard;
    Formula test;
    Place place;
    const Symbol *callee;
} Note;

typedef struct {
    Formula source;
    uint32_t earlier; // the leaf's next source, from 1
} Source;

struct DoubtLog {
    LIST(Note) notes;
    NumberMap noted;
    LIST(Source) sources;
    NumberMap newest_sources; // by leaf, from 1
    LIST(const EnumUse *) enums;
    NumberMap enum_positions; // by input, from 1
    NumberMap own_inputs;     // a set
};

static inline bool is_telling_number(Term term) {
    return term.op == OP_NUMBER && term.range.low >= LEAST_TELLING_NUMBER;
}

struct DoubtLog *doubts_new(Arena *arena);
// How many calls and checks have been noted, in all roots.
size_t doubts_so_far(const Tracer *tracer);

// The lost value, or the result of a call, was computed from `source`. A leaf may have several.
void doubts_note_source(Tracer *tracer, Formula leaf, Formula source);
// A call that is not followed, on the current path. The callee may be NULL.
void doubts_note_call(Tracer *tracer, const Symbol *callee, FormulaList arguments);
// The program stops on this path unless the test holds.
void doubts_note_check(Tracer *tracer, Condition guard, Formula holds);
// The input is of an enum, or NULL.
void doubts_note_enum(Tracer *tracer, Formula input, const EnumUse *use);
// The input is what the standard library tells of an object that the file itself filled.
void doubts_note_own(Tracer *tracer, Formula input);
