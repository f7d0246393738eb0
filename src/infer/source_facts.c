#include "infer/source_facts.h"

#include "infer/enums.h"
#include "infer/members.h"
#include "infer/queried.h"
#include "infer/typedefs.h"

static void note_runtime_function(const Declaration *declaration, Map *functions) {
    const RuntimeFunction *known = declaration->name->runtime;
    *MAP_OBTAIN(functions, declaration->name->text, RuntimeKind) = known ? known->kind : RUNTIME_OTHER;
}

// A member that is not static has a parameter, its `this`.
static void note_result(const Tokens *tokens, const Outline *outline, const Declaration *function,
                        Map *const_results) {
    const Span type = {function->specifiers, function->arguments.first};
    if (function->kind != DECLARES_FUNCTION || !function->name || !function->body.end ||
        !token_in(tokens, function->arguments.first, ") void") ||
        !*tokens->list.items[function->body.first].text ||
        (function->enclosing_class != NO_CLASS && !tokens_mention(tokens, type, "static")))
        return;
    const size_t sign = tokens_find(tokens, type, "* &");
    const bool is_const = tokens_find(tokens, type, "const") < sign && sign < type.end &&
                          !tokens_mention(tokens, (Span){sign + 1, type.end}, "* & &&");
    const Word *owner = function->enclosing_class != NO_CLASS ? outline->items[function->enclosing_class].name
                                                              : function->member_of;
    const char *key =
        owner ? source_local_key(tokens->arena, owner->text, function->name->text) : function->name->text;
    const bool is_first = !map_get(const_results, key);
    bool *are_all = MAP_OBTAIN(const_results, key, bool);
    *are_all = is_const && (is_first || *are_all);
}

SourceFacts source_facts_find(const Tokens *tokens, const Outline *outline, Bytes preprocessed) {
    SourceFacts facts = {
        members_find(tokens, preprocessed), volatiles_find(tokens, outline), typedefs_find(tokens),
        {.arena = tokens->arena},           {.arena = tokens->arena},        enums_find(tokens, outline),
        queried_find(tokens, outline),      {.arena = tokens->arena}};
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (!owner_comes_with_compiler(declaration->owner))
            note_result(tokens, outline, declaration, &facts.const_results);
        if (declaration->is_runtime_function)
            note_runtime_function(declaration, &facts.runtime_functions);
        if (token_is(tokens, declaration->specifiers, "template") &&
            declaration->owner != OWNER_CUB_OR_THRUST)
            map_add(&facts.explicit_instantiations, declaration->name ? declaration->name->text : "operator");
    }
    return facts;
}
