// The parts of the reader of Clang's -emit-llvm, with typed or with opaque pointers.
#pragma once

#include "ir/builder.h"

typedef struct Layout Layout;
struct Layout {
    Type type;
    int64_t size;
    int64_t alignment;
    const Layout *element; // of an array
    LIST(const Layout *) members;
    Field *fields; // one for each member
};

typedef struct {
    Builder builder;
    Map definitions; // of the named types, as text
    Map layouts;
    const char *at;
    size_t depth;
    size_t symbols_read; // as values
    Map lines;           // of each !DILocation, by its number
} LlvmReader;

// llvm_operand.c. Each reads on from `at`.
bool llvm_skip(LlvmReader *reader, const char *text);
// What follows a % or an @, or a label.
const char *llvm_name(LlvmReader *reader);
// These two first pass over attributes and flags.
const Layout *llvm_type(LlvmReader *reader);
Operand llvm_value(LlvmReader *reader);
// Each symbol, and perhaps each value of the function, that the text names, whatever it means.
Operands llvm_mentions(LlvmReader *reader, const char *text, bool with_values);
// What follows "getelementptr". `name` is Clang's for the result, which for a field is the field's.
Operand llvm_address(LlvmReader *reader, const char *name);
// A variable's first value, from this offset on. False where it is not understood.
bool llvm_data(LlvmReader *reader, const Layout *layout, Symbol *symbol, int64_t offset);

// llvm_instruction.c. `word` names the instruction, and `name` its result.
Operand llvm_typed_value(LlvmReader *reader, const Layout **layout);
Block *llvm_label(LlvmReader *reader);
const char *llvm_source_name(Arena *arena, const char *name);
void llvm_instruction(LlvmReader *reader, const char *word, const char *name);
