// The kernels and their launches, as the data of src/report/page/check.js, which describes it.
#pragma once

#include "report/short_names.h"
#include "results/summary.h"

// JSON that can stand in a <script> element, whatever its strings hold.
const char *html_kernels(ShortNames *names, TargetSummaries targets);
