/* The sentence has three parts: what stops the unit, what size does get through, and what to
 * clear. Each says only what the explanation shows. */
#include <level/summary.h>

#include <level/edit.h>
#include <level/message.h>

enum { MOST_CELLS_NAMED = 4 };

typedef struct summary_writer {
    const fp_level *level;
    const fp_route *route;
    const fp_explanation *explanation;
    fp_message text;
    size_t unit_cells;
    bool has_blocker; /* whether one cell was named as being in the way */
    fp_cell blocker;
} summary_writer;

static void add_unit(summary_writer *sentence) {
    const fp_level_unit *unit = &sentence->level->units[sentence->route->unit];
    fp_message_add(&sentence->text, "The %.80s ", unit->name[0] == '\0' ? "unit" : unit->name);
    if (unit->shape_name[0] != '\0') {
        fp_message_add(&sentence->text, "(%s)", unit->shape_name);
    } else {
        fp_message_add(&sentence->text, "(%zu cell%s)", sentence->unit_cells,
                       sentence->unit_cells == 1 ? "" : "s");
    }
}

static void add_cell(summary_writer *sentence, const char *before, fp_cell cell) {
    fp_message_add(&sentence->text, "%s(%d, %d)", before, cell.x, cell.y);
}

static void add_blocker(summary_writer *sentence, const char *before, fp_cell cell) {
    const fp_level *level = sentence->level;
    fp_message_add(&sentence->text, "%sthe %.60s", before,
                   fp_level_kind_name(level, fp_map_get(level->map, cell)));
    add_cell(sentence, " at ", cell);
    sentence->has_blocker = true;
    sentence->blocker = cell;
}

static void add_blockers(summary_writer *sentence) {
    const fp_cell_list *blockers = &sentence->explanation->blockers;
    if (blockers->count == 0) {
        fp_message_add(&sentence->text, " because it would hang over the edge of the map");
        return;
    }
    add_blocker(sentence, " because of ", blockers->cells[0]);
    if (blockers->count > 1) {
        fp_message_add(&sentence->text, " and %zu more cell%s", blockers->count - 1,
                       blockers->count == 2 ? "" : "s");
    }
}

/* An impassable cell under the pose that the unit cannot step to. A diagonal step has none if only
 * a corner is in its way. */
static bool find_obstacle(const summary_writer *sentence, fp_cell *obstacle) {
    const fp_level *level = sentence->level;
    const fp_unit_def def = fp_level_unit_def(level, sentence->route->unit);
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    const size_t count =
        fp_level_pose_cells(level, sentence->route->unit, sentence->explanation->gap_to, cells);
    for (size_t i = 0; i < count; i++) {
        if (def.costs[fp_map_get(level->map, cells[i])] == FP_IMPASSABLE) {
            *obstacle = cells[i];
            return true;
        }
    }
    return false;
}

static void add_gap(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    const bool turning =
        explanation->has_gap && explanation->gap_from.heading != explanation->gap_to.heading;
    /* If a smaller unit gets through, the way is there but too tight. */
    const bool too_big = explanation->largest >= 0 && !turning;
    fp_message_add(&sentence->text, "%s",
                   too_big ? " finds no gap wide enough" : " cannot reach its goal");
    if (!explanation->has_gap) {
        return;
    }
    add_cell(sentence, turning ? " and has no room to turn at " : " and is stopped at ",
             explanation->gap_from.cell);
    if (turning) {
        return;
    }
    fp_cell obstacle;
    if (find_obstacle(sentence, &obstacle)) {
        add_blocker(sentence, " by ", obstacle);
    } else {
        fp_message_add(&sentence->text, " by a corner that it may not cut");
    }
}

static void add_largest(summary_writer *sentence) {
    const int32_t largest = sentence->explanation->largest;
    if (largest < 0) {
        fp_message_add(&sentence->text, "; not even a one-cell unit gets through");
    } else if (fp_map_grid(sentence->level->map) == FP_GRID_SQUARE) {
        fp_message_add(&sentence->text, "; the largest square that gets through is %dx%d", largest,
                       largest);
    } else if (largest == 0) {
        fp_message_add(&sentence->text, "; the largest disc that gets through is a single hex");
    } else {
        fp_message_add(&sentence->text, "; the largest disc that gets through is disc%d (%d hexes)",
                       largest, 3 * largest * (largest + 1) + 1);
    }
}

static void add_repair(summary_writer *sentence, const char *joint) {
    const fp_cell_list *clear = &sentence->explanation->clear;
    if (!sentence->explanation->repairable || clear->count == 0) {
        fp_message_add(&sentence->text, "%smaking cells floor cannot open a path", joint);
        return;
    }
    fp_message_add(&sentence->text, "%sclearing ", joint);
    if (clear->count > MOST_CELLS_NAMED) {
        fp_message_add(&sentence->text, "%zu cells", clear->count);
        add_cell(sentence, ", among them ", clear->cells[0]);
        fp_message_add(&sentence->text, ",");
    } else if (clear->count > 1) {
        for (size_t i = 0; i < clear->count; i++) {
            add_cell(sentence,
                     i == 0                  ? ""
                     : i + 1 == clear->count ? " and "
                                             : ", ",
                     clear->cells[i]);
        }
    } else if (sentence->has_blocker && sentence->blocker.x == clear->cells[0].x &&
               sentence->blocker.y == clear->cells[0].y) {
        fp_message_add(&sentence->text, "(%d, %d) alone", sentence->blocker.x, sentence->blocker.y);
    } else {
        add_blocker(sentence, "", clear->cells[0]);
    }
    fp_message_add(&sentence->text, " would open a path");
}

fp_message fp_summary(const fp_level *level, const fp_route *route,
                      const fp_explanation *explanation) {
    const fp_unit_def def = fp_level_unit_def(level, route->unit);
    summary_writer sentence = {.level = level,
                               .route = route,
                               .explanation = explanation,
                               .unit_cells = fp_shape_offsets(&def.shape, NULL, 0)};
    const bool found = explanation->status == FP_STATUS_FOUND;
    add_unit(&sentence);
    if (found) {
        add_cell(&sentence, " has a path to ", route->goal);
    } else if (explanation->status == FP_STATUS_START_BLOCKED) {
        add_cell(&sentence, " does not fit at its start ", route->start.cell);
        add_blockers(&sentence);
    } else if (explanation->status == FP_STATUS_GOAL_BLOCKED) {
        add_cell(&sentence, " does not fit on its goal ", route->goal);
        add_blockers(&sentence);
    } else {
        add_gap(&sentence);
    }
    const bool tells_size = explanation->largest >= 0 || (!found && sentence.unit_cells > 1);
    if (tells_size) {
        add_largest(&sentence);
    }
    if (!found) {
        const bool contrast = explanation->largest < 0 && explanation->repairable;
        add_repair(&sentence, !tells_size ? "; " : contrast ? ", but " : ", and ");
    }
    fp_message_add(&sentence.text, ".");
    return sentence.text;
}
