// What a query gives spreads by name, through assignments, initialisers, results and arguments:
//
//     static int ask() { int v; cudaDeviceGetAttribute(&v, ...); return v; }       v, and so ask
//     Solver::Solver(int size) : room(ask() - 1024), n(size) {}                    room, but not n
//
// Two classes' fields of one name count as one. A name too many can only leave a failure unchecked.
#include "infer/queried.h"

#include "infer/declared.h"
#include "infer/limits.h"
#include "launch/figures.h"

// These write to their first argument, and to their second if that is an address.
static const char *const queries[] = {
    "cudaDeviceGetAttribute", "cudaGetDeviceProperties", "cudaFuncGetAttributes",
    "cudaOccupancy",          "cudaMemGetInfo",          "cudaDeviceGetLimit",
    "cuDeviceGetAttribute",   "cuFuncGetAttribute",      "cuOccupancy",
    "cuMemGetInfo",           "cuDeviceTotalMem",        "cuDeviceComputeCapability"};
#define DESCRIPTIONS "cudaDeviceProp cudaFuncAttributes"
#define ASSIGNMENTS "= += -= *= /= |= &="

// What a caller passes does not count for the function's result, or one min(n, limit) would mark every min().
typedef enum { PLAIN, PASSED, ASKED } Origin;

typedef struct {
    const Tokens *tokens;
    Map lasting;   // the set of fields, variables and functions that come from a query
    Map locals;    // an Origin, by local_key
    Map passed_to; // by a function's name: a uint64_t with a bit for each argument that came from one
    Map filled_by; // the same for each argument that the function sets from one
    const Declaration *holder;
    size_t holder_hops; // through how many other declarations a query's result came to it
    Map own_names;      // the holder's parameters and locals -> their Origin
    size_t found;
} Spread;

static Origin stronger(Origin a, Origin b) {
    return a > b ? a : b;
}

static void note_hops(Spread *spread, const char *name) {
    Word *word = map_get(&spread->tokens->words, name);
    const uint8_t hops = (uint8_t)figure_min((int64_t)spread->holder_hops + 1, UINT8_MAX);
    if (word && (!word->query_hops || word->query_hops > hops)) {
        word->query_hops = hops;
        spread->found++;
    }
}

static void add_lasting(Spread *spread, const char *name) {
    spread->found += map_add(&spread->lasting, name);
    note_hops(spread, name);
}

static Origin *local_at(const Spread *spread, size_t index) {
    return token_in(spread->tokens, index - 1, ". -> ::")
               ? NULL
               : map_get(&spread->own_names, token_word(spread->tokens, index)->text);
}

static Origin origin_of(const Spread *spread, Span span) {
    Origin origin = PLAIN;
    for (size_t i = span.first; i < span.end && i < span.first + MAX_QUERIED_TOKENS; i++) {
        const Word *word = token_word(spread->tokens, i);
        const Origin *local = word->is_name ? local_at(spread, i) : NULL;
        if (word->is_name)
            origin = stronger(origin, local ? *local : map_get(&spread->lasting, word->text) ? ASKED : PLAIN);
    }
    return origin;
}

// The name of what is written by an expression that ends before `end`: `room` in `&(this->room[i])`.
static size_t target_before(const Tokens *tokens, size_t end) {
    size_t i = end - 1;
    while (token_in(tokens, i, ") ]"))
        i = (token_is(tokens, i, "]") ? token_partner(tokens, i) : i) - 1;
    return i;
}

static void mark(Spread *spread, size_t name, Origin origin) {
    // Every dim3 has these fields, so it is the whole of this one that is marked.
    if (token_in(spread->tokens, name, "x y z") && token_is(spread->tokens, name - 1, "."))
        name = target_before(spread->tokens, name - 1);
    Origin *local = local_at(spread, name);
    if (!origin || !token_word(spread->tokens, name)->is_name)
        return;
    if (!local) {
        add_lasting(spread, token_word(spread->tokens, name)->text);
    } else if (*local < origin) {
        *local = origin;
        spread->found++;
    }
}

static void mark_assigned(Spread *spread, size_t sign, Origin origin) {
    const Span names = bound_names(spread->tokens, sign - 1);
    for (size_t i = names.first; i < names.end; i++)
        mark(spread, i, origin);
    if (!names.end)
        mark(spread, target_before(spread->tokens, sign), origin);
}

static size_t expression_end(const Tokens *tokens, size_t first) {
    const size_t end = (size_t)figure_min((int64_t)tokens->list.count, (int64_t)first + MAX_QUERIED_TOKENS);
    return tokens_find(tokens, (Span){first, end}, "; , ) ] }");
}

static bool is_query(const char *name) {
    for (size_t i = 0; *name == 'c' && i < COUNT_OF(queries); i++)
        if (string_starts_with(name, queries[i]))
            return true;
    return false;
}

static void add_position(Spread *spread, Map *positions, const char *function, size_t position) {
    uint64_t *set = MAP_OBTAIN(positions, function, uint64_t);
    spread->found += !(*set >> position & 1);
    *set |= (uint64_t)1 << position;
    note_hops(spread, function);
}

static bool has_position(const Map *positions, const char *function, size_t position) {
    const uint64_t *set = map_get(positions, function);
    return set && *set >> position & 1;
}

// `Solver solver(limit)` calls the constructor.
static void read_call(Spread *spread, size_t name) {
    const Tokens *tokens = spread->tokens;
    const size_t callee = token_is_declared(tokens, name) ? declared_type(tokens, name) : name;
    const char *text = token_word(tokens, callee)->text;
    const size_t close = token_partner(tokens, name + 1);
    for (size_t i = name + 2, position = 0, end; i < close && position < 64; i = end + 1, position++) {
        end = tokens_find(tokens, (Span){i, close}, ",");
        if (is_query(text) ? !position || (position == 1 && token_is(tokens, i, "&"))
                           : has_position(&spread->filled_by, text, position))
            mark(spread, target_before(tokens, end), ASKED);
        else if (origin_of(spread, (Span){i, end}) == ASKED)
            add_position(spread, &spread->passed_to, text, position);
    }
}

// The end of the `if` or `switch`, with any `else`. It may stop short where the braces are left out.
static size_t choice_end(const Tokens *tokens, size_t body, size_t limit) {
    size_t end = body;
    for (size_t arms = 0; arms < MAX_QUERIED_ARMS && (!arms || token_is(tokens, end, "else")); arms++)
        end = token_after(tokens, tokens_find(tokens, (Span){end, limit}, "; {"));
    return end;
}

static void read_statements(Spread *spread, Span span) {
    const Tokens *tokens = spread->tokens;
    const Declaration *holder = spread->holder;
    size_t chosen_until = 0; // a query decides whether the code up to here runs
    for (size_t i = span.first; i < span.end; i++) {
        const bool is_name = token_word(tokens, i)->is_name;
        const Origin by_choice = i < chosen_until ? ASKED : PLAIN;
        const Span brackets = {i + 1, token_after(tokens, i + 1)};
        if (!is_name && token_in(tokens, i, ASSIGNMENTS)) {
            const Span value = {i + 1, expression_end(tokens, i + 1)};
            mark_assigned(spread, i, stronger(by_choice, origin_of(spread, value)));
        } else if (token_is(tokens, i, "return")) {
            const Span value = {i + 1, expression_end(tokens, i + 1)};
            if (holder->name && value.end > value.first && origin_of(spread, value) == ASKED)
                add_lasting(spread, holder->name->text);
        } else if (is_name && token_in(tokens, i, "if switch")) {
            if (!by_choice && origin_of(spread, brackets) == ASKED)
                chosen_until = choice_end(tokens, brackets.end, span.end);
        } else if (is_name && token_in(tokens, i + 1, "( {")) {
            const bool is_initialiser = i < holder->body.first && token_in(tokens, i - 1, ": ,");
            if (is_initialiser && origin_of(spread, brackets))
                add_lasting(spread, token_word(tokens, i)->text);
            else if (token_is_declared(tokens, i))
                mark(spread, i, origin_of(spread, brackets));
            read_call(spread, i);
        }
    }
}

static void declare(Spread *spread, size_t name) {
    const Tokens *tokens = spread->tokens;
    const char *text = token_word(tokens, name)->text;
    if (declaration_is_function(spread->holder) && name >= spread->holder->arguments.first)
        *map_slot(&spread->own_names, text) =
            MAP_OBTAIN(&spread->locals, local_key(tokens->arena, spread->holder, text), Origin);
    if (token_in(tokens, declared_type(tokens, name), DESCRIPTIONS))
        mark(spread, name, ASKED);
}

// Declares the names that follow a declarator, as `b` does in `int a = 1, b;`.
static void declare_others(Spread *spread, size_t name) {
    const Tokens *tokens = spread->tokens;
    const size_t limit = name + MAX_QUERIED_TOKENS;
    for (size_t i = expression_end(tokens, name);
         i < limit && token_is(tokens, i, ",") && token_word(tokens, i + 1)->is_name &&
         token_in(tokens, i + 2, "= , ; [");
         i = expression_end(tokens, i + 1))
        declare(spread, i + 1);
}

// Takes in what the callers pass, and tells them what the function writes through a pointer or a reference.
static void exchange_parameters(Spread *spread) {
    const Tokens *tokens = spread->tokens;
    const Declaration *function = spread->holder;
    const Span all = function->arguments;
    const size_t first = all.first + token_is(tokens, all.first, "(");
    for (size_t i = first, position = 0, end; i < all.end && position < 64; i = end + 1, position++) {
        end = tokens_find(tokens, (Span){i, all.end}, ", )");
        const size_t name = tokens_find(tokens, (Span){i, end}, "=") - 1;
        const Origin *origin = name > i ? local_at(spread, name) : NULL;
        if (origin && has_position(&spread->passed_to, function->name->text, position))
            mark(spread, name, PASSED);
        if (origin && *origin == ASKED && token_in(tokens, name - 1, "* &"))
            add_position(spread, &spread->filled_by, function->name->text, position);
    }
}

static void read_declaration(Spread *spread, const Declaration *declaration) {
    const Tokens *tokens = spread->tokens;
    const Span span = declaration->span;
    const bool is_function = declaration_is_function(declaration);
    spread->holder = declaration;
    spread->own_names = (Map){.arena = tokens->arena};
    // A product looks like a pointer's declaration, so within a body that takes an initialiser.
    for (size_t i = span.first; i < span.end; i++) {
        const Span names = bound_names(tokens, i);
        for (size_t j = names.first; j < names.end; j += 2)
            declare(spread, j);
        if (token_is_declared(tokens, i) &&
            (i < declaration->body.first || !is_function || !token_in(tokens, i - 1, "* & && >") ||
             token_is(tokens, i + 1, "="))) {
            declare(spread, i);
            declare_others(spread, i);
        }
    }
    read_statements(spread, is_function ? (Span){declaration->arguments.end, span.end} : span);
    if (is_function && declaration->name)
        exchange_parameters(spread);
    // A static outlasts its function's call, and the tracer knows it by its plain name.
    for (size_t i = declaration->body.first; i < declaration->body.end; i++) {
        const size_t end =
            token_is(tokens, i, "static") ? tokens_find(tokens, (Span){i, span.end}, "= ; ( [ {") : 0;
        if (end && origin_of(spread, (Span){end - 1, end}))
            add_lasting(spread, token_word(tokens, end - 1)->text);
    }
}

// 0 if the declaration makes a query itself, and SIZE_MAX if nothing in it comes of one.
static size_t hops_to(const Spread *spread, const Declaration *declaration) {
    size_t least = SIZE_MAX;
    for (size_t i = declaration->span.first; least && i < declaration->span.end; i++) {
        const Word *word = token_word(spread->tokens, i);
        if (word->query_hops && word->query_hops < least)
            least = word->query_hops;
        if (word->text[0] == 'c' && word->text[1] == 'u' &&
            (is_query(word->text) || word_in(word->text, DESCRIPTIONS)))
            least = 0;
    }
    return least;
}

static bool is_in_reach(const Spread *spread, const Declaration *declaration) {
    const Tokens *tokens = spread->tokens;
    if (tokens->files.count && tokens->list.items[declaration->span.end - 1].file == tokens->files.items[0])
        return spread->holder_hops < SIZE_MAX;
    return spread->holder_hops <=
           (declaration->is_generic ? MAX_QUERIED_TEMPLATE_HOPS : MAX_QUERIED_HEADER_HOPS);
}

Map queried_find(const Tokens *tokens, const Outline *outline) {
    const Map empty = {.arena = tokens->arena};
    Spread spread = {tokens, empty, empty, empty, .filled_by = empty};
    for (size_t round = 0, before = SIZE_MAX; round < MAX_QUERIED_ROUNDS && spread.found != before; round++) {
        before = spread.found;
        for (const Declaration *own = outline->items; own && own < outline->items + outline->count; own++) {
            if (!declaration_is_programs(tokens, own) || own->kind == DECLARES_CLASS ||
                (!own->body.end && declaration_is_function(own)))
                continue;
            spread.holder_hops = hops_to(&spread, own);
            if (is_in_reach(&spread, own))
                read_declaration(&spread, own);
        }
    }
    return spread.lasting;
}
