// These values only say what may be a witness, so it is safe to leave some out, as those are whose
// expressions are not understood.
#include "infer/enums.h"

#include <stdlib.h>

#include "infer/declared.h"
#include "infer/limits.h"
#include "ir/program.h"

// All the enums of one name, which may be in different scopes.
typedef struct {
    EnumUse latest;
    EnumUse common;
} EnumName;

typedef struct {
    const Tokens *tokens;
    Map types;       // EnumName, by name
    Map enumerators; // an int64_t, by name: the latest one's value
    Map uses;
    Map namesakes; // the set of keys that something else than an enum has
} Reader;

static bool evaluate(const Reader *reader, Span span, size_t depth, int64_t *value);

static bool evaluate_operand(const Reader *reader, Span span, size_t depth, int64_t *value) {
    const Tokens *tokens = reader->tokens;
    const char *last = token_word(tokens, span.end - 1)->text;
    if (token_is(tokens, span.first, "-")) {
        const bool is_known = evaluate(reader, (Span){span.first + 1, span.end}, depth + 1, value);
        *value = -*value;
        return is_known;
    }
    if (token_is(tokens, span.first, "(") && token_partner(tokens, span.first) == span.end - 1)
        return evaluate(reader, (Span){span.first + 1, span.end - 1}, depth + 1, value);
    if (span.end - span.first > 1 && !token_is(tokens, span.end - 2, "::"))
        return false;
    const int64_t *named = map_get(&reader->enumerators, last);
    const bool is_character = last[0] == '\'' && last[1] && last[2] == '\'';
    char *suffix = NULL;
    *value = named ? *named : is_character ? last[1] : is_digit(*last) ? strtoll(last, &suffix, 0) : 0;
    return named || is_character || (suffix && !suffix[strspn(suffix, "uUlL")] && *value <= UINT32_MAX);
}

// Knows numbers, earlier enumerators, and the operators with which flags and offsets are written.
static bool evaluate(const Reader *reader, Span span, size_t depth, int64_t *value) {
    static const char *const operators[] = {"|", "<<", "+", "*"}; // the loosest first
    *value = 0;
    if (span.first >= span.end || depth > MAX_ENUMERATOR_DEPTH)
        return false;
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        size_t at = span.first;
        while (at < span.end && !token_is(reader->tokens, at, operators[i]))
            at = token_after(reader->tokens, at);
        if (at >= span.end)
            continue;
        int64_t left;
        int64_t right;
        if (!evaluate(reader, (Span){span.first, at}, depth + 1, &left) ||
            !evaluate(reader, (Span){at + 1, span.end}, depth + 1, &right))
            return false;
        static const Operation operations[] = {OP_OR, OP_SHIFT_LEFT, OP_ADD, OP_MULTIPLY};
        const Range result = range_apply(operations[i], range_of(left), range_of(right));
        const bool is_known = range_is_point(result) && range_within(result, (Range){INT32_MIN, UINT32_MAX});
        *value = is_known ? (int64_t)result.low : 0;
        return is_known;
    }
    return evaluate_operand(reader, span, depth, value);
}

static EnumUse read_enumerators(Reader *reader, size_t brace) {
    const Tokens *tokens = reader->tokens;
    EnumUse use = {0};
    int64_t value = 0;
    bool is_known = true;
    for (size_t i = brace + 1, end; i < token_partner(tokens, brace); i = end + 1, value++) {
        end = tokens_find(tokens, (Span){i, token_partner(tokens, brace)}, ",");
        const size_t equals = tokens_find(tokens, (Span){i, end}, "=");
        is_known = equals < end ? evaluate(reader, (Span){equals + 1, end}, 0, &value) : is_known;
        *map_slot(&reader->enumerators, token_word(tokens, i)->text) =
            is_known ? COPY(tokens->arena, &value) : NULL;
        if (is_known && use.values.count && LAST(&use.values)->high + 1 == value)
            LAST(&use.values)->high = value;
        else if (is_known && use.values.count < MAX_ENUMERATOR_RUNS)
            PUSH(tokens->arena, &use.values, range_of(value));
    }
    return use;
}

static EnumUse in_common(Arena *arena, EnumUse a, EnumUse b) {
    EnumUse both = {0};
    for (size_t i = 0; i < a.values.count; i++)
        for (size_t j = 0; j < b.values.count && both.values.count < MAX_ENUMERATOR_RUNS; j++) {
            const Range shared = range_meet(a.values.items[i], b.values.items[j]);
            if (!range_is_empty(shared))
                PUSH(arena, &both.values, shared);
        }
    return both;
}

static void name_type(Reader *reader, size_t name, EnumUse use) {
    const char *text = token_word(reader->tokens, name)->text;
    const EnumName *earlier = map_get(&reader->types, text);
    const EnumName own = {use, earlier ? in_common(reader->tokens->arena, earlier->common, use) : use};
    if (token_word(reader->tokens, name)->is_name)
        *map_slot(&reader->types, text) = COPY(reader->tokens->arena, &own);
}

static void note_use(Reader *reader, const char *key, EnumUse use) {
    void **slot = map_slot(&reader->uses, key);
    use = *slot ? in_common(reader->tokens->arena, *(EnumUse *)*slot, use) : use;
    use.has_namesake = map_get(&reader->namesakes, key);
    *slot = COPY(reader->tokens->arena, &use);
}

// One with no enumerators is a kind of number, as std::byte is.
static void read_enum(Reader *reader, size_t keyword) {
    const Tokens *tokens = reader->tokens;
    const size_t brace = tokens_find(tokens, (Span){keyword, tokens->list.count}, "{ ; ) , = (");
    const size_t after = token_after(tokens, brace);
    if (!token_is(tokens, brace, "{") || after == brace + 2)
        return;
    const EnumUse use = read_enumerators(reader, brace);
    name_type(reader, keyword + 1 + token_in(tokens, keyword + 1, "class struct"), use);
    if (token_is(tokens, keyword - 1, "typedef"))
        name_type(reader, after, use);
    else if (token_word(tokens, after)->is_name)
        note_use(reader, token_word(tokens, after)->text, use);
}

static const EnumUse *enum_named_at(const Reader *reader, size_t index) {
    const EnumName *name = map_get(&reader->types, token_word(reader->tokens, index)->text);
    return !name ? NULL : token_is(reader->tokens, index - 1, "::") ? &name->common : &name->latest;
}

static void read_name(Reader *reader, const Declaration *holder, size_t index) {
    const Tokens *tokens = reader->tokens;
    const EnumUse *use = enum_named_at(reader, declared_type(tokens, index));
    const char *key = token_word(tokens, index)->text;
    if (declaration_is_function(holder) && index >= holder->arguments.first)
        key = local_key(tokens->arena, holder, key);
    if (use && token_is(tokens, holder->specifiers, "typedef")) {
        name_type(reader, index, *use);
    } else if (use) {
        note_use(reader, key, *use);
    } else {
        EnumUse *earlier = map_get(&reader->uses, key);
        map_add(&reader->namesakes, key);
        if (earlier)
            earlier->has_namesake = true;
    }
}

Map enums_find(const Tokens *tokens, const Outline *outline) {
    const Map empty = {.arena = tokens->arena};
    Reader reader = {tokens, empty, empty, empty, empty};
    const Word *keyword = map_get(&tokens->words, "enum");
    for (size_t own = 0; keyword && own < tokens->surviving.count; own++) {
        const size_t i = tokens->surviving.items[own];
        const Token *token = &tokens->list.items[i];
        if (token->word == keyword)
            read_enum(&reader, i);
        if (owner_comes_with_compiler(token->file->owner) || !token->word->is_name)
            continue;
        if (token_is(tokens, i - 1, "using") && token_is(tokens, i + 1, "=")) {
            const EnumUse *use =
                enum_named_at(&reader, tokens_find(tokens, (Span){i, tokens->list.count}, ";") - 1);
            if (use)
                name_type(&reader, i, *use);
        } else if (token_is_declared(tokens, i) &&
                   (token->file->owner == OWNER_USER || enum_named_at(&reader, declared_type(tokens, i))) &&
                   outline_find(outline, i)) {
            read_name(&reader, outline_find(outline, i), i);
        }
    }
    return reader.uses;
}
