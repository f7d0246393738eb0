// Objects, and places within them. Equal addresses are one Address, and one handle.
#pragma once

#include "trace/value.h"

typedef struct {
    const char *name;
    Symbol *symbol;
    Formula pointer;    // the input that points to it, if one does
    Condition was_read; // where it has been, that pointer is not null
    const struct Write *newest;
    uint32_t escaped_at;                         // the time from which code out of sight can reach it, or 0
    const struct EscapedMember *escaped_members; // those that it can reach sooner
    uint32_t contents_escaped_at;                // the addresses that it held until this time have escaped
    size_t depth;                                // of its frame
    uint32_t allocated_at;                       // 0 unless `new` made it
    bool is_outside;                             // what it holds at first is an input
    bool is_volatile;
    bool is_constant;
    uint8_t gpu_traits; // of all that is read from it, as from a cudaDeviceProp
} Object;

// Which of these members tell two places of an object apart is for addressing.c to say.
typedef struct Address {
    Object *object;
    const struct Address *parent;
    Field *field;
    int64_t index;
    int64_t bytes;
    const Field *base; // the step to a base class that led to the field, the first time; or NULL
    Formula unknown_index;
    bool is_vague; // it, or a parent, has an index that is not known
    Formula handle;
} Address;

// An address, or a copy of what lay there at some time.
typedef struct {
    const Address *address;
    uint32_t copied_at; // 0 for the address itself
} Handle;

struct Addresses *addresses_new(Arena *arena, size_t symbol_count);
// The one Address that equals this.
const Address *address_intern(Tracer *tracer, Address address);
// The start of a new object.
const Address *address_of_new(Tracer *tracer, Object object);
const Address *address_start(Tracer *tracer, Object *object);
const Address *address_of_symbol(Tracer *tracer, Symbol *symbol);
// NULL if the value is no one known address. An input is taken to point to an object of its own.
const Address *address_in(Tracer *tracer, Formula value);
// That object, if the input has been used as a pointer; else NULL.
Object *object_pointed_at(const Tracer *tracer, Formula input);
// With GCC, the probe tells the size of the class that lies there, for the next call of memset or memcpy.
// To take it gives 0 if it has not.
void address_tell_class_size(Tracer *tracer, const Address *address, uint32_t size);
uint32_t address_take_class_size(Tracer *tracer, const Address *address);
// NULL unless the value is the address of a symbol.
Symbol *symbol_in(const Tracer *tracer, Formula value);
// Its address is NULL if the value is no handle.
Handle handle_in(const Tracer *tracer, Formula value);
Formula handle_new(Tracer *tracer, Handle handle);
