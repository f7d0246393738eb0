// A pointer is followed through fields, indices and local variables, and into and out of calls. In
//
//     static Config &config() { static Config own; return own; }
//     int threads() { const Config &c = config(); return c.threads(); }
//
// `c` points into `own`, and the method only reads through its `this`. So nothing writes to `own`.
#include "trace/pointers.h"

#include "trace/limits.h"
#include "trace/usage.h"
#include "util/text.h"

// What a function does with a pointer that it is given.
enum { IS_KNOWN = 1, MAY_WRITE = 2, MAY_RETURN = 4 };

struct Pointers {
    Arena *arena;
    NumberMap effects;  // by a function's number and a parameter's position
    NumberMap returned; // by a function's number: 1 if it returns no one variable, else 2 + that one's number
    const Program *program;
    size_t depth;
};

typedef struct {
    Pointers *pointers;
    const Function *function;
    Symbol **of_register; // the symbol that each points into
    Symbol **of_local;
    bool *is_local_shared; // it is used in some other way than by a load or a store of its own
} Scan;

Pointers *pointers_new(Arena *arena, const Program *program) {
    return COPY(arena, (&(Pointers){arena, {.arena = arena}, {.arena = arena}, .program = program}));
}

static Symbol *pointed_into(const Scan *scan, Operand operand) {
    return operand.symbol                     ? symbol_resolve(operand.symbol)
           : operand.kind == OPERAND_REGISTER ? scan->of_register[operand.index]
                                              : NULL;
}

// For a load or a store of a local that only holds a pointer; else NULL.
static Symbol **local_of(const Scan *scan, const Instruction *instruction) {
    const Operand *place =
        instruction->opcode == DO_LOAD || instruction->opcode == DO_STORE ? instruction->operands : NULL;
    return place && place->kind == OPERAND_LOCAL && !scan->is_local_shared[place->index]
               ? &scan->of_local[place->index]
               : NULL;
}

static bool is_step(const Instruction *instruction) {
    return instruction->opcode == DO_FIELD || instruction->opcode == DO_INDEX ||
           instruction->opcode == DO_CONVERT;
}

static bool is_scannable(const Symbol *callee) {
    return symbol_has_body(callee) && !callee->function->has_unread_line &&
           !callee->function->has_ambiguous_parameters;
}

static uint32_t effect_of_body(Pointers *pointers, const Function *function, size_t parameter);

// `position` is that of an argument among the call's operands.
static uint32_t effect_of_call(const Scan *scan, const Instruction *call, size_t position) {
    const Symbol *callee = instruction_callee(call);
    const Symbol *given = pointed_into(scan, call->operands[position]);
    if (!callee)
        return MAY_WRITE;
    // std::min and std::max return either of two arguments, which is more than a scan can tell.
    if (string_starts_with(callee->name, "_ZSt3min") || string_starts_with(callee->name, "_ZSt3max"))
        return given->is_read_only ? 0 : MAY_RETURN;
    if (string_starts_with(callee->name, PROBE_PREFIX "9configure") ||
        string_starts_with(callee->name, PROBE_PREFIX "6launch") ||
        (string_starts_with(callee->name, "llvm.memcpy") && position == CALL_ARGUMENTS + 1))
        return 0;
    return is_scannable(callee) && !given->function &&
                   position - CALL_ARGUMENTS < callee->function->parameters.count
               ? effect_of_body(scan->pointers, callee->function, position - CALL_ARGUMENTS)
               : MAY_WRITE;
}

static Symbol *result_within(const Scan *scan, const Instruction *instruction) {
    const Symbol *callee = instruction_callee(instruction);
    Symbol *const *local = local_of(scan, instruction);
    if (callee && instruction->count == CALL_ARGUMENTS)
        return pointers_returned_by(scan->pointers, callee);
    for (size_t i = CALL_ARGUMENTS; callee && i < instruction->count; i++)
        if (pointed_into(scan, instruction->operands[i]) && effect_of_call(scan, instruction, i) & MAY_RETURN)
            return pointed_into(scan, instruction->operands[i]);
    return local ? *local : is_step(instruction) ? pointed_into(scan, instruction->operands[0]) : NULL;
}

static void share(const Scan *scan, Operand operand) {
    if (operand.kind == OPERAND_LOCAL)
        scan->is_local_shared[operand.index] = true;
}

static Scan scan_start(Pointers *pointers, const Function *function) {
    Arena *arena = pointers->arena;
    const Scan scan = {pointers, function, NEW(arena, Symbol *, function->registers.count),
                       NEW(arena, Symbol *, function->locals.count),
                       NEW(arena, bool, function->locals.count)};
    for (size_t i = 0; i < function->blocks.count; i++) {
        const Block *block = function->blocks.items[i];
        share(&scan, block->operand);
        for (size_t j = 0; j < block->phis.count; j++)
            share(&scan, block->phis.items[j].value);
        for (size_t j = 0; j < block->instructions.count; j++) {
            const Instruction *own = &block->instructions.items[j];
            const bool is_access =
                (own->opcode == DO_LOAD && own->type.kind == KIND_POINTER) || own->opcode == DO_STORE;
            for (size_t k = is_access; k < own->count; k++)
                share(&scan, own->operands[k]);
        }
    }
    return scan;
}

// A `goto` can put a register's use before the step that sets it, so this goes round until nothing is new.
static void find_pointers(const Scan *scan) {
    const Blocks blocks = scan->function->blocks;
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < blocks.count; i++)
            for (size_t j = 0; j < blocks.items[i]->instructions.count; j++) {
                const Instruction *step = &blocks.items[i]->instructions.items[j];
                Symbol **local = step->opcode == DO_STORE ? local_of(scan, step) : NULL;
                if (local && !*local)
                    grew |= (*local = pointed_into(scan, step->operands[1])) != NULL;
                else if (step->result && !scan->of_register[step->result])
                    grew |= (scan->of_register[step->result] = result_within(scan, step)) != NULL;
            }
    }
}

// Each register and local is taken to point into one symbol. To put another's address there counts as a
// write.
static bool may_write(const Scan *scan, const Instruction *instruction, size_t position) {
    const Symbol *symbol = pointed_into(scan, instruction->operands[position]);
    Symbol *const *local = local_of(scan, instruction);
    if (!position)
        return !is_step(instruction) && instruction->opcode != DO_LOAD && instruction->opcode != DO_CALL;
    if (instruction->opcode != DO_CALL || position < CALL_ARGUMENTS)
        return !local || *local != symbol || symbol->function;
    const uint32_t effect = effect_of_call(scan, instruction, position);
    return effect & MAY_WRITE ||
           (effect & MAY_RETURN && instruction->result && scan->of_register[instruction->result] != symbol);
}

// To return `returned` is no write.
static void note_uses(const Scan *scan, const Symbol *returned, UseNoter note, void *context) {
    for (size_t i = 0; i < scan->function->blocks.count; i++) {
        const Block *block = scan->function->blocks.items[i];
        Symbol *symbol = pointed_into(scan, block->operand);
        if (symbol)
            note(context, NULL, symbol, !block->returns || symbol != returned);
        for (size_t j = 0; j < block->phis.count; j++)
            if ((symbol = pointed_into(scan, block->phis.items[j].value)))
                note(context, NULL, symbol, true);
        for (size_t j = 0; j < block->instructions.count; j++)
            for (size_t k = 0; k < block->instructions.items[j].count; k++)
                if ((symbol = pointed_into(scan, block->instructions.items[j].operands[k])))
                    note(context, block, symbol, may_write(scan, &block->instructions.items[j], k));
    }
}

// It stands for whatever a parameter points into.
typedef struct {
    Symbol symbol;
    uint32_t effect;
} Pointee;

static void note_effect(void *context, const Block *block, Symbol *symbol, bool writes) {
    Pointee *pointee = context;
    if (symbol == &pointee->symbol)
        pointee->effect |= writes ? MAY_WRITE : block ? 0 : MAY_RETURN;
}

static uint32_t effect_of_body(Pointers *pointers, const Function *function, size_t parameter) {
    const Parameter *own = &function->parameters.items[parameter];
    uint32_t *effect = number_map_slot(&pointers->effects, function->symbol->number, parameter, 0);
    if (*effect)
        return *effect;
    // That is the answer for a recursive call, too.
    *effect = IS_KNOWN | MAY_WRITE;
    if (own->in_memory.kind || pointers->depth >= MAX_POINTER_DEPTH)
        return *effect;
    Pointee pointee = {{.name = ""}, IS_KNOWN};
    const Scan scan = scan_start(pointers, function);
    if (own->in_register)
        scan.of_register[own->in_register] = &pointee.symbol;
    pointers->depth++;
    find_pointers(&scan);
    note_uses(&scan, &pointee.symbol, note_effect, &pointee);
    pointers->depth--;
    return *effect = pointee.effect;
}

Symbol *pointers_returned_by(Pointers *pointers, const Symbol *function) {
    if (!is_scannable(function) || function->function->parameters.count)
        return NULL;
    uint32_t *known = number_map_slot(&pointers->returned, function->number, 0, 0);
    if (!*known) {
        const Blocks blocks = function->function->blocks;
        *known = 1;
        const Scan scan = scan_start(pointers, function->function);
        if (++pointers->depth <= MAX_POINTER_DEPTH)
            find_pointers(&scan);
        pointers->depth--;
        for (size_t i = 0; i < blocks.count; i++) {
            const Symbol *symbol =
                blocks.items[i]->returns ? pointed_into(&scan, blocks.items[i]->operand) : NULL;
            *known = symbol && !symbol->function ? 2 + (uint32_t)symbol->number : *known;
        }
    }
    return *known > 1 ? pointers->program->symbols.items[*known - 2] : NULL;
}

void pointers_scan(Pointers *pointers, const Function *function, UseNoter note, void *context) {
    const Scan scan = scan_start(pointers, function);
    find_pointers(&scan);
    note_uses(&scan, pointers_returned_by(pointers, function->symbol), note, context);
}
