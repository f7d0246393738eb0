#include "trace/addressing.h"

#include "util/text.h"

// Whether the pointer that is moved may leave its field for the next one, as in `(&block.x)[1]`.
static bool leaves_field(const Program *program, const Field *field) {
    const Memberships *known =
        field && field->name && !field->is_array ? map_get(&program->source.members, field->name) : NULL;
    for (size_t i = 0; known && i < known->count; i++)
        if (known->items[i].is_array)
            return false;
    return known;
}

const Address *address_settle(Tracer *tracer, const Address *address, int64_t size) {
    Address settled = *address;
    if (addressing_of(tracer)->counts_bytes || (!address->bytes && size != SIZE_SOME_BYTES))
        return address;
    if (size > 0 && address->bytes % size == 0 && !leaves_field(tracer->program, address->field)) {
        settled.index += address->bytes / size;
        settled.bytes = 0;
    } else {
        settled.unknown_index = address->handle;
        settled.is_vague = true;
    }
    return address_intern(tracer, settled);
}

// A class and its bases have one set of fields, so that a cast between them changes nothing. Where a class
// has one base twice, that would make two places one, so the second is vague.
const Address *address_field(Tracer *tracer, const Address *address, Field *field) {
    const bool is_inherited = address->field && address->field->is_base && !address->bytes &&
                              !address->index && !address->unknown_index;
    const Field *base = is_inherited ? address->field : NULL;
    if (is_inherited) {
        address = address->parent;
        // It no longer has one place in one owner.
        field->owner_size = 0;
        field->is_inherited = true;
    }
    address = address_settle(tracer, address, field->owner_size);
    const int64_t bytes = addressing_of(tracer)->counts_bytes ? address->bytes + field->offset : 0;
    if (bytes > MAX_OFFSET)
        return address_index(tracer, address, address->handle, 1);
    const Address *own = address_intern(tracer, (Address){address->object, address, field, .bytes = bytes,
                                                          .base = base, .is_vague = address->is_vague});
    return base && own->base && own->base != base && !field->is_base
               ? address_index(tracer, own, own->handle, 0)
               : own;
}

const Address *address_index(Tracer *tracer, const Address *address, Formula index, int64_t stride) {
    Address moved = *address;
    const Range step = range_wrap(tracer_term(tracer, index).range, (IntType){64, SIGN_SIGNED});
    const Wide bytes = address->bytes + step.low * stride;
    const Wide element = address->index + (stride && !addressing_of(tracer)->counts_bytes ? 0 : step.low);
    const Range allowed = {-MAX_OFFSET, MAX_OFFSET};
    if (range_is_point(step) && range_within(range_of(bytes), allowed) &&
        range_within(range_of(element), allowed)) {
        moved.bytes = (int64_t)bytes;
        moved.index = (int64_t)element;
    } else {
        moved.unknown_index = formula_apply(&tracer->pool, OP_XOR, index, address->handle);
        moved.is_vague = true;
    }
    return address_intern(tracer, moved);
}

static bool is_beside(const Address *a, const Address *b) {
    return a->parent == b->parent && a->field == b->field;
}

// Where one thing has fields of two classes, one was reached by a cast.
typedef enum { FIELDS_APART, FIELDS_OF_UNION, FIELDS_OF_TWO_CLASSES } Relation;

static Relation relation_of(const Program *program, const Field *a, const Field *b) {
    const Memberships *first = a->name ? map_get(&program->source.members, a->name) : NULL;
    const Memberships *second = first && b->name ? map_get(&program->source.members, b->name) : NULL;
    bool are_siblings = false;
    // Each list is in the order of its owners.
    for (size_t i = 0, j = 0; second && first != second && i < first->count && j < second->count;) {
        const Membership x = first->items[i];
        const Membership y = second->items[j];
        if (x.owner == y.owner && x.member != y.member)
            return FIELDS_OF_UNION;
        are_siblings |= x.owner == y.owner;
        i += x.owner <= y.owner;
        j += y.owner <= x.owner;
    }
    return second && !are_siblings && !a->is_inherited && !b->is_inherited ? FIELDS_OF_TWO_CLASSES
                                                                           : FIELDS_APART;
}

// Whether the paths part at fields that may overlap. Two elements of one array have the same fields, too.
static bool part_at_overlapping_fields(const Tracer *tracer, const Address *a, const Address *b) {
    for (; a->parent; a = a->parent)
        for (const Address *other = b; other->parent; other = other->parent)
            if (is_beside(a->parent, other->parent) && a->field != other->field) {
                const Relation relation = relation_of(tracer->program, a->field, other->field);
                return relation == FIELDS_OF_TWO_CLASSES ||
                       (relation == FIELDS_OF_UNION && a->parent == other->parent);
            }
    return false;
}

bool address_contains(Extent outer, const Address *inner) {
    for (; inner; inner = inner->parent)
        if (is_beside(outer.address, inner) &&
            (outer.size == SIZE_WHOLE || outer.address->index == inner->index))
            return true;
    return false;
}

static bool is_scalar(Extent extent) {
    return extent.size > 0 && extent.size < SIZE_WHOLE;
}

static bool sizes_agree(Extent read, Extent written) {
    return read.size == written.size || !read.size || !written.size || written.size == SIZE_WHOLE;
}

Overlap address_overlap(const Tracer *tracer, Extent read, Extent written) {
    if (read.address->is_vague || written.address->is_vague)
        return read.address == written.address && sizes_agree(read, written) ? LIES_EXACTLY : LIES_ACROSS;
    return addressing_of(tracer)->overlap(tracer, read, written);
}

// A number where the other path has a structure or an array, as after `((int *)&config)[1] = 0`.
static bool is_laid_over(Extent number, const Address *other) {
    return is_scalar(number) && other->parent &&
           address_contains((Extent){number.address, SIZE_WHOLE}, other->parent);
}

static Overlap paths_overlap(const Tracer *tracer, Extent read, Extent written) {
    const Address *a = read.address;
    const Address *b = written.address;
    if (b->field && b->field->is_base && address_contains((Extent){b->parent, 0}, a))
        return LIES_ACROSS;
    if (a == b)
        return sizes_agree(read, written) ? LIES_EXACTLY : LIES_ACROSS;
    if (is_laid_over(written, a) || is_laid_over(read, b))
        return LIES_ACROSS;
    if (address_contains(written, a))
        return LIES_WITHIN;
    const bool is_punned = is_beside(a, b) && !sizes_agree(read, written);
    return is_punned || address_contains((Extent){a, 0}, b) || part_at_overlapping_fields(tracer, a, b)
               ? LIES_ACROSS
               : LIES_APART;
}

static const Address *path_move(Tracer *tracer, const Address *address, const Address *from,
                                const Address *to) {
    Pool *pool = &tracer->pool;
    if (is_beside(address, from) || !address->parent)
        return address_index(tracer, to, formula_number(pool, address->index - from->index), 0);
    const Address *parent = path_move(tracer, address->parent, from, to);
    return address_index(tracer, address_field(tracer, parent, address->field),
                         formula_number(pool, address->index), 0);
}

// Only arrays, and the structures that the probe describes, can be placed.
static int64_t path_offset(const Address *address, int64_t size) {
    const Field *field = address->field;
    if (address->bytes || (address->index && !size))
        return -1;
    if (!address->parent)
        return address->index * size;
    const int64_t start = field->owner_size || string_equals(field->name, "_M_elems")
                              ? path_offset(address->parent, field->owner_size)
                              : -1;
    return start < 0 || start > INT32_MAX ? -1 : start + field->offset + address->index * size;
}

static bool paths_share_base(const Address *a, const Address *b) {
    return is_beside(a, b) && a->index == b->index;
}

static bool offsets_differ(const Tracer *tracer, Extent store, const Field *loaded) {
    const Field *stored = store.address->field;
    (void)tracer;
    return stored->name && loaded->name && !stored->is_aggregate && !loaded->is_aggregate &&
           stored->offset != loaded->offset;
}

static bool path_fields_differ(const Tracer *tracer, Extent store, const Field *loaded) {
    const Field *stored = store.address->field;
    return stored != loaded && !stored->is_base && (is_scalar(store) || !store.size) &&
           relation_of(tracer->program, stored, loaded) != FIELDS_OF_UNION;
}

static Extent path_member_at(Tracer *tracer, const Address *address) {
    while (address->field && !address->field->name)
        address = address->parent;
    return (Extent){address->field && !address->bytes ? address_field(tracer, address->parent, address->field)
                                                      : NULL,
                    SIZE_WHOLE};
}

static Extent bytes_member_at(Tracer *tracer, const Address *address) {
    const Field *field = address->field;
    const Address *start =
        field && field->name ? address_field(tracer, address->parent, address->field) : NULL;
    const bool is_within =
        start && address->bytes >= start->bytes && address->bytes < start->bytes + field->size;
    return is_within ? (Extent){start, field->size} : (Extent){0};
}

static Overlap bytes_overlap(const Tracer *tracer, Extent read, Extent written) {
    const int64_t start = read.address->bytes - written.address->bytes;
    (void)tracer;
    if (start >= written.size || start + read.size <= 0)
        return LIES_APART;
    return start < 0 || start + read.size > written.size ? LIES_AROUND
           : read.size == written.size                   ? LIES_EXACTLY
                                                         : LIES_WITHIN;
}

static const Address *bytes_move(Tracer *tracer, const Address *address, const Address *from,
                                 const Address *to) {
    Address moved = *to;
    moved.bytes += address->bytes - from->bytes;
    return address_intern(tracer, moved);
}

static int64_t bytes_offset(const Address *address, int64_t size) {
    (void)size;
    return address->bytes;
}

static bool bytes_share_base(const Address *a, const Address *b) {
    return a->object == b->object;
}

const Addressing *addressing_of(const Tracer *tracer) {
    static const Addressing by_bytes = {bytes_overlap,  bytes_move,      bytes_offset, bytes_share_base,
                                        offsets_differ, bytes_member_at, true};
    static const Addressing by_path = {paths_overlap,      path_move,      path_offset, paths_share_base,
                                       path_fields_differ, path_member_at, false};
    return tracer->program->has_layouts ? &by_bytes : &by_path;
}
