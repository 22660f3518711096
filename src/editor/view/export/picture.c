#include "export/picture.h"

#include "app.h"
#include "export/animation.h"
#include "export/map_picture.h"
#include "export/png_writer.h"
#include "export/worksheet.h"
#include "svg.h"
#include "update/update.h"

#include <formats/overwrite.h>
#include <level/message.h>

#include <stdlib.h>

static bool draw_still(picture_job *job) {
    if (is_sheet(job->options->kind)) {
        worksheet_draw(job);
        return fp_save_progress(job->save, 0);
    }
    return picture_draw(job, &job->moment, 0);
}

/* An fp_fill_fn for a picture_job. */
static bool write_still(void *context, FILE *out, fp_message *message) {
    picture_job *job = context;
    bool whole = false;
    if (job->options->as_svg) {
        svg file;
        job->canvas = svg_begin(&file, out, FP_SVG_OPENING, job->layout.width, job->layout.height,
                                picture_title(job->program->ed));
        whole = draw_still(job) && svg_end(&file);
        job->canvas.vector = NULL;
    } else {
        whole = draw_still(job) && write_png(&job->canvas, out, job->save);
    }
    return whole || fp_fail_memory(message, job->path);
}

static void picture_job_free(picture_job *job) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        color_cache_free(&job->caches[i]);
    }
    free(job->canvas.pixels);
    free(job);
}

/* NULL, with the cause, if the picture cannot be made. */
static picture_job *picture_job_create(app *program, const picture_options *options,
                                       fp_message *cause) {
    picture_job *job = calloc(1, sizeof *job);
    if (job == NULL) {
        fp_fail(cause, "out of memory");
        return NULL;
    }
    job->program = program;
    job->options = options;
    const editor *ed = program->ed;
    job->moment =
        (playback){.step = ed->play.step, .at_end = ed->play.at_end || ed->tab != TAB_WATCH};
    if (options->color_key || is_sheet(options->kind)) {
        terrain_key_make(&job->terrain, ed->doc.level, pane_unit(ed, ed->active_pane));
    }
    if ((options->kind == PICTURE_ANIMATION &&
         !script_make(&job->plan, program->ed, options, cause)) ||
        !(is_sheet(options->kind) ? worksheet_lay_out : picture_lay_out)(job, cause)) {
        picture_job_free(job);
        return NULL;
    }
    return job;
}

bool picture_describe(app *program, const picture_options *options, fp_message *message) {
    const editor *ed = program->ed;
    picture_job *job = picture_job_create(program, options, message);
    if (job == NULL) {
        return false;
    }
    fp_fail(message, "%d × %d pixels", job->layout.width, job->layout.height);
    if (is_sheet(options->kind)) {
        fp_message_add(message, ", in black and white, for the search now chosen");
    } else if (ed->pane_count > 1) {
        fp_message_add(message, ", %u searches and their table", (unsigned)ed->pane_count);
    }
    if (options->kind == PICTURE_ANIMATION) {
        fp_message_add(message, ", %u frames, %.0f seconds", job->plan.frames,
                       script_seconds(&job->plan));
    } else if (options->kind == PICTURE_STILL) {
        fp_message_add(message, ", at step %u",
                       job->moment.at_end ? playback_total(ed) : playback_step(ed));
    }
    picture_job_free(job);
    return true;
}

bool picture_save(app *program, const picture_options *options, const char *path, fp_save *save,
                  fp_message *message) {
    const bool animated = fp_path_has_extension(path, ".gif");
    picture_options named = *options;
    named.kind = animated                  ? PICTURE_ANIMATION
                 : is_sheet(options->kind) ? options->kind
                                           : PICTURE_STILL;
    named.as_svg = fp_path_has_extension(path, ".svg");
    fp_message cause = {""};
    picture_job *job = picture_job_create(program, &named, &cause);
    if (job == NULL) {
        return fp_fail(message, "%s: %s", path, cause.text);
    }
    job->path = path;
    job->save = save;
    if (named.whole_window && !is_sheet(named.kind)) {
        app_resize(program, job->layout.width, job->layout.height, 1);
    }
    const bool saved =
        named.as_svg || surface_create(&job->canvas, job->layout.width, job->layout.height)
            ? fp_save_file(path, animated ? write_animation : write_still, job, save, message)
            : fp_fail_memory(message, path);
    picture_job_free(job);
    return saved;
}
