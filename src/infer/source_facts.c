#include "infer/source_facts.h"

#include "infer/enums.h"
#include "infer/members.h"
#include "infer/queried.h"
#include "infer/typedefs.h"

static void note_runtime_function(const Declaration *declaration, Map *functions) {
    const RuntimeFunction *known = declaration->name->runtime;
    *MAP_OBTAIN(functions, declaration->name->text, RuntimeKind) = known ? known->kind : RUNTIME_OTHER;
}

SourceFacts source_facts_find(const Tokens *tokens, const Outline *outline, Bytes preprocessed) {
    SourceFacts facts = {
        members_find(tokens, preprocessed), volatiles_find(tokens, outline), typedefs_find(tokens),
        {.arena = tokens->arena},           {.arena = tokens->arena},        enums_find(tokens, outline),
        queried_find(tokens, outline)};
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        if (declaration->is_runtime_function)
            note_runtime_function(declaration, &facts.runtime_functions);
        if (token_is(tokens, declaration->specifiers, "template") &&
            declaration->owner != OWNER_CUB_OR_THRUST)
            map_add(&facts.explicit_instantiations, declaration->name ? declaration->name->text : "operator");
    }
    return facts;
}
