#include "search/goal/region_tree.h"

bool fp_tree_reset(region_tree *tree, const fp_allocator *allocator, size_t count) {
    tree->count = 0;
    if (count > tree->capacity) {
        fp_deallocate(allocator, tree->nodes);
        tree->nodes = fp_allocate(allocator, count, sizeof *tree->nodes);
        tree->capacity = tree->nodes == NULL ? 0 : count;
    }
    return count <= tree->capacity;
}

void fp_tree_free(region_tree *tree, const fp_allocator *allocator) {
    fp_deallocate(allocator, tree->nodes);
    *tree = (region_tree){0};
}

static int32_t place_of(const tree_node *node, bool by_column) {
    const cell_box *box = &node->own.box;
    return by_column ? box->left + box->right : box->top + box->bottom;
}

/* Quickselect: puts the median at the root's place, with no higher place before it. */
static void split_at_median(tree_node *nodes, tree_range range, bool by_column) {
    const ptrdiff_t root = (ptrdiff_t)range_root(range);
    for (ptrdiff_t low = (ptrdiff_t)range.first, high = (ptrdiff_t)range.end - 1; low < high;) {
        const int32_t pivot = place_of(&nodes[root], by_column);
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (place_of(&nodes[left], by_column) < pivot) {
                left++;
            }
            while (place_of(&nodes[right], by_column) > pivot) {
                right--;
            }
            if (left <= right) {
                const tree_node swapped = nodes[left];
                nodes[left++] = nodes[right];
                nodes[right--] = swapped;
            }
        }
        low = right < root ? left : low;
        high = left > root ? right : high;
    }
}

void fp_tree_build(region_tree *tree) {
    tree_range stack[TREE_STACK];
    stack[0] = (tree_range){.end = (uint32_t)tree->count};
    for (size_t depth = 1; depth > 0;) {
        const tree_range range = stack[--depth];
        if (range.first == range.end) {
            continue;
        }
        region all = region_empty();
        uint64_t least_cost = UINT64_MAX;
        for (size_t i = range.first; i < range.end; i++) {
            region_include(&all, &tree->nodes[i].own);
            least_cost = tree->nodes[i].cost < least_cost ? tree->nodes[i].cost : least_cost;
        }
        split_at_median(tree->nodes, range,
                        all.box.right - all.box.left > all.box.bottom - all.box.top);
        const uint32_t root = range_root(range);
        tree->nodes[root].all = all;
        tree->nodes[root].least_cost = least_cost;
        stack[depth++] = (tree_range){.first = range.first, .end = root};
        stack[depth++] = (tree_range){.first = root + 1, .end = range.end};
    }
}
