#include "generators/generator.h"

static bool scatter(map_draft *draft) {
    for (int32_t y = 0; y < draft->height; y++) {
        if (!draft_progress(draft, (double)y / draft->height)) {
            return false;
        }
        uint8_t *row = draft_row(draft, y);
        for (int32_t x = 0; x < draft->width; x++) {
            row[x] = draft_random(draft, 100) < draft->amount ? FP_WALL : FP_FLOOR;
        }
    }
    return true;
}

const generator noise_generator = {"Noise", "Walls, %", 1, 20, 60, scatter};
