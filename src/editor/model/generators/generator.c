#include "generators/generator.h"

#include <string.h>

/* Not rand(), so that a seed gives the same map on every machine. */
uint64_t scramble(uint64_t value) {
    for (int round = 0; round < 2; round++) {
        value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U + 1;
    }
    return value ^ value >> 29;
}

int32_t draft_random(map_draft *draft, int32_t bound) {
    return (int32_t)((scramble(draft->seed++) >> 32) * (uint64_t)bound >> 32);
}

void draft_fill(map_draft *draft, cell_box box, uint8_t kind) {
    box = box_overlap(box, draft_box(draft));
    for (int32_t y = box.top; !box_is_empty(box) && y <= box.bottom; y++) {
        memset(&draft_row(draft, y)[box.left], kind, (size_t)(box.right - box.left) + 1);
    }
}

/* Painting the draft onto the map is the other half of the work. */
bool draft_progress(const map_draft *draft, double share) {
    return fp_task_progress(draft->task, share / 2);
}
