#include "panels/level/shape_editor.h"

#include "edits/units.h"
#include "layers/figures.h"

#include <math.h>

/* One ring more than the shape has, so that it can always grow. */
static int32_t radius_for(fp_grid grid, const fp_shape *shape) {
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    int32_t radius = 2;
    for (size_t i = fp_shape_offsets(shape, offsets, FP_MAX_SHAPE_CELLS); i-- > 0;) {
        radius = greater(radius, fp_grid_ring(grid, offsets[i]) + 1);
    }
    return radius;
}

static void follow_pointer(app *program, const grid_projection *projection, const fp_shape *shape) {
    const ui *gui = &program->gui;
    const fp_cell cell =
        cell_at(projection, (point){gui->pointer.x * gui->scale, gui->pointer.y * gui->scale});
    const fp_offset offset = fp_grid_between(projection->grid, (fp_cell){0, 0}, cell);
    if (gui->event.kind == INPUT_PRESS && gui->event.button == BUTTON_LEFT) {
        begin_drawing_shape(program->model);
        program->shape_adds = !fp_shape_has(shape, offset);
    }
    if (gui->event.kind == INPUT_RELEASE) {
        end_drawing_shape(program->model);
    } else if (gui->event.kind != INPUT_NONE) {
        draw_shape_cell(program->model, offset, program->shape_adds);
    }
}

/* The arrows move a cursor, and Enter or Space adds or removes its cell. */
static void follow_keys(app *program, fp_grid grid, const fp_shape *shape) {
    ui *gui = &program->gui;
    const int32_t reach = radius_for(grid, shape);
    fp_cell *cell = &program->shape_cursor;
    cell->x = clamped(cell->x + ui_key(gui, KEY_RIGHT) - ui_key(gui, KEY_LEFT), -reach, reach);
    cell->y = clamped(cell->y + ui_key(gui, KEY_DOWN) - ui_key(gui, KEY_UP), -reach, reach);
    if (ui_key(gui, KEY_ENTER) || ui_key(gui, ' ')) {
        const fp_offset offset = fp_grid_between(grid, (fp_cell){0, 0}, *cell);
        begin_drawing_shape(program->model);
        draw_shape_cell(program->model, offset, !fp_shape_has(shape, offset));
        end_drawing_shape(program->model);
    }
}

void run_shape_editor(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    const fp_shape shape = fp_level_unit_def(ed->doc.level, editor_unit(ed)).shape;
    const bool held = ui_held(gui, ui_id_at(area), area);
    if (!held) {
        program->shape_radius = radius_for(grid, &shape);
    }
    const rect box = ui_pixel_rect(gui, inset(area, 3, 3));
    const double across = 2 * (held ? program->shape_radius : radius_for(grid, &shape)) + 1.1;
    grid_projection projection = projection_of_size(grid, fmin(box.h / across, 30 * gui->scale));
    const point shift = cell_centre(&projection, (fp_cell){0, 0});
    projection.origin = (point){box.x + box.w / 2.0 - shift.x, box.y + box.h / 2.0 - shift.y};
    if (held &&
        (gui->event.kind == INPUT_RELEASE || rect_holds(area, gui->pointer.x, gui->pointer.y))) {
        follow_pointer(program, &projection, &shape);
    }
    const bool focused = ui_add_stop(gui, ui_stop_id(gui, area), area);
    if (focused) {
        follow_keys(program, grid, &shape);
    }
    ui_tip(gui, area,
           "Click or drag to draw any shape. The dot is the cell that the search moves, and that "
           "the unit turns about.");
    ui_box(gui, area, gui->colors.well);
    const cell_box cells =
        cells_between(&projection, (point){box.x, box.y}, (point){box.x + box.w, box.y + box.h});
    const rect inner = inset(box, (int)(projection.size / 2), (int)(projection.size / 2) - 1);
    for (int32_t y = cells.top; gui->target.pixels != NULL && y <= cells.bottom; y++) {
        for (int32_t x = cells.left; x <= cells.right; x++) {
            const point centre = cell_centre(&projection, (fp_cell){x, y});
            const bool covered =
                fp_shape_has(&shape, fp_grid_between(grid, (fp_cell){0, 0}, (fp_cell){x, y}));
            if (covered || (projection.size >= 4 && rect_holds(inner, centre.x, centre.y))) {
                fill_cell(&gui->target, &projection, centre, projection.size >= 4 ? 0.6 : 0,
                          covered ? app_theme(program)->start : gui->colors.control, OPAQUE);
            }
        }
    }
    surface_disc(&gui->target, vertex_of(cell_centre(&projection, (fp_cell){0, 0})),
                 fmax(1, projection.size / 7), 0xFFFFFF, OPAQUE);
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, editor_unit(ed));
    if (unit.facing.enabled) {
        draw_nose(&gui->target, grid,
                  nose_place(&projection, &unit, cell_centre(&projection, (fp_cell){0, 0}), 0), 0,
                  fmax(projection.size * 0.4, 5), app_theme(program)->start);
    }
    if (focused) {
        outline_cell(&gui->target, &projection, cell_centre(&projection, program->shape_cursor),
                     2 * gui->scale, gui->colors.text);
    }
}
