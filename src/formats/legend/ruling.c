/* Decides what one layer or label is. Each format has a default, which the options override. In
 * order of strength: an ignored layer; a label in --floor-tiles, which is never a wall; a label in
 * --tile-costs; the walls, of the options or else of the default; the label's own cost; and the
 * cost of its layer. */
#include "legend/ruling.h"

#include "builder.h"
#include "legend/lists.h"

#include <level/message.h>
#include <level/words.h>
#include <stdio.h>
#include <string.h>

static const char WALL_PROPERTIES[] = "collides,solid,blocked,ge_collide";

/* The formats whose labels are fixed: lists as the options take them. */
typedef struct fixed_legend {
    const char *walls, *floors;
    const char *wall_clause, *floor_clause;
} fixed_legend;

static const fixed_legend FIXED[] = {
    [FP_IMPORT_TILED_CSV] = {"**", "-1", "any tile is a wall", "-1 is an empty cell"},
    [FP_IMPORT_DIGITS] = {"1", "0,5,7,9", "1 is a wall in a digit map", "floor in a digit map"},
    [FP_IMPORT_NUMBERS] = {"1", "0", "1 is a wall in an array", "0 is floor in an array"},
    [FP_IMPORT_ASCII] = {"#,\xE2\x96\x88,X,x,1", ".,space,0,S,A,G,E,B", "a wall in an ASCII map",
                         "floor in an ASCII map"},
    [FP_IMPORT_ROS] = {"occupied", "free", "by the threshold for occupied cells",
                       "by the threshold for free cells"},
    [FP_IMPORT_WESNOTH] = {"", "", NULL, NULL}, /* its reader judges each code */
    [FP_IMPORT_MOVINGAI] = {"@,O,T", ".,G", "impassable in a Moving AI map",
                            "floor in a Moving AI map"},
    [FP_IMPORT_PICTURE] = {"black,dark", "light,white", "darker than mid-grey",
                           "lighter than mid-grey"},
    [FP_IMPORT_LEVEL] = {"#", ".", "a wall in a level", "floor in a level"}};

bool fp_has_free_labels(const fp_import *import) {
    return FIXED[import->format].walls == NULL;
}

bool fp_is_wall_property(const char *name) {
    return fp_list_names_layer(WALL_PROPERTIES, &(fp_traits){.name = name});
}

static const fp_flag *find_flag(const fp_traits *traits, fp_entry name) {
    for (size_t i = 0; i < traits->flag_count; i++) {
        if (fp_entry_is_name(name, traits->flags[i].name)) {
            return &traits->flags[i];
        }
    }
    return NULL;
}

static const char *true_property(const fp_traits *traits, const char *names, bool nearest_wins) {
    for (fp_entry name; fp_list_next(&names, &name);) {
        for (const fp_traits *at = traits; at != NULL; at = at->parent) {
            const fp_flag *flag = find_flag(at, name);
            if (flag != NULL && flag->value) {
                return flag->name;
            }
            if (flag != NULL && nearest_wins) {
                break;
            }
        }
    }
    return NULL;
}

/* One of the listed properties that is true, or NULL. A layer has it if any of its groups does; an
 * object that sets it to false overrules its template and its tile. */
static const char *layer_property(const fp_traits *traits, const char *names) {
    return true_property(traits, names, false);
}

static const char *label_property(const fp_traits *traits, const char *names) {
    return true_property(traits, names, true);
}

static fp_ruling wall_if(const char *detail, fp_reason reason) {
    return detail ? (fp_ruling){.effect = FP_EFFECT_WALL, .reason = reason, .detail = detail}
                  : (fp_ruling){0};
}

static fp_ruling default_layer_wall(const fp_import *import, const fp_layer *layer) {
    if (import->format == FP_IMPORT_LDTK && layer->kind != FP_LAYER_CELLS) {
        return (fp_ruling){0};
    }
    for (const fp_traits *at = layer->traits; at != NULL; at = at->parent) {
        if (at->verdict == FP_VERDICT_WALL) {
            return wall_if(at->why, FP_BY_FORMAT);
        }
        const char *word = fp_wall_word(at->name);
        if (word != NULL) {
            return wall_if(word, FP_BY_LAYER_NAME);
        }
    }
    return wall_if(layer_property(layer->traits, WALL_PROPERTIES), FP_BY_LAYER_PROPERTY);
}

static fp_ruling default_layer_cost(const fp_layer *layer) {
    /* A group's cost is for its tiles, and not for the objects that stand on them. */
    const fp_traits *at = layer->traits;
    while (at != NULL && at->cost == 0) {
        at = layer->kind == FP_LAYER_CELLS ? at->parent : NULL;
    }
    return at == NULL ? (fp_ruling){0}
                      : (fp_ruling){.effect = FP_EFFECT_COST,
                                    .cost = at->cost,
                                    .reason = FP_BY_LAYER_COST,
                                    .name = layer->traits->name};
}

/* An object's class says what it is, so its name counts only if it has none. */
static const char *wall_name(const fp_layer *layer, const fp_label *label) {
    const char *name = fp_traits_name(label->traits);
    const bool is_object = layer->kind == FP_LAYER_OBJECTS;
    const char *word = fp_wall_word(is_object && name[0] == '\0' ? label->text : name);
    const bool reads_aliases = label->aliases != NULL && (!is_object || name[0] == '\0');
    return word == NULL && reads_aliases ? fp_wall_word(label->aliases) : word;
}

static fp_ruling marked_wall(const fp_import *import, const fp_layer *layer,
                             const fp_label *label) {
    const fp_traits *traits = label->traits;
    const fp_traits *shaped = traits;
    while (!shaped->has_shape && shaped->parent != NULL) {
        shaped = shaped->parent;
    }
    fp_ruling wall = wall_if(label_property(traits, WALL_PROPERTIES), FP_BY_PROPERTY);
    if (wall.effect == FP_EFFECT_NONE && shaped->has_shape) {
        wall = wall_if("", FP_BY_SHAPE);
    }
    /* An export names its tiles after their terrain, and LDtk's entities are not its walls. */
    if (wall.effect == FP_EFFECT_NONE && traits->symbol == 0 &&
        (import->format != FP_IMPORT_LDTK || layer->kind != FP_LAYER_OBJECTS)) {
        return wall_if(wall_name(layer, label), FP_BY_CLASS);
    }
    if (wall.effect == FP_EFFECT_WALL && traits->symbol != 0) {
        wall.effect = FP_EFFECT_COST;
        wall.cost = FP_IMPASSABLE;
        wall.name = traits->name;
        wall.symbol = traits->symbol;
    }
    return wall;
}

/* Whether the label is a wall by default. --wall-layers, --wall-tiles and --wall-property replace
 * this. */
static fp_ruling default_wall(const fp_import *import, const fp_layer *layer,
                              const fp_label *label) {
    const fp_traits *traits = label->traits;
    if (traits->verdict != FP_VERDICT_NONE) {
        const char *why = traits->why ? traits->why : "a wall in this format";
        return wall_if(traits->verdict == FP_VERDICT_WALL ? why : NULL, FP_BY_FORMAT);
    }
    if (fp_has_free_labels(import)) {
        return marked_wall(import, layer, label);
    }
    const fixed_legend *fixed = &FIXED[import->format];
    const bool is_wall = fp_list_names_label(fixed->walls, NULL, label) &&
                         !fp_list_names_label(fixed->floors, NULL, label);
    return wall_if(is_wall ? fixed->wall_clause : NULL, FP_BY_FORMAT);
}

static fp_ruling as_terrain(fp_ruling ruling, fp_reason reason, const char *detail, double cost) {
    ruling.effect = FP_EFFECT_COST;
    ruling.reason = reason;
    ruling.detail = detail;
    ruling.cost = cost;
    return ruling;
}

/* For a label of a format with fixed labels that is neither wall nor floor there. */
static fp_ruling other_terrain(const fp_import *import, const fp_label *label, fp_ruling ruling) {
    if (label->traits->is_impassable) {
        return as_terrain(ruling, FP_BY_FORMAT, "no unit enters this terrain", FP_IMPASSABLE);
    }
    if (label->traits->cost != 0) {
        return as_terrain(ruling, FP_BY_FORMAT, "a terrain of this map", label->traits->cost);
    }
    if (import->format == FP_IMPORT_PICTURE) {
        return ruling;
    }
    if (import->format == FP_IMPORT_NUMBERS) {
        ruling.error = "in an array 0 is floor and 1 is wall. For weights or tiles, say what the "
                       "numbers mean, as in --wall-tiles 0 --tile-costs 1-99=number";
    } else if (import->format == FP_IMPORT_DIGITS) {
        ruling.error = "the digits are 0 floor, 1 wall, 5 unit, 7 path and 9 goal. For an array of "
                       "weights or tiles, say what its numbers mean, as in --wall-tiles 0 "
                       "--tile-costs 3=3";
    }
    return as_terrain(ruling, FP_BY_GUESS, NULL, 1);
}

/* What the label is if it is no wall. */
static fp_ruling default_terrain(const fp_import *import, const fp_label *label) {
    const fp_traits *traits = label->traits;
    fp_ruling ruling = {.name = fp_traits_name(traits),
                        .symbol = traits->symbol,
                        .has_color = label->has_color,
                        .color = label->color};
    const fixed_legend *fixed = &FIXED[import->format];
    if (traits->verdict == FP_VERDICT_UNKNOWN) {
        return as_terrain(ruling, FP_BY_GUESS, traits->why, 1);
    }
    if (fp_has_free_labels(import) || traits->verdict != FP_VERDICT_NONE) {
        const bool is_explained = traits->why != NULL && traits->verdict != FP_VERDICT_WALL;
        ruling.reason = is_explained ? FP_BY_FORMAT : FP_BY_NOTHING;
        ruling.detail = is_explained ? traits->why : NULL;
        ruling.error = traits->cost_error;
        return traits->cost == 0 && traits->cost_error == NULL && !traits->is_impassable
                   ? ruling
                   : as_terrain(ruling, is_explained ? FP_BY_FORMAT : FP_BY_OWN_COST, ruling.detail,
                                traits->is_impassable ? FP_IMPASSABLE : traits->cost);
    }
    if (fp_list_names_label(fixed->floors, NULL, label)) {
        ruling.reason = FP_BY_FORMAT;
        ruling.detail = fixed->floor_clause;
        return ruling;
    }
    return fp_list_names_label(fixed->walls, NULL, label) ? ruling
                                                          : other_terrain(import, label, ruling);
}

fp_load_options fp_options_for(const fp_import *import, const fp_load_options *options) {
    fp_load_options given = options ? *options : (fp_load_options){0};
    if (!fp_has_free_labels(import)) {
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
    return (fp_ruling){.effect = effect, .reason = FP_BY_OPTION, .detail = option};
}

fp_ruling fp_rule_layer(const fp_import *import, const fp_load_options *options,
                        const fp_layer *layer) {
    if (fp_list_names_layer(options->ignore_layers, layer->traits)) {
        return (fp_ruling){.reason = FP_BY_OPTION, .detail = "--ignore-layers", .is_ignored = true};
    }
    if (fp_list_names_layer(options->wall_layers, layer->traits)) {
        return by_option(FP_EFFECT_WALL, "--wall-layers");
    }
    if (layer_property(layer->traits, options->wall_property) != NULL) {
        return by_option(FP_EFFECT_WALL, "--wall-property");
    }
    const fp_ruling wall = default_layer_wall(import, layer);
    return wall.effect == FP_EFFECT_WALL && !fp_options_choose_walls(options)
               ? wall
               : default_layer_cost(layer);
}

/* The terrain keeps the name, character and colour that the label has by default. */
static fp_ruling by_listed_cost(fp_ruling own, const fp_label *label, fp_entry value) {
    if (fp_entry_is_name(value, "wall")) {
        return by_option(FP_EFFECT_WALL, "--tile-costs");
    }
    own.effect = FP_EFFECT_COST;
    own.reason = FP_BY_OPTION;
    own.detail = "--tile-costs";
    own.error = NULL;
    if (fp_entry_is_name(value, "number")) {
        value = (fp_entry){label->text, strlen(label->text)};
    }
    if (!fp_entry_number(value, &own.cost) || own.cost < FP_MIN_COST || own.cost > FP_MAX_COST) {
        own.cost = 1;
        own.error = "--tile-costs takes it for its own cost, but that must be from 0.01 to 1000000";
    }
    return own;
}

static fp_ruling chosen_wall(const fp_load_options *options, const fp_layer *layer,
                             const fp_label *label) {
    if (fp_list_names_label(options->wall_tiles, layer, label)) {
        return by_option(FP_EFFECT_WALL, "--wall-tiles");
    }
    return label_property(label->traits, options->wall_property) != NULL
               ? by_option(FP_EFFECT_WALL, "--wall-property")
               : (fp_ruling){0};
}

static fp_ruling rule_cells(const fp_import *import, const fp_load_options *options,
                            const fp_layer *layer, const fp_ruling *of_layer, const fp_label *label,
                            bool never_wall) {
    const fp_ruling own = default_terrain(import, label);
    fp_entry value;
    if (fp_list_value(options->tile_costs, layer, label, &value) &&
        !(never_wall && fp_entry_is_name(value, "wall"))) {
        fp_ruling listed = by_listed_cost(own, label, value);
        /* A pattern of Wesnoth's codes spans its classes, so that terrain goes by its cost alone.
         */
        listed.name = import->format == FP_IMPORT_WESNOTH ? "" : listed.name;
        return listed;
    }
    const bool has_cost = own.effect == FP_EFFECT_COST;
    if (never_wall) {
        const bool keeps_cost = has_cost && !fp_ruling_blocks(&own) && own.reason != FP_BY_GUESS;
        return keeps_cost                           ? own
               : of_layer->effect == FP_EFFECT_COST ? *of_layer
                                                    : by_option(FP_EFFECT_NONE, "--floor-tiles");
    }
    const bool replaced = fp_options_choose_walls(options);
    const fp_ruling usual = default_wall(import, layer, label);
    const fp_ruling wall = replaced ? chosen_wall(options, layer, label) : usual;
    if (of_layer->effect == FP_EFFECT_WALL && !label->is_blank &&
        (replaced || label->traits->verdict == FP_VERDICT_NONE)) {
        return *of_layer;
    }
    if (wall.effect != FP_EFFECT_NONE) {
        return wall;
    }
    if (has_cost) {
        fp_ruling kept = own;
        kept.error = replaced && own.reason == FP_BY_GUESS ? NULL : own.error;
        return kept;
    }
    if (of_layer->effect == FP_EFFECT_COST && !label->is_blank) {
        return *of_layer;
    }
    return usual.effect != FP_EFFECT_NONE ? (fp_ruling){.reason = FP_BY_REPLACEMENT} : own;
}

/* Edges are walls too, so options that choose the walls replace those of the default. */
fp_ruling fp_rule_label(const fp_import *import, const fp_load_options *options,
                        const fp_layer *layer, const fp_ruling *of_layer, const fp_label *label) {
    if (of_layer->is_ignored) {
        return *of_layer;
    }
    const fp_traits *traits = label->traits;
    const bool never_wall = fp_list_names_label(options->floor_tiles, layer, label);
    const bool is_default = !never_wall && !fp_options_choose_walls(options);
    fp_ruling ruling = rule_cells(import, options, layer, of_layer, label, never_wall);
    const bool is_wall = ruling.effect == FP_EFFECT_WALL;
    const bool has_sides = traits->no_entry != 0 || traits->no_exit != 0 || traits->edge_kind != 0;
    ruling.has_edges =
        is_wall ? label->edge_count > 0
                : is_default && (has_sides || (traits->has_edges && label->edge_count > 0));
    ruling.has_edges |=
        !is_wall && !never_wall && traits->edge_kind != 0 && traits->edge_kind != FP_WALL;
    ruling.decides = traits->decides &&
                     (is_wall ? ruling.reason != FP_BY_OPTION : traits->verdict != FP_VERDICT_NONE);
    return ruling;
}

static fp_meaning meaning_of(const fp_ruling *ruling) {
    static const struct {
        const char *before, *after;
    } CLAUSES[] = {[FP_BY_NOTHING] = {"nothing marks it as a wall", ""},
                   [FP_BY_FORMAT] = {"", ""},
                   [FP_BY_GUESS] = {"the format gives it no meaning", ""},
                   [FP_BY_LAYER_NAME] = {"the layer's name, or its group's, has the word \"", "\""},
                   [FP_BY_LAYER_PROPERTY] = {"the layer's property \"", "\" is true"},
                   [FP_BY_LAYER_COST] = {"the layer has a \"cost\" property", ""},
                   [FP_BY_CLASS] = {"its name or class has the word \"", "\""},
                   [FP_BY_PROPERTY] = {"its property \"", "\" is true"},
                   [FP_BY_SHAPE] = {"its tile has a collision shape", ""},
                   [FP_BY_OWN_COST] = {"it has a \"cost\" property", ""},
                   [FP_BY_REPLACEMENT] = {"the options choose other walls", ""},
                   [FP_BY_OPTION] = {"", " says so"}};
    fp_meaning meaning = {.effect = ruling->effect,
                          .cost = ruling->effect == FP_EFFECT_COST   ? ruling->cost
                                  : ruling->effect == FP_EFFECT_WALL ? FP_IMPASSABLE
                                                                     : 1,
                          .is_chosen = ruling->reason == FP_BY_OPTION,
                          .is_guess = ruling->reason == FP_BY_GUESS,
                          .has_edges = ruling->has_edges};
    snprintf(meaning.why, sizeof meaning.why, "%s%.80s%s",
             ruling->reason == FP_BY_GUESS && ruling->detail ? "" : CLAUSES[ruling->reason].before,
             ruling->detail ? ruling->detail : "", CLAUSES[ruling->reason].after);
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
