// A site is a launch, an opt-in or a query in nvcc's host code. Each becomes a call of probe.hpp, and a
// launch gets a number by which the tracer reports it:
//
//     k<<<g, b>>>(x)    becomes    (nvcc_guard::configure(1, g, b), k(x), nvcc_guard_fire())
#pragma once

#include "infer/outline.h"

typedef enum { SITE_CHEVRONS, SITE_LAUNCH_CALL, SITE_OTHER } SiteKind;

static inline bool site_kind_launches(SiteKind kind) {
    return kind == SITE_CHEVRONS || kind == SITE_LAUNCH_CALL;
}

typedef struct {
    SiteKind kind;
    Span span;         // the whole expression
    size_t name;       // the token that names the runtime's function
    Span arguments;    // that function's
    Span kernel;       // for chevrons, the expression that is called
    const char *probe; // the function of probe.hpp that takes the runtime's place
} Site;

typedef LIST(Site) Sites;

// In the order of the text. Launches count only in the user's code; the rest, in system headers too.
Sites sites_find(const Tokens *tokens, const Outline *outline);
void site_probe(Tokens *tokens, const Site *site, size_t number);
