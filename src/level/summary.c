/* An explanation as a sentence of three parts: what stops the unit, what change of size or rule
 * gets it through, and what to clear. Each says only what the explanation shows. */
#include <level/summary.h>

#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <level/words.h>
#include <stdlib.h>
#include <string.h>

const char *fp_heading_name(fp_grid grid, int32_t heading) {
    static const char *const square[] = {"right", "down", "left", "up"};
    static const char *const pointy[] = {"right", "down and right", "down and left",
                                         "left",  "up and left",    "up and right"};
    static const char *const flat[] = {"down and right", "down", "down and left",
                                       "up and left",    "up",   "up and right"};
    const bool rows = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R;
    const int32_t count = fp_grid_headings(grid);
    return (grid == FP_GRID_SQUARE ? square
            : rows                 ? pointy
                                   : flat)[(heading % count + count) % count];
}

fp_message fp_plain_shape(const fp_level *level, size_t unit) {
    const bool square = fp_map_grid(level->map) == FP_GRID_SQUARE;
    const char *cells = square ? "cells" : "hexes";
    const char *name = level->units[unit].shape_name;
    const fp_unit_def def = fp_level_unit_def(level, unit);
    const size_t count = fp_shape_offsets(&def.shape, NULL, 0);
    const char *number = strpbrk(name, "0123456789");
    const char *times = strpbrk(name, "xX");
    fp_message words = {""};
    if (count == 1) {
        fp_message_add(&words, "one %s", square ? "cell" : "hex");
    } else if (times != NULL) {
        fp_message_add(&words, "%.*s×%s %s", (int)(times - name), name, times + 1, cells);
    } else if (number != NULL) {
        fp_message_add(&words, "a round unit %ld %s across", 2 * strtol(number, NULL, 10) + 1,
                       cells);
    } else {
        fp_message_add(&words, "%zu %s", count, cells);
    }
    return words;
}

enum { MOST_CELLS_NAMED = 4 };

typedef struct summary_writer {
    const fp_level *level;
    const fp_route *route;
    const fp_explanation *explanation;
    bool plain;
    fp_message text;
    size_t unit_cells;
    bool has_blocker; /* whether one cell was named as being in the way */
    fp_cell blocker;
    bool has_blocking_edge; /* whether the first of the explanation's was named */
} summary_writer;

static void add(summary_writer *sentence, const char *words) {
    fp_message_add(&sentence->text, "%s", words);
}

static void add_unit(summary_writer *sentence) {
    const fp_level_unit *unit = &sentence->level->units[sentence->route->unit];
    fp_message_add(&sentence->text, "The %.80s ", unit->name[0] == '\0' ? "unit" : unit->name);
    if (sentence->plain) {
        fp_message_add(&sentence->text, "(%s)",
                       fp_plain_shape(sentence->level, sentence->route->unit).text);
    } else if (unit->shape_name[0] != '\0') {
        fp_message_add(&sentence->text, "(%s)", unit->shape_name);
    } else {
        fp_message_add(&sentence->text, "(%zu cell%s)", sentence->unit_cells,
                       sentence->unit_cells == 1 ? "" : "s");
    }
}

static void add_cell(summary_writer *sentence, const char *before, fp_cell cell) {
    fp_message_add(&sentence->text, "%s(%d, %d)", before, cell.x, cell.y);
}

static bool route_blocks(const fp_route *route, fp_cell cell) {
    return fp_find_cell(route->blocked, route->blocked_count, cell) < route->blocked_count;
}

static void add_blocker(summary_writer *sentence, const char *before, fp_cell cell) {
    const fp_level *level = sentence->level;
    fp_message_add(&sentence->text, "%sthe %.60s", before,
                   route_blocks(sentence->route, cell)
                       ? "blocked cell"
                       : fp_level_kind_name(level, fp_map_get(level->map, cell)));
    add_cell(sentence, " at ", cell);
    sentence->has_blocker = true;
    sentence->blocker = cell;
}

static fp_cell cell_beyond(const summary_writer *sentence, fp_edge edge) {
    return fp_grid_neighbour(fp_map_grid(sentence->level->map), edge.cell, edge.side);
}

static bool is_same_edge(const summary_writer *sentence, fp_edge a, fp_edge b) {
    const fp_cell ends[2] = {b.cell, cell_beyond(sentence, b)};
    return fp_find_cell(ends, 2, a.cell) < 2 && fp_find_cell(ends, 2, cell_beyond(sentence, a)) < 2;
}

static void add_between(summary_writer *sentence, fp_edge edge) {
    add_cell(sentence, " between ", edge.cell);
    add_cell(sentence, " and ", cell_beyond(sentence, edge));
}

/* Names an edge that the unit cannot cross and, with `tells_why`, adds a clause that says why. */
static void add_edge(summary_writer *sentence, const char *before, fp_edge edge, bool tells_why) {
    const fp_level *level = sentence->level;
    const fp_unit_def def = fp_level_unit_def(level, sentence->route->unit);
    const fp_crossing out = fp_edge_crossing(level->map, &def, edge.cell, edge.side);
    const fp_crossing back = fp_edge_crossing(level->map, &def, cell_beyond(sentence, edge),
                                              fp_grid_opposite(fp_map_grid(level->map), edge.side));
    /* One that is open is too dear, or hides the goal. */
    if (out.state == FP_CROSSING_SHUT || out.state == FP_CROSSING_OPEN) {
        const bool is_one_way = out.state == FP_CROSSING_SHUT && back.state == FP_CROSSING_OPEN;
        fp_message_add(&sentence->text, "%sthe %.60s", before,
                       is_one_way && out.kind == FP_WALL ? "ledge"
                                                         : fp_level_edge_name(level, out.kind));
        add_between(sentence, edge);
        add(sentence, tells_why && is_one_way ? ", which it can cross only the other way" : "");
        return;
    }
    const bool up = out.state == FP_CROSSING_TOO_HIGH;
    const int32_t size = abs(out.rise);
    fp_message_add(&sentence->text, "%sthe step %s", before, up ? "up" : "down");
    add_cell(sentence, " from ", edge.cell);
    add_cell(sentence, " to ", back.cell);
    if (tells_why) {
        fp_message_add(&sentence->text, ", which is %d %s, %d more than it can %s", size,
                       up ? "high" : "deep", size - (up ? def.climb : def.drop),
                       up ? "climb" : "drop");
    }
}

static void add_blocking_edges(summary_writer *sentence, const char *before) {
    const fp_edge_list *list = &sentence->explanation->blocking_edges;
    add_edge(sentence, before, list->edges[0], true);
    sentence->has_blocking_edge = true;
    if (list->count > 1) {
        fp_message_add(&sentence->text, ", and %zu more edge%s", list->count - 1,
                       list->count == 2 ? "" : "s");
    }
}

/* Counts the rest of a list whose first cell has been named. */
static void add_others(summary_writer *sentence, const fp_cell_list *list) {
    if (list->count > 1) {
        fp_message_add(&sentence->text, " and %zu more cell%s", list->count - 1,
                       list->count == 2 ? "" : "s");
    }
}

static void add_blockers(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    if (explanation->cause == FP_CAUSE_BLOCKED && explanation->culprits.count > 0) {
        add_cell(sentence, " because this route blocks ", explanation->culprits.cells[0]);
        add_others(sentence, &explanation->culprits);
    } else if (explanation->blockers.count > 0) {
        add_blocker(sentence, " because of ", explanation->blockers.cells[0]);
        add_others(sentence, &explanation->blockers);
    } else if (explanation->blocking_edges.count > 0) {
        add_blocking_edges(sentence, " because it would stand across ");
    } else {
        add(sentence, " because it would hang over the edge of the map");
    }
}

static void add_heading(summary_writer *sentence, const char *before, int32_t heading) {
    fp_message_add(&sentence->text, "%sfacing %s", before,
                   fp_heading_name(fp_map_grid(sentence->level->map), heading));
    if (!sentence->plain) {
        fp_message_add(&sentence->text, " (heading %d)", heading);
    }
}

/* `before` is the preposition for a goal with no range; with one it is "within N steps of". */
static void add_goal(summary_writer *sentence, const char *before, const char *noun) {
    const fp_route *route = sentence->route;
    if (route->range > 0) {
        fp_message_add(&sentence->text, " within %d step%s of ", route->range,
                       route->range == 1 ? "" : "s");
    } else {
        add(sentence, before);
    }
    if (route->goal_count > 1) {
        const bool found = sentence->explanation->status == FP_STATUS_FOUND;
        fp_message_add(&sentence->text, "%s of its %zu goals", found ? "one" : "any",
                       route->goal_count);
    } else {
        add_cell(sentence, noun, route->goal);
    }
    if (route->has_goal_heading) {
        add_heading(sentence, " ", route->goal_heading);
    }
}

static void add_overhang(summary_writer *sentence) {
    const fp_level *level = sentence->level;
    const fp_route *route = sentence->route;
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_level_pose_cells(level, route->unit, route->start, cells);
    fp_cell outside = route->start.cell;
    for (size_t i = 0; i < count && fp_map_contains(level->map, outside); i++) {
        outside = cells[i];
    }
    const char *edge = outside.y < 0                            ? "top"
                       : outside.y >= fp_map_height(level->map) ? "bottom"
                       : outside.x < 0                          ? "left"
                                                                : "right";
    fp_message_add(&sentence->text, " hangs off the %s edge of the map", edge);
    add_cell(sentence, " at its start ", route->start.cell);
    add(sentence, "; move the start further in");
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
        if (def.costs[fp_map_get(level->map, cells[i])] == FP_IMPASSABLE ||
            route_blocks(sentence->route, cells[i])) {
            *obstacle = cells[i];
            return true;
        }
    }
    return false;
}

static void add_no_room(summary_writer *sentence, fp_cell cell) {
    const fp_explanation *explanation = sentence->explanation;
    add_cell(sentence, " cannot reach its goal and has no room to turn at ", cell);
    if (!explanation->lacks_run && explanation->blocking_edges.count > 0) {
        add_edge(sentence, " because of ", explanation->blocking_edges.edges[0], false);
        sentence->has_blocking_edge = true;
    }
}

/* Names the unit's and the route's rules, when they may stop it even on an empty map. */
static void add_limits(summary_writer *sentence) {
    const fp_level_unit *unit = &sentence->level->units[sentence->route->unit];
    const bool steers = unit->facing.enabled || (unit->turns && unit->turn_run > 0);
    if (steers) {
        add(sentence, ", given the way it moves");
    }
    if (sentence->route->blocked_count > 0) {
        add(sentence, steers ? " and" : ", given");
        add(sentence, " the cells that this route blocks");
    }
}

static void add_gap(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    if (explanation->has_gap && explanation->gap_from.heading != explanation->gap_to.heading) {
        add_no_room(sentence, explanation->gap_from.cell);
        return;
    }
    /* If a smaller unit gets through, the way is there but too tight. */
    const bool too_big = explanation->cause != FP_CAUSE_NO_WAY &&
                         explanation->cause != FP_CAUSE_EDGE && explanation->largest >= 0 &&
                         sentence->unit_cells > 1;
    add(sentence, too_big ? " finds no gap wide enough" : " cannot reach its goal");
    fp_cell obstacle;
    if (explanation->has_gap) {
        add_cell(sentence, " and is stopped at ", explanation->gap_from.cell);
        if (explanation->blocking_edges.count > 0) {
            add_blocking_edges(sentence, " by ");
        } else if (find_obstacle(sentence, &obstacle)) {
            add_blocker(sentence, " by ", obstacle);
        } else {
            add(sentence, " by a corner that it may not cut");
        }
    } else if (explanation->culprits.count > 0) {
        add_blocker(sentence, " and is stopped by ", explanation->culprits.cells[0]);
        add_others(sentence, &explanation->culprits);
    } else if (explanation->cause == FP_CAUSE_NO_WAY) {
        add_limits(sentence);
    }
}

static void add_link(summary_writer *sentence, const char *fault) {
    const fp_link *link = &sentence->level->links[sentence->explanation->link];
    add_cell(sentence, " cannot reach its goal because the link from ", link->from);
    add_cell(sentence, " to ", link->to);
    add(sentence, fault);
}

static void add_corners(summary_writer *sentence) {
    const fp_corners rule = sentence->explanation->corners;
    add_cell(sentence, " is stopped at ", sentence->explanation->cause_pose.cell);
    add(sentence, " by a corner that it may not cut; it would get through if it could ");
    add(sentence, rule == FP_CORNERS_ONE ? "cut past one corner" : "slip between two corners");
    if (!sentence->plain) {
        fp_message_add(&sentence->text, " (corners: %s)", fp_word(FP_WORDS_CORNERS, (int)rule));
    }
}

/* If a rule is what stops the unit, says so, with the change that helps. */
static bool add_rule(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    const fp_cell where = explanation->cause_pose.cell;
    const fp_cause cause = explanation->cause;
    if (cause == FP_CAUSE_BLOCKED) {
        add(sentence, " cannot reach its goal");
        add_blockers(sentence);
    } else if (cause == FP_CAUSE_GOAL_HEADING) {
        add_heading(sentence, " cannot arrive ", sentence->route->goal_heading);
        add_heading(sentence, "; it can arrive ", explanation->cause_pose.heading);
    } else if (cause == FP_CAUSE_ONE_WAY_LINK) {
        add_link(sentence, " is one-way; it would get through if its links went both ways");
    } else if (cause == FP_CAUSE_OTHERS_LINK) {
        add_link(sentence, " is for other units; it would get through if it could take every link");
    } else if (cause == FP_CAUSE_CORNERS) {
        add_corners(sentence);
    } else if (cause == FP_CAUSE_CANNOT_REVERSE) {
        add_cell(sentence, " cannot reverse out of ", where);
        add(sentence, "; it would get through if it could reverse");
    } else if (cause == FP_CAUSE_CANNOT_TURN) {
        add_cell(sentence, " may not turn; it would get through if it could, turning first at ",
                 where);
    } else if (explanation->lacks_run) {
        const int32_t run = sentence->level->units[sentence->route->unit].turn_run;
        add_no_room(sentence, where);
        fp_message_add(&sentence->text, ", as it must go straight for %d step%s before each turn",
                       run, run == 1 ? "" : "s");
        add(sentence, "; it would get through if it could turn on the spot");
    } else if (cause == FP_CAUSE_FACING) {
        add_cell(sentence, " is stopped at ", where);
        add(sentence, " by the way it faces; it would get through if it could step any way");
    } else {
        return false;
    }
    return true;
}

static void add_dear_move(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    const double points = sentence->level->units[sentence->route->unit].points;
    fp_message_add(&sentence->text, " has %s point%s a round, but ",
                   fp_number_format(points, 9).text, points == 1 ? "" : "s");
    if (explanation->gap_from.heading != explanation->gap_to.heading) {
        add_cell(sentence, "the turn at ", explanation->gap_from.cell);
    } else {
        add_cell(sentence, "the move from ", explanation->gap_from.cell);
        add_cell(sentence, " to ", explanation->gap_to.cell);
    }
    fp_message_add(&sentence->text, " costs %s", fp_number_format(explanation->gap_cost, 9).text);
}

/* The same for sight, points and allies. */
static bool add_tactics(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    const fp_cell_list *allies = &explanation->culprits;
    if (explanation->cause == FP_CAUSE_NO_SIGHT) {
        add(sentence, " can get to no place with a clear line of sight");
        add_goal(sentence, " to ", "its goal ");
    } else if (explanation->cause == FP_CAUSE_TOO_DEAR) {
        add_dear_move(sentence);
    } else if (explanation->cause == FP_CAUSE_ALLIES) {
        add_cell(sentence, " cannot stop on allies, and cannot pass ", allies->cells[0]);
        add_others(sentence, allies);
        add(sentence, " in one round");
    } else if (explanation->cause == FP_CAUSE_ON_ALLY) {
        add(sentence, " cannot stop");
        add_goal(sentence, " on ", "its goal ");
        add_cell(sentence, " because it may only pass the ally at ", allies->cells[0]);
    } else {
        return false;
    }
    return true;
}

static void add_largest(summary_writer *sentence) {
    const int32_t largest = sentence->explanation->largest;
    const bool faces = sentence->level->units[sentence->route->unit].facing.enabled;
    add(sentence, faces && largest >= 0 ? "; stepping any way, " : "; ");
    if (largest < 0) {
        fp_message_add(&sentence->text, "not even a one-cell unit gets through");
    } else if (fp_map_grid(sentence->level->map) == FP_GRID_SQUARE) {
        fp_message_add(&sentence->text, "the largest square that gets through is %d%s%d", largest,
                       sentence->plain ? "×" : "x", largest);
    } else if (sentence->plain) {
        fp_message_add(&sentence->text, "the largest round unit that gets through is %d %s across",
                       2 * largest + 1, largest == 0 ? "hex" : "hexes");
    } else if (largest == 0) {
        fp_message_add(&sentence->text, "the largest disc that gets through is a single hex");
    } else {
        fp_message_add(&sentence->text, "the largest disc that gets through is disc%d (%d hexes)",
                       largest, 3 * largest * (largest + 1) + 1);
    }
}

static void add_cells_to_clear(summary_writer *sentence, const char *joint) {
    const fp_cell_list *clear = &sentence->explanation->clear;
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
    } else if (sentence->has_blocker && sentence->explanation->clear_edges.count == 0 &&
               sentence->blocker.x == clear->cells[0].x &&
               sentence->blocker.y == clear->cells[0].y) {
        fp_message_add(&sentence->text, "(%d, %d) alone", sentence->blocker.x, sentence->blocker.y);
    } else {
        add_blocker(sentence, "", clear->cells[0]);
    }
}

/* Stairs are built where an edge is too steep, and any other edge is removed. */
static void add_edges_to_clear(summary_writer *sentence, const char *joint) {
    const fp_edge_list *clear = &sentence->explanation->clear_edges;
    size_t stairs = 0;
    for (size_t i = 0; i < clear->count; i++) {
        stairs += fp_edge_needs_ramp(sentence->level, sentence->route->unit, clear->edges[i]);
    }
    add(sentence, joint);
    if (clear->count > 1) {
        fp_message_add(&sentence->text, "%s %zu edges, the first",
                       stairs == 0              ? "removing"
                       : stairs == clear->count ? "building stairs on"
                                                : "removing or building stairs on",
                       clear->count);
        add_between(sentence, clear->edges[0]);
        add(sentence, ",");
    } else if (sentence->has_blocking_edge &&
               is_same_edge(sentence, clear->edges[0],
                            sentence->explanation->blocking_edges.edges[0])) {
        add(sentence, stairs > 0 ? "building stairs there" : "removing that edge");
    } else if (stairs > 0) {
        add(sentence, "building stairs");
        add_between(sentence, clear->edges[0]);
    } else {
        add_edge(sentence, "removing ", clear->edges[0], false);
    }
}

static void add_clearing(summary_writer *sentence, const char *joint) {
    const fp_explanation *explanation = sentence->explanation;
    if (explanation->clear.count > 0) {
        add_cells_to_clear(sentence, joint);
    }
    if (explanation->clear_edges.count > 0) {
        add_edges_to_clear(sentence, explanation->clear.count > 0 ? " and " : joint);
    }
}

static bool has_repair(const fp_explanation *explanation) {
    return explanation->repairable && explanation->clear.count + explanation->clear_edges.count > 0;
}

/* The second and third parts, when there is a path or when the map, and not a rule, is the cause.
 */
static void add_size_and_repair(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    const bool found = explanation->status == FP_STATUS_FOUND;
    const bool tells_size = explanation->largest >= 0 || (!found && sentence->unit_cells > 1);
    if (tells_size) {
        add_largest(sentence);
    }
    const bool contrast = explanation->largest < 0 && explanation->repairable;
    const char *joint = !tells_size ? "; " : contrast ? ", but " : ", and ";
    if (has_repair(explanation)) {
        add_clearing(sentence, joint);
        add(sentence, " would open a path");
    } else if (explanation->status == FP_STATUS_NO_PATH && explanation->culprits.count > 0) {
        add(sentence, tells_size && explanation->largest < 0 ? ", but " : joint);
        add(sentence, "it would get through if it could cross ");
        add(sentence, explanation->culprits.count == 1 ? "that cell" : "those cells");
    } else if (!found) {
        add(sentence, joint);
        add(sentence, "making cells floor cannot open a path");
    }
}

/* This and the next return false if a smaller unit or cleared cells would not help. */
static bool add_blocked_goal(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    const fp_route *route = sentence->route;
    if (explanation->cause == FP_CAUSE_GOAL_HEADING && !sentence->level->units[route->unit].turns) {
        add_heading(sentence, " may not turn, so it cannot arrive ", route->goal_heading);
        add_heading(sentence, "; it starts ", route->start.heading);
        return false;
    }
    add(sentence, " does not fit");
    add_goal(sentence, " on ", "its goal ");
    if (explanation->cause == FP_CAUSE_GOAL_HEADING) {
        add_heading(sentence, "; it fits there ", explanation->cause_pose.heading);
        return false;
    }
    add_blockers(sentence);
    if (explanation->cause == FP_CAUSE_CANNOT_TURN) {
        add(sentence, "; it would get there if it could turn");
    }
    return explanation->cause != FP_CAUSE_CANNOT_TURN && explanation->cause != FP_CAUSE_BLOCKED;
}

static bool add_obstruction(summary_writer *sentence) {
    const fp_explanation *explanation = sentence->explanation;
    if (explanation->status == FP_STATUS_FOUND) {
        add(sentence, sentence->route->range > 0 ? " has a path to" : " has a path");
        add_goal(sentence, " to ", "");
    } else if (explanation->cause == FP_CAUSE_START_OFF_MAP) {
        add_overhang(sentence);
        return false;
    } else if (explanation->status == FP_STATUS_START_BLOCKED) {
        add_cell(sentence, " does not fit at its start ", sentence->route->start.cell);
        add_blockers(sentence);
    } else if (explanation->status == FP_STATUS_GOAL_BLOCKED) {
        return add_blocked_goal(sentence);
    } else if (explanation->cause == FP_CAUSE_NO_ROOM_TO_TURN) {
        add_no_room(sentence, explanation->cause_pose.cell);
    } else {
        add_gap(sentence);
    }
    return explanation->cause != FP_CAUSE_BLOCKED;
}

static fp_message summarise(const fp_level *level, const fp_route *route,
                            const fp_explanation *explanation, bool plain) {
    const fp_unit_def def = fp_level_unit_def(level, route->unit);
    summary_writer sentence = {.level = level,
                               .route = route,
                               .explanation = explanation,
                               .plain = plain,
                               .unit_cells = fp_shape_offsets(&def.shape, NULL, 0)};
    add_unit(&sentence);
    const bool by_tactics = add_tactics(&sentence);
    const bool by_rule =
        by_tactics || (explanation->status == FP_STATUS_NO_PATH && add_rule(&sentence));
    if (!by_rule && add_obstruction(&sentence)) {
        add_size_and_repair(&sentence);
    } else if (has_repair(explanation)) {
        add_clearing(&sentence, "; ");
        add(&sentence, by_tactics ? " would open a path" : " would also open a path");
    }
    add(&sentence, ".");
    return sentence.text;
}

fp_message fp_summary(const fp_level *level, const fp_route *route,
                      const fp_explanation *explanation) {
    return summarise(level, route, explanation, false);
}

fp_message fp_plain_summary(const fp_level *level, const fp_route *route,
                            const fp_explanation *explanation) {
    return summarise(level, route, explanation, true);
}
