/* Writes the level file in the newest format: keys in a fixed order, and a line for each row,
 * terrain, unit, link and route, so that a small edit is a small diff. */
#include "level_file/level_file.h"

#include "level_file/edges.h"
#include "level_file/keys.h"
#include "level_file/source.h"

#include <formats/json_output.h>
#include <formats/loading.h>
#include <level/message.h>
#include <level/route.h>
#include <level/words.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The joints that may come before a key. */
#define NEXT_LINE ",\n  "
#define SAME_LINE ", "

/* Making the text is this share of a save, and reading it back is the rest. */
static const double WRITING_SHARE = 0.2;

typedef struct level_writer {
    FILE *out;
    const fp_level *level;
    const char *path;
    fp_save *save;
} level_writer;

/* A value that has no word is written so that the save refuses it. */
static void put_word(FILE *out, const char *joint, const char *key, fp_vocabulary words,
                     int value) {
    const char *word = fp_word(words, value);
    fp_json_put_text(out, joint, key, word == NULL ? "" : word);
}

static void put_or_null(FILE *out, const char *joint, const char *key, double number,
                        double null_number) {
    fp_json_put_key(out, joint, key);
    fputs(number == null_number ? "null" : fp_number_format(number, 17).text, out);
}

static void put_user(FILE *out, const char *joint, const char *user) {
    if (user != NULL) {
        fp_json_put_key(out, joint, "user");
        fputs(user, out);
    }
}

/* For an object that has a member already. */
static void close_object(FILE *out, const char *user) {
    put_user(out, SAME_LINE, user);
    fputc('}', out);
}

static void put_shape(FILE *out, const fp_level_unit *unit) {
    fp_json_put_key(out, SAME_LINE, "shape");
    if (unit->shape_name[0] != '\0') {
        fp_json_put_string(out, unit->shape_name);
        return;
    }
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&unit->shape, offsets, FP_MAX_SHAPE_CELLS);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s[%d, %d]", i == 0 ? "[" : SAME_LINE, offsets[i].a, offsets[i].b);
    }
    fputc(']', out);
}

static void put_facing(const level_writer *writer, const fp_level_unit *unit) {
    fp_json_put_key(writer->out, SAME_LINE, "facing");
    put_or_null(writer->out, "{", "veer", unit->facing.veer, 0);
    put_or_null(writer->out, SAME_LINE, "sideways", unit->facing.sideways, 0);
    put_or_null(writer->out, SAME_LINE, "reverse", unit->facing.reverse, 0);
    close_object(writer->out, unit->facing_user);
}

static void put_overrides(FILE *out, const char *key, const fp_cost_override *overrides,
                          size_t count, double null_cost) {
    if (count > 0) {
        fp_json_put_key(out, SAME_LINE, key);
        for (size_t i = 0; i < count; i++) {
            put_or_null(out, i == 0 ? "{" : SAME_LINE,
                        (const char[]){(char)overrides[i].kind, '\0'}, overrides[i].cost,
                        null_cost);
        }
        fputc('}', out);
    }
}

static void put_edge_rules(FILE *out, const fp_level_unit *unit) {
    put_overrides(out, "edge_costs", unit->edge_overrides, unit->edge_override_count, FP_SHUT);
    if (unit->climb != 1) {
        put_or_null(out, SAME_LINE, "climb", unit->climb, FP_MAX_HEIGHT);
    }
    if (unit->drop != 1) {
        put_or_null(out, SAME_LINE, "drop", unit->drop, FP_MAX_HEIGHT);
    }
    if (unit->climb_cost != 0) {
        fp_json_put_number(out, SAME_LINE, "climb_cost", unit->climb_cost);
    }
}

static bool put_unit(const level_writer *writer, size_t index) {
    const fp_level_unit *unit = &writer->level->units[index];
    FILE *out = writer->out;
    fp_json_put_text(out, "{", "name", unit->name);
    put_shape(out, unit);
    if (unit->turns) {
        fp_json_put_number(out, SAME_LINE, "turn_cost", unit->turn_cost);
    }
    put_overrides(out, "costs", unit->overrides, unit->override_count, FP_IMPASSABLE);
    if (unit->facing.enabled) {
        put_facing(writer, unit);
    }
    if (unit->turn_run != 0) {
        fp_json_put_number(out, SAME_LINE, "turn_run", unit->turn_run);
    }
    fputs(unit->fixed_shape ? ", \"rotate_shape\": false" : "", out);
    put_edge_rules(out, unit);
    if (unit->points != 0) {
        fp_json_put_number(out, SAME_LINE, "points", unit->points);
    }
    fputs(unit->overspend ? ", \"overspend\": true" : "", out);
    close_object(writer->out, unit->user);
    return true;
}

static bool put_link(const level_writer *writer, size_t index) {
    const fp_level *level = writer->level;
    const fp_link *link = &level->links[index];
    FILE *out = writer->out;
    fp_json_put_cell(out, "{", "from", link->from);
    fp_json_put_cell(out, SAME_LINE, "to", link->to);
    fp_json_put_number(out, SAME_LINE, "cost", link->cost);
    fputs(link->two_way ? ", \"two_way\": true" : "", out);
    if (link->units != NULL) {
        fputs(", \"units\": [", out);
        for (size_t i = 0; i < link->unit_count; i++) {
            fputs(i == 0 ? "" : SAME_LINE, out);
            fp_json_put_string(out, level->units[link->units[i]].name);
        }
        fputc(']', out);
    }
    close_object(writer->out, link->user);
    return true;
}

static void put_search(const level_writer *writer, const fp_route *route) {
    const fp_search_settings *search = &route->search;
    const fp_search_settings usual = fp_default_search(search->algorithm);
    FILE *out = writer->out;
    fp_json_put_key(out, SAME_LINE, "search");
    put_word(out, "{", "algorithm", FP_WORDS_ALGORITHM, (int)search->algorithm);
    if (search->heuristic != usual.heuristic) {
        put_word(out, SAME_LINE, "heuristic", FP_WORDS_HEURISTIC, (int)search->heuristic);
    }
    if (search->weight != usual.weight) {
        fp_json_put_number(out, SAME_LINE, "weight", search->weight);
    }
    if (search->ties != usual.ties) {
        put_word(out, SAME_LINE, "ties", FP_WORDS_TIES, (int)search->ties);
    }
    close_object(out, route->search_user);
}

static void put_cells(FILE *out, const char *key, const fp_cell *cells, size_t count) {
    fp_json_put_key(out, SAME_LINE, key);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s[%d, %d]", i == 0 ? "[" : SAME_LINE, cells[i].x, cells[i].y);
    }
    fputc(']', out);
}

static void put_list(FILE *out, const fp_route *route, fp_route_list list) {
    const size_t count = fp_route_list_count(route, list);
    if (count > 0) {
        fp_json_put_key(out, SAME_LINE, fp_route_list_key(list));
    }
    for (size_t i = 0; i < count; i++) {
        const fp_extra item = fp_route_list_item(route, list, i);
        fprintf(out, "%s[%d, %d", i == 0 ? "[" : SAME_LINE, item.cell.x, item.cell.y);
        if (list == FP_CELLS_EXTRA) {
            fprintf(out, ", %s", fp_number_format(item.cost, 17).text);
        }
        fputs(i + 1 < count ? "]" : "]]", out);
    }
}

static void put_named_goals(FILE *out, const fp_route *route) {
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    const char *names = route->goal_names;
    const bool several = route->named_goals < count || strcspn(names, "\n") + 1 < strlen(names);
    fp_json_put_key(out, SAME_LINE, several ? "goals" : "goal");
    for (const char *before = several ? "[" : ""; *names != '\0'; before = SAME_LINE) {
        char name[FP_MAX_PLACE_NAME + 1];
        const size_t length = strcspn(names, "\n");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        fputs(before, out);
        fp_json_put_string(out, name);
        names += length + (names[length] == '\n');
    }
    for (size_t i = route->named_goals; i < count; i++) {
        fprintf(out, "%s[%d, %d]", SAME_LINE, goals[i].x, goals[i].y);
    }
    fputs(several ? "]" : "", out);
}

static void put_goals(FILE *out, const fp_route *route, bool is_linked) {
    if (is_linked && route->goal_names != NULL) {
        put_named_goals(out, route);
    } else if (route->goal_count > 0) {
        put_cells(out, "goals", route->goals, route->goal_count);
    } else {
        fp_json_put_cell(out, SAME_LINE, "goal", route->goal);
    }
    if (route->each) {
        fp_json_put_key(out, SAME_LINE, "each");
        fputs("true", out);
    }
    if (route->range != 0) {
        fp_json_put_number(out, SAME_LINE, "range", route->range);
    }
    fputs(route->sight ? ", \"sight\": true" : "", out);
    if (route->has_goal_heading) {
        fp_json_put_number(out, SAME_LINE, "goal_heading", route->goal_heading);
    }
}

static bool put_route(const level_writer *writer, size_t index) {
    const fp_route *route = &writer->level->routes[index];
    FILE *out = writer->out;
    fp_json_put_text(out, "{", "name", route->name);
    fp_json_put_text(out, SAME_LINE, "unit", writer->level->units[route->unit].name);
    if (route->group != NULL) {
        fp_json_put_text(out, SAME_LINE, "group", route->group);
    }
    const bool is_linked = writer->level->source != NULL;
    if (is_linked && route->start_name != NULL) {
        fp_json_put_text(out, SAME_LINE, "start", route->start_name);
    } else {
        fp_json_put_cell(out, SAME_LINE, "start", route->start.cell);
    }
    if (route->start.heading != 0) {
        fp_json_put_number(out, SAME_LINE, "heading", route->start.heading);
    }
    put_goals(out, route, is_linked);
    if (route->arrive != FP_ARRIVE_COVER) {
        fp_json_put_text(out, SAME_LINE, "arrive", fp_word(FP_WORDS_ARRIVE, (int)route->arrive));
    }
    for (int list = 0; list < FP_ROUTE_LISTS; list++) {
        put_list(out, route, (fp_route_list)list);
    }
    if (route->expect != FP_EXPECT_PATH) {
        fp_json_put_text(out, SAME_LINE, "expect", fp_word(FP_WORDS_EXPECT, (int)route->expect));
    }
    if (route->has_min_cost) {
        fp_json_put_number(out, SAME_LINE, "min_cost", route->min_cost);
    }
    if (route->has_max_cost) {
        fp_json_put_number(out, SAME_LINE, "max_cost", route->max_cost);
    }
    if (route->has_search) {
        put_search(writer, route);
    }
    close_object(out, route->user);
    return fp_save_progress(writer->save, WRITING_SHARE);
}

static void put_any_terrain(FILE *out, const fp_terrain *terrain, bool is_linked,
                            double null_cost) {
    fp_json_put_key(out, "", (const char[]){(char)terrain->kind, '\0'});
    fp_json_put_text(out, "{", "name", terrain->name);
    if (is_linked && terrain->labels != NULL) {
        fp_json_put_text(out, SAME_LINE, "labels", terrain->labels);
    }
    if (!is_linked || terrain->has_own_cost) {
        put_or_null(out, SAME_LINE, "cost", terrain->cost, null_cost);
    }
    if (terrain->has_color) {
        fprintf(out, ", \"color\": \"#%06x\"", (unsigned)terrain->color);
    }
    fputs(terrain->ramp ? ", \"ramp\": true" : "", out);
    fputs(terrain->opaque ? ", \"opaque\": true" : "", out);
    close_object(out, terrain->user);
}

static bool put_terrain(const level_writer *writer, size_t index) {
    const fp_level *level = writer->level;
    put_any_terrain(writer->out, &level->terrains[index], level->source != NULL, FP_IMPASSABLE);
    return true;
}

static bool put_edge_terrain(const level_writer *writer, size_t index) {
    const fp_level *level = writer->level;
    put_any_terrain(writer->out, &level->edge_terrains[index], level->source != NULL, FP_SHUT);
    return true;
}

static bool put_row(const level_writer *writer, size_t y) {
    const size_t width = (size_t)fp_map_width(writer->level->map);
    fp_json_put_bytes(writer->out, (const char *)fp_map_cells(writer->level->map) + y * width,
                      width);
    return fp_save_progress(writer->save,
                            WRITING_SHARE * (double)y / fp_map_height(writer->level->map));
}

static bool put_source(const level_writer *writer) {
    fp_json_put_key(writer->out, NEXT_LINE, "source");
    fp_put_level_source(writer->out, writer->level->source, writer->path);
    close_object(writer->out, writer->level->source->user);
    return true;
}

/* An item a line between the two `brackets`; nothing if there are no items. False if the save is
 * cancelled. */
static bool put_items(const level_writer *writer, const char *key, const char *brackets,
                      size_t count, bool put_item(const level_writer *, size_t)) {
    if (count == 0) {
        return true;
    }
    fp_json_put_key(writer->out, NEXT_LINE, key);
    fputc(brackets[0], writer->out);
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? "\n    " : ",\n    ", writer->out);
        if (!put_item(writer, i)) {
            return false;
        }
    }
    fprintf(writer->out, "\n  %c", brackets[1]);
    return true;
}

static bool put_map(const level_writer *writer) {
    return put_items(writer, "map", "[]", (size_t)fp_map_height(writer->level->map), put_row) &&
           fp_put_edges_and_heights(writer->out, writer->level, writer->save, WRITING_SHARE);
}

static void put_rules(FILE *out, const fp_level *level) {
    const fp_grid grid = fp_map_grid(level->map);
    const fp_rules *rules = &level->rules;
    const fp_rules usual = fp_default_rules();
    if (level->source == NULL || level->source->options.has_grid) {
        fp_json_put_text(out, NEXT_LINE, "grid", fp_word(FP_WORDS_GRID, (int)grid));
    }
    if (grid == FP_GRID_SQUARE || rules->moves != usual.moves) {
        fp_json_put_number(out, NEXT_LINE, "moves", rules->moves);
    }
    if (grid == FP_GRID_SQUARE || rules->corners != usual.corners) {
        fp_json_put_text(out, NEXT_LINE, "corners", fp_word(FP_WORDS_CORNERS, (int)rules->corners));
    }
    if (rules->straight != usual.straight) {
        fp_json_put_number(out, NEXT_LINE, "straight", rules->straight);
    }
    if (rules->diagonal != usual.diagonal * rules->straight) {
        fp_json_put_number(out, NEXT_LINE, "diagonal", rules->diagonal);
    }
}

static bool put_level(const level_writer *writer) {
    const fp_level *level = writer->level;
    FILE *out = writer->out;
    fp_json_put_number(out, "{\n  ", "footpath", FP_NEWEST_FORMAT);
    if (level->name[0] != '\0') {
        fp_json_put_text(out, NEXT_LINE, "name", level->name);
    }
    if (level->description[0] != '\0') {
        fp_json_put_text(out, NEXT_LINE, "description", level->description);
    }
    put_rules(out, level);
    const bool written =
        put_items(writer, "terrain", "{}", level->terrain_count, put_terrain) &&
        put_items(writer, "edge_terrain", "{}", level->edge_terrain_count, put_edge_terrain) &&
        (level->source ? put_source(writer) : put_map(writer)) &&
        put_items(writer, "units", "[]", level->unit_count, put_unit) &&
        put_items(writer, "links", "[]", level->link_count, put_link) &&
        put_items(writer, "routes", "[]", level->route_count, put_route);
    put_user(out, NEXT_LINE, level->user);
    fputs("\n}\n", out);
    return written;
}

static bool report_reading(void *save, double share) {
    return fp_save_progress(save, WRITING_SHARE + (1 - WRITING_SHARE) * share);
}

/* A program can put anything in a level's fields, so a save makes sure that its text opens. */
static bool reads_back(const char *bytes, size_t size, const fp_sink *sink, fp_message *message) {
    const char *path = sink->path;
    if (size > FP_MAX_FILE_SIZE) {
        return fp_fail(message, "%s: cannot save: the level is larger than the limit of %zu MiB",
                       path, FP_MAX_FILE_SIZE >> 20);
    }
    const fp_input input = {.path = "cannot save",
                            .bytes = bytes,
                            .size = size,
                            .progress = report_reading,
                            .context = sink->save,
                            .source_mode = FP_SOURCE_UNREAD};
    fp_level *again = NULL;
    fp_message cause = {""};
    const bool read = fp_read_level_file(&input, &again, &cause);
    fp_level_destroy(again);
    return read || fp_fail(message, "%s: %s", path, cause.text);
}

static bool put_in_pieces(const char *bytes, size_t size, const fp_sink *sink) {
    enum { PIECE_SIZE = 1 << 20 };
    for (size_t done = 0; done < size; done += PIECE_SIZE) {
        fwrite(bytes + done, 1, size - done < PIECE_SIZE ? size - done : PIECE_SIZE, sink->out);
        if (!fp_save_progress(sink->save, 1)) {
            return false;
        }
    }
    return true;
}

bool fp_write_level_file(const fp_level *level, const fp_sink *sink, fp_message *message) {
    fp_memory_stream text;
    if (!fp_memory_stream_open(&text)) {
        return fp_fail_memory(message, sink->path);
    }
    bool written = put_level(&(level_writer){text.out, level, sink->path, sink->save});
    if (!fp_memory_stream_close(&text)) {
        return fp_fail_memory(message, sink->path);
    }
    written = written && reads_back(text.bytes, text.size, sink, message) &&
              put_in_pieces(text.bytes, text.size, sink);
    free(text.bytes);
    return written;
}
