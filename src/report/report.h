// Results, rendered. Each format is one function, and a row in the table in report.c.
#pragma once

#include <stdio.h>

#include "results/results.h"

typedef struct {
    Arena *arena;
    FILE *out;              // the caller checks it for errors
    const Results *results; // sorted
    size_t width;           // the terminal's, or 0 if `out` is not one
    bool colour;
} Report;

typedef struct {
    const char *name;
    void (*write)(const Report *report);
} Format;

// NULL, with an error that lists the formats, if there is none of that name.
const Format *format_find(Arena *arena, const char *name, Error *error);

void report_text(const Report *report);
void report_summary(const Report *report);

void report_ceilings(const Report *report);
void report_html(const Report *report);
void report_markdown(const Report *report);
void report_sarif(const Report *report);
void report_junit(const Report *report);
void report_github(const Report *report);
void report_gitlab(const Report *report);
