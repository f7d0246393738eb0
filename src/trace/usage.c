#include "trace/usage.h"

#include "trace/initializer.h"
#include "util/text.h"

Symbol *symbol_resolve(Symbol *symbol) {
    return symbol->alias_of ? symbol->alias_of : symbol;
}

Symbol *instruction_callee(const Instruction *instruction) {
    const bool is_direct =
        instruction->opcode == DO_CALL && instruction->operands[CALL_CALLEE].kind == OPERAND_SYMBOL;
    return is_direct ? symbol_resolve(instruction->operands[CALL_CALLEE].symbol) : NULL;
}

typedef struct {
    Arena *arena;
    Usage *usages;
    Symbol *user;
    const Symbol *initialized; // by the current block
    Symbol **within;           // by register: the symbol that it points into
} Scan;

static void add_user(const Scan *scan, Symbols *users) {
    if (!users->count || *LAST(users) != scan->user)
        PUSH(scan->arena, users, scan->user);
}

static Symbol *note_use(const Scan *scan, Operand operand, bool may_write) {
    Symbol *symbol = operand.kind == OPERAND_SYMBOL     ? symbol_resolve(operand.symbol)
                     : operand.kind == OPERAND_REGISTER ? scan->within[operand.index]
                                                        : NULL;
    if (!symbol)
        return NULL;
    Usage *usage = &scan->usages[symbol->number];
    usage->writes += may_write;
    usage->initializing_writes += may_write && symbol == scan->initialized;
    add_user(scan, &usage->users);
    if (may_write)
        add_user(scan, &usage->writers);
    return symbol;
}

// std::min, std::max and the probe's launches.
static bool takes_only_constants(const char *name) {
    return string_starts_with(name, "_ZSt3min") || string_starts_with(name, "_ZSt3max") ||
           string_starts_with(name, PROBE_PREFIX "9configure") ||
           string_starts_with(name, PROBE_PREFIX "6launch");
}

static void scan_instruction(const Scan *scan, const Instruction *instruction) {
    const Opcode opcode = instruction->opcode;
    const Symbol *callee = instruction_callee(instruction);
    const bool is_step = opcode == DO_FIELD || opcode == DO_INDEX || opcode == DO_CONVERT;
    const bool is_copy = callee && string_starts_with(callee->name, "llvm.memcpy");
    const bool is_reader = callee && takes_only_constants(callee->name);
    for (size_t i = 0; i < instruction->count; i++) {
        const bool only_reads = i ? (is_copy && i == CALL_ARGUMENTS + 1) || (is_reader && i >= CALL_ARGUMENTS)
                                  : is_step || opcode == DO_LOAD || opcode == DO_CALL;
        Symbol *symbol = note_use(scan, instruction->operands[i], !only_reads);
        if (is_step && !i && instruction->result)
            scan->within[instruction->result] = symbol;
    }
}

static void scan_function(Scan *scan, const Program *program, const Function *function) {
    Initializer *const *initializers = initializers_of(scan->arena, program, function);
    scan->user = function->symbol;
    scan->within = NEW(scan->arena, Symbol *, function->registers.count);
    for (size_t i = 0; i < function->blocks.count; i++) {
        const Block *block = function->blocks.items[i];
        scan->initialized = initializers[i]->is_entangled ? NULL : initializers[i]->variable;
        if (scan->initialized)
            scan->usages[initializers[i]->guard->number].guarded = initializers[i]->variable;
        for (size_t j = 0; j < block->instructions.count; j++)
            scan_instruction(scan, &block->instructions.items[j]);
    }
    scan->initialized = NULL;
    for (size_t i = 0; i < function->blocks.count; i++) {
        const Block *block = function->blocks.items[i];
        note_use(scan, block->operand, true);
        for (size_t j = 0; j < block->phis.count; j++)
            note_use(scan, block->phis.items[j].value, true);
    }
}

// By the symbols' numbers: whether each passes the test, or names one that does, however indirectly.
static const bool *leading_to(Arena *arena, const Program *program, const Usage *usages,
                              bool (*is_goal)(const Symbol *symbol)) {
    bool *leads = NEW(arena, bool, program->symbols.count);
    Symbols due = {0};
    for (size_t i = 0; i < program->symbols.count; i++)
        if (is_goal(program->symbols.items[i]))
            PUSH(arena, &due, program->symbols.items[i]);
    while (due.count) {
        const size_t number = due.items[--due.count]->number;
        if (!leads[number])
            PUSH_ALL(arena, &due, usages[number].users);
        leads[number] = true;
    }
    return leads;
}

static bool launches_or_opts_in(const Symbol *symbol) {
    return word_in(symbol->name, HOOK_PREFIX "fire " HOOK_PREFIX "launch " HOOK_PREFIX "attribute");
}

Usage *usage_find(Arena *arena, const Program *program) {
    Usage *usages = NEW(arena, Usage, program->symbols.count);
    Scan scan = {arena, .usages = usages};
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        const char *hook = symbol->name;
        if (symbol->function)
            scan_function(&scan, program, symbol->function);
        usages[symbol_resolve(symbol)->number].is_root |=
            symbol->is_exported || symbol->is_replaceable || symbol->is_in_data;
        usages[symbol_resolve(symbol)->number].writes += symbol->is_in_data;
        usages[i].describes = string_skip(&hook, HOOK_PREFIX) && string_starts_with(hook, "describe");
    }
    const bool *leads_to_launch = leading_to(arena, program, usages, launches_or_opts_in);
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        Usage *usage = &usages[i];
        usage->leads_to_launch = leads_to_launch[i];
        for (size_t j = 0; usage->describes && !symbol->function && j < usage->users.count; j++)
            usages[usage->users.items[j]->number].describes = true;
        // An explicit instantiation looks like an inline function that nothing here calls.
        usage->is_root |= usage->writes || (!usage->users.count && !symbol->is_internal);
        usage->is_root &= !string_starts_with(symbol->name, PROBE_PREFIX);
    }
    return usages;
}

static bool reads_fact(const Symbol *symbol) {
    const Function *function = symbol->function;
    for (size_t i = 0; function && i < function->blocks.count; i++)
        for (size_t j = 0; j < function->blocks.items[i]->instructions.count; j++) {
            const Field *field = function->blocks.items[i]->instructions.items[j].field;
            if (field && field->fact)
                return true;
        }
    return word_in(symbol->name, HOOK_PREFIX "fact " HOOK_PREFIX "of_kernel");
}

void usage_find_facts(Arena *arena, const Program *program, Usage *usages) {
    const bool *asks_gpu = leading_to(arena, program, usages, reads_fact);
    for (Usage *usage = usages; usage < usages + program->symbols.count; usage++)
        for (size_t i = 0; i < usage->writers.count; i++)
            usage->may_hold_fact |= asks_gpu[usage->writers.items[i]->number];
}
