#include "moves/links.h"

#include "allocator.h"

#include <stdlib.h>

static uint64_t cell_key(fp_cell cell) {
    return ((uint64_t)cell.y * FP_MAX_SIDE + (uint64_t)cell.x) << 32;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool fp_links_create(const fp_allocator *allocator, const map_link *links, size_t count,
                     link_table *table) {
    if (count == 0) {
        return true;
    }
    table->links = fp_allocate(allocator, count, sizeof *links);
    table->sorted[FORWARD] = fp_allocate(allocator, count, 2 * sizeof(uint64_t));
    if (table->links == NULL || table->sorted[FORWARD] == NULL) {
        return false;
    }
    table->sorted[BACKWARD] = table->sorted[FORWARD] + count;
    table->count = count;
    for (size_t i = 0; i < count; i++) {
        table->links[i] = links[i];
        table->sorted[FORWARD][i] = cell_key(links[i].from) | i;
        table->sorted[BACKWARD][i] = cell_key(links[i].to) | i;
    }
    qsort(table->sorted[FORWARD], count, sizeof(uint64_t), compare_keys);
    qsort(table->sorted[BACKWARD], count, sizeof(uint64_t), compare_keys);
    return true;
}

void fp_links_free(const fp_allocator *allocator, link_table *table) {
    fp_deallocate(allocator, table->links);
    fp_deallocate(allocator, table->sorted[FORWARD]);
}

static size_t count_below(const uint64_t *keys, size_t count, uint64_t key) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

const map_link *fp_links_next(const link_table *table, fp_cell cell, direction way,
                              uint32_t *position) {
    const uint64_t *keys = table->sorted[way];
    const size_t at = *position > 0 ? *position : count_below(keys, table->count, cell_key(cell));
    if (at == table->count || keys[at] >> 32 != cell_key(cell) >> 32) {
        return NULL;
    }
    *position = (uint32_t)at + 1;
    return &table->links[(uint32_t)keys[at]];
}
