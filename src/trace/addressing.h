// How places in memory are told apart, which is all that differs between the compilers once ir/ has read
// them. Clang gives each field's offset, so a place is a range of bytes. GCC gives none, so a place is a path
// of fields and indices, such as `.block.x`.
#pragma once

#include "trace/address.h"

// How a place that is read lies to one that was written.
typedef enum {
    LIES_APART,
    LIES_EXACTLY,
    LIES_WITHIN,
    LIES_AROUND, // it takes in several writes, as when Clang loads two fields as one number
    LIES_ACROSS, // they may overlap in any way
} Overlap;

// Sizes are as in ir/program.h.
typedef struct {
    const Address *address;
    int64_t size;
} Extent;

typedef struct {
    // For two places in one object, whose indices are known.
    Overlap (*overlap)(const Tracer *tracer, Extent read, Extent written);
    // Where an address within `from` lies in a copy of it at `to`.
    const Address *(*move)(Tracer *tracer, const Address *address, const Address *from, const Address *to);
    // In its object; negative if that is not known.
    int64_t (*offset)(const Address *address, int64_t size);
    // Whether the `bytes` of two places in one object count from the same start.
    bool (*share_base)(const Address *a, const Address *b);
    // Whether a store to one field cannot reach another, whatever points to them.
    bool (*fields_differ)(const Tracer *tracer, Extent store, const Field *loaded);
    // The innermost member that holds the address, and is no base class. It has no address if there is none.
    Extent (*member_at)(Tracer *tracer, const Address *address);
    // Whether `bytes` counts from the object's start. Then a small structure may be passed as one number.
    bool counts_bytes;
} Addressing;

const Addressing *addressing_of(const Tracer *tracer);
const Address *address_field(Tracer *tracer, const Address *address, Field *field);
// `stride` is as in DO_INDEX.
const Address *address_index(Tracer *tracer, const Address *address, Formula index, int64_t stride);
// In a path, turns the bytes that were added to a pointer into elements of this size.
const Address *address_settle(Tracer *tracer, const Address *address, int64_t size);
Overlap address_overlap(const Tracer *tracer, Extent read, Extent written);
// In a path: whether `inner` is part of what lies at `outer`.
bool address_contains(Extent outer, const Address *inner);
