#include "game/world.h"

enum { WIDE_GATE = 7, NARROW_GATE = 2, OPEN_FRAMES = 600, CLOSED_FRAMES = 150 };

int32_t world_random(world *ground, int32_t bound) {
    ground->seed = ground->seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((ground->seed >> 33) % (uint64_t)bound);
}

static fp_cell yard_corner(int yard) {
    return (fp_cell){yard % YARDS_ACROSS * (YARD_SIDE + WALL),
                     yard / YARDS_ACROSS * (YARD_SIDE + WALL)};
}

int world_corner_yard(int corner) {
    return corner % 2 * (YARDS_ACROSS - 1) + corner / 2 * (YARD_COUNT - YARDS_ACROSS);
}

fp_cell world_random_cell(world *ground, int yard, int32_t margin) {
    fp_cell cell = yard_corner(yard);
    cell.x += margin + world_random(ground, YARD_SIDE - 2 * margin);
    cell.y += margin + world_random(ground, YARD_SIDE - 2 * margin);
    return cell;
}

static void set_gate(world *ground, gate *each, bool open) {
    const int frames = open ? OPEN_FRAMES : CLOSED_FRAMES;
    each->open = open;
    each->timer = frames + world_random(ground, frames);
    fp_map_fill(ground->map, each->corner, each->width, each->height, open ? FP_FLOOR : FP_WALL);
}

/* A wall with two gates, one of them too narrow for a large unit. */
static void build_wall(world *ground, fp_cell corner, bool upright, gate gates[2]) {
    fp_map_fill(ground->map, corner, upright ? WALL : YARD_SIDE, upright ? YARD_SIDE : WALL,
                FP_WALL);
    const int32_t wide_one = world_random(ground, 2);
    for (int32_t i = 0; i < 2; i++) {
        const int32_t length = i == wide_one ? WIDE_GATE : NARROW_GATE;
        const int32_t along = 3 + i * 13 + world_random(ground, 10 - length);
        gates[i] = upright ? (gate){{corner.x, corner.y + along}, WALL, length, true, 0}
                           : (gate){{corner.x + along, corner.y}, length, WALL, true, 0};
        set_gate(ground, &gates[i], true);
        gates[i].timer = world_random(ground, gates[i].timer);
    }
}

static void build_yards(world *ground) {
    gate *next = ground->gates;
    for (int yard = 0; yard < YARD_COUNT; yard++) {
        fp_map_fill(ground->map, world_random_cell(ground, yard, 6), 6, 5, MUD);
        for (int rock = 0; rock < 3; rock++) {
            fp_map_fill(ground->map, world_random_cell(ground, yard, 6), 2, 2, FP_WALL);
        }
        const fp_cell corner = yard_corner(yard);
        const fp_cell end = {corner.x + YARD_SIDE, corner.y + YARD_SIDE};
        if (end.x < MAP_WIDTH) {
            build_wall(ground, (fp_cell){end.x, corner.y}, true, next);
            next += 2;
        }
        if (end.y < MAP_HEIGHT) {
            build_wall(ground, (fp_cell){corner.x, end.y}, false, next);
            next += 2;
        }
        if (end.x < MAP_WIDTH && end.y < MAP_HEIGHT) {
            fp_map_fill(ground->map, end, WALL, WALL, FP_WALL);
        }
    }
}

/* The preparation is made while every gate is open. A gate can then only make a way longer than it
 * was, so the preparation stays of use and is never rebuilt. */
static fp_error create_kind(world *ground, kind size) {
    static const char *const shapes[2][KIND_COUNT] = {{"1x1", "triangle", "disc1"},
                                                      {"1x1", "2x2", "3x3"}};
    const fp_grid grid = fp_map_grid(ground->map);
    fp_unit_def def = fp_default_unit_def();
    def.costs[MUD] = size == LARGE ? 1 : 3;
    def.costs[CLOSING] = 20;
    fp_error error = fp_shape_named(grid, shapes[grid == FP_GRID_SQUARE][size], &def.shape);
    error = error ? error : fp_unit_create(ground->map, &def, &ground->units[size]);
    return error ? error : fp_prepare(ground->units[size], NULL, &ground->preparations[size]);
}

fp_error world_create(world *ground, fp_grid grid, uint64_t seed) {
    *ground = (world){.seed = seed};
    fp_error error = fp_map_create(grid, MAP_WIDTH, MAP_HEIGHT, &ground->map);
    if (!error) {
        build_yards(ground);
    }
    for (kind size = SMALL; size < KIND_COUNT && !error; size++) {
        error = create_kind(ground, size);
    }
    return error;
}

void world_destroy(world *ground) {
    for (kind size = SMALL; size < KIND_COUNT; size++) {
        fp_preparation_destroy(ground->preparations[size]);
        fp_unit_destroy(ground->units[size]);
    }
    fp_map_destroy(ground->map);
}

void world_update(world *ground) {
    for (gate *each = ground->gates; each < ground->gates + GATE_COUNT; each++) {
        if (each->timer > 0) {
            each->timer--;
        } else if (!fp_map_occupant_in(ground->map, each->corner, each->width, each->height,
                                       NULL)) {
            set_gate(ground, each, !each->open);
        } else {
            /* Dear ground sends the crowd elsewhere. A jam could otherwise hold the gate open. */
            fp_map_fill(ground->map, each->corner, each->width, each->height, CLOSING);
        }
    }
}

gate *world_gate_at(world *ground, fp_cell cell) {
    for (gate *each = ground->gates; each < ground->gates + GATE_COUNT; each++) {
        if (cell.x >= each->corner.x && cell.x < each->corner.x + each->width &&
            cell.y >= each->corner.y && cell.y < each->corner.y + each->height) {
            return each;
        }
    }
    return NULL;
}
