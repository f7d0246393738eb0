#include "trace/library.h"

#include "trace/addressing.h"
#include "trace/frame.h"
#include "trace/limits.h"
#include "trace/load.h"
#include "trace/memory.h"
#include "trace/name.h"
#include "trace/real.h"
#include "trace/variable.h"
#include "util/text.h"

// These are taken to succeed.
static const char queries[] =
    "cudaGetDevice cudaGetDeviceCount cudaGetDeviceProperties cudaGetDeviceProperties_v2";
static const char harmless[] = "printf fprintf puts fputs putchar fputc fwrite fflush perror __printf_chk "
                               "__fprintf_chk strlen strcmp getenv atoi atol "
                               "malloc calloc realloc free _Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm "
                               "__cxa_guard_abort __cxa_atexit "
                               "cudaFree cudaFreeHost";
// What these give was computed in the file, and so is no input. Each may end in `f`, `l` or `ll`.
static const char arithmetic[] =
    "sqrt cbrt log log2 log10 pow exp exp2 ldexp fabs fmod fmin fmax ceil floor trunc round "
    "lround llround rint lrint llrint nearbyint ilogb ffs ctz popcount parity clrsb "
    "bswap16 bswap32 bswap64 div ldiv lldiv";
// Functions of the runtime with these in their names may run the program's own code, write after they return,
// or write through a pointer that a structure holds.
static const char *const far_reaching[] = {"Callback",    "HostFunc", "Graph", "Async",
                                           "Synchronize", "Query",    "3D",    "Register"};

static bool only_computes(Arena *arena, const char *name) {
    const size_t length = strlen(name);
    const size_t suffix =
        string_ends_with(name, "ll") ? 2 : string_ends_with(name, "l") || string_ends_with(name, "f");
    return word_in(name, arithmetic) ||
           (suffix && word_in(string_slice(arena, name, length - suffix), arithmetic));
}

// Clang's name for sqrt() is llvm.sqrt.f64.
static const char *plain_name(Arena *arena, const char *name) {
    return string_skip(&name, "llvm.") ? string_slice(arena, name, word_length(name)) : name;
}

static bool tells_of_gpu(const char *name) {
    return string_starts_with(name, "cudaGetDeviceProperties") || string_starts_with(name, "cudaOccupancy") ||
           word_in(name, "cudaMemGetInfo cudaDeviceGetLimit");
}

static bool is_far_reaching(const char *name) {
    for (size_t i = 0; i < COUNT_OF(far_reaching); i++)
        if (strstr(name, far_reaching[i]))
            return true;
    return false;
}

typedef struct {
    Loss loss;
    bool gives_inputs; // else what it writes is lost
    bool tells_of_gpu;
    bool is_sure_pointer; // else the argument may be a stream, a size or memory on the GPU
} Filling;

// A result fills the variable or the field that it is given. What bytes are moved over is not known to end
// there.
static Formula fill(Tracer *tracer, Formula pointer, const void *context) {
    const Filling *filling = context;
    const Formula cause = filling->tells_of_gpu ? value_of_gpu(tracer) : FORMULA_ZERO;
    const Term term = tracer_term(tracer, pointer);
    const bool is_pointer = term.traits & HAS_HANDLE || object_pointed_at(tracer, pointer) ||
                            (filling->is_sure_pointer && term.op != OP_NUMBER &&
                             (!filling->gives_inputs || term.type.bits == POINTER_TYPE.integer.bits));
    const Address *address = is_pointer ? address_in(tracer, pointer) : NULL;
    if (is_pointer && !address) {
        memory_escape(tracer, pointer);
        memory_clobber(tracer);
    }
    if (!address || (address->object->symbol && (address->object->is_constant ||
                                                 tracer->usages[address->object->symbol->number].kernel)))
        return FORMULA_ZERO;
    const Address *start = address_start(tracer, address->object);
    if (filling->tells_of_gpu && address == start)
        address->object->gpu_traits = traits_of_gpu(HAS_FACT);
    if (filling->gives_inputs && address->field && (!address->index || !address->field->size))
        memory_store_inputs(tracer, pointer, address->field->size ? address->field->size : SIZE_WHOLE, cause);
    else if (filling->gives_inputs && address == start)
        memory_store_inputs(tracer, start->handle, SIZE_WHOLE, cause);
    else
        memory_store_lost(tracer, start->handle, SIZE_WHOLE, filling->loss, cause);
    return FORMULA_ZERO;
}

// The runtime may hand back a kernel in another form, to be launched out of sight.
static Formula give_kernel(Tracer *tracer, Formula pointer, const void *context) {
    (void)context;
    if (symbol_in(tracer, pointer))
        memory_escape(tracer, pointer);
    return FORMULA_ZERO;
}

static Formula copy_of(Tracer *tracer, Formula pointer, const void *context) {
    (void)context;
    const Address *address = address_in(tracer, pointer);
    return address ? memory_copy(tracer, address)
                   : value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_MEMORY, NULL), pointer);
}

// GCC gives no sizes, so there the probe has told that of what each pointer points to.
static bool move_elements(Tracer *tracer, bool sets, const Formula *arguments, int64_t size) {
    const Address *to = address_in(tracer, arguments[0]);
    const Address *from = sets ? NULL : address_in(tracer, arguments[1]);
    const int64_t element = to ? address_take_class_size(tracer, to) : 0;
    if ((!sets && (!from || address_take_class_size(tracer, from) != element)) || !element ||
        size % element || size / element > MAX_INDICES)
        return false;
    for (int64_t i = 0; i < size / element; i++) {
        const Formula index = formula_number(&tracer->pool, i);
        memory_store(tracer, address_index(tracer, to, index, 0)->handle, 0,
                     sets ? FORMULA_ZERO : memory_copy(tracer, address_index(tracer, from, index, 0)));
    }
    return true;
}

static bool move_bytes(Tracer *tracer, const char *name, const Formula *arguments) {
    const Range size = tracer_term(tracer, arguments[2]).range;
    const bool sets = string_equals(name, "memset") || string_starts_with(name, "llvm.memset");
    if (!range_is_point(size) || !range_within(size, (Range){1, INT32_MAX}) ||
        (sets && arguments[1] != FORMULA_ZERO))
        return false;
    if (!string_starts_with(name, "llvm.mem"))
        return word_in(name, "memset memcpy") && move_elements(tracer, sets, arguments, (int64_t)size.low);
    memory_store(tracer, arguments[0], (int64_t)size.low,
                 sets ? FORMULA_ZERO : value_each(tracer, arguments[1], copy_of, NULL));
    return true;
}

// The position of the highest bit that is set.
static Formula highest_bit(Pool *pool, Formula value, uint8_t bits) {
    Formula position = formula_number(pool, bits - 1);
    for (uint8_t i = (uint8_t)(bits - 1); i; i--)
        position = formula_if(pool, formula_apply(pool, OP_LESS, value, formula_number(pool, (Wide)1 << i)),
                              formula_number(pool, i - 1), position);
    return position;
}

static bool calculate(Tracer *tracer, const char *name, const Call *call, Formula *result) {
    Pool *pool = &tracer->pool;
    const Formula first = call->arguments.count ? call->arguments.items[0] : FORMULA_ZERO;
    const bool is_long = string_ends_with(name, "l") || string_ends_with(name, "i64");
    const bool is_float = string_ends_with(name, "f") || string_ends_with(name, "f32");
    const Type real_type = {KIND_OTHER, .precision = is_float ? FLOAT_PRECISION : DOUBLE_PRECISION};
    if (formula_has(pool, first, HAS_HANDLE))
        return false;
    if (string_equals(name, "expect") || string_starts_with(name, "llvm.expect")) {
        *result = first;
    } else if (word_in(name, "abs labs llabs llvm.abs.i32 llvm.abs.i64")) {
        const Formula value =
            value_as(tracer, first, (IntType){is_long || strstr(name, "labs") ? 64 : 32, SIGN_SIGNED});
        *result = formula_apply(pool, OP_MAX, value, formula_apply(pool, OP_SUBTRACT, FORMULA_ZERO, value));
    } else if (word_in(name, "clz clzl clzll llvm.ctlz.i32 llvm.ctlz.i64")) {
        const uint8_t bits = is_long ? 64 : 32;
        const Formula value = value_as(tracer, first, (IntType){bits, SIGN_UNSIGNED});
        *result =
            formula_apply(pool, OP_SUBTRACT, formula_number(pool, bits - 1), highest_bit(pool, value, bits));
    } else if (word_in(name,
                       "ceil ceilf llvm.ceil.f32 llvm.ceil.f64 floor floorf llvm.floor.f32 llvm.floor.f64")) {
        *result = real_round(tracer, first, strstr(name, "ceil") ? ROUND_UP : ROUND_DOWN);
    } else if (word_in(name, "sqrt sqrtf llvm.sqrt.f32 llvm.sqrt.f64")) {
        *result = real_root(tracer, first, real_type);
    } else if (call->arguments.count == 2 &&
               word_in(
                   name,
                   "fmin fminf llvm.minnum.f32 llvm.minnum.f64 fmax fmaxf llvm.maxnum.f32 llvm.maxnum.f64")) {
        *result = real_compute(tracer, strstr(name, "min") ? OP_MIN : OP_MAX, first, call->arguments.items[1],
                               real_type);
    } else {
        return false;
    }
    return true;
}

// The initialiser is run as if for the first time. It may really have run long ago, so it learns nothing from
// this call, and this call nothing from what else it writes: the release is a call out of sight.
static bool pass_guard(Tracer *tracer, const char *name, Formula argument, Formula *result) {
    const bool takes = string_equals(name, "__cxa_guard_acquire");
    if (!(takes || string_starts_with(name, "__atomic_load")) || !variable_guards_set_once(tracer, argument))
        return false;
    if (takes)
        memory_clobber(tracer);
    *result = takes ? FORMULA_ONE : FORMULA_ZERO;
    return true;
}

// printf's %n writes to an int. Any other address that is printed is a string's, which is in an array.
static void call_printf(Tracer *tracer, const Call *call) {
    for (size_t i = 1; i < call->arguments.count; i++) {
        const Handle handle = handle_in(tracer, call->arguments.items[i]);
        const Write *write = handle.address && !handle.copied_at ? handle.address->object->newest : NULL;
        if (write && write->address == handle.address && write->size == sizeof(int32_t))
            memory_store_lost(tracer, handle.address->handle, write->size, BECAUSE(LOSS_CALL, "printf"),
                              FORMULA_ZERO);
    }
}

// memcpy and its kin, where move_bytes cannot follow them. The addresses among the bytes are lost.
static void call_mover(Tracer *tracer, const char *name, const Call *call) {
    for (size_t i = 1; i < call->arguments.count; i++)
        if (formula_has(&tracer->pool, call->arguments.items[i], HAS_HANDLE))
            memory_escape(tracer, value_each(tracer, call->arguments.items[i], copy_of, NULL));
    // What the GPU's memory is set to is of no interest, but the pointer may be to managed memory.
    const Filling filling = {BECAUSE(LOSS_MEMORY, NULL),
                             .is_sure_pointer = !string_starts_with(name, "cudaMemset")};
    value_each(tracer, call->arguments.items[0], fill, &filling);
}

// It writes only through its arguments: inputs if it is the runtime's.
static void call_filler(Tracer *tracer, const Symbol *callee, const Call *call, bool is_runtimes) {
    const Filling filling = {BECAUSE(LOSS_CALL, callee->name), is_runtimes, tells_of_gpu(callee->name),
                             .is_sure_pointer = is_runtimes && strstr(callee->name, "Get")};
    for (size_t i = 0; i < call->arguments.count; i++) {
        value_each(tracer, call->arguments.items[i], fill, &filling);
        if (!symbol_is_runtimes(tracer->program, callee, RUNTIME_INSPECTS_KERNEL))
            value_each(tracer, call->arguments.items[i], give_kernel, NULL);
    }
    const Type number = {KIND_INTEGER, .integer = {32, SIGN_SIGNED}};
    if (string_equals(callee->name, "cudaGetDevice") && call->arguments.count)
        attributes_note_device(
            tracer, load_through(tracer, call->arguments.items[0],
                                 &(Instruction){DO_LOAD, .type = number, .size = sizeof(int32_t)}));
}

bool library_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result) {
    const char *name = callee->name;
    const Formula first = call->arguments.count ? call->arguments.items[0] : FORMULA_ZERO;
    string_skip(&name, "__builtin_");
    if (callee->function)
        return false;
    if (calculate(tracer, name, call, result) || pass_guard(tracer, name, first, result))
        return true;
    // A container's storage is not worth following.
    if (string_equals(name, "_Znwm") &&
        !string_equals(symbol_name(tracer, tracer->frame->function->symbol), "allocate")) {
        *result = address_of_new(tracer, (Object){.allocated_at = ++tracer->time})->handle;
        return true;
    }
    if (string_starts_with(name, "llvm.threadlocal.address") ||
        (call->arguments.count > 2 && move_bytes(tracer, name, call->arguments.items))) {
        *result = first;
        return true;
    }
    const bool is_runtimes =
        symbol_is_runtimes(tracer->program, callee, RUNTIME_INSPECTS_KERNEL) ||
        (symbol_is_runtimes(tracer->program, callee, RUNTIME_OTHER) && string_starts_with(name, "cuda") &&
         (!is_far_reaching(name) || string_starts_with(name, "cudaMemsetAsync")));
    const bool is_harmless = only_computes(tracer->arena, name) || word_in(name, harmless) ||
                             string_starts_with(name, "llvm.lifetime");
    const bool is_libcs_mover = word_in(name, "memcpy memmove memset");
    if (call->arguments.count && (is_libcs_mover || string_starts_with(name, "llvm.mem") ||
                                  (is_runtimes && (strstr(name, "Memcpy") || strstr(name, "Memset")))))
        call_mover(tracer, name, call);
    else if (!is_harmless &&
             (is_runtimes || (string_starts_with(name, "llvm.") && call->type.kind != KIND_POINTER)))
        call_filler(tracer, callee, call, is_runtimes);
    else if (!is_harmless)
        return false;
    else if (strstr(name, "printf"))
        call_printf(tracer, call);
    const Loss loss =
        BECAUSE(call->type.precision ? LOSS_FLOATING_POINT : LOSS_CALL, plain_name(tracer->arena, name));
    if (call->destination)
        memory_store_lost(tracer, call->destination, call->size, loss, FORMULA_ZERO);
    if (is_libcs_mover)
        *result = first;
    else if (string_starts_with(name, "ato") || call->type.kind == KIND_POINTER)
        *result = input_of_call(tracer, call->type.integer, callee, call->arguments);
    else if (string_starts_with(name, "str") && arguments_gpu_traits(tracer, call->arguments) & HAS_QUERY)
        *result = value_lost(tracer, call->type.integer, loss, value_of_gpu(tracer));
    else if (!word_in(name, queries))
        *result =
            value_lost_of(tracer, call->type.integer, loss, is_runtimes ? (FormulaList){0} : call->arguments);
    if (word_in(name, "calloc realloc"))
        memory_store_lost(tracer, *result, SIZE_WHOLE, loss, FORMULA_ZERO);
    return true;
}
