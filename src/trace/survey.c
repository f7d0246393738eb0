#include "trace/survey.h"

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
    Survey *surveys;
    Symbol *user;
    const Symbol *initialized; // by the current block
    Symbol **within;           // by register: the symbol that it points into
} Surveyor;

static void add_user(const Surveyor *surveyor, Symbols *users) {
    if (!users->count || *LAST(users) != surveyor->user)
        PUSH(surveyor->arena, users, surveyor->user);
}

static Symbol *note_use(const Surveyor *surveyor, Operand operand, bool may_change) {
    Symbol *symbol = operand.kind == OPERAND_SYMBOL     ? symbol_resolve(operand.symbol)
                     : operand.kind == OPERAND_REGISTER ? surveyor->within[operand.index]
                                                        : NULL;
    if (!symbol)
        return NULL;
    Survey *survey = &surveyor->surveys[symbol->number];
    survey->changes += may_change;
    survey->first_changes += may_change && symbol == surveyor->initialized;
    add_user(surveyor, &survey->users);
    if (may_change)
        add_user(surveyor, &survey->changers);
    return symbol;
}

// std::min, std::max and the probe's launches.
static bool takes_only_constants(const char *name) {
    return string_starts_with(name, "_ZSt3min") || string_starts_with(name, "_ZSt3max") ||
           string_starts_with(name, PROBE_PREFIX "9configure") ||
           string_starts_with(name, PROBE_PREFIX "6launch");
}

static void survey_instruction(const Surveyor *surveyor, const Instruction *instruction) {
    const Opcode opcode = instruction->opcode;
    const Symbol *callee = instruction_callee(instruction);
    const bool is_step = opcode == DO_FIELD || opcode == DO_INDEX || opcode == DO_CONVERT;
    const bool is_copy = callee && string_starts_with(callee->name, "llvm.memcpy");
    const bool is_reader = callee && takes_only_constants(callee->name);
    for (size_t i = 0; i < instruction->count; i++) {
        const bool only_reads = i ? (is_copy && i == CALL_ARGUMENTS + 1) || (is_reader && i >= CALL_ARGUMENTS)
                                  : is_step || opcode == DO_LOAD || opcode == DO_CALL;
        Symbol *symbol = note_use(surveyor, instruction->operands[i], !only_reads);
        if (is_step && !i && instruction->result)
            surveyor->within[instruction->result] = symbol;
    }
}

static void survey_function(Surveyor *surveyor, const Program *program, const Function *function) {
    Initializer *const *initializers = initializers_of(surveyor->arena, program, function);
    surveyor->user = function->symbol;
    surveyor->within = NEW(surveyor->arena, Symbol *, function->registers.count);
    for (size_t i = 0; i < function->blocks.count; i++) {
        const Block *block = function->blocks.items[i];
        surveyor->initialized = initializers[i]->is_entangled ? NULL : initializers[i]->variable;
        if (surveyor->initialized)
            surveyor->surveys[initializers[i]->guard->number].guarded = initializers[i]->variable;
        for (size_t j = 0; j < block->instructions.count; j++)
            survey_instruction(surveyor, &block->instructions.items[j]);
    }
    surveyor->initialized = NULL;
    for (size_t i = 0; i < function->blocks.count; i++) {
        const Block *block = function->blocks.items[i];
        note_use(surveyor, block->operand, true);
        for (size_t j = 0; j < block->phis.count; j++)
            note_use(surveyor, block->phis.items[j].value, true);
    }
}

// By the symbols' numbers: whether each passes the test, or names one that does, however indirectly.
static const bool *leading_to(Arena *arena, const Program *program, const Survey *surveys,
                              bool (*is_goal)(const Symbol *symbol)) {
    bool *leads = NEW(arena, bool, program->symbols.count);
    Symbols due = {0};
    for (size_t i = 0; i < program->symbols.count; i++)
        if (is_goal(program->symbols.items[i]))
            PUSH(arena, &due, program->symbols.items[i]);
    while (due.count) {
        const size_t number = due.items[--due.count]->number;
        if (!leads[number])
            PUSH_ALL(arena, &due, surveys[number].users);
        leads[number] = true;
    }
    return leads;
}

static bool launches_or_opts_in(const Symbol *symbol) {
    return word_in(symbol->name, HOOK_PREFIX "fire " HOOK_PREFIX "launch " HOOK_PREFIX "attribute");
}

Survey *survey_program(Arena *arena, const Program *program) {
    Survey *surveys = NEW(arena, Survey, program->symbols.count);
    Surveyor surveyor = {arena, .surveys = surveys};
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        const char *hook = symbol->name;
        if (symbol->function)
            survey_function(&surveyor, program, symbol->function);
        surveys[symbol_resolve(symbol)->number].is_root |=
            symbol->is_exported || symbol->is_replaceable || symbol->is_in_data;
        surveys[symbol_resolve(symbol)->number].changes += symbol->is_in_data;
        surveys[i].describes = string_skip(&hook, HOOK_PREFIX) && string_starts_with(hook, "describe");
    }
    const bool *matters = leading_to(arena, program, surveys, launches_or_opts_in);
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        Survey *survey = &surveys[i];
        survey->matters = matters[i];
        for (size_t j = 0; survey->describes && !symbol->function && j < survey->users.count; j++)
            surveys[survey->users.items[j]->number].describes = true;
        // An explicit instantiation looks like an inline function that nothing here calls.
        survey->is_root |= survey->changes || (!survey->users.count && !symbol->is_internal);
        survey->is_root &= !string_starts_with(symbol->name, PROBE_PREFIX);
    }
    return surveys;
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

void survey_facts(Arena *arena, const Program *program, Survey *surveys) {
    const bool *asks_gpu = leading_to(arena, program, surveys, reads_fact);
    for (Survey *survey = surveys; survey < surveys + program->symbols.count; survey++)
        for (size_t i = 0; i < survey->changers.count; i++)
            survey->may_hold_fact |= asks_gpu[survey->changers.items[i]->number];
}
