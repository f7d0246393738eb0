// Text within XML and HTML.
#pragma once

#include "util/text.h"

// The text is printable but for line breaks, which a parser would make spaces in an attribute.
void markup_add_text(Text *markup, const char *text);
