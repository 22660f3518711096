#include "recording.h"

#include "clock.h"
#include "growth.h"

#include <math.h>
#include <string.h>

enum { STEPS_PER_GLANCE = 256, MOST_SUCCESSORS = (1 << 13) - 1 };

static size_t slot_index(const recording *tape, fp_cell cell) {
    return (size_t)(cell.y / TILE_SIDE) * (size_t)tape->tiles_across + (size_t)(cell.x / TILE_SIDE);
}

const mark_tile *recording_tile(const recording *tape, fp_cell cell) {
    if (tape->tile_count == 0 || cell.x < 0 || cell.y < 0 ||
        cell.x / TILE_SIDE >= tape->tiles_across || cell.y / TILE_SIDE >= tape->tiles_down) {
        return NULL;
    }
    const uint32_t slot = tape->tile_slots[slot_index(tape, cell)];
    return slot == 0 ? NULL : &tape->tiles[slot - 1];
}

static bool add_tile(recording *tape, fp_cell cell) {
    mark_tile *tiles =
        grown(tape->tiles, &tape->tile_capacity, tape->tile_count + 1, sizeof *tiles);
    if (tiles == NULL) {
        return false;
    }
    tape->tiles = tiles;
    const size_t size = (size_t)tape->planes * TILE_CELLS * sizeof(pose_mark);
    pose_mark *marks = malloc(size);
    if (marks == NULL) {
        return false;
    }
    memset(marks, UINT8_MAX, size);
    tiles[tape->tile_count++] =
        (mark_tile){.corner = {cell.x - cell.x % TILE_SIDE, cell.y - cell.y % TILE_SIDE},
                    .first_step = tape->steps,
                    .marks = marks};
    tape->tile_slots[slot_index(tape, cell)] = (uint32_t)tape->tile_count;
    return true;
}

/* The tile that the latest step changes here; NULL when out of memory. */
static mark_tile *touch(recording *tape, fp_cell cell) {
    const uint32_t *slot = &tape->tile_slots[slot_index(tape, cell)];
    if (*slot == 0 && !add_tile(tape, cell)) {
        return NULL;
    }
    mark_tile *tile = &tape->tiles[*slot - 1];
    tile->last_step = tape->steps;
    return tile;
}

static void add_to_rows(uint16_t rows[TILE_SIDE], fp_cell cell) {
    rows[cell.y % TILE_SIDE] |= (uint16_t)(1 << cell.x % TILE_SIDE);
}

static uint32_t pose_index(const recording *tape, fp_pose pose) {
    return mark_index(pose.cell, tape->planes > 1 ? pose.heading : 0);
}

static bool note_successor(recording *tape, const fp_successor *next) {
    mark_tile *tile = touch(tape, next->pose.cell);
    if (tile == NULL) {
        return false;
    }
    const uint32_t index = pose_index(tape, next->pose);
    if (next->outcome == FP_OUTCOME_OPENED) {
        tile->marks[index].opened = tape->steps;
        tile->still_open++;
        return true;
    }
    improvement *log = grown(tile->improvements, &tile->improvement_capacity,
                             tile->improvement_count + 1, sizeof *log);
    if (log == NULL) {
        return false;
    }
    const double saving = next->previous_g - fp_search_node(tape->search, next->pose).g;
    tile->improvements = log;
    log[tile->improvement_count++] = (improvement){tape->steps, index, (float)saving};
    return true;
}

static bool is_fraction(double value) {
    return fabs(value - (double)(int64_t)(value + 0.5)) > 0.01;
}

static bool note_step(recording *tape) {
    step_note *notes = grown(tape->notes, &tape->note_capacity, tape->steps + 1U, sizeof *notes);
    if (notes == NULL) {
        return false;
    }
    const fp_step step = fp_search_last_step(tape->search);
    const uint32_t successors = (uint32_t)lesser((int32_t)step.successor_count, MOST_SUCCESSORS);
    tape->notes = notes;
    notes[tape->steps++] =
        (step_note){(uint16_t)step.pose.cell.x, (uint16_t)step.pose.cell.y,
                    (uint32_t)step.pose.heading & 7, successors & MOST_SUCCESSORS};
    mark_tile *tile = touch(tape, step.pose.cell);
    tile->marks[pose_index(tape, step.pose)].closed = tape->steps;
    tile->still_open--;
    add_to_rows(tile->reached, step.pose.cell);
    const fp_node node = fp_search_node(tape->search, step.pose);
    tape->highest_g = node.g > tape->highest_g ? node.g : tape->highest_g;
    tape->highest_h = node.h > tape->highest_h ? node.h : tape->highest_h;
    tape->highest_f = node.f > tape->highest_f ? node.f : tape->highest_f;
    tape->lowest_f = tape->steps == 1 || node.f < tape->lowest_f ? node.f : tape->lowest_f;
    tape->has_fractions = tape->has_fractions || is_fraction(node.g) || is_fraction(node.f);
    for (size_t i = 0; i < step.successor_count; i++) {
        if (step.successors[i].outcome != FP_OUTCOME_SKIPPED &&
            !note_successor(tape, &step.successors[i])) {
            return false;
        }
    }
    return true;
}

bool pose_list_read(pose_list *list, const fp_search *search, fp_pose pose) {
    list->count = fp_search_path_to(search, pose, NULL, 0);
    fp_pose *poses = grown(list->poses, &list->capacity, list->count + 1, sizeof *poses);
    if (poses == NULL) {
        list->count = 0;
        return false;
    }
    list->poses = poses;
    fp_search_path_to(search, pose, poses, list->count);
    return true;
}

static bool note_path(recording *tape) {
    tape->cost = fp_search_cost(tape->search);
    if (!pose_list_read(&tape->path, tape->search, recording_pose(tape, tape->steps))) {
        return false;
    }
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    for (size_t i = 0; i < tape->path.count; i++) {
        const size_t count = fp_unit_cells(tape->unit, tape->path.poses[i], cells, COUNT_OF(cells));
        for (size_t k = 0; k < count; k++) {
            mark_tile *tile = touch(tape, cells[k]);
            if (tile == NULL) {
                return false;
            }
            add_to_rows(tile->swept, cells[k]);
        }
    }
    return true;
}

void recording_extend(recording *tape, double deadline) {
    while (tape->status == FP_STATUS_SEARCHING) {
        tape->status = fp_search_advance(tape->search, 1);
        if ((fp_search_expanded(tape->search) > tape->steps && !note_step(tape)) ||
            (tape->status == FP_STATUS_FOUND && !note_path(tape))) {
            tape->status = FP_STATUS_OUT_OF_MEMORY;
        }
        if (tape->steps % STEPS_PER_GLANCE == 0 && clock_seconds() > deadline) {
            return;
        }
    }
}

static void clear(recording *tape) {
    for (size_t i = 0; i < tape->tile_count; i++) {
        tape->tile_slots[slot_index(tape, tape->tiles[i].corner)] = 0;
        free(tape->tiles[i].marks);
        free(tape->tiles[i].improvements);
    }
    tape->tile_count = tape->path.count = tape->steps = 0;
    tape->cost = tape->highest_g = tape->highest_h = tape->highest_f = tape->lowest_f = 0;
    tape->status = FP_STATUS_IDLE;
    tape->error = FP_OK;
    tape->has_fractions = false;
}

static fp_error begin(recording *tape) {
    const fp_map *map = fp_unit_map(tape->unit);
    const int32_t across = (fp_map_width(map) + TILE_SIDE - 1) / TILE_SIDE;
    const int32_t down = (fp_map_height(map) + TILE_SIDE - 1) / TILE_SIDE;
    if (tape->tile_slots == NULL || across != tape->tiles_across || down != tape->tiles_down) {
        free(tape->tile_slots);
        tape->tile_slots = calloc((size_t)across * (size_t)down, sizeof *tape->tile_slots);
        tape->tiles_across = across;
        tape->tiles_down = down;
    }
    if (tape->tile_slots == NULL ||
        (tape->search == NULL && fp_search_create(&tape->search) != FP_OK)) {
        return FP_ERROR_MEMORY;
    }
    tape->planes = fp_unit_definition(tape->unit)->turns ? fp_grid_headings(fp_map_grid(map)) : 1;
    const fp_error error = fp_search_begin(tape->search, tape->unit, &tape->query);
    const fp_successor start = {.pose = tape->query.start, .outcome = FP_OUTCOME_OPENED};
    if (fp_search_status(tape->search) == FP_STATUS_SEARCHING && !note_successor(tape, &start)) {
        return FP_ERROR_MEMORY;
    }
    tape->status = fp_search_status(tape->search);
    return error;
}

void recording_restart(recording *tape, const fp_unit *unit, const fp_query *query, bool searches) {
    clear(tape);
    tape->take++;
    tape->unit = unit;
    tape->query = *query;
    if (unit != NULL && searches) {
        tape->error = begin(tape);
    }
}

void recording_free(recording *tape) {
    clear(tape);
    fp_search_destroy(tape->search);
    free(tape->tile_slots);
    free(tape->tiles);
    free(tape->notes);
    free(tape->path.poses);
    *tape = (recording){.take = tape->take + 1};
}

fp_pose recording_pose(const recording *tape, uint32_t step) {
    if (step == 0) {
        return tape->query.start;
    }
    const step_note note = tape->notes[step - 1];
    return (fp_pose){{note.x, note.y}, note.heading};
}

pose_mark recording_mark(const recording *tape, fp_pose pose) {
    const mark_tile *tile = recording_tile(tape, pose.cell);
    return tile == NULL ? (pose_mark){NEVER, NEVER} : tile->marks[pose_index(tape, pose)];
}

pose_mark recording_cell_mark(const recording *tape, fp_cell cell) {
    pose_mark earliest = {NEVER, NEVER};
    for (int32_t plane = 0; plane < tape->planes; plane++) {
        const pose_mark mark = recording_mark(tape, plane_pose(tape, cell, plane));
        earliest.opened = mark.opened < earliest.opened ? mark.opened : earliest.opened;
        earliest.closed = mark.closed < earliest.closed ? mark.closed : earliest.closed;
    }
    return earliest;
}

/* The engine has each pose's latest g; what later steps saved is added back. */
past_node recording_node(const recording *tape, fp_pose pose, uint32_t step) {
    past_node past = {.pose = pose, .mark = recording_mark(tape, pose)};
    const fp_node_state state = mark_state(past.mark, step);
    if (state == FP_NODE_UNSEEN) {
        return past;
    }
    past.node = fp_search_node(tape->search, pose);
    past.node.state = state;
    if (past.mark.opened == 0) { /* the start has no parent */
        return past;
    }
    /* The parent's step made the last change. Only an open pose that was ever improved can have
     * differed at `step`. */
    past.touched = recording_mark(tape, past.node.parent).closed;
    if (state == FP_NODE_CLOSED || past.touched == past.mark.opened) {
        return past;
    }
    past.touched = past.mark.opened;
    const mark_tile *tile = recording_tile(tape, pose.cell);
    const uint32_t index = pose_index(tape, pose);
    for (size_t i = 0; i < tile->improvement_count; i++) {
        const improvement *better = &tile->improvements[i];
        if (better->mark == index && better->step > step) {
            past.node.g += better->saving;
            past.node.f += better->saving;
        } else if (better->mark == index) {
            past.touched = better->step;
            past.saving = better->saving;
        }
    }
    past.node.parent = recording_pose(tape, past.touched);
    return past;
}

past_node recording_cell_node(const recording *tape, fp_cell cell, uint32_t step) {
    past_node best = recording_node(tape, plane_pose(tape, cell, 0), step);
    for (int32_t plane = 1; plane < tape->planes; plane++) {
        const past_node past = recording_node(tape, plane_pose(tape, cell, plane), step);
        if (past.node.state != FP_NODE_UNSEEN &&
            (best.node.state == FP_NODE_UNSEEN || past.node.f < best.node.f)) {
            best = past;
        }
    }
    return best;
}

/* A closed pose's way never changes, and an open pose's parent is closed. */
void recording_way(const recording *tape, fp_pose pose, uint32_t step, pose_list *way) {
    const past_node past = recording_node(tape, pose, step);
    way->count = 0;
    if (past.node.state == FP_NODE_UNSEEN) {
        return;
    }
    if (same_pose(past.node.parent, fp_search_node(tape->search, pose).parent)) {
        pose_list_read(way, tape->search, pose);
    } else if (pose_list_read(way, tape->search, past.node.parent)) {
        way->poses[way->count++] = pose;
    }
}
