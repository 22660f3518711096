#include "prepare/phases/diagonals.h"

enum { ROWS_A_STEP = 8 };

static void mark(const build *work, fp_cell cell, move diagonal) {
    const size_t bit = diagonal_bit(work->unit->map, cell, diagonal);
    work->tables->diagonals[bit / 64] |= (uint64_t)1 << bit % 64;
}

/* The straight steps that lead back along a scan which stops at a pose with these moves. */
static uint32_t steps_back(uint32_t moves) {
    const uint32_t corners = corners_among(moves);
    return (corners | corners << 1 | corners >> 3) & STRAIGHT_STEPS;
}

/* Marks the poses from which a scan finds this jump point, and returns how many there are. */
static uint64_t mark_scan(const build *work, fp_cell cell, size_t index, move back) {
    for (uint64_t count = 1;; count++) {
        cell = (fp_cell){cell.x + step_x[back], cell.y + step_y[back]};
        index += (size_t)work->graph.index_steps[back];
        mark(work, cell, MOVE_SOUTH_EAST + (back + 1) % 4);
        mark(work, cell, MOVE_SOUTH_EAST + (back + 2) % 4);
        const uint32_t moves = work->short_moves[index];
        if (!((moves & ~steps_back(moves)) >> back & 1)) {
            return count;
        }
    }
}

static uint64_t mark_pose(const build *work, uint32_t index) {
    const uint32_t moves = work->short_moves[index];
    if ((moves & ALL_STEPS) == ALL_STEPS) {
        return 1;
    }
    const fp_cell cell = fp_indexed_pose(&work->graph, index).cell;
    uint64_t marked = ROWS_A_STEP;
    for (uint32_t ends = ~moves & (ALL_STEPS - STRAIGHT_STEPS); ends != 0; ends &= ends - 1) {
        mark(work, cell, fp_trailing_zeros(ends));
    }
    for (uint32_t backs = steps_back(moves); backs != 0; backs &= backs - 1) {
        marked += 2 * mark_scan(work, cell, index, fp_trailing_zeros(backs));
    }
    return marked;
}

void fp_mark_diagonals(build *work, uint64_t *steps) {
    while (*steps > 0 && work->position + 1 < work->row_count) {
        uint64_t effort = 0;
        while (effort < ROWS_A_STEP && work->position + 1 < work->row_count) {
            effort += mark_pose(work, work->poses[++work->position]);
        }
        *steps -= effort / ROWS_A_STEP < *steps ? effort / ROWS_A_STEP : *steps;
    }
    if (work->position + 1 == work->row_count) {
        enter_phase(work, PHASE_SOURCES);
    }
}
