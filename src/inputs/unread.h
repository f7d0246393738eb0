// Files that may hold kernels or launches, and were passed over.
#pragma once

#include "results/finding.h"

typedef struct {
    const char *path;
    FindingKind kind;
    const char *cause;
} UnreadFile;

typedef LIST(UnreadFile) Unread;

static inline Details unread_details(const UnreadFile *file) {
    return (Details){RULE_UNCHECKED, file->kind, .place.file = file->path, .text = file->cause};
}
