/* Warnings are gathered while the labels are ruled on, and are worded at the end of each layer and
 * of the map. The options are checked before that, so that a mistake in one is never ignored. */
#include "legend/advice.h"

#include "builder.h"
#include "legend/lists.h"

#include <level/message.h>
#include <level/source.h>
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

static const char *const DOUBTS[FP_DOUBT_COUNT] = {
    [FP_DOUBT_NO_WALLS] = "no-walls", [FP_DOUBT_FEW_WALLS] = "few-walls",
    [FP_DOUBT_OFFSETS] = "offsets",   [FP_DOUBT_OVERHEAD] = "overhead",
    [FP_DOUBT_HOLES] = "holes",       [FP_DOUBT_THRESHOLDS] = "thresholds",
    [FP_DOUBT_UNREAD] = "unread",     [FP_DOUBT_COLLISION_LAYERS] = "collision-layers",
    [FP_DOUBT_DOORWAYS] = "doorways"};

/* Fails if --accept has a word that is no doubt's. */
static bool check_accepted(const fp_import *import, const fp_load_options *options,
                           fp_message *message) {
    const char *at = options->accept;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        size_t known = 0;
        while (known < FP_DOUBT_COUNT && !fp_entry_is_name(entry, DOUBTS[known])) {
            known++;
        }
        if (known == FP_DOUBT_COUNT) {
            fp_fail(message, "%s: --accept: \"%.*s\" is not one of", import->path,
                    (int)entry.length, entry.text);
            for (size_t i = 0; i < FP_DOUBT_COUNT; i++) {
                fp_message_add(message, "%s %s", i > 0 ? "," : "", DOUBTS[i]);
            }
            return false;
        }
    }
    return true;
}

static bool is_accepted(const fp_advice *advice, fp_doubt which) {
    const char *at = advice->options->accept;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        if (fp_entry_is_name(entry, DOUBTS[which])) {
            return true;
        }
    }
    return false;
}

/* A remedy whose value does not fit is left out. */
FP_PRINTF(3, 4)
static fp_remedy remedy(const char *caption, const char *option, const char *format, ...) {
    fp_message value = {""};
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(&value, format, arguments);
    va_end(arguments);
    fp_remedy made = {0};
    if (strlen(value.text) < sizeof made.value) {
        made = (fp_remedy){.caption = caption, .option = option};
        memcpy(made.value, value.text, strlen(value.text));
    }
    return made;
}

static fp_remedy acceptance(fp_doubt which) {
    return remedy("The map is right", "--accept", "%s", DOUBTS[which]);
}

/* Warns with the clause, and starts a suggestion with it. A remedy that has no option is none. */
FP_PRINTF(4, 5)
static void say(const fp_advice *advice, fp_remedy first, fp_remedy second, const char *format,
                ...) {
    fp_message clause = {""};
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(&clause, format, arguments);
    va_end(arguments);
    fp_warn(advice->message, advice->import->path, "%s", clause.text);
    fp_suggestions *all = advice->suggestions;
    if (all == NULL || all->count == FP_MAX_SUGGESTIONS) {
        return;
    }
    fp_suggestion *added = &all->items[all->count++];
    *added =
        (fp_suggestion){.remedies = {first.option ? first : second, second},
                        .remedy_count = (size_t)(first.option != NULL) + (second.option != NULL)};
    fp_message sentence = {""};
    fp_message_add(&sentence, "%.300s.", clause.text);
    char *initial = &sentence.text[0];
    *initial = (char)(*initial >= 'a' && *initial <= 'z' ? *initial - 'a' + 'A' : *initial);
    memcpy(added->sentence, sentence.text,
           fp_string_length(sentence.text, sizeof added->sentence - 1));
}

/* Ends the warning of a doubt. */
static void offer_to_accept(const fp_advice *advice, fp_doubt which) {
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

/* The end of a sentence, such as: tile layers are: "A", "B"; the layers of objects are: "C" */
static fp_message layer_names(const fp_import *import) {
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

static bool says_wall(const char *name) {
    static const char *const WORDS[] = {"blocker",    "blocking",   "collide",    "collider",
                                        "collidable", "impassable", "unwalkable", NULL};
    return fp_word_among(name, WORDS) != NULL;
}

/* True if it has a property that all but says that it is a wall. */
static bool note_properties(fp_advice *advice, const fp_traits *traits) {
    bool is_sure = false;
    for (; traits != NULL; traits = traits->parent) {
        for (size_t i = 0; i < traits->flag_count; i++) {
            const char *name = traits->flags[i].name;
            if (!traits->flags[i].value || !sounds_like_wall(name) ||
                mentions(name, "ge_collide")) {
                continue;
            }
            advice->property = advice->property ? advice->property : name;
            /* The default's own properties get here only if something has overruled them. */
            if ((says_wall(name) || fp_wall_word(name)) && !fp_is_wall_property(name)) {
                advice->sure_property = name;
                is_sure = true;
            }
        }
    }
    return is_sure;
}

/* As for a wall's name, an object's own counts only if it has no class. */
static void note_names(fp_advice *advice, const fp_layer *layer, const fp_label *label) {
    const bool has_class =
        layer->kind == FP_LAYER_OBJECTS && fp_traits_name(label->traits)[0] != '\0';
    fp_message names = {""};
    if (label->count > 0 && advice->sure_label[0] == '\0' && fp_has_free_labels(advice->import)) {
        fp_message_add(&names, "%s,%.100s,%s", label->text, fp_traits_name(label->traits),
                       label->aliases && !has_class ? label->aliases : "");
    }
    const char *at = says_wall(names.text) ? names.text : NULL;
    for (fp_entry name; advice->sure_label[0] == '\0' && fp_list_next(&at, &name);) {
        char text[sizeof advice->sure_label] = "";
        memcpy(text, name.text, name.length < sizeof text ? name.length : 0);
        if (says_wall(text)) {
            memcpy(advice->sure_label, text, sizeof text);
        }
    }
}

void fp_advice_note(fp_advice *advice, const fp_layer *layer, const fp_label *label,
                    const fp_ruling *ruling, uint8_t kind) {
    if (layer == &advice->import->palette) {
        return;
    }
    advice->has_open_gaps |= layer == advice->import->layers && layer->kind == FP_LAYER_GAPS &&
                             ruling->reason == FP_BY_NOTHING;
    static const char *const GROUND[] = {"ground", "floor", NULL};
    if (advice->has_open_gaps && layer->kind == FP_LAYER_CELLS &&
        fp_word_among(layer->traits->name, GROUND)) {
        advice->open_ground += (fp_ruling_blocks(ruling) ? -1 : 1) * (int64_t)label->count;
    }
    advice->layer.has_tiles |= label->count > 0 && !label->is_blank;
    advice->layer.has_effect |= ruling->effect != FP_EFFECT_NONE;
    advice->layer.blocks |= ruling->has_edges;
    advice->has_marked_walls |= ruling->has_edges;
    if (fp_ruling_blocks(ruling)) {
        advice->layer.blocks |= label->count > 0;
        /* A tile that decides was made to be laid over others. */
        advice->layer.may_be_roof |= label->count > 0 && !ruling->decides;
        advice->has_marked_walls |= label->count > 0 && ruling->reason != FP_BY_SHAPE;
        advice->has_sure_walls |=
            label->count > 0 && !(ruling->reason == FP_BY_SHAPE && label->traits->has_small_shape);
    } else if (ruling->reason == FP_BY_NOTHING) {
        if (note_properties(advice, label->traits) && label->count > 0) {
            fp_message_add(&advice->flagged, "%s%s=wall", advice->flagged.text[0] ? "," : "",
                           fp_label_entry(NULL, label).text);
        }
        note_names(advice, layer, label);
        const bool is_grey =
            advice->import->format == FP_IMPORT_PICTURE && strcmp(label->text, "unknown") == 0;
        advice->unknown_cells += is_grey ? label->count : 0;
    } else if (ruling->reason == FP_BY_GUESS &&
               (!advice->is_declared[kind] || label->traits->why != NULL) &&
               ++advice->guess_count <= LISTED) {
        fp_message_add(&advice->guesses, "%s'%s'", advice->guess_count > 1 ? ", " : "",
                       label->text);
        if (label->traits->why != NULL && label->traits->why != advice->guess_why) {
            advice->guess_why = label->traits->why;
            fp_message_add(&advice->guesses, " (%s)", advice->guess_why);
        }
        fp_message_add(&advice->guessed_walls, "%s%s=wall", advice->guess_count > 1 ? "," : "",
                       label->text);
        fp_message_add(&advice->guessed_floors, "%s%s", advice->guess_count > 1 ? "," : "",
                       label->text);
    }
}

void fp_advice_end_layer(fp_advice *advice, const fp_layer *layer, const fp_ruling *ruling) {
    fp_message *message = advice->message;
    const char *name = layer->traits->name;
    /* Half of the message is left for the warnings about the whole map. */
    const bool has_room = strlen(message->text) < FP_MESSAGE_SIZE / 2;
    if (has_room && layer->is_displaced && advice->layer.has_effect &&
        !is_accepted(advice, FP_DOUBT_OFFSETS)) {
        say(advice, remedy("Ignore the layer", "--ignore-layers", "%s", name),
            acceptance(FP_DOUBT_OFFSETS),
            "layer \"%.80s\": it is drawn at an offset, but its tiles count in their own cells",
            name);
        offer_to_accept(advice, FP_DOUBT_OFFSETS);
    }
    if (has_room && advice->layer.may_be_roof && ruling->reason == FP_BY_NOTHING &&
        !fp_options_choose_walls(advice->options) && mentions(name, "above,overhead") &&
        !is_accepted(advice, FP_DOUBT_OVERHEAD)) {
        say(advice, remedy("Units pass under it", "--ignore-layers", "%s", name),
            acceptance(FP_DOUBT_OVERHEAD), "layer \"%.80s\" has walls", name);
        fp_message_add(
            message,
            "; if units pass under it, use --ignore-layers \"%.80s\", and if not, --accept %s",
            name, DOUBTS[FP_DOUBT_OVERHEAD]);
    }
    if (!advice->layer.blocks && advice->layer.has_tiles && ruling->reason == FP_BY_NOTHING) {
        note_properties(advice, layer->traits);
        if (advice->layer_name == NULL && (sounds_like_wall(name) || mentions(name, "platform"))) {
            advice->layer_name = name;
        }
    }
    advice->has_walls |= advice->layer.blocks;
    memset(&advice->layer, 0, sizeof advice->layer);
}

/* Where only walls and ornaments have tiles, the empty cells are the floor. They are in doubt if
 * the map has ground, and a unit can step off that onto one. */
void fp_advice_find_holes(fp_advice *advice, uint8_t *cells, const bool *blocks) {
    enum { SHUT, GROUND, HOLE };
    const fp_import *import = advice->import;
    if (!advice->has_open_gaps || import->is_export) {
        return;
    }
    const size_t columns = (size_t)import->columns;
    const size_t count = columns * (size_t)import->rows;
    for (size_t i = 0; i < count; i++) {
        cells[i] = blocks[cells[i]] ? SHUT : GROUND;
    }
    const fp_layer_cells *gaps = import->layers[0].cells;
    for (size_t i = 0; i < gaps->span_count; i++) {
        const fp_span *span = &gaps->spans[i];
        for (uint32_t x = 0; x < span->length; x++) {
            if (cells[span->first + x] == GROUND && fp_span_label(gaps, span, x) != 0) {
                cells[span->first + x] = HOLE;
            }
        }
    }
    size_t counts[HOLE + 1] = {0};
    bool is_reached = false;
    for (size_t i = 0; i < count; i++) {
        counts[cells[i]]++;
        is_reached |= (i % columns > 0 && cells[i] + cells[i - 1] == GROUND + HOLE) ||
                      (i >= columns && cells[i] + cells[i - columns] == GROUND + HOLE);
    }
    const bool has_ground = counts[GROUND] >= counts[HOLE] || advice->open_ground > 0;
    advice->holes = is_reached && has_ground ? counts[HOLE] : 0;
}

/* --wall-property would replace the default walls, so beside sure ones the labels are listed. */
static fp_remedy likely_walls(const fp_advice *advice) {
    const char *property = advice->sure_property ? advice->sure_property : advice->property;
    if (advice->sure_label[0] != '\0') {
        return remedy("Make them walls", "--tile-costs", "%s=wall", advice->sure_label);
    }
    if (advice->flagged.text[0] != '\0' && advice->has_marked_walls) {
        return remedy("Make them walls", "--tile-costs", "%s", advice->flagged.text);
    }
    return property ? remedy("Make what has the property walls", "--wall-property", "%s", property)
           : advice->layer_name
               ? remedy("Make the layer walls", "--wall-layers", "%s", advice->layer_name)
               : (fp_remedy){0};
}

static void advise_on_layers(const fp_advice *advice) {
    fp_message *message = advice->message;
    const fp_import *import = advice->import;
    const bool is_default = !fp_options_choose_walls(advice->options);
    const bool has_missed = advice->sure_property != NULL || advice->sure_label[0] != '\0';
    const bool has_only_shapes =
        !advice->has_marked_walls &&
        (!advice->has_sure_walls || advice->layer_name || advice->property);
    const bool is_doubtful = is_default && (has_missed || has_only_shapes);
    const fp_doubt which = advice->has_walls ? FP_DOUBT_FEW_WALLS : FP_DOUBT_NO_WALLS;
    if ((advice->has_walls && !is_doubtful) ||
        ((import->is_export || import->format == FP_IMPORT_RPG_MAKER) && is_default) ||
        is_accepted(advice, which)) {
        return;
    }
    fp_message missed = {""};
    fp_message_add(&missed, "\"%.60s\" sounds like a wall, but does not count as one",
                   advice->sure_label[0] || !advice->sure_property ? advice->sure_label
                                                                   : advice->sure_property);
    const fp_remedy likely = likely_walls(advice);
    say(advice, likely, acceptance(which), "%s",
        !advice->has_walls ? "nothing counts as a wall"
        : has_missed       ? missed.text
                     : "only tiles with a collision shape count as walls, which may be too few");
    fp_message_add(message, "; choose the walls with --wall-layers or --wall-tiles. The %s",
                   layer_names(import).text);
    if (likely.option != NULL) {
        fp_message_add(message, ". Try %s \"%s\"", likely.option, likely.value);
    }
    fp_message_add(message, ". If the map is right as it is, use --accept %s", DOUBTS[which]);
}

void fp_advice_finish(fp_advice *advice) {
    const fp_import *import = advice->import;
    fp_message *message = advice->message;
    for (fp_doubt which = 0; which < FP_DOUBT_COUNT; which++) {
        if (import->doubts[which] != NULL && !is_accepted(advice, which)) {
            say(advice, (fp_remedy){0}, acceptance(which), "%s", import->doubts[which]);
            offer_to_accept(advice, which);
        }
    }
    if (advice->guess_count > 0) {
        say(advice, remedy("Make them walls", "--tile-costs", "%s", advice->guessed_walls.text),
            remedy("Make them floor", "--floor-tiles", "%s", advice->guessed_floors.text),
            "%s%s: read as terrain that costs 1", advice->guesses.text,
            advice->guess_count > LISTED ? " and more" : "");
        fp_message_add(message, "; say otherwise with --wall-tiles, --floor-tiles or --tile-costs");
    }
    if (advice->unknown_cells > 0) {
        say(advice, remedy("Make them walls", "--tile-costs", "unknown=wall"),
            remedy("Keep them floor", "--floor-tiles", "unknown"),
            "%zu of the pixels have the grey that ROS uses for unknown space, and became floor",
            advice->unknown_cells);
        fp_message_add(
            message,
            "; open the map's .yaml, or use --tile-costs unknown=wall or --floor-tiles unknown");
    }
    if (advice->holes > 0 && !is_accepted(advice, FP_DOUBT_HOLES)) {
        say(advice, remedy("Make them walls", "--tile-costs", "0=wall"), acceptance(FP_DOUBT_HOLES),
            "the ground has holes: %zu %s no tile in any layer, and became floor", advice->holes,
            advice->holes == 1 ? "cell has" : "cells have");
        fp_message_add(message, "; --tile-costs 0=wall makes them walls");
        fp_message_add(message, ". If they are floor, use --accept %s", DOUBTS[FP_DOUBT_HOLES]);
    }
    if (fp_has_free_labels(import)) {
        advise_on_layers(advice);
    } else if (!advice->has_walls && fp_options_choose_walls(advice->options) &&
               !is_accepted(advice, FP_DOUBT_NO_WALLS)) {
        say(advice, (fp_remedy){0}, acceptance(FP_DOUBT_NO_WALLS), "nothing counts as a wall");
        fp_message_add(message, "; `footpath-cli info` lists the labels for --wall-tiles");
        offer_to_accept(advice, FP_DOUBT_NO_WALLS);
    }
}

/* The labels that would be the walls if the map were inverted, or NULL. A file that marks its own
 * start and goal is taken to be the right way round. */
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
        } else if (fp_has_free_labels(import)) {
            fp_warn(message, import->path,
                    "the start is on \"%s\" in layer \"%.80s\", a wall since %s; if it is none, "
                    "use --floor-tiles \"%s\"",
                    label->text, layer->traits->name, meaning.why, label->text);
        }
        return;
    }
}

/* Each label is compared with each entry, so the product of the two is limited. */
#define MAX_COMPARED_BYTES 2e8

bool fp_has_layer(const fp_import *import, fp_entry name) {
    for (size_t i = 0; i < import->layer_count; i++) {
        if (fp_entry_names_layer(name, import->layers[i].traits)) {
            return true;
        }
    }
    return false;
}

static bool has_label(const fp_import *import, fp_entry entry) {
    for (size_t i = 0; i < import->layer_count; i++) {
        const fp_layer *layer = &import->layers[i];
        for (size_t j = 0; j < layer->label_count; j++) {
            if (fp_entry_names_label(entry, layer, &layer->labels[j])) {
                return true;
            }
        }
    }
    return false;
}

static bool has_tileset(const fp_import *import, fp_entry name) {
    for (size_t i = 0; i < import->tileset_count; i++) {
        if (fp_entry_is_text(name, import->tilesets[i].name)) {
            return true;
        }
    }
    return false;
}

static bool is_pattern(fp_entry entry) {
    return entry.length > 1 && memchr(entry.text, '*', entry.length) != NULL;
}

bool fp_take_layer(const fp_import *import, fp_entry *entry) {
    const char *colon = memchr(entry->text, ':', entry->length);
    const size_t before = colon ? (size_t)(colon - entry->text) : 0;
    if (colon == NULL || !fp_has_layer(import, (fp_entry){entry->text, before})) {
        return false;
    }
    size_t used = before + 1;
    while (used < entry->length && entry->text[used] == ' ') {
        used++;
    }
    *entry = (fp_entry){entry->text + used, entry->length - used};
    return true;
}

/* A label need not be on the map: it may be painted later, and one legend may serve all the maps of
 * a project. But it must be of the kind that this format's labels are, and its layer and its
 * tileset must be there. */
static bool could_be_label(const fp_import *import, fp_entry entry) {
    const fp_import_format format = import->format;
    const bool has_layer = fp_take_layer(import, &entry);
    int64_t first = 0;
    int64_t last = 0;
    fp_entry tileset;
    fp_entry ids;
    if (format == FP_IMPORT_TILED && fp_entry_tile(entry, &tileset, &ids)) {
        return has_tileset(import, tileset) &&
               (fp_entry_range(ids, &first, &last) || fp_entry_is_text(ids, "*"));
    }
    if (!has_layer && entry.length > 1 && memchr(entry.text, ':', entry.length) != NULL) {
        return false;
    }
    if (format == FP_IMPORT_WESNOTH || is_pattern(entry) ||
        (has_layer && format == FP_IMPORT_LDTK)) {
        return true;
    }
    if (format == FP_IMPORT_ROS || format == FP_IMPORT_PICTURE) {
        const char *names =
            format == FP_IMPORT_ROS ? "free,occupied,unknown" : "black,dark,unknown,light,white";
        for (fp_entry name; fp_list_next(&names, &name);) {
            if (name.length == entry.length && memcmp(name.text, entry.text, name.length) == 0) {
                return true;
            }
        }
        return format == FP_IMPORT_ROS && fp_entry_range(entry, &first, &last);
    }
    if (format == FP_IMPORT_LEVEL || format == FP_IMPORT_ASCII || format == FP_IMPORT_MOVINGAI) {
        return entry.length == 1 || fp_entry_range(entry, &first, &last) ||
               (entry.length > 0 && (uint8_t)entry.text[0] >= 0x80) ||
               fp_entry_is_name(entry, "space") || fp_entry_is_name(entry, "comma");
    }
    /* Such as 0/3/2, body/Door and region/5. */
    if ((format == FP_IMPORT_GODOT || format == FP_IMPORT_RPG_MAKER) &&
        (memchr(entry.text, '/', entry.length) != NULL || fp_entry_is_text(entry, "blocking") ||
         fp_entry_is_text(entry, "partial") || fp_entry_is_text(entry, "no-navigation"))) {
        return true;
    }
    double number = 0;
    if (format == FP_IMPORT_TILED) {
        return fp_entry_range(entry, &first, &last) && first >= 0 && last <= FP_TILED_ID_MASK;
    }
    return fp_entry_range(entry, &first, &last) || fp_entry_number(entry, &number);
}

bool fp_is_plausible(const fp_import *import, fp_entry entry) {
    return could_be_label(import, entry) || has_label(import, entry);
}

bool fp_may_be_one_label(const fp_import *import, fp_entry entry) {
    fp_entry labels = entry;
    fp_entry tileset;
    fp_entry ids;
    int64_t first = 0;
    int64_t last = 0;
    if (fp_take_layer(import, &labels) && fp_entry_is_text(labels, "**")) {
        return true;
    }
    ids = fp_entry_tile(labels, &tileset, &ids) ? ids : labels;
    return !is_pattern(labels) && !(fp_entry_range(ids, &first, &last) && first != last) &&
           could_be_label(import, entry);
}

void fp_report_unmatched(const fp_legend_job *job, const char *format, ...) {
    fp_matching *matching = job->matching;
    if (matching != NULL && matching->forgets) {
        return;
    }
    fp_message *message =
        matching == NULL || matching->only_warns ? job->message : &matching->unmatched;
    fp_warn(message, job->import->path, "%s", "");
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(message, format, arguments);
    va_end(arguments);
}

static void check_label(const fp_legend_job *job, fp_entry entry, const char *option) {
    fp_entry labels = entry;
    fp_entry tileset;
    fp_entry ids;
    if (fp_is_plausible(job->import, entry)) {
        return;
    }
    fp_take_layer(job->import, &labels);
    if (job->import->format == FP_IMPORT_TILED && fp_entry_tile(labels, &tileset, &ids) &&
        !has_tileset(job->import, tileset) && memchr(tileset.text, ':', tileset.length) == NULL) {
        fp_report_unmatched(
            job, "%s: \"%.*s\" is of the tileset \"%.*s\", which the map does not have", option,
            (int)entry.length, entry.text, (int)tileset.length, tileset.text);
    } else {
        fp_report_unmatched(job, "%s: no cell has the label \"%.*s\"", option, (int)entry.length,
                            entry.text);
    }
}

/* A linked level still opens in the editor, so there this is reported like any other mismatch. */
static bool check_wall_tiles(const fp_legend_job *job) {
    const char *at = job->options.wall_tiles;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        if (job->matching != NULL && !job->matching->only_warns) {
            check_label(job, entry, "--wall-tiles");
        } else if (!fp_is_plausible(job->import, entry)) {
            return fp_fail(
                job->message,
                "%s: the wall tiles \"%.80s\" are not ids and ranges such as 7,14,20-25, "
                "or labels that `footpath-cli info` lists",
                job->import->path, job->options.wall_tiles);
        }
    }
    return true;
}

static bool check_costs(const fp_legend_job *job) {
    const char *at = job->options.tile_costs;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        fp_entry labels;
        fp_entry value;
        double cost = 0;
        if (!fp_entry_split(entry, &labels, &value) ||
            !(fp_entry_is_name(value, "wall") || fp_entry_is_name(value, "number") ||
              (fp_entry_number(value, &cost) && cost >= FP_MIN_COST && cost <= FP_MAX_COST))) {
            return fp_fail(
                job->message,
                "%s: --tile-costs: \"%.*s\" must be like 3=2.5, with a cost from 0.01 to "
                "1000000, or \"wall\" or \"number\"",
                job->import->path, (int)entry.length, entry.text);
        }
        check_label(job, labels, "--tile-costs");
    }
    return true;
}

static bool check_size(const fp_import *import, const fp_load_options *options,
                       fp_message *message) {
    double labels = (double)(import->tileset_count + import->flag_name_count);
    double bytes = 0;
    for (size_t i = 0; i < import->layer_count; i++) {
        labels += (double)import->layers[i].label_count + 1;
    }
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        bytes += fp_option_text(options, i) ? (double)strlen(fp_option_text(options, i)) : 0;
    }
    return labels * bytes <= MAX_COMPARED_BYTES ||
           fp_fail(message, "%s: the legend is past the limit of %.0f bytes for %.0f labels",
                   import->path, MAX_COMPARED_BYTES / labels, labels);
}

bool fp_has_flag(const fp_import *import, fp_entry name) {
    for (size_t i = 0; i < import->flag_name_count; i++) {
        if (fp_entry_is_name(name, import->flag_names[i])) {
            return true;
        }
    }
    return false;
}

bool fp_legend_validate(const fp_legend_job *job) {
    const fp_import *import = job->import;
    const fp_load_options *options = &job->options;
    fp_message *message = job->message;
    if (!check_size(import, options, message)) {
        return false;
    }
    fp_entry entry;
    for (const char *at = options->wall_layers; fp_list_next(&at, &entry);) {
        if (!fp_has_layer(import, entry)) {
            return fp_fail(message, "%s: no layer is named \"%.*s\"; the %s", import->path,
                           (int)entry.length, entry.text, layer_names(import).text);
        }
    }
    if (import->incomplete != NULL &&
        (!fp_options_choose_walls(options) || fp_list_is_given(options->wall_property))) {
        return fp_fail(message, "%s", import->incomplete);
    }
    for (const char *at = options->ignore_layers; fp_list_next(&at, &entry);) {
        if (!fp_has_layer(import, entry)) {
            fp_report_unmatched(job, "--ignore-layers: no layer is named \"%.*s\"",
                                (int)entry.length, entry.text);
        }
    }
    /* Options for a whole project may name properties that only some of its maps have. */
    for (const char *at = options->wall_property;
         job->matching != NULL && fp_list_next(&at, &entry);) {
        if (!fp_has_flag(import, entry)) {
            fp_report_unmatched(
                job, "--wall-property: no tile, layer or object has the property \"%.*s\"",
                (int)entry.length, entry.text);
        }
    }
    for (const char *at = options->floor_tiles; fp_list_next(&at, &entry);) {
        check_label(job, entry, "--floor-tiles");
    }
    return check_accepted(import, options, message) && check_wall_tiles(job) && check_costs(job);
}
