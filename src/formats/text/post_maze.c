/* A maze of posts and thin walls, with a cell for each room:
 *
 *     +--+--+
 *     |S |G |
 *     +  +  +
 *     |     |
 *     +--+--+
 *
 * Lines of posts and lines of rooms alternate, though a room may be several lines tall. The first
 * line of posts gives the width of a room and the number of columns. */
#include "importers.h"

#include "builder.h"
#include "input.h"

#include <stdlib.h>
#include <string.h>

enum { EAST, SOUTH };

typedef struct maze_plan {
    fp_text text; /* at the first line of posts */
    char post;
    size_t indent, pitch; /* in characters */
    int64_t columns, rows;
} maze_plan;

typedef struct maze_reader {
    fp_builder *builder;
    maze_plan plan;
    uint32_t wall;
    fp_cell start, openings[2]; /* the rooms behind the first gaps in the outer wall */
    size_t start_count, opening_count;
    fp_cell *goals;
    size_t goal_count;
    uint8_t marks[FP_MAX_SIDE]; /* what stands in each room of the row */
} maze_reader;

/* Counted from the first post. A text editor may have trimmed the spaces at a line's end. */
static char character_at(const maze_plan *plan, size_t column) {
    const size_t index = plan->indent + column;
    return (char)(index < plan->text.length ? plan->text.line[index] : ' ');
}

static bool is_blank(const fp_text *text) {
    return strspn(text->line, " \t") >= text->length;
}

static bool next_line(maze_plan *plan) {
    while (fp_text_next_line(&plan->text)) {
        if (!is_blank(&plan->text)) {
            return true;
        }
    }
    return false;
}

/* Whether the line has only evenly spaced posts, and walls between them. Sets the plan if so. */
static bool read_first_line(maze_plan *plan) {
    plan->indent = strspn(plan->text.line, " \t");
    const char *line = plan->text.line + plan->indent;
    plan->post = line[0];
    plan->pitch = 1 + strspn(line + 1, "- ");
    size_t end = 0;
    while ((plan->post == '+' || plan->post == 'o') && plan->pitch > 1 &&
           strspn(line + end + 1, "- ") == plan->pitch - 1 &&
           line[end + plan->pitch] == plan->post) {
        end += plan->pitch;
    }
    plan->columns = (int64_t)(end / plan->pitch);
    return end > 0 && memchr(line, '-', end) != NULL &&
           plan->indent + end + 1 + strspn(line + end + 1, " \t") == plan->text.length;
}

/* A frame round an ordinary map is one room, and so no maze. Only a title may come first. */
static bool find_plan(const fp_text *text, maze_plan *plan) {
    enum { MOST_TITLE_LINES = 20 };
    *plan = (maze_plan){.text = *text};
    for (int skipped = 0; !(next_line(plan) && read_first_line(plan)); skipped++) {
        if (skipped == MOST_TITLE_LINES) {
            return false;
        }
    }
    for (maze_plan ahead = *plan; next_line(&ahead);) {
        plan->rows += character_at(&ahead, 0) == plan->post;
    }
    return plan->columns * plan->rows > 1;
}

bool fp_looks_like_post_maze(const fp_input *input) {
    fp_message ignored;
    fp_text text;
    maze_plan plan;
    return fp_text_open(input, &text, &ignored) && find_plan(&text, &plan);
}

static void refuse_character(maze_reader *reader, size_t column, const char *wanted) {
    fp_builder_fail(reader->builder, "line %zu, column %zu: a maze of posts must have %s here",
                    reader->plan.text.number, reader->plan.indent + column + 1, wanted);
}

static void check_line_end(maze_reader *reader) {
    const maze_plan *plan = &reader->plan;
    for (size_t column = (size_t)plan->columns * plan->pitch + 1;
         plan->indent + column < plan->text.length && !reader->builder->failed; column++) {
        if (strchr(" \t", character_at(plan, column)) == NULL) {
            refuse_character(reader, column, "the end of the line");
        }
    }
}

/* The side of `cell` is walled or not. `cell` or the one beyond may be off the map. */
static void note_side(maze_reader *reader, fp_cell cell, int32_t side, bool is_wall) {
    const fp_cell beyond = {cell.x + (side == EAST), cell.y + (side == SOUTH)};
    const bool enters = cell.x < 0 || cell.y < 0;
    const bool leaves = beyond.x == reader->plan.columns || beyond.y == reader->plan.rows;
    if (is_wall) {
        fp_builder_edge(reader->builder, cell, side, false, reader->wall);
    } else if ((enters || leaves) && reader->opening_count++ < 2) {
        reader->openings[reader->opening_count - 1] = enters ? beyond : cell;
    }
}

/* The line under row `y`. A solved maze may have its path drawn through a gap. */
static void read_posts(maze_reader *reader, int32_t y) {
    const maze_plan *plan = &reader->plan;
    for (int32_t x = 0; x < plan->columns && !reader->builder->failed; x++) {
        const size_t post = (size_t)x * plan->pitch;
        size_t dashes = 0;
        for (size_t i = 1; i < plan->pitch; i++) {
            dashes += character_at(plan, post + i) == '-';
        }
        const char next = character_at(plan, post + plan->pitch);
        if (next != plan->post && (x == plan->columns - 1 || strchr(" -|.", next) == NULL)) {
            refuse_character(reader, post + plan->pitch, "a post");
        } else if (dashes > 0 && dashes < plan->pitch - 1) {
            refuse_character(reader, post + 1, "a whole wall or none");
        }
        note_side(reader, (fp_cell){x, y}, SOUTH, dashes > 0);
    }
    check_line_end(reader);
}

static void read_rooms(maze_reader *reader, int32_t y, bool is_first_line) {
    const maze_plan *plan = &reader->plan;
    for (size_t column = 0; column <= (size_t)plan->columns * plan->pitch; column++) {
        const char character = character_at(plan, column);
        const size_t x = column / plan->pitch;
        if (column % plan->pitch == 0 && strchr(" |.*", character) == NULL) {
            refuse_character(reader, column, "a wall (|) or a space");
        } else if (column % plan->pitch == 0 && is_first_line) {
            note_side(reader, (fp_cell){(int32_t)x - 1, y}, EAST, character == '|');
        } else if (column % plan->pitch != 0 &&
                   (character == '|' || character < ' ' || character > '~')) {
            refuse_character(reader, column, "a room, with spaces or an ASCII mark,");
        } else if (column % plan->pitch != 0 && reader->marks[x] == ' ') {
            reader->marks[x] = (uint8_t)character;
        }
    }
    check_line_end(reader);
}

/* Numbers and stars in the rooms are a solver's working, and not terrain. */
static void end_row(maze_reader *reader, int32_t y) {
    for (int32_t x = 0; x < reader->plan.columns; x++) {
        uint8_t *mark = &reader->marks[x];
        *mark = strchr("0123456789*", *mark) != NULL ? ' ' : *mark;
        if (*mark == 'S' || *mark == 'A') {
            reader->start = (fp_cell){x, y};
            reader->start_count++;
        } else if (*mark == 'G' || *mark == 'E' || *mark == 'B') {
            fp_cell *goals = fp_with_room(reader->goals, reader->goal_count, sizeof *goals);
            if (goals == NULL) {
                fp_builder_out_of_memory(reader->builder);
                return;
            }
            reader->goals = goals;
            goals[reader->goal_count++] = (fp_cell){x, y};
        }
    }
    fp_builder_put_characters(reader->builder, y, reader->marks);
}

static void read_rows(maze_reader *reader) {
    maze_plan *plan = &reader->plan;
    read_posts(reader, -1);
    for (int32_t y = 0; y < plan->rows; y++) {
        memset(reader->marks, ' ', (size_t)plan->columns);
        size_t lines = 0;
        while (fp_builder_progress(reader->builder, (double)y / (double)plan->rows) &&
               next_line(plan) && character_at(plan, 0) != plan->post) {
            read_rooms(reader, y, lines++ == 0);
        }
        if (lines == 0) {
            refuse_character(reader, 0, "a line of rooms");
        }
        end_row(reader, y);
        read_posts(reader, y);
    }
    if (next_line(plan) && character_at(plan, 0) == '|') {
        fp_builder_fail(reader->builder,
                        "line %zu: no line of posts follows; is the maze cut short?",
                        plan->text.number);
    }
}

/* With no marks, a maze with two gaps in its outer wall leads from one to the other. */
static void add_route(maze_reader *reader) {
    if (reader->start_count == 1 && reader->goal_count > 0) {
        fp_builder_route_to_any(reader->builder, reader->start, reader->goals, reader->goal_count);
    } else if (reader->start_count > 0 || reader->goal_count > 0) {
        fp_builder_no_route(reader->builder,
                            "%zu rooms are marked S and %zu G; a route needs one start and a goal",
                            reader->start_count, reader->goal_count);
    } else if (reader->opening_count == 2) {
        fp_builder_route(reader->builder, reader->openings[0], reader->openings[1]);
    }
}

bool fp_import_post_maze(fp_builder *builder) {
    static const fp_traits WALL = {
        .name = "", .verdict = FP_VERDICT_WALL, .why = "a wall between two rooms"};
    maze_reader reader = {.builder = builder};
    fp_text text;
    if (!fp_text_open(builder->source, &text, builder->message) ||
        !find_plan(&text, &reader.plan) ||
        !fp_builder_begin(builder, FP_IMPORT_ASCII, FP_GRID_SQUARE, reader.plan.columns,
                          reader.plan.rows) ||
        !fp_builder_only_layer(builder)) {
        return false;
    }
    builder->import->settings->rules.moves = 4;
    fp_label *added = NULL;
    reader.wall = fp_builder_label(builder, "wall", strlen("wall"), &added);
    if (added != NULL) {
        added->traits = &WALL;
    }
    read_rows(&reader);
    add_route(&reader);
    free(reader.goals);
    return true;
}
