#include "export/worksheet/instructions.h"

#include "base/wording.h"
#include "search/words/narration.h"
#include "search_names.h"

#include <level/links.h>
#include <level/message.h>

#include <math.h>

/* As many as an fp_message is sure to hold. */
enum { LINKS_PER_PARAGRAPH = 12 };

static void add_goal(fp_message *text, const sheet *page) {
    const fp_query *query = &page->recording->query;
    fp_message_add(text, " to");
    if (query->range > 0) {
        fp_message_add(text, " within %d cell%s of", query->range, query->range == 1 ? "" : "s");
    }
    if (query->goal_count > 1) {
        fp_message_add(text, " any G");
    } else {
        fp_message_add(text, " G at (%d, %d)", query->goal.x, query->goal.y);
    }
    if (query->has_goal_heading) {
        fp_message_add(text, " facing %s",
                       heading_sign(fp_map_grid(page->level->map), query->goal_heading));
    }
}

static void add_facing(fp_message *text, const fp_facing *facing) {
    static const char *const ways[] = {"slanting forward", "sideways", "backward"};
    const double factors[] = {facing->veer, facing->sideways, facing->reverse};
    for (size_t i = 0; facing->enabled && i < COUNT_OF(ways); i++) {
        if (factors[i] > 0) {
            fp_message_add(text, " A move %s costs %s times as much.", ways[i],
                           cost_text(factors[i]).text);
        } else {
            fp_message_add(text, " It cannot move %s.", ways[i]);
        }
    }
}

fp_message sheet_links(const sheet *page, size_t *next) {
    fp_message text = {""};
    for (size_t count = 0; *next < page->level->link_count && count < LINKS_PER_PARAGRAPH;
         ++*next) {
        const fp_link *link = &page->level->links[*next];
        if (fp_link_is_for(link, page->unit)) {
            fp_message_add(&text, "%sA link (%d, %d) %s (%d, %d) costs %s.", count++ > 0 ? " " : "",
                           link->from.x, link->from.y, link->two_way ? "↔" : "→", link->to.x,
                           link->to.y, cost_text(link->cost).text);
        }
    }
    return text;
}

fp_message sheet_task(const sheet *page) {
    const fp_query *query = &page->recording->query;
    const fp_unit_def def = fp_level_unit_def(page->level, page->unit);
    fp_message text = {""};
    fp_message_add(&text, "%s, from S at (%d, %d)", algorithm_names[query->algorithm],
                   query->start.cell.x, query->start.cell.y);
    if (page->recording->planes > 1) {
        fp_message_add(&text, " facing %s",
                       heading_sign(fp_map_grid(page->level->map), query->start.heading));
    }
    add_goal(&text, page);
    if (page->cut_short) {
        fp_message_add(&text, ", as far as step %u", page->steps);
    }
    fp_message_add(&text, ". A cell is (column, row).");
    fp_offset cells[FP_MAX_SHAPE_CELLS];
    if (fp_shape_offsets(&def.shape, cells, FP_MAX_SHAPE_CELLS) > 1) {
        fp_message_add(&text,
                       " The unit is outlined at S, and all of it must fit. Its numbers go where "
                       "the part that starts at (%d, %d) is. It arrives when %s is on G.",
                       query->start.cell.x, query->start.cell.y,
                       query->arrive == FP_ARRIVE_COVER ? "any part of it" : "that part");
    }
    return text;
}

fp_message sheet_rules(const sheet *page) {
    static const char *const corners[] = {"needs both places beside it free",
                                          "needs one place beside it free",
                                          "may pass between two blocked cells"};
    const fp_rules *rules = &page->level->rules;
    const bool diagonals = fp_map_grid(page->level->map) == FP_GRID_SQUARE && rules->moves == 8;
    const fp_unit_def def = fp_level_unit_def(page->level, page->unit);
    fp_offset cells[FP_MAX_SHAPE_CELLS];
    fp_message text = {""};
    fp_message_add(&text, "A move to a %s costs %s",
                   fp_map_grid(page->level->map) == FP_GRID_SQUARE ? "side" : "neighbour",
                   cost_text(rules->straight).text);
    if (diagonals) {
        fp_message_add(&text, " and a diagonal one %s", cost_text(rules->diagonal).text);
    }
    fp_message_add(&text, ", times the cost of %s.",
                   fp_shape_offsets(&def.shape, cells, FP_MAX_SHAPE_CELLS) > 1
                       ? "the dearest terrain under the unit where it ends"
                       : "the terrain where it ends");
    if (diagonals) {
        fp_message_add(&text, " A diagonal move %s.", corners[rules->corners]);
    }
    if (page->recording->planes > 1) {
        fp_message_add(&text, " A turn costs %s", cost_text(def.turn_cost).text);
        if (def.turn_run > 0) {
            fp_message_add(&text, ", and comes only after a straight run of %d", def.turn_run);
        }
        fp_message_add(&text, ".");
    }
    add_facing(&text, &def.facing);
    fp_message_add(&text, "%s",
                   page->recording->query.blocked_count > 0 ? " A cell with a cross is blocked."
                                                            : "");
    return text;
}

static bool has_links(const sheet *page) {
    bool any = false;
    for (size_t i = 0; i < page->level->link_count; i++) {
        any |= fp_link_is_for(&page->level->links[i], page->unit);
    }
    return any;
}

/* What the engine takes a cell of distance to cost. */
static double cheapest_move(const sheet *page) {
    double least = INFINITY;
    for (size_t i = 0; i < page->key->count; i++) {
        const double cost = page->key->entries[i].cost;
        least = cost != FP_IMPASSABLE ? fmin(least, cost) : least;
    }
    return (isinf(least) ? 1 : least) * page->level->rules.straight;
}

static void add_estimate(fp_message *text, const sheet *page) {
    static const char *const meanings[] = {
        [FP_HEURISTIC_EXACT] =
            "what the way to G would cost on an empty map of the cheapest terrain",
        [FP_HEURISTIC_MANHATTAN] = "the columns plus the rows to G",
        [FP_HEURISTIC_OCTILE] =
            "the length in cells of the way to G by straight and diagonal moves",
        [FP_HEURISTIC_EUCLIDEAN] = "the straight line to G, in cells",
        [FP_HEURISTIC_CHEBYSHEV] = "the columns or the rows to G, whichever are more",
        [FP_HEURISTIC_ZERO] = "always 0"};
    const fp_query *query = &page->recording->query;
    const fp_heuristic heuristic = query->heuristic;
    const double factor = (heuristic == FP_HEURISTIC_EXACT ? 1 : cheapest_move(page)) *
                          (sorts_by_sum(query->algorithm) ? query->weight : 1);
    fp_message_add(text, ", and h is %s", meanings[heuristic]);
    if (heuristic == FP_HEURISTIC_ZERO) {
        return;
    }
    if (query->goal_count > 1 || query->range > 0) {
        fp_message_add(text, " (to the nearest place that arrives)");
    }
    if (heuristic == FP_HEURISTIC_EXACT && query->has_goal_heading && page->recording->planes > 1) {
        fp_message_add(text, ", with only the turns needed to face as G asks");
    }
    if (factor != 1) {
        fp_message_add(text, ", times %s", cost_text(factor).text);
    }
    if (has_links(page)) {
        fp_message_add(text, ", by way of links if that is less");
    }
}

fp_message sheet_order(const sheet *page) {
    static const char *const keys[] = {"f = g + h", "g", "h", "number of moves", "f = g + h"};
    static const char *const ties[] = {
        "the one opened or improved last", "the one opened or improved first",
        "the one with the lowest h", "the one nearest the line from S to G"};
    const fp_query *query = &page->recording->query;
    const fp_grid grid = fp_map_grid(page->level->map);
    fp_message text = {""};
    fp_message_add(&text, "g is the cost from S");
    if (query->algorithm != FP_ALGORITHM_DIJKSTRA && query->algorithm != FP_ALGORITHM_BFS) {
        add_estimate(&text, page);
    }
    fp_message_add(
        &text,
        ". Each step closes the open cell with the lowest %s (in a tie, %s), and opens its %s",
        keys[query->algorithm], ties[query->ties],
        query->algorithm == FP_ALGORITHM_JPS ? "jump points" : "neighbours");
    if (query->algorithm != FP_ALGORITHM_JPS) {
        fp_message_add(&text, " in the order%s",
                       page->recording->planes > 1 ? ": turns, then" : "");
        for (int32_t heading = 0; heading < fp_grid_headings(grid); heading++) {
            fp_message_add(&text, " %s", heading_sign(grid, heading));
        }
        fp_message_add(&text, "%s",
                       grid == FP_GRID_SQUARE && page->level->rules.moves == 8 ? " ↘ ↙ ↖ ↗" : "");
    }
    fp_message_add(&text, ".");
    return text;
}

fp_message sheet_notation(const sheet *page) {
    static const char *const numbers[] = {"f and g+h", "g", "h and g", "the number of moves and g",
                                          "f and g+h"};
    const search_recording *recording = page->recording;
    const bool turns = recording->planes > 1;
    const char *shown = numbers[recording->query.algorithm];
    fp_message text = {""};
    if (!page->has_answers) {
        fp_message_add(&text,
                       "In each cell that is opened, write %s%s. Number them as they are closed%s.",
                       shown, turns ? " for each way that the unit faces" : "",
                       page->cut_short ? "" : ", and mark the path");
        return text;
    }
    fp_message_add(
        &text, "Each cell has %s%s%s. # is the step that closed it; one without is still open.%s",
        shown, turns ? " for each way that the unit faces" : "",
        recording->has_fractions ? ", rounded" : "",
        turns ? "" : " The arrow points to the cell that it was reached from.");
    if (!page->cut_short && recording->status == FP_STATUS_FOUND) {
        fp_message_add(&text, " The path is shaded. It costs %s, and is found at step %u.",
                       cost_text(recording->cost).text, recording->steps);
    } else if (!page->cut_short) {
        fp_message_add(&text, " %s.",
                       search_outcome((search_moment){recording, page->steps, true}).text);
    }
    return text;
}
