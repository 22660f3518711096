#include "imports/legend_tool.h"

#include "imports/legend_edits.h"
#include "state/feedback.h"

static void choose_tile(editor *ed, gesture *drag) {
    const fp_choice choice =
        drag->button == BUTTON_RIGHT ? FP_CHOOSE_FLOOR : ed->legend_brush.choice;
    const legend_entry entry = legend_entry_at(ed, drag->cell, choice);
    if (entry.label != NULL) {
        choose_for_entry(ed, entry, choice);
    } else if (fp_map_contains(ed->doc.level->map, drag->cell)) {
        editor_complain(ed, "No layer has a tile there.");
    }
}

const tool legend_tool = {
    .name = "Legend",
    .hint = "Click a tile to change every tile like it · right-click makes them floor",
    .press = choose_tile};

const tool *tool_in_tab(const editor *ed, const tool *chosen) {
    return ed->tab == TAB_MAP && chosen->paints ? &legend_tool : chosen;
}
