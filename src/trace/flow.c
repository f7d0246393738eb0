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
            callee && callee->function && callee->function->blocks.count && !callee->is_replaceable
                ? find_flow(arena, usages, callee->function, depth + 1)
                : NULL;
        if (flow && flow->order.count && !flow->blocks[0].can_return)
            return true;
    }
    return false;
}

static bool names_launcher(const Usage *usages, const Block *block) {
    for (size_t i = 0; i < block->instructions.count; i++) {
        const Instruction *instruction = &block->instructions.items[i];
        for (size_t j = 0; j < instruction->count; j++)
            if (instruction->operands[j].symbol &&
                usages[symbol_resolve(instruction->operands[j].symbol)->number].leads_to_launch)
                return true;
    }
    return false;
}

static bool takes_address(const Block *block) {
    for (size_t i = 0; i < block->instructions.count; i++) {
        const Instruction *instruction = &block->instructions.items[i];
        for (size_t j = instruction->opcode == DO_CALL; j < instruction->count; j++)
            if (instruction->operands[j].symbol && instruction->operands[j].symbol->function)
                return true;
    }
    for (size_t i = 0; i < block->phis.count; i++)
        if (block->phis.items[i].value.symbol)
            return true;
    return block->operand.symbol != NULL;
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
    Flow *flow = function->flow =
        COPY(arena, (&(Flow){.blocks = NEW(arena, BlockFlow, count),
                             .catches = function->jumps_anywhere || catches(function)}));
    Arena *scratch = arena_new();
    const Graph graph = {scratch, flow, NEW(scratch, Blocks, count), NEW(scratch, Blocks, count)};
    Blocks returning = {0};
    Blocks launching = {0};
    for (size_t i = 0; i < count; i++) {
        Block *block = function->blocks.items[i];
        const bool ends = !never_ends(arena, usages, block, depth);
        flow->blocks[i].position = SIZE_MAX;
        flow->takes_address |= takes_address(block);
        for (size_t j = 0; ends && j <= block->cases.count; j++)
            add_edge(&graph, block, j < block->cases.count ? block->cases.items[j].target : block->next);
        for (size_t j = 0; flow->catches && j < block->handlers.count; j++)
            add_edge(&graph, block, block->handlers.items[j]);
        if (block->returns && ends)
            PUSH(scratch, &returning, block);
        if (names_launcher(usages, block))
            PUSH(scratch, &launching, block);
    }
    spread_back(&graph, returning, offsetof(BlockFlow, can_return));
    spread_back(&graph, launching, offsetof(BlockFlow, can_launch));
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
