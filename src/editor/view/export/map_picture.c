#include "export/map_picture.h"

#include "app.h"
#include "canvas/color_key.h"
#include "canvas/comparison.h"
#include "export/png_writer.h"
#include "layers/layers.h"
#include "search/narration.h"
#include "search/shadings.h"
#include "update/playback.h"
#include "update/source.h"

#include <level/message.h>
#include <platform/process.h>

#include <math.h>
#include <stdlib.h>

/* In points. The panes share theirs as they do in the window. */
typedef struct picture_parts {
    rect panes, table, key;
} picture_parts;

/* A picture's colour key: the window's, and the terrain, which the window lists in a panel. */

enum {
    KEY_MARGIN = 10,
    KEY_PADDING = 4,
    KEY_ROW = 22,
    SWATCH = 14,
    KEY_GAP = 12,
    WIDEST_KEY = 320
};

static int run_terrain(picture_job *job, rect area) {
    ui *gui = &job->gui;
    rect row = {0};
    int height = 0;
    for (size_t i = 0; i < job->terrain.count; i++) {
        const key_entry *entry = &job->terrain.entries[i];
        fp_message label = {""};
        fp_message_add(&label, "%.80s: %s", entry->name, key_cost_text(entry).text);
        const int width = lesser(SWATCH + 7 + ui_text_width(gui, TEXT_SMALL, label.text),
                                 lesser(area.w, WIDEST_KEY));
        if (width > row.w) {
            row = (rect){area.x, area.y + height, area.w, KEY_ROW};
            height += KEY_ROW;
        }
        rect key = cut_left(&row, width + KEY_GAP);
        const rect swatch = inset(cut_left(&key, SWATCH), 0, (KEY_ROW - SWATCH) / 2);
        ui_box(gui, inset(swatch, -1, -1), gui->colors.dim);
        ui_box(gui, swatch,
               kind_color(app_theme(job->program), job->program->ed->doc.level, entry->kind));
        cut_left(&key, 6);
        ui_text(gui, key, TEXT_SMALL, ALIGN_LEFT, gui->colors.text, label.text);
    }
    return height;
}

/* While any of the compared searches goes on, its marks need their keys. */
static search_moment longest_search(const editor *ed, const playback *play) {
    size_t longest = 0;
    for (size_t pane = 1; pane < ed->pane_count; pane++) {
        longest = editor_recording(ed, pane)->steps > editor_recording(ed, longest)->steps
                      ? pane
                      : longest;
    }
    return moment_at(ed, play, longest);
}

static int marks_height(picture_job *job, layer_set layers, const playback *play, int width) {
    const editor *ed = job->program->ed;
    return color_key_height(&job->gui, app_theme(job->program), ed, longest_search(ed, play),
                            layers, &(color_source){.shading = shading_at(ed->shading)}, width);
}

/* Enough for every frame of an animation. */
static int picture_key_height(picture_job *job, layer_set layers, int width) {
    const rect area = {0, 0, width - 2 * KEY_MARGIN, 0};
    const int marks = job->options->kind == PICTURE_ANIMATION
                          ? greater(marks_height(job, layers, &(playback){.step = 0}, area.w),
                                    marks_height(job, layers, &(playback){.at_end = true}, area.w))
                          : marks_height(job, layers, &job->moment, area.w);
    return run_terrain(job, area) + marks + 2 * KEY_PADDING;
}

static void draw_picture_key(picture_job *job, layer_set layers, const playback *play, rect area) {
    const editor *ed = job->program->ed;
    area = inset(area, KEY_MARGIN, KEY_PADDING);
    cut_top(&area, run_terrain(job, area));
    draw_color_key(&job->gui, app_theme(job->program), ed, longest_search(ed, play), layers,
                   &job->caches[ed->active_pane].source, area);
}

/* The size of the picture, and where its parts go. */

/* In points. A caption needs a pane of LEAST_WIDTH. */
enum { WINDOW_WIDTH = 1400, WINDOW_HEIGHT = 900, LEAST_WIDTH = 400, LEAST_MAP = 16 };

static layer_set picture_layers(const picture_job *job) {
    const picture_options *options = job->options;
    return with_layer(options->has_layers ? options->layers : editor_layers(job->program->ed),
                      LAYER_COORDINATES, options->rulers);
}

static picture_parts picture_parts_of(const picture_job *job) {
    const picture_layout *layout = &job->layout;
    picture_parts parts = {.panes = {0, 0, (int)ceil(layout->width / layout->scale),
                                     (int)ceil(layout->height / layout->scale)}};
    parts.key = cut_bottom(&parts.panes, layout->key_height);
    parts.table = cut_bottom(&parts.panes, comparison_height(job->program->ed));
    return parts;
}

/* Of each pane, in pixels. */
static rect map_room(const picture_job *job) {
    const editor *ed = job->program->ed;
    rect pane = pane_area(picture_parts_of(job).panes, 0, ed->pane_count);
    cut_top(&pane, CAPTION_HEIGHT);
    return area_within_rulers(ed->doc.level->map, picture_layers(job), job->layout.scale,
                              ui_pixel_rect(&job->gui, pane));
}

/* In pixels: room for the badge of a start or a goal at the map's edge. */
static double margin_at(double zoom, double scale) {
    return fmax(10 * scale, fmin(zoom * 0.2, 15 * scale));
}

static camera fitted_camera(const fp_map *map, rect room, double scale) {
    /* Fitted in points, so that the limit on a fitted cell's size grows with the picture. */
    camera view = {.width = (int)(room.w / scale), .height = (int)(room.h / scale)};
    camera_fit(&view, map);
    const int margins = (int)(2 * margin_at(view.zoom, 1));
    view.width -= lesser(margins, view.width / 8);
    view.height -= lesser(margins, view.height / 8);
    camera_fit(&view, map);
    return (camera){
        .centre = view.centre, .zoom = view.zoom * scale, .width = room.w, .height = room.h};
}

static camera aim_camera(const picture_job *job, rect room) {
    const editor *ed = job->program->ed;
    const camera *shown = &ed->camera;
    if (!job->options->keeps_camera || shown->fitted) {
        return fitted_camera(ed->doc.level->map, room, job->layout.scale);
    }
    const double growth = fmin((double)room.w / shown->width, (double)room.h / shown->height);
    return (camera){
        .centre = shown->centre, .zoom = shown->zoom * growth, .width = room.w, .height = room.h};
}

/* Along one axis: narrows the camera to the map. Returns the pixels that it no longer needs. */
static int crop_axis(double *centre, int pixels, double map_centre, double map_extent, double pitch,
                     double margin) {
    const double reach = map_extent / 2 + margin / pitch;
    const double from = fmax(*centre - pixels / 2.0 / pitch, map_centre - reach);
    const double to = fmin(*centre + pixels / 2.0 / pitch, map_centre + reach);
    if (from >= to) {
        return 0;
    }
    *centre = (from + to) / 2;
    return greater(pixels - (int)ceil((to - from) * pitch), 0);
}

static void crop(picture_job *job) {
    const editor *ed = job->program->ed;
    const fp_map *map = ed->doc.level->map;
    picture_layout *layout = &job->layout;
    camera *view = &layout->view;
    const int columns = ed->pane_count > 1 ? 2 : 1;
    const int rows = ed->pane_count > 2 ? 2 : 1;
    const point pitch = projection_of_size(fp_map_grid(map), view->zoom).pitch;
    const point middle = fitted_camera(map, (rect){0, 0, 1, 1}, 1).centre;
    const point extent = map_extent(map);
    const double margin = margin_at(view->zoom, layout->scale);
    const int least = lesser(layout->width, (int)(LEAST_WIDTH * layout->scale) * columns);
    layout->width -=
        columns * crop_axis(&view->centre.x, view->width, middle.x, extent.x, pitch.x, margin);
    layout->height -=
        rows * crop_axis(&view->centre.y, view->height, middle.y, extent.y, pitch.y, margin);
    layout->width = greater(layout->width, least);
}

/* The largest size that the picture may have. If the options give none, a picture of the part in
 * view has the size that it has in the window. */
static picture_layout bounds_of(const picture_job *job) {
    const picture_options *options = job->options;
    const editor *ed = job->program->ed;
    const int columns = ed->pane_count > 1 ? 2 : 1;
    const int rows = ed->pane_count > 2 ? 2 : 1;
    if (options->width > 0 || options->height > 0) {
        const int width = options->width > 0 ? options->width : MOST_PICTURE_SIDE;
        const int height = options->height > 0 ? options->height : MOST_PICTURE_SIDE;
        const double scale =
            options->width > 0 && options->height > 0
                ? fmin((double)width / WINDOW_WIDTH, (double)height / WINDOW_HEIGHT)
            : options->width > 0 ? (double)width / WINDOW_WIDTH
                                 : (double)height / WINDOW_HEIGHT;
        return (picture_layout){.width = width, .height = height, .scale = fmax(1, scale)};
    }
    if (options->whole_window) {
        return (picture_layout){.width = WINDOW_WIDTH, .height = WINDOW_HEIGHT, .scale = 1};
    }
    const rect usual = options->keeps_camera && !ed->camera.fitted
                           ? (rect){0, 0, ed->camera.width, ed->camera.height}
                       : options->kind == PICTURE_ANIMATION ? (rect){0, 0, 800, 600}
                       : columns > 1                        ? (rect){0, 0, 760, 600}
                                                            : (rect){0, 0, 1400, 1000};
    return (picture_layout){.width = usual.w * columns,
                            .height = (usual.h + CAPTION_HEIGHT) * rows + comparison_height(ed),
                            .scale = 1};
}

bool picture_lay_out(picture_job *job, fp_message *message) {
    const picture_options *options = job->options;
    const picture_layout bounds = bounds_of(job);
    const bool is_given = options->width > 0 && options->height > 0;
    picture_layout *layout = &job->layout;
    *layout = bounds;
    if (options->whole_window) {
        return !options->as_svg ||
               fp_fail(message, "the whole window can be a PNG or a GIF, but not an SVG");
    }
    picture_begin(job, &(surface){0}, bounds.scale);
    /* A cropped picture is narrower, so its colour key may need another line. That takes room from
     * the map, and the layout is tried again.
     */
    for (int key_height = 0;;) {
        *layout = bounds;
        layout->key_height = key_height;
        layout->height += options->width > 0 || options->height > 0 ? 0 : key_height;
        const rect room = map_room(job);
        if (room.w < LEAST_MAP || room.h < LEAST_MAP) {
            return fp_fail(
                message,
                "%dx%d pixels leave the map no room beside its captions, table and colour key",
                bounds.width, bounds.height);
        }
        layout->view = aim_camera(job, room);
        if (options->crops || !is_given) {
            crop(job);
        }
        const int needed = options->color_key ? picture_key_height(job, picture_layers(job),
                                                                   picture_parts_of(job).key.w)
                                              : 0;
        if (needed <= key_height) {
            return true;
        }
        key_height = needed;
    }
}

/* Drawing. */

/* With more in view, an SVG holds the map as pixels, so that its size does not grow with the map's.
 */
enum { MOST_VECTOR_CELLS = 5000 };

static bool suits_shapes(const camera *view, const fp_map *map) {
    const grid_projection projection = camera_projection(view, fp_map_grid(map));
    const cell_box in_view =
        cells_between(&projection, (point){0, 0}, (point){view->width, view->height});
    return projection.size >= SHAPE_ZOOM &&
           box_area(box_overlap(map_box(map), in_view)) <= MOST_VECTOR_CELLS;
}

static bool embed_scene(picture_job *job, scene view, rect pixels) {
    surface drawn;
    view.target = &drawn;
    const bool whole = surface_create(&drawn, pixels.w, pixels.h) &&
                       scene_draw(&view, drawn.clip, INFINITY) &&
                       embed_png(&drawn, &job->gui.target, pixels.x, pixels.y, job->save);
    free(drawn.pixels);
    return whole;
}

static bool draw_pane(picture_job *job, const playback *play, size_t pane, rect area,
                      double share) {
    const double slice_seconds = 0.01;
    const editor *ed = job->program->ed;
    const fp_map *map = ed->doc.level->map;
    const rect pixels = ui_pixel_rect(&job->gui, area);
    const rect within = area_within_rulers(map, picture_layers(job), job->gui.scale, pixels);
    camera framed = job->layout.view;
    camera_resize(&framed, map, within.w, within.h);
    ui_set_clip(&job->gui, area);
    scene view = {.ed = ed,
                  .pane = pane,
                  .camera = &framed,
                  .play = play,
                  .layers = picture_layers(job),
                  .colors = app_theme(job->program),
                  .letters = job->gui.letters,
                  .target = &job->gui.target,
                  .density = 1,
                  .scale = job->gui.scale,
                  .cache = &job->caches[pane]};
    bool going = color_cache_follow(view.cache, ed, pane, moment_at(ed, play, pane), view.layers,
                                    view.colors);
    while (going && view.cache->stale_count > 0) {
        color_cache_refresh(view.cache, view.cache->box, false, fp_clock_seconds() + slice_seconds);
        going = fp_save_progress(job->save, share);
    }
    if (view.target->vector != NULL &&
        (editor_shows_art(ed, view.layers) || !suits_shapes(&framed, map))) {
        return going && embed_scene(job, view, pixels);
    }
    return going && scene_draw(&view, pixels, INFINITY);
}

bool picture_draw(picture_job *job, const playback *play, double share) {
    app *program = job->program;
    const editor *ed = program->ed;
    if (job->options->whole_window) {
        playback_show(program->model, *play);
        while (app_draw(program, &job->canvas) == 0) {
        }
        return true;
    }
    ui *gui = &job->gui;
    const picture_parts parts = picture_parts_of(job);
    picture_begin(job, &job->canvas, job->layout.scale);
    ui_fill(gui, gui->window, gui->colors.panel);
    bool going = true;
    for (size_t pane = 0; going && pane < ed->pane_count; pane++) {
        rect part = pane_area(parts.panes, pane, ed->pane_count);
        ui_set_clip(gui, part);
        draw_caption(gui, ed, play, pane, cut_top(&part, CAPTION_HEIGHT), false);
        going = draw_pane(job, play, pane, part, share);
    }
    ui_set_clip(gui, gui->window);
    draw_comparison(gui, ed, parts.table);
    if (going && job->options->color_key) {
        draw_picture_key(job, picture_layers(job), play, parts.key);
    }
    return going && fp_save_progress(job->save, share);
}
