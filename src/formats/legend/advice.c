#include "legend/advice.h"

#include "legend/lists.h"

#include <level/message.h>
#include <platform/strings.h>
#include <string.h>

enum { LISTED = 12, LONGEST_NAME = 200 };

void fp_warn(fp_message *message, const char *path, const char *format, ...) {
    fp_message_add(message, "%s%s: ", message->text[0] ? "; " : "", path);
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(message, format, arguments);
    va_end(arguments);
}

/* The doubts that a map can raise though it is read rightly, by their words in --accept. */
typedef enum doubt { NO_WALLS, FEW_WALLS, OFFSETS, THIN_OBJECTS, OVERHEAD, DOUBT_COUNT } doubt;

static const char *const DOUBTS[DOUBT_COUNT] = {"no-walls", "few-walls", "offsets", "thin-objects",
                                                "overhead"};

bool fp_check_accepted(const fp_import *import, const fp_load_options *options,
                       fp_message *message) {
    const char *at = options->accept;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        size_t known = 0;
        while (known < DOUBT_COUNT && !fp_entry_is_name(entry, DOUBTS[known])) {
            known++;
        }
        if (known == DOUBT_COUNT) {
            fp_fail(message, "%s: --accept: \"%.*s\" is not one of", import->path,
                    (int)entry.length, entry.text);
            for (size_t i = 0; i < DOUBT_COUNT; i++) {
                fp_message_add(message, "%s %s", i > 0 ? "," : "", DOUBTS[i]);
            }
            return false;
        }
    }
    return true;
}

static bool is_accepted(const fp_advice *advice, doubt which) {
    const char *at = advice->options->accept;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        if (fp_entry_is_name(entry, DOUBTS[which])) {
            return true;
        }
    }
    return false;
}

/* Ends the warning of a doubt. */
static void offer_to_accept(const fp_advice *advice, doubt which) {
    fp_message_add(advice->message, ". If that is right, use --accept %s", DOUBTS[which]);
}

static size_t list_layers(const fp_import *import, bool of_objects, fp_message *names) {
    size_t count = 0;
    for (size_t i = 0; i < import->layer_count; i++) {
        const fp_layer *layer = &import->layers[i];
        if (layer->kind != FP_LAYER_GAPS && (layer->kind == FP_LAYER_OBJECTS) == of_objects &&
            ++count <= LISTED) {
            fp_message_add(names, "%s\"%.40s\"", count > 1 ? ", " : "", layer->traits->name);
        }
    }
    if (count > LISTED) {
        fp_message_add(names, " and %zu more", count - LISTED);
    }
    return count;
}

fp_message fp_layer_names(const fp_import *import) {
    fp_message names = {""};
    fp_message_add(&names, "%slayers are: ", import->format == FP_IMPORT_TILED ? "tile " : "");
    if (list_layers(import, false, &names) == 0) {
        fp_message_add(&names, "none");
    }
    fp_message objects = {""};
    if (list_layers(import, true, &objects) > 0) {
        fp_message_add(&names, "; the layers of objects are: %s", objects.text);
    }
    return names;
}

static bool mentions(const char *name, const char *words) {
    for (fp_entry word; fp_list_next(&words, &word);) {
        for (size_t i = 0; i < LONGEST_NAME && name[i] != '\0'; i++) {
            if (fp_compare_caseless_n(name + i, word.text, word.length) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool sounds_like_wall(const char *name) {
    return mentions(name, "colli,solid,block,wall,obstacle,impass,unwalk");
}

static void note_properties(fp_advice *advice, const fp_traits *traits) {
    for (; traits != NULL && advice->property == NULL; traits = traits->parent) {
        for (size_t i = 0; i < traits->flag_count; i++) {
            if (traits->flags[i].value && sounds_like_wall(traits->flags[i].name)) {
                advice->property = traits->flags[i].name;
                break;
            }
        }
    }
}

void fp_advice_note(fp_advice *advice, const fp_layer *layer, const fp_label *label,
                    const fp_ruling *ruling, uint8_t kind) {
    if (layer == &advice->import->palette) {
        return;
    }
    advice->layer.has_tiles |= label->count > 0 && !label->is_blank;
    advice->layer.has_effect |= ruling->effect != FP_EFFECT_NONE;
    if (fp_ruling_blocks(ruling)) {
        advice->layer.blocks |= label->count > 0;
        advice->layer.idle_objects += label->idle_objects - label->lines;
        advice->layer.lines += label->lines;
        advice->has_marked_walls |= label->count > 0 && ruling->ground != FP_BY_SHAPE;
        advice->has_sure_walls |=
            label->count > 0 && !(ruling->ground == FP_BY_SHAPE && label->traits->has_small_shape);
    } else if (ruling->ground == FP_BY_NOTHING) {
        note_properties(advice, label->traits);
        const bool is_grey =
            advice->import->format == FP_IMPORT_PICTURE && strcmp(label->text, "unknown") == 0;
        advice->unknown_cells += is_grey ? label->count : 0;
    } else if (ruling->ground == FP_BY_GUESS && !advice->is_declared[kind] &&
               ++advice->guess_count <= LISTED) {
        fp_message_add(&advice->guesses, "%s'%s'", advice->guess_count > 1 ? ", " : "",
                       label->text);
    }
}

void fp_advice_end_layer(fp_advice *advice, const fp_layer *layer, const fp_ruling *ruling) {
    fp_message *message = advice->message;
    const char *path = advice->import->path;
    const char *name = layer->traits->name;
    const size_t idle = advice->layer.idle_objects;
    const size_t lines = advice->layer.lines;
    /* Half of the message is left for the warnings about the whole map. */
    const bool has_room = strlen(message->text) < FP_MESSAGE_SIZE / 2;
    if (has_room && layer->is_displaced && advice->layer.has_effect &&
        !is_accepted(advice, OFFSETS)) {
        fp_warn(message, path,
                "layer \"%.80s\": it is drawn at an offset, but its tiles count in their own cells",
                name);
        offer_to_accept(advice, OFFSETS);
    }
    if (has_room && idle > 0 && !is_accepted(advice, THIN_OBJECTS)) {
        fp_warn(message, path, "layer \"%.80s\": %zu %s no cell's centre, and so no wall", name,
                idle, idle == 1 ? "object covers" : "objects cover");
        offer_to_accept(advice, THIN_OBJECTS);
    }
    if (has_room && lines > 0 && !is_accepted(advice, THIN_OBJECTS)) {
        fp_warn(message, path,
                "layer \"%.80s\": %zu %s along the edges of cells or between their centres, where "
                "it makes no wall: a wall is a whole cell",
                name, lines, lines == 1 ? "polyline runs" : "polylines run");
        offer_to_accept(advice, THIN_OBJECTS);
    }
    if (has_room && advice->layer.blocks && ruling->ground == FP_BY_NOTHING &&
        !fp_options_choose_walls(advice->options) && mentions(name, "above,overhead") &&
        !is_accepted(advice, OVERHEAD)) {
        fp_warn(message, path,
                "layer \"%.80s\" has walls; if units pass under it, use --ignore-layers \"%.80s\", "
                "and if not, --accept %s",
                name, name, DOUBTS[OVERHEAD]);
    }
    if (!advice->layer.blocks && advice->layer.has_tiles && ruling->ground == FP_BY_NOTHING) {
        note_properties(advice, layer->traits);
        if (advice->layer_name == NULL && (sounds_like_wall(name) || mentions(name, "platform"))) {
            advice->layer_name = name;
        }
    }
    advice->has_walls |= advice->layer.blocks;
    memset(&advice->layer, 0, sizeof advice->layer);
}

static void advise_on_layers(const fp_advice *advice) {
    fp_message *message = advice->message;
    const fp_import *import = advice->import;
    const bool is_default = !fp_options_choose_walls(advice->options);
    const bool is_doubtful = is_default && !advice->has_marked_walls &&
                             (!advice->has_sure_walls || advice->layer_name || advice->property);
    const doubt which = advice->has_walls ? FEW_WALLS : NO_WALLS;
    if ((advice->has_walls && !is_doubtful) || (import->is_export && is_default) ||
        is_accepted(advice, which)) {
        return;
    }
    fp_warn(
        message, import->path, "%s; choose the walls with --wall-layers or --wall-tiles. The %s",
        advice->has_walls ? "only tiles with a collision shape count as walls, which may be too few"
                          : "nothing counts as a wall",
        fp_layer_names(import).text);
    if (advice->property != NULL) {
        fp_message_add(message, ". Try --wall-property \"%.60s\"", advice->property);
    } else if (advice->layer_name != NULL) {
        fp_message_add(message, ". Try --wall-layers \"%.60s\"", advice->layer_name);
    }
    fp_message_add(message, ". If the map is right as it is, use --accept %s", DOUBTS[which]);
}

void fp_advice_finish(fp_advice *advice) {
    const fp_import *import = advice->import;
    if (advice->guess_count > 0) {
        fp_warn(
            advice->message, import->path,
            "%s%s: read as terrain that costs 1; say otherwise with --wall-tiles, --floor-tiles "
            "or --tile-costs",
            advice->guesses.text, advice->guess_count > LISTED ? " and more" : "");
    }
    if (advice->unknown_cells > 0) {
        fp_warn(
            advice->message, import->path,
            "%zu of the pixels have the grey that ROS uses for unknown space, and became floor; "
            "open the map's .yaml, or use --tile-costs unknown=wall or --floor-tiles unknown",
            advice->unknown_cells);
    }
    if (import->format == FP_IMPORT_TILED || import->format == FP_IMPORT_LDTK) {
        advise_on_layers(advice);
    } else if (!advice->has_walls && fp_options_choose_walls(advice->options) &&
               !is_accepted(advice, NO_WALLS)) {
        fp_warn(advice->message, import->path,
                "nothing counts as a wall; `footpath-cli info` lists the labels for --wall-tiles");
        offer_to_accept(advice, NO_WALLS);
    }
}

/* Where two labels make up the map, the other one may be meant as the wall; but not in a
 * file that marks its own start and goal. */
static const char *inverse_walls(const fp_import *import, const fp_label *wall) {
    if (import->settings->route_count > 0) {
        return NULL;
    }
    switch (import->format) {
    case FP_IMPORT_DIGITS:
    case FP_IMPORT_NUMBERS:
    case FP_IMPORT_ASCII:
        return strcmp(wall->text, "1") == 0 ? "0" : NULL;
    case FP_IMPORT_TILED_CSV:
        return "-1";
    case FP_IMPORT_PICTURE:
        return "light,white";
    default:
        return NULL;
    }
}

void fp_legend_advise_on_start(const fp_import *import, const fp_load_options *options,
                               fp_cell start, fp_message *message) {
    for (size_t index = 0; index < import->layer_count; index++) {
        const fp_layer *layer = &import->layers[index];
        const fp_label *label = fp_import_label_at(import, layer, start);
        const fp_meaning meaning =
            label ? fp_label_meaning(import, options, layer, label) : (fp_meaning){0};
        if (label == NULL || meaning.effect != FP_EFFECT_WALL || meaning.is_chosen) {
            continue;
        }
        const char *inverse = inverse_walls(import, label);
        if (inverse != NULL) {
            fp_warn(message, import->path,
                    "the start is on %s, which is read as a wall; the map may be inverted, and "
                    "then needs --wall-tiles %s",
                    label->text, inverse);
        } else if (import->format == FP_IMPORT_TILED || import->format == FP_IMPORT_LDTK) {
            fp_warn(message, import->path,
                    "the start is on \"%s\" in layer \"%.80s\", a wall since %s; if it is none, "
                    "use --floor-tiles \"%s\"",
                    label->text, layer->traits->name, meaning.why, label->text);
        }
        return;
    }
}
