#include "edits/units.h"

#include "edits/change.h"
#include "edits/placement.h"
#include "state/feedback.h"
#include "tools/gesture.h"

#include <level/edit.h>

#include <string.h>

void add_unit(editor *ed) {
    if (ed->doc.level->unit_count == FP_MAX_UNITS) {
        editor_complain(ed, "A level can have %d units.", FP_MAX_UNITS);
        return;
    }
    fp_level *level = begin_change(ed);
    if (level == NULL) {
        return;
    }
    const short_text name = unused_name(level, "unit", level->unit_count, fp_level_find_unit);
    const bool added = fp_level_add_unit(level, name.text) != NULL;
    if (added) {
        ed->unit = level->unit_count - 1;
        editor_tell(ed, "Added “%s”. No route uses it yet.", name.text);
    }
    end_change(ed, added);
}

void remove_unit(editor *ed) {
    if (ed->doc.level->unit_count == 1) {
        editor_complain(ed, "A level needs at least one unit.");
        return;
    }
    const size_t unit = editor_unit(ed);
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        editor_tell(ed, "Deleted “%s”. Its routes go to the first unit.", level->units[unit].name);
        fp_level_remove_unit(level, unit);
        ed->unit = SIZE_MAX;
    }
    end_change(ed, level != NULL);
}

bool is_square_block(const fp_level *level, size_t unit) {
    const fp_unit_def def = fp_level_unit_def(level, unit);
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&def.shape, offsets, FP_MAX_SHAPE_CELLS);
    cell_box box = no_cells();
    for (size_t i = 0; i < count; i++) {
        box = box_union(box, (cell_box){offsets[i].a, offsets[i].b, offsets[i].a, offsets[i].b});
    }
    return fp_map_grid(level->map) == FP_GRID_SQUARE && count == box_area(box) &&
           box.right - box.left == box.bottom - box.top;
}

/* After a change of shape: a vehicle's footprint turns unless it is a square block, if that was so
 * before. Then it does not matter whether the preset or the shape is chosen first. */
static void follow_shape(fp_level *level, size_t index, bool was_block) {
    fp_level_unit *unit = &level->units[index];
    if (unit->facing.enabled && unit->turns && unit->fixed_shape == was_block) {
        unit->fixed_shape = is_square_block(level, index);
    }
}

void change_unit(editor *ed, const fp_level_unit *wanted) {
    const size_t index = editor_unit(ed);
    if (!name_is_free(ed, wanted->name, index, ed->doc.level->unit_count, fp_level_find_unit)) {
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_level_unit *unit = &level->units[index];
        const bool reshaped = strcmp(unit->shape_name, wanted->shape_name) != 0;
        const bool was_block = is_square_block(level, index);
        const bool whole = fp_level_unit_assign(unit, wanted);
        if (whole && reshaped) {
            follow_shape(level, index, was_block);
            keep_starts_on_map(ed, index);
        }
        end_change(ed, whole);
    }
}

void change_shape(editor *ed, const char *name) {
    fp_level_unit wanted = ed->doc.level->units[editor_unit(ed)];
    if (strcmp(wanted.shape_name, name) == 0) {
        return;
    }
    if (fp_level_unit_set_shape(&wanted, fp_map_grid(ed->doc.level->map), name)) {
        change_unit(ed, &wanted);
    } else {
        editor_complain(ed, "Type a size such as 5x2 (up to 65x65), triangle, or for a round shape "
                            "disc1 to disc32.");
    }
}

void draw_shape_cell(editor *ed, fp_offset offset, bool covered) {
    const size_t index = editor_unit(ed);
    fp_shape shape = fp_level_unit_def(ed->doc.level, index).shape;
    if (fp_shape_has(&shape, offset) == covered) {
        return;
    }
    if (fp_shape_set(&shape, offset, covered) != FP_OK) {
        editor_tell(ed, covered ? "A shape reaches at most 32 cells from its dot."
                                : "The cell with the dot is always part of the shape.");
        return;
    }
    fp_level *level = document_edit_settings(&ed->doc);
    if (level != NULL) {
        const bool was_block = is_square_block(level, index);
        level->units[index].shape = shape;
        level->units[index].shape_name[0] = '\0';
        follow_shape(level, index, was_block);
    }
}

void begin_drawing_shape(editor *ed) {
    editor_settle(ed);
}

void end_drawing_shape(editor *ed) {
    if (document_has_open_edit(&ed->doc)) {
        keep_starts_on_map(ed, editor_unit(ed));
    }
    document_commit(&ed->doc);
}
