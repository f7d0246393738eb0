// What has been written to each object, and what code out of sight may have done to it.
//
// An object *escapes* when its address goes where the tracer does not follow, as into `scanf("%d", &n)`. From
// then on each call out of sight, and each store through an unknown pointer, *clobbers* it.
#pragma once

#include "trace/addressing.h"

typedef enum {
    WROTE_VALUE,
    WROTE_INPUTS, // code out of sight did
    WROTE_LOST,
} WriteKind;

typedef struct Write {
    const struct Write *earlier; // to the same object
    const Address *address;
    int64_t size;
    WriteKind kind;
    Formula value; // for the other kinds, it is only the cause
    Condition guard;
    uint32_t time;
} Write;

typedef LIST(const Write *) Writes;

struct Memory *memory_new(Arena *arena);
// Forgets all writes and clobbers: one root's are not another's past.
void memory_begin_root(Tracer *tracer);
// The root's writes, in order.
Writes memory_journal(const Tracer *tracer);
void memory_store(Tracer *tracer, Formula pointer, int64_t size, WriteKind kind, Formula value);
// A handle for what lies there now.
Formula memory_copy(Tracer *tracer, const Address *address);
// Whatever the value points to escapes, and whatever that points to.
void memory_escape(Tracer *tracer, Formula value);
void memory_escape_contents(Tracer *tracer, Object *object);
// `store` is the place that was stored to, which spares its own object and other fields; or NULL.
void memory_clobber(Tracer *tracer, const Address *store);
// The time of the last clobber, before `time`, that may have reached the address; or 0.
uint32_t memory_last_clobber(Tracer *tracer, const Address *address, uint32_t time);

// Where the leaf that was read at this address is kept, so that reading it again gives the same one.
Formula *memory_reading(Tracer *tracer, const Address *address, uint64_t since, uint64_t how);
