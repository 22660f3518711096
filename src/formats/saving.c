#include <formats/saving.h>

#include "common/sink.h"

#include <formats/format.h>
#include <level/message.h>
#include <platform/files.h>
#include <stdio.h>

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

typedef struct level_job {
    const fp_format *format;
    const fp_level *level;
    fp_sink sink;
} level_job;

static bool fill_level(void *context, FILE *out, fp_message *message) {
    level_job *job = context;
    job->sink.out = out;
    return job->format->write(job->level, &job->sink, message);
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
