#include "infer/openmp.h"

static const char repeat[] =
    "for (int nvcc_guard_first = 1; nvcc_guard_first || nvcc_guard_lost(); nvcc_guard_first = 0)";

static bool has_any(Strings words, const char *wanted) {
    for (size_t i = 0; i < words.count; i++)
        if (word_in(words.items[i], wanted))
            return true;
    return false;
}

void openmp_rewrite(Tokens *tokens) {
    for (size_t i = 0; i < tokens->directives.count; i++) {
        Token *token = &tokens->list.items[tokens->directives.items[i]];
        const char *directive = token->text;
        if (!string_skip(&directive, "#pragma omp "))
            continue;
        const Strings words = string_split(tokens->arena, directive, " \t(),");
        if (has_any(words, "private firstprivate lastprivate threadprivate linear reduction sections section "
                           "single master masked task taskloop target"))
            continue;
        token->text =
            has_any(words, "parallel teams") && !has_any(words, "for loop distribute") ? repeat : "";
    }
}
