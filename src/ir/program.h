// Host code as the host compiler lowers it, before any optimisation, in one form for GCC and Clang. A program
// is a list of symbols, a function is a graph of blocks, and a block is a list of instructions that each set
// one register. A variable whose address is needed is a local, and is loaded and stored.
#pragma once

#include "formula/range.h"
#include "util/bytes.h"
#include "util/map.h"
#include "util/text.h"

typedef enum { KIND_INTEGER, KIND_POINTER, KIND_AGGREGATE, KIND_OTHER } Kind;

typedef struct {
    Kind kind;
    IntType integer;
    uint8_t precision; // of a float or a double
} Type;

enum { FLOAT_PRECISION = 24, DOUBLE_PRECISION = 53 }; // in bits

#define POINTER_TYPE ((Type){KIND_POINTER, .integer = {64, SIGN_UNSIGNED}})

// Sizes are in bytes. GCC gives no layouts, so there a size is a scalar's, 0 for "one of whatever is there",
// or one of these.
#define SIZE_WHOLE ((int64_t)1 << 40)
#define SIZE_SOME_BYTES ((int64_t)-1)

typedef struct Symbol Symbol;
typedef struct Function Function;
typedef struct Block Block;
typedef LIST(Symbol *) Symbols;

typedef enum {
    OPERAND_UNKNOWN,
    OPERAND_NUMBER,
    OPERAND_REAL, // a whole number in floating point, which even a float holds exactly
    OPERAND_REGISTER,
    OPERAND_LOCAL,
    OPERAND_SYMBOL
} OperandKind;

// A local or a symbol stands for its address, to which `number` is added.
typedef struct {
    Wide number;
    OperandKind kind;
    uint32_t index;
    Symbol *symbol;
} Operand;

typedef LIST(Operand) Operands;

typedef struct {
    const char *name; // NULL for a base class
    int64_t offset;   // Clang gives these; the probe gives those that matter of GCC's, with the owner's size
    int64_t owner_size;
    int64_t size; // of Clang's
    uint32_t fact;
    bool is_array;
    bool is_runtimes;  // of GCC: it is not volatile, whatever other fields of its name are
    bool is_aggregate; // of Clang's
    bool is_inherited; // of GCC: the tracer has reached it through such a field
    bool is_base;      // of GCC: a base class, or a member with no name
} Field;

typedef enum {
    DO_UNKNOWN,
    DO_CONVERT,  // value
    DO_TO_REAL,  // integer
    DO_TRUNCATE, // floating-point value
    DO_COMPUTE,  // left, right
    DO_SELECT,   // condition, value, other value
    DO_FIELD,    // address
    DO_INDEX,    // address, index; `size` is the stride, or 0 for an element of a GCC array
    DO_LOAD,     // address
    DO_STORE,    // address, value
    DO_EXTRACT,  // aggregate, offset
    DO_CALL,     // callee, where an aggregate result goes, arguments
} Opcode;

enum { CALL_CALLEE, CALL_DESTINATION, CALL_ARGUMENTS };

typedef struct {
    Opcode opcode;
    Operation op;
    Operand *operands;
    size_t count;
    uint32_t result; // a register; 0 is none
    uint32_t line;   // in the code that was lowered, or 0
    Type type;
    IntType view; // as what the operands are read, if it has bits
    bool cannot_overflow;
    bool is_volatile;
    int64_t size;
    Field *field;
} Instruction;

typedef struct {
    Range values;
    Block *target;
} Case;

typedef struct {
    Operand value;
    Block *from;
    uint32_t result;
} Phi;

typedef LIST(Block *) Blocks;

struct Block {
    LIST(Phi) phis;
    LIST(Instruction) instructions;
    Operand operand; // what the cases test, or what it returns
    IntType view;
    LIST(Case) cases;
    Block *next;     // if no case holds; NULL if it does not go on
    Blocks handlers; // where an exception may take it
    bool returns;
    bool is_dead;  // the compiler says that nothing leads to it
    uint32_t line; // at which it returns
    size_t number;
};

typedef struct {
    const char *name; // the source's, or NULL
    Type type;
    bool is_volatile;
    bool is_constant; // a number that is declared const, as far as the compiler tells
} Local;

typedef struct {
    Local variable;
    uint32_t in_register;
    Operand in_memory;
} Parameter;

struct Function {
    Symbol *symbol;
    LIST(Parameter) parameters;
    LIST(Local) locals;
    Strings registers;             // the source's name for each, or NULL
    Blocks blocks;                 // the first is the entry
    uint32_t destination;          // the register that points to where its result goes, or 0
    bool has_ambiguous_parameters; // some that it uses could not be told apart
    bool has_unread_line;          // which may be a jump, so the function cannot be followed
    bool jumps_anywhere;           // by a computed goto, whose targets are handlers
    struct Flow *flow;
};

typedef struct {
    Operand value;
    int64_t offset;
    int64_t size;
} Cell;

struct Symbol {
    const char *name;
    Function *function;
    Symbol *alias_of;
    LIST(Cell) cells;  // its first value, in order; zeros lie between them
    Symbols referents; // all whose addresses are in its first value, even where that is not understood
    int64_t known_bytes;
    bool is_internal;
    bool is_exported;
    bool is_replaceable;     // weak, and not because it is inline
    bool is_declared_kernel; // another file defines it, so it has one name on the host and on the device
    bool is_read_only;
    bool is_in_data; // some variable starts out with its address
    size_t number;
};

// GCC's dump does not say which class a field is of, nor which fields share their memory, so the source has
// to.
typedef struct {
    size_t owner;  // tells the classes and unions apart
    size_t member; // two fields of one owner overlap if these differ, which they do only in a union
    bool is_array;
} Membership;

typedef LIST(Membership) Memberships;

typedef enum {
    RUNTIME_OTHER,
    RUNTIME_LAUNCHES,        // or makes or updates a graph's kernel node
    RUNTIME_INSPECTS_KERNEL, // it takes a kernel or its handle, and neither launches, keeps nor returns it
} RuntimeKind;

// Something that is declared with an enum's type, or returns one.
typedef struct {
    LIST(Range) values; // its enumerators, as far as they are known
    bool has_namesake;  // something else of its name is no enum
} EnumUse;

// What the compiler's output does not say, and infer/ reads from the source.
typedef struct {
    Map members;   // Memberships, by a field's name
    Map volatiles; // the set of the names of the fields and variables that are volatile
    Map typedefs;  // the dump has only their names, and these are the types, as text
    // A RuntimeKind, by linker name, for each C function of CUDA's runtime and driver that is declared.
    Map runtime_functions;
    // The set of the plain names of the function and class templates that are explicitly instantiated. Any
    // operator is "operator".
    Map explicit_instantiations;
    // An EnumUse, by the plain name of a field, variable or function, or by source_local_key.
    Map enum_uses;
    Map queried; // the set of the fields, variables and functions whose values come from a query
    // For functions with no parameters, by plain name or by source_local_key of class and name: a bool, which
    // is true if each of them returns a reference or a pointer to const.
    Map const_results;
} SourceFacts;

// For a parameter or a local variable. Both names are plain.
static inline const char *source_local_key(Arena *arena, const char *function, const char *name) {
    return string_printf(arena, "%s(%s", function, name);
}

typedef struct {
    Arena *arena;
    SourceFacts source;
    Map by_name;
    Map fields;
    LIST(Symbol *) symbols;
    bool has_layouts;
} Program;

// Neither fails: what is not understood gives an unknown value.
Program *program_read_gcc(Arena *arena, Bytes dump, Bytes assembly, SourceFacts source);
Program *program_read_clang(Arena *arena, Bytes module, SourceFacts source);

// Whether a call of it runs code that is in this file, and that no other file can replace. It takes NULL.
static inline bool symbol_has_body(const Symbol *symbol) {
    return symbol && symbol->function && symbol->function->blocks.count && !symbol->is_replaceable;
}
