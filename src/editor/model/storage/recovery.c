#include "storage/recovery.h"

#include <formats/saving.h>
#include <level/message.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const double interval_seconds = 2;
static const char copy_name[] = "level.json";
static const char origin_name[] = "origin";
static const char stamp_name[] = "stamp";

static fp_path file_in(const recovery_folder *folder, const char *name) {
    fp_path path;
    fp_path_join(&path, folder->path.text, name);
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
    if (state_folder[0] == '\0' || !fp_path_join(&store->root, state_folder, "recovery")) {
        fp_fail(&store->failure, "this user has no folder for them");
    } else if (make_own_folder(store, &store->failure)) {
        remove_folder(&store->own);
    }
}

static bool write_origin(void *context, FILE *out, fp_message *message) {
    (void)message;
    fputs(((const recovery_origin *)context)->path.text, out);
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

/* The stamp goes last: with an older one, a save after recovery asks when it need not. */
static void write_copy(recovery_store *store, const fp_level *level, fp_save *save,
                       fp_message *failure) {
    fp_level kept = *level;
    kept.source = store->origin.keeps_cells ? NULL : kept.source;
    if (make_own_folder(store, failure) &&
        fp_save_file(file_in(&store->own, origin_name).text, write_origin, &store->origin, NULL,
                     failure) &&
        fp_save_level(&kept, file_in(&store->own, copy_name).text, save, failure) &&
        fp_save_file(file_in(&store->own, stamp_name).text, write_stamp, &store->origin, NULL,
                     failure)) {
        failure->text[0] = '\0';
    }
}

static void write_in_background(worker *self, void *data) {
    recovery_store *store = data;
    write_copy(store, self->level,
               &(fp_save){.progress = worker_progress, .progress_context = self},
               &store->job_failure);
}

double recovery_tick(recovery_store *store, const document *doc, const recovery_origin *origin,
                     double now) {
    const double soon = store->worker.mode == FP_TASK_SLICED ? 0 : 0.1;
    if (worker_collect(&store->worker, 0)) {
        store->failure =
            store->storage_failure.text[0] != '\0' ? store->storage_failure : store->job_failure;
    }
    if (store->worker.task != NULL) {
        return soon;
    }
    if (origin == NULL) {
        remove_folder(&store->own);
        store->has_tried = false;
        return INFINITY;
    }
    if (store->root.text[0] == '\0' ||
        (store->has_tried && store->worker.revision == doc->revision &&
         store->origin.keeps_cells == origin->keeps_cells)) {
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
        fp_fail(&store->failure, "out of memory");
    }
    return soon;
}

void recovery_flush(recovery_store *store, const document *doc, const recovery_origin *origin,
                    double now) {
    worker_collect(&store->worker, INFINITY);
    store->written_at = -INFINITY;
    recovery_tick(store, doc, origin, now);
    worker_collect(&store->worker, INFINITY);
}

void recovery_report_storage(recovery_store *store, const char *problem) {
    fp_fail(&store->storage_failure, "%s", problem);
    store->failure = problem[0] != '\0' ? store->storage_failure : store->job_failure;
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
    release(&store->orphan);
}

static bool claim_if_orphaned(void *context, const char *name) {
    recovery_store *store = context;
    recovery_folder *orphan = &store->orphan;
    return !(fp_path_join(&orphan->path, store->root.text, name) &&
             fp_file_exists(file_in(orphan, copy_name).text) &&
             fp_folder_lock_acquire(orphan->path.text, &orphan->lock) == FP_IO_OK);
}

bool recovery_find_orphan(recovery_store *store, fp_path *copy) {
    if (store->root.text[0] != '\0') {
        fp_folder_list(store->root.text, claim_if_orphaned, store);
    }
    *copy = file_in(&store->orphan, copy_name);
    return store->orphan.lock != NULL;
}

/* NULL if it cannot be read; the caller frees it. */
static char *read_note(const recovery_folder *folder, const char *name) {
    char *text = NULL;
    size_t size = 0;
    return fp_file_read(file_in(folder, name).text, sizeof(fp_path), &text, &size) == FP_IO_OK
               ? text
               : NULL;
}

recovery_origin recovery_orphan_origin(const recovery_store *store) {
    char *path = read_note(&store->orphan, origin_name);
    char *stamp = read_note(&store->orphan, stamp_name);
    const recovery_origin origin = {fp_path_of(path != NULL ? path : ""),
                                    stamp != NULL ? parse_stamp(stamp) : (fp_file_stamp){0}, false};
    free(path);
    free(stamp);
    return origin;
}

void recovery_adopt_orphan(recovery_store *store) {
    worker_collect(&store->worker, INFINITY);
    remove_folder(&store->own);
    store->own = store->orphan;
    store->orphan.lock = NULL;
}

void recovery_discard_orphan(recovery_store *store) {
    remove_folder(&store->orphan);
}

void recovery_leave_orphan(recovery_store *store) {
    release(&store->orphan);
}
