// What each kind of finding says. A {name} is filled in from its details, by wording.c.
#pragma once

#include "results/finding.h"

typedef struct {
    const char *headline;
    const char *reason; // ends the headline, after a colon
    const char *detail;
    const char *note;
    const char *fixes[3];  // after those that its details hold
    bool rests_on_figures; // a note says what kind they are
} Phrases;

extern const Phrases phrases[FOUND_COUNT];
