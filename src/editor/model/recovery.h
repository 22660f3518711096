/* A copy of unsaved work, for after a crash. Each editor has a folder of its own and holds a lock
 * in it, so a folder whose lock is free belongs to an editor that has died. */
#ifndef MODEL_RECOVERY_H
#define MODEL_RECOVERY_H

#include "document.h"
#include "worker.h"
#include <formats/loading.h>
#include <formats/saving.h>
#include <platform/paths.h>

typedef struct shelter {
    fp_path folder; /* empty if there is none */
    int lock;
} shelter;

typedef struct recovery {
    fp_path root; /* empty to keep no copies */
    shelter own, orphan;
    worker helper;
    fp_path origin; /* the file that the level came from */
    uint64_t revision;
    double written_at;
    bool has_copy, wrote;
    fp_message failure;
} recovery;

void recovery_start(recovery *keeper, const char *state_folder);

/* Writes or removes the copy as needed. Returns how long until it should be called again, and sets
 * `failure` if a copy could not be written. */
double recovery_tick(recovery *keeper, document *doc, const char *origin, double now,
                     fp_message *failure);

/* Unless `keep` is set, removes the copy. */
void recovery_stop(recovery *keeper, bool keep);

/* Claims a dead editor's copy, and gives its path and the file that it came from. */
bool recovery_find_orphan(recovery *keeper, fp_path *copy, fp_path *origin);

/* Each ends the claim: the copy becomes this editor's, is deleted, or waits for the next start. */
void recovery_adopt_orphan(recovery *keeper);
void recovery_discard_orphan(recovery *keeper);
void recovery_leave_orphan(recovery *keeper);

#endif
