/* Land where two octaves of smooth noise rise above the sea. */
#include "generators/generator.h"

static double corner_height(uint64_t seed, int32_t x, int32_t y) {
    return (double)(scramble(seed + ((uint64_t)y << 20) + (uint64_t)x) >> 11) / 0x1p53;
}

static double eased(int32_t part, int32_t whole) {
    const double share = (double)part / whole;
    return share * share * (3 - 2 * share);
}

static void add_octave(const map_draft *draft, int32_t y, int32_t period, double weight,
                       double *heights) {
    const uint64_t seed = scramble(draft->seed + (uint64_t)period);
    const double down = eased(y % period, period);
    double right = 0;
    for (int32_t column = 0; (column - 1) * period < draft->width; column++) {
        const double left = right;
        right = corner_height(seed, column, y / period) * (1 - down) +
                corner_height(seed, column, y / period + 1) * down;
        for (int32_t i = 0; column > 0 && i < period; i++) {
            const int32_t x = (column - 1) * period + i;
            if (x < draft->width) {
                heights[x] += weight * (left + (right - left) * eased(i, period));
            }
        }
    }
}

static bool raise_land(map_draft *draft) {
    const double sea_level = 0.62;
    double heights[FP_MAX_SIDE];
    for (int32_t y = 0; y < draft->height; y++) {
        if (!draft_progress(draft, (double)y / draft->height)) {
            return false;
        }
        for (int32_t x = 0; x < draft->width; x++) {
            heights[x] = 0;
        }
        add_octave(draft, y, draft->amount, 0.75, heights);
        add_octave(draft, y, greater(draft->amount / 3, 1), 0.25, heights);
        for (int32_t x = 0; x < draft->width; x++) {
            draft_row(draft, y)[x] = heights[x] > sea_level ? FP_WALL : FP_FLOOR;
        }
    }
    return true;
}

const generator islands_generator = {"Islands", "Island size", 2, 6, 200, raise_land};
