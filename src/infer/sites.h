// A site is a launch, an opt-in or a query in nvcc's host code. Each becomes a call of probe.hpp, and a
// launch gets a number by which the tracer reports it:
//
//     k<<<g, b>>>(x)    becomes    (nvcc_guard::configure(1, g, b), k(x), nvcc_guard_fire())
#pragma once

#include "infer/outline.h"

typedef enum {
    SITE_LAUNCH,
    SITE_OTHER,   // an opt-in, a query or the making of a handle
    SITE_FOREIGN, // it cannot be about the program's kernels: it is CUB's, say, or takes a module's handle
    SITE_UNREAD,  // a call of a launch function that has no stand-in, or whose form is not understood
    SITE_NAMED,   // a launch function is named in some other way; the tracer sees where it goes
} SiteKind;

typedef struct {
    SiteKind kind;
    const RuntimeFunction *function;
    Span span;      // the whole expression
    size_t name;    // the token that names the function
    Span arguments; // the function's
    Span kernel;    // for chevrons, the expression that is called
} Site;

static inline bool site_may_launch(const Site *site) {
    return site->kind != SITE_OTHER && site->kind != SITE_FOREIGN;
}

typedef struct {
    Site *items;
    size_t count;
    size_t capacity;
    uint32_t traits; // of all the runtime's functions that the program names
} Sites;

// In the order of the text. Each token that names a launch function outside the toolkit's headers gives one,
// unless it is a member's or a declaration's name.
Sites sites_find(const Tokens *tokens, const Outline *outline);
// `number` is that of a launch.
void site_rewrite(Tokens *tokens, const Site *site, size_t number);
