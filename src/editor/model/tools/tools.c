#include "tools/tools.h"

#include "edits/routes.h"
#include "state/interaction.h"
#include "state/state.h"

#include <level/edit.h>

static void drag_brush(editor *ed, gesture *drag) {
    raster_line(&ed->doc, drag->previous, drag->cell, drag->tip);
}

const tool brush_tool = {.name = "Brush",
                         .key = 'b',
                         .icon = "\ue3ae",
                         .hint = "Drag to paint · right-drag to erase",
                         .paints = true,
                         .uses_brush = true,
                         .follows_every_move = true,
                         .drag = drag_brush};

static void drag_eraser(editor *ed, gesture *drag) {
    drag_brush(ed, drag);
    raster_erase_edges(&ed->doc, drag->previous, drag->cell, drag->tip.size);
}

const tool erase_tool = {.name = "Erase",
                         .key = 'e',
                         .icon = "\ue664",
                         .hint = "Drag to make cells floor",
                         .paints = true,
                         .uses_brush = true,
                         .follows_every_move = true,
                         .drag = drag_eraser};

static void drag_line(editor *ed, gesture *drag) {
    document_roll_back(&ed->doc);
    raster_line(&ed->doc, drag->origin, drag->cell, drag->tip);
}

static const tool line_tool = {.name = "Line",
                               .key = 'l',
                               .part_of = FEATURE_DRAWING,
                               .icon = "\ue15b",
                               .hint = "Drag from one end to the other · Esc cancels",
                               .paints = true,
                               .uses_brush = true,
                               .drag = drag_line};

static void drag_box(editor *ed, gesture *drag) {
    const cell_box box = box_between(drag->origin, drag->cell);
    drag->outline = box;
    document_roll_back(&ed->doc);
    if (drag->ending || box_area(box) <= LIVE_PREVIEW_CELLS) {
        raster_box(&ed->doc, box, drag->tip, ed->fills_boxes);
    }
}

const tool box_tool = {.name = "Box",
                       .key = 'r',
                       .part_of = FEATURE_DRAWING,
                       .icon = "\ue3c6",
                       .hint = "Drag from corner to corner · Esc cancels",
                       .paints = true,
                       .drag = drag_box};

typedef struct fill_job {
    document *doc;
    fp_cell seed;
    uint8_t kind;
    bool whole;
} fill_job;

static void run_fill(fp_task *task, void *data) {
    fill_job *job = data;
    job->whole = raster_fill(job->doc, job->seed, job->kind, task);
}

static void end_fill(editor *ed, void *data) {
    const fill_job *job = data;
    if (job->whole) {
        document_commit(&ed->doc);
    } else {
        document_roll_back(&ed->doc);
        editor_tell(ed, "Cancelled. The map is as it was.");
    }
}

static void begin_fill(editor *ed, gesture *drag) {
    static const job_def filling = {"Filling", true, run_fill, end_fill};
    const fill_job job = {.doc = &ed->doc, .seed = drag->origin, .kind = drag->tip.kind};
    job_start(ed, &filling, &job, sizeof job);
}

static const tool fill_tool = {.name = "Fill",
                               .key = 'f',
                               .part_of = FEATURE_DRAWING,
                               .icon = "\ue23a",
                               .hint = "Click to repaint a region of one terrain",
                               .paints = true,
                               .press = begin_fill};

static void pick_terrain(editor *ed, gesture *drag) {
    if (!fp_map_contains(ed->doc.level->map, drag->cell)) {
        return;
    }
    ed->paint = fp_map_get(ed->doc.level->map, drag->cell);
    if (drag->ending) {
        ed->chosen_tool = &brush_tool;
        editor_tell(ed, "Painting with %s.", fp_level_kind_name(ed->doc.level, ed->paint));
    }
}

static const tool pick_tool = {.name = "Pick",
                               .key = 'i',
                               .part_of = FEATURE_DRAWING,
                               .icon = "\ue3b8",
                               .hint = "Click a cell to paint with its terrain",
                               .drag = pick_terrain};

static void press_select(editor *ed, gesture *drag) {
    drag->moving = selection_holds(&ed->selection, drag->origin);
    drag->held = ed->selection.anchor;
    if (!drag->moving) {
        selection_drop(&ed->selection);
        document_commit(&ed->doc);
    }
}

static void drag_select(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    if (drag->moving) {
        const fp_grid grid = fp_map_grid(map);
        const fp_offset moved = fp_grid_between(grid, drag->origin, drag->cell);
        selection_move(&ed->selection, &ed->doc,
                       nearest_on_map(map, fp_grid_add(grid, drag->held, moved)), drag->ending);
        tell_of_lost_places(ed, drag->ending ? ed->selection.lost_places : 0);
        return;
    }
    /* A click that never leaves its cell only lets go of the selection. */
    if (!same_cell(drag->origin, drag->cell) || !box_is_empty(drag->outline)) {
        drag->outline = box_overlap(box_between(drag->origin, drag->cell), map_box(map));
    }
    if (drag->ending && !box_is_empty(drag->outline)) {
        selection_set(&ed->selection, &ed->doc, drag->outline);
    }
}

const tool select_tool = {.name = "Select",
                          .key = 'm',
                          .part_of = FEATURE_DRAWING,
                          .icon = "\uef52",
                          .hint = "Drag to select, then to move · H, V flip · Ctrl+R turns",
                          .keeps_selection = true,
                          .press = press_select,
                          .drag = drag_select};

static const tool *const all_tools[] = {
    &brush_tool,  &erase_tool, &line_tool,       &box_tool,   &fill_tool,  &pick_tool, &select_tool,
    &start_tool,  &goal_tool,  &more_goals_tool, &block_tool, &link_tool,  &edge_tool, &room_tool,
    &height_tool, &enemy_tool, &ally_tool,       &halt_tool,  &danger_tool};

size_t tool_count(void) {
    return COUNT_OF(all_tools);
}

const tool *tool_at(size_t index) {
    return index < COUNT_OF(all_tools) ? all_tools[index] : NULL;
}
