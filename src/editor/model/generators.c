#include "generator.h"

#include <string.h>

extern const generator maze_generator, rooms_generator, caves_generator, islands_generator;

const generator *generator_at(size_t index) {
    static const generator *const all[] = {&maze_generator, &rooms_generator, &caves_generator,
                                           &islands_generator, &noise_generator};
    return index < COUNT_OF(all) ? all[index] : NULL;
}

/* Not rand(), so that a seed gives the same map on every machine. */
uint64_t scramble(uint64_t value) {
    for (int round = 0; round < 2; round++) {
        value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U + 1;
    }
    return value ^ value >> 29;
}

int32_t plot_random(plot *land, int32_t bound) {
    return (int32_t)((scramble(land->seed++) >> 32) * (uint64_t)bound >> 32);
}

void plot_fill(plot *land, cell_box box, uint8_t kind) {
    box = box_overlap(box, plot_box(land));
    for (int32_t y = box.top; !box_is_empty(box) && y <= box.bottom; y++) {
        memset(&plot_row(land, y)[box.left], kind, (size_t)(box.right - box.left) + 1);
    }
}
