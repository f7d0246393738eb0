// Text laid out for a terminal: colours, wrapped lines and tables.
#pragma once

#include "report/report.h"

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define MAGENTA "\033[1;35m"
#define GREEN "\033[1;32m"
#define CYAN "\033[1;36m"
#define RESET "\033[0m"

enum { MAX_COLUMNS = 8 };

// Its cells are printable. A NULL one ends it.
typedef struct {
    const char *cells[MAX_COLUMNS + 1];
} TableRow;

typedef LIST(TableRow) Table;

// The colour, or "" if the report has none.
const char *layout_paint(const Report *report, const char *colour);
// Writes printable text, broken at spaces to fit `width`, or whole if that is 0. Later lines have `hang`.
void layout_wrapped(const Report *report, size_t width, size_t indent, size_t hang, const char *text);
// The first row is the heading. The columns between the first `names` and the last are figures. On a
// terminal the first is shortened to fit, and a last cell that is still too long goes under its row.
void layout_table(const Report *report, Table table, size_t names);
