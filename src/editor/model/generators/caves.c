/* Noise, smoothed by letting each cell follow the majority of the nine round it. */
#include "generators/generator.h"

#include <string.h>

enum { SMOOTHINGS = 4 };

extern const generator noise_generator;

/* How many of each cell and its two neighbours in the row are walls; off the map all are. */
static void count_row(const map_draft *draft, int32_t y, uint8_t *counts) {
    if (y < 0 || y >= draft->height) {
        memset(counts, 3, (size_t)draft->width);
        return;
    }
    const uint8_t *row = draft_row(draft, y);
    for (int32_t x = 0; x < draft->width; x++) {
        counts[x] = (uint8_t)((x == 0 || row[x - 1] == FP_WALL) + (row[x] == FP_WALL) +
                              (x + 1 == draft->width || row[x + 1] == FP_WALL));
    }
}

static bool erode(map_draft *draft) {
    if (!noise_generator.fill(draft)) {
        return false;
    }
    uint8_t counts[3][FP_MAX_SIDE] = {{0}};
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        count_row(draft, -1, counts[2]);
        count_row(draft, 0, counts[0]);
        for (int32_t y = 0; y < draft->height; y++) {
            if (!draft_progress(draft, 1)) {
                return false;
            }
            count_row(draft, y + 1, counts[(y + 1) % 3]);
            uint8_t *row = draft_row(draft, y);
            for (int32_t x = 0; x < draft->width; x++) {
                row[x] = counts[0][x] + counts[1][x] + counts[2][x] >= 5 ? FP_WALL : FP_FLOOR;
            }
        }
    }
    return true;
}

const generator caves_generator = {"Caves", "Rock, %", 30, 46, 60, erode};
