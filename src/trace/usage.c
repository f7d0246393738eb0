#include "trace/usage.h"

#include "kernel/name.h"
#include "trace/initializer.h"
#include "util/text.h"

bool symbol_is_runtimes(const Program *program, const Symbol *symbol, RuntimeKind kind) {
    const RuntimeKind *own =
        symbol->function ? NULL : map_get(&program->source.runtime_functions, symbol->name);
    return own && *own == kind;
}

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

static Symbol *pointed_into(const Scan *scan, Operand operand) {
    return operand.symbol                     ? symbol_resolve(operand.symbol)
           : operand.kind == OPERAND_REGISTER ? scan->within[operand.index]
                                              : NULL;
}

static void note_use(const Scan *scan, Operand operand, bool may_write) {
    Symbol *symbol = pointed_into(scan, operand);
    if (!symbol)
        return;
    Usage *usage = &scan->usages[symbol->number];
    usage->writes += may_write;
    usage->initializing_writes += may_write && symbol == scan->initialized;
    add_user(scan, &usage->users);
    if (may_write)
        add_user(scan, &usage->writers);
}

// std::min, std::max and the probe's launches.
static bool takes_only_constants(const char *name) {
    return string_starts_with(name, "_ZSt3min") || string_starts_with(name, "_ZSt3max") ||
           string_starts_with(name, PROBE_PREFIX "9configure") ||
           string_starts_with(name, PROBE_PREFIX "6launch");
}

static bool is_step(const Instruction *instruction) {
    return instruction->opcode == DO_FIELD || instruction->opcode == DO_INDEX ||
           instruction->opcode == DO_CONVERT;
}

// std::min and std::max return one of their arguments.
static Symbol *result_within(const Scan *scan, const Instruction *instruction) {
    const Symbol *callee = instruction->type.kind == KIND_POINTER ? instruction_callee(instruction) : NULL;
    for (size_t i = CALL_ARGUMENTS; callee && i < instruction->count && takes_only_constants(callee->name);
         i++) {
        Symbol *symbol = pointed_into(scan, instruction->operands[i]);
        if (symbol && !symbol->is_read_only)
            return symbol;
    }
    return is_step(instruction) ? pointed_into(scan, instruction->operands[0]) : NULL;
}

// A `goto` can put a register's use before the step that sets it, so this goes round until nothing is new.
static void find_pointers(const Scan *scan, const Function *function) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < function->blocks.count; i++)
            for (size_t j = 0; j < function->blocks.items[i]->instructions.count; j++) {
                const Instruction *step = &function->blocks.items[i]->instructions.items[j];
                if (step->result && !scan->within[step->result])
                    grew |= (scan->within[step->result] = result_within(scan, step)) != NULL;
            }
    }
}

static void scan_instruction(const Scan *scan, const Instruction *instruction) {
    const Opcode opcode = instruction->opcode;
    const Symbol *callee = instruction_callee(instruction);
    const bool is_copy = callee && string_starts_with(callee->name, "llvm.memcpy");
    const bool is_reader = callee && takes_only_constants(callee->name);
    for (size_t i = 0; i < instruction->count; i++) {
        const bool only_reads = i ? (is_copy && i == CALL_ARGUMENTS + 1) || (is_reader && i >= CALL_ARGUMENTS)
                                  : is_step(instruction) || opcode == DO_LOAD || opcode == DO_CALL;
        note_use(scan, instruction->operands[i], !only_reads);
    }
}

static void scan_function(Scan *scan, const Program *program, const Function *function) {
    Initializer *const *initializers = initializers_of(scan->arena, program, function);
    scan->user = function->symbol;
    scan->within = NEW(scan->arena, Symbol *, function->registers.count);
    find_pointers(scan, function);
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
                              bool (*is_goal)(const Program *, const Symbol *, const Usage *)) {
    bool *leads = NEW(arena, bool, program->symbols.count);
    Symbols due = {0};
    for (size_t i = 0; i < program->symbols.count; i++)
        if (is_goal(program, program->symbols.items[i], &usages[i]))
            PUSH(arena, &due, program->symbols.items[i]);
    while (due.count) {
        const size_t number = due.items[--due.count]->number;
        if (leads[number] || usages[number].describes)
            continue;
        PUSH_ALL(arena, &due, usages[number].users);
        leads[number] = true;
    }
    return leads;
}

static bool launches_or_opts_in(const Program *program, const Symbol *symbol, const Usage *usage) {
    (void)program, (void)usage;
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
        // GCC gives an inline constructor a second, weak name, which makes it no less inline.
        const bool is_weak = symbol->is_replaceable && (!symbol->alias_of || symbol->alias_of->is_internal);
        usages[symbol_resolve(symbol)->number].is_root |=
            symbol->is_exported || is_weak || symbol->is_in_data;
        usages[symbol_resolve(symbol)->number].writes += symbol->is_in_data;
        usages[i].kernel = symbol->is_declared_kernel ? symbol->name : NULL;
        usages[i].describes = string_skip(&hook, HOOK_PREFIX) && string_starts_with(hook, "describe");
    }
    const bool *leads_to_launch = leading_to(arena, program, usages, launches_or_opts_in);
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        Usage *usage = &usages[i];
        usage->leads_to_launch = leads_to_launch[i];
        for (size_t j = 0; usage->describes && !symbol->function && j < usage->users.count; j++)
            usages[usage->users.items[j]->number].describes = true;
        usage->is_root |= usage->writes || (!usage->users.count && !symbol->is_internal);
        usage->is_root &= !string_starts_with(symbol->name, PROBE_PREFIX);
    }
    return usages;
}

static bool reads_fact(const Program *program, const Symbol *symbol, const Usage *usage) {
    (void)program, (void)usage;
    const Function *function = symbol->function;
    for (size_t i = 0; function && i < function->blocks.count; i++)
        for (size_t j = 0; j < function->blocks.items[i]->instructions.count; j++) {
            const Field *field = function->blocks.items[i]->instructions.items[j].field;
            if (field && field->fact)
                return true;
        }
    return word_in(symbol->name, HOOK_PREFIX "fact " HOOK_PREFIX "of_kernel");
}

static bool matters_itself(const Program *program, const Symbol *symbol, const Usage *usage) {
    return usage->leads_to_launch || usage->holds_kernel ||
           symbol_is_runtimes(program, symbol, RUNTIME_LAUNCHES);
}

static void find_kernel_holders(Arena *arena, const Program *program, Usage *usages) {
    Symbols *holders = NEW(arena, Symbols, program->symbols.count);
    Symbols due = {0};
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        for (size_t j = 0; j < symbol->referents.count; j++)
            PUSH(arena, &holders[symbol_resolve(symbol->referents.items[j])->number], symbol);
        if (usages[i].kernel)
            PUSH(arena, &due, symbol);
    }
    while (due.count) {
        const size_t number = due.items[--due.count]->number;
        if (!usages[number].holds_kernel)
            PUSH_ALL(arena, &due, holders[number]);
        usages[number].holds_kernel = true;
    }
}

// GCC makes no difference between an explicit instantiation, which other files call, and an implicit one. So
// each instantiation of such a template, and each member of one, is taken for explicit. What is local to a
// function, as a lambda is, no other file can name.
static bool may_be_explicit(Arena *arena, const Program *program, const Symbol *symbol) {
    if (string_starts_with(symbol->name, "_ZZ"))
        return false;
    const char *name = name_demangle(arena, symbol->name);
    const Strings scopes = string_split(arena, name_of_template(arena, name), ":");
    for (size_t i = 0; strchr(name, '<') && i < scopes.count; i++)
        if (map_get(&program->source.explicit_instantiations,
                    string_slice(arena, scopes.items[i], word_length(scopes.items[i]))))
            return true;
    return false;
}

void usage_complete(Arena *arena, const Program *program, Usage *usages) {
    find_kernel_holders(arena, program, usages);
    const bool *matters = leading_to(arena, program, usages, matters_itself);
    const bool *asks_gpu = leading_to(arena, program, usages, reads_fact);
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *symbol = program->symbols.items[i];
        Usage *usage = &usages[i];
        usage->matters = matters[i];
        usage->is_root |=
            matters[i] && symbol->function && !symbol->is_internal && may_be_explicit(arena, program, symbol);
        for (size_t j = 0; j < usage->writers.count; j++)
            usage->may_hold_fact |= asks_gpu[usage->writers.items[j]->number];
    }
}
