/* Allocating a search's records, and clearing only those that the last search used. */
#include "search/records.h"

static void clear_blocks(const records *nodes, uint32_t *plane) {
    for (size_t i = 0; plane != NULL && i < nodes->used_count; i++) {
        memset(&plane[(size_t)nodes->used_blocks[i] * RECORD_BLOCK], 0,
               RECORD_BLOCK * sizeof *plane);
    }
}

bool fp_records_reset(records *nodes, const fp_allocator *allocator, size_t count) {
    if (count + RECORD_BLOCK <= nodes->capacity) {
        clear_blocks(nodes, nodes->low);
        clear_blocks(nodes, nodes->high);
        for (size_t i = 0; i < nodes->used_count; i++) {
            nodes->used[nodes->used_blocks[i]] = false;
        }
        for (size_t i = 0; i < nodes->slotted_count; i++) {
            nodes->slots[nodes->slotted_blocks[i]] = 0;
        }
        nodes->used_count = nodes->slotted_count = 0;
        return true;
    }
    const size_t blocks = count / RECORD_BLOCK + 1;
    records larger = {.low =
                          fp_allocate_zeroed(allocator, blocks * RECORD_BLOCK, sizeof *larger.low),
                      .capacity = blocks * RECORD_BLOCK,
                      .used = fp_allocate_zeroed(allocator, blocks, sizeof *larger.used),
                      .used_blocks = fp_allocate(allocator, blocks, sizeof *larger.used_blocks)};
    if (larger.low == NULL || larger.used == NULL || larger.used_blocks == NULL) {
        fp_records_free(&larger, allocator);
        return false;
    }
    fp_records_free(nodes, allocator);
    *nodes = larger;
    return true;
}

bool fp_records_add_plane(const records *nodes, const fp_allocator *allocator, uint32_t **plane) {
    if (*plane == NULL) {
        *plane = fp_allocate_zeroed(allocator, nodes->capacity, sizeof **plane);
    }
    return *plane != NULL;
}

bool fp_records_add_slots(records *nodes, const fp_allocator *allocator) {
    const size_t blocks = nodes->capacity / RECORD_BLOCK;
    if (nodes->slots == NULL) {
        nodes->slots = fp_allocate_zeroed(allocator, 2 * blocks, sizeof *nodes->slots);
        nodes->slotted_blocks = nodes->slots == NULL ? NULL : nodes->slots + blocks;
    }
    return nodes->slots != NULL;
}

void fp_records_free(records *nodes, const fp_allocator *allocator) {
    fp_deallocate(allocator, nodes->slots);
    fp_deallocate(allocator, nodes->low);
    fp_deallocate(allocator, nodes->high);
    fp_deallocate(allocator, nodes->notes);
    fp_deallocate(allocator, nodes->long_moves);
    fp_deallocate(allocator, nodes->used);
    fp_deallocate(allocator, nodes->used_blocks);
    *nodes = (records){0};
}
