#include "trace/replay.h"

#include <level/message.h>
#include <level/solve.h>

enum { EXPANSIONS_BETWEEN_REPORTS = 64 };

typedef struct replay_job {
    const fp_replay_format *format;
    fp_replay replay;
} replay_job;

static bool report_progress(const fp_replay *replay) {
    const uint64_t done = fp_search_expanded(replay->search);
    return done % EXPANSIONS_BETWEEN_REPORTS != 0 ||
           fp_save_progress(replay->save, (double)done / (double)(replay->expansions + 1));
}

static bool fill(void *context, FILE *out, fp_message *message) {
    replay_job *job = context;
    fp_replay *replay = &job->replay;
    replay->out = out;
    if (!job->format->put_opening(replay)) {
        return false;
    }
    while (fp_search_status(replay->search) == FP_STATUS_SEARCHING && !ferror(out)) {
        const uint64_t before = fp_search_expanded(replay->search);
        if (fp_search_advance(replay->search, 1) == FP_STATUS_OUT_OF_MEMORY) {
            return fp_fail_memory(message, replay->path);
        }
        if (fp_search_expanded(replay->search) > before) {
            const fp_step step = fp_search_last_step(replay->search);
            job->format->put_expansion(replay, &step);
        }
        if (!report_progress(replay)) {
            return false;
        }
    }
    job->format->put_ending(replay, message);
    return true;
}

static bool report_counting(void *save, double share) {
    (void)share;
    return fp_save_progress(save, 0);
}

/* To report progress, the search is first run without writing, which counts its expansions. */
static fp_error begin_search(fp_replay *replay) {
    fp_error error = fp_search_create(&replay->search);
    if (error == FP_OK && replay->save->progress != NULL) {
        error = fp_search_run(replay->search, replay->unit, replay->query, report_counting,
                              replay->save);
        replay->expansions = fp_search_expanded(replay->search);
    }
    return error == FP_OK ? fp_search_begin(replay->search, replay->unit, replay->query) : error;
}

bool fp_replay_save(const fp_replay_format *format, const fp_unit *unit, const fp_query *query,
                    const char *path, fp_save *save, fp_message *message) {
    fp_save plain = {0};
    save = save != NULL ? save : &plain;
    save->outcome = FP_SAVE_FAILED;
    replay_job job = {format, {.unit = unit, .query = query, .path = path, .save = save}};
    const bool saved = fp_succeeded(begin_search(&job.replay), path, message) &&
                       fp_save_file(path, fill, &job, save, message);
    if (saved && message->text[0] != '\0') {
        save->outcome = FP_SAVE_HUGE;
    }
    fp_search_destroy(job.replay.search);
    return saved;
}
