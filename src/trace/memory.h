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
    Formula value;    // for the other kinds, it is only the cause
    const Loss *loss; // of WROTE_LOST
    Condition guard;
    uint32_t time;
} Write;

typedef LIST(const Write *) Writes;

typedef struct {
    Extent store; // where it stored, which spares that object and other fields. Without an address, it spares
                  // nothing.
    Condition guard;
    uint32_t time;
    Place place;
} Clobber;

struct Memory *memory_new(Arena *arena);
// Forgets all writes and clobbers: one root's are not another's past.
void memory_begin_root(Tracer *tracer);
// The root's writes, in order.
Writes memory_journal(const Tracer *tracer);
void memory_store(Tracer *tracer, Formula pointer, int64_t size, Formula value);
void memory_store_inputs(Tracer *tracer, Formula pointer, int64_t size, Formula cause);
void memory_store_lost(Tracer *tracer, Formula pointer, int64_t size, Loss loss, Formula cause);
// A handle for what lies there now.
Formula memory_copy(Tracer *tracer, const Address *address);
// Whatever the value points to escapes, and whatever that points to.
void memory_escape(Tracer *tracer, Formula value);
// For a reference, or a method's `this`. If it is to a member, the rest of the object stays in sight.
void memory_escape_referent(Tracer *tracer, Formula reference);
// The same for the addresses that the object holds, but not for the object. The reason is for any kernel
// among them.
void memory_escape_contents(Tracer *tracer, Object *object, LossReason reason);
// Only the kernels that can be reached from the value escape. `seen` is a set of the values that are done.
void memory_escape_kernels(Tracer *tracer, Formula value, NumberMap *seen);
// Whether an object of this frame, or of an outer one, has escaped since that time. One that `new` made after
// `made_by` does not count.
bool memory_has_escaped(const Tracer *tracer, size_t depth, uint32_t made_by, uint32_t since);
// Code out of sight runs.
void memory_clobber(Tracer *tracer);
// The last clobber, before `time`, that may have reached what lies there. Its time is 0 if there is none.
Clobber memory_last_clobber(Tracer *tracer, Extent read, uint32_t time);

// Where the leaf that was read at this address is kept, so that reading it again gives the same one.
Formula *memory_reading(Tracer *tracer, const Address *address, uint64_t since, uint64_t how);
