#include "util/spelling.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_COMPARED = 128 };

static bool same(char a, char b) {
    return a == b || tolower((uint8_t)a) == tolower((uint8_t)b);
}

size_t spelling_distance(const char *a, const char *b, size_t limit) {
    while (*a && same(*a, *b)) {
        a++;
        b++;
    }
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    while (a_length && b_length && same(a[a_length - 1], b[b_length - 1])) {
        a_length--;
        b_length--;
    }
    if (a_length > b_length + limit || b_length > a_length + limit)
        return limit + 1;
    if (a_length > MAX_COMPARED || b_length > MAX_COMPARED)
        return MIN(MAX(a_length, b_length), limit + 1);

    size_t rows[3][MAX_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], rows[(i - 2) % 3][j - 2] + 1);
            least = MIN(least, row[j]);
        }
        if (least > limit)
            return limit + 1;
    }
    return MIN(rows[a_length % 3][b_length], limit + 1);
}

bool nearest_offer(Nearest *nearest, const char *candidate) {
    if (nearest->best && nearest->distance == 0)
        return false;
    const size_t limit = nearest->best ? nearest->distance - 1 : SIZE_MAX / 4;
    const size_t distance = spelling_distance(nearest->word, candidate, limit);
    if (distance > limit)
        return false;
    nearest->best = candidate;
    nearest->distance = distance;
    return true;
}
