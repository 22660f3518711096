/* Copies of unsaved work on disk, for after a crash. Each editor writes only to a folder of its own
 * and holds a lock on it. A folder whose lock is free is a leftover of an editor that has ended.
 *
 * A folder holds "level.json" and three notes, any of which an older release may not have written:
 * "origin" (the path of the level's file), "stamp" (that file's version) and "title". */
#ifndef MODEL_RECOVERY_STORE_H
#define MODEL_RECOVERY_STORE_H

#include "base/worker.h"
#include "document/document.h"

#include <platform/files.h>

typedef struct recovery_folder {
    fp_filepath path;
    fp_folder_lock *lock; /* NULL if there is no folder */
} recovery_folder;

/* What a level is called, and which version of which file it came from. */
typedef struct recovery_origin {
    fp_filepath title;
    fp_filepath path;    /* empty if the level has no file */
    fp_file_stamp stamp; /* all zeros if unknown */
    bool keeps_cells;    /* the copy has the cells even if the level has a source */
} recovery_origin;

typedef struct leftover {
    fp_filepath folder;
    recovery_origin origin;
    int64_t written_ns; /* since 1970 */
    int32_t width, height;
    /* NULL if the copy cannot be read. A large map is scaled down, and its routes are not. */
    fp_level *preview;
} leftover;

typedef struct recovery_store {
    fp_filepath root; /* empty to keep no copies */
    recovery_folder own;
    worker worker;
    recovery_origin origin;
    double written_at;
    bool has_tried; /* to write the worker's revision */
    fp_message job_failure, storage_failure;
    fp_message failure;  /* why there is no copy; empty while all is well */
    leftover *leftovers; /* as last listed, the newest first */
    size_t leftover_count, leftover_capacity;
} recovery_store;

/* Sets `failure` at once if the folder cannot be written. With no folder it keeps no copies. */
void recovery_start(recovery_store *store, const char *state_folder, fp_task_mode mode);

/* Writes the copy if it is due or, if `origin` is NULL because all is saved, removes it. Returns
 * how long until it should be called again. */
double recovery_tick(recovery_store *store, const document *doc, const recovery_origin *origin,
                     double now);

/* The same, but at once, and it waits for the write. False if that has failed. */
bool recovery_flush(recovery_store *store, const document *doc, const recovery_origin *origin,
                    double now);

/* For a page, which copies the folder to the browser's storage: why that failed, or "". */
void recovery_report_storage(recovery_store *store, const char *problem);

/* Leaves an up-to-date copy behind or, if `origin` is NULL, none. */
void recovery_stop(recovery_store *store, const document *doc, const recovery_origin *origin);

/* Fills `leftovers`, and keeps no lock on them. False when out of memory. */
bool recovery_list_leftovers(recovery_store *store);

/* Locks a leftover. False if it is gone, or another editor has the lock. */
bool leftover_lock(const char *folder, recovery_folder *locked);

/* Unlocks it and, with `removes`, first deletes it. */
void leftover_unlock(recovery_folder *locked, bool removes);

fp_filepath leftover_level_path(const char *folder);
recovery_origin leftover_origin(const char *folder);

#endif
