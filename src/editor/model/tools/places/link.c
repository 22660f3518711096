/* A drag draws a link, or moves an end of the selected one. A click selects. */
#include "base/handles.h"
#include "edits/links.h"
#include "state/feedback.h"

#include <level/links.h>
#include <math.h>

static bool ends_at(const fp_link *link, fp_cell cell) {
    return same_cell(link->from, cell) || same_cell(link->to, cell);
}

static bool passes_pointer(const editor *ed, const fp_link *link) {
    const grid_projection projection =
        camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
    const double reach = fmax(6, projection.size * 0.25);
    const double length =
        pixels_between(cell_centre(&projection, link->from), cell_centre(&projection, link->to));
    const int32_t samples = 2 + (int32_t)fmin(2 * length / reach, 2000);
    bool passes = false;
    for (int32_t i = 0; i <= samples && !passes; i++) {
        passes = pixels_between(arch_place(&projection, link->from, link->to, (double)i / samples),
                                ed->pointer) <= reach;
    }
    return passes;
}

/* Looks from `first` round the list, so that clicks go through links that overlap. */
static size_t link_at_pointer(const editor *ed, fp_cell cell, size_t first) {
    const fp_level *level = ed->doc.level;
    for (size_t i = 0; i < level->link_count; i++) {
        const size_t index = (first + i) % level->link_count;
        if (ends_at(&level->links[index], cell) || passes_pointer(ed, &level->links[index])) {
            return index;
        }
    }
    return SIZE_MAX;
}

static void grab(editor *ed, gesture *drag) {
    drag->moving = editor_link(ed) != NULL && ends_at(editor_link(ed), drag->origin);
}

static void click(editor *ed, const gesture *drag) {
    const size_t first = editor_link(ed) == NULL ? 0 : drag->removes ? ed->link : ed->link + 1;
    ed->link = link_at_pointer(ed, drag->cell, first);
    if (editor_link(ed) == NULL) {
        editor_tell(ed, "Drag from one cell to another to link them.");
    } else if (!drag->removes) {
        editor_tell(ed, "Edit the link on the left, drag an end to move it, or press Delete.");
    } else if (document_edit_settings(&ed->doc) != NULL) {
        fp_level_remove_link(ed->doc.level, ed->link);
        ed->link = SIZE_MAX;
        editor_tell(ed, "Deleted the link.");
    }
}

static void move_end(editor *ed, fp_cell from, fp_cell to) {
    if (!ends_at(editor_link(ed), to) && document_edit_settings(&ed->doc) != NULL) {
        fp_link *link = &ed->doc.level->links[ed->link];
        *(same_cell(link->to, from) ? &link->to : &link->from) = to;
    }
}

static void add_link(editor *ed, fp_cell from, fp_cell to) {
    if (ed->doc.level->link_count == FP_MAX_LINKS) {
        editor_complain(ed, "A level can have %d links.", FP_MAX_LINKS);
        return;
    }
    fp_level *level = same_cell(from, to) ? NULL : document_edit_settings(&ed->doc);
    if (level == NULL) {
        return;
    }
    const fp_link link = {.from = from, .to = to, .cost = level->rules.straight};
    if (!fp_level_add_link(level, &link)) {
        ed->doc.out_of_memory = true;
        return;
    }
    ed->link = level->link_count - 1;
    editor_tell(ed, "Linked (%d, %d) to (%d, %d), one way. Its settings are on the left.", from.x,
                from.y, to.x, to.y);
}

static void stretch(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    document_roll_back(&ed->doc);
    if (drag->removes || !drag->has_travelled) {
        if (drag->ending) {
            click(ed, drag);
        }
    } else if (drag->moving) {
        move_end(ed, drag->origin, nearest_on_map(map, drag->cell));
    } else {
        add_link(ed, nearest_on_map(map, drag->origin), nearest_on_map(map, drag->cell));
    }
}

const tool link_tool = {
    .name = "Link",
    .key = 'j',
    .icon = "\ue0b2",
    .hint = "Drag to link two cells · click an arrow to edit it · right-click deletes",
    .uses_right_button = true,
    .press = grab,
    .drag = stretch};
