#include "export/worksheet.h"

#include "report.h"
#include "search/narration.h"

#include <footpath/algorithm.h>
#include <level/edit.h>
#include <level/message.h>

#include <math.h>
#include <string.h>

/* The instructions, which are all that a student needs to get the same numbers by hand. */

/* As many as an fp_message is sure to hold. */
enum { LINKS_PER_PARAGRAPH = 12 };

static void add_goal(fp_message *text, const sheet *page) {
    const fp_query *query = &page->recording->query;
    fp_message_add(text, " to");
    if (query->range > 0) {
        fp_message_add(text, " within %d cell%s of", query->range, query->range == 1 ? "" : "s");
        fp_message_add(text, "%s", query->sight ? ", and in sight of," : "");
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

/* A paragraph on the links from `*next` on, which it moves past them. */
static fp_message sheet_links(const sheet *page, size_t *next) {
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

static fp_message sheet_task(const sheet *page) {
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

static fp_message sheet_rules(const sheet *page) {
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

static void add_sight(fp_message *text, const fp_level *level) {
    fp_message_add(text, " A cell sees G if the line between their centres, moved aside by a hair "
                         "if need be, crosses no wall");
    for (size_t i = 0; i < level->terrain_count + level->edge_terrain_count; i++) {
        const fp_terrain *terrain = i < level->terrain_count
                                        ? &level->terrains[i]
                                        : &level->edge_terrains[i - level->terrain_count];
        if (terrain->opaque) {
            fp_message_add(text, " and no %.40s", terrain->name);
        }
    }
    fp_message_add(text, ".");
}

/* Empty, or sentences that each have a space before them. */
static fp_message sheet_rounds(const sheet *page) {
    const fp_query *query = &page->recording->query;
    const fp_level_unit *unit = &page->level->units[page->unit];
    fp_message text = {""};
    if (unit->points > 0) {
        fp_message_add(&text,
                       " The unit has %s points a round. %s and what was left is lost: it counts "
                       "in g as spent.",
                       cost_text(unit->points).text,
                       unit->overspend
                           ? "Any that are left pay for one more move. A round may end sooner,"
                           : "A move that costs more than is left begins the next round,");
    }
    fp_message_add(
        &text, "%s%s%s", query->halt_count > 0 ? " A move onto H spends all that is left." : "",
        query->pass_count > 0 ? " The unit may pass an A, but not stop on it." : "",
        query->extra_count > 0 ? " A move onto a number with a plus adds that much." : "");
    if (query->pass_count > 0 && unit->points > 0) {
        fp_message_add(&text, " An A is closed again for a later way that has more points left.");
    }
    if (query->sight) {
        add_sight(&text, page->level);
    }
    return text;
}

static void add_height_limit(fp_message *text, const char *verb, int32_t limit) {
    if (limit < FP_MAX_HEIGHT) {
        fp_message_add(text, " A move can %s at most %d.", verb, limit);
    }
}

fp_message sheet_edges(const sheet *page) {
    const fp_map *map = page->level->map;
    const fp_unit_def def = fp_level_unit_def(page->level, page->unit);
    bool has_shut = false;
    bool has_open = false;
    bool has_ramps = false;
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        const bool is_used = fp_map_edge_count(map, (uint8_t)kind) > 0;
        *(def.edge_costs[kind] == FP_SHUT ? &has_shut : &has_open) |= is_used;
        has_ramps |= is_used && def.ramps[kind];
    }
    fp_message text = {""};
    fp_message_add(&text, "%s%s%s", has_shut ? " A thick black line cannot be crossed." : "",
                   has_open ? " Crossing a grey line adds the number on it." : "",
                   may_have_one_way_edges(map)
                       ? " A line with a chevron counts only against the chevron; a number beside "
                         "a line is for leaving the cell that it is in."
                       : "");
    if (fp_map_has_heights(map)) {
        fp_message_add(&text, " A ringed number is a cell’s height; the rest have 0.");
        add_height_limit(&text, "climb", def.climb);
        add_height_limit(&text, "drop", def.drop);
        fp_message_add(&text, "%s", has_ramps ? " Across a line marked R there is no limit." : "");
        if (def.climb_cost > 0) {
            fp_message_add(&text, " Each level climbed adds %s.", cost_text(def.climb_cost).text);
        }
    }
    if (text.text[0] == '\0') {
        return text;
    }
    fp_offset cells[FP_MAX_SHAPE_CELLS];
    if (fp_shape_offsets(&def.shape, cells, FP_MAX_SHAPE_CELLS) > 1) {
        fp_message_add(&text,
                       " This holds for each cell of the unit, and only the most that one adds "
                       "counts. The unit cannot stand across what is shut both ways.");
    }
    if (fp_map_grid(map) == FP_GRID_SQUARE && page->level->rules.moves == 8) {
        fp_message_add(&text,
                       " A diagonal move has two ways, each of two straight moves. It needs %s, "
                       "and adds what the cheaper adds.",
                       page->level->rules.corners == FP_CORNERS_NEVER ? "both" : "one");
    }
    memmove(text.text, text.text + 1, strlen(text.text));
    return text;
}

static bool has_links(const sheet *page) {
    bool any = false;
    for (size_t i = 0; i < page->level->link_count; i++) {
        any |= fp_link_is_for(&page->level->links[i], page->unit);
    }
    return any;
}

/* The cost by which the engine multiplies a heuristic's distance in cells. */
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
        fp_message_add(text, " (to the nearest place %s)",
                       query->sight ? "that is near enough, whether or not it sees G"
                                    : "that arrives");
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
    static const char *const keys[] = {[FP_SORT_BY_SUM] = "f = g + h",
                                       [FP_SORT_BY_COST] = "g",
                                       [FP_SORT_BY_ESTIMATE] = "h",
                                       [FP_SORT_BY_MOVES] = "number of moves"};
    static const char *const ties[] = {
        "the one opened or improved last", "the one opened or improved first",
        "the one with the lowest h", "the one nearest the line from S to G"};
    const fp_query *query = &page->recording->query;
    const fp_algorithm_info *algorithm = fp_algorithm_describe(query->algorithm);
    const fp_grid grid = fp_map_grid(page->level->map);
    fp_message text = {""};
    fp_message_add(&text, "g is the cost from S");
    if (algorithm->estimates) {
        add_estimate(&text, page);
    }
    fp_message_add(
        &text,
        ". Each step closes the open cell with the lowest %s (in a tie, %s), and opens its %s",
        keys[algorithm->sorts_by], ties[query->ties],
        algorithm->jumps ? "jump points" : "neighbours");
    if (!algorithm->jumps) {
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

static void add_stops(fp_message *text, const search_recording *recording) {
    size_t stops[20];
    const size_t count = fp_search_stops(recording->search, stops, COUNT_OF(stops));
    for (size_t i = 0; i < count && i < COUNT_OF(stops); i++) {
        const fp_cell cell = recording->path.poses[stops[i]].cell;
        fp_message_add(text, "%s (%d, %d)", i == 0 ? " Between rounds the unit stops at" : ",",
                       cell.x, cell.y);
    }
    fp_message_add(text, "%s", count > COUNT_OF(stops) ? " and so on." : count > 0 ? "." : "");
}

/* What to write in a cell or, on the answer, how to read one and how the search ended. */
static fp_message sheet_notation(const sheet *page) {
    static const char *const numbers[] = {[FP_SORT_BY_SUM] = "f and g+h",
                                          [FP_SORT_BY_COST] = "g",
                                          [FP_SORT_BY_ESTIMATE] = "h and g",
                                          [FP_SORT_BY_MOVES] = "the number of moves and g"};
    const search_recording *recording = page->recording;
    const bool turns = recording->planes > 1;
    const char *shown = numbers[fp_algorithm_describe(recording->query.algorithm)->sorts_by];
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
        add_stops(&text, recording);
    } else if (!page->cut_short) {
        fp_message_add(&text, " %s.",
                       search_outcome((search_moment){recording, page->steps, true}).text);
    }
    return text;
}

/* The page. */

enum { MOST_SIDE = 64 }; /* in cells */

/* In points, of which a printed page is about this wide. */
enum {
    UPRIGHT_PAGE = 740,
    WIDE_PAGE = 1000,
    MARGIN = 20,
    KEY_ROW = 40,
    KEY_COLUMN = 170,
    LARGEST_CELL = 96
};

/* In pixels; twice that for a unit that turns, whose cells hold a line for each heading. */
enum { USUAL_CELL = 110, LEAST_CELL = 40 };

static void fill_in(sheet *page, const picture_job *job) {
    const editor *ed = job->program->ed;
    const picture_options *options = job->options;
    page->level = ed->doc.level;
    page->recording = editor_recording(ed, ed->active_pane);
    page->route = editor_route(ed);
    page->unit = pane_unit(ed, ed->active_pane);
    page->cut_short =
        options->has_last_step && (uint32_t)options->last_step < page->recording->steps;
    page->steps = page->cut_short ? (uint32_t)options->last_step : page->recording->steps;
    page->has_answers = options->kind == PICTURE_ANSWER;
    page->key = &job->terrain;
}

static int page_width(const fp_map *map) {
    const point extent = sheet_map_extent(map);
    return extent.x > extent.y * 1.8 ? WIDE_PAGE : UPRIGHT_PAGE;
}

/* In points. A tall map is made narrower, to stay on one page. */
static double cell_size(const fp_map *map) {
    const point extent = sheet_map_extent(map);
    return fmin(LARGEST_CELL,
                fmin((page_width(map) - 2 * MARGIN) / extent.x, UPRIGHT_PAGE / extent.y));
}

static void draw_heading(ui *gui, const picture_job *job, const sheet *page, rect row) {
    fp_message title = {""};
    fp_message_add(&title, "%s%s", page->has_answers ? "Answer: " : "",
                   picture_title(job->program->ed));
    if (!page->has_answers) {
        rect name = cut_right(&row, 240);
        ui_text(gui, cut_left(&name, 52), TEXT_BODY, ALIGN_CENTRE, INK, "Name");
        ui_fill(gui, (rect){name.x, name.y + name.h - 8, name.w, 1}, INK);
    }
    ui_text(gui, row, TEXT_TITLE, ALIGN_LEFT, INK, title.text);
}

static void draw_key(ui *gui, const sheet *page, rect *area) {
    const size_t columns = (size_t)(area->w / KEY_COLUMN);
    rect row = {0};
    for (size_t i = 0; i < page->key->count; i++) {
        const key_entry *entry = &page->key->entries[i];
        row = i % columns == 0 ? cut_top(area, KEY_ROW) : row;
        rect place = column_of(row, i % columns, columns);
        draw_key_swatch(gui, page, cut_left(&place, KEY_ROW), entry);
        place = inset(place, 6, 3);
        ui_text(gui, cut_top(&place, place.h / 2), TEXT_BOLD, ALIGN_LEFT, INK, entry->name);
        ui_text(gui, place, TEXT_BODY, ALIGN_LEFT, INK, key_cost_text(entry).text);
    }
}

static void draw_paragraph(ui *gui, rect *area, const char *text) {
    ui_paragraph(gui, area, TEXT_BODY, INK, text);
    cut_top(area, 5);
}

/* Returns the height that the page took. */
static int run_page(picture_job *job, const sheet *page, int left) {
    ui *gui = &job->gui;
    const fp_map *map = page->level->map;
    const point extent = sheet_map_extent(map);
    const int width = (int)ceil(extent.x * cell_size(map));
    rect area = {left + MARGIN, MARGIN, page_width(map) - 2 * MARGIN, INT16_MAX};
    draw_heading(gui, job, page, cut_top(&area, 32));
    draw_paragraph(gui, &area, sheet_task(page).text);
    draw_paragraph(gui, &area, sheet_rules(page).text);
    const fp_message rounds = sheet_rounds(page);
    if (rounds.text[0] != '\0') {
        draw_paragraph(gui, &area, rounds.text + 1);
    }
    const fp_message edges = sheet_edges(page);
    if (edges.text[0] != '\0') {
        draw_paragraph(gui, &area, edges.text);
    }
    for (size_t link = 0; link < page->level->link_count;) {
        draw_paragraph(gui, &area, sheet_links(page, &link).text);
    }
    draw_paragraph(gui, &area, sheet_order(page).text);
    draw_paragraph(gui, &area, sheet_notation(page).text);
    const rect row = cut_top(&area, (int)ceil(extent.y * cell_size(map)) + 12);
    if (surface_draws(&gui->target)) {
        draw_sheet_map(gui, page, (rect){row.x + (row.w - width) / 2, row.y, width, row.h});
    }
    draw_key(gui, page, &area);
    return area.y + MARGIN;
}

static bool can_be_made(const picture_job *job, fp_message *message) {
    const editor *ed = job->program->ed;
    const fp_map *map = ed->doc.level->map;
    if (fp_map_width(map) > MOST_SIDE || fp_map_height(map) > MOST_SIDE) {
        return fp_fail(message, "a worksheet has at most %d by %d cells, and this map has %d by %d",
                       MOST_SIDE, MOST_SIDE, fp_map_width(map), fp_map_height(map));
    }
    if (editor_route(ed) == NULL) {
        return fp_fail(message, "a worksheet needs a start and a goal");
    }
    const search_recording *recording = editor_recording(ed, ed->active_pane);
    if (recording->error != FP_OK) {
        return fp_fail(message, "%s", fp_error_text(recording->error));
    }
    if (recording->slides || recording_backward(recording) != NULL) {
        return fp_fail(
            message,
            "a worksheet has room for one search that moves from cell to cell, so not for %s",
            algorithm_names[recording->query.algorithm]);
    }
    if (ed->doc.level->units[pane_unit(ed, ed->active_pane)].overspend &&
        sorts_by_sum(recording->query.algorithm)) {
        return fp_fail(message,
                       "A*'s estimate for a unit that overspends cannot be worked by hand; "
                       "choose Dijkstra");
    }
    return recording_is_whole(recording) || fp_fail(message, "the search has not ended yet");
}

bool worksheet_lay_out(picture_job *job, fp_message *message) {
    if (!can_be_made(job, message)) {
        return false;
    }
    const picture_options *options = job->options;
    sheet page;
    fill_in(&page, job);
    const int width = page_width(page.level->map);
    const double cell = cell_size(page.level->map) / (page.recording->planes > 1 ? 2 : 1);
    const double least = fmax(0.7, LEAST_CELL / cell);
    /* Lines break a little differently at each scale, so the scale is chosen with some to spare. */
    picture_begin(job, &(surface){0}, 2);
    const int tallest = run_page(job, &page, 0) + 2 * LINE_HEIGHT;
    const double most =
        fmin((double)(options->width > 0 ? options->width : MOST_PICTURE_SIDE) / width,
             (double)(options->height > 0 ? options->height : MOST_PICTURE_SIDE) / tallest);
    const double scale =
        options->width > 0 || options->height > 0 ? most : fmin(most, fmax(2.5, USUAL_CELL / cell));
    if (scale < least) {
        return fp_fail(message, "this sheet's numbers need at least %dx%d pixels",
                       (int)ceil(width * least), (int)ceil(tallest * least));
    }
    picture_begin(job, &(surface){0}, scale);
    const bool exact = options->width > 0 && options->height > 0 && !options->crops;
    job->layout = (picture_layout){
        .width = exact ? options->width : (int)lround(width * scale),
        .height = exact ? options->height : (int)(lesser(run_page(job, &page, 0), tallest) * scale),
        .scale = scale};
    return true;
}

void worksheet_draw(picture_job *job) {
    ui *gui = &job->gui;
    sheet page;
    fill_in(&page, job);
    picture_begin(job, &job->canvas, job->layout.scale);
    ui_fill(gui, gui->window, PAPER);
    run_page(job, &page, (gui->window.w - page_width(page.level->map)) / 2);
}
