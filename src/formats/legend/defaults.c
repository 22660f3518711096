#include "legend/defaults.h"

#include "legend/lists.h"

#include <platform/strings.h>
#include <string.h>

static const char WALL_PROPERTIES[] = "collides,solid,blocked";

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
    /* Mv is a volcano, ^Eq a fence, and ^Pr and ^Pw closed gates. A bridge (^B) takes the place of
       what it spans. */
    [FP_IMPORT_WESNOTH] = {"X*,Q*,Mv,Mv^*,_off*,_s,_f,*^X*,*^Qov,*^Eq*,*^_s,*^_fme,*^Pr/"
                           ",*^Pr|,*^Pr\\,*^Pw/,*^Pw|,*^Pw\\",
                           "*^B*", "an impassable or unwalkable code", "a bridge"},
    [FP_IMPORT_MOVINGAI] = {"@,O,T", ".,G", "impassable in a Moving AI map",
                            "floor in a Moving AI map"},
    [FP_IMPORT_PICTURE] = {"black,dark", "light,white", "darker than mid-grey",
                           "lighter than mid-grey"},
    [FP_IMPORT_LEVEL] = {"#", ".", "a wall in a level", "floor in a level"}};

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

const char *fp_layer_property(const fp_traits *traits, const char *names) {
    return true_property(traits, names, false);
}

const char *fp_label_property(const fp_traits *traits, const char *names) {
    return true_property(traits, names, true);
}

/* The word for a wall that the name starts with, or NULL. */
static const char *wall_word(const char *name) {
    static const char *const WORDS[] = {"wall", "collision", "obstacle"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (fp_compare_caseless_n(name + strspn(name, " "), WORDS[i], strlen(WORDS[i])) == 0) {
            return WORDS[i];
        }
    }
    return NULL;
}

static fp_ruling wall_if(const char *detail, fp_ground ground) {
    return detail ? (fp_ruling){.effect = FP_EFFECT_WALL, .ground = ground, .detail = detail}
                  : (fp_ruling){0};
}

fp_ruling fp_default_layer_wall(const fp_import *import, const fp_layer *layer) {
    if (import->format != FP_IMPORT_TILED && layer->kind != FP_LAYER_CELLS) {
        return (fp_ruling){0};
    }
    for (const fp_traits *at = layer->traits; at != NULL; at = at->parent) {
        if (wall_word(at->name) != NULL) {
            return wall_if(wall_word(at->name), FP_BY_LAYER_NAME);
        }
    }
    return wall_if(fp_layer_property(layer->traits, WALL_PROPERTIES), FP_BY_LAYER_PROPERTY);
}

fp_ruling fp_default_layer_cost(const fp_layer *layer) {
    const fp_traits *at = layer->kind == FP_LAYER_CELLS ? layer->traits : NULL;
    while (at != NULL && at->cost == 0) {
        at = at->parent;
    }
    return at == NULL ? (fp_ruling){0}
                      : (fp_ruling){.effect = FP_EFFECT_COST,
                                    .cost = at->cost,
                                    .ground = FP_BY_LAYER_COST,
                                    .name = layer->traits->name};
}

static fp_ruling tiled_wall(const fp_layer *layer, const fp_traits *traits) {
    const fp_traits *shaped = traits;
    while (!shaped->has_shape && shaped->parent != NULL) {
        shaped = shaped->parent;
    }
    fp_ruling wall = wall_if(fp_label_property(traits, WALL_PROPERTIES), FP_BY_PROPERTY);
    if (wall.effect == FP_EFFECT_NONE && shaped->has_shape) {
        wall = wall_if("", FP_BY_SHAPE);
    }
    if (wall.effect == FP_EFFECT_NONE && layer->kind == FP_LAYER_OBJECTS) {
        return wall_if(wall_word(fp_traits_name(traits)), FP_BY_CLASS);
    }
    if (wall.effect == FP_EFFECT_WALL && traits->symbol != 0) {
        wall.effect = FP_EFFECT_COST;
        wall.cost = FP_IMPASSABLE;
        wall.name = traits->name;
        wall.symbol = traits->symbol;
    }
    return wall;
}

fp_ruling fp_default_wall(const fp_import *import, const fp_layer *layer, const fp_label *label) {
    if (import->format == FP_IMPORT_TILED) {
        return tiled_wall(layer, label->traits);
    }
    const fixed_legend *fixed = &FIXED[import->format];
    const bool is_wall = fp_list_names_label(fixed->walls, NULL, label) &&
                         !fp_list_names_label(fixed->floors, NULL, label);
    return wall_if(is_wall ? fixed->wall_clause : NULL, FP_BY_FORMAT);
}

static fp_ruling as_terrain(fp_ruling ruling, fp_ground ground, const char *detail, double cost) {
    ruling.effect = FP_EFFECT_COST;
    ruling.ground = ground;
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
    if (import->format == FP_IMPORT_WESNOTH || import->format == FP_IMPORT_PICTURE) {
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

fp_ruling fp_default_terrain(const fp_import *import, const fp_layer *layer,
                             const fp_label *label) {
    const fp_traits *traits = label->traits;
    fp_ruling ruling = {.name = fp_traits_name(traits),
                        .symbol = traits->symbol,
                        .has_color = label->has_color,
                        .color = label->color};
    const fixed_legend *fixed = &FIXED[import->format];
    if (fixed->walls == NULL) {
        const bool has_cost =
            layer->kind == FP_LAYER_CELLS && (traits->cost != 0 || traits->cost_error);
        ruling.error = has_cost ? traits->cost_error : NULL;
        return has_cost ? as_terrain(ruling, FP_BY_OWN_COST, NULL, traits->cost) : ruling;
    }
    if (fp_list_names_label(fixed->floors, NULL, label)) {
        ruling.ground = FP_BY_FORMAT;
        ruling.detail = fixed->floor_clause;
        return ruling;
    }
    return fp_list_names_label(fixed->walls, NULL, label) ? ruling
                                                          : other_terrain(import, label, ruling);
}
