/* The cells to clear: one if one is enough, else a dug way with every spare cell put back.
 *
 * Both ask thousands of times whether start and goal are connected, so the poses are kept in
 * disjoint sets. Clearing a cell joins a few of them, and the joins can be undone. */
#include "obstruction.h"

#include <stdlib.h>

typedef struct join {
    uint32_t child;
    int32_t size;
} join;

typedef struct trial {
    obstruction counts;
    int32_t *sets; /* a pose's parent, or minus the size of its set; the goal is the last */
    join *joins;
    size_t join_count, join_capacity;
    bool logging, out_of_memory;
    uint32_t start;
    const progress *work;
} trial;

static uint32_t root_of(const trial *state, uint32_t number) {
    while (state->sets[number] >= 0) {
        number = (uint32_t)state->sets[number];
    }
    return number;
}

static bool log_join(trial *state, uint32_t child) {
    if (state->join_count == state->join_capacity) {
        const size_t capacity = 2 * state->join_capacity + 256;
        join *joins = realloc(state->joins, capacity * sizeof *joins);
        if (joins == NULL) {
            state->out_of_memory = true;
            return false;
        }
        state->joins = joins;
        state->join_capacity = capacity;
    }
    state->joins[state->join_count++] = (join){child, state->sets[child]};
    return true;
}

static void unite(trial *state, uint32_t a, uint32_t b) {
    a = root_of(state, a);
    b = root_of(state, b);
    const uint32_t larger = state->sets[a] <= state->sets[b] ? a : b;
    const uint32_t smaller = larger == a ? b : a;
    if (a != b && (!state->logging || log_join(state, smaller))) {
        state->sets[larger] += state->sets[smaller];
        state->sets[smaller] = (int32_t)larger;
    }
}

static void undo_joins(trial *state, size_t mark) {
    while (state->join_count > mark) {
        const join last = state->joins[--state->join_count];
        state->sets[state->sets[last.child]] -= last.size;
        state->sets[last.child] = last.size;
    }
}

static bool is_connected(const trial *state) {
    return root_of(state, state->start) == root_of(state, (uint32_t)state->counts.pose_count);
}

static void join_pose(trial *state, fp_pose pose) {
    const obstruction *counts = &state->counts;
    const uint32_t number = pose_number(counts, pose);
    for (uint32_t steps = steps_from(counts, pose.cell); steps != 0; steps &= steps - 1) {
        const uint32_t step = fp_trailing_zeros(steps);
        const uint32_t next =
            number + (uint32_t)(step_y[step] * (int32_t)counts->unit->stride + step_x[step]);
        if (counts->poses[next] == 0) {
            unite(state, number, next);
        }
    }
    if (pose_arrives(counts, pose)) {
        unite(state, number, (uint32_t)counts->pose_count);
    }
}

static void join_turn(trial *state, fp_pose pose) {
    const obstruction *counts = &state->counts;
    unite(state, pose_number(counts, pose),
          pose_number(counts, fp_move_apply(counts->unit, pose, MOVE_TURN_RIGHT)));
}

/* Adds `change` to the counts that are on the map: every one, or with `skips` every other. True if
 * one of them is now 0. It has no branch, so it works on many at once. */
static bool add_to_counts(uint16_t *counts, int32_t length, bool skips, int change) {
    uint16_t cleared = 0;
    uint16_t odd = 0;
    for (int32_t x = 0; x < length; x++, odd++) {
        const uint16_t changes = (uint16_t)((counts[x] != OFF_MAP) & ~(odd & skips));
        counts[x] = (uint16_t)(counts[x] + changes * (uint16_t)change);
        cleared |= changes & (counts[x] == 0);
    }
    return cleared;
}

/* Changes the count of each pose, or turn, of this heading that needs the cell. */
static void recount(trial *state, fp_cell cell, int32_t heading, bool turn, int change) {
    const fp_unit *unit = state->counts.unit;
    const stencil *shape = &(turn ? unit->turns : unit->poses)[heading]->shape;
    uint16_t *counts = turn ? state->counts.turns : state->counts.poses;
    const bool by_column = shifts_columns(unit->map->grid);
    for (size_t i = 0; i < shape->counts[0] + shape->counts[1]; i++) {
        const stencil_run run = shape->runs[0][i];
        const int32_t parity = i >= shape->counts[0];
        const int32_t y = cell.y - run.dy;
        if (y < 0 || y >= unit->map->height || (!by_column && (y & 1) != parity)) {
            continue;
        }
        int32_t first = greater(cell.x - run.dx - run.length + 1, 0);
        first += by_column && (first & 1) != parity;
        const int32_t last = lesser(cell.x - run.dx, unit->map->width - 1);
        uint16_t *row = &counts[pose_number(&state->counts, (fp_pose){{0, y}, heading})];
        const bool cleared =
            first <= last && add_to_counts(&row[first], last - first + 1, by_column, change);
        for (int32_t x = first; cleared && x <= last; x += 1 + by_column) {
            if (row[x] == 0) {
                (turn ? join_turn : join_pose)(state, (fp_pose){{x, y}, heading});
            }
        }
    }
}

/* Clears cells with a change of -1, and puts them back with +1. */
static void change_cells(trial *state, const fp_cell *cells, size_t count, int change) {
    const fp_unit *unit = state->counts.unit;
    for (size_t i = 0; i < count; i++) {
        if (!unit->def.turns) {
            recount(state, cells[i], state->counts.query->start.heading, false, change);
        }
        for (int32_t plane = 0; unit->def.turns && plane < 2 * unit->headings; plane++) {
            recount(state, cells[i], plane / 2, plane % 2 == 1, change);
        }
    }
}

static fp_error join_what_fits(trial *state) {
    const obstruction *counts = &state->counts;
    memset(state->sets, UINT8_MAX, (counts->pose_count + 1) * sizeof *state->sets);
    for (uint32_t number = 0; number < counts->pose_count; number++) {
        if (number % PROGRESS_SLICE == 0 && progress_check(state->work) != FP_OK) {
            return FP_ERROR_CANCELLED;
        }
        if (counts->poses[number] == 0) {
            const fp_pose pose = numbered_pose(counts, number);
            join_pose(state, pose);
            if (counts->turns != NULL && counts->turns[number] == 0) {
                join_turn(state, pose);
            }
        }
    }
    state->logging = true;
    return FP_OK;
}

static bool opens_a_way(trial *state, fp_cell cell) {
    change_cells(state, &cell, 1, -1);
    const bool connected = is_connected(state);
    change_cells(state, &cell, 1, 1);
    undo_joins(state, 0);
    return connected;
}

/* Tries the one cell that blocks a pose or a turn, unless it has been tried. */
static bool try_blocker(trial *state, const stencil *shape, fp_cell anchor, uint8_t *tried,
                        fp_cell *cell) {
    const fp_unit *unit = state->counts.unit;
    const int32_t parity = cell_parity(unit->map->grid, anchor);
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const stencil_run run = shape->runs[parity][i];
        const size_t first = map_index(unit->map, (fp_cell){anchor.x + run.dx, anchor.y + run.dy});
        for (int32_t along = 0; along < run.length; along++) {
            const size_t at = first + (size_t)along;
            if (unit->def.costs[unit->map->cells[at]] == FP_IMPASSABLE) {
                *cell = (fp_cell){anchor.x + run.dx + along, anchor.y + run.dy};
                const bool fresh = !tried[at];
                tried[at] = 1;
                return fresh && opens_a_way(state, *cell);
            }
        }
    }
    return false;
}

static bool try_moves_from(trial *state, fp_pose pose, uint8_t *tried, fp_cell *cell) {
    const obstruction *counts = &state->counts;
    const fp_unit *unit = counts->unit;
    for (uint32_t steps = steps_from(counts, pose.cell); steps != 0; steps &= steps - 1) {
        const fp_pose next = fp_move_apply(unit, pose, (move)fp_trailing_zeros(steps));
        if (counts->poses[pose_number(counts, next)] == 1 &&
            try_blocker(state, &unit->poses[pose.heading]->shape, next.cell, tried, cell)) {
            return true;
        }
    }
    for (int side = 0; counts->turns != NULL && side < 2; side++) {
        const fp_pose from = side == 0 ? pose : fp_move_apply(unit, pose, MOVE_TURN_LEFT);
        if (counts->turns[pose_number(counts, from)] == 1 &&
            try_blocker(state, &unit->turns[from.heading]->shape, pose.cell, tried, cell)) {
            return true;
        }
    }
    return false;
}

/* If one cell is enough, it alone blocks the start, or a move out of what the start reaches. */
static fp_error find_single_cell(trial *state, fp_cell_list *clear) {
    const obstruction *counts = &state->counts;
    const fp_pose start = counts->query->start;
    uint8_t *tried = calloc(map_area(counts->unit->map), 1);
    if (tried == NULL) {
        return FP_ERROR_MEMORY;
    }
    fp_error error = FP_OK;
    fp_cell cell = {0, 0};
    bool found =
        counts->poses[state->start] == 1 &&
        try_blocker(state, &counts->unit->poses[start.heading]->shape, start.cell, tried, &cell);
    const uint32_t home = root_of(state, state->start);
    for (uint32_t number = 0; !found && error == FP_OK && number < counts->pose_count; number++) {
        found = counts->poses[number] == 0 && root_of(state, number) == home &&
                try_moves_from(state, numbered_pose(counts, number), tried, &cell);
        error = number % PROGRESS_SLICE == 0 ? progress_check(state->work) : FP_OK;
    }
    if (found) {
        clear->cells[0] = cell;
        clear->count = 1;
    }
    free(tried);
    return error;
}

/* A stretch of the cells, to be judged with every later cell, and each earlier one that was kept,
 * cleared. Halving it clears and restores each cell only log n times. */
typedef struct stretch {
    size_t first, end;
    int halves_begun;
    size_t kept_before, join_mark;
    fp_cell_list cleared; /* for the half that is being judged */
} stretch;

static fp_error drop_spare_cells(trial *state, fp_cell_list *clear) {
    fp_cell_list kept = {malloc(clear->count * sizeof *kept.cells), 0};
    if (kept.cells == NULL) {
        return FP_ERROR_MEMORY;
    }
    stretch stack[64] = {{.end = clear->count}};
    size_t depth = 1;
    while (depth > 0 && progress_check(state->work) == FP_OK) {
        stretch *top = &stack[depth - 1];
        const size_t middle = (top->first + top->end) / 2;
        if (top->halves_begun == 0) {
            top->kept_before = kept.count;
            top->join_mark = state->join_count;
        }
        change_cells(state, top->cleared.cells, top->cleared.count, 1);
        undo_joins(state, top->join_mark);
        if (top->halves_begun == 2 || is_connected(state)) {
            depth--;
        } else if (top->first == middle) {
            kept.cells[kept.count++] = clear->cells[middle];
            depth--;
        } else {
            const bool second = top->halves_begun++ == 1;
            top->cleared = second ? (fp_cell_list){&kept.cells[top->kept_before],
                                                   kept.count - top->kept_before}
                                  : (fp_cell_list){&clear->cells[middle], top->end - middle};
            change_cells(state, top->cleared.cells, top->cleared.count, -1);
            stack[depth++] = second ? (stretch){.first = middle, .end = top->end}
                                    : (stretch){.first = top->first, .end = middle};
        }
    }
    free(clear->cells);
    *clear = kept;
    return depth == 0 ? FP_OK : FP_ERROR_CANCELLED;
}

static fp_error shrink(trial *state, fp_cell_list *clear) {
    state->start = pose_number(&state->counts, state->counts.query->start);
    state->sets = malloc((state->counts.pose_count + 1) * sizeof *state->sets);
    fp_error error = state->sets == NULL ? FP_ERROR_MEMORY : join_what_fits(state);
    if (error == FP_OK) {
        error = drop_spare_cells(state, clear);
    }
    if (error == FP_OK && clear->count > 1) {
        error = find_single_cell(state, clear);
    }
    free(state->sets);
    free(state->joins);
    return state->out_of_memory ? FP_ERROR_MEMORY : error;
}

fp_error fp_repair(const fp_unit *unit, const fp_query *query, progress *work,
                   fp_explanation *explanation) {
    if (unit->def.costs[FP_FLOOR] == FP_IMPASSABLE) {
        return FP_OK;
    }
    trial state = {.work = work};
    fp_error error = fp_obstruction_create(unit, query, work, &state.counts);
    if (error == FP_OK) {
        work->share = 0.5;
        error = fp_dig(&state.counts, work, &explanation->clear, &explanation->repairable);
    }
    if (error == FP_OK && explanation->clear.count > 1) {
        work->share = 0.8;
        error = shrink(&state, &explanation->clear);
    }
    fp_obstruction_free(&state.counts);
    return error;
}
