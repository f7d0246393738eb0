// How deeply the readers follow what is nested, which bounds their stack. Anything deeper is an unknown
// value.
#pragma once

enum {
    // GCC splits expressions into statements, so only an index or a dereference nests.
    MAX_GCC_NESTING = 16,
    // Clang's types nest as deeply as the program's classes and their bases do.
    MAX_LLVM_NESTING = 200,
};
