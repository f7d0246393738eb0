#include "trace/signature.h"

#include "kernel/name.h"
#include "util/text.h"

static Sign sign_of(const char *type) {
    const bool is_unsigned = string_skip(&type, "unsigned ");
    const bool is_integer = word_in(type, "int long") || string_equals(type, "long long");
    return !is_integer ? SIGN_EITHER : is_unsigned ? SIGN_UNSIGNED : SIGN_SIGNED;
}

// The symbol does not list `this`, and a small structure may come in two registers of one name.
static bool is_listed(const Function *function, size_t position) {
    const char *name = function->parameters.items[position].variable.name;
    return position ? !name || !string_equals(name, function->parameters.items[position - 1].variable.name)
                    : !string_equals(name, "this");
}

uint64_t signature_references(Arena *arena, const Symbol *callee, size_t count) {
    if (!string_starts_with(callee->name, "_Z"))
        return 0;
    const Strings declared = name_parameters(arena, callee->name);
    const bool has_this = string_starts_with(callee->name, "_ZN") && count > declared.count;
    uint64_t references = has_this;
    for (size_t i = has_this; count == declared.count + has_this && i < count && i < 64; i++)
        references |= (uint64_t)string_ends_with(declared.items[i - has_this], "&") << i;
    return references;
}

const IntType *signature_types(Arena *arena, const Function *function) {
    const size_t count = function->parameters.count;
    IntType *types = NEW(arena, IntType, count + 1);
    size_t listed = 0;
    bool lacks_sign = false;
    for (size_t i = 0; i < count; i++) {
        types[i] = function->parameters.items[i].variable.type.integer;
        lacks_sign |= types[i].sign == SIGN_EITHER;
        listed += is_listed(function, i);
    }
    const Strings declared = lacks_sign ? name_parameters(arena, function->symbol->name) : (Strings){0};
    for (size_t i = 0, next = 0; declared.items && declared.count == listed && i < count; i++) {
        const char *type = is_listed(function, i) ? declared.items[next++] : "";
        types[i].sign = types[i].sign == SIGN_EITHER ? sign_of(type) : types[i].sign;
    }
    return types;
}
