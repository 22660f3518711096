/* Reads a finished preparation: whether a goal can be reached, and the bound for a search. */
#include "prepare/goal_bound.h"

#include <footpath/inspect.h>

void fp_summary_begin(goal_summary *summary, const fp_preparation *preparation, uint32_t start) {
    const prepared_tables *tables = &preparation->tables;
    *summary = (goal_summary){.tables = tables,
                              .start_row = tables->row_of[start],
                              .region = region_number(tables, tables->row_of[start])};
    for (size_t column = 0; column < FP_MAX_LANDMARKS; column++) {
        summary->least[column] = FAR;
    }
}

/* Within a region that has one-way moves, or may have split. There is a way if one leads through a
 * landmark. There is none if the goal leads to a landmark and the start does not, or if a landmark
 * leads to the start and not to the goal. */
static fp_reach_answer by_landmarks(const prepared_tables *tables, const uint32_t *start,
                                    const uint32_t *goal) {
    for (size_t to = 0, from = tables->paired; from < tables->columns;
         to = ++from, from += tables->paired) {
        if (!is_sound(tables, to) || !is_sound(tables, from)) {
            continue;
        }
        if (start[to] < FAR && goal[from] < FAR) {
            return FP_REACH_YES;
        }
        if (!tables->saturated &&
            ((goal[to] < FAR && start[to] == FAR) || (start[from] < FAR && goal[from] == FAR))) {
            return FP_REACH_NO;
        }
    }
    return FP_REACH_UNKNOWN;
}

void fp_summary_add(goal_summary *summary, uint32_t goal) {
    const prepared_tables *tables = summary->tables;
    const uint32_t row = tables->row_of[goal];
    if (region_number(tables, row) != summary->region) {
        return;
    }
    fp_reach_answer answer = tables->one_way ? FP_REACH_UNKNOWN : FP_REACH_YES;
    if (is_row(row)) {
        const uint32_t *distances = row_distances(tables, row);
        if (tables->one_way || tables->split) {
            answer = by_landmarks(tables, row_distances(tables, summary->start_row), distances);
        }
        for (size_t i = 0; answer != FP_REACH_NO && i < tables->columns; i++) {
            summary->least[i] = distances[i] < summary->least[i] ? distances[i] : summary->least[i];
            summary->greatest[i] =
                distances[i] > summary->greatest[i] ? distances[i] : summary->greatest[i];
        }
    }
    summary->possible |= answer != FP_REACH_NO;
    summary->certain |= answer == FP_REACH_YES;
}

bool fp_summary_bound(const goal_summary *summary, double tick, landmark_bound *bound) {
    /* Prices of another tick are rounded differently, by far less than this. */
    const double margin = 1 - 1e-3;
    const prepared_tables *tables = summary->tables;
    const uint32_t sound = ((1U << tables->columns) - 1) & ~tables->unsound_columns;
    if (!summary->possible || !is_row(summary->start_row) || sound == 0) {
        return false;
    }
    for (size_t column = 0; column < FP_MAX_LANDMARKS; column++) {
        const bool from = is_sound(tables, column) && (!tables->paired || column % 2 == 1);
        const bool to = is_sound(tables, column) && (!tables->paired || column % 2 == 0);
        bound->above[column] = BOUND_BIAS + (from ? summary->least[column] : 0);
        bound->below[column] = BOUND_BIAS - (to ? summary->greatest[column] : FAR);
    }
    bound->row_of = tables->row_of;
    bound->distances = tables->distances;
    bound->columns = tables->columns;
    bound->region = summary->region;
    bound->scale = (double)((uint64_t)1 << tables->shift) *
                   (tick == tables->table.tick ? 1 : tables->table.tick / tick * margin);
    return true;
}

/* Adds those of one heading that fit, unless `summary` is NULL, and returns whether any do. */
static bool add_arriving_poses(goal_summary *summary, const fp_preparation *preparation,
                               fp_cell goal, fp_arrive arrive, int32_t heading) {
    const fp_unit *unit = preparation->unit;
    const bool covers = arrive == FP_ARRIVE_COVER;
    bool fits = false;
    for (size_t i = 0; i < (covers ? unit->offset_count : 1); i++) {
        const fp_offset offset =
            covers ? fp_grid_turn(unit->map->grid, unit->offsets[i], shape_turns(unit, heading))
                   : (fp_offset){0, 0};
        const fp_pose pose = {fp_grid_add(unit->map->grid, goal, (fp_offset){-offset.a, -offset.b}),
                              heading};
        if (fp_unit_fits(unit, pose)) {
            fits = true;
            if (summary != NULL) {
                fp_summary_add(summary, pose_index(&preparation->graph, pose));
            }
        }
    }
    return fits;
}

fp_reach_answer fp_can_reach(const fp_preparation *preparation, fp_pose start, fp_cell goal,
                             fp_arrive arrive) {
    const fp_unit *unit = preparation->unit;
    if (!fp_unit_fits(unit, start) || !map_holds(unit->map, goal)) {
        return FP_REACH_NO;
    }
    const bool usable = fp_preparation_has_regions(preparation, start.heading);
    goal_summary summary = {.possible = true};
    if (usable) {
        fp_summary_begin(&summary, preparation, pose_index(&preparation->graph, start));
    }
    bool fits = false;
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        if (unit->def.turns || heading == start.heading) {
            fits |=
                add_arriving_poses(usable ? &summary : NULL, preparation, goal, arrive, heading);
        }
    }
    if (!fits || !summary.possible) {
        return FP_REACH_NO;
    }
    const bool intact = preparation->changes.closed == 0 &&
                        !(preparation->repair != NULL && preparation->tables.split);
    return summary.certain && intact ? FP_REACH_YES : FP_REACH_UNKNOWN;
}

uint32_t fp_preparation_region(const fp_preparation *preparation, fp_pose pose) {
    const fp_unit *unit = preparation->unit;
    if (!preparation->ready || !map_holds(unit->map, pose.cell) || pose.heading < 0 ||
        pose.heading >= unit->headings || !fp_preparation_covers(preparation, pose.heading)) {
        return 0;
    }
    const prepared_tables *tables = &preparation->tables;
    return region_number(tables, tables->row_of[pose_index(&preparation->graph, pose)]);
}

size_t fp_preparation_landmarks(const fp_preparation *preparation, fp_pose *poses,
                                size_t capacity) {
    const prepared_tables *tables = &preparation->tables;
    size_t count = 0;
    for (size_t i = 0; preparation->ready && i < tables->region_count; i++) {
        for (size_t column = 0; tables->regions[i].merged_into == 0 && column < tables->columns;
             column += tables->paired ? 2 : 1) {
            if (count++ < capacity) {
                poses[count - 1] =
                    fp_indexed_pose(&preparation->graph, tables->regions[i].landmarks[column]);
            }
        }
    }
    return count;
}
