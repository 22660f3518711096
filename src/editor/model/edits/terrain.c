#include "edits/terrain.h"

#include "edits/change.h"
#include "imports/following.h"
#include "state/dialog.h"
#include "state/feedback.h"

#include <level/edit.h>

#include <stdio.h>

void add_terrain(editor *ed) {
    const uint8_t kind = fp_level_free_kind(ed->doc.level);
    if (kind == 0) {
        editor_complain(ed, "A level can have %d kinds of terrain.", FP_MAX_TERRAINS);
        return;
    }
    short_text name;
    snprintf(name.text, sizeof name.text, "terrain %zu", ed->doc.level->terrain_count + 1);
    editor_open_dialog(ed, DIALOG_TERRAIN);
    fp_level *level = begin_change(ed);
    fp_terrain *terrain = level == NULL ? NULL : fp_level_add_terrain(level, kind, name.text);
    end_change(ed, terrain != NULL);
    if (terrain != NULL) {
        terrain->cost = 3;
        ed->paint = kind;
    }
}

void remove_terrain(editor *ed, uint8_t kind) {
    fp_level *level = begin_change(ed);
    uint8_t row[FP_MAX_SIDE];
    for (int32_t y = 0;
         level != NULL && fp_map_count(level->map, kind) > 0 && y < fp_map_height(level->map);
         y++) {
        const uint8_t *cells = &fp_map_cells(level->map)[cell_index(level->map, (fp_cell){0, y})];
        for (int32_t x = 0; x < fp_map_width(level->map); x++) {
            row[x] = cells[x] == kind ? FP_FLOOR : 0;
        }
        document_write(&ed->doc, (fp_cell){0, y}, fp_map_width(level->map), row);
    }
    if (level != NULL) {
        fp_level_remove_terrain(level, kind);
    }
    end_change(ed, level != NULL && fp_map_count(level->map, kind) == 0);
}

void change_terrain(editor *ed, const fp_terrain *wanted) {
    if (wanted->name[0] == '\0') {
        editor_complain(ed, "A name cannot be empty.");
        return;
    }
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_terrain *terrain =
            &level->terrains[fp_level_terrain(level, wanted->kind) - level->terrains];
        terrain->cost = wanted->cost;
        terrain->has_color = wanted->has_color;
        terrain->color = wanted->color;
        const uint8_t kind = wanted->kind;
        const double cost = wanted->cost;
        end_change(ed, fp_level_rename(&terrain->name, wanted->name));
        follow_source(ed);
        const fp_terrain *kept = fp_level_terrain(level, kind);
        if (kept != NULL && kept->cost != cost) {
            editor_complain(ed, "The map sets this cost. Change it in the Map tab.");
        }
    }
}
