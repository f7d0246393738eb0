#include "report/markup.h"

void markup_add_text(Text *markup, const char *text) {
    static const char *const entities[UINT8_MAX + 1] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\n'] = "&#10;"};
    for (; *text; text++) {
        if (entities[(uint8_t)*text])
            text_add(markup, entities[(uint8_t)*text]);
        else
            text_add_char(markup, *text);
    }
}
