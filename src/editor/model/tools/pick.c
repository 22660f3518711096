#include "state/feedback.h"
#include "tools/tools.h"

#include <level/edit.h>

static void sample(editor *ed, gesture *drag) {
    if (!fp_map_contains(ed->doc.level->map, drag->cell)) {
        return;
    }
    ed->paint = fp_map_get(ed->doc.level->map, drag->cell);
    if (drag->ending) {
        ed->chosen_tool = &brush_tool;
        editor_tell(ed, "Painting with %s.", fp_level_kind_name(ed->doc.level, ed->paint));
    }
}

const tool pick_tool = {.name = "Pick",
                        .key = 'i',
                        .icon = "\ue3b8",
                        .hint = "Click a cell to paint with its terrain",
                        .drag = sample};
