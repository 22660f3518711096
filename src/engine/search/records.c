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
        /* A search is likely to need as large a table as the last, and growing one is slow. */
        while (nodes->slot_bits > 0 &&
               (size_t)nodes->pose_count * SLOTS_A_POSE * 4 < (size_t)1 << nodes->slot_bits) {
            nodes->slot_bits--;
        }
        nodes->used_count = nodes->pose_count = 0;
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

void fp_records_list_used(records *nodes, size_t first, size_t last) {
    _Static_assert(sizeof(bool) == 1, "flags are read eight at a time");
    const size_t end = last / RECORD_BLOCK + 1;
    size_t count = 0;
    for (size_t block = first / RECORD_BLOCK; block < end; block += 8) {
        uint64_t flags = 0;
        if (block + 8 <= end) {
            memcpy(&flags, &nodes->used[block], 8);
        } else {
            memcpy(&flags, &nodes->used[block], end - block);
        }
        for (; flags != 0; flags &= flags - 1) {
            nodes->used_blocks[count++] = (uint32_t)(block + fp_trailing_zeros(flags) / 8);
        }
    }
    nodes->used_count = count;
}

bool fp_records_add_plane(const records *nodes, const fp_allocator *allocator, uint32_t **plane) {
    if (*plane == NULL) {
        *plane = fp_allocate_zeroed(allocator, nodes->capacity, sizeof **plane);
    }
    return *plane != NULL;
}

bool fp_records_rehash(records *nodes, const fp_allocator *allocator, size_t more) {
    enum { FEWEST_BITS = 10, MOST_BITS = 30 };
    uint32_t bits = nodes->slot_bits > FEWEST_BITS ? nodes->slot_bits : FEWEST_BITS;
    while ((nodes->pose_count + more) * SLOTS_A_POSE >= (size_t)1 << bits && bits < MOST_BITS) {
        bits += 2;
    }
    const size_t count = (size_t)1 << bits;
    if (count > nodes->slot_capacity) {
        uint32_t *slots = fp_allocate(allocator, count + count / SLOTS_A_POSE, sizeof *slots);
        if (slots == NULL) {
            return false;
        }
        slots[count] = 0;
        if (nodes->pose_count > 0) {
            memcpy(&slots[count + 1], &nodes->poses[1], nodes->pose_count * sizeof *slots);
        }
        fp_deallocate(allocator, nodes->slots);
        nodes->slots = slots;
        nodes->poses = slots + count;
        nodes->slot_capacity = count;
    }
    memset(nodes->slots, 0, count * sizeof *nodes->slots);
    nodes->slot_bits = bits;
    for (uint32_t at = 1; at <= nodes->pose_count; at++) {
        *record_slot(nodes, nodes->poses[at]) = at;
    }
    return true;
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
