/* In order of strength: an ignored layer; a label in --floor-tiles, which is never a wall; a label
 * in --tile-costs; the walls, of the options or else of the default; the label's own cost; and the
 * cost of its layer. */
#include "legend/ruling.h"

#include "legend/defaults.h"
#include "legend/lists.h"

#include <level/message.h>
#include <level/words.h>
#include <stdio.h>
#include <string.h>

fp_load_options fp_options_for(const fp_import *import, const fp_load_options *options) {
    fp_load_options given = options ? *options : (fp_load_options){0};
    if (import->format != FP_IMPORT_TILED && import->format != FP_IMPORT_LDTK) {
        const bool is_named = fp_list_names_layer(given.wall_layers, import->layers[0].traits);
        given.wall_layers = is_named ? given.wall_layers : NULL;
        given.wall_property = NULL;
    }
    return given;
}

bool fp_options_choose_walls(const fp_load_options *options) {
    return fp_list_is_given(options->wall_layers) || fp_list_is_given(options->wall_tiles) ||
           fp_list_is_given(options->wall_property);
}

bool fp_ruling_blocks(const fp_ruling *ruling) {
    return ruling->effect == FP_EFFECT_WALL ||
           (ruling->effect == FP_EFFECT_COST && ruling->cost == FP_IMPASSABLE);
}

static fp_ruling by_option(fp_effect effect, const char *option) {
    return (fp_ruling){.effect = effect, .ground = FP_BY_OPTION, .detail = option};
}

fp_ruling fp_rule_layer(const fp_import *import, const fp_load_options *options,
                        const fp_layer *layer) {
    if (fp_list_names_layer(options->ignore_layers, layer->traits)) {
        return (fp_ruling){.ground = FP_BY_OPTION, .detail = "--ignore-layers", .is_ignored = true};
    }
    if (fp_list_names_layer(options->wall_layers, layer->traits)) {
        return by_option(FP_EFFECT_WALL, "--wall-layers");
    }
    if (fp_layer_property(layer->traits, options->wall_property) != NULL) {
        return by_option(FP_EFFECT_WALL, "--wall-property");
    }
    const fp_ruling wall = fp_default_layer_wall(import, layer);
    return wall.effect == FP_EFFECT_WALL && !fp_options_choose_walls(options)
               ? wall
               : fp_default_layer_cost(layer);
}

/* The terrain keeps the name, character and colour that the label has by default. */
static fp_ruling by_listed_cost(fp_ruling own, const fp_label *label, fp_entry value) {
    if (fp_entry_is_name(value, "wall")) {
        return by_option(FP_EFFECT_WALL, "--tile-costs");
    }
    own.effect = FP_EFFECT_COST;
    own.ground = FP_BY_OPTION;
    own.detail = "--tile-costs";
    own.error = NULL;
    if (fp_entry_is_name(value, "number")) {
        value = (fp_entry){label->text, strlen(label->text)};
    }
    if (!fp_entry_number(value, &own.cost) || own.cost < FP_MIN_COST || own.cost > FP_MAX_COST) {
        own.cost = 1;
        own.error = "--tile-costs takes it for its own cost, but that must be from 0.01 to 1000";
    }
    return own;
}

static fp_ruling chosen_wall(const fp_load_options *options, const fp_layer *layer,
                             const fp_label *label) {
    if (fp_list_names_label(options->wall_tiles, layer, label)) {
        return by_option(FP_EFFECT_WALL, "--wall-tiles");
    }
    return fp_label_property(label->traits, options->wall_property) != NULL
               ? by_option(FP_EFFECT_WALL, "--wall-property")
               : (fp_ruling){0};
}

fp_ruling fp_rule_label(const fp_import *import, const fp_load_options *options,
                        const fp_layer *layer, const fp_ruling *of_layer, const fp_label *label) {
    if (of_layer->is_ignored) {
        return *of_layer;
    }
    const bool never_wall = fp_list_names_label(options->floor_tiles, layer, label);
    const fp_ruling own = fp_default_terrain(import, layer, label);
    fp_entry value;
    if (fp_list_value(options->tile_costs, layer, label, &value) &&
        !(never_wall && fp_entry_is_name(value, "wall"))) {
        return by_listed_cost(own, label, value);
    }
    const bool has_cost = own.effect == FP_EFFECT_COST;
    if (never_wall) {
        const bool keeps_cost = has_cost && !fp_ruling_blocks(&own) && own.ground != FP_BY_GUESS;
        return keeps_cost                           ? own
               : of_layer->effect == FP_EFFECT_COST ? *of_layer
                                                    : by_option(FP_EFFECT_NONE, "--floor-tiles");
    }
    const bool replaced = fp_options_choose_walls(options);
    const fp_ruling usual = fp_default_wall(import, layer, label);
    const fp_ruling wall = replaced ? chosen_wall(options, layer, label) : usual;
    if (of_layer->effect == FP_EFFECT_WALL && !label->is_blank) {
        return *of_layer;
    }
    if (wall.effect != FP_EFFECT_NONE) {
        return wall;
    }
    if (has_cost) {
        fp_ruling kept = own;
        kept.error = replaced && own.ground == FP_BY_GUESS ? NULL : own.error;
        return kept;
    }
    if (of_layer->effect == FP_EFFECT_COST && !label->is_blank) {
        return *of_layer;
    }
    return usual.effect != FP_EFFECT_NONE ? (fp_ruling){.ground = FP_BY_REPLACEMENT} : own;
}

static fp_meaning meaning_of(const fp_ruling *ruling) {
    static const struct {
        const char *before, *after;
    } CLAUSES[] = {[FP_BY_NOTHING] = {"nothing marks it as a wall", ""},
                   [FP_BY_FORMAT] = {"", ""},
                   [FP_BY_GUESS] = {"the format gives it no meaning", ""},
                   [FP_BY_LAYER_NAME] = {"the layer's name, or its group's, starts with \"", "\""},
                   [FP_BY_LAYER_PROPERTY] = {"the layer's property \"", "\" is true"},
                   [FP_BY_LAYER_COST] = {"the layer has a \"cost\" property", ""},
                   [FP_BY_CLASS] = {"its class starts with \"", "\""},
                   [FP_BY_PROPERTY] = {"its property \"", "\" is true"},
                   [FP_BY_SHAPE] = {"its tile has a collision shape", ""},
                   [FP_BY_OWN_COST] = {"it has a \"cost\" property", ""},
                   [FP_BY_REPLACEMENT] = {"the options choose other walls", ""},
                   [FP_BY_OPTION] = {"", " says so"}};
    fp_meaning meaning = {.effect = ruling->effect,
                          .cost = ruling->effect == FP_EFFECT_COST   ? ruling->cost
                                  : ruling->effect == FP_EFFECT_WALL ? FP_IMPASSABLE
                                                                     : 1,
                          .is_chosen = ruling->ground == FP_BY_OPTION,
                          .is_guess = ruling->ground == FP_BY_GUESS};
    snprintf(meaning.why, sizeof meaning.why, "%s%.80s%s", CLAUSES[ruling->ground].before,
             ruling->detail ? ruling->detail : "", CLAUSES[ruling->ground].after);
    return meaning;
}

fp_meaning fp_layer_meaning(const fp_import *import, const fp_load_options *options,
                            const fp_layer *layer) {
    const fp_load_options given = fp_options_for(import, options);
    const fp_ruling ruling = fp_rule_layer(import, &given, layer);
    return meaning_of(&ruling);
}

fp_meaning fp_label_meaning(const fp_import *import, const fp_load_options *options,
                            const fp_layer *layer, const fp_label *label) {
    const fp_load_options given = fp_options_for(import, options);
    const fp_ruling of_layer = fp_rule_layer(import, &given, layer);
    const fp_ruling ruling = fp_rule_label(import, &given, layer, &of_layer, label);
    return meaning_of(&ruling);
}
