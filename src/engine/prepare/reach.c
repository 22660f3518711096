#include "prepare/reach.h"

void fp_survey_begin(goal_survey *survey, const fp_preparation *preparation, uint32_t start) {
    const prepared_tables *tables = &preparation->tables;
    *survey = (goal_survey){.tables = tables,
                            .start_row = tables->row_of[start],
                            .region = region_number(tables, tables->row_of[start])};
    for (size_t column = 0; column < FP_MAX_LANDMARKS; column++) {
        survey->least[column] = FAR;
    }
}

/* Within a region that has one-way moves. There is a way if one leads through a landmark. There is
 * none if the goal leads to a landmark and the start does not, or if a landmark leads to the start
 * and not to the goal. */
static fp_reach_answer by_landmarks(const prepared_tables *tables, const uint32_t *start,
                                    const uint32_t *goal) {
    for (size_t to = 0, from = 1; from < tables->columns; to += 2, from += 2) {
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

void fp_survey_add(goal_survey *survey, uint32_t goal) {
    const prepared_tables *tables = survey->tables;
    const uint32_t row = tables->row_of[goal];
    if (region_number(tables, row) != survey->region) {
        return;
    }
    fp_reach_answer answer = tables->one_way ? FP_REACH_UNKNOWN : FP_REACH_YES;
    if (is_row(row)) {
        const uint32_t *distances = row_distances(tables, row);
        if (tables->one_way) {
            answer = by_landmarks(tables, row_distances(tables, survey->start_row), distances);
        }
        for (size_t i = 0; answer != FP_REACH_NO && i < tables->columns; i++) {
            survey->least[i] = distances[i] < survey->least[i] ? distances[i] : survey->least[i];
            survey->greatest[i] =
                distances[i] > survey->greatest[i] ? distances[i] : survey->greatest[i];
        }
    }
    survey->possible |= answer != FP_REACH_NO;
    survey->certain |= answer == FP_REACH_YES;
}

bool fp_survey_bound(const goal_survey *survey, double tick, landmark_bound *bound) {
    /* Prices of another tick are rounded differently, by far less than this. */
    const double margin = 1 - 1e-3;
    const prepared_tables *tables = survey->tables;
    if (!survey->possible || !is_row(survey->start_row) || tables->columns == 0) {
        return false;
    }
    for (size_t column = 0; column < FP_MAX_LANDMARKS; column++) {
        const bool from = column < tables->columns && (!tables->paired || column % 2 == 1);
        const bool to = column < tables->columns && (!tables->paired || column % 2 == 0);
        bound->above[column] = BOUND_BIAS + (from ? survey->least[column] : 0);
        bound->below[column] = BOUND_BIAS - (to ? survey->greatest[column] : FAR);
    }
    bound->row_of = tables->row_of;
    bound->distances = tables->distances;
    bound->columns = tables->columns;
    bound->first_row = tables->regions[survey->region - 1].first_row;
    bound->end_row = tables->regions[survey->region - 1].end_row;
    bound->scale = (double)((uint64_t)1 << tables->shift) *
                   (tick == tables->tick ? 1 : tables->tick / tick * margin);
    return true;
}

/* With `cover`, one for each cell of the unit. */
static bool survey_arrivals(goal_survey *survey, const fp_preparation *preparation, fp_cell goal,
                            fp_arrive arrive, int32_t heading) {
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
            if (survey != NULL) {
                fp_survey_add(survey, pose_index(&preparation->graph, pose));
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
    goal_survey survey = {.possible = true};
    if (usable) {
        fp_survey_begin(&survey, preparation, pose_index(&preparation->graph, start));
    }
    bool fits = false;
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        if (unit->def.turns || heading == start.heading) {
            fits |= survey_arrivals(usable ? &survey : NULL, preparation, goal, arrive, heading);
        }
    }
    if (!fits || !survey.possible) {
        return FP_REACH_NO;
    }
    return survey.certain && preparation->changes.closed == 0 ? FP_REACH_YES : FP_REACH_UNKNOWN;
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
        for (size_t column = 0; column < tables->columns; column += tables->paired ? 2 : 1) {
            if (count++ < capacity) {
                poses[count - 1] =
                    fp_indexed_pose(&preparation->graph, tables->regions[i].landmarks[column]);
            }
        }
    }
    return count;
}
