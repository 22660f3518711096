#include "edits/generators.h"

#include "edits/routes.h"
#include "state/interaction.h"

#include <level/route.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a generator draws on, before it takes the place of the level's map. */
struct map_draft {
    uint8_t *kinds; /* all floor at first */
    fp_map *map;    /* takes edges and heights at once, and `kinds` at the end */
    int32_t width, height;
    int32_t amount; /* the generator's one setting */
    uint64_t seed;
    fp_task *task;
};

static cell_box draft_box(const map_draft *draft) {
    return (cell_box){0, 0, draft->width - 1, draft->height - 1};
}

static uint8_t *draft_row(const map_draft *draft, int32_t y) {
    return &draft->kinds[(size_t)y * (size_t)draft->width];
}

/* A hash. It stands in for rand(), so that a seed gives the same map on every machine. */
static uint64_t scramble(uint64_t value) {
    for (int round = 0; round < 2; round++) {
        value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U + 1;
    }
    return value ^ value >> 29;
}

int32_t seeded_below(uint64_t *seed, int32_t bound) {
    return (int32_t)((scramble((*seed)++) >> 32) * (uint64_t)bound >> 32);
}

/* Clipped to the map. */
static void draft_fill(map_draft *draft, cell_box box, uint8_t kind) {
    box = box_overlap(box, draft_box(draft));
    for (int32_t y = box.top; !box_is_empty(box) && y <= box.bottom; y++) {
        memset(&draft_row(draft, y)[box.left], kind, (size_t)(box.right - box.left) + 1);
    }
}

/* Call it every few milliseconds. False once the user has cancelled. Writing the draft's kinds is
 * the last tenth of the work. */
static bool draft_progress(const map_draft *draft, double share) {
    return fp_task_progress(draft->task, share * 0.9);
}

/* A perfect maze, carved depth first. Its walls join along edges, so they hold on hexes too. */

enum { MOVES_PER_REPORT = 4096 };

/* The last room of a row or column takes what is left over. */
static cell_box room_box(const map_draft *draft, fp_cell rooms, fp_cell room) {
    const int32_t pitch = draft->amount + 1;
    return (cell_box){room.x * pitch, room.y * pitch,
                      room.x == rooms.x - 1 ? draft->width - 1 : room.x * pitch + draft->amount - 1,
                      room.y == rooms.y - 1 ? draft->height - 1
                                            : room.y * pitch + draft->amount - 1};
}

/* A tree of rooms that lie on a grid of their own. */
typedef struct maze {
    fp_grid grid;
    fp_cell rooms;    /* how many, across and down */
    uint8_t *entered; /* for each room, 1 + the side by which the room before it was left */
} maze;

static uint8_t *entry_of(const maze *tree, fp_cell room) {
    return &tree->entered[(size_t)room.y * (size_t)tree->rooms.x + (size_t)room.x];
}

static fp_cell room_before(const maze *tree, fp_cell room) {
    return fp_grid_neighbour(tree->grid, room,
                             fp_grid_opposite(tree->grid, *entry_of(tree, room) - 1));
}

/* The caller frees `entered`, after a failure too. */
static bool carve(map_draft *draft, maze *tree) {
    const cell_box all = {0, 0, tree->rooms.x - 1, tree->rooms.y - 1};
    tree->entered = calloc((size_t)tree->rooms.x, (size_t)tree->rooms.y);
    if (tree->entered == NULL) {
        return false;
    }
    fp_cell room = {0, 0};
    /* As if from the left, which is off the map. */
    tree->entered[0] = 1;
    /* Each room is entered once and left once. */
    const double all_moves = 2.0 * (double)box_area(all);
    for (size_t moves = 0;; moves++) {
        if (moves % MOVES_PER_REPORT == 0 &&
            !draft_progress(draft, (double)moves / all_moves / 2)) {
            return false;
        }
        int32_t choices[MAX_SIDES];
        int32_t count = 0;
        for (int32_t side = 0; side < fp_grid_headings(tree->grid); side++) {
            const fp_cell next = fp_grid_neighbour(tree->grid, room, side);
            if (box_holds(all, next) && *entry_of(tree, next) == 0) {
                choices[count++] = side;
            }
        }
        if (count > 0) {
            const int32_t side = choices[seeded_below(&draft->seed, count)];
            room = fp_grid_neighbour(tree->grid, room, side);
            *entry_of(tree, room) = (uint8_t)(side + 1);
        } else if (room.x != 0 || room.y != 0) {
            room = room_before(tree, room);
        } else {
            return true;
        }
    }
}

static bool fill_maze(map_draft *draft) {
    maze tree = {.rooms = {greater((draft->width + 1) / (draft->amount + 1), 1),
                           greater((draft->height + 1) / (draft->amount + 1), 1)}};
    bool going = carve(draft, &tree);
    draft_fill(draft, draft_box(draft), FP_WALL);
    for (int32_t y = 0; going && y < tree.rooms.y; y++) {
        for (fp_cell room = {0, y}; room.x < tree.rooms.x; room.x++) {
            const fp_cell before = room.x + y > 0 ? room_before(&tree, room) : room;
            draft_fill(
                draft,
                box_union(room_box(draft, tree.rooms, room), room_box(draft, tree.rooms, before)),
                FP_FLOOR);
        }
        going = draft_progress(draft, 1);
    }
    free(tree.entered);
    return going;
}

/* The same with walls between cells. A room is a square block, or with corridors of one cell it is
 * that cell, so that a maze of hexes uses all six sides. */

static bool is_open_between(const map_draft *draft, const maze *tree, fp_cell from, fp_cell to) {
    const int32_t width = draft->amount;
    const fp_cell a = {lesser(from.x / width, tree->rooms.x - 1),
                       lesser(from.y / width, tree->rooms.y - 1)};
    const fp_cell b = {lesser(to.x / width, tree->rooms.x - 1),
                       lesser(to.y / width, tree->rooms.y - 1)};
    return same_cell(a, b) || same_cell(room_before(tree, a), b) ||
           same_cell(room_before(tree, b), a);
}

static bool fill_thin_maze(map_draft *draft) {
    const fp_grid grid = fp_map_grid(draft->map);
    maze tree = {.grid = draft->amount == 1 ? grid : FP_GRID_SQUARE,
                 .rooms = {greater(draft->width / draft->amount, 1),
                           greater(draft->height / draft->amount, 1)}};
    bool going = carve(draft, &tree);
    uint8_t row[FP_MAX_SIDE];
    for (int32_t y = 0; going && y < draft->height; y++) {
        for (int32_t side = 0; going && side < fp_grid_headings(grid) / 2; side++) {
            const row_side beside = row_side_of(grid, y, side);
            for (fp_cell cell = {0, y}; cell.x < draft->width; cell.x++) {
                const fp_cell next = cell_beside(&beside, cell.x);
                row[cell.x] =
                    box_holds(draft_box(draft), next) && !is_open_between(draft, &tree, cell, next)
                        ? FP_WALL
                        : FP_NO_EDGE;
            }
            going = fp_map_write_edges(draft->map, (fp_cell){0, y}, draft->width, 1, side, row,
                                       FP_BOTH_WAYS) == FP_OK &&
                    draft_progress(draft, 0.5 + 0.5 * y / draft->height);
        }
    }
    free(tree.entered);
    return going;
}

/* Rooms made by splitting the map again and again, with a door of some width in each wall. */

enum { WIDEST_DOOR = 4, DEEPEST = 256 };

/* Opens the wall's end if it would stand in a door of the wall that it meets. */
static void spare_door(map_draft *draft, fp_cell end, fp_cell outward) {
    const fp_cell beyond = {end.x + outward.x, end.y + outward.y};
    if (beyond.x >= 0 && beyond.y >= 0 && beyond.x < draft->width && beyond.y < draft->height &&
        draft_row(draft, beyond.y)[beyond.x] == FP_FLOOR) {
        draft_row(draft, end.y)[end.x] = FP_FLOOR;
    }
}

static void build_wall(map_draft *draft, cell_box wall, bool upright) {
    const int32_t length = upright ? wall.bottom - wall.top + 1 : wall.right - wall.left + 1;
    const int32_t width =
        1 + seeded_below(&draft->seed, lesser(WIDEST_DOOR, greater(length - 2, 1)));
    const int32_t at = seeded_below(&draft->seed, length - width + 1);
    draft_fill(draft, wall, FP_WALL);
    draft_fill(draft,
               upright ? (cell_box){wall.left, wall.top + at, wall.left, wall.top + at + width - 1}
                       : (cell_box){wall.left + at, wall.top, wall.left + at + width - 1, wall.top},
               FP_FLOOR);
    spare_door(draft, (fp_cell){wall.left, wall.top}, (fp_cell){-!upright, -upright});
    spare_door(draft, (fp_cell){wall.right, wall.bottom}, (fp_cell){!upright, upright});
}

static bool fill_rooms(map_draft *draft) {
    cell_box pending[DEEPEST] = {draft_box(draft)};
    size_t finished = 0;
    for (size_t count = 1; count > 0;) {
        const cell_box room = pending[--count];
        const bool upright = room.right - room.left > room.bottom - room.top;
        const int32_t length = (upright ? room.right - room.left : room.bottom - room.top) + 1;
        /* A quarter at least on either side keeps the pending list short. */
        const int32_t least = greater(draft->amount, length / 4);
        if (length <= 2 * least) {
            finished += box_area(room);
            if (!draft_progress(draft, (double)finished / (double)box_area(draft_box(draft)))) {
                return false;
            }
            continue;
        }
        const int32_t at = (upright ? room.left : room.top) + least +
                           seeded_below(&draft->seed, length - 2 * least);
        build_wall(draft,
                   upright ? (cell_box){at, room.top, at, room.bottom}
                           : (cell_box){room.left, at, room.right, at},
                   upright);
        pending[count] = pending[count + 1] = room;
        *(upright ? &pending[count].right : &pending[count].bottom) = at - 1;
        *(upright ? &pending[count + 1].left : &pending[count + 1].top) = at + 1;
        count += 2;
    }
    return true;
}

/* Noise: each cell is a wall with the same chance. */

static bool fill_noise(map_draft *draft) {
    for (int32_t y = 0; y < draft->height; y++) {
        if (!draft_progress(draft, (double)y / draft->height)) {
            return false;
        }
        uint8_t *row = draft_row(draft, y);
        for (int32_t x = 0; x < draft->width; x++) {
            row[x] = seeded_below(&draft->seed, 100) < draft->amount ? FP_WALL : FP_FLOOR;
        }
    }
    return true;
}

/* Caves: noise, smoothed by giving each cell the majority of the nine round it. */

enum { SMOOTHINGS = 4 };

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

static bool fill_caves(map_draft *draft) {
    if (!fill_noise(draft)) {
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

/* Islands: walls where the sum of two octaves of value noise is above a threshold. */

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

/* From 0 to 1. */
static void noise_row(const map_draft *draft, int32_t y, double *heights) {
    for (int32_t x = 0; x < draft->width; x++) {
        heights[x] = 0;
    }
    add_octave(draft, y, draft->amount, 0.75, heights);
    add_octave(draft, y, greater(draft->amount / 3, 1), 0.25, heights);
}

static bool fill_islands(map_draft *draft) {
    const double sea_level = 0.62;
    double heights[FP_MAX_SIDE];
    for (int32_t y = 0; y < draft->height; y++) {
        if (!draft_progress(draft, (double)y / draft->height)) {
            return false;
        }
        noise_row(draft, y, heights);
        for (int32_t x = 0; x < draft->width; x++) {
            draft_row(draft, y)[x] = heights[x] > sea_level ? FP_WALL : FP_FLOOR;
        }
    }
    return true;
}

/* Hills: the same noise as heights. They are as tall as they are wide, which makes a few cliffs. */

static bool fill_hills(map_draft *draft) {
    const double plain = 0.25;
    const double scale = fmin(draft->amount * 1.3, FP_MAX_HEIGHT / (1 - plain));
    double heights[FP_MAX_SIDE];
    uint8_t levels[FP_MAX_SIDE];
    bool going = true;
    for (int32_t y = 0; going && y < draft->height; y++) {
        noise_row(draft, y, heights);
        for (int32_t x = 0; x < draft->width; x++) {
            levels[x] = (uint8_t)(heights[x] > plain ? (heights[x] - plain) * scale : 0);
        }
        going = draft_progress(draft, (double)y / draft->height) &&
                plane_write(draft->map, PLANE_HEIGHTS, (fp_cell){0, y}, draft->width, levels);
    }
    return going;
}

const generator *generator_at(size_t index) {
    static const generator all[] = {
        {"Maze", "Corridor width", 1, 2, 32, false, fill_maze},
        {"Thin-walled maze", "Corridor width", 1, 1, 32, false, fill_thin_maze},
        {"Rooms", "Smallest room", 3, 5, 64, false, fill_rooms},
        {"Caves", "Rock, %", 30, 46, 60, false, fill_caves},
        {"Islands", "Island size", 2, 6, 200, false, fill_islands},
        {"Hills", "Hill size", 3, 9, 200, true, fill_hills},
        {"Noise", "Walls, %", 1, 20, 60, false, fill_noise},
    };
    return index < COUNT_OF(all) ? &all[index] : NULL;
}

/* Running a generator as a job. */

static void move_ends_out_of_walls(editor *ed) {
    const fp_route *route = editor_route(ed);
    const fp_unit *unit = NULL;
    if (route == NULL || document_unit(&ed->doc, 0, route->unit, &unit) != FP_OK) {
        return;
    }
    place_start(ed, nearest_fit(unit, route->start));
    const int32_t heading = route->has_goal_heading ? route->goal_heading : route->start.heading;
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        place_goal(ed, i, nearest_fit(unit, (fp_pose){goals[i], heading}));
    }
}

typedef struct generate_job {
    editor *ed;
    bool whole;
} generate_job;

/* Without `keeps_cells` the draft starts blank, and its kinds are written last. */
static bool make_draft(map_draft *draft, const generator *kind, const fp_map *old) {
    if (kind->keeps_cells) {
        return fp_map_copy(old, fp_map_grid(old), &draft->map) == FP_OK && kind->fill(draft);
    }
    draft->kinds = malloc(map_area(old));
    bool going =
        draft->kinds != NULL && memset(draft->kinds, FP_FLOOR, map_area(old)) &&
        fp_map_create(fp_map_grid(old), draft->width, draft->height, &draft->map) == FP_OK &&
        kind->fill(draft);
    for (int32_t y = 0; going && y < draft->height; y++) {
        going = fp_task_progress(draft->task, 0.9 + 0.1 * y / draft->height) &&
                plane_write(draft->map, PLANE_CELLS, (fp_cell){0, y}, draft->width,
                            draft_row(draft, y));
    }
    return going;
}

static void run_generator(fp_task *task, void *data) {
    generate_job *job = data;
    document *doc = &job->ed->doc;
    const generation *order = &job->ed->dialog.generate;
    const fp_map *map = doc->level->map;
    map_draft draft = {.width = fp_map_width(map),
                       .height = fp_map_height(map),
                       .amount = order->amount,
                       .seed = scramble((uint64_t)order->seed),
                       .task = task};
    job->whole = make_draft(&draft, generator_at(order->which), map);
    doc->out_of_memory |= !job->whole && !fp_task_is_cancelled(task);
    free(draft.kinds);
    if (job->whole) {
        document_replace_map(doc, draft.map);
    } else {
        fp_map_destroy(draft.map);
    }
}

static void end_generator(editor *ed, void *data) {
    const generate_job *job = data;
    if (job->whole) {
        move_ends_out_of_walls(ed);
    } else {
        editor_close_dialog(ed);
        editor_tell(ed, "Cancelled. The map is as it was.");
    }
}

void preview_generated(editor *ed, generation wanted) {
    static const job_def generating = {"Generating the map", true, run_generator, end_generator};
    const generate_job job = {.ed = ed};
    ed->dialog.generate = wanted;
    document_roll_back(&ed->doc);
    job_start(ed, &generating, &job, sizeof job);
}
