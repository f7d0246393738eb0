// Whole numbers between two bounds, and what each operation makes of them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Holds every signed and unsigned 64-bit value, so that only a conversion wraps.
typedef __int128 Wide;

typedef struct {
    Wide low;
    Wide high;
} Range;

// A bound beyond half of this stands for "no bound".
#define WIDE_LIMIT ((Wide)1 << 100)
#define RANGE_ALL ((Range){-WIDE_LIMIT, WIDE_LIMIT})
#define RANGE_EMPTY ((Range){1, 0})

typedef enum { SIGN_SIGNED, SIGN_UNSIGNED, SIGN_EITHER } Sign;

// With no bits, it is some type of at most 64.
typedef struct {
    uint8_t bits;
    Sign sign;
} IntType;

#define TYPE_BOOL ((IntType){1, SIGN_UNSIGNED})
#define TYPE_ANY ((IntType){0, SIGN_SIGNED})

typedef enum {
    OP_NUMBER,
    OP_INPUT,
    OP_LOST,
    OP_FACT,
    OP_WRAP, // to a type, as a conversion does
    OP_FIT,  // has no value outside its type, as signed arithmetic has none
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_MIN,
    OP_MAX,
    OP_LESS,
    OP_EQUAL,
    OP_RESIDENT, // the blocks that an SM holds, of these threads and this dynamic shared memory
    OP_ROOT,     // the square root of the first, rounded up if the second is 1 and else down
    OP_IF,
    // No finished formula has these two.
    OP_HANDLE,    // something that is no number, such as an address
    OP_OF_KERNEL, // a value that holds for one kernel
    OP_COUNT,
} Operation;

static inline Wide wide_min(Wide a, Wide b) {
    return a < b ? a : b;
}

static inline Wide wide_max(Wide a, Wide b) {
    return a > b ? a : b;
}

static inline Range range_of(Wide number) {
    return (Range){number, number};
}

static inline bool range_is_empty(Range range) {
    return range.low > range.high;
}

static inline bool range_is_point(Range range) {
    return range.low == range.high;
}

static inline bool range_within(Range inner, Range outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline Range range_meet(Range a, Range b) {
    return (Range){wide_max(a.low, b.low), wide_min(a.high, b.high)};
}

Range range_join(Range a, Range b);
Range range_of_type(IntType type);
Range range_wrap(Range range, IntType type);
// For an operation of two operands. Two points give a point, or nothing where C gives no value.
Range range_apply(Operation op, Range a, Range b);
// Takes from the operands some of the values that cannot give this result.
void range_narrow_operands(Operation op, Range result, Range *a, Range *b);
