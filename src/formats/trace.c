/* A search as a file: a trace for the Posthoc viewer, or a table of steps. Both are written by
 * running the search one expansion at a time. */
#include <formats/trace.h>

#include <footpath/algorithm.h>
#include <inttypes.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/solve.h>
#include <level/words.h>
#include <math.h>
#include <stdlib.h>

typedef struct search_replay {
    const fp_unit *unit;
    const fp_query *query;
    const char *path;
    fp_search *search;
    FILE *out;
    fp_save *save;
    uint64_t expansions; /* of the whole search, if the save reports progress */
} search_replay;

typedef struct replay_format {
    /* Before the first expansion. False if the save is cancelled, or memory runs out. */
    bool (*put_opening)(const search_replay *replay, fp_message *message);
    void (*put_expansion)(const search_replay *replay, const fp_step *step);
    /* May add a warning of the file's size. False when out of memory. */
    bool (*put_ending)(const search_replay *replay, fp_message *message);
} replay_format;

enum { EXPANSIONS_BETWEEN_REPORTS = 64 };

typedef struct replay_job {
    const replay_format *format;
    search_replay replay;
} replay_job;

static bool report_progress(const search_replay *replay) {
    const uint64_t done = fp_search_expanded(replay->search);
    return done % EXPANSIONS_BETWEEN_REPORTS != 0 ||
           fp_save_progress(replay->save, (double)done / (double)(replay->expansions + 1));
}

static bool fill(void *context, FILE *out, fp_message *message) {
    replay_job *job = context;
    search_replay *replay = &job->replay;
    replay->out = out;
    if (!job->format->put_opening(replay, message)) {
        return false;
    }
    while (fp_search_status(replay->search) == FP_STATUS_SEARCHING && !ferror(out)) {
        const uint64_t before = fp_search_expanded(replay->search);
        if (fp_search_advance(replay->search, 1) == FP_STATUS_OUT_OF_MEMORY) {
            return fp_fail_memory(message, replay->path);
        }
        if (fp_search_expanded(replay->search) > before) {
            const fp_step step = fp_search_last_step(replay->search);
            job->format->put_expansion(replay, &step);
        }
        if (!report_progress(replay)) {
            return false;
        }
    }
    return job->format->put_ending(replay, message);
}

static bool report_counting(void *save, double share) {
    (void)share;
    return fp_save_progress(save, 0);
}

/* To report progress, the search is first run without writing, which counts its expansions. */
static fp_error begin_search(search_replay *replay) {
    fp_error error = fp_search_create(&replay->search);
    if (error == FP_OK && replay->save->progress != NULL) {
        error = fp_search_run(replay->search, replay->unit, replay->query, report_counting,
                              replay->save);
        replay->expansions = fp_search_expanded(replay->search);
    }
    return error == FP_OK ? fp_search_begin(replay->search, replay->unit, replay->query) : error;
}

static bool save_replay(const replay_format *format, const fp_unit *unit, const fp_query *query,
                        const char *path, fp_save *save, fp_message *message) {
    fp_save plain = {0};
    save = save != NULL ? save : &plain;
    save->outcome = FP_SAVE_FAILED;
    replay_job job = {format, {.unit = unit, .query = query, .path = path, .save = save}};
    const bool saved = fp_succeeded(begin_search(&job.replay), path, message) &&
                       fp_save_file(path, fill, &job, save, message);
    if (saved && message->text[0] != '\0') {
        save->outcome = FP_SAVE_HUGE;
    }
    fp_search_destroy(job.replay.search);
    return saved;
}

/* In the half of the search that made a step. */
static fp_node node_in(const search_replay *replay, const fp_step *step, fp_pose pose) {
    return fp_search_node(step->backward ? fp_search_backward(replay->search) : replay->search,
                          pose);
}

static bool is_two_way(const search_replay *replay) {
    return fp_search_backward(replay->search) != NULL;
}

static bool slides(const search_replay *replay) {
    return fp_algorithm_describe(replay->query->algorithm)->slides;
}

/* A pose that may only be passed can be expanded again, by another way. */
static fp_node expanded_node(const search_replay *replay, const fp_step *step) {
    return step->again ? step->way : node_in(replay, step, step->pose);
}

/* Excel and LibreOffice stop here, the header included. */
enum { SPREADSHEET_ROWS = 1 << 20 };

static bool put_header(const search_replay *table, fp_message *message) {
    (void)message;
    fprintf(table->out, FP_STEPS_OPENING "opened,improved,parent_heading%s\n",
            fp_unit_definition(table->unit)->points > 0 ? ",round,points_left"
            : is_two_way(table)                         ? ",direction,best,bound"
            : slides(table)                             ? ",slid_to,blocked_to"
                                                        : "");
    return true;
}

static bool was_opened(const fp_successor *next) {
    return next->outcome == FP_OUTCOME_OPENED;
}

static bool was_improved(const fp_successor *next) {
    return next->outcome == FP_OUTCOME_IMPROVED;
}

static bool was_slid_to(const fp_successor *next) {
    return next->slide == FP_SLIDE_TAKEN;
}

static bool was_blocked(const fp_successor *next) {
    return next->slide == FP_SLIDE_BLOCKED;
}

/* The square brackets keep a cell text: a spreadsheet reads (1,2) or 1,2 as a number. */
static void put_successors(const search_replay *table, const fp_step *step,
                           bool (*is_listed)(const fp_successor *)) {
    size_t listed = 0;
    fputc(',', table->out);
    for (size_t i = 0; i < step->successor_count; i++) {
        const fp_pose pose = step->successors[i].pose;
        if (!is_listed(&step->successors[i])) {
            continue;
        }
        fprintf(table->out, "%c[%d, %d", listed++ == 0 ? '"' : ' ', pose.cell.x, pose.cell.y);
        if (fp_unit_definition(table->unit)->turns) {
            fprintf(table->out, ", %d", pose.heading);
        }
        fputs(step->successors[i].move.kind == FP_MOVE_LINK ? "] by link" : "]", table->out);
    }
    fputs(listed > 0 ? "\"" : "", table->out);
}

static void put_row(const search_replay *table, const fp_step *step) {
    FILE *out = table->out;
    const uint64_t number = fp_search_expanded(table->search);
    const fp_node node = expanded_node(table, step);
    fprintf(out, "%" PRIu64 ",%d,%d,%d,%s,%s,%s,", number, step->pose.cell.x, step->pose.cell.y,
            step->pose.heading, fp_cost_text(node.g).text, fp_cost_text(node.h).text,
            fp_cost_text(node.f).text);
    const bool has_parent = step->pose.cell.x != node.parent.cell.x ||
                            step->pose.cell.y != node.parent.cell.y ||
                            step->pose.heading != node.parent.heading;
    if (has_parent) {
        fprintf(out, "%d,%d", node.parent.cell.x, node.parent.cell.y);
    } else {
        fputc(',', out);
    }
    put_successors(table, step, was_opened);
    put_successors(table, step, was_improved);
    fputc(',', out);
    if (has_parent) {
        fprintf(out, "%d", node.parent.heading);
    }
    if (node.round > 0) {
        fprintf(out, ",%d,%s", node.round, fp_cost_text(node.points_left).text);
    } else if (is_two_way(table)) {
        const fp_meeting best = fp_search_meeting(table->search);
        fprintf(out, ",%s,%s,%s", step->backward ? "backward" : "forward",
                isinf(best.cost) ? "" : fp_cost_text(best.cost).text,
                isinf(best.bound) ? "" : fp_cost_text(best.bound).text);
    } else if (slides(table)) {
        put_successors(table, step, was_slid_to);
        put_successors(table, step, was_blocked);
    }
    fputc('\n', out);
}

static bool warn_of_size(const search_replay *table, fp_message *message) {
    const uint64_t rows = fp_search_expanded(table->search) + 1;
    if (rows > SPREADSHEET_ROWS) {
        fp_message_add(message, "%s: the table has %" PRIu64 " rows; a spreadsheet shows %d",
                       table->path, rows, SPREADSHEET_ROWS);
    }
    return true;
}

bool fp_steps_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message) {
    static const replay_format table = {put_header, put_row, warn_of_size};
    return save_replay(&table, unit, query, path, save, message);
}

/* The trace. Posthoc's own map layer takes a second file and draws only squares, and every event is
 * a step for the viewer. So the map is data of the first event, which the view draws with a loop.
 */

/* The viewer reads a trace whole. */
static const long HUGE_TRACE_BYTES = 50L << 20;

/* Neighbouring hexes are 1 apart, so a corner is this far from the centre. */
static const double HEX_RADIUS = 0.57735026918962576;

static fp_grid grid_of(const search_replay *trace) {
    return fp_map_grid(fp_unit_map(trace->unit));
}

static bool has_pointy_tops(fp_grid grid) {
    return grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R;
}

typedef struct view_point {
    double x, y;
} view_point;

/* Where the view draws a cell: a square's top left corner, or a hex's centre. */
static view_point place_of(fp_grid grid, fp_cell cell) {
    if (grid == FP_GRID_SQUARE) {
        return (view_point){cell.x, cell.y};
    }
    const fp_offset axial = fp_grid_between(grid, (fp_cell){0, 0}, cell);
    return has_pointy_tops(grid)
               ? (view_point){1 + axial.a + axial.b / 2.0, 1 + 1.5 * HEX_RADIUS * axial.b}
               : (view_point){1 + 1.5 * HEX_RADIUS * axial.a, 1 + axial.b + axial.a / 2.0};
}

/* The viewer runs these templates as JavaScript, so nothing of the user's goes into them. */
static void put_shape(FILE *out, fp_grid grid, const char *x, const char *y) {
    static const char *const along[] = {"+ 0.5", "+ 0", "- 0.5", "- 0.5", "+ 0", "+ 0.5"};
    static const char *const across[] = {"+ 0.2887", "+ 0.5774", "+ 0.2887",
                                         "- 0.2887", "- 0.5774", "- 0.2887"};
    if (grid == FP_GRID_SQUARE) {
        fprintf(out,
                "{\"$\": \"rect\", \"x\": \"${{ %s }}\", \"y\": \"${{ %s }}\", "
                "\"width\": 1, \"height\": 1",
                x, y);
        return;
    }
    const bool pointy = has_pointy_tops(grid);
    fputs("{\"$\": \"polygon\", \"points\": [", out);
    for (size_t i = 0; i < sizeof along / sizeof *along; i++) {
        fprintf(out, "%s{\"x\": \"${{ %s %s }}\", \"y\": \"${{ %s %s }}\"}", i ? ", " : "", x,
                pointy ? along[i] : across[i], y, pointy ? across[i] : along[i]);
    }
    fputc(']', out);
}

/* Draws each cell of a list of places, in any event that has the list. */
static void put_list_view(FILE *out, fp_grid grid, const char *list, const char *fill) {
    char x[32];
    char y[32];
    snprintf(x, sizeof x, "$.%s[$.i][0]", list);
    snprintf(y, sizeof y, "$.%s[$.i][1]", list);
    fputs(",\n    ", out);
    put_shape(out, grid, x, y);
    fprintf(out, ", \"fill\": \"%s\", \"$for\": {\"$to\": \"${{ $.%s?.length ?? 0 }}\"}}", fill,
            list);
}

/* Draws a line between each pair of places in a list. `to_centre` takes a place to its cell's
 * centre. */
static void put_line_view(FILE *out, const char *list, const char *fill, const char *to_centre) {
    fputs(",\n    {\"$\": \"path\", \"points\": [", out);
    for (int end = 0; end < 2; end++) {
        fprintf(out,
                "%s{\"x\": \"${{ $.%s[$.i][%d][0]%s }}\", \"y\": \"${{ $.%s[$.i][%d][1]%s }}\"}",
                end == 0 ? "" : ", ", list, end, to_centre, list, end, to_centre);
    }
    fprintf(out,
            "], \"line-width\": 0.1, \"fill\": \"%s\", "
            "\"$for\": {\"$to\": \"${{ $.%s?.length ?? 0 }}\"}}",
            fill, list);
}

static void put_views(FILE *out, fp_grid grid) {
    const bool square = grid == FP_GRID_SQUARE;
    fputs("  \"views\": {\"main\": [\n    ", out);
    put_shape(out, grid, square ? "$.x" : "$.cx", square ? "$.y" : "$.cy");
    fputs(", \"fill\": \"${{ $.tint ?? color[$.type] ?? '#808080' }}\"}", out);
    put_list_view(out, grid, "walls", "#808080");
    put_list_view(out, grid, "blocked", "#404040");
    put_list_view(out, grid, "halt", "#f0b4ae");
    put_list_view(out, grid, "pass", "#aecdf5");
    put_list_view(out, grid, "goals", "${{ color.destination ?? '#808080' }}");
    put_line_view(out, "links", "#9c6ade", square ? " + 0.5" : "");
    put_line_view(out, "fences", "#808080", square ? " + 0.5" : "");
    put_line_view(out, "ledges", "#d98e32", square ? " + 0.5" : "");
    fputs("\n  ]},\n", out);
    fprintf(out, "  \"pivot\": {\"x\": \"${{ %s }}\", \"y\": \"${{ %s }}\", \"scale\": 1},\n",
            square ? "$.x + 0.5" : "$.cx", square ? "$.y + 0.5" : "$.cy");
}

/* From 1, because the viewer's path line stops short at an id of 0. A backward search's are
 * negative, since its poses have parents of their own. */
static long long id_of(const search_replay *trace, fp_pose pose, bool backward) {
    const long long cell =
        (long long)pose.cell.y * fp_map_width(fp_unit_map(trace->unit)) + pose.cell.x;
    const bool turns = fp_unit_definition(trace->unit)->turns;
    const long long id =
        1 + (turns ? cell * fp_grid_headings(grid_of(trace)) + pose.heading : cell);
    return backward ? -id : id;
}

static void put_number(const search_replay *trace, const char *key, double value) {
    fprintf(trace->out, ", \"%s\": %s", key, fp_cost_text(value).text);
}

static void put_place(const search_replay *trace, const char *joint, fp_cell cell) {
    const view_point place = place_of(grid_of(trace), cell);
    fprintf(trace->out, "%s[%s, %s]", joint, fp_cost_text(place.x).text,
            fp_cost_text(place.y).text);
}

static void open_event(const search_replay *trace, const char *type, fp_pose pose, bool backward) {
    fprintf(trace->out, "\n    {\"type\": \"%s\", \"id\": %lld, \"x\": %d, \"y\": %d", type,
            id_of(trace, pose, backward), pose.cell.x, pose.cell.y);
    if (grid_of(trace) != FP_GRID_SQUARE) {
        const view_point centre = place_of(grid_of(trace), pose.cell);
        put_number(trace, "cx", centre.x);
        put_number(trace, "cy", centre.y);
    }
}

static void open_node(const search_replay *trace, const char *type, fp_pose pose, fp_node node,
                      bool backward) {
    open_event(trace, type, pose, backward);
    if (backward) {
        fprintf(trace->out, ", \"direction\": \"backward\", \"tint\": \"%s\"",
                node.state == FP_NODE_CLOSED ? "#e58a9a" : "#4fd1ab");
    }
    if (fp_unit_definition(trace->unit)->turns) {
        put_number(trace, "heading", pose.heading);
    }
    if (node.state == FP_NODE_UNSEEN) {
        return;
    }
    if (id_of(trace, node.parent, backward) != id_of(trace, pose, backward)) {
        fprintf(trace->out, ", \"pId\": %lld", id_of(trace, node.parent, backward));
    }
    put_number(trace, "g", node.g);
    put_number(trace, "h", node.h);
    put_number(trace, "f", node.f);
    if (node.round > 0) {
        put_number(trace, "round", node.round);
        put_number(trace, "points_left", node.points_left);
    }
}

static void put_node(const search_replay *trace, const char *type, const fp_step *step) {
    fputc(',', trace->out);
    open_node(trace, type, step->pose, expanded_node(trace, step), step->backward);
    const fp_meeting best = fp_search_meeting(trace->search);
    if (!isinf(best.cost)) {
        put_number(trace, "best", best.cost);
    }
    if (!isinf(best.cost) && !isinf(best.bound)) {
        put_number(trace, "bound", best.bound);
    }
    fputc('}', trace->out);
}

static bool is_passable(const search_replay *trace, fp_cell cell) {
    const fp_map *map = fp_unit_map(trace->unit);
    return fp_map_contains(map, cell) &&
           fp_unit_definition(trace->unit)->costs[fp_map_get(map, cell)] != FP_IMPASSABLE;
}

static bool is_wall_face(const search_replay *trace, fp_cell cell) {
    if (is_passable(trace, cell)) {
        return false;
    }
    for (int32_t i = 0; i < 9; i++) {
        if (is_passable(trace, (fp_cell){cell.x + i % 3 - 1, cell.y + i / 3 - 1})) {
            return true;
        }
    }
    return false;
}

/* Only the faces of walls are written: their insides would add size and show nothing. */
static bool put_walls(const search_replay *trace) {
    const fp_map *map = fp_unit_map(trace->unit);
    size_t listed = 0;
    fputs(", \"walls\": [", trace->out);
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            if (is_wall_face(trace, cell)) {
                put_place(trace, listed++ == 0 ? "" : ", ", cell);
            }
        }
        if (!fp_save_progress(trace->save, 0)) {
            return false;
        }
    }
    fputc(']', trace->out);
    return true;
}

/* The ends of an edge, in the same terms as the places of the cells on either side. */
static void put_edge(const search_replay *trace, const char *joint, fp_cell cell, fp_cell beyond) {
    const fp_grid grid = grid_of(trace);
    const view_point a = place_of(grid, cell);
    const view_point b = place_of(grid, beyond);
    fputs(joint, trace->out);
    for (int end = -1; end <= 1; end += 2) {
        const double along = end * (grid == FP_GRID_SQUARE ? 1 : HEX_RADIUS) / 2;
        fprintf(trace->out, end < 0 ? "[[%s, %s]" : ", [%s, %s]]",
                fp_cost_text((a.x + b.x) / 2 - along * (b.y - a.y)).text,
                fp_cost_text((a.y + b.y) / 2 + along * (b.x - a.x)).text);
    }
}

/* Lists the edges that are shut to the unit in so many of their two directions. */
static bool put_edges(const search_replay *trace, const char *key, int shut_ways) {
    const fp_map *map = fp_unit_map(trace->unit);
    const fp_unit_def *def = fp_unit_definition(trace->unit);
    const int32_t sides = fp_grid_headings(grid_of(trace)) / 2;
    if (!fp_map_has_edges(map) && !fp_map_has_heights(map)) {
        return true;
    }
    size_t listed = 0;
    fprintf(trace->out, ", \"%s\": [", key);
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        for (int32_t i = 0; i < fp_map_width(map) * sides; i++) {
            const fp_crossing out = fp_edge_crossing(map, def, (fp_cell){i / sides, y}, i % sides);
            const fp_cell beyond = fp_grid_neighbour(grid_of(trace), out.cell, out.side);
            const fp_crossing back = fp_edge_crossing(map, def, beyond, out.side + sides);
            if ((out.state != FP_CROSSING_OPEN) + (back.state != FP_CROSSING_OPEN) == shut_ways) {
                put_edge(trace, listed++ == 0 ? "" : ", ", out.cell, beyond);
            }
        }
        if (!fp_save_progress(trace->save, 0)) {
            return false;
        }
    }
    fputc(']', trace->out);
    return true;
}

static void put_places(const search_replay *trace, const char *key, const fp_cell *cells,
                       size_t count) {
    if (count > 0) {
        fprintf(trace->out, ", \"%s\": ", key);
        for (size_t i = 0; i < count; i++) {
            put_place(trace, i == 0 ? "[" : ", ", cells[i]);
        }
        fputc(']', trace->out);
    }
}

static void put_links(const search_replay *trace) {
    const fp_unit_def *def = fp_unit_definition(trace->unit);
    size_t listed = 0;
    for (size_t i = 0; i < def->link_count; i++) {
        if (fp_link_is_for(&def->links[i], def->id)) {
            put_place(trace, listed++ == 0 ? ", \"links\": [[" : ", [", def->links[i].from);
            put_place(trace, ", ", def->links[i].to);
            fputc(']', trace->out);
        }
    }
    fputs(listed > 0 ? "]" : "", trace->out);
}

/* The poses from which a backward search sets out. False when out of memory. */
static bool put_backward_sources(const search_replay *trace) {
    const fp_search *backward = fp_search_backward(trace->search);
    const size_t count = fp_search_open(backward, NULL, 0);
    fp_pose *poses = calloc(count + 1, sizeof *poses);
    if (poses == NULL) {
        return false;
    }
    fp_search_open(backward, poses, count);
    for (size_t i = 0; i < count; i++) {
        fputc(',', trace->out);
        open_node(trace, "generating", poses[i], fp_search_node(backward, poses[i]), true);
        fputc('}', trace->out);
    }
    free(poses);
    return true;
}

static bool put_opening(const search_replay *trace, fp_message *message) {
    fputs(FP_TRACE_OPENING, trace->out);
    put_views(trace->out, grid_of(trace));
    fputs("  \"events\": [", trace->out);
    open_node(trace, "source", trace->query->start,
              fp_search_node(trace->search, trace->query->start), false);
    if (!put_walls(trace) || !put_edges(trace, "fences", 2) || !put_edges(trace, "ledges", 1)) {
        return false;
    }
    const fp_query *query = trace->query;
    put_places(trace, "blocked", query->blocked, query->blocked_count);
    put_places(trace, "halt", query->halt, query->halt_count);
    put_places(trace, "pass", query->pass, query->pass_count);
    put_links(trace);
    fputs("},", trace->out);
    open_event(trace, "destination",
               (fp_pose){.cell = query->goal_count > 0 ? query->goals[0] : query->goal}, false);
    put_places(trace, "goals", query->goals, query->goal_count);
    fputc('}', trace->out);
    return !is_two_way(trace) || put_backward_sources(trace) ||
           fp_fail_memory(message, trace->path);
}

static void put_expansion(const search_replay *trace, const fp_step *step) {
    put_node(trace, "expanding", step);
    for (size_t i = 0; i < step->successor_count; i++) {
        const fp_successor *successor = &step->successors[i];
        if (successor->outcome == FP_OUTCOME_OPENED || successor->outcome == FP_OUTCOME_IMPROVED) {
            fputc(',', trace->out);
            open_node(trace, successor->outcome == FP_OUTCOME_OPENED ? "generating" : "updating",
                      successor->pose, node_in(trace, step, successor->pose), step->backward);
            fputs(successor->move.kind == FP_MOVE_LINK ? ", \"by\": \"link\"}"
                  : was_slid_to(successor)             ? ", \"by\": \"slide\"}"
                                                       : "}",
                  trace->out);
        }
    }
    const bool arrived = fp_search_status(trace->search) == FP_STATUS_FOUND && !is_two_way(trace);
    put_node(trace, arrived ? "end" : "closing", step);
}

/* The viewer draws a path by following parents, so the two halves are written again as one chain.
 * False when out of memory. */
static bool put_joined_path(const search_replay *trace) {
    const size_t count = fp_search_moves(trace->search, NULL, 0);
    fp_move *moves = calloc(count, sizeof *moves);
    if (moves == NULL) {
        return false;
    }
    fp_search_moves(trace->search, moves, count);
    const double cost = fp_search_cost(trace->search);
    fp_node node = {.state = FP_NODE_CLOSED, .f = cost, .parent = moves[0].to};
    for (size_t i = 0; i < count; i++) {
        node.g += moves[i].cost;
        node.h = i + 1 < count ? cost - node.g : 0;
        fputc(',', trace->out);
        open_node(trace, i + 1 < count ? "joining" : "end", moves[i].to, node, false);
        fputc('}', trace->out);
        node.parent = moves[i].to;
    }
    free(moves);
    return true;
}

static bool put_ending(const search_replay *trace, fp_message *message) {
    if (is_two_way(trace) && fp_search_status(trace->search) == FP_STATUS_FOUND &&
        !put_joined_path(trace)) {
        return fp_fail_memory(message, trace->path);
    }
    fputs("\n  ]\n}\n", trace->out);
    const long size = ftell(trace->out);
    if (size > HUGE_TRACE_BYTES) {
        fp_message_add(message, "%s: the trace is huge (%ld MiB); Posthoc reads it whole",
                       trace->path, size >> 20);
    }
    return true;
}

bool fp_trace_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message) {
    static const replay_format trace = {put_opening, put_expansion, put_ending};
    return save_replay(&trace, unit, query, path, save, message);
}
