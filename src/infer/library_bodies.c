#include "infer/library_bodies.h"

#include "infer/relevance.h"
#include "util/path.h"

// A string or a stream that has only these parameters runs none of the program's code.
#define TEXT_PARAMETERS "_CharT _CharT2 _Traits _Traits2 _Alloc _Allocator _ValueT"

static bool is_text_header(const char *path) {
    static const char *const parts[] = {"string", "stream", "locale", "char_traits", "random"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(path_name(path), parts[i]))
            return true;
    return false;
}

static bool takes_any_type(const Tokens *tokens, const Outline *outline, const Declaration *declaration) {
    for (size_t i = declaration->span.first; i < declaration->specifiers; i++)
        if (token_in(tokens, i, "class typename") && token_in(tokens, i - 1, "< ,") &&
            !token_in(tokens, i + 1, TEXT_PARAMETERS " = >"))
            return true;
    return declaration->enclosing_class != NO_CLASS &&
           takes_any_type(tokens, outline, &outline->items[declaration->enclosing_class]);
}

BodyNeed library_body_need(const Tokens *tokens, const Outline *outline, const Declaration *declaration) {
    if (declaration->owner == OWNER_CUB_OR_THRUST)
        return BODY_CALLS_BACK;
    if (declaration->owner != OWNER_STANDARD ||
        !is_text_header(tokens->list.items[declaration->span.end - 1].file->path))
        return BODY_NEEDED;
    return takes_any_type(tokens, outline, declaration) ? BODY_CALLS_BACK : BODY_NOT_NEEDED;
}

// The brace of a lambda or a local class that starts here, else 0.
static size_t callback_brace(const Tokens *tokens, size_t index, size_t end) {
    const bool is_class = token_in(tokens, index, "struct class union");
    const bool is_lambda = token_is(tokens, index, "[") && !token_is(tokens, index + 1, "[") &&
                           !token_in(tokens, index - 1, "[ ]") &&
                           (!token_word(tokens, index - 1)->is_name || token_is(tokens, index - 1, "return"));
    const size_t brace = is_class || is_lambda ? tokens_find(tokens, (Span){index, end}, "{ ; = ) ] }") : end;
    return brace < end && token_is(tokens, brace, "{") ? brace : 0;
}

// As in PyTorch's dispatch macros, `[&] { ... }()` is handed to nothing.
static bool is_called_at_once(const Tokens *tokens, size_t start, size_t brace) {
    const size_t after = token_after(tokens, brace);
    const bool is_bracketed =
        token_partner(tokens, start - 1) == after && token_is(tokens, after, ")") &&
        (!token_word(tokens, start - 2)->is_name || token_is(tokens, start - 2, "return")) &&
        !token_in(tokens, start - 2, "> ) ]");
    return token_is(tokens, after + is_bracketed, "(");
}

static void note_statics(const Tokens *tokens, size_t keyword, size_t end, Map *statics) {
    const Span statement = {keyword, tokens_find(tokens, (Span){keyword, end}, "; {")};
    if (tokens_find(tokens, statement, "constexpr") < statement.end)
        return;
    for (size_t i = statement.first; i < statement.end; i++)
        if (token_word(tokens, i)->is_name && token_in(tokens, i + 1, "= ; , [ ( { )"))
            map_add(statics, token_word(tokens, i)->text);
    // In `static struct { ... } name;` the name follows the braces.
    if (token_is(tokens, statement.end, "{"))
        map_add(statics, token_word(tokens, token_after(tokens, statement.end))->text);
}

// A function's own static counts too, since its first value is trusted as a file's is.
static bool has_relevant_lambda(const Tokens *tokens, const Declaration *declaration) {
    const Span span = declaration_own_tokens(declaration);
    Map statics = {.arena = tokens->arena};
    size_t callback_end = 0;
    for (size_t i = declaration->specifiers; i < span.end; i++) {
        if (i < callback_end) {
            if (token_is_relevant(tokens, i) || map_get(&statics, token_word(tokens, i)->text))
                return true;
            continue;
        }
        const size_t brace = declaration->kind == DECLARES_CLASS ? 0 : callback_brace(tokens, i, span.end);
        if (brace && !is_called_at_once(tokens, i, brace))
            callback_end = token_after(tokens, brace);
        else if (span_has(declaration->body, i) && token_in(tokens, i, "static thread_local"))
            note_statics(tokens, i, span.end, &statics);
    }
    return false;
}

// The names that those bodies could call.
static Map names_in_libraries(const Tokens *tokens, const Outline *outline) {
    Map names = {.arena = tokens->arena};
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (!declaration_is_function(declaration) ||
            library_body_need(tokens, outline, declaration) != BODY_CALLS_BACK)
            continue;
        for (size_t j = declaration->arguments.end; j < declaration->span.end; j++)
            if (token_word(tokens, j)->relevant_from)
                map_add(&names, token_word(tokens, j)->text);
    }
    return names;
}

static bool takes_class(const Tokens *tokens, const Declaration *function) {
    for (size_t i = function->arguments.first; i < function->arguments.end; i++)
        if (token_word(tokens, i)->names_class)
            return true;
    return false;
}

// Every constructor mentions its class, which is relevant if any member is.
static bool mentions_relevant_name_but(const Tokens *tokens, Span span, const Word *left_out) {
    for (size_t i = span.first; i < span.end; i++)
        if (token_is_relevant(tokens, i) && token_word(tokens, i) != left_out)
            return true;
    return false;
}

// A template calls operators, constructors and destructors without naming them. It finds other functions by
// name, as members or through their arguments' classes.
static bool may_be_called_back(const Tokens *tokens, const Outline *outline, size_t index, const bool *kept,
                               const Map *names) {
    const Declaration *function = &outline->items[index];
    const bool is_inside = function->enclosing_class != NO_CLASS;
    const Word *owner = is_inside ? outline->items[function->enclosing_class].name : function->member_of;
    if (is_inside ? !kept[function->enclosing_class] : owner && !owner->is_used)
        return false;
    // A member's default value belongs to the constructors.
    if (!declaration_is_function(function))
        return is_inside && function->kind != DECLARES_CLASS && tokens_mention(tokens, function->span, "= {");
    const Declaration *first =
        function->member_of ? outline_find(outline, function->member_of->class_at) : NULL;
    // One that other files can call is traced whoever calls it here.
    const bool is_exported =
        !is_inside && !function->is_template && !(first ? first : function)->in_unnamed_namespace &&
        !tokens_mention(tokens, declaration_head(function), "static inline constexpr __inline__ __inline");
    if (!function->body.end || is_exported || !mentions_relevant_name_but(tokens, function->span, owner))
        return false;
    return !function->name || function->name == owner ||
           (map_get(names, function->name->text) && (is_inside || owner || takes_class(tokens, function)));
}

bool callbacks_are_relevant(const Tokens *tokens, const Outline *outline, const bool *kept) {
    const Map names = names_in_libraries(tokens, outline);
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (!owner_comes_with_compiler(declaration->owner) &&
            ((declaration->is_relevant && may_be_called_back(tokens, outline, i, kept, &names)) ||
             (kept[i] && has_relevant_lambda(tokens, declaration))))
            return true;
    }
    return false;
}
