#include "records.h"

#include <stdlib.h>

static void clear_blocks(const records *nodes, uint32_t *plane) {
    for (size_t i = 0; plane != NULL && i < nodes->used_count; i++) {
        memset(&plane[(size_t)nodes->used_blocks[i] * RECORD_BLOCK], 0,
               RECORD_BLOCK * sizeof *plane);
    }
}

bool fp_records_reset(records *nodes, size_t count) {
    if (count <= nodes->capacity) {
        clear_blocks(nodes, nodes->low);
        clear_blocks(nodes, nodes->high);
        for (size_t i = 0; i < nodes->used_count; i++) {
            nodes->used[nodes->used_blocks[i]] = false;
        }
        nodes->used_count = 0;
        return true;
    }
    fp_records_free(nodes);
    const size_t blocks = count / RECORD_BLOCK + 1;
    nodes->low = calloc(blocks * RECORD_BLOCK, sizeof *nodes->low);
    nodes->used = calloc(blocks, sizeof *nodes->used);
    nodes->used_blocks = malloc(blocks * sizeof *nodes->used_blocks);
    if (nodes->low == NULL || nodes->used == NULL || nodes->used_blocks == NULL) {
        fp_records_free(nodes);
        return false;
    }
    nodes->capacity = blocks * RECORD_BLOCK;
    return true;
}

bool fp_records_add_plane(const records *nodes, uint32_t **plane) {
    if (*plane == NULL) {
        *plane = calloc(nodes->capacity, sizeof **plane);
    }
    return *plane != NULL;
}

void fp_records_free(records *nodes) {
    free(nodes->low);
    free(nodes->high);
    free(nodes->notes);
    free(nodes->used);
    free(nodes->used_blocks);
    *nodes = (records){0};
}
