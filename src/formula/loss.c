#include "formula/loss.h"

#include <pthread.h>

#include "util/text.h"

static Loss plain_losses[LOSS_COUNT];

static void fill_plain_losses(void) {
    for (LossReason reason = 0; reason < LOSS_COUNT; reason++)
        plain_losses[reason].reason = reason;
}

const Loss *loss_of(LossReason reason) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_plain_losses);
    return &plain_losses[reason];
}

const Loss *loss_keep(Arena *arena, const Loss *loss) {
    Loss *copy = COPY(arena, loss);
    if (copy) {
        copy->place.file = loss->place.file ? string_copy(arena, loss->place.file) : NULL;
        copy->detail = loss->detail ? string_copy(arena, loss->detail) : NULL;
    }
    return copy;
}
