#include "formula/formula_text.h"

#include <inttypes.h>

#include "formula/facts.h"
#include "util/text.h"

enum { MAX_NAMED_INPUTS = 4 };

typedef enum { LOOSE, CHOICE, EITHER, BOTH, COMPARISON, BITS, SUM, PRODUCT, TIGHT } Binding;

// An operation with no binding is written as a call.
static const struct {
    const char *sign;
    const char *opposite;
    Binding binding;
} spellings[OP_COUNT] = {
    [OP_ADD] = {" + ", .binding = SUM},
    [OP_SUBTRACT] = {" - ", .binding = SUM},
    [OP_MULTIPLY] = {" * ", .binding = PRODUCT},
    [OP_DIVIDE] = {" / ", .binding = PRODUCT},
    [OP_REMAINDER] = {" % ", .binding = PRODUCT},
    [OP_SHIFT_LEFT] = {" << ", .binding = BITS},
    [OP_SHIFT_RIGHT] = {" >> ", .binding = BITS},
    [OP_AND] = {" & ", .binding = BITS},
    [OP_OR] = {" | ", .binding = BITS},
    [OP_XOR] = {" ^ ", .binding = BITS},
    [OP_LESS] = {" < ", " >= ", COMPARISON},
    [OP_EQUAL] = {" == ", " != ", COMPARISON},
    [OP_MIN] = {.sign = "min"},
    [OP_MAX] = {.sign = "max"},
    [OP_RESIDENT] = {.sign = "blocks_per_sm"},
};

typedef struct {
    Text text;
    const Term *terms;
    size_t width;
    const char *const *names; // by term, or NULL
    uint32_t most_size;       // a larger term goes by its name, if it has one
    bool is_exact;            // it shows each conversion that a proof does not leave out
    bool may_wrap;            // the term in hand is under a test, a narrow cast or a small mask
} Writer;

static void write_term(Writer *writer, Formula formula, Binding around);

static void write_number(Writer *writer, Wide number) {
    text_printf(&writer->text, "%s%" PRIu64, number < 0 ? "-" : "",
                (uint64_t)(number < 0 ? -number : number));
}

static void write_infix(Writer *writer, const Term *term, const char *sign, Binding own, Binding around) {
    const Term *right = &writer->terms[term->operands[1]];
    const bool is_bracketed = own < around || (own == BITS && around != LOOSE);
    text_add(&writer->text, is_bracketed ? "(" : "");
    write_term(writer, term->operands[0], own == BITS ? TIGHT : own);
    if (term->op == OP_ADD && right->op == OP_NUMBER && right->range.low < 0) {
        text_add(&writer->text, " - ");
        write_number(writer, -right->range.low);
    } else {
        text_add(&writer->text, sign);
        write_term(writer, term->operands[1], own == BITS ? TIGHT : own + 1);
    }
    text_add(&writer->text, is_bracketed ? ")" : "");
}

static const char *name_for(const Writer *writer, Formula formula) {
    const Term *term = &writer->terms[formula];
    return writer->names && term->op != OP_NUMBER && (term->size > writer->most_size || term->op == OP_LOST)
               ? writer->names[formula]
               : NULL;
}

static void write_negation(Writer *writer, Formula formula, Binding around) {
    const Term *term = &writer->terms[formula];
    if (spellings[term->op].opposite && !name_for(writer, formula)) {
        write_infix(writer, term, spellings[term->op].opposite, COMPARISON, around);
    } else {
        text_add(&writer->text, "!");
        write_term(writer, formula, TIGHT);
    }
}

// One of its arms is 0 or 1.
static void write_logic(Writer *writer, const Term *term, Binding around) {
    const bool is_negated = term->operands[1] == FORMULA_ZERO || term->operands[2] == FORMULA_ONE;
    const Binding own =
        term->operands[1] == FORMULA_ZERO || term->operands[2] == FORMULA_ZERO ? BOTH : EITHER;
    text_add(&writer->text, own < around ? "(" : "");
    (is_negated ? write_negation : write_term)(writer, term->operands[0], own);
    text_add(&writer->text, own == BOTH ? " && " : " || ");
    write_term(writer, term->operands[term->operands[1] <= FORMULA_ONE ? 2 : 1], own);
    text_add(&writer->text, own < around ? ")" : "");
}

static void write_choice(Writer *writer, const Term *term, Binding around) {
    if (range_within(term->range, (Range){0, 1}) &&
        (term->operands[1] <= FORMULA_ONE || term->operands[2] <= FORMULA_ONE)) {
        write_logic(writer, term, around);
    } else {
        text_add(&writer->text, around > CHOICE ? "(" : "");
        for (size_t i = 0; i < 3; i++) {
            text_add(&writer->text, i == 1 ? " ? " : i ? " : " : "");
            write_term(writer, term->operands[i], i == 2 ? CHOICE : EITHER);
        }
        text_add(&writer->text, around > CHOICE ? ")" : "");
    }
}

// Proofs leave out the inputs with which a conversion changes a value, so most need not be shown. But they
// take a cast to a few bits to wrap on purpose, and so whatever is under one, under a small mask, or under a
// test.
static bool wraps_on_purpose(const Term *term) {
    return term->op == OP_LESS || term->op == OP_EQUAL ||
           (term->op == OP_AND && range_within(term->range, (Range){0, SMALL_MASK})) ||
           (term->op == OP_WRAP && term->type.bits && term->type.bits <= SMALL_BITS);
}

static void write_conversion(Writer *writer, const Term *term, Binding around) {
    const bool is_shown = term->op == OP_WRAP && term->type.bits > 1 &&
                          (wraps_on_purpose(term) || (writer->is_exact && writer->may_wrap));
    if (is_shown)
        text_printf(&writer->text, "%sint%d_t(", term->type.sign == SIGN_UNSIGNED ? "u" : "",
                    term->type.bits);
    write_term(writer, term->operands[0], is_shown ? LOOSE : around);
    text_add(&writer->text, is_shown ? ")" : "");
}

static void write_term(Writer *writer, Formula formula, Binding around) {
    const Term *term = &writer->terms[formula];
    const Term *first = &writer->terms[term->operands[0]];
    if (writer->text.length > writer->width)
        return;
    const bool may_wrap = writer->may_wrap;
    writer->may_wrap |= wraps_on_purpose(term);
    if (name_for(writer, formula)) {
        text_add(&writer->text, name_for(writer, formula));
    } else if (term->op == OP_NUMBER) {
        write_number(writer, term->range.low);
    } else if (!operation_arity(term->op)) {
        text_add(&writer->text, term->op == OP_INPUT  ? term->name
                                : term->op == OP_FACT ? fact_name(term->tag)
                                                      : "?");
    } else if (operation_arity(term->op) == 1) {
        write_conversion(writer, term, around);
    } else if (term->op == OP_IF) {
        write_choice(writer, term, around);
    } else if (term->op == OP_EQUAL && term->operands[1] == FORMULA_ZERO &&
               range_within(first->range, (Range){0, 1})) {
        write_negation(writer, term->operands[0], around);
    } else if (term->op == OP_ROOT) {
        text_add(&writer->text, term->operands[1] ? "ceil(sqrt(" : "floor(sqrt(");
        write_term(writer, term->operands[0], LOOSE);
        text_add(&writer->text, "))");
    } else if (spellings[term->op].binding) {
        write_infix(writer, term, spellings[term->op].sign, spellings[term->op].binding, around);
    } else {
        text_printf(&writer->text, "%s(", spellings[term->op].sign);
        write_infix(writer, term, ", ", LOOSE, LOOSE);
        text_add(&writer->text, ")");
    }
    writer->may_wrap = may_wrap;
}

const char *formula_named_text(Arena *arena, const Terms *terms, Formula formula, size_t width,
                               const char *const *names, bool is_exact) {
    Writer writer = {{.arena = arena},           terms->items,        width, names,
                     terms->items[formula].size, .is_exact = is_exact};
    for (;; writer.most_size /= 2) {
        text_truncate(&writer.text, 0);
        write_term(&writer, formula, LOOSE);
        if (writer.text.length <= width)
            return text_string(&writer.text);
        if (!names || !writer.most_size)
            return NULL;
    }
}

const char *formula_text(Arena *arena, const Terms *terms, Formula formula, size_t width) {
    return formula_named_text(arena, terms, formula, width, NULL, false);
}

const char *formula_inputs_text(Arena *arena, const Terms *terms, Formula formula) {
    const FormulaList leaves = formula_leaves(arena, terms, formula);
    Strings names = {0};
    for (size_t i = 0; i < leaves.count && names.count <= MAX_NAMED_INPUTS; i++) {
        const char *name = terms->items[leaves.items[i]].name;
        if (name && !strings_contain(&names, name))
            PUSH(arena, &names, names.count == MAX_NAMED_INPUTS ? "..." : name);
    }
    return strings_join(arena, names, ", ");
}
