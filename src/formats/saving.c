/* Saving a file whole or not at all, saying what its format drops, and which files an output may
 * replace. */
#include <formats/saving.h>

#include "output.h"

#include <formats/format.h>
#include <formats/trace.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <math.h>
#include <platform/files.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool fp_save_progress(fp_save *save, double share) {
    if (save == NULL) {
        return true;
    }
    if (save->progress != NULL && !save->progress(save->progress_context, share)) {
        save->outcome = FP_SAVE_CANCELLED;
    }
    return save->outcome != FP_SAVE_CANCELLED;
}

typedef struct file_job {
    const char *path;
    fp_fill_fn *fill;
    void *context;
    fp_save *save;
    fp_message *message;
} file_job;

/* A writer that stops because the stream has failed does not know why, and errno may have changed
 * since. So a failed stream is passed on with a byte to flush, and that flush gives the reason. */
static bool fill_file(void *context, FILE *out) {
    const file_job *job = context;
    const bool filled = job->fill(job->context, out, job->message);
    if (ferror(out)) {
        fputc(0, out);
        return true;
    }
    return filled;
}

/* A sliced task may pause in `progress`, so the last check comes after it. */
static bool confirm_file(void *context) {
    const file_job *job = context;
    fp_save *save = job->save;
    if (!fp_save_progress(save, 1)) {
        return false;
    }
    if (save->last_check != NULL && !save->last_check(save->check_context, job->path)) {
        save->outcome = FP_SAVE_VETOED;
        return fp_fail(job->message, "%s: not saved: the file on disk is to be kept", job->path);
    }
    return true;
}

bool fp_save_file(const char *path, fp_fill_fn *fill, void *context, fp_save *save,
                  fp_message *message) {
    fp_save plain = {0};
    file_job job = {path, fill, context, save != NULL ? save : &plain, message};
    job.save->outcome = FP_SAVE_FAILED;
    message->text[0] = '\0';
    const fp_io_error error =
        fp_file_replace(path, &(fp_replacement){fill_file, confirm_file, &job});
    if (error == FP_IO_OK) {
        job.save->outcome = message->text[0] == '\0' ? FP_SAVE_WHOLE : FP_SAVE_LOSSY;
    } else if (job.save->outcome == FP_SAVE_CANCELLED) {
        fp_succeeded(FP_ERROR_CANCELLED, path, message);
    } else if (error != FP_IO_ABANDONED) {
        fp_fail(message, "%s: cannot save: %s", path, fp_io_error_text(error));
    }
    return error == FP_IO_OK;
}

/* No format holds a cell's own cost, and without it the level would give other answers. */
static bool write_level(const fp_format *format, const fp_level *level, fp_sink *sink,
                        fp_message *message) {
    const double *costs = fp_map_costs(level->map);
    const size_t count = (size_t)fp_map_width(level->map) * (size_t)fp_map_height(level->map);
    for (size_t i = 0; costs != NULL && i < count; i++) {
        if (costs[i] != 1) {
            return fp_fail(message, "%s: cannot save cells with costs of their own; use terrain",
                           sink->path);
        }
    }
    return format->write(level, sink, message);
}

typedef struct level_job {
    const fp_format *format;
    const fp_level *level;
    fp_sink sink;
} level_job;

static bool fill_level(void *context, FILE *out, fp_message *message) {
    level_job *job = context;
    job->sink.out = out;
    return write_level(job->format, job->level, &job->sink, message);
}

bool fp_save_level(const fp_level *level, const char *path, fp_save *save, fp_message *message) {
    level_job job = {fp_format_to_write(path, message), level, {.path = path, .save = save}};
    if (save != NULL) {
        save->outcome = FP_SAVE_FAILED;
    }
    if (level->source != NULL && fp_file_same(path, level->source->path)) {
        return fp_fail(message, "%s: cannot save over the map that the level is linked to", path);
    }
    return job.format != NULL && fp_save_file(path, fill_level, &job, save, message);
}

bool fp_level_save(const fp_level *level, const char *path, fp_message *message) {
    return fp_save_level(level, path, NULL, message);
}

bool fp_format_write(const fp_format *format, const char *name, const fp_level *level, char **bytes,
                     size_t *size, fp_message *message) {
    fp_memory_stream stream;
    if (!fp_memory_stream_open(&stream)) {
        return fp_fail_memory(message, name);
    }
    message->text[0] = '\0';
    fp_level whole = *level;
    whole.source = NULL;
    const bool written =
        write_level(format, &whole, &(fp_sink){.path = name, .out = stream.out}, message);
    if (!fp_memory_stream_close(&stream)) {
        return fp_fail_memory(message, name);
    }
    if (!written) {
        free(stream.bytes);
        return false;
    }
    *bytes = stream.bytes;
    *size = stream.size;
    return true;
}

bool fp_level_save_memory(const fp_level *level, const char *name, char **bytes, size_t *size,
                          fp_message *message) {
    const fp_format *format = fp_format_to_write(name, message);
    return format != NULL && fp_format_write(format, name, level, bytes, size, message);
}

void fp_level_free_bytes(char *bytes) {
    free(bytes);
}

void fp_note_loss(fp_message *message, const char *path, bool lost, const char *what) {
    if (lost && message->text[0] == '\0') {
        fp_message_add(message, "%s: this format drops %s", path, what);
    } else if (lost) {
        fp_message_add(message, "; %s", what);
    }
}

bool fp_same_rules(const fp_rules *first, const fp_rules *second) {
    return first->moves == second->moves && first->corners == second->corners &&
           first->straight == second->straight && fabs(first->diagonal - second->diagonal) < 1e-9;
}

bool fp_routes_have_user_data(const fp_level *level) {
    bool found = false;
    for (size_t i = 0; i < level->route_count; i++) {
        found |= level->routes[i].user != NULL || level->routes[i].search_user != NULL;
    }
    return found;
}

bool fp_links_have_user_data(const fp_level *level) {
    bool found = false;
    for (size_t i = 0; i < level->link_count; i++) {
        found |= level->links[i].user != NULL;
    }
    return found;
}

static bool has_user_data(const fp_level *level) {
    bool found = level->user != NULL || fp_routes_have_user_data(level);
    for (size_t i = 0; i < level->terrain_count; i++) {
        found |= level->terrains[i].user != NULL;
    }
    for (size_t i = 0; i < level->edge_terrain_count; i++) {
        found |= level->edge_terrains[i].user != NULL;
    }
    for (size_t side = 0; side < FP_MAX_CELL_SIDES; side++) {
        found |= level->edges_user[FP_BOTH_WAYS][side] || level->edges_user[FP_ONE_WAY][side];
    }
    for (size_t i = 0; i < level->unit_count; i++) {
        found |= level->units[i].user != NULL;
    }
    return found;
}

static bool has_facing_rules(const fp_level_unit *unit) {
    return unit->facing.enabled || unit->turn_run != 0 || unit->fixed_shape;
}

void fp_note_route_losses(fp_message *message, const char *path, const fp_level *level,
                          const fp_route *route) {
    fp_note_loss(message, path, has_facing_rules(&level->units[route->unit]), "the unit's facing");
    fp_note_loss(message, path, fp_level_unit_has_edge_rules(&level->units[route->unit]),
                 "the unit's rules for edges and heights");
    fp_note_loss(message, path, route->goal_count > 1, "every goal but the first");
    fp_note_loss(message, path, route->each, "the check of each goal");
    fp_note_loss(message, path, route->range != 0, "the goal's range");
    fp_note_loss(message, path, route->has_goal_heading, "the goal's heading");
    fp_note_loss(message, path, route->blocked_count > 0, "the route's blocked cells");
    fp_note_loss(message, path, level->units[route->unit].points != 0, "the unit's points");
    fp_note_loss(message, path, fp_route_listed_count(route) > route->blocked_count,
                 "the cells that halt, are passed or cost extra");
    fp_note_loss(message, path, route->sight, "the need to see the goal");
    fp_note_loss(message, path, route->group != NULL, "the route's group");
    fp_note_loss(message, path, route->has_search, "the search settings");
}

void fp_note_setting_losses(fp_message *message, const char *path, const fp_level *level,
                            const fp_rules *assumed) {
    const bool hex = fp_map_grid(level->map) != FP_GRID_SQUARE;
    fp_note_loss(message, path, hex, "the hex grid (read it back with --grid)");
    fp_note_loss(message, path, !fp_same_rules(&level->rules, assumed),
                 "the moves, corner rule and step lengths");
    fp_note_loss(message, path, fp_map_has_edges(level->map) || level->edge_terrain_count > 0,
                 "the edges");
    fp_note_loss(message, path, fp_map_has_heights(level->map), "the heights");
    fp_note_loss(message, path, level->link_count > 0, "the links");
    fp_note_loss(message, path, level->name[0] != '\0', "the level's name");
    fp_note_loss(message, path, level->description[0] != '\0', "the description");
    fp_note_loss(message, path, has_user_data(level), "the \"user\" data");
}

bool fp_has_own_units(const fp_level *level) {
    const fp_unit_def def = fp_level_unit_def(level, 0);
    return level->unit_count > 1 || strcmp(level->units[0].name, "unit") != 0 || def.turns ||
           has_facing_rules(&level->units[0]) || level->units[0].override_count > 0 ||
           fp_level_unit_has_edge_rules(&level->units[0]) || def.points != 0 ||
           fp_shape_offsets(&def.shape, NULL, 0) > 1;
}

typedef struct output_kind {
    const char *extension, *mark;
    bool opens_file; /* the mark is so short that it counts only at the start */
} output_kind;

static const output_kind OUTPUTS[] = {
    {FP_TRACE_EXTENSION, FP_TRACE_OPENING, false}, {FP_STEPS_EXTENSION, FP_STEPS_OPENING, false},
    {FP_PLAN_EXTENSION, FP_PLAN_OPENING, true},    {".png", FP_PICTURE_COMMENT, false},
    {".gif", FP_PICTURE_COMMENT, false},           {".svg", FP_SVG_OPENING, false}};

static const output_kind *output_kind_of(const char *path) {
    for (size_t i = 0; i < sizeof OUTPUTS / sizeof *OUTPUTS; i++) {
        if (fp_filepath_has_extension(path, OUTPUTS[i].extension)) {
            return &OUTPUTS[i];
        }
    }
    return NULL;
}

/* Reads only the head of the file, since a trace may take gigabytes. */
static bool is_earlier_output(const char *path) {
    const output_kind *kind = output_kind_of(path);
    FILE *in = NULL;
    if (kind == NULL || fp_file_open(path, &in) != FP_IO_OK) {
        return false;
    }
    char head[1024];
    const size_t size = fread(head, 1, sizeof head, in);
    fclose(in);
    const size_t length = strlen(kind->mark);
    bool found = false;
    for (size_t at = 0; !found && at + length <= size && (at == 0 || !kind->opens_file); at++) {
        found = memcmp(head + at, kind->mark, length) == 0;
    }
    return found;
}

/* Goes by the name, and by the target's for a symlink: any table or picture can be read as a map.
 * Only JSON says what it is. */
static bool may_be_map(const char *path) {
    fp_filepath real;
    if (fp_file_real_path(path, &real) != FP_IO_OK) {
        return true;
    }
    const fp_format *format = fp_format_of(real.text);
    return format == fp_format_at(0) ? fp_file_is_map(real.text) : format != NULL;
}

static bool refuse_to_replace(const char *path, const char *cause, const char *remedy,
                              fp_message *message) {
    return fp_fail(message, "%s: not replaced: %s; choose another name, such as %s%s", path, cause,
                   fp_unused_path(path).text, remedy);
}

bool fp_output_may_replace(const char *path, const char *input, bool force, fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    if (input != NULL && fp_file_same(path, input)) {
        return refuse_to_replace(path, "it is the map itself", "", message);
    }
    if (stamp.kind != FP_FILE_REGULAR || stamp.size == 0 || is_earlier_output(path)) {
        return true;
    }
    if (may_be_map(path)) {
        return refuse_to_replace(
            path, "it may be a map, which a trace, table, plan or picture never replaces", "",
            message);
    }
    return force ||
           refuse_to_replace(path, "it is another program's file", ", or give --force", message);
}

fp_filepath fp_unused_path(const char *path) {
    const output_kind *output = output_kind_of(path);
    const char *extension = output != NULL ? path + strlen(path) - strlen(output->extension)
                                           : fp_filepath_extension(path);
    fp_filepath unused;
    for (unsigned number = 2;; number++) {
        const int length = snprintf(unused.text, sizeof unused.text, "%.*s-%u%s",
                                    (int)(extension - path), path, number, extension);
        if (length >= (int)sizeof unused.text || !fp_file_exists(unused.text)) {
            return unused;
        }
    }
}
