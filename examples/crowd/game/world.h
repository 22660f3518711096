/* The ground: six yards joined by gates, and the three kinds of unit that cross it. */
#ifndef CROWD_WORLD_H
#define CROWD_WORLD_H

#include <footpath/footpath.h>

#define HEX_GRID FP_GRID_HEX_ODD_R /* pointed tops, odd rows shifted */

enum { YARD_SIDE = 28, WALL = 2, YARDS_ACROSS = 3, YARDS_DOWN = 2 };
enum {
    MAP_WIDTH = YARDS_ACROSS * (YARD_SIDE + WALL) - WALL,
    MAP_HEIGHT = YARDS_DOWN * (YARD_SIDE + WALL) - WALL,
    YARD_COUNT = YARDS_ACROSS * YARDS_DOWN,
    GATE_COUNT = 2 * (2 * YARD_COUNT - YARDS_ACROSS - YARDS_DOWN),
    MUD = ',',
    CLOSING = 'x' /* a gate that waits for those in it to leave */
};

typedef enum kind { SMALL, MEDIUM, LARGE, KIND_COUNT } kind;
enum { MOST_UNIT_CELLS = 9 };

typedef struct gate {
    fp_cell corner;
    int32_t width, height;
    bool open;
    int timer; /* frames until it opens, or closes as soon as nobody is in it */
} gate;

typedef struct world {
    fp_map *map;
    fp_unit *units[KIND_COUNT];
    fp_preparation *preparations[KIND_COUNT];
    gate gates[GATE_COUNT];
    uint64_t seed;
} world;

/* Destroy the world even if this fails. */
fp_error world_create(world *ground, fp_grid grid, uint64_t seed);
void world_destroy(world *ground);

/* One frame of the gates. */
void world_update(world *ground);

/* NULL if the cell is not part of a gate. */
gate *world_gate_at(world *ground, fp_cell cell);

/* The yard in a corner of the map, 0 to 3 in reading order. */
int world_corner_yard(int corner);

/* A cell of a yard, at least `margin` from its walls. */
fp_cell world_random_cell(world *ground, int yard, int32_t margin);

/* From 0 to bound - 1, and the same on every machine. */
int32_t world_random(world *ground, int32_t bound);

#endif
