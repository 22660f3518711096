#include "picture.h"

#include "parts.h"
#include <level/message.h>

#include <math.h>
#include <png.h>
#include <stdlib.h>

static void draw_panes(const studio *set) {
    app *program = set->program;
    editor *ed = program->ed;
    ui *gui = &program->gui;
    ui_begin(gui, &set->canvas, &(input){0});
    gui->inert = true;
    gui->colors = app_theme(program)->window;
    ui_fill(gui, gui->window, gui->colors.panel);
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        rect part = column_of(gui->window, pane, ed->pane_count);
        ui_set_clip(gui, part);
        draw_caption(program, pane, cut_top(&part, CAPTION_HEIGHT), false);
        const rect pixels = ui_pixel_rect(gui, part);
        ed->view.width = greater(pixels.w, 1);
        ed->view.height = greater(pixels.h, 1);
        if (ed->view.fitted || !set->options->keeps_camera) {
            camera_fit(&ed->view, ed->doc.level->map);
        }
        ui_set_clip(gui, part);
        draw_pane(program, pane, pixels, INFINITY);
    }
}

void studio_draw(const studio *set) {
    if (!set->options->whole_window) {
        draw_panes(set);
        return;
    }
    while (app_draw(set->program, &set->canvas) == 0) {
    }
}

static bool write_still(void *context, FILE *out, fp_message *message) {
    const studio *set = context;
    const surface *canvas = &set->canvas;
    studio_draw(set);
    for (size_t i = 0; i < canvas->pitch * (size_t)canvas->height; i++) {
        canvas->pixels[i] |= 0xFF000000U;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)canvas->width,
                       .height = (png_uint_32)canvas->height,
                       .format = PNG_FORMAT_BGRA};
    return png_image_write_to_stdio(&image, out, 0, canvas->pixels, 0, NULL) ||
           fp_fail(message, "%s: %s", set->path, image.message);
}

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

bool picture_save(app *program, const picture_options *options, const char *path,
                  fp_message *message) {
    editor *ed = program->ed;
    const bool animated = fp_path_has_extension(path, ".gif");
    if (animated && !playback_is_whole(ed)) {
        return fp_fail(message, "%s: an animation shows the whole search, which has not ended yet",
                       path);
    }
    const picture_options size = options->width > 0 ? *options
                                 : options->whole_window
                                     ? (picture_options){.width = 1400, .height = 900}
                                     : suited_to_map(ed, animated);
    studio set = {.program = program, .options = options, .path = path};
    if (!surface_create(&set.canvas, size.width, size.height)) {
        return fp_fail_memory(message, path);
    }
    if (options->whole_window) {
        app_resize(program, size.width, size.height, 1);
    }
    const ui interrupted = program->gui;
    const camera view = ed->view;
    const playback play = ed->play;
    ed->play.travelling = false;
    const bool saved =
        fp_save_file(path, animated ? write_animation : write_still, &set, NULL, message);
    ed->play = play;
    ed->view = view;
    program->gui = interrupted;
    free(set.canvas.pixels);
    return saved;
}
