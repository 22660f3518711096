/* A copy of unsaved work, for after a crash. Each editor has a folder of its own and holds a lock
 * on it, so a folder whose lock is free belongs to an editor that has died. */
#ifndef MODEL_RECOVERY_H
#define MODEL_RECOVERY_H

#include "base/worker.h"
#include "document/document.h"

#include <platform/files.h>
#include <platform/folders.h>

typedef struct recovery_folder {
    fp_path path;
    fp_folder_lock *lock; /* NULL if there is no folder */
} recovery_folder;

/* The file that a level came from, and which version of it. */
typedef struct recovery_origin {
    fp_path path;
    fp_file_stamp stamp; /* all zeros if unknown */
    bool keeps_cells;    /* the copy has them even if the level is linked */
} recovery_origin;

typedef struct recovery_store {
    fp_path root; /* empty to keep no copies */
    recovery_folder own, orphan;
    worker worker;
    recovery_origin origin;
    double written_at;
    bool has_tried; /* to write the worker's revision */
    fp_message job_failure, storage_failure;
    fp_message failure; /* why there is no copy; empty while all is well */
} recovery_store;

/* Sets `failure` at once if the folder cannot be written. With no folder it keeps no copies. */
void recovery_start(recovery_store *store, const char *state_folder, fp_task_mode mode);

/* Writes the copy if it is due or, if `origin` is NULL because all is saved, removes it. Returns
 * how long until it should be called again. */
double recovery_tick(recovery_store *store, const document *doc, const recovery_origin *origin,
                     double now);

/* The same, without waiting for the interval to pass or for a later call to finish the copy. */
void recovery_flush(recovery_store *store, const document *doc, const recovery_origin *origin,
                    double now);

/* For a host that takes the files elsewhere, as a page does: why it could not, or "". */
void recovery_report_storage(recovery_store *store, const char *problem);

/* Leaves an up-to-date copy behind or, if `origin` is NULL, none. */
void recovery_stop(recovery_store *store, const document *doc, const recovery_origin *origin);

/* Claims a dead editor's copy. */
bool recovery_find_orphan(recovery_store *store, fp_path *copy);
recovery_origin recovery_orphan_origin(const recovery_store *store);

/* Each ends the claim: the copy becomes this editor's, is deleted, or waits for the next start. */
void recovery_adopt_orphan(recovery_store *store);
void recovery_discard_orphan(recovery_store *store);
void recovery_leave_orphan(recovery_store *store);

#endif
