// The parts of the reader of GCC's -fdump-tree-ssa-raw-uid-asmname-blocks-lineno. There each declaration's
// name ends in D. and a number, and each SSA name in _ and a number.
#pragma once

#include "ir/builder.h"

typedef LIST(Type) Types;

typedef struct {
    Builder builder;
    Map types;        // of SSA names, and of all the variables that have one name in the source
    Map structures;   // the same keys: the structure that each is, or points to
    Map pointees;     // the same keys: a GccValue with the type of what each points to
    Map labels;       // the Block of each
    Strings defaults; // the SSA names that hold a value on entry
} GccReader;

// A value, or a place in memory.
typedef struct {
    Operand operand;
    Type type;
    int64_t size; // of a place that holds an aggregate
    bool is_place;
    bool is_volatile;
} GccValue;

// gcc_operand.c
// The name in the source; NULL for one that GCC made up.
const char *gcc_source_name(Arena *arena, const char *name);
// Reads "TYPE NAME", and gives the variable's place, if it has one.
GccValue gcc_declare(GccReader *reader, const char *declaration, Local *local);
// Emits what it takes to reach the operand.
GccValue gcc_operand(GccReader *reader, const char *text);
// A lost value, through which every variable and function that the text names escapes.
Operand gcc_unread(GccReader *reader, const char *text);
// For an SSA name that variables of several types share. Arithmetic gives it the operand's type, and a
// conversion another. Returns the types that it may still have, or NULL.
const Types *gcc_settle_type(GccReader *reader, const char *text, Type operand, bool converts, Type *type);

// gcc_statement.c. `words` are what stands between the statement's angle brackets.
Operand gcc_passed(GccReader *reader, const char *text);
Operand gcc_operation(GccReader *reader, const char *code, GccValue result, GccValue left, GccValue right);
void gcc_assignment(GccReader *reader, const char *const *words);
void gcc_call(GccReader *reader, Strings words);

// gcc_data.c: the dump has neither linkage nor the first values of variables, and the assembly has both.
void gcc_read_assembly(const Builder *builder, Bytes assembly);
