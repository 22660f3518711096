/* Turns a click on a tile or a layer into the legend's options. */
#include "edits/legend.h"

#include "search/narration.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/source.h"

#include <formats/legend.h>
#include <level/edit.h>
#include <level/message.h>
#include <platform/strings.h>
#include <string.h>

const fp_load_options *legend_options(const editor *ed) {
    return &ed->doc.level->source->options;
}

void set_legend_brush(editor *ed, legend_brush wanted) {
    ed->legend_brush = wanted;
}

layer_role role_of_layer(const editor *ed, const fp_layer *layer) {
    const fp_load_options *options = legend_options(ed);
    if (fp_options_ignores_layer(options, layer)) {
        return LAYER_IGNORED;
    }
    return fp_layer_meaning(ed->imported.import, options, layer).effect == FP_EFFECT_WALL
               ? LAYER_ALL_WALLS
               : LAYER_BY_TILES;
}

static int rank_of(const editor *ed, legend_entry entry, fp_choice choice) {
    const fp_meaning meaning =
        fp_label_meaning(ed->imported.import, legend_options(ed), entry.layer, entry.label);
    if (choice == FP_CHOOSE_DEFAULT && meaning.is_chosen) {
        return 5;
    }
    if (choice != FP_CHOOSE_WALL && meaning.effect != FP_EFFECT_NONE) {
        return meaning.effect == FP_EFFECT_WALL || meaning.cost == FP_IMPASSABLE ? 4 : 3;
    }
    return entry.label->is_blank || entry.layer->kind == FP_LAYER_OBJECTS ? 1 : 2;
}

legend_entry legend_entry_at(const editor *ed, fp_cell cell, fp_choice choice) {
    const fp_import *import = ed->imported.import;
    legend_entry best = {0};
    int best_rank = 0;
    cell = fp_import_cell(ed->doc.level, import, cell);
    for (const fp_layer *layer = import->layers; layer < import->layers + import->layer_count;
         layer++) {
        const fp_label *label = fp_import_label_at(import, layer, cell);
        if (label == NULL || fp_options_ignores_layer(legend_options(ed), layer)) {
            continue;
        }
        const int rank = rank_of(ed, (legend_entry){layer, label}, choice);
        if (rank >= best_rank) {
            best = (legend_entry){layer, label};
            best_rank = rank;
        }
    }
    return best;
}

fp_message legend_entry_name(const editor *ed, legend_entry entry) {
    const fp_import_format format = ed->imported.import->format;
    const bool has_tiles = format == FP_IMPORT_TILED || format == FP_IMPORT_TILED_CSV ||
                           entry.layer->kind == FP_LAYER_TILES;
    const char *text = entry.label->text;
    const char *class_name = fp_traits_name(entry.label->traits);
    fp_message name = {""};
    if (entry.layer->kind == FP_LAYER_GAPS) {
        fp_message_add(&name, "Empty");
    } else {
        const bool is_tile = has_tiles && text[0] >= '0' && text[0] <= '9';
        fp_message_add(&name, is_tile ? "Tile %.60s" : "“%.60s”", text);
    }
    if (class_name[0] != '\0' && strcmp(class_name, text) != 0) {
        fp_message_add(&name, " %.60s", class_name);
    }
    return name;
}

static fp_load_options *begin_legend_change(editor *ed) {
    fp_level *level = begin_change(ed);
    return level != NULL && level->source != NULL ? &level->source->options : NULL;
}

/* Removes terrain that the change has left without cells, unless a unit has a cost for it. */
static bool end_legend_change(editor *ed, bool whole) {
    fp_level *level = ed->doc.level;
    bool was_used[FP_KINDS] = {false};
    for (size_t i = 0; i < level->terrain_count; i++) {
        was_used[level->terrains[i].kind] = fp_map_count(level->map, level->terrains[i].kind) > 0;
    }
    const bool was_broken = ed->imported.state == FP_SOURCE_BROKEN;
    reapply_source_with(ed, (fp_matching){.options_win = true});
    if (whole && !was_broken && ed->imported.state == FP_SOURCE_BROKEN) {
        editor_complain(ed, "%s.", ed->imported.remark.text);
        document_roll_back(&ed->doc);
        reapply_source(ed);
        return false;
    }
    for (size_t i = level->terrain_count; whole && i-- > 0;) {
        const uint8_t kind = level->terrains[i].kind;
        if (was_used[kind] && fp_map_count(level->map, kind) == 0 && !has_unit_cost(level, kind)) {
            fp_level_remove_terrain(level, kind);
        }
    }
    end_change(ed, whole);
    return whole;
}

static void tell_walls(editor *ed) {
    editor_tell(ed, "%zu cells are walls now.", fp_map_count(ed->doc.level->map, FP_WALL));
}

void choose_for_entry(editor *ed, legend_entry entry, fp_choice choice) {
    const fp_message name = legend_entry_name(ed, entry);
    const size_t count = entry.label->count;
    const double cost = ed->legend_brush.cost;
    if (role_of_layer(ed, entry.layer) == LAYER_IGNORED) {
        editor_complain(ed, "This layer is ignored, so its tiles make no difference.");
        return;
    }
    fp_load_options *options = begin_legend_change(ed);
    const fp_import *import = ed->imported.import;
    bool whole = options != NULL &&
                 fp_options_choose_label(options, import, entry.layer, entry.label, choice, cost);
    /* A tile that is made floor is floor for every unit. */
    if (whole &&
        (choice == FP_CHOOSE_FLOOR ||
         fp_label_meaning(import, options, entry.layer, entry.label).effect == FP_EFFECT_NONE)) {
        whole = fp_level_release_label(ed->doc.level, entry.layer, entry.label);
    }
    if (!end_legend_change(ed, whole)) {
        return;
    }
    static const char *const results[] = {"is as the map says again", "is now a wall",
                                          "is now floor", "now costs "};
    editor_tell(ed, "%s %s%s: %zu cell%s in this layer. Ctrl+Z takes that back.", name.text,
                results[choice], choice == FP_CHOOSE_COST ? cost_text(cost).text : "", count,
                count == 1 ? "" : "s");
}

/* Naming wall layers replaces the default, so those that are walls now are named too. */
static fp_message wall_layers_with(const editor *ed, const fp_layer *changed, bool is_wall) {
    const fp_import *import = ed->imported.import;
    fp_message names = {""};
    for (const fp_layer *layer = import->layers; layer < import->layers + import->layer_count;
         layer++) {
        if (layer == changed ? is_wall : role_of_layer(ed, layer) == LAYER_ALL_WALLS) {
            fp_message_add(&names, "%s%s", names.text[0] != '\0' ? "," : "", layer->traits->name);
        }
    }
    return names;
}

/* Empty text takes the option away. */
static bool set_option(const char **slot, const char *text) {
    const char *copy = text[0] != '\0' ? fp_string_copy(text) : NULL;
    fp_option_replace(slot, copy);
    return copy != NULL || text[0] == '\0';
}

void change_layer_role(editor *ed, const fp_layer *layer, layer_role role) {
    fp_load_options *options = begin_legend_change(ed);
    bool whole = options != NULL && fp_options_ignore_layer(options, layer, role == LAYER_IGNORED);
    if (whole && role_of_layer(ed, layer) != role) {
        whole = set_option(&options->wall_layers,
                           wall_layers_with(ed, layer, role == LAYER_ALL_WALLS).text);
    }
    if (whole && role == LAYER_BY_TILES && role_of_layer(ed, layer) != role) {
        document_roll_back(&ed->doc);
        editor_complain(ed,
                        "By its name this layer is walls. Ignore it, or make another walls first.");
    } else if (end_legend_change(ed, whole)) {
        tell_walls(ed);
    }
}

void change_wall_property(editor *ed, const char *name) {
    fp_load_options *options = begin_legend_change(ed);
    if (end_legend_change(ed, options != NULL && set_option(&options->wall_property, name))) {
        tell_walls(ed);
    }
}

static bool set_project_level(editor *ed, size_t index, bool every) {
    fp_load_options *options = begin_legend_change(ed);
    fp_message level = {""};
    fp_message_add(&level, "%s%zu", every ? "*" : "", index + 1);
    if (options != NULL) {
        ed->doc.level->source->world_box = (fp_world_box){0};
    }
    return end_legend_change(ed, options != NULL && set_option(&options->level, level.text));
}

void change_project_level(editor *ed, size_t index) {
    if (set_project_level(ed, index, ed->imported.import->is_one_of_all)) {
        camera_fit(&ed->camera, ed->doc.level->map);
    }
}

void check_every_level(editor *ed, bool every) {
    if (set_project_level(ed, ed->imported.import->level_index, every)) {
        editor_tell(ed, every ? "footpath-cli check now tries each route in every level."
                              : "The routes are now for this level alone.");
    }
}

void follow_remedy(editor *ed, const fp_remedy *remedy) {
    const fp_remedy chosen = *remedy;
    fp_load_options *options = begin_legend_change(ed);
    if (end_legend_change(ed, options != NULL && fp_options_follow(options, &chosen))) {
        editor_tell(ed, "Done: %zu cells are walls. Ctrl+Z takes that back.",
                    fp_map_count(ed->doc.level->map, FP_WALL));
    }
}

void reset_legend(editor *ed) {
    fp_load_options *options = begin_legend_change(ed);
    for (size_t i = 0; options != NULL && i < FP_OPTION_TEXTS; i++) {
        if (fp_option_slot(options, i) != &options->level) {
            fp_option_replace(fp_option_slot(options, i), NULL);
        }
    }
    if (end_legend_change(ed, options != NULL)) {
        tell_walls(ed);
    }
}

void forget_unmatched(editor *ed) {
    const bool whole = begin_legend_change(ed) != NULL;
    reapply_source_with(ed, (fp_matching){.forgets = true});
    end_change(ed, whole);
    if (whole && ed->imported.state == FP_SOURCE_WHOLE) {
        editor_tell(ed, "The level matches %s again. Ctrl+Z takes that back.", source_name(ed));
    }
}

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
