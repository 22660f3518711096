/* Work that the user waits for, such as a save or a fill. A quick job ends before job_start
 * returns. A long one shows its progress, and until it ends the editor takes no input but Cancel,
 * so the job may use the level without a copy. */
#ifndef MODEL_JOB_H
#define MODEL_JOB_H

#include "state/state.h"

typedef struct job_def {
    const char *title;
    /* A job that changes the level or draws takes turns with the window. Any other gets a thread.
     */
    bool takes_turns;
    fp_task_fn *run;
    void (*end)(editor *ed, void *data);
} job_def;

/* Both functions get the same copy of `data`. */
void job_start(editor *ed, const job_def *def, const void *data, size_t size);

/* Gives the job until the clock passes `deadline`. True if one is still running. */
bool job_advance(editor *ed, double deadline);

void job_cancel(editor *ed);

#endif
