#include "layers/pointer_layer.h"

#include "edits/legend.h"
#include "layers/edge_layer.h"
#include "layers/variant_layer.h"
#include "tools/place_tools.h"
#include "tools/tools.h"

#include <formats/source_map.h>

#include <stdlib.h>
#include <string.h>

static void outline_box(const scene *view, cell_box box, rgb color) {
    const grid_projection *projection = &view->projection;
    const bool flat = is_flat_topped(projection->grid);
    const double hex = projection->grid == FP_GRID_SQUARE ? 0 : 0.5;
    const double left = projection->origin.x + (box.left - 0.5) * projection->pitch.x;
    const double top = projection->origin.y + (box.top - 0.5) * projection->pitch.y;
    const double right =
        projection->origin.x + (box.right + 0.5 + (flat ? 0 : hex)) * projection->pitch.x;
    const double bottom =
        projection->origin.y + (box.bottom + 0.5 + (flat ? hex : 0)) * projection->pitch.y;
    outline_between(view->target, (vertex){left, top}, (vertex){right, bottom}, 2 * view->scale,
                    color);
}

static bool is_marked(const editor *ed, bool dragged, fp_cell cell) {
    return dragged ? !box_is_empty(box_overlap(ed->drag.outline, box_between(cell, cell)))
                   : selection_holds(&ed->selection, cell);
}

/* The box being dragged out, or else the selection. */
static void draw_marked(const scene *view, bool dragged) {
    const editor *ed = view->ed;
    const rgb color = view->colors->window.accent;
    const cell_box extent = dragged ? ed->drag.outline : ed->selection.extent;
    if (view->projection.size < 2 * SHAPE_ZOOM) {
        outline_box(view, extent, color);
        return;
    }
    const cell_box box = box_overlap(extent, view->visible);
    for (int32_t y = box.top; y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            const fp_cell cell = {x, y};
            if (!is_marked(ed, dragged, cell)) {
                continue;
            }
            vertex corners[MAX_SIDES];
            const size_t count =
                cell_corners(&view->projection, cell_centre(&view->projection, cell), 0, corners);
            surface_polygon(view->target, corners, count, color, 44);
            for (size_t side = 0; side < count; side++) {
                const fp_offset step =
                    fp_grid_turn(view->projection.grid, (fp_offset){1, 0}, (int32_t)side);
                if (!is_marked(ed, dragged, fp_grid_add(view->projection.grid, cell, step))) {
                    surface_line(view->target, corners[side], corners[(side + 1) % count],
                                 2.5 * view->scale, color);
                }
            }
        }
    }
}

void draw_hovered_path(const scene *view) {
    const editor *ed = view->ed;
    if (!view->follows_pointer || !ed->hover.on_map || ed->drag.with != NULL || ed->panning ||
        !has_layer(view->layers, LAYER_SEARCH)) {
        return;
    }
    const past_node past = recording_cell_node(view->recording, ed->hover.cell, view->step);
    /* Reading a path through a large maze would hold up every frame. */
    if (past.mark.opened > LONG_PATH && past.node.g > LONG_PATH * view->unit.rules.straight) {
        return;
    }
    if (view->recording->slides) {
        draw_slides_to(view, past.pose, line_width(view, 0.08, 1.5), view->colors->closed_mark);
        return;
    }
    pose_list path = {0};
    recording_path_to(recording_cell_half(view->recording, ed->hover.cell, view->step), past.pose,
                      view->step, &path);
    draw_path_with_links(view, &path, line_width(view, 0.08, 1.5), view->colors->closed_mark);
    free(path.poses);
}

static void draw_cursor(const scene *view) {
    const editor *ed = view->ed;
    const tool *with = ed->drag.with != NULL ? ed->drag.with : tool_in_tab(ed, ed->chosen_tool);
    const fp_cell cell = ed->hover.cell;
    const point centre = cell_centre(&view->projection, cell);
    const double width = line_width(view, 0.05, 1.2);
    const rgb accent = view->colors->window.accent;
    const bool picks = ed->play.picking != WATCH_NOTHING || ed->predict.on;
    if (!picks && ed->presenting) {
        return;
    }
    if (!picks && with == &edge_tool && ed->drag.with == NULL && !ed->cursor.shown &&
        handle_tool_at_pointer(ed) == NULL) {
        draw_side(view->target, &view->projection, edge_at_pointer(ed), 2 * width, accent);
    }
    if (!picks &&
        (with->follows_pixels || (ed->drag.with == NULL && handle_tool_at_pointer(ed) != NULL))) {
        return;
    }
    if (with == &select_tool || with == &legend_tool ||
        (with->uses_right_button && !with->uses_brush) || picks) {
        outline_cell(view->target, &view->projection, centre, width,
                     with == &goal_tool || with == &more_goals_tool ? view->colors->goal : accent);
        return;
    }
    if (with->uses_brush) {
        const fp_shape tip = brush_shape(view->projection.grid, ed->prefs.brush_size);
        draw_footprint(view->target, &view->projection, &tip, centre, 0,
                       (figure_style){accent, 40, ed->prefs.brush_size > 1 ? width : 0});
    }
    const bool placing = with == &start_tool;
    if (view->recording->unit != NULL && with != &height_tool &&
        ((ed->drag.with == NULL && !ed->request.together) || placing)) {
        const fp_pose start = view->recording->query.start;
        const fp_pose pose = ed->drag.with != NULL ? start : (fp_pose){cell, start.heading};
        const rgb color =
            fp_unit_fits(view->recording->unit, pose) ? view->colors->start : view->colors->goal;
        draw_pose(view, pose, (figure_style){color, placing ? 90 : 0, width});
    }
}

static void draw_pointed_pose(const scene *view) {
    const rgb accent = view->colors->window.accent;
    if (view->projection.size < SHAPE_ZOOM) {
        surface_disc(view->target,
                     vertex_of(cell_centre(&view->projection, view->pointed_pose->cell)),
                     7 * view->scale, accent, 200);
    }
    draw_pose(view, *view->pointed_pose, (figure_style){accent, 0, line_width(view, 0.1, 2)});
}

static void draw_cell_cursor(const scene *view) {
    const point centre = cell_centre(&view->projection, view->ed->cursor.cell);
    if (view->ed->chosen_tool == &edge_tool) {
        const cell_side edge = {view->ed->cursor.cell,
                                view->ed->cursor.side % fp_grid_headings(view->projection.grid)};
        outline_cell(view->target, &view->projection, centre, view->scale,
                     view->colors->window.accent);
        draw_side(view->target, &view->projection, edge, 5 * view->scale, 0xFFFFFF);
        draw_side(view->target, &view->projection, edge, 3 * view->scale,
                  view->colors->window.accent);
        return;
    }
    outline_cell(view->target, &view->projection, centre, 5 * view->scale, 0xFFFFFF);
    outline_cell(view->target, &view->projection, centre, 3 * view->scale,
                 view->colors->window.accent);
}

void draw_pointer(const scene *view) {
    const editor *ed = view->ed;
    if (!view->follows_pointer) {
        return;
    }
    if (ed->drag.with != NULL && !box_is_empty(ed->drag.outline)) {
        draw_marked(view, true);
    } else if (selection_exists(&ed->selection)) {
        draw_marked(view, false);
    }
    if (view->pointed_pose != NULL) {
        draw_pointed_pose(view);
    }
    if (ed->hover.on_map) {
        draw_cursor(view);
    }
    if (ed->cursor.shown) {
        draw_cell_cursor(view);
    }
}

/* A tile's id means the same in every layer, so a click changes that tile in all of them. */
static bool has_same_label(const fp_import *import, legend_entry entry, fp_cell cell) {
    for (const fp_layer *layer = import->layers; layer < import->layers + import->layer_count;
         layer++) {
        const fp_label *label = layer == entry.layer || !fp_labels_are_by_layer(import)
                                    ? fp_import_label_at(import, layer, cell)
                                    : NULL;
        if (label != NULL && strcmp(label->text, entry.label->text) == 0) {
            return true;
        }
    }
    return false;
}

void draw_matching_tiles(const scene *view) {
    const editor *ed = view->ed;
    if (!view->follows_pointer || ed->tab != TAB_MAP || ed->panning ||
        view->projection.size < SHAPE_ZOOM) {
        return;
    }
    const bool points_at_map = ed->hover.on_map && ed->drag.with == NULL &&
                               tool_in_tab(ed, ed->chosen_tool) == &legend_tool;
    const legend_entry entry = points_at_map
                                   ? legend_entry_at(ed, ed->hover.cell, ed->legend_brush.choice)
                                   : view->pointed_entry;
    const fp_import *import = ed->imported.import;
    const cell_box box = view->visible;
    for (int32_t y = box.top; entry.label != NULL && y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            if (has_same_label(import, entry,
                               fp_import_cell(ed->doc.level, import, (fp_cell){x, y}))) {
                const point centre = cell_centre(&view->projection, (fp_cell){x, y});
                fill_cell(view->target, &view->projection, centre, view->projection.size * 0.28,
                          0xFFFFFF, OPAQUE);
                fill_cell(view->target, &view->projection, centre, view->projection.size * 0.34,
                          view->colors->window.accent, OPAQUE);
            }
        }
    }
}
