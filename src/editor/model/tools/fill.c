#include "state/feedback.h"
#include "state/job.h"

typedef struct fill_job {
    document *doc;
    fp_cell seed;
    uint8_t kind;
    bool whole;
} fill_job;

static void run_fill(fp_task *task, void *data) {
    fill_job *job = data;
    job->whole = raster_fill(job->doc, job->seed, job->kind, task);
}

static void end_fill(editor *ed, void *data) {
    const fill_job *job = data;
    if (job->whole) {
        document_commit(&ed->doc);
    } else {
        document_roll_back(&ed->doc);
        editor_tell(ed, "Cancelled. The map is as it was.");
    }
}

static void begin_fill(editor *ed, gesture *drag) {
    static const job_def filling = {"Filling", true, run_fill, end_fill};
    const fill_job job = {.doc = &ed->doc, .seed = drag->origin, .kind = drag->tip.kind};
    job_start(ed, &filling, &job, sizeof job);
}

const tool fill_tool = {.name = "Fill",
                        .key = 'f',
                        .icon = "\ue23a",
                        .hint = "Click to repaint a region of one terrain",
                        .paints = true,
                        .press = begin_fill};
