// The calls of cudaFuncSetAttribute that the tracer has come to. Only attributes.c and the files about the
// opt-in look inside.
#pragma once

#include "trace/attributes.h"

// Values of cudaFuncAttribute.
enum {
    MAX_DYNAMIC_SHARED_MEMORY_SIZE = 8,
    REQUIRED_CLUSTER_WIDTH = 11,
    NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14,
    // The others up to this one bear on no limit: 9 and 15 are preferences, and 10 cannot be set.
    LAST_KNOWN_ATTRIBUTE = 15,
};

typedef struct {
    Formula kernel;
    Formula attribute;
    Formula value;
    Formula status;
    Condition guard;
    Condition is_unread; // cudaGetLastError has not yet cleared its status
    Moment moment;
    Place place;
    size_t clobbers; // how many calls out of sight came before it
    bool is_of_later_toolkit;
    bool is_one_time; // a static's initialiser makes it
    enum { FALLBACK_UNKNOWN, FALLBACK_NONE, FALLBACK_FOUND } fallback;
    struct Leftover *leftover; // opt_in.c's, once it is needed
} Attribute;

typedef LIST(Attribute *) AttributeList;

// A call that asks for a kernel's limit on dynamic shared memory, or obeys it.
typedef struct {
    Moment moment;
    Formula smem; // the size that it asks about, or 0
} Query;

struct Attributes {
    AttributeList list;
    NumberMap positions; // from 1, by status
    LIST(AttributeList) of_kernels;
    NumberMap kernel_positions; // in `of_kernels`, from 1
    AttributeList of_unknown;   // whose kernel is not known, and so may be any
    NumberMap launching_roots;  // a set of a root and a site that it launches at
    LIST(Query) queries;
    NumberMap devices;    // the set of the inputs that are the current device's number
    Map flags;            // the names of what outlives a call, and code with an opt-in writes to
    size_t widened_turns; // when the current root began
    size_t first_unread;  // cudaGetLastError tells of none before this one
    size_t initializers;  // of statics, that are running
    bool has_hook;
    bool may_miss_some;
};

// Those that may set this attribute of the kernel, in the order in which they were found.
AttributeList attributes_on(Tracer *tracer, Arena *arena, Formula kernel, int64_t which);
// NULL unless the leaf is the status of one.
Attribute *attribute_of_status(const Tracer *tracer, Formula status);
