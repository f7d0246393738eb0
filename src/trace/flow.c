// Blocks are put in reverse postorder, so that all the paths to a block have been run before it is, and then
// each loop's blocks are moved together.
#include "trace/flow.h"

#include "trace/limits.h"
#include "util/text.h"

typedef struct {
    Arena *arena; // freed at the end
    Flow *flow;
    Blocks *successors; // these two are by number
    Blocks *predecessors;
} Graph;

static void add_edge(const Graph *graph, Block *from, Block *to) {
    if (!to)
        return;
    PUSH(graph->arena, &graph->successors[from->number], to);
    PUSH(graph->arena, &graph->predecessors[to->number], from);
}

static BlockFlow *flow_at(const Graph *graph, const Block *block) {
    return &graph->flow->blocks[block->number];
}

static void order_blocks(Arena *arena, const Graph *graph, const Function *function) {
    size_t *visited = NEW(graph->arena, size_t, function->blocks.count); // 1 + the successors that are done
    Blocks stack = {0};
    Blocks finished = {0};
    visited[0] = 1;
    for (PUSH(graph->arena, &stack, function->blocks.items[0]); stack.count;) {
        Block *block = *LAST(&stack);
        const Blocks *successors = &graph->successors[block->number];
        if (visited[block->number] > successors->count) {
            PUSH(graph->arena, &finished, block);
            stack.count--;
            continue;
        }
        Block *next = successors->items[successors->count - visited[block->number]++];
        if (!visited[next->number]) {
            visited[next->number] = 1;
            PUSH(graph->arena, &stack, next);
        }
    }
    while (finished.count) {
        flow_at(graph, *LAST(&finished))->position = graph->flow->order.count;
        PUSH(arena, &graph->flow->order, finished.items[--finished.count]);
    }
}

// Moves the blocks that can come back to the first ahead of those that leave the loop.
static void gather_loop(const Graph *graph, size_t first, size_t *marks) {
    Blocks *order = &graph->flow->order;
    Block *header = order->items[first];
    Blocks due = {0};
    Blocks outside = {0};
    size_t members = 0;
    PUSH_ALL(graph->arena, &due, graph->predecessors[header->number]);
    while (due.count) {
        const Block *block = due.items[--due.count];
        const size_t position = flow_at(graph, block)->position;
        if (position < first || position == SIZE_MAX || marks[block->number] == first + 1)
            continue;
        marks[block->number] = first + 1;
        members++;
        if (block != header)
            PUSH_ALL(graph->arena, &due, graph->predecessors[block->number]);
    }
    size_t end = first;
    for (size_t i = first; end < first + members; i++)
        if (marks[order->items[i]->number] == first + 1)
            order->items[end++] = order->items[i];
        else
            PUSH(graph->arena, &outside, order->items[i]);
    flow_at(graph, header)->loop_end = members ? end : 0;
    for (size_t i = 0; i < outside.count; i++)
        order->items[end++] = outside.items[i];
    for (size_t i = first; i < end; i++)
        flow_at(graph, order->items[i])->position = i;
}

static void spread_back(const Graph *graph, Blocks due, size_t flag) {
    while (due.count) {
        const Block *block = due.items[--due.count];
        bool *own = (bool *)((char *)flow_at(graph, block) + flag);
        if (!*own)
            PUSH_ALL(graph->arena, &due, graph->predecessors[block->number]);
        *own = true;
    }
}

static const Flow *find_flow(Arena *arena, const Usage *usages, Function *function, size_t depth);

// A function of the file that only throws or aborts need not be declared so.
static bool never_ends(Arena *arena, const Usage *usages, const Block *block, size_t depth) {
    for (size_t i = 0; depth < MAX_THROW_DEPTH && i < block->instructions.count; i++) {
        const Symbol *callee = instruction_callee(&block->instructions.items[i]);
        const Flow *flow =
            symbol_has_body(callee) ? find_flow(arena, usages, callee->function, depth + 1) : NULL;
        if (flow && flow->order.count && !flow->blocks[0].can_return)
            return true;
    }
    return false;
}

static bool matters(const Usage *usages, Operand operand) {
    return operand.symbol && usages[symbol_resolve(operand.symbol)->number].matters;
}

// A phi's value is taken on the way to its block, which must then be live.
static bool names_what_matters(const Usage *usages, const Block *block) {
    bool names = matters(usages, block->operand);
    for (size_t i = 0; i < block->phis.count; i++)
        names |= matters(usages, block->phis.items[i].value);
    for (size_t i = 0; i < block->instructions.count; i++)
        for (size_t j = 0; j < block->instructions.items[i].count; j++)
            names |= matters(usages, block->instructions.items[i].operands[j]);
    return names;
}

// Whether some block that matters is not reached from the entry.
static bool misses_some(Arena *arena, const Function *function, Blocks mattering, bool by_handlers) {
    bool *is_reached = NEW(arena, bool, function->blocks.count);
    Blocks due = {0};
    // Dead code is accounted for: no jump to it was lost.
    for (size_t i = 0; by_handlers && i < function->blocks.count; i++)
        if (function->blocks.items[i]->is_dead)
            PUSH(arena, &due, function->blocks.items[i]);
    for (PUSH(arena, &due, function->blocks.items[0]); mattering.count && due.count;) {
        const Block *block = due.items[--due.count];
        if (!block || is_reached[block->number])
            continue;
        is_reached[block->number] = true;
        for (size_t i = 0; i <= block->cases.count; i++)
            PUSH(arena, &due, block_target(block, i));
        if (by_handlers)
            PUSH_ALL(arena, &due, block->handlers);
    }
    for (size_t i = 0; i < mattering.count; i++)
        if (!is_reached[mattering.items[i]->number])
            return true;
    return false;
}

static bool catches(const Function *function) {
    for (size_t i = 0; i < function->blocks.count; i++)
        for (size_t j = 0; j < function->blocks.items[i]->instructions.count; j++) {
            const Symbol *callee = instruction_callee(&function->blocks.items[i]->instructions.items[j]);
            if (callee && string_equals(callee->name, "__cxa_begin_catch"))
                return true;
        }
    return false;
}

static const Flow *find_flow(Arena *arena, const Usage *usages, Function *function, size_t depth) {
    if (function->flow)
        return function->flow;
    const size_t count = function->blocks.count;
    Flow *flow = function->flow = COPY(arena, &(Flow){.blocks = NEW(arena, BlockFlow, count)});
    Arena *scratch = arena_new();
    const Graph graph = {scratch, flow, NEW(scratch, Blocks, count), NEW(scratch, Blocks, count)};
    Blocks returning = {0};
    Blocks mattering = {0};
    for (size_t i = 0; i < count; i++)
        if (names_what_matters(usages, function->blocks.items[i]))
            PUSH(scratch, &mattering, function->blocks.items[i]);
    flow->follows_handlers =
        function->jumps_anywhere || catches(function) || misses_some(scratch, function, mattering, false);
    flow->has_lost_jump = function->has_unread_line || misses_some(scratch, function, mattering, true);
    for (size_t i = 0; i < count; i++) {
        Block *block = function->blocks.items[i];
        const bool ends = !never_ends(arena, usages, block, depth);
        flow->blocks[i].position = SIZE_MAX;

        for (size_t j = 0; ends && j <= block->cases.count; j++)
            add_edge(&graph, block, block_target(block, j));
        for (size_t j = 0; flow->follows_handlers && j < block->handlers.count; j++)
            add_edge(&graph, block, block->handlers.items[j]);
        if (block->returns && ends)
            PUSH(scratch, &returning, block);
    }
    spread_back(&graph, returning, offsetof(BlockFlow, can_return));
    spread_back(&graph, mattering, offsetof(BlockFlow, can_matter));
    order_blocks(arena, &graph, function);
    size_t *marks = NEW(scratch, size_t, count);
    for (size_t i = 0; i < flow->order.count; i++)
        gather_loop(&graph, i, marks);
    arena_free(scratch);
    return flow;
}

const Flow *flow_of(Arena *arena, const Usage *usages, Function *function) {
    return find_flow(arena, usages, function, 0);
}
