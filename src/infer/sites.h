// The launches and opt-ins in nvcc's host code, and the edits that turn each into a call of the probe.
#pragma once

#include "infer/outline.h"

typedef enum { SITE_CHEVRONS, SITE_LAUNCH_CALL, SITE_CONFIG_CALL, SITE_ATTRIBUTE } SiteKind;

typedef struct {
    SiteKind kind;
    Span span;         // the whole expression
    size_t name;       // the token that names the runtime's function
    Span arguments;    // that function's
    Span kernel;       // for chevrons, the expression that is called
    const char *probe; // the function of probe.hpp that takes the runtime's place
} Site;

typedef LIST(Site) Sites;

// In the order of the text. Launches count only in the user's code; opt-ins, in system headers too.
Sites sites_find(const Tokens *tokens, const Outline *outline);
// With `ask_address`, chevrons can also tell a kernel that is defined in another file or held in a variable.
void site_probe(Tokens *tokens, const Site *site, size_t number, bool ask_address);
