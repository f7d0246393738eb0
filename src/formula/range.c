// Interval arithmetic, forwards and backwards. Forwards, 1..10 * 2..3 is 2..30. Backwards, if x * 4 is in
// 100..200 then x is in 25..50. A result may hold values that cannot occur, but never lacks one that can:
// that is what makes a "no" from the search a proof. Division rounds towards zero, as in C.
#include "formula/range.h"

enum { MAX_SHIFT = 63, MAX_ROOT_BIT = 50, MAX_RESIDENT_BLOCKS = 64 };

Range range_join(Range a, Range b) {
    if (range_is_empty(a) || range_is_empty(b))
        return range_is_empty(a) ? b : a;
    return (Range){wide_min(a.low, b.low), wide_max(a.high, b.high)};
}

Range range_of_type(IntType type) {
    if (!type.bits)
        return (Range){INT64_MIN, UINT64_MAX};
    const Wide half = (Wide)1 << (type.bits - 1);
    return (Range){type.sign == SIGN_UNSIGNED ? 0 : -half, (type.sign == SIGN_SIGNED ? half : 2 * half) - 1};
}

Range range_wrap(Range range, IntType type) {
    const Range whole = range_of_type(type);
    if (range_is_empty(range) || range_within(range, whole))
        return range;
    const Wide modulus = (Wide)1 << type.bits;
    const Wide low = ((range.low - whole.low) & (modulus - 1)) + whole.low;
    const Range moved = {low, low + (range.high - range.low)};
    return type.bits && range_within(moved, whole) ? moved : whole;
}

static Range saturate(Range range) {
    return (Range){wide_max(wide_min(range.low, WIDE_LIMIT / 2), -WIDE_LIMIT),
                   wide_min(wide_max(range.high, -WIDE_LIMIT / 2), WIDE_LIMIT)};
}

static Wide times(Wide a, Wide b) {
    if (a == (int32_t)a && b == (int64_t)b)
        return a * b;
    const Wide most = a ? WIDE_LIMIT / (a < 0 ? -a : a) : WIDE_LIMIT;
    if (b >= -most && b <= most)
        return a * b;
    return (a < 0) == (b < 0) ? WIDE_LIMIT : -WIDE_LIMIT;
}

static Wide quotient(Wide a, Wide b) {
    return a / b;
}

static Wide floor_quotient(Wide a, Wide positive) {
    return a / positive - (a % positive < 0);
}

// For a function that only rises or only falls along each operand.
static Range corners(Wide (*function)(Wide, Wide), Range a, Range b) {
    if (range_is_empty(b))
        return RANGE_EMPTY;
    const Wide values[] = {function(a.low, b.low), function(a.low, b.high), function(a.high, b.low),
                           function(a.high, b.high)};
    return saturate((Range){wide_min(wide_min(values[0], values[1]), wide_min(values[2], values[3])),
                            wide_max(wide_max(values[0], values[1]), wide_max(values[2], values[3]))});
}

static Range divide(Range a, Range b) {
    return range_join(corners(quotient, a, range_meet(b, (Range){1, WIDE_LIMIT})),
                      corners(quotient, a, range_meet(b, (Range){-WIDE_LIMIT, -1})));
}

static Range remainder_of(Range a, Range b) {
    const Range whole = divide(a, b);
    if (range_is_empty(whole))
        return whole;
    if (range_is_point(whole) && range_is_point(b))
        return (Range){a.low - whole.low * b.low, a.high - whole.low * b.low};
    const Wide most = wide_max(b.high, -b.low) - 1;
    return (Range){wide_max(wide_min(a.low, 0), -most), wide_min(wide_max(a.high, 0), most)};
}

static Range powers_of_two(Range shift) {
    shift = range_meet(shift, (Range){0, MAX_SHIFT});
    return range_is_empty(shift) ? shift : (Range){(Wide)1 << shift.low, (Wide)1 << shift.high};
}

// The least run of low bits that covers the range's magnitudes.
static Wide mask_over(Range range) {
    Wide mask = 0;
    while (mask < range.high || -mask - 1 > range.low)
        mask = mask * 2 + 1;
    return mask;
}

static Range bitwise(Operation op, Range a, Range b) {
    if (range_is_point(a) && range_is_point(b))
        return range_of(op == OP_AND ? a.low & b.low : op == OP_OR ? a.low | b.low : a.low ^ b.low);
    const Wide cleared = a.low < 0 ? ~b.low : ~b.low & mask_over(a);
    if (op == OP_AND && range_is_point(b) && cleared >= 0 && !(cleared & (cleared + 1)))
        return (Range){a.low & b.low, a.high & b.low};
    if (op == OP_AND && (a.low >= 0 || b.low >= 0))
        return (Range){0, wide_min(a.low >= 0 ? a.high : WIDE_LIMIT, b.low >= 0 ? b.high : WIDE_LIMIT)};
    const Wide mask = mask_over(range_join(a, b));
    if (a.low < 0 || b.low < 0)
        return saturate((Range){-mask - 1, mask});
    return saturate((Range){op == OP_OR ? wide_max(a.low, b.low) : 0, mask});
}

static Wide root_of(Wide square, Wide rounds_up) {
    Wide root = 0;
    for (Wide bit = (Wide)1 << MAX_ROOT_BIT; bit; bit /= 2)
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    return square > WIDE_LIMIT / 2 ? WIDE_LIMIT : root + (rounds_up > 0 && root * root < square);
}

Range range_apply(Operation op, Range a, Range b) {
    if (range_is_empty(a) || range_is_empty(b))
        return RANGE_EMPTY;
    switch (op) {
    case OP_ADD:
        return saturate((Range){a.low + b.low, a.high + b.high});
    case OP_SUBTRACT:
        return saturate((Range){a.low - b.high, a.high - b.low});
    case OP_MULTIPLY:
        return corners(times, a, b);
    case OP_DIVIDE:
        return divide(a, b);
    case OP_REMAINDER:
        return remainder_of(a, b);
    case OP_SHIFT_LEFT:
        return corners(times, a, powers_of_two(b));
    case OP_SHIFT_RIGHT:
        return corners(floor_quotient, a, powers_of_two(b));
    case OP_MIN:
        return (Range){wide_min(a.low, b.low), wide_min(a.high, b.high)};
    case OP_MAX:
        return (Range){wide_max(a.low, b.low), wide_max(a.high, b.high)};
    case OP_LESS:
        return (Range){a.high < b.low, a.low < b.high};
    case OP_EQUAL:
        return (Range){a.low == b.high && a.high == b.low, !range_is_empty(range_meet(a, b))};
    case OP_RESIDENT:
        return (Range){0, MAX_RESIDENT_BLOCKS};
    case OP_ROOT:
        return a.high < 0 ? RANGE_EMPTY
                          : (Range){root_of(wide_min(a.low, WIDE_LIMIT / 2), b.low), root_of(a.high, b.high)};
    case OP_OF_KERNEL:
        return b;
    default:
        return bitwise(op, a, b);
    }
}

static void keep(Range *range, Wide low, Wide high) {
    *range = range_meet(*range, (Range){low > -WIDE_LIMIT / 2 ? low : -WIDE_LIMIT,
                                        high < WIDE_LIMIT / 2 ? high : WIDE_LIMIT});
}

static void leave_out(Range *range, Range point) {
    range->low += range_is_point(point) && range->low == point.low;
    range->high -= range_is_point(point) && range->high == point.low;
}

static void narrow_factor(Range product, Range *factor, Range other) {
    if (product.low > 0 && other.low == 0)
        other.low = 1;
    if (other.low < 1 || range_is_empty(other))
        return;
    if (product.low > -WIDE_LIMIT / 2)
        keep(factor, -floor_quotient(-product.low, product.low >= 0 ? other.high : other.low), WIDE_LIMIT);
    if (product.high < WIDE_LIMIT / 2)
        keep(factor, -WIDE_LIMIT, floor_quotient(product.high, product.high >= 0 ? other.low : other.high));
}

static void narrow_division(Range result, Range *a, Range *b) {
    leave_out(b, range_of(0));
    if (b->low < 1 || range_is_empty(*b))
        return;
    keep(a, result.low > 0 ? times(result.low, b->low) : times(result.low - 1, b->high) + 1,
         result.high < 0 ? times(result.high, b->low) : times(result.high + 1, b->high) - 1);
    if (result.low > 0)
        keep(b, 1, a->high / result.low);
}

void range_narrow_operands(Operation op, Range result, Range *a, Range *b) {
    const bool holds = result.low == 1;
    const Range first = *a;
    const Range second = *b;
    if (op == OP_ADD) {
        keep(a, result.low - second.high, result.high - second.low);
        keep(b, result.low - first.high, result.high - first.low);
    } else if (op == OP_SUBTRACT) {
        keep(a, result.low + second.low, result.high + second.high);
        keep(b, first.low - result.high, first.high - result.low);
    } else if (op == OP_MULTIPLY) {
        narrow_factor(result, a, second);
        narrow_factor(result, b, first);
    } else if (op == OP_DIVIDE) {
        narrow_division(result, a, b);
    } else if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) {
        keep(b, 0, MAX_SHIFT);
    } else if (op == OP_ROOT) {
        const Wide below = wide_max(result.low - 1, 0);
        keep(a, times(below, below), times(result.high + 1, result.high + 1));
    } else if (op == OP_MIN) {
        keep(a, result.low, second.low > result.high ? result.high : WIDE_LIMIT);
        keep(b, result.low, first.low > result.high ? result.high : WIDE_LIMIT);
    } else if (op == OP_MAX) {
        keep(a, second.high < result.low ? result.low : -WIDE_LIMIT, result.high);
        keep(b, first.high < result.low ? result.low : -WIDE_LIMIT, result.high);
    } else if (op == OP_LESS && range_is_point(result)) {
        keep(a, holds ? -WIDE_LIMIT : second.low, holds ? second.high - 1 : WIDE_LIMIT);
        keep(b, holds ? first.low + 1 : -WIDE_LIMIT, holds ? WIDE_LIMIT : first.high);
    } else if (op == OP_EQUAL && holds) {
        *a = *b = range_meet(first, second);
    } else if (op == OP_EQUAL && !result.high) {
        leave_out(a, second);
        leave_out(b, first);
    }
}
