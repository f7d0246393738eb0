// Declarations, types and operands. An operand such as `this_3(D)->blockD.12.xD.7` names a place in memory,
// and is read as a chain of instructions: the pointer, its field `block`, and that one's field `x`.
#include "ir/gcc.h"

#include "ir/limits.h"
#include "util/text.h"

// A typedef that is neither here nor told by the source is an integer of some size.
static const struct {
    const char *names;
    IntType type;
} integer_names[] = {
    {"int int32_t", {32, SIGN_SIGNED}},
    {"uint uint32_t", {32, SIGN_UNSIGNED}},
    {"int64_t ptrdiff_t ssize_t", {64, SIGN_SIGNED}},
    {"size_t sizetype uint64_t uintptr_t", {64, SIGN_UNSIGNED}},
    {"int16_t", {16, SIGN_SIGNED}},
    {"uint16_t ushort", {16, SIGN_UNSIGNED}},
    {"int8_t", {8, SIGN_SIGNED}},
    {"uint8_t", {8, SIGN_UNSIGNED}},
    {"bool _Bool", {1, SIGN_UNSIGNED}},
};

// Only at the end, since a copy of a variable named D is D.8_18.
static const char *uid_in(const char *name) {
    const char *dot = strrchr(name, '.');
    const bool is_uid =
        dot && dot > name && dot[-1] == 'D' && is_digit(dot[1]) && !dot[1 + strspn(dot + 1, "0123456789")];
    return is_uid ? dot - 1 : NULL;
}

static const char *without_uid(Arena *arena, const char *name) {
    return uid_in(name) ? string_slice(arena, name, (size_t)(uid_in(name) - name)) : name;
}

const char *gcc_source_name(Arena *arena, const char *name) {
    const char *version = strrchr(name, '_');
    name = uid_in(name) || !version ? without_uid(arena, name)
                                    : string_slice(arena, name, (size_t)(version - name));
    return *name && !strpbrk(name, ".<") ? name : NULL;
}

static Type plain_type_of(Arena *arena, const char *text) {
    Type type = {0};
    if (strpbrk(text, "*&"))
        return POINTER_TYPE;
    const char *bit_field = strstr(text, "signed:");
    Wide bits;
    if (bit_field && (bit_field += strlen("signed:"), read_number(&bit_field, &bits)) && bits > 0 &&
        bits <= 64)
        return (Type){KIND_INTEGER,
                      .integer = {(uint8_t)bits, strstr(text, "unsigned:") ? SIGN_UNSIGNED : SIGN_SIGNED}};
    const Strings words = string_split(arena, text, " ");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = without_uid(arena, words.items[i]);
        if (word_in(word, "struct union"))
            return (Type){.kind = KIND_AGGREGATE};
        if (word_in(word, "complex __int128 _Float16") || string_starts_with(word, "vector("))
            return (Type){.kind = KIND_OTHER};
        if (word_in(word, "float double"))
            return (Type){KIND_OTHER, .precision = *word == 'f' ? FLOAT_PRECISION : DOUBLE_PRECISION};
        type.integer.sign = string_equals(word, "unsigned") ? SIGN_UNSIGNED : type.integer.sign;
        if (word_in(word, "long short") || (string_equals(word, "char") && strstr(text, "signed")))
            type.integer.bits = *word == 'l' ? 64 : *word == 's' ? 16 : 8;
        for (size_t j = 0; !type.integer.bits && j < COUNT_OF(integer_names); j++)
            if (word_in(word, integer_names[j].names))
                type.integer =
                    (IntType){integer_names[j].type.bits, type.integer.sign | integer_names[j].type.sign};
    }
    return type;
}

static Type type_of(const GccReader *reader, const char *text) {
    Arena *arena = reader->builder.arena;
    const Type type = plain_type_of(arena, text);
    const Strings words =
        type.kind == KIND_INTEGER && !type.integer.bits ? string_split(arena, text, " ") : (Strings){0};
    const char *meaning =
        words.count ? map_get(&reader->builder.program->source.typedefs, without_uid(arena, *LAST(&words)))
                    : NULL;
    return meaning ? plain_type_of(arena, meaning) : type;
}

static const char *structure_in(Arena *arena, const char *type) {
    const char *name = strstr(type, "struct ");
    return name ? string_slice(arena, name, strlen("struct ") + strcspn(name + strlen("struct "), " )")) : "";
}

static bool types_equal(Type a, Type b) {
    return a.kind == b.kind && a.integer.bits == b.integer.bits && a.integer.sign == b.integer.sign &&
           a.precision == b.precision;
}

static bool has_type(const Types *types, Type type) {
    for (size_t i = 0; i < types->count; i++)
        if (types_equal(types->items[i], type))
            return true;
    return false;
}

// What a pointer of this type points to. A plain char has no known sign, but a store to one has a known size.
static GccValue pointee_of(const GccReader *reader, const char *type) {
    const char *star = strrchr(type, '*') ? strrchr(type, '*') : strrchr(type, '&');
    const char *text = string_slice(reader->builder.arena, type, star ? (size_t)(star - type) : 0);
    GccValue pointee = {
        .type = type_of(reader, text), .is_place = true, .is_volatile = strstr(text, "volatile ")};
    if (pointee.type.kind == KIND_INTEGER && strstr(text, "charD."))
        pointee.type.integer.bits = 8;
    return pointee;
}

// Of variables that share a name, any may be meant.
static void note_pointer(GccReader *reader, const char *name, const char *type) {
    GccValue *known = MAP_OBTAIN(&reader->pointees, name, GccValue);
    GccValue own = pointee_of(reader, type);
    own.is_volatile |= known->is_volatile;
    own.type = !known->is_place || types_equal(known->type, own.type) ? own.type : (Type){0};
    *known = own;
}

GccValue gcc_declare(GccReader *reader, const char *declaration, Local *local) {
    Arena *arena = reader->builder.arena;
    const char *space = strrchr(declaration, ' ');
    const char *last = space ? space + 1 : declaration;
    const char *name = string_slice(arena, last, strcspn(last, "["));
    const char *type = string_slice(arena, declaration, (size_t)(last - declaration));
    *local = (Local){gcc_source_name(arena, name),
                     strchr(last, '[') ? (Type){.kind = KIND_AGGREGATE} : type_of(reader, type),
                     .is_volatile = strstr(type, "volatile ") && !strpbrk(type, "*&")};
    local->is_constant = local->type.kind == KIND_INTEGER && strstr(type, "const ");
    Types *types = MAP_OBTAIN(&reader->types, without_uid(arena, name), Types);
    if (local->type.kind != KIND_AGGREGATE && !has_type(types, local->type))
        PUSH(arena, types, local->type);
    const char *key = *without_uid(arena, name) ? without_uid(arena, name) : name;
    if (local->type.kind == KIND_POINTER)
        note_pointer(reader, key, type);
    void **known = map_slot(&reader->structures, key);
    *known =
        (void *)(*known && !string_equals(*known, structure_in(arena, type)) ? ""
                                                                             : structure_in(arena, type));
    if (!uid_in(name) && *name != '<')
        return (GccValue){0};
    const GccValue place = {builder_local(&reader->builder, *local), local->type, SIZE_WHOLE, true,
                            local->is_volatile};
    *map_slot(&reader->builder.values, name) = COPY(arena, &place);
    return place;
}

static const char *read_name(Arena *arena, const char **at) {
    const char *start = *at;
    if (string_skip(at, "<retval>") && **at != '_')
        return "<retval>";
    while (is_identifier_char(**at) || **at == '.' || **at == '$' || **at == '#' || **at & 0x80) {
        const bool is_uid = (*at)[0] == 'D' && (*at)[1] == '.' && is_digit((*at)[2]);
        *at += is_uid ? 2 + strspn(*at + 2, "0123456789") : 1;
        if (is_uid && **at != '_' && !string_starts_with(*at, "D."))
            break;
    }
    string_skip(at, "(D)");
    const char *name = string_slice(arena, start, (size_t)(*at - start));
    string_skip(at, "(ab)");
    return name;
}

// Two variables of one name may differ in type, and their SSA names do not say which is meant.
static const Types *possible_types(const GccReader *reader, const char *name) {
    const Types *own = map_get(&reader->types, name);
    const char *version = strrchr(name, '_');
    return own || !version
               ? own
               : map_get(&reader->types, string_slice(reader->builder.arena, name, (size_t)(version - name)));
}

const Types *gcc_settle_type(GccReader *reader, const char *text, Type operand, bool converts, Type *type) {
    const char *name = read_name(reader->builder.arena, &text);
    const Types *types = possible_types(reader, name);
    GccValue *kept = map_get(&reader->builder.values, name);
    if (!kept || !types || types->count < 2)
        return NULL;
    if (!operand.integer.bits || !has_type(types, operand) || (converts && types->count > 2))
        return types;
    *type = kept->type = converts ? types->items[types_equal(types->items[0], operand)] : operand;
    return NULL;
}

static GccValue named(GccReader *reader, const char *name) {
    Builder *builder = &reader->builder;
    Arena *arena = builder->arena;
    const GccValue *known = map_get(&builder->values, name);
    const char *version = strrchr(name, '_');
    GccValue value = {.size = SIZE_WHOLE, .is_place = true};
    if (known)
        return *known;
    if (string_equals(name, "<retval>")) {
        value.operand = builder_local(builder, (Local){0});
    } else if (version && is_digit(version[1]) && !uid_in(version)) {
        const Types *types = possible_types(reader, name);
        value = (GccValue){builder_register(builder, gcc_source_name(arena, name)),
                           .type = types && types->count == 1 ? types->items[0] : (Type){0}};
        if (string_ends_with(name, "(D)"))
            PUSH(arena, &reader->defaults, name);
    } else if (*name) {
        value.operand =
            (Operand){.kind = OPERAND_SYMBOL, .symbol = builder_symbol(builder, without_uid(arena, name))};
    }
    *map_slot(&builder->values, name) = COPY(arena, &value);
    return value;
}

static GccValue read_value(GccReader *reader, const char **at, size_t depth);

static GccValue place_at(Operand address, int64_t size) {
    return (GccValue){address, .size = size, .is_place = true};
}

// What the map has for the SSA name, or else for its variable.
static const void *declared(const GccReader *reader, const Map *map, const char *name) {
    const void *own = map_get(map, name);
    const char *variable = own ? NULL : gcc_source_name(reader->builder.arena, name);
    return variable ? map_get(map, variable) : own;
}

static bool is_of_structure(const GccReader *reader, const char *at, const char *structure) {
    Arena *arena = reader->builder.arena;
    const bool is_temporary = string_skip(&at, "&") && string_starts_with(at, "D.");
    const char *own = declared(reader, &reader->structures, read_name(arena, &at));
    return *at == ']' && *structure &&
           (is_temporary || (own && string_equals(without_uid(arena, own), without_uid(arena, structure))));
}

// MEM <TYPE> [(TYPE)POINTER + 4B]. A structure with padding at its end is assigned as an array of bytes, and
// then only its type says whether the pointer's whole object is meant, or a member.
static GccValue read_memory(GccReader *reader, const char **at, size_t depth) {
    const char *open = strstr(*at, "[(");
    if (!open)
        return (GccValue){0};
    const bool is_array = open > *at && memchr(*at, '[', (size_t)(open - *at));
    size_t unclosed = 1;
    for (*at = open + 2; **at && unclosed; ++*at)
        unclosed = unclosed + (**at == '(') - (**at == ')');
    const char *cast = string_slice(reader->builder.arena, open, (size_t)(*at - open));
    const bool is_bytes =
        strstr(cast, "{ref-all}") ||
        (is_array && !is_of_structure(reader, *at, structure_in(reader->builder.arena, cast)));
    Operand address = read_value(reader, at, depth + 1).operand;
    Wide offset = 0;
    if (string_skip(at, " + ") && read_number(at, &offset))
        address = EMIT(&reader->builder, ((Instruction){DO_INDEX, .size = 1}), address, NUMBER(offset));
    *at += strcspn(*at, "]");
    string_skip(at, "]");
    GccValue place = pointee_of(reader, cast + strlen("[("));
    place.operand = address;
    place.size = is_bytes ? SIZE_SOME_BYTES : 0;
    return place;
}

static GccValue read_primary(GccReader *reader, const char **at, size_t depth) {
    const char *start = *at;
    Wide number;
    if (read_number(at, &number)) {
        const bool is_real = **at == '.' || **at == 'e';
        *at += is_real ? strspn(*at, "0123456789.e+-") : 0;
        return (GccValue){.operand = is_real ? real_operand(start) : NUMBER(number)};
    }
    if (string_starts_with(*at, "MEM[") || string_starts_with(*at, "MEM <"))
        return read_memory(reader, at, depth);
    if (string_skip(at, "OBJ_TYPE_REF("))
        return read_value(reader, at, depth + 1);
    if (string_skip(at, "(")) {
        const GccValue inner = read_value(reader, at, depth + 1);
        return string_skip(at, ")") ? inner : (GccValue){0};
    }
    const bool is_pointed_at = string_skip(at, "*");
    const char *name = read_name(reader->builder.arena, at);
    const GccValue value = named(reader, name);
    // A star also marks a name that is spelled as the assembler has it.
    if (value.is_place || !(is_pointed_at || string_starts_with(*at, "->")))
        return value;
    const GccValue *pointee = declared(reader, &reader->pointees, name);
    GccValue place = pointee ? *pointee : place_at(NO_OPERAND, 0);
    place.operand = value.operand;
    return place;
}

static GccValue read_value(GccReader *reader, const char **at, size_t depth) {
    Builder *builder = &reader->builder;
    const bool is_address = string_skip(at, "&");
    if (depth > MAX_GCC_NESTING)
        return (GccValue){0};
    GccValue value = read_primary(reader, at, depth);
    bool is_volatile = value.is_volatile;
    for (bool follows_index = false; value.operand.kind != OPERAND_UNKNOWN;) {
        const bool is_field = string_skip(at, "->") || string_skip(at, ".");
        if (!is_field && !string_skip(at, "["))
            break;
        // Each further index of an array of arrays goes one level down, as a field does.
        if (is_field || follows_index) {
            const char *id = is_field ? read_name(builder->arena, at) : "";
            Field *field = MAP_OBTAIN(&builder->program->fields, id, Field);
            field->name = field->name ? field->name : gcc_source_name(builder->arena, id);
            field->is_array |= **at == '[' && is_field;
            field->is_base = is_field && !field->name && !string_starts_with(id, "_vptr");
            // The probe comes before the program's code, and names the fields of dim3 and of the device.
            field->is_runtimes |=
                builder->function && string_starts_with(builder->function->symbol->name, "nvcc_guard_");
            is_volatile |= field->name && !field->is_runtimes &&
                           map_get(&builder->program->source.volatiles, field->name);
            value =
                place_at(EMIT(builder, ((Instruction){DO_FIELD, .field = field}), value.operand), SIZE_WHOLE);
        }
        if (!is_field) {
            const Operand index = read_value(reader, at, depth + 1).operand;
            value = place_at(EMIT(builder, ((Instruction){.opcode = DO_INDEX}), value.operand, index), 0);
            *at += string_skip(at, "]") && **at == '{' ? strcspn(*at, "}") : 0;
            string_skip(at, "}");
        }
        follows_index = !is_field;
    }
    value.is_volatile = is_volatile;
    return is_address ? (GccValue){value.operand, .type = POINTER_TYPE} : value;
}

Operand gcc_unread(GccReader *reader, const char *text) {
    Arena *arena = reader->builder.arena;
    Operands operands = {0};
    for (bool is_quoted = false; *text;) {
        const char *name =
            is_quoted || is_digit(*text) || !is_identifier_char(*text) ? "" : read_name(arena, &text);
        if (*name &&
            (uid_in(name) || map_get(&reader->builder.values, name) || possible_types(reader, name))) {
            const Operand operand = named(reader, name).operand;
            PUSH(arena, &operands, operand);
        } else if (!*name) {
            is_quoted ^= *text == '"';
            text += is_quoted && *text == '\\' && text[1] ? 2 : 1;
        }
    }
    return builder_emit(&reader->builder, (Instruction){DO_UNKNOWN, .type = POINTER_TYPE}, operands.items,
                        operands.count);
}

// What is not understood is a place that a lost pointer points to, so that a store to it clobbers.
GccValue gcc_operand(GccReader *reader, const char *text) {
    const char *at = text;
    if (!*text || *text == '"' || string_starts_with(text, "&\"") || string_equals(text, "NULL"))
        return (GccValue){0};
    const GccValue value = read_value(reader, &at, 0);
    // A null pointer ends in B, a phi's operand in its block, and a virtual call's in its class.
    const bool is_read = (value.operand.kind || is_digit(text[*text == '-'])) && strchr("B(;", *at);
    return is_read ? value : place_at(gcc_unread(reader, text), SIZE_WHOLE);
}
