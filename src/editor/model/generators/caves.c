/* Noise, smoothed by letting each cell follow the majority of the nine round it. */
#include "generator.h"

#include <string.h>

enum { SMOOTHINGS = 4 };

/* How many of each cell and its two neighbours in the row are walls; off the map all are. */
static void count_row(const plot *land, int32_t y, uint8_t *counts) {
    if (y < 0 || y >= land->height) {
        memset(counts, 3, (size_t)land->width);
        return;
    }
    const uint8_t *row = plot_row(land, y);
    for (int32_t x = 0; x < land->width; x++) {
        counts[x] = (uint8_t)((x == 0 || row[x - 1] == FP_WALL) + (row[x] == FP_WALL) +
                              (x + 1 == land->width || row[x + 1] == FP_WALL));
    }
}

static bool erode(plot *land) {
    noise_generator.fill(land);
    uint8_t counts[3][FP_MAX_SIDE] = {{0}};
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        count_row(land, -1, counts[2]);
        count_row(land, 0, counts[0]);
        for (int32_t y = 0; y < land->height; y++) {
            count_row(land, y + 1, counts[(y + 1) % 3]);
            uint8_t *row = plot_row(land, y);
            for (int32_t x = 0; x < land->width; x++) {
                row[x] = counts[0][x] + counts[1][x] + counts[2][x] >= 5 ? FP_WALL : FP_FLOOR;
            }
        }
    }
    return true;
}

const generator caves_generator = {"Caves", "Rock, %", 30, 46, 60, erode};
