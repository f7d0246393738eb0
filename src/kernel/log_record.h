// Recognises one record of ptxas, nvlink, the driver's JIT or cuobjdump in a cleaned log.
#pragma once

#include "launch/figures.h"
#include "util/bytes.h"

typedef enum {
    RECORD_ENTRY,           // Compiling entry function NAME for ARCH
    RECORD_PROPERTIES,      // Function properties for NAME
    RECORD_LINK_PROPERTIES, // Function properties for NAME:
    RECORD_FRAME,           // N bytes stack frame, ...
    RECORD_USED,            // Used N registers, ...
    RECORD_LINK_USED,       // used N registers, ...
    RECORD_DUMP_ARCH,       // arch = ARCH
    RECORD_DUMP_FUNCTION,   // Function NAME: REG:N ...
} RecordKind;

typedef struct {
    RecordKind kind;
    Bytes name; // may hold line breaks
    ArchId arch;
    Needs needs;
    int64_t smem_overlap; // the M of "N+M bytes smem", where N may already count it
} Record;

// Reads the record that starts at *text, if one does, and moves past it. A line break counts as a space.
bool log_record_read(const char **text, Record *record);
