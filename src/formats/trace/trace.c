#include <formats/trace.h>

#include <formats/saving.h>
#include <level/message.h>
#include <level/solve.h>
#include <level/words.h>
#include <stdio.h>

/* The viewer reads a trace whole. */
static const long HUGE_TRACE_BYTES = 50L << 20;

enum { EXPANSIONS_BETWEEN_REPORTS = 64 };

/* Neighbouring hexes are 1 apart, so a corner is this far from the centre. */
static const double HEX_RADIUS = 0.57735026918962576;

typedef struct trace_writer {
    const fp_unit *unit;
    const fp_query *query;
    const char *path;
    fp_save *save;
    fp_search *search;
    FILE *out;
    size_t events;
    uint64_t expansions; /* of the whole search */
} trace_writer;

static fp_grid grid_of(const trace_writer *trace) {
    return fp_map_grid(fp_unit_map(trace->unit));
}

static bool has_pointy_tops(fp_grid grid) {
    return grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R;
}

/* The viewer runs these templates as JavaScript, so nothing of the user's goes into them. */
static void put_views(FILE *out, fp_grid grid) {
    static const char *const along[] = {"+ 0.5", "+ 0", "- 0.5", "- 0.5", "+ 0", "+ 0.5"};
    static const char *const across[] = {"+ 0.2887", "+ 0.5774", "+ 0.2887",
                                         "- 0.2887", "- 0.5774", "- 0.2887"};
    fputs("  \"views\": {\"main\": [{", out);
    if (grid == FP_GRID_SQUARE) {
        fputs("\"$\": \"rect\", \"x\": \"${{ $.x }}\", \"y\": \"${{ $.y }}\", "
              "\"width\": 1, \"height\": 1",
              out);
    } else {
        const bool pointy = has_pointy_tops(grid);
        fputs("\"$\": \"polygon\", \"points\": [", out);
        for (size_t i = 0; i < sizeof along / sizeof *along; i++) {
            fprintf(out, "%s{\"x\": \"${{ $.cx %s }}\", \"y\": \"${{ $.cy %s }}\"}", i ? ", " : "",
                    pointy ? along[i] : across[i], pointy ? across[i] : along[i]);
        }
        fputc(']', out);
    }
    fputs(", \"fill\": \"${{ color[$.type] ?? '#808080' }}\"}]},\n", out);
    fprintf(out, "  \"pivot\": {\"x\": \"${{ %s }}\", \"y\": \"${{ %s }}\", \"scale\": 1},\n",
            grid == FP_GRID_SQUARE ? "$.x + 0.5" : "$.cx",
            grid == FP_GRID_SQUARE ? "$.y + 0.5" : "$.cy");
}

/* From 1, because the viewer's path line stops short at an id of 0. */
static long long id_of(const trace_writer *trace, fp_pose pose) {
    const long long cell =
        (long long)pose.cell.y * fp_map_width(fp_unit_map(trace->unit)) + pose.cell.x;
    const bool turns = fp_unit_definition(trace->unit)->turns;
    return 1 + (turns ? cell * fp_grid_headings(grid_of(trace)) + pose.heading : cell);
}

static void put_number(const trace_writer *trace, const char *key, double value) {
    fprintf(trace->out, ", \"%s\": %s", key, fp_number_format(value, 9).text);
}

static void open_event(trace_writer *trace, const char *type, fp_pose pose) {
    fprintf(trace->out, "%s\n    {\"type\": \"%s\", \"id\": %lld, \"x\": %d, \"y\": %d",
            trace->events++ == 0 ? "" : ",", type, id_of(trace, pose), pose.cell.x, pose.cell.y);
    const fp_grid grid = grid_of(trace);
    if (grid != FP_GRID_SQUARE) {
        const fp_offset axial = fp_grid_between(grid, (fp_cell){0, 0}, pose.cell);
        const bool pointy = has_pointy_tops(grid);
        put_number(trace, "cx",
                   1 + (pointy ? axial.a + axial.b / 2.0 : 1.5 * HEX_RADIUS * axial.a));
        put_number(trace, "cy",
                   1 + (pointy ? 1.5 * HEX_RADIUS * axial.b : axial.b + axial.a / 2.0));
    }
}

static void put_cell(trace_writer *trace, const char *type, fp_cell cell) {
    open_event(trace, type, (fp_pose){.cell = cell});
    fputc('}', trace->out);
}

static void put_node(trace_writer *trace, const char *type, fp_pose pose) {
    const fp_node node = fp_search_node(trace->search, pose);
    const fp_algorithm algorithm = trace->query->algorithm;
    open_event(trace, type, pose);
    if (fp_unit_definition(trace->unit)->turns) {
        put_number(trace, "heading", pose.heading);
    }
    if (node.state != FP_NODE_UNSEEN) {
        if (id_of(trace, node.parent) != id_of(trace, pose)) {
            fprintf(trace->out, ", \"pId\": %lld", id_of(trace, node.parent));
        }
        put_number(trace, "g", node.g);
        put_number(trace, "h", node.h);
        /* Breadth-first orders by moves, which a node does not tell. */
        if (algorithm != FP_ALGORITHM_BFS) {
            put_number(trace, "f",
                       (algorithm == FP_ALGORITHM_GREEDY ? 0 : node.g) +
                           (algorithm == FP_ALGORITHM_DIJKSTRA ? 0 : node.h));
        }
    }
    fputc('}', trace->out);
}

static bool is_passable(const trace_writer *trace, fp_cell cell) {
    const fp_map *map = fp_unit_map(trace->unit);
    return fp_map_contains(map, cell) &&
           fp_unit_definition(trace->unit)->costs[fp_map_get(map, cell)] != FP_IMPASSABLE;
}

static bool is_wall_edge(const trace_writer *trace, fp_cell cell) {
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

/* Only the edges of walls are written: their insides would add size and show nothing. */
static bool put_walls(trace_writer *trace) {
    const fp_map *map = fp_unit_map(trace->unit);
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            if (is_wall_edge(trace, cell)) {
                put_cell(trace, "wall", cell);
            }
        }
        if (!fp_save_progress(trace->save, 0)) {
            return false;
        }
    }
    return true;
}

static void put_expansion(trace_writer *trace) {
    const fp_step step = fp_search_last_step(trace->search);
    put_node(trace, "expanding", step.pose);
    for (size_t i = 0; i < step.successor_count; i++) {
        const fp_successor *successor = &step.successors[i];
        if (successor->outcome != FP_OUTCOME_SKIPPED) {
            put_node(trace, successor->outcome == FP_OUTCOME_OPENED ? "generating" : "updating",
                     successor->pose);
        }
    }
    const bool arrived = fp_search_status(trace->search) == FP_STATUS_FOUND;
    put_node(trace, arrived ? "end" : "closing", step.pose);
}

static bool report_progress(const trace_writer *trace) {
    const uint64_t done = fp_search_expanded(trace->search);
    return done % EXPANSIONS_BETWEEN_REPORTS != 0 ||
           fp_save_progress(trace->save, (double)done / (double)(trace->expansions + 1));
}

static bool fill(void *context, FILE *out, fp_message *message) {
    trace_writer *trace = context;
    trace->out = out;
    fputs(FP_TRACE_OPENING, out);
    put_views(out, grid_of(trace));
    fputs("  \"events\": [", out);
    if (!put_walls(trace)) {
        return false;
    }
    put_node(trace, "source", trace->query->start);
    put_cell(trace, "destination", trace->query->goal);
    while (fp_search_status(trace->search) == FP_STATUS_SEARCHING && !ferror(out)) {
        const uint64_t before = fp_search_expanded(trace->search);
        if (fp_search_advance(trace->search, 1) == FP_STATUS_OUT_OF_MEMORY) {
            return fp_fail_memory(message, trace->path);
        }
        if (fp_search_expanded(trace->search) > before) {
            put_expansion(trace);
        }
        if (!report_progress(trace)) {
            return false;
        }
    }
    fputs("\n  ]\n}\n", out);
    const long size = ftell(out);
    if (size > HUGE_TRACE_BYTES) {
        fp_message_add(message,
                       "%s: the trace is huge (%zu events, %ld MiB); Posthoc reads it whole",
                       trace->path, trace->events, size >> 20);
    }
    return true;
}

static bool report_counting(void *save, double share) {
    (void)share;
    return fp_save_progress(save, 0);
}

/* To report progress, the search is first run without writing, which counts its expansions. */
static fp_error begin_search(trace_writer *trace) {
    fp_error error = fp_search_create(&trace->search);
    if (error == FP_OK && trace->save->progress != NULL) {
        error =
            fp_search_run(trace->search, trace->unit, trace->query, report_counting, trace->save);
        trace->expansions = fp_search_expanded(trace->search);
    }
    return error == FP_OK ? fp_search_begin(trace->search, trace->unit, trace->query) : error;
}

bool fp_trace_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message) {
    fp_save plain = {0};
    trace_writer trace = {
        .unit = unit, .query = query, .path = path, .save = save != NULL ? save : &plain};
    trace.save->outcome = FP_SAVE_FAILED;
    const bool saved = fp_succeeded(begin_search(&trace), path, message) &&
                       fp_save_file(path, fill, &trace, trace.save, message);
    if (saved && message->text[0] != '\0') {
        trace.save->outcome = FP_SAVE_HUGE;
    }
    fp_search_destroy(trace.search);
    return saved;
}
