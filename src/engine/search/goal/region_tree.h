/* Which of many regions, each with a cost, is the cheapest to get to.
 *
 * It is a k-d tree in an array. The middle node of a range is its root, with the nodes that lie to
 * one side of it before it and the others after. Each root also bounds its whole range, so a query
 * can pass over a range that cannot beat the best so far, and visits about log n nodes. */
#ifndef ENGINE_SEARCH_GOAL_REGION_TREE_H
#define ENGINE_SEARCH_GOAL_REGION_TREE_H

#include "allocator.h"
#include "bits.h"
#include "map/region.h"

typedef struct tree_node {
    region own, all;
    uint64_t cost, least_cost;
} tree_node;

typedef struct region_tree {
    tree_node *nodes;
    size_t count, capacity;
} region_tree;

/* Empties the tree and makes room for `count` regions. False when out of memory. */
bool fp_tree_reset(region_tree *tree, const fp_allocator *allocator, size_t count);
void fp_tree_free(region_tree *tree, const fp_allocator *allocator);

static inline void tree_add(region_tree *tree, const region *area, uint64_t cost) {
    tree->nodes[tree->count++] = (tree_node){.own = *area, .cost = cost};
}

/* Arranges the nodes for tree_least. */
void fp_tree_build(region_tree *tree);

/* The way to a region. If that is `limit` or more, it may return any value that is. */
typedef uint64_t measure_fn(const void *context, const region *area, uint64_t limit);

typedef struct tree_range {
    uint32_t first, end;
    uint64_t bound;
} tree_range;

enum { TREE_STACK = 64 };

static inline uint32_t range_root(tree_range range) {
    return (range.first + range.end) / 2;
}

/* The least of `measure` plus cost over the nodes, or `limit` if that is less. `bound` must give no
 * more than `measure` does for any node inside the region. */
FP_ALWAYS_INLINE uint64_t tree_least(const region_tree *tree, measure_fn *bound,
                                     measure_fn *measure, const void *context, uint64_t limit) {
    tree_range stack[TREE_STACK];
    stack[0] = (tree_range){0, (uint32_t)tree->count, 0};
    for (size_t depth = tree->count > 0; depth > 0;) {
        const tree_range range = stack[--depth];
        if (range.bound >= limit) {
            continue;
        }
        const uint32_t root = range_root(range);
        const tree_node *node = &tree->nodes[root];
        const uint64_t value = node->cost + measure(context, &node->own, limit);
        limit = value < limit ? value : limit;
        tree_range halves[2] = {{range.first, root, UINT64_MAX}, {root + 1, range.end, UINT64_MAX}};
        for (size_t i = 0; i < 2; i++) {
            if (halves[i].first < halves[i].end) {
                const tree_node *half = &tree->nodes[range_root(halves[i])];
                halves[i].bound = half->least_cost + bound(context, &half->all, limit);
            }
        }
        const size_t nearer = halves[1].bound < halves[0].bound;
        stack[depth++] = halves[1 - nearer];
        stack[depth++] = halves[nearer];
    }
    return limit;
}

#endif
