#include "edits/placement.h"

static void grab(editor *ed, gesture *drag) {
    drag->moving = selection_holds(&ed->selection, drag->origin);
    drag->held = ed->selection.anchor;
    if (!drag->moving) {
        selection_drop(&ed->selection);
        document_commit(&ed->doc);
    }
}

static void stretch_or_move(editor *ed, gesture *drag) {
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
                          .icon = "\uef52",
                          .hint = "Drag to select, then to move · H, V flip · Ctrl+R turns",
                          .keeps_selection = true,
                          .press = grab,
                          .drag = stretch_or_move};
