// Which of a module's images the driver would load on each target.
#pragma once

#include "check/judge.h"

typedef enum {
    CHOICE_IMAGE,
    CHOICE_DISPUTED, // desktop code on a Tegra GPU, or the reverse
    CHOICE_HIDDEN,   // the driver may compile PTX that is not in sight
    CHOICE_NONE,
} ChoiceKind;

typedef struct {
    Gpu gpu;
    ChoiceKind kind;
    size_t image;     // its position in the module, for the first two kinds
    bool is_reported; // as a GPU that this release does not know
} Choice;

typedef LIST(Choice) Choices;

static inline bool choice_has_image(const Choice *choice) {
    return choice->kind == CHOICE_IMAGE || choice->kind == CHOICE_DISPUTED;
}

bool choices_have_target(const Choices *choices, uint32_t number);
// For one GPU, with no estimate made.
Choice selection_choose_for(const Module *module, Gpu gpu);
// Where a target would run PTX, its estimate is added to the module's images, and serves any later call.
Choices selection_choose(Arena *scratch, Judge *judge, const Policy *policy, Module *module);
