#include "search/narration.h"

#include "base/camera.h"
#include "search/variants.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double parts_shown(double cost) {
    return cost < 0.1 ? 1e5 : 100;
}

short_text cost_text(double cost) {
    short_text made;
    const double shown = round(cost * parts_shown(cost)) / parts_shown(cost);
    snprintf(made.text, sizeof made.text, "%s", fp_number_format(shown, 12).text);
    return made;
}

fp_message names_text(const char *names) {
    fp_message text = {""};
    while (*names != '\0') {
        const size_t length = strcspn(names, "\n");
        fp_message_add(&text, "%s%.*s", text.text[0] != '\0' ? ", " : "", (int)length, names);
        names += length + (names[length] == '\n');
    }
    return text;
}

shown_sum rounded_sum(const fp_node *node, double per_unit) {
    per_unit = per_unit > 0 ? per_unit : parts_shown(node->f);
    const double f = round(node->f * per_unit);
    const double g = fmin(round(node->g * per_unit), f);
    return (shown_sum){g / per_unit, (f - g) / per_unit, f / per_unit};
}

/* A step and a link may join the same two poses: the cost tells which it was. */
static fp_move move_into(const search_recording *recording, const past_node *past) {
    const fp_pose from = recording->is_backward ? past->pose : past->node.parent;
    const fp_pose to = recording->is_backward ? past->node.parent : past->pose;
    const double paid = past->node.g - fp_search_node(recording->nodes, past->node.parent).g;
    const size_t count = fp_unit_moves(recording->unit, from, NULL, 0);
    fp_move *moves = calloc(count + 1, sizeof *moves);
    fp_move found = {.kind = FP_MOVE_NONE, .cost = INFINITY};
    if (moves == NULL) {
        return found;
    }
    fp_unit_moves(recording->unit, from, moves, count);
    for (size_t i = 0; i < count; i++) {
        if (same_pose(moves[i].to, to) && fabs(moves[i].cost - paid) < fabs(found.cost - paid)) {
            found = moves[i];
        }
    }
    free(moves);
    return found;
}

short_text arrival_text(const search_recording *recording, const past_node *past) {
    short_text made = {""};
    if (past->mark.opened == 0 || past->node.state == FP_NODE_UNSEEN) {
        return made;
    }
    const fp_move move = move_into(recording, past);
    const char *side = move.kind == FP_MOVE_TURN_LEFT ? "left" : "right";
    switch (move.kind) {
    case FP_MOVE_LINK:
        return (short_text){" through a link"};
    case FP_MOVE_REVERSE:
        return (short_text){" in reverse"};
    case FP_MOVE_SIDEWAYS:
        return (short_text){" sideways"};
    case FP_MOVE_VEER:
        return (short_text){" by veering"};
    case FP_MOVE_TURN_LEFT:
    case FP_MOVE_TURN_RIGHT:
        if (move.run == 0) {
            snprintf(made.text, sizeof made.text, " by turning %s", side);
        } else {
            snprintf(made.text, sizeof made.text, " by %s %d and turning %s",
                     move.run < 0 ? "reversing" : "driving", abs(move.run), side);
        }
        return made;
    default:
        return made;
    }
}

short_text pose_text(const search_recording *recording, fp_pose pose) {
    short_text made;
    if (recording->planes > 1) {
        snprintf(made.text, sizeof made.text, "%d, %d, %d°", pose.cell.x, pose.cell.y,
                 pose.heading * 360 / recording->planes);
    } else {
        snprintf(made.text, sizeof made.text, "%d, %d", pose.cell.x, pose.cell.y);
    }
    return made;
}

bool sorts_by_sum(fp_algorithm algorithm) {
    return fp_algorithm_describe(algorithm)->sorts_by == FP_SORT_BY_SUM;
}

static const struct {
    const char *order, *meaning;
} sort_keys[] = {
    [FP_SORT_BY_SUM] = {"lowest f", "g is the cost so far, h the estimate, f their sum."},
    [FP_SORT_BY_COST] = {"lowest g", "g is the cost so far. Dijkstra sorts by g alone."},
    [FP_SORT_BY_ESTIMATE] = {"lowest h", "h is an estimate of the cost to the goal. Greedy sorts "
                                         "by h alone, and ignores the cost so far."},
    [FP_SORT_BY_MOVES] = {"fewest moves",
                          "Breadth-first sorts by the number of moves, whatever they cost."}};

const char *sort_order_name(const search_recording *recording) {
    return sort_keys[fp_algorithm_describe(recording->query.algorithm)->sorts_by].order;
}

const char *sort_key_meaning(fp_algorithm algorithm) {
    const fp_algorithm_info *info = fp_algorithm_describe(algorithm);
    if (info->two_way) {
        return "Each search has its own g, and h estimates the way to the other end. They stop "
               "when no open cell could lead to a cheaper path than their best.";
    }
    return info->slides ? "g is the cost along straight lines, h the estimate, f their sum."
                        : sort_keys[info->sorts_by].meaning;
}

short_text sort_key_text(const search_recording *recording, const fp_node *node) {
    const shown_sum sum = rounded_sum(node, 0);
    short_text made = cost_text(node->f);
    if (sorts_by_sum(recording->query.algorithm)) {
        snprintf(made.text, sizeof made.text, "%.18s + %.18s = %.18s", cost_text(sum.g).text,
                 cost_text(sum.h).text, cost_text(sum.f).text);
    }
    return made;
}

static const char *tie_winner(const fp_query *query) {
    static const char *const winners[] = {"newest", "oldest", "nearest the goal"};
    return ties_by_landmarks(query)          ? "most promising"
           : query->ties < COUNT_OF(winners) ? winners[query->ties]
                                             : "straightest";
}

static void tell_choice(fp_message *story, const frontier *list,
                        const search_recording *recording) {
    const short_text how = arrival_text(recording, &list->taken);
    fp_message_add(story, "%s (%s)%s%s%s: the %s, %s", story->text[0] != '\0' ? "took" : "Took",
                   pose_text(recording, list->taken.pose).text,
                   list->taken.mark.closed < list->step ? " again" : "",
                   how.text[0] != '\0' ? ", reached" : "", how.text, sort_order_name(recording),
                   sort_key_text(recording, &list->taken.node).text);
    if (list->rivals > 0) {
        fp_message_add(story, ", and the %s of %zu that tie",
                       recording->slides ? "first" : tie_winner(&recording->query),
                       list->rivals + 1);
    }
    fp_message_add(story, ".");
}

/* The highest of the route's extra costs under a pose. */
static double danger_under(const search_recording *recording, fp_pose pose) {
    const fp_unit_def *def = fp_unit_definition(recording->unit);
    const fp_grid grid = fp_map_grid(fp_unit_map(recording->unit));
    double highest = 0;
    for (size_t i = 0; i < recording->query.extra_count; i++) {
        const fp_extra *extra = &recording->query.extra[i];
        const fp_offset offset = fp_grid_between(grid, pose.cell, extra->cell);
        if (fp_shape_has(&def->shape,
                         fp_grid_turn(grid, offset, def->fixed_shape ? 0 : -pose.heading))) {
            highest = fmax(highest, extra->cost);
        }
    }
    return highest;
}

/* What rounds, other units and danger mean for the pose that was taken. */
static void tell_round(fp_message *story, const search_recording *recording,
                       const past_node *taken) {
    const fp_node *node = &taken->node;
    const double danger =
        same_cell(node->parent.cell, taken->pose.cell) ? 0 : danger_under(recording, taken->pose);
    if (danger > 0) {
        fp_message_add(story, " Danger added %s.", cost_text(danger).text);
    }
    if (node->halted) {
        fp_message_add(story, " The unit is halted there, which ends round %d.", node->round);
    } else if (node->round > 0) {
        const short_text left = cost_text(node->points_left);
        fp_message_add(story, " The unit is there in round %d, with %s point%s left.", node->round,
                       node->points_left > 0 ? left.text : "no",
                       strcmp(left.text, "1") == 0 ? "" : "s");
    }
    if (node->pass_only) {
        fp_message_add(story, " It may pass there, but not stop.");
    }
}

static void tell_changes(fp_message *story, const search_recording *recording, const char *verb,
                         const step_changes *changed, int32_t round) {
    for (size_t i = 0; i < changed->count && i < FRONTIER_CHANGES; i++) {
        const past_node *next = &changed->first[i];
        fp_message_add(story, "%s (%s)", i == 0 ? verb : ",",
                       pose_text(recording, next->pose).text);
        if (next->saving > 0) {
            fp_message_add(story, " by %s", cost_text(next->saving).text);
        }
        fp_message_add(story, "%s", arrival_text(recording, next).text);
        if (next->node.round > round) {
            fp_message_add(story, " in round %d", next->node.round);
        }
    }
    if (changed->count > FRONTIER_CHANGES) {
        fp_message_add(story, " and %zu more", changed->count - FRONTIER_CHANGES);
    }
    fp_message_add(story, "%s", changed->count > 0 ? "." : "");
}

/* Whether the unit's facing lets it step this way at all. */
static bool may_step(const fp_unit_def *def, fp_grid grid, fp_pose from, fp_cell to) {
    const grid_projection unit = projection_of_size(grid, 1);
    const point a = cell_centre(&unit, from.cell);
    const point b = cell_centre(&unit, to);
    const point ahead = heading_direction(grid, from.heading);
    const double along = ((b.x - a.x) * ahead.x + (b.y - a.y) * ahead.y) / pixels_between(a, b);
    return !def->facing.enabled || along > 0.99 ||
           (along > 0.4     ? def->facing.veer
            : along < -0.99 ? def->facing.reverse
                            : def->facing.sideways) > 0;
}

/* What an edge or a height did to a step, or nothing. */
static short_text crossing_text(const fp_level *level, const fp_unit *unit, fp_pose from,
                                fp_cell to) {
    const fp_unit_def *def = fp_unit_definition(unit);
    const fp_grid grid = fp_map_grid(level->map);
    short_text made = {""};
    if (!fp_map_contains(level->map, to) ||
        def->costs[fp_map_get(level->map, to)] == FP_IMPASSABLE || !may_step(def, grid, from, to)) {
        return made;
    }
    const fp_crossing met = fp_unit_step_crossing(unit, from, fp_grid_between(grid, from.cell, to));
    const char *name = fp_level_edge_name(level, met.kind);
    const char *edge = strlen(name) <= 24 ? name : "edge";
    if (met.state == FP_CROSSING_SHUT) {
        snprintf(made.text, sizeof made.text, "The %.24s barred", edge);
    } else if (met.state != FP_CROSSING_OPEN) {
        snprintf(made.text, sizeof made.text, "A %s of %d barred", met.rise > 0 ? "climb" : "drop",
                 abs(met.rise));
    } else if (met.cost > 0 && fp_unit_fits(unit, (fp_pose){to, from.heading})) {
        const bool by_kind = met.kind != FP_NO_EDGE && def->edge_costs[met.kind] > 0;
        snprintf(made.text, sizeof made.text, "The %.24s%s added %.12s on",
                 by_kind ? edge : "climb",
                 by_kind && met.rise > 0 && def->climb_cost > 0 ? " and climb" : "",
                 cost_text(met.cost).text);
    }
    return made;
}

/* A sentence for each thing that edges did to the steps from a pose, or `backward` into it. */
static void tell_edges(fp_message *story, const fp_level *level, const fp_unit *unit, fp_pose from,
                       bool backward) {
    enum { MOST_STEPS = 8 };
    const fp_grid grid = fp_map_grid(level->map);
    const int32_t sides = fp_grid_headings(grid);
    const int32_t count = grid == FP_GRID_SQUARE ? level->rules.moves : sides;
    fp_cell cells[MOST_STEPS];
    short_text texts[MOST_STEPS];
    for (int32_t i = 0; i < count; i++) {
        const fp_offset first = {1, i >= sides};
        cells[i] = fp_grid_add(grid, from.cell, fp_grid_turn(grid, first, i));
        const fp_pose beside = {cells[i], from.heading};
        texts[i] = !backward                    ? crossing_text(level, unit, from, cells[i])
                   : fp_unit_fits(unit, beside) ? crossing_text(level, unit, beside, from.cell)
                                                : (short_text){""};
    }
    for (int32_t i = 0; i < count; i++) {
        if (texts[i].text[0] == '\0') {
            continue;
        }
        fp_message_add(story, " %s the way %s (%d, %d)", texts[i].text, backward ? "from" : "to",
                       cells[i].x, cells[i].y);
        for (int32_t other = i + 1; other < count; other++) {
            if (strcmp(texts[other].text, texts[i].text) == 0) {
                fp_message_add(story, ", (%d, %d)", cells[other].x, cells[other].y);
                texts[other].text[0] = '\0';
            }
        }
        fp_message_add(story, ".");
    }
}

fp_message frontier_narration(const frontier *list, const search_recording *recording,
                              const fp_level *level) {
    fp_message story = {""};
    const search_recording *half = recording_half(recording, list->step);
    if (recording_backward(recording) != NULL && list->step == 0) {
        fp_message_add(&story,
                       "One search begins at the start (%s), and another goes backward from the "
                       "goal. They take turns. %s",
                       pose_text(recording, list->taken.pose).text,
                       sort_key_meaning(recording->query.algorithm));
        return story;
    }
    if (list->step == 0) {
        fp_message_add(&story, "Only the start (%s) is open: it waits to be taken. %s",
                       pose_text(recording, list->taken.pose).text,
                       sort_key_meaning(recording->query.algorithm));
        return story;
    }
    if (recording_backward(recording) != NULL) {
        fp_message_add(&story, "The search from %s ", half_origin(half));
    }
    tell_choice(&story, list, half);
    tell_round(&story, recording, &list->taken);
    if (list->step == recording->steps && recording->status == FP_STATUS_FOUND) {
        fp_message_add(&story,
                       recording->meeting_count > 0 ? " The best path stands." : " It arrives.");
        return story;
    }
    if (state_in_other_half(recording, list->step) == FP_NODE_CLOSED) {
        fp_message_add(&story, " The other has closed it too, so the way on from there is known.");
        return story;
    }
    tell_scans(&story, recording, list->step);
    tell_changes(&story, half, " Opened", &list->opened, list->taken.node.round);
    tell_changes(&story, half, " Improved", &list->improved, list->taken.node.round);
    tell_slides(&story, recording, list->step);
    const bool kept_too = recording->notes[list->step - 1].kept_too;
    if (kept_too) {
        fp_message_add(&story, " Kept a second way past an ally, which leaves more points.");
    }
    const size_t successors = recording->notes[list->step - 1].successors;
    const size_t changed = list->opened.count + list->improved.count;
    const fp_algorithm_info *info = fp_algorithm_describe(recording->query.algorithm);
    const char *noun = info->jumps                          ? "jump point"
                       : moves_beyond_neighbours(recording) ? "place"
                                                            : "neighbour";
    if (successors == 0 && !kept_too) {
        fp_message_add(&story, " It has no %s %s.", noun,
                       recording->query.preparation != NULL ? "worth trying"
                       : half->is_backward                  ? "to come from"
                                                            : "to go to");
    } else if (successors > changed) {

        fp_message_add(&story, " Skipped %zu %s%s: %s%s.", successors - changed, noun,
                       successors - changed == 1 ? "" : "s",
                       info->relaxes ? "closed, or no cheaper this way" : "already seen",
                       list->taken.node.round > 0 ? ", or beyond its points" : "");
    }
    if (!info->jumps && (fp_map_has_edges(level->map) || fp_map_has_heights(level->map))) {
        tell_edges(&story, level, recording->unit, list->taken.pose, half->is_backward);
    }
    return story;
}
