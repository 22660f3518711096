#include "storage/recovery_store.h"

#include "base/cells.h"

#include <formats/loading.h>
#include <formats/saving.h>
#include <level/message.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PREVIEW_SIDE = 128 };

static const double interval_seconds = 2;
static const char copy_name[] = "level.json";
static const char origin_name[] = "origin";
static const char stamp_name[] = "stamp";
static const char title_name[] = "title";

static fp_filepath file_in(const char *folder, const char *name) {
    fp_filepath path;
    fp_filepath_join(&path, folder, name);
    return path;
}

static void release(recovery_folder *folder) {
    fp_folder_lock_release(folder->lock);
    folder->lock = NULL;
}

static void remove_folder(recovery_folder *folder) {
    if (folder->lock != NULL) {
        fp_folder_remove(folder->path.text);
    }
    release(folder);
}

static bool make_own_folder(recovery_store *store, fp_message *failure) {
    if (store->own.lock != NULL) {
        return true;
    }
    fp_io_error error = fp_folder_make(store->root.text);
    if (error == FP_IO_OK) {
        error = fp_folder_make_unique(store->root.text, &store->own.path);
    }
    if (error == FP_IO_OK) {
        error = fp_folder_lock_acquire(store->own.path.text, &store->own.lock);
    }
    return error == FP_IO_OK ||
           fp_fail(failure, "%s: %s", store->root.text, fp_io_error_text(error));
}

void recovery_start(recovery_store *store, const char *state_folder, fp_task_mode mode) {
    store->written_at = -INFINITY;
    store->worker.mode = mode;
    if (state_folder == NULL) {
        return;
    }
    if (state_folder[0] == '\0' || !fp_filepath_join(&store->root, state_folder, "recovery")) {
        fp_fail(&store->failure, "this user has no folder for them");
    } else if (make_own_folder(store, &store->failure)) {
        remove_folder(&store->own);
    }
}

static bool write_text(void *context, FILE *out, fp_message *message) {
    (void)message;
    fputs(context, out);
    return true;
}

static bool write_stamp(void *context, FILE *out, fp_message *message) {
    const fp_file_stamp *stamp = &((const recovery_origin *)context)->stamp;
    (void)message;
    fprintf(out, "%d %" PRIu64 " %" PRId64 " %" PRId64 " %" PRIu64 " %" PRIu64 "\n",
            (int)stamp->kind, stamp->size, stamp->modified_ns, stamp->changed_ns, stamp->device,
            stamp->identity);
    return true;
}

static fp_file_stamp parse_stamp(char *text) {
    fp_file_stamp stamp = {0};
    if (strtol(text, &text, 10) == FP_FILE_REGULAR) {
        stamp.kind = FP_FILE_REGULAR;
        stamp.size = strtoull(text, &text, 10);
        stamp.modified_ns = strtoll(text, &text, 10);
        stamp.changed_ns = strtoll(text, &text, 10);
        stamp.device = strtoull(text, &text, 10);
        stamp.identity = strtoull(text, &text, 10);
    }
    return stamp;
}

/* The stamp is written last. If a crash leaves an older one, a save after recovery only asks a
 * needless question. */
static void write_copy(recovery_store *store, const fp_level *level, fp_save *save,
                       fp_message *failure) {
    fp_level kept = *level;
    kept.source = store->origin.keeps_cells ? NULL : kept.source;
    const char *own = store->own.path.text;
    recovery_origin *origin = &store->origin;
    if (make_own_folder(store, failure) &&
        fp_save_file(file_in(own, origin_name).text, write_text, origin->path.text, NULL,
                     failure) &&
        fp_save_file(file_in(own, title_name).text, write_text, origin->title.text, NULL,
                     failure) &&
        fp_save_level(&kept, file_in(own, copy_name).text, save, failure) &&
        fp_save_file(file_in(own, stamp_name).text, write_stamp, origin, NULL, failure)) {
        failure->text[0] = '\0';
    }
}

static void write_in_background(worker *self, void *data) {
    recovery_store *store = data;
    write_copy(store, self->level,
               &(fp_save){.progress = worker_progress, .progress_context = self},
               &store->job_failure);
}

static void collect(recovery_store *store, double deadline) {
    if (worker_collect(&store->worker, deadline)) {
        store->failure =
            store->storage_failure.text[0] != '\0' ? store->storage_failure : store->job_failure;
    }
}

double recovery_tick(recovery_store *store, const document *doc, const recovery_origin *origin,
                     double now) {
    const double soon = store->worker.mode == FP_TASK_SLICED ? 0 : 0.1;
    collect(store, 0);
    if (store->worker.task != NULL) {
        return soon;
    }
    if (origin == NULL) {
        remove_folder(&store->own);
        store->has_tried = false;
        return INFINITY;
    }
    /* A dialog's preview, such as a generated maze, would replace work that Cancel brings back. */
    const bool is_preview = doc->holds_open_edit && document_has_open_edit(doc);
    if (store->root.text[0] == '\0' || is_preview ||
        (store->has_tried && store->worker.revision == doc->revision &&
         store->origin.keeps_cells == origin->keeps_cells &&
         strcmp(store->origin.title.text, origin->title.text) == 0)) {
        return INFINITY;
    }
    if (now < store->written_at + interval_seconds) {
        return store->written_at + interval_seconds - now;
    }
    store->written_at = now;
    store->origin = *origin;
    store->has_tried = true;
    if (!document_update_copy(doc, &store->worker.level, &store->worker.revision) ||
        !worker_start(&store->worker, write_in_background, store)) {
        fp_fail(&store->job_failure, "out of memory");
        store->failure = store->job_failure;
    }
    return soon;
}

bool recovery_flush(recovery_store *store, const document *doc, const recovery_origin *origin,
                    double now) {
    collect(store, INFINITY);
    store->written_at = -INFINITY;
    recovery_tick(store, doc, origin, now);
    collect(store, INFINITY);
    return store->job_failure.text[0] == '\0';
}

void recovery_report_storage(recovery_store *store, const char *problem) {
    fp_fail(&store->storage_failure, "%s", problem);
    store->failure = problem[0] != '\0' ? store->storage_failure : store->job_failure;
}

static void clear_leftovers(recovery_store *store) {
    while (store->leftover_count > 0) {
        fp_level_destroy(store->leftovers[--store->leftover_count].preview);
    }
}

void recovery_stop(recovery_store *store, const document *doc, const recovery_origin *origin) {
    worker_stop(&store->worker);
    if (origin == NULL) {
        remove_folder(&store->own);
    } else if (store->root.text[0] != '\0') {
        store->origin = *origin;
        write_copy(store, doc->level, NULL, &store->failure);
    }
    release(&store->own);
    clear_leftovers(store);
    free(store->leftovers);
}

bool leftover_lock(const char *folder, recovery_folder *locked) {
    *locked = (recovery_folder){fp_filepath_of(folder), NULL};
    return fp_file_exists(leftover_level_path(folder).text) &&
           fp_folder_lock_acquire(folder, &locked->lock) == FP_IO_OK;
}

void leftover_unlock(recovery_folder *locked, bool removes) {
    (removes ? remove_folder : release)(locked);
}

fp_filepath leftover_level_path(const char *folder) {
    return file_in(folder, copy_name);
}

/* Empty if it cannot be read. */
static fp_filepath read_note(const char *folder, const char *name) {
    char *text = NULL;
    size_t size = 0;
    if (fp_file_read(file_in(folder, name).text, sizeof(fp_filepath), &text, &size) != FP_IO_OK) {
        return (fp_filepath){""};
    }
    const fp_filepath note = fp_filepath_of(text);
    free(text);
    return note;
}

recovery_origin leftover_origin(const char *folder) {
    fp_filepath stamp = read_note(folder, stamp_name);
    recovery_origin origin = {read_note(folder, title_name), read_note(folder, origin_name),
                              parse_stamp(stamp.text), false};
    if (origin.title.text[0] == '\0') {
        origin.title = fp_filepath_of(
            origin.path.text[0] != '\0' ? fp_filepath_name(origin.path.text) : "untitled");
    }
    return origin;
}

/* Keeps every nth cell, so that no side is longer than PREVIEW_SIDE. */
static bool scale_down(fp_level *level) {
    const int32_t width = fp_map_width(level->map);
    const int32_t height = fp_map_height(level->map);
    const int32_t step = (greater(width, height) - 1) / PREVIEW_SIDE + 1;
    fp_map *scaled = NULL;
    if (fp_map_create(fp_map_grid(level->map), (width - 1) / step + 1, (height - 1) / step + 1,
                      &scaled) != FP_OK) {
        return false;
    }
    for (int32_t y = 0; y < height; y += step) {
        for (int32_t x = 0; x < width; x += step) {
            fp_map_set(scaled, (fp_cell){x / step, y / step},
                       fp_map_get(level->map, (fp_cell){x, y}));
        }
    }
    fp_map_destroy(level->map);
    level->map = scaled;
    return true;
}

static leftover read_leftover(const char *folder) {
    const fp_filepath path = leftover_level_path(folder);
    leftover found = {.folder = fp_filepath_of(folder),
                      .origin = leftover_origin(folder),
                      .written_ns = fp_file_stamp_of(path.text).modified_ns};
    fp_opened opened = {0};
    fp_message ignored = {""};
    if (fp_open(path.text, &(fp_open_request){.survives_source = true}, &opened, &ignored)) {
        found.width = fp_map_width(opened.level->map);
        found.height = fp_map_height(opened.level->map);
        if (scale_down(opened.level)) {
            found.preview = opened.level;
            opened.level = NULL;
        }
    }
    fp_opened_free(&opened);
    return found;
}

typedef struct leftover_listing {
    recovery_store *store;
    bool out_of_memory;
} leftover_listing;

static bool add_leftover(void *context, const char *name) {
    leftover_listing *listing = context;
    recovery_store *store = listing->store;
    const fp_filepath folder = file_in(store->root.text, name);
    /* In a page every lock is free, so the editor's own folder is told by its name. */
    const bool is_own = store->own.lock != NULL && strcmp(folder.text, store->own.path.text) == 0;
    recovery_folder locked;
    if (is_own || !leftover_lock(folder.text, &locked)) {
        return true;
    }
    release(&locked);
    leftover *all =
        grown(store->leftovers, &store->leftover_capacity, store->leftover_count + 1, sizeof *all);
    listing->out_of_memory = all == NULL;
    if (all != NULL) {
        store->leftovers = all;
        all[store->leftover_count++] = read_leftover(folder.text);
    }
    return all != NULL;
}

static int newest_first(const void *first, const void *second) {
    const int64_t a = ((const leftover *)first)->written_ns;
    const int64_t b = ((const leftover *)second)->written_ns;
    return (a < b) - (a > b);
}

bool recovery_list_leftovers(recovery_store *store) {
    leftover_listing listing = {store, false};
    /* The worker may be making the editor's own folder. */
    collect(store, INFINITY);
    clear_leftovers(store);
    if (store->root.text[0] != '\0') {
        fp_folder_list(store->root.text, add_leftover, &listing);
    }
    if (store->leftover_count > 0) {
        qsort(store->leftovers, store->leftover_count, sizeof *store->leftovers, newest_first);
    }
    return !listing.out_of_memory;
}
