#include "export/still.h"

#include "export/png_writer.h"
#include "export/render.h"
#include "export/worksheet/worksheet.h"
#include "svg.h"

#include <formats/overwrite.h>
#include <level/message.h>

static bool draw_still(picture_job *job) {
    if (is_sheet(job->options->kind)) {
        worksheet_draw(job);
        return fp_save_progress(job->save, 0);
    }
    return picture_draw(job, &job->moment, 0);
}

bool write_still(void *context, FILE *out, fp_message *message) {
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
