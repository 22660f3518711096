#include "export/picture.h"

#include "canvas/caption.h"
#include "export/animation.h"
#include "export/still.h"
#include "window_layout.h"

#include <level/message.h>

#include <stdlib.h>

/* As wide as the map needs at the height that shows it whole. */
static picture_options suited_to_map(const editor *ed, bool animated) {
    camera view = {.width = animated ? 800 : 1400, .height = animated ? 600 : 1000};
    const fp_map *map = ed->doc.level->map;
    camera_fit(&view, map);
    const point pitch = projection_of_size(fp_map_grid(map), view.zoom).pitch;
    const double margin = 1.06;
    return (picture_options){
        .width =
            greater((int)((fp_map_width(map) + 0.5) * pitch.x * margin), 400) * (int)ed->pane_count,
        .height = (int)((fp_map_height(map) + 0.5) * pitch.y * margin) + CAPTION_HEIGHT + 8};
}

static void picture_job_free(picture_job *job) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        color_cache_free(&job->caches[i]);
    }
    free(job->canvas.pixels);
    free(job);
}

bool picture_save(app *program, const picture_options *options, const char *path, fp_save *save,
                  fp_message *message) {
    const editor *ed = program->ed;
    const bool animated = fp_path_has_extension(path, ".gif");
    if (animated && !playback_is_whole(ed)) {
        return fp_fail(message, "%s: an animation shows the whole search, which has not ended yet",
                       path);
    }
    const picture_options size = options->width > 0 ? *options
                                 : options->whole_window
                                     ? (picture_options){.width = 1400, .height = 900}
                                     : suited_to_map(ed, animated);
    picture_job *job = calloc(1, sizeof *job);
    if (job == NULL || !surface_create(&job->canvas, size.width, size.height)) {
        free(job);
        return fp_fail_memory(message, path);
    }
    job->program = program;
    job->options = options;
    job->path = path;
    job->save = save;
    if (options->whole_window) {
        resize_window(program, size.width, size.height, 1);
    }
    const bool saved =
        fp_save_file(path, animated ? write_animation : write_still, job, save, message);
    picture_job_free(job);
    return saved;
}
