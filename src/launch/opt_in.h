// A kernel's limit on dynamic shared memory is the amount of its last opt-in that the GPU granted, or the
// default if there was none. Which one that is often depends on calls that came before, so a launch has three
// formulas for it. For
//
//     if (bytes > 49152) opt_in(bytes);
//
// they are as follows, where bytes' is the argument of some earlier call:
//
//     most     bytes > 49152 ? bytes : none                  a launch that needs more fails
//     least    bytes > 49152 ? enough : max(bytes', 49153)   one that needs no more fits, and
//     stage    bytes > 49152 ? made : not made               where none is made, it must fit the default too
#pragma once

#include "formula/congruence.h"

// An amount is one of these, or a number of bytes.
#define OPT_IN_NONE (-1)
#define OPT_IN_ENOUGH ((int64_t)1 << 40)
// As the least, it says that the launch's figures themselves may differ with the opt-in, so none is proved.
#define OPT_IN_UNSURE (-2)

typedef enum {
    OPT_IN_NOT_MADE,  // the default may be in force
    OPT_IN_RAN_FIRST, // one is taken to have been made before this call
    OPT_IN_MADE,      // this call has made one
} OptInStage;

// An amount that the GPU refuses stands for the default.
typedef struct {
    Formula most;
    Formula least;
    Formula stage;
} OptIn;

// The state that has this amount, which may be none, and leaves no doubt.
OptIn opt_in_of_amount(Pool *pool, Formula amount);
// Any amount may be in force, or none. `lost` is a lost value, which says why.
OptIn opt_in_unknown(Pool *pool, Formula lost);
// The state in which one of either's amounts is in force.
OptIn opt_in_either(Pool *pool, OptIn a, OptIn b);
OptIn opt_in_if(Pool *pool, Formula condition, OptIn a, OptIn b);
// The limit with no opt-in.
Formula opt_in_default(Pool *pool);
// The largest amount that the GPU grants.
Formula opt_in_most(Pool *pool);
// That the GPU refuses an opt-in to this amount.
Formula opt_in_is_refused(Pool *pool, Formula amount);
// By itself a refused amount stands for the default. Among others it must count as no opt-in at all, as here.
OptIn opt_in_if_granted(Pool *pool, OptIn state);
// Whether the amount's shape shows that it is at least the size, as that of `size + 16` does. An amount is an
// int, and one that its conversion changes has overflowed.
bool opt_in_covers(const Pool *pool, Formula amount, Formula size);
