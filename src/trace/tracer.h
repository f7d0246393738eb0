// The parts of the tracer. It runs every path of a function at once: each block runs once, or once for each
// turn of its loop, under the condition that leads to it, and what it writes is kept with that condition.
// Every value is a formula. An address, or a copy of a structure, is a handle, and may be an arm of a choice.
#pragma once

#include "launch/formulas.h"
#include "trace/condition.h"
#include "trace/flow.h"
#include "trace/trace.h"

// The values that something has had, the newest first.
typedef struct Held {
    const struct Held *earlier;
    Formula value;
    Condition guard;
} Held;

typedef struct Address Address;
typedef struct Write Write;

typedef struct {
    const char *name;
    Symbol *symbol;
    Formula pointer;    // the input that points to it, if one does
    Condition was_read; // where it has been, that pointer is not null
    const Write *newest;
    uint32_t exposed_at; // the time from which code out of sight can reach it, or 0
    uint32_t shown_at;   // what it held until this time is exposed
    size_t depth;        // of its frame
    bool is_outside;     // what it holds at first is an input
    bool is_volatile;
    bool is_constant;
    bool describes_gpu; // all of it does, as a cudaDeviceProp
} Object;

// With layouts, only `bytes` tells two places of an object apart. Without, the fields and indices do.
struct Address {
    Object *object;
    const Address *parent;
    Field *field;
    int64_t index;
    int64_t bytes;
    Formula unknown_index;
    bool is_vague; // it, or a parent, has an index that is not known
    Formula handle;
};

typedef enum {
    WROTE_VALUE,
    WROTE_INPUTS, // code out of sight did
    WROTE_LOST,
} WriteKind;

struct Write {
    const Write *earlier;
    const Address *address;
    int64_t size;
    WriteKind kind;
    Formula value; // for the other kinds, only its traits count
    Condition guard;
    uint32_t time;
};

// Something that may have changed any exposed object.
typedef struct {
    const Address *address; // of a store, which leaves its own object and other fields alone; or NULL
    Condition guard;
    uint32_t time;
} Upset;

typedef struct {
    const Address *address;
    uint32_t copied_at; // 0 for the address itself
} Handle;

// A floating-point value that is the ratio of two whole numbers, but for rounding.
typedef struct {
    Formula numerator;
    Formula denominator;
    uint8_t precision; // the lowest that it has had
    uint8_t roundings;
} Real;

typedef struct {
    Condition guard;
    Formula holds;
    size_t spans; // of one that only sums up a call: the checks before it that were made under its guard
} Check;

typedef LIST(Check) Checks;

// What the probe hands to its hooks, in their order.
enum {
    TOLD_SITE,
    TOLD_GRID,
    TOLD_BLOCK = TOLD_GRID + AXES,
    TOLD_SMEM = TOLD_BLOCK + AXES,
    TOLD_CLUSTER,
    TOLD_COOPERATIVE = TOLD_CLUSTER + AXES,
    TOLD_OPT_IN,
    TOLD_NON_PORTABLE,
    TOLD_KERNEL,
    TOLD_COUNT
};

typedef struct {
    Formula told[TOLD_COUNT];
    Condition when;
    size_t first_check; // its root's assumptions, and tests handed out of sight, as far as the launch
    size_t end_check;
    size_t first_test;
    size_t end_test;
    bool is_instance; // of a launch that another root makes with inputs of its own
} Sighting;

typedef struct {
    Formula kernel;
    Formula attribute;
    Formula value;
    Formula status;
    Condition guard;
} Attribute;

typedef struct Frame {
    struct Frame *caller;
    Function *function;
    const Flow *flow;
    size_t depth;
    const Held **registers;
    const Held **arrivals; // by register: what the jumps so far give a phi
    Object **locals;
    Condition *due; // by block
    const Held *result;
    struct Loop *loop;
    Formula told[TOLD_COUNT]; // by a launch's chevrons
    Formula last_callee;
    bool gives_names; // its variables are those by which people know a launch's inputs
    bool is_instance;
} Frame;

typedef struct {
    const char *name;
    uint32_t earlier; // 1 + the position of the same term's previous name
} LocalName;

typedef struct {
    Object *object;
    const char *kernel; // its symbol on the device
    size_t idle_calls;  // in a row, that found no new launch
    int64_t wasted_steps;
    bool is_cut_off; // some call of it was not followed
} SymbolState;

typedef struct {
    Arena *arena;
    Program *program;
    const Survey *surveys;
    SymbolState *symbols;
    Symbols cut_off;
    Pool pool;
    Conditions conditions;
    Condition path;
    Frame *frame;
    int64_t steps_left;
    int64_t steps_floor; // a helper gives up here
    int64_t loop_floor;  // a loop is no longer unrolled here
    uint32_t time;
    size_t exposures;
    size_t rough_turns;
    size_t leaves;
    NumberMap known;
    Map tags;
    LIST(Handle) handles;
    LIST(Real) reals;
    LIST(Object *) pointees;
    LIST(const Write *) journal;
    LIST(Upset) upsets;
    Checks checks;
    Checks unseen_tests;
    LIST(FormulaList) leaf_lists;
    size_t root;        // the number of the one that is running
    size_t first_check; // these two are its own
    size_t first_test;
    Symbols objects; // the variables that it has written
    Symbols called;  // the functions that it has called in vain
    bool may_miss_attributes;
    bool is_understood; // the probe's trial came out right
    LIST(LocalName) locals;
    LIST(Sighting) sightings;
    LIST(Attribute) attributes;
} Tracer;

// The keys of `known`.
typedef enum {
    KNOWN_ADDRESS,
    KNOWN_FIELD,
    KNOWN_POINTEE,
    KNOWN_READING,
    KNOWN_PROVISIONAL,
    KNOWN_LOCAL,
    KNOWN_SIGHTING,
    KNOWN_EXPOSED,
    KNOWN_STATUS,
    KNOWN_CHECK,
    KNOWN_REAL,
    KNOWN_LEAVES
} Known;

static inline uint32_t *tracer_known(Tracer *tracer, Known kind, uint32_t a, uint64_t b, uint64_t c) {
    return number_map_slot(&tracer->known, (uint64_t)kind << 32 | a, b, c);
}

// What is known under a key of one number, or 0.
static inline uint32_t tracer_recall(const Tracer *tracer, Known kind, uint32_t a) {
    return number_map_get(&tracer->known, (uint64_t)kind << 32 | a, 0, 0);
}

static inline Term tracer_term(const Tracer *tracer, Formula formula) {
    return *formula_term(&tracer->pool, formula);
}

static inline bool tracer_is_spent(const Tracer *tracer) {
    return tracer->steps_left < tracer->steps_floor;
}

static inline void tracer_give_up(Tracer *tracer) {
    tracer->steps_left = figure_min(tracer->steps_left, tracer->steps_floor - 1);
}

// value.c
Formula value_lost(Tracer *tracer, IntType type, Formula cause);
// As a cause, it marks a value as resting on the GPU.
Formula value_of_gpu(Tracer *tracer);
Formula value_kept_within(Tracer *tracer, Formula value, Range range);
const Held *held_add(Tracer *tracer, const Held *earlier, Formula value, Condition guard);
// The value on the current path, which the guards cover.
Formula held_value(Tracer *tracer, const Held *held);
// Drops the choices at its top that the current path settles.
Formula value_here(Tracer *tracer, Formula formula);
// Acts on each arm of a choice under that arm's condition, and joins the results and the paths.
typedef Formula (*Action)(Tracer *tracer, Formula arm, const void *context);
Formula value_each(Tracer *tracer, Formula formula, Action action, const void *context);
FormulaList value_leaves(Tracer *tracer, Formula formula);
// The number as a type reads it. A type with no bits or no sign takes it as it is, where it can.
Formula value_as(Tracer *tracer, Formula value, IntType type);
Formula value_equal(Tracer *tracer, Formula a, Formula b, IntType view);
Formula value_compute(Tracer *tracer, const Instruction *instruction, Formula left, Formula right);

// real.c: a floating-point value is a lost one, which may have a Real on record.
Formula real_of_constant(Tracer *tracer, Wide number);
Formula real_of_integer(Tracer *tracer, Formula integer, Type type);
// For a type that has no bits. Any value that is no floating-point one stays as it is.
Formula real_as(Tracer *tracer, Formula value, Type type);
Formula real_compute(Tracer *tracer, Operation op, Formula left, Formula right, Type type);
typedef enum { ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO } Rounding;
Formula real_round(Tracer *tracer, Formula value, Rounding rounding);
Formula real_truncate(Tracer *tracer, Formula value, IntType type);

// address.c
Object *object_new(Tracer *tracer, Object object);
const Address *address_start(Tracer *tracer, Object *object);
const Address *address_of_symbol(Tracer *tracer, Symbol *symbol);
// NULL if the value is no one known address.
const Address *address_in(Tracer *tracer, Formula value);
// NULL unless it is the address of a symbol.
Symbol *symbol_in(const Tracer *tracer, Formula value);
const Address *address_field(Tracer *tracer, const Address *address, Field *field);
// `stride` is as in DO_INDEX.
const Address *address_index(Tracer *tracer, const Address *address, Formula index, int64_t stride);
// Without layouts, turns bytes into elements of this size.
const Address *address_settle(Tracer *tracer, const Address *address, int64_t size);
typedef enum { LIES_APART, LIES_EXACTLY, LIES_WITHIN, LIES_ACROSS } Overlap;
Overlap address_overlap(const Tracer *tracer, const Address *address, int64_t size, const Write *write);
// The one member of the structure that has been given a field which the model has been given too; else NULL.
const Address *address_like(const Address *structure, const Address *model);
// Where an address within `from` lies in a copy of it at `to`.
const Address *address_move(Tracer *tracer, const Address *address, const Address *from, const Address *to);

// memory.c
Formula memory_copy(Tracer *tracer, const Address *address);
Formula memory_load(Tracer *tracer, Formula pointer, Type type, int64_t size);
Formula memory_extract(Tracer *tracer, Formula copy, int64_t offset, Type type, int64_t size);
void memory_store(Tracer *tracer, Formula pointer, int64_t size, WriteKind kind, Formula value);
// Whatever the value points to can from now on be changed out of sight.
void memory_expose(Tracer *tracer, Formula value);
void memory_upset(Tracer *tracer, const Address *store);

// variable.c: what the file's own variables hold when a root begins.
bool variable_is_constant(const Tracer *tracer, const Symbol *symbol);
bool variable_is_set_once(const Tracer *tracer, const Symbol *symbol);
bool variable_guards_set_once(Tracer *tracer, Formula pointer);
bool variable_first_value(Tracer *tracer, const Address *address, Type type, int64_t size, Formula *value);

// name.c
// A provisional name gives way to that of the first variable that holds the input.
Formula input_new(Tracer *tracer, IntType type, const char *name, bool is_provisional, uint32_t traits);
Formula input_of_call(Tracer *tracer, IntType type, const Symbol *callee, FormulaList arguments);
bool input_is_provisional(const Tracer *tracer, Formula leaf);
// NULL if its object has none.
const char *address_name(const Tracer *tracer, const Address *address);
bool name_describes_gpu(Arena *arena, const char *name);
void value_name(Tracer *tracer, Formula value, const char *name);

// instruction.c
Formula operand_value(Tracer *tracer, Operand operand);
void register_set(Tracer *tracer, uint32_t index, Formula value);
void instruction_run(Tracer *tracer, const Instruction *instruction);

// run.c: runs the blocks of the newest frame.
void frame_run(Tracer *tracer);

// call.c
typedef struct {
    Type type;
    int64_t size;        // of the destination
    Formula destination; // FORMULA_ZERO if there is none
    FormulaList arguments;
} Call;

Formula call_make(Tracer *tracer, Formula callee, const Call *call);
Formula call_follow(Tracer *tracer, Function *function, const Call *call);
// For a callee, perhaps NULL, that is not followed.
Formula call_skip(Tracer *tracer, Symbol *callee, const Call *call);

// hook.c and library.c: false if the callee is none of theirs.
bool hook_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result);
bool library_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result);

// attributes.c
typedef struct {
    Formula opt_in;
    Formula cluster[AXES];
    bool non_portable_cluster;
} KernelSettings;

// What the whole file sets on the kernel, for a launch on the current path with this dynamic shared memory.
KernelSettings attributes_of(Tracer *tracer, Formula kernel, Formula smem);
// What an opt-in returned, as this figure of a launch on the current path sees it. False if the leaf is no
// such status, or stays lost.
bool attributes_answer(Tracer *tracer, Formula status, Formula kernel, Figure figure, Formula *answer);

// assumptions.c: the checks that bear on these formulas, for a launch on the current path.
Formula assumptions_for(Tracer *tracer, const Sighting *sighting, bool *is_tested_unseen);

// export.c
typedef struct {
    Launch launch;
    Formula kernel;
    Formula figures[FIGURE_COUNT];
    bool is_tested_unseen;
} Draft;

// Adds the launch, for the current path, unless it is plain that it is never made.
void draft_export(Tracer *tracer, Draft *draft, Arena *arena, Launches *launches);

// unreached.c
// Marks the sites that the function may lead to, but for those behind a symbol that `is_seen` has.
void sites_mark(const Tracer *tracer, Symbol *root, bool *is_seen, bool *sites, size_t site_count);
// Adds a launch that is never made for each kernel that only this file could launch, and does not.
void launches_add_ruled_out(Tracer *tracer, const Places *sites, Arena *arena, Launches *launches);

// launches.c
void sighting_finish(Tracer *tracer, const Sighting *sighting, Place place, Arena *arena, Launches *launches);
