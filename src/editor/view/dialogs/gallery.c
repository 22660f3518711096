#include "dialogs/gallery.h"

#include "dialogs/frame.h"
#include "files/opening.h"
#include "layers/figures.h"
#include "state/dialog.h"
#include "state/feedback.h"

#include <level/edit.h>

#include <level/places.h>
#include <math.h>

enum { CARD_HEIGHT = 116, PICTURE_WIDTH = 140, CARD_WIDTH = 360 };

static void load_samples(app *program) {
    browser folder = {.extension = ".json"};
    fp_path levels;
    fp_path_join(&levels, program->ed->host.data_folder, "levels");
    if (!browser_enter(&folder, levels.text)) {
        editor_complain(program->model, "%s", folder.problem.text);
    }
    for (size_t i = 0; i < folder.count && program->sample_count < MAX_SAMPLES; i++) {
        sample *added = &program->samples[program->sample_count];
        fp_path_join(&added->path, levels.text, folder.entries[i].name);
        if (fp_level_load(added->path.text, NULL, &added->level, &added->description)) {
            added->description = fp_level_description(added->level);
            program->sample_count++;
        }
    }
    browser_free(&folder);
}

static void draw_route(const surface *target, const grid_projection *projection,
                       const theme *colors, const fp_level *level) {
    const fp_route *route = &level->routes[0];
    const fp_unit_def unit = fp_level_unit_def(level, route->unit);
    const point start = cell_centre(projection, route->start.cell);
    draw_footprint(target, projection, &unit.shape, start,
                   shape_heading(&unit, route->start.heading),
                   (figure_style){colors->start, OPAQUE, 1});
    if (unit.facing.enabled) {
        draw_nose(target, projection->grid,
                  nose_place(projection, &unit, start, route->start.heading), route->start.heading,
                  fmax(projection->size * 0.6, 3), colors->start);
    }
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        surface_disc(target, vertex_of(cell_centre(projection, goals[i])),
                     fmax(projection->size, 5) * 0.6, colors->goal, OPAQUE);
    }
}

static void draw_picture(app *program, rect area, const fp_level *level) {
    const ui *gui = &program->gui;
    const theme *colors = app_theme(program);
    const rect box = ui_pixel_rect(gui, area);
    if (rect_is_empty(rect_overlap(box, gui->target.clip))) {
        return;
    }
    camera view = {.width = box.w, .height = box.h};
    camera_fit(&view, level->map);
    grid_projection projection = camera_projection(&view, fp_map_grid(level->map));
    projection.origin = (point){projection.origin.x + box.x, projection.origin.y + box.y};
    for (int32_t y = 0; y < fp_map_height(level->map); y++) {
        for (int32_t x = 0; x < fp_map_width(level->map); x++) {
            const rgb color = kind_color(colors, level, fp_map_get(level->map, (fp_cell){x, y}));
            fill_cell(&gui->target, &projection, cell_centre(&projection, (fp_cell){x, y}), -0.5,
                      color, OPAQUE);
        }
    }
    for (size_t i = 0; i < level->link_count; i++) {
        draw_arch(&gui->target, &projection, level->links[i].from, level->links[i].to,
                  (arch_style){colors->link, 1.5 * gui->scale, 0, false});
    }
    if (level->route_count > 0) {
        draw_route(&gui->target, &projection, colors, level);
    }
}

static bool run_card(app *program, rect area, const sample *shown) {
    ui *gui = &program->gui;
    const bool clicked = ui_row(gui, area, false);
    area = inset(area, 6, 6);
    draw_picture(program, cut_left(&area, PICTURE_WIDTH), shown->level);
    cut_left(&area, 10);
    const rect clip = gui->clip;
    ui_set_clip(gui, rect_overlap(clip, inset(area, 0, -4)));
    ui_text(gui, cut_top(&area, LINE_HEIGHT), TEXT_BOLD, ALIGN_LEFT, gui->colors.text,
            shown->level->name);
    ui_paragraph(gui, &area, TEXT_SMALL, gui->colors.dim, shown->description.text);
    ui_set_clip(gui, clip);
    return clicked;
}

void gallery_dialog(app *program) {
    ui *gui = &program->gui;
    frame box = dialog_frame(program, "Sample levels", 3 * CARD_WIDTH + 60, 5 * CARD_HEIGHT);
    if (box.fresh && program->sample_count == 0) {
        load_samples(program);
    }
    const size_t columns = (size_t)greater(box.body.w / CARD_WIDTH, 1);
    const sample *chosen = NULL;
    rect rest = ui_scroll_begin(gui, "gallery", box.body);
    rect row = {0};
    ui_begin_group(gui);
    for (size_t i = 0; i < program->sample_count; i++) {
        row = i % columns == 0 ? cut_top(&rest, CARD_HEIGHT) : row;
        if (i == 0 && box.fresh) {
            gui->keyboard.focus = ui_stop_id(gui, column_of(row, 0, columns));
        }
        if (run_card(program, column_of(row, i % columns, columns), &program->samples[i])) {
            chosen = &program->samples[i];
        }
    }
    ui_end_group(gui);
    ui_scroll_end(gui, "gallery", box.body, rest);
    if (dialog_button(program, &box, "Cancel", KEY_ESCAPE)) {
        editor_close_dialog(program->model);
    }
    if (chosen != NULL) {
        request_open(program->model, INTENT_SAMPLE, chosen->path.text);
    }
}
