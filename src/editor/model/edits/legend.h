/* Changes to the legend of a linked level. Each is one undo step. One that the map cannot be read
 * under is rolled back, with a message. */
#ifndef MODEL_LEGEND_H
#define MODEL_LEGEND_H

#include "state/interaction.h"
#include "state/state.h"

typedef struct legend_entry {
    const fp_layer *layer;
    const fp_label *label; /* NULL for no entry */
} legend_entry;

typedef enum layer_role { LAYER_BY_TILES, LAYER_ALL_WALLS, LAYER_IGNORED } layer_role;

const fp_load_options *legend_options(const editor *ed);
layer_role role_of_layer(const editor *ed, const fp_layer *layer);

/* What a click on the cell would change. For a wall that is the uppermost tile. For any other
 * choice it is what blocks the cell or gives it a cost, if anything does. */
legend_entry legend_entry_at(const editor *ed, fp_cell cell, fp_choice choice);

/* "Tile 212", or "Objects “door”". */
fp_message legend_entry_name(const editor *ed, legend_entry entry);

void choose_for_entry(editor *ed, legend_entry entry, fp_choice choice);
void change_layer_role(editor *ed, const fp_layer *layer, layer_role role);
void change_wall_property(editor *ed, const char *name);
void change_project_level(editor *ed, size_t index);
void check_every_level(editor *ed, bool every);
void follow_remedy(editor *ed, const fp_remedy *remedy);
void reset_legend(editor *ed);

/* Takes out of the level whatever no longer matches its source. */
void forget_unmatched(editor *ed);

void set_legend_brush(editor *ed, legend_brush wanted);

/* In the Map tab this replaces every tool that paints. */
extern const tool legend_tool;

/* The tool that acts when this one is chosen. */
const tool *tool_in_tab(const editor *ed, const tool *chosen);

#endif
