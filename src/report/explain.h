// The answers of `nvcc-guard explain`.
#pragma once

#include "gpu/gpu.h"
#include "report/report.h"

// The results hold one kernel, on this GPU, with one launch.
typedef struct {
    Results results;
    Gpu gpu;
    bool knows_static_smem;
} Answer;

typedef LIST(Answer) Answers;

// As text, and as a page with plots.
void explain_text(const Report *report, Answers answers);
void explain_page(const Report *report, Answers answers);
// "sm_86: a block of 256 fits". It is printable.
const char *explain_headline(Arena *arena, const Answer *answer, size_t name_width);
// The text that follows the findings. The report's results are an answer's, and its kernel has figures.
void explain_figures(const Report *report, const Gpu *gpu, bool with_chart);
// Whether such a kernel's registers were not given, and could change the answer.
bool explain_needs_registers(const KernelResult *kernel, const Gpu *gpu);
void explain_rule(const Report *report, RuleId rule);
void explain_rules(const Report *report);
// The text of docs/rules.md.
void explain_rules_markdown(const Report *report);
