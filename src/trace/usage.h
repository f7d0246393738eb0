// How each symbol is used, as far as that shows without following any value: who names it, who may write to
// it, and whether it leads to a launch.
#pragma once

#include "ir/program.h"

// The names that infer/probe.hpp gives its hooks, and the functions that call them.
#define HOOK_PREFIX "nvcc_guard_"
#define PROBE_PREFIX "_ZN10nvcc_guard"

typedef struct {
    Symbols users;              // the functions that name it
    Symbols writers;            // those of them that may write to it
    size_t writes;              // the uses of its address that are neither a load nor a call of it
    size_t initializing_writes; // those of them that a static's initialiser makes, the same in any call
    const char *kernel;         // its name on the device, once the probe has told that it is a kernel

    Symbol *guarded;      // the static whose guard it is, if that has such an initialiser
    bool leads_to_launch; // it leads to a launch or an opt-in
    bool holds_kernel;    // it is a kernel, or a variable through which one can be reached
    bool matters;         // it leads to a launch, an opt-in or such a symbol, and so must be followed
    bool describes;       // it tells of kernels or fields, and so runs first
    bool may_hold_fact;   // a function that may change it reads a fact, itself or in a call
    bool is_root;         // code out of sight may call it
} Usage;

// By the symbols' numbers.
Usage *usage_find(Arena *arena, const Program *program);
// Sets `holds_kernel`, `matters` and `may_hold_fact`, once the probe has told of the kernels and the facts.
void usage_complete(Arena *arena, const Program *program, Usage *usages);
// Whether it is one of the runtime's functions, and of that kind.
bool symbol_is_runtimes(const Program *program, const Symbol *symbol, RuntimeKind kind);
Symbol *symbol_resolve(Symbol *symbol);
// NULL unless the instruction calls a symbol.
Symbol *instruction_callee(const Instruction *instruction);
