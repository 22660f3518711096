#include "generator.h"

static bool scatter(plot *land) {
    for (size_t i = 0; i < box_area(plot_box(land)); i++) {
        land->kinds[i] = plot_random(land, 100) < land->amount ? FP_WALL : FP_FLOOR;
    }
    return true;
}

const generator noise_generator = {"Noise", "Walls, %", 1, 20, 60, scatter};
