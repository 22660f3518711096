#include "state/job.h"

#include "state/feedback.h"

#include <platform/clock.h>

#include <stdlib.h>
#include <string.h>

/* A pause this short is not worth a dialog, and input that comes in it is kept. */
static const double quiet_seconds = 0.2;

/* A page that pauses holds up the browser's own scrolling and typing too. */
static const double quiet_page_seconds = 0.025;

void job_start(editor *ed, const job_def *def, const void *data, size_t size) {
    void *copy = malloc(size);
    fp_task *task = copy == NULL
                        ? NULL
                        : fp_task_start(def->takes_turns ? FP_TASK_SLICED : ed->host.task_mode,
                                        def->run, memcpy(copy, data, size));
    if (task == NULL) {
        free(copy);
        ed->waiting.kind = INTENT_NONE;
        editor_report_out_of_memory(ed);
        return;
    }
    ed->job = (editor_job){.task = task, .title = def->title, .end = def->end, .data = copy};
    ed->hover.on_map = ed->panning = false;
    const double quiet = ed->host.page != NULL ? quiet_page_seconds : quiet_seconds;
    job_advance(ed, ed->host.shows_every_job ? 0 : fp_clock_seconds() + quiet);
}

bool job_advance(editor *ed, double deadline) {
    const editor_job job = ed->job;
    if (job.task == NULL) {
        return false;
    }
    ed->needs_frame = true;
    if (fp_task_wait(job.task, deadline)) {
        fp_task_destroy(job.task);
        ed->job = (editor_job){0};
        job.end(ed, job.data);
        free(job.data);
    }
    return ed->job.task != NULL;
}

void job_cancel(editor *ed) {
    if (ed->job.task != NULL) {
        fp_task_cancel(ed->job.task);
    }
}
