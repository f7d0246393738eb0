// The statements from the choice to the launch are copied once for each arm, with the conditions that lead to
// it taken as given. Each copy is then a real path through the program, on which kernel, block and shared
// memory fold together. That holds only for a straight line: a branch on the way might test the same
// condition in a way that the compiler cannot see, and pair one arm with the other's kernel. There the block
// stays unknown.
#include "infer/choice.h"

enum { MAX_CONDITIONS = 7, MAX_BRACKET_DEPTH = 8, MAX_COPIED_TOKENS = 1000 };

#define CONTROL_WORDS "{ if else for while do switch try catch case default"

typedef LIST(Span) Spans;

// An arm is reached if a condition has this value, within the arm of an outer choice if there is one.
typedef struct Arm {
    Span condition;
    bool value;
    const struct Arm *outer;
} Arm;

typedef struct {
    LIST(const Arm *) list; // those that hold no further choice
    size_t conditions;
} Arms;

// The statements of the site's block, up to and with the site's own. An `else` counts as one by itself.
static Spans statements_up_to(const Tokens *tokens, const Site *site) {
    Spans statements = {0};
    size_t brace = token_enclosing(tokens, site->name);
    while (token_is(tokens, brace, "("))
        brace = token_enclosing(tokens, brace);
    if (!token_is(tokens, brace, "{"))
        return statements;
    const size_t end = token_partner(tokens, brace);
    for (size_t first = brace + 1; first <= site->name;) {
        const bool is_directive = *token_word(tokens, first)->text == '#';
        const char *enders = is_directive || token_in(tokens, first, CONTROL_WORDS) ? "; {" : ";";
        size_t last = first;
        while (last < end && !token_in(tokens, last, enders))
            last = token_after(tokens, last);
        if (last >= end)
            return (Spans){0};
        PUSH(tokens->arena, &statements, (Span){first, token_after(tokens, last)});
        first = LAST(&statements)->end;
    }
    return statements;
}

static Span argument(const Tokens *tokens, Span arguments, size_t position) {
    for (; position > 0; position--)
        arguments.first = tokens_find(tokens, arguments, ",") + 1;
    return (Span){arguments.first, tokens_find(tokens, arguments, ",")};
}

static void add_names(const Tokens *tokens, Span span, Map *names) {
    for (size_t i = span.first; i < span.end; i++)
        if (token_word(tokens, i)->is_name)
            map_add(names, token_word(tokens, i)->text);
}

// `T name = ...`, `T name(...)`, `T name{...}`, or an assignment, which cudafe++ writes `(name.x) = ...`.
static bool sets_any(const Tokens *tokens, Span statement, const Map *names) {
    if (token_in(tokens, statement.first, CONTROL_WORDS))
        return false;
    Span target = {statement.first + 1, token_partner(tokens, statement.first)};
    if (!token_is(tokens, statement.first, "(")) {
        target.end = tokens_find(tokens, statement, "= ( {");
        target.first = target.end - 1;
    } else if (!token_is(tokens, target.end + 1, "=")) {
        return false;
    }
    for (size_t i = target.first; i < target.end; i++)
        if (map_get(names, token_word(tokens, i)->text))
            return true;
    return false;
}

// A copy may hold no jump, label or static variable, and no call whose launches would be probed with it.
static bool can_copy(const Tokens *tokens, Span statement) {
    for (size_t i = statement.first; i < statement.end; i++)
        if (token_word(tokens, i)->names_launcher || *token_word(tokens, i)->text == '#')
            return false;
    return !token_is(tokens, statement.first + 1, ":") &&
           !tokens_mention(tokens, statement, "return break continue goto case default static");
}

static void add_choice(const Tokens *tokens, Span span, size_t question, const Arm *outer, Arms *arms);

static void add_arm(const Tokens *tokens, Span span, Arm arm, Arms *arms) {
    Arm *lasting = NEW(tokens->arena, Arm, 1);
    *lasting = arm;
    while (token_is(tokens, span.first, "(") && token_after(tokens, span.first) == span.end)
        span = (Span){span.first + 1, span.end - 1};
    const size_t question = tokens_find(tokens, span, "?");
    if (question < span.end && arms->conditions < MAX_CONDITIONS)
        add_choice(tokens, span, question, lasting, arms);
    else
        PUSH(tokens->arena, &arms->list, lasting);
}

// The question mark is outside all of the span's brackets. cudafe++ puts a nested choice in parentheses.
static void add_choice(const Tokens *tokens, Span span, size_t question, const Arm *outer, Arms *arms) {
    Span condition = {span.first, question};
    for (size_t before; (before = tokens_find(tokens, condition, ", = += -= *= /= |=")) < question;)
        condition.first = before + 1;
    const size_t colon = tokens_find(tokens, (Span){question + 1, span.end}, ": ?");
    if (condition.first == question || colon == span.end || !token_is(tokens, colon, ":")) {
        if (outer)
            PUSH(tokens->arena, &arms->list, outer);
        return;
    }
    arms->conditions++;
    const size_t end = tokens_find(tokens, (Span){colon + 1, span.end}, ", ;");
    add_arm(tokens, (Span){question + 1, colon}, (Arm){condition, true, outer}, arms);
    add_arm(tokens, (Span){colon + 1, end}, (Arm){condition, false, outer}, arms);
}

// The arms of the span's first choice that is not in template arguments or a lambda.
static Arms find_arms(const Tokens *tokens, Span span, size_t depth) {
    Arms arms = {0};
    const size_t question = tokens_find(tokens, span, "?");
    if (question < span.end) {
        add_choice(tokens, span, question, NULL, &arms);
        return arms;
    }
    for (size_t i = span.first; i < span.end && !arms.list.count && depth < MAX_BRACKET_DEPTH;
         i = token_after_arguments(tokens, i)) {
        const Span inside = {i + 1, token_partner(tokens, i)};
        if (token_in(tokens, i, "( {") && !tokens_mention(tokens, inside, ";"))
            arms = find_arms(tokens, inside, depth + 1);
    }
    return arms;
}

static const char *write_copies(Tokens *tokens, const Site *site, size_t number, Span copied, Arms arms) {
    Text text = {.arena = tokens->arena};
    for (size_t i = 0; i < arms.list.count; i++) {
        site_probe(tokens, site, number, true);
        for (const Arm *arm = arms.list.items[i]; arm; arm = arm->outer)
            tokens_wrap(tokens, arm->condition,
                        string_printf(tokens->arena, " ::nvcc_guard::only_if(%d, (bool)(", arm->value), "))");
        text_printf(&text, "if (::nvcc_guard::takes_copy(%zu, %zu)) {", number, i);
        tokens_write(tokens, copied, &text);
        text_add(&text, "__builtin_trap(); }\n");
        tokens_restore(tokens, copied);
    }
    return text_string(&text);
}

ChoiceCopies choice_copies(Tokens *tokens, const Site *site, size_t number) {
    const Spans statements = site->kind == SITE_ATTRIBUTE ? (Spans){0} : statements_up_to(tokens, site);
    if (!statements.count || token_in(tokens, LAST(&statements)->first, CONTROL_WORDS))
        return (ChoiceCopies){0};
    Span copied = *LAST(&statements);
    if (tokens_mention(tokens, (Span){copied.first, site->span.first}, "? && || :"))
        return (ChoiceCopies){0};

    Map names = {.arena = tokens->arena};
    Arms arms = {0};
    if (site->kind == SITE_CONFIG_CALL) {
        map_add(&names, "blockDim");
    } else {
        const Span block = argument(tokens, site->arguments, site->kind == SITE_CHEVRONS ? 1 : 2);
        add_names(tokens, block, &names);
        arms = find_arms(tokens, block, 0);
    }
    for (size_t i = statements.count - 1; !arms.list.count && i-- > 0;) {
        const Span statement = statements.items[i];
        copied.first = statement.first;
        if (copied.end - copied.first > MAX_COPIED_TOKENS || !can_copy(tokens, statement))
            break;
        if (sets_any(tokens, statement, &names) && !tokens_mention(tokens, statement, "constexpr")) {
            add_names(tokens, statement, &names);
            arms = find_arms(tokens, statement, 0);
        }
    }
    if (!arms.list.count)
        return (ChoiceCopies){0};
    return (ChoiceCopies){write_copies(tokens, site, number, copied, arms), copied.first};
}
