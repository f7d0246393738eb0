#include "trace/usage.h"

#include "kernel/name.h"
#include "trace/initializer.h"
#include "trace/pointers.h"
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
    Initializer *const *initializers; // by the numbers of its blocks
} Scan;

static void add_user(const Scan *scan, Symbols *users) {
    if (!users->count || *LAST(users) != scan->user)
        PUSH(scan->arena, users, scan->user);
}

static Symbol *initialized_by(const Scan *scan, const Block *block) {
    return block && !scan->initializers[block->number]->is_entangled
               ? scan->initializers[block->number]->variable
               : NULL;
}

static void note_use(void *context, const Block *block, Symbol *symbol, bool may_write) {
    const Scan *scan = context;
    Usage *usage = &scan->usages[symbol->number];
    usage->writes += may_write;
    usage->initializing_writes += may_write && symbol == initialized_by(scan, block);
    add_user(scan, &usage->users);
    if (may_write)
        add_user(scan, &usage->writers);
}

static void scan_function(Scan *scan, const Program *program, Pointers *pointers, const Function *function) {
    scan->user = function->symbol;
    scan->initializers = initializers_of(scan->arena, program, function);
    for (size_t i = 0; i < function->blocks.count; i++)
        if (initialized_by(scan, function->blocks.items[i]))
            scan->usages[scan->initializers[i]->guard->number].guarded = scan->initializers[i]->variable;
    pointers_scan(pointers, function, note_use, scan);
}

static bool returns_const(Arena *arena, const Program *program, const Symbol *function) {
    const Strings scopes =
        string_split(arena, name_of_template(arena, name_demangle(arena, function->name)), ":");
    const Map *results = &program->source.const_results;
    const bool *of_member = scopes.count > 1
                                ? map_get(results, source_local_key(arena, LAST(&scopes)[-1], *LAST(&scopes)))
                                : NULL;
    const bool *is_const = of_member || !scopes.count ? of_member : map_get(results, *LAST(&scopes));
    return is_const && *is_const;
}

// Code out of sight can write to a variable if it can get a reference that is not const.
static void note_returned_variables(Scan *scan, const Program *program, Pointers *pointers) {
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *function = scan->user = program->symbols.items[i];
        Symbol *variable = pointers_returned_by(pointers, function);
        if (!variable || (function->is_internal && !scan->usages[i].is_root))
            continue;
        note_use(scan, NULL, variable, !returns_const(scan->arena, program, function));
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
    Pointers *pointers = pointers_new(arena, program);
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        const char *hook = symbol->name;
        if (symbol->function)
            scan_function(&scan, program, pointers, symbol->function);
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
    note_returned_variables(&scan, program, pointers);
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
           string_equals(symbol->name, HOOK_PREFIX "keep_attributes") ||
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
