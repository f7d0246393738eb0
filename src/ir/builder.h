// What the readers share as they fill in a program.
#pragma once

#include "ir/program.h"

typedef struct {
    Arena *arena;
    Program *program;
    Function *function; // NULL between functions
    Block *block;
    uint32_t line; // of the statement that is being read
    Map values;    // Operands, by their spelling in this function
    Map blocks;
} Builder;

#define NUMBER(value) ((Operand){.kind = OPERAND_NUMBER, .number = (value)})
#define NO_OPERAND ((Operand){0})
// builder_emit with its operands written out.
#define EMIT(builder, instruction, ...)                                                                      \
    builder_emit(builder, instruction, (const Operand[]){__VA_ARGS__},                                       \
                 COUNT_OF(((const Operand[]){__VA_ARGS__})))

Builder builder_start(Arena *arena, bool has_layouts);
Symbol *builder_symbol(const Builder *builder, const char *name);
void builder_begin_function(Builder *builder, const char *name);
Operand builder_register(const Builder *builder, const char *source_name);
Operand builder_local(const Builder *builder, Local local);
Block *builder_block(Builder *builder, const char *name);
// Gives the result, in a new register if the instruction names none.
Operand builder_emit(const Builder *builder, Instruction instruction, const Operand *operands, size_t count);
// A call of nothing known, which stands for a statement that is not understood: what it is given escapes, and
// whatever has escaped is clobbered.
void builder_emit_opaque(const Builder *builder, Operand given);
// Notes that the holder's first value has the symbol's address. The holder may be NULL.
void builder_refer(const Builder *builder, Symbol *holder, Symbol *symbol);
// The text's lines, in a copy that may be cut up further.
Strings lines_of(Arena *arena, Bytes text);
// Reads a decimal number of at most 64 bits.
bool read_number(const char **cursor, Wide *number);
// The floating-point constant at the start of the text, if it is an OPERAND_REAL.
Operand real_operand(const char *text);
