#include "results/json_formulas.h"

#include <assert.h>
#include <stdlib.h>

#include "formula/facts.h"
#include "launch/formulas.h"
#include "results/json_doubts.h"
#include "results/json_loss.h"
#include "util/text.h"

static const char *const operation_names[OP_IF + 1] = {
    [OP_NUMBER] = "unsigned", [OP_INPUT] = "input", [OP_LOST] = "lost",
    [OP_FACT] = "fact",       [OP_WRAP] = "wrap",   [OP_FIT] = "fit",
    [OP_ADD] = "+",           [OP_SUBTRACT] = "-",  [OP_MULTIPLY] = "*",
    [OP_DIVIDE] = "/",        [OP_REMAINDER] = "%", [OP_SHIFT_LEFT] = "<<",
    [OP_SHIFT_RIGHT] = ">>",  [OP_AND] = "&",       [OP_OR] = "|",
    [OP_XOR] = "^",           [OP_MIN] = "min",     [OP_MAX] = "max",
    [OP_LESS] = "<",          [OP_EQUAL] = "==",    [OP_RESIDENT] = "blocks_per_sm",
    [OP_ROOT] = "sqrt",       [OP_IF] = "if"};

static const char sign_letters[] = {[SIGN_SIGNED] = 's', [SIGN_UNSIGNED] = 'u', [SIGN_EITHER] = 'i', '\0'};

static const struct {
    const char *key;
    Figure first;
    size_t count;
} members[] = {{"when", FIGURE_WHEN, 1},
               {"assumed", FIGURE_ASSUMED, 1},
               {"grid", FIGURE_GRID, AXES},
               {"block", FIGURE_BLOCK, AXES},
               {"dynamic_smem", FIGURE_SMEM, 1},
               {"cluster", FIGURE_CLUSTER, AXES},
               {"opt_in", FIGURE_OPT_IN, 1},
               {"opt_in_least", FIGURE_OPT_IN_LEAST, 1},
               {"opt_in_stage", FIGURE_OPT_IN_STAGE, 1}};

static json_t *term_value(Arena *arena, const Term *term) {
    assert(term->op < COUNT_OF(operation_names));
    const char *op = operation_names[term->op];
    char type[8];
    snprintf(type, sizeof type, "%c%d", sign_letters[term->type.sign], term->type.bits);
    const int on_gpu = (term->traits & HAS_GPU_INPUT) != 0;
    const json_int_t number = (json_int_t)(uint64_t)term->range.low;
    if (term->op == OP_NUMBER)
        return term->range.low > INT64_MAX ? json_pack("[sI]", op, number) : json_integer(number);
    if (term->op == OP_INPUT)
        return json_pack("[ssbsI]", op, type, on_gpu, string_as_utf8(arena, term->name),
                         (json_int_t)term->tag);
    if (!operation_arity(term->op))
        return term->op == OP_FACT ? json_pack("[ss]", op, fact_name(term->tag))
                                   : json_pack("[ssbo*]", op, type, on_gpu,
                                               term->loss ? loss_value(arena, term->loss) : NULL);
    json_t *array = operation_arity(term->op) == 1 ? json_pack("[ss]", op, type) : json_pack("[s]", op);
    for (size_t i = 0; i < operation_arity(term->op); i++)
        json_array_append_new(array, json_integer(term->operands[i]));
    return array;
}

static json_t *member_of(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

json_t *formulas_value(Arena *arena, const Formulas *formulas) {
    json_t *terms = json_array();
    json_t *object = json_pack("{so}", "terms", terms);
    const size_t count = formulas->early_terms ? formulas->early_terms : formulas->terms.count;
    const Figure end = formulas->early_terms ? FIGURE_OPT_IN_LEAST : FIGURE_COUNT;
    for (size_t i = 0; i < count; i++)
        json_array_append_new(terms, term_value(arena, &formulas->terms.items[i]));
    for (size_t i = 0; i < COUNT_OF(members) && members[i].first < end; i++) {
        const Formula *own = &formulas->figures[members[i].first];
        json_object_set_new(object, members[i].key,
                            members[i].count == 1 ? json_integer(own[0])
                                                  : json_pack("[iii]", own[0], own[1], own[2]));
    }
    for (size_t i = 0; i < formulas->locals.count; i++) {
        const NamedTerm *local = &formulas->locals.items[i];
        json_array_append_new(member_of(object, "locals", json_array),
                              json_pack("[si]", string_as_utf8(arena, local->name), local->formula));
    }
    doubts_add(object, formulas);
    if (formulas->is_tested_unseen)
        json_object_set_new(object, "tested_unseen", json_true());
    return object;
}

static bool read_type(const json_t *value, IntType *type) {
    const char *text = json_string_value(value);
    const char *sign = text && *text ? strchr(sign_letters, *text) : NULL;
    if (!sign || !is_digit(text[1]))
        return false;
    const unsigned long bits = strtoul(text + 1, NULL, 10);
    *type = (IntType){(uint8_t)bits, (Sign)(sign - sign_letters)};
    return bits <= 64 && strlen(text) <= 3;
}

// A term may name only those before it.
static bool read_reference(const json_t *value, const FormulaList *earlier, Formula *formula) {
    const json_int_t position = json_is_integer(value) ? json_integer_value(value) : -1;
    if (position < 0 || (size_t)position >= earlier->count)
        return false;
    *formula = earlier->items[position];
    return true;
}

static bool read_term(Arena *arena, const json_t *value, const FormulaList *earlier, Term *term) {
    const json_t *first = json_array_get(value, 1);
    *term = (Term){.range = range_of(json_integer_value(value))};
    if (json_is_integer(value))
        return true;
    const char *op = json_string_value(json_array_get(value, 0));
    while (!op || *op != *operation_names[term->op] || !string_equals(op, operation_names[term->op]))
        if (++term->op == COUNT_OF(operation_names))
            return false;
    const size_t arity = operation_arity(term->op);
    for (size_t i = 0; i < arity; i++)
        if (!read_reference(json_array_get(value, i + (arity == 1 ? 2 : 1)), earlier, &term->operands[i]))
            return false;
    term->traits = json_is_true(json_array_get(value, 2)) ? HAS_GPU_INPUT | HAS_QUERY : 0;
    switch (term->op) {
    case OP_NUMBER:
        term->range = range_of((uint64_t)json_integer_value(first));
        return json_is_integer(first);
    case OP_FACT:
        term->tag = fact_find(json_string_value(first));
        return term->tag != 0;
    case OP_INPUT:
        term->name = json_string_value(json_array_get(value, 3));
        term->name = term->name ? string_copy(arena, term->name) : NULL;
        term->tag = (uint32_t)json_integer_value(json_array_get(value, 4));
        return term->name && read_type(first, &term->type);
    case OP_LOST:
        // Early releases saved no reason.
        term->loss = loss_read(arena, json_array_get(value, 3));
        return (term->loss || !json_array_get(value, 3)) && read_type(first, &term->type);
    default:
        return arity > 1 || read_type(first, &term->type);
    }
}

static bool read_formulas(Arena *arena, Pool *pool, const json_t *value, Formulas *formulas) {
    const json_t *terms = json_object_get(value, "terms");
    FormulaList earlier = {0};
    if (json_array_size(terms) > MAX_FORMULA_TERMS)
        return false;
    for (size_t i = 0; i < json_array_size(terms); i++) {
        Term term;
        if (!read_term(arena, json_array_get(terms, i), &earlier, &term))
            return false;
        if (term.traits && doubts_term_is_guessed(value, i))
            term.traits = HAS_GPU_INPUT;
        const Formula formula = formula_rebuild(pool, &term);
        PUSH(pool->arena, &earlier, formula);
    }
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const json_t *member = json_object_get(value, members[i].key);
        // Early releases saved one amount, and left no doubt of it.
        if (members[i].first == FIGURE_OPT_IN_LEAST && !member) {
            formulas->early_terms = pool->terms.count;
            formulas_set_opt_in(formulas->figures, opt_in_of_amount(pool, formulas->figures[FIGURE_OPT_IN]));
            break;
        }
        for (size_t j = 0; j < members[i].count; j++)
            if (!read_reference(members[i].count == 1 ? member : json_array_get(member, j), &earlier,
                                &formulas->figures[members[i].first + j]))
                return false;
    }
    if (!doubts_read(arena, value, &earlier, formulas))
        return false;
    formulas->is_tested_unseen = json_is_true(json_object_get(value, "tested_unseen"));
    formulas->terms = formula_keep_terms(arena, pool);
    const json_t *locals = json_object_get(value, "locals");
    for (size_t i = 0; i < json_array_size(locals); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(locals, i), 0));
        NamedTerm local = {.name = name ? string_copy(arena, name) : NULL};
        if (!name || !read_reference(json_array_get(json_array_get(locals, i), 1), &earlier, &local.formula))
            return false;
        PUSH(arena, &formulas->locals, local);
    }
    return true;
}

const Formulas *formulas_read(Arena *arena, const json_t *value) {
    Pool pool = pool_new(arena_new());
    Formulas *formulas = NEW(arena, Formulas, 1);
    const bool ok = read_formulas(arena, &pool, value, formulas);
    arena_free(pool.arena);
    return ok ? formulas : NULL;
}

static json_t *premises_value(uint32_t premises) {
    json_t *array = json_array();
    for (Premise premise = 0; premise < ASSUMES_COUNT; premise++)
        if (premises & 1U << premise)
            json_array_append_new(array, json_string_nocheck(premise_names[premise]));
    return array;
}

void outcome_add(Arena *arena, json_t *object, const LaunchResult *result) {
    json_object_set_new(object, "outcome", json_string(outcome_names[result->outcome]));
    if (result->unproved)
        json_object_set_new(object, "unproved", groups_value(result->unproved));
    why_add(arena, object, result);
    if (!result->predates_floors)
        json_object_set_new(object, "assumes", premises_value(result->assumes));
    if (result->outcome == OUTCOME_CEILING)
        member_of(object, "ceilings", json_array);
    for (size_t i = 0; i < result->ceilings.count; i++) {
        const Ceiling *ceiling = &result->ceilings.items[i];
        json_array_append_new(member_of(object, "ceilings", json_array),
                              json_pack("{sssIss}", "of", string_as_utf8(arena, ceiling->of), "most",
                                        (json_int_t)ceiling->most, "rule", rules[ceiling->rule].name));
    }
    for (size_t i = 0; i < result->floors.count; i++) {
        const Floor *floor = &result->floors.items[i];
        json_array_append_new(member_of(object, "floors", json_array),
                              json_pack("{sssIss}", "of", string_as_utf8(arena, floor->of), "least",
                                        (json_int_t)floor->least, "rule", rules[floor->rule].name));
        // A floor of 1 on a formula keeps a launch from being proved, as one of 1 on an input does not.
        if (floor->least <= 1 && !floor->is_trivial)
            json_object_set_new(json_array_get(json_object_get(object, "floors"), i), "limiting",
                                json_true());
    }
    for (size_t i = 0; i < result->witness.values.count; i++) {
        const InputValue *input = &result->witness.values.items[i];
        json_object_set_new(member_of(object, "witness", json_object), string_as_utf8(arena, input->name),
                            json_integer(input->value));
    }
}

static bool read_ceiling(Arena *arena, const json_t *value, Ceiling *ceiling) {
    const char *of = json_string_value(json_object_get(value, "of"));
    const char *rule = json_string_value(json_object_get(value, "rule"));
    const json_t *most = json_object_get(value, "most");
    Error ignored;
    *ceiling = (Ceiling){of ? string_copy(arena, of) : NULL, .most = json_integer_value(most)};
    return of && rule && json_is_integer(most) && ceiling->most >= 0 &&
           rule_find(rule, &ceiling->rule, &ignored);
}

static bool read_floor(Arena *arena, const json_t *value, Floor *floor) {
    const char *of = json_string_value(json_object_get(value, "of"));
    const char *rule = json_string_value(json_object_get(value, "rule"));
    const json_t *least = json_object_get(value, "least");
    Error ignored;
    *floor = (Floor){of ? string_copy(arena, of) : NULL, .least = json_integer_value(least)};
    floor->is_trivial = floor->least <= 1 && !json_is_true(json_object_get(value, "limiting"));
    return of && rule && json_is_integer(least) && rule_find(rule, &floor->rule, &ignored);
}

static bool read_premises(const json_t *value, uint32_t *premises) {
    for (size_t i = 0; i < json_array_size(value); i++)
        *premises |= 1U << name_position(json_array_get(value, i), premise_names, ASSUMES_COUNT);
    return (!value || json_is_array(value)) && *premises < 1U << ASSUMES_COUNT;
}

bool outcome_read(Arena *arena, const json_t *object, LaunchResult *result) {
    const json_t *ceilings = json_object_get(object, "ceilings");
    const json_t *floors = json_object_get(object, "floors");
    json_t *witness = json_object_get(object, "witness");
    result->predates_floors = !json_object_get(object, "assumes");
    if (!json_object_get(object, "outcome"))
        return true;
    result->outcome =
        (Outcome)name_position(json_object_get(object, "outcome"), outcome_names, OUTCOME_COUNT);
    bool ok = result->outcome < OUTCOME_COUNT &&
              groups_read(json_object_get(object, "unproved"), &result->unproved) &&
              read_premises(json_object_get(object, "assumes"), &result->assumes) &&
              (!floors || json_is_array(floors));
    for (size_t i = 0; ok && i < json_array_size(floors); i++) {
        PUSH(arena, &result->floors, (Floor){0});
        ok = read_floor(arena, json_array_get(floors, i), LAST(&result->floors));
    }
    for (size_t i = 0; ok && i < json_array_size(ceilings); i++) {
        PUSH(arena, &result->ceilings, (Ceiling){0});
        ok = read_ceiling(arena, json_array_get(ceilings, i), LAST(&result->ceilings));
    }
    for (void *at = json_object_iter(witness); ok && at; at = json_object_iter_next(witness, at)) {
        const json_t *value = json_object_iter_value(at);
        PUSH(arena, &result->witness.values,
             (InputValue){string_copy(arena, json_object_iter_key(at)), json_integer_value(value)});
        ok = json_is_integer(value);
    }
    return ok;
}
