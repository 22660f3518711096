/* A label with a cost gets the terrain of its own character, if it has one, or else that of its
 * name and cost. Otherwise characters are handed out in order.
 *
 * Names, costs and order all change as a map is edited, but a unit's costs are by character. So
 * each terrain of a linked level lists the labels that made it, and those labels get it first,
 * whatever they now cost. If they no longer all cost the same the terrain is split, and the new
 * part gets the units' costs too. Other labels then join a terrain by name, and are added to its
 * list. */
#include "legend/terrain.h"

#include "legend/lists.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool out_of_memory(const fp_terrain_table *table) {
    return fp_fail_memory(table->job->message, table->job->import->path);
}

static fp_terrain *terrain_of(const fp_terrain_table *table, uint8_t kind) {
    fp_level *level = table->job->level;
    const fp_terrain *terrain = fp_level_terrain(level, kind);
    return terrain ? &level->terrains[terrain - level->terrains] : NULL;
}

/* Whether the level has a cost for it or makes it opaque, which would be lost if it had no cells.
 */
static bool is_priced(const fp_terrain_table *table, const fp_terrain *terrain) {
    return terrain->has_own_cost || terrain->opaque || table->has_unit_cost[terrain->kind];
}

static double cost_of(const fp_ruling *ruling) {
    return ruling->effect == FP_EFFECT_NONE   ? 1
           : ruling->effect == FP_EFFECT_WALL ? FP_IMPASSABLE
                                              : ruling->cost;
}

/* Whether neither the map nor the options give a cost, so that the level may. */
static bool leaves_cost_open(const fp_ruling *ruling) {
    return ruling->reason == FP_BY_GUESS ||
           (ruling->effect == FP_EFFECT_NONE && ruling->reason != FP_BY_OPTION);
}

static bool is_plain_floor(const fp_ruling *ruling) {
    return ruling->effect == FP_EFFECT_NONE ||
           (cost_of(ruling) == 1 &&
            (ruling->reason == FP_BY_OPTION ||
             (ruling->symbol == 0 && !ruling->has_color && ruling->reason != FP_BY_GUESS)));
}

static fp_message name_of(const fp_ruling *ruling) {
    fp_message name = {"blocked"};
    if (ruling->name != NULL && ruling->name[0] != '\0') {
        fp_fail(&name, "%s", ruling->name);
    } else if (cost_of(ruling) != FP_IMPASSABLE) {
        fp_fail(&name, "cost %s", fp_number_format(cost_of(ruling), 17).text);
    }
    return name;
}

static bool is_named_by_cost(const fp_terrain *terrain) {
    double cost = 0;
    return strncmp(terrain->name, "cost ", strlen("cost ")) == 0 &&
           fp_number_parse(terrain->name + strlen("cost "), &cost);
}

static fp_terrain *add_terrain(const fp_terrain_table *table, const fp_ruling *ruling,
                               uint8_t symbol) {
    const fp_legend_job *job = table->job;
    const uint8_t kind = symbol ? symbol : fp_level_free_kind(job->level);
    fp_terrain *added = kind ? fp_level_add_terrain(job->level, kind, name_of(ruling).text) : NULL;
    if (kind == 0) {
        fp_fail(job->message, "%s: past the limit of %d kinds of terrain", job->import->path,
                FP_MAX_TERRAINS);
    } else if (added == NULL) {
        out_of_memory(table);
    } else {
        added->has_color = ruling->has_color;
        added->color = ruling->color;
    }
    return added;
}

static fp_number_text cost_text(double cost) {
    return cost == FP_IMPASSABLE ? (fp_number_text){"null"} : fp_number_format(cost, 17);
}

/* If the map or the options give a cost too, the level's must agree. One that agrees is dropped, so
 * that the terrain follows the map from then on. */
static void check_own_cost(const fp_terrain_table *table, fp_terrain *terrain,
                           const fp_ruling *ruling) {
    if (!terrain->has_own_cost || leaves_cost_open(ruling)) {
        return;
    }
    fp_matching *matching = table->job->matching;
    const bool is_by_option = ruling->reason == FP_BY_OPTION;
    terrain->has_own_cost = terrain->cost != cost_of(ruling) && !matching->forgets &&
                            !(is_by_option && matching->options_win);
    if (terrain->has_own_cost) {
        fp_warn(&matching->unmatched, table->job->import->path,
                "terrain '%c' (%.40s) has the cost %s in the level, but %s by the %s; take its "
                "\"cost\" out, and to set one use the source's \"tile_costs\"",
                terrain->kind, terrain->name, cost_text(terrain->cost).text,
                cost_text(cost_of(ruling)).text, is_by_option ? "legend" : "map");
    }
}

/* The first ruling to use a terrain sets its cost. */
static bool claim(fp_terrain_table *table, fp_terrain *terrain, const fp_ruling *ruling) {
    fp_terrain_claim *made = &table->claims[terrain->kind];
    if (made->is_made) {
        return true;
    }
    made->is_made = true;
    made->name = ruling->name;
    made->cost = cost_of(ruling);
    terrain->cost = terrain->has_own_cost ? terrain->cost : made->cost;
    if (table->job->matching == NULL) {
        return true;
    }
    check_own_cost(table, terrain, ruling);
    terrain->cost = terrain->has_own_cost ? terrain->cost : made->cost;
    /* A guess is saved as the level's own cost, where it can be seen and changed. */
    terrain->has_own_cost |= ruling->reason == FP_BY_GUESS;
    return !is_named_by_cost(terrain) || fp_level_rename(&terrain->name, name_of(ruling).text) ||
           out_of_memory(table);
}

static bool record_label(fp_terrain_table *table, uint8_t kind, const fp_message *key) {
    json_t **labels = &table->claims[kind].labels;
    *labels = *labels ? *labels : json_object();
    return json_object_set_new_nocheck(*labels, key->text, json_true()) == 0 ||
           out_of_memory(table);
}

/* The key of a label in `listed` and `found`. Letter case does not matter in a layer's name. */
static fp_message lookup_key(fp_entry entry) {
    fp_message key = {""};
    fp_message_add(&key, "%.*s", entry.length < 500 ? (int)entry.length : 500, entry.text);
    const char *colon = strchr(key.text, ':');
    for (char *at = key.text; colon != NULL && at < colon; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    return key;
}

bool fp_terrain_begin(fp_terrain_table *table, fp_legend_job *job) {
    *table = (fp_terrain_table){.job = job};
    const fp_level *level = job->level;
    if (job->matching == NULL) {
        return true;
    }
    for (size_t i = 0; i < level->unit_count; i++) {
        for (size_t j = 0; j < level->units[i].override_count; j++) {
            table->has_unit_cost[level->units[i].overrides[j].kind] = true;
        }
    }
    table->listed = json_object();
    table->found = json_object();
    bool whole = table->listed != NULL && table->found != NULL;
    for (size_t i = 0; whole && i < level->terrain_count; i++) {
        const char *at = level->terrains[i].labels;
        const char kind = (char)level->terrains[i].kind;
        for (fp_entry entry; whole && fp_list_next(&at, &entry);) {
            const fp_message key = lookup_key(entry);
            const char *others = json_string_value(json_object_get(table->listed, key.text));
            whole =
                (others != NULL && strchr(others, kind) != NULL) ||
                json_object_set_new_nocheck(table->listed, key.text,
                                            json_sprintf("%s%c", others ? others : "", kind)) == 0;
        }
    }
    return whole || out_of_memory(table);
}

/* Whether the label's meaning is its own in this layer, so that its key must name the layer. */
static bool is_by_layer(const fp_terrain_table *table, const fp_ruled *ruled) {
    const char *costs = table->job->options.tile_costs;
    fp_entry here = {0};
    fp_entry anywhere = {0};
    if (ruled->ruling.reason == FP_BY_OPTION) {
        fp_list_value(costs, ruled->layer, ruled->label, &here);
        fp_list_value(costs, NULL, ruled->label, &anywhere);
    }
    return fp_labels_are_by_layer(table->job->import) || here.text != anywhere.text;
}

/* Terrain that comes from a layer's cost is made by all the labels of that layer. */
static fp_message layer_key(const fp_layer *layer) {
    return fp_label_entry(layer, &(fp_label){.text = "**"});
}

/* A tile of a Tiled export goes by its character, since exporting again may renumber it. */
static fp_message label_key(const fp_layer *layer, const fp_label *label) {
    const char symbol = (char)label->traits->symbol;
    const char quoted[] = {'\'', symbol, '\'', '\0'};
    const fp_label by_symbol = {.text = symbol == ',' ? "comma" : quoted};
    return fp_label_entry(layer, label->tileset != NULL && symbol != 0 ? &by_symbol : label);
}

static fp_message key_of(const fp_terrain_table *table, const fp_ruled *ruled) {
    return ruled->label == NULL || ruled->ruling.reason == FP_BY_LAYER_COST
               ? layer_key(ruled->layer)
               : label_key(is_by_layer(table, ruled) ? ruled->layer : NULL, ruled->label);
}

typedef struct listing {
    const char *kinds; /* the characters of the terrains that list the label; NULL if none does */
    fp_message found;  /* its key there */
    fp_message key;    /* the key to record, which for a tile never is its global id */
} listing;

/* Notes that the map has the label, and takes its terrains if none have been found yet. */
static bool look_up(fp_terrain_table *table, const fp_message *key, const fp_message *recorded,
                    bool counts, listing *result) {
    const fp_message found = lookup_key((fp_entry){key->text, strlen(key->text)});
    const char *kinds = json_string_value(json_object_get(table->listed, found.text));
    if (kinds != NULL && counts && result->kinds == NULL) {
        *result = (listing){kinds, found, *recorded};
    }
    return kinds == NULL || json_object_get(table->found, found.text) != NULL ||
           json_object_set_new_nocheck(table->found, found.text, json_false()) == 0 ||
           out_of_memory(table);
}

/* Finds the terrains that list the label, trying its keys in order: with its layer, without, the
 * same two by global id, and last the whole layer's. A key without the layer does not count for an
 * object that has no cost. */
static bool find_listing(fp_terrain_table *table, const fp_ruled *ruled, listing *result) {
    const fp_ruling *ruling = &ruled->ruling;
    const fp_label *label = ruled->label;
    const bool has_layers_cost = label == NULL || ruling->reason == FP_BY_LAYER_COST;
    bool whole = true;
    for (int step = 0; whole && label != NULL && step < (label->tileset ? 4 : 2); step++) {
        const fp_layer *layer = step % 2 == 0 ? ruled->layer : NULL;
        const fp_message key = step < 2 ? label_key(layer, label)
                                        : fp_label_entry(layer, &(fp_label){.text = label->text});
        const fp_message recorded =
            label_key(step % 2 == 0 || is_by_layer(table, ruled) ? ruled->layer : NULL, label);
        const bool counts =
            !has_layers_cost && (step % 2 == 0 || ruled->layer->kind == FP_LAYER_CELLS ||
                                 ruling->effect == FP_EFFECT_COST);
        whole = look_up(table, &key, &recorded, counts, result);
    }
    const fp_message key = layer_key(ruled->layer);
    const bool counts = has_layers_cost || (ruling->effect == FP_EFFECT_NONE && !label->is_blank);
    return whole && look_up(table, &key, &key, counts, result);
}

static fp_terrain *split(fp_terrain_table *table, uint8_t from, const fp_ruling *ruling) {
    fp_level *level = table->job->level;
    fp_terrain *added = add_terrain(table, ruling, 0);
    if (added == NULL) {
        return NULL;
    }
    added->opaque = terrain_of(table, from)->opaque;
    table->claims[added->kind].split_from = from;
    table->has_unit_cost[added->kind] = table->has_unit_cost[from];
    for (size_t i = 0; i < level->unit_count; i++) {
        const fp_cost_override *own = fp_level_unit_override(&level->units[i], from);
        if (own != NULL) {
            fp_level_unit_set_override(&level->units[i], added->kind, own->cost);
        }
    }
    return added;
}

/* Of these terrains and those split from them, one that has the ruling's cost or has none yet.
 * Failing that, the first is split. */
static fp_terrain *terrain_with_cost(fp_terrain_table *table, const char *kinds,
                                     const fp_ruling *ruling) {
    fp_terrain *unclaimed = NULL;
    for (size_t i = 0; i < table->job->level->terrain_count; i++) {
        fp_terrain *terrain = &table->job->level->terrains[i];
        const fp_terrain_claim *made = &table->claims[terrain->kind];
        if (strchr(kinds, made->split_from ? made->split_from : terrain->kind) == NULL) {
            continue;
        }
        if (made->is_made && made->cost == cost_of(ruling)) {
            return terrain;
        }
        unclaimed = unclaimed == NULL && !made->is_made ? terrain : unclaimed;
    }
    return unclaimed ? unclaimed : split(table, (uint8_t)kinds[0], ruling);
}

bool fp_terrain_by_label(fp_terrain_table *table, const fp_ruled *ruled, uint8_t *kind) {
    const fp_ruling *ruling = &ruled->ruling;
    listing listed = {0};
    if (json_object_size(table->listed) > 0 && !find_listing(table, ruled, &listed)) {
        return false;
    }
    /* In a map of characters, a level may give a cost to one that is floor or wall by default. */
    const char symbol[] = {(char)(ruled->label ? ruled->label->traits->symbol : 0), '\0'};
    const fp_terrain *declared = terrain_of(table, (uint8_t)symbol[0]);
    if (listed.kinds == NULL && declared != NULL && !fp_list_is_given(declared->labels) &&
        declared->has_own_cost && ruling->effect != FP_EFFECT_COST &&
        ruling->reason != FP_BY_OPTION) {
        listed = (listing){.kinds = symbol, .key = key_of(table, ruled)};
    }
    if (listed.kinds == NULL || ruling->is_ignored ||
        (ruling->effect == FP_EFFECT_WALL && ruling->reason == FP_BY_OPTION)) {
        return true;
    }
    fp_terrain *terrain = terrain_of(table, (uint8_t)listed.kinds[0]);
    if (ruling->effect == FP_EFFECT_WALL || is_plain_floor(ruling)) {
        check_own_cost(table, terrain, ruling);
        if (ruling->effect == FP_EFFECT_WALL || !is_priced(table, terrain)) {
            return true;
        }
    }
    terrain = terrain_with_cost(table, listed.kinds, ruling);
    if (terrain == NULL) {
        return false;
    }
    *kind = terrain->kind | (ruling->effect == FP_EFFECT_NONE ? FP_ONLY_OVER_FLOOR : 0);
    return claim(table, terrain, ruling) && record_label(table, terrain->kind, &listed.key) &&
           (json_object_set_new_nocheck(table->found, listed.found.text, json_true()) == 0 ||
            out_of_memory(table));
}

/* The character that the ruling asks for, unless other labels have it. */
static uint8_t free_symbol(const fp_terrain_table *table, const fp_ruling *ruling) {
    const fp_terrain_claim *made = &table->claims[ruling->symbol];
    const fp_terrain *holder = terrain_of(table, ruling->symbol);
    const bool is_free = made->is_made ? made->cost == ruling->cost && made->name == ruling->name
                                       : holder == NULL || !fp_list_is_given(holder->labels);
    return is_free ? ruling->symbol : 0;
}

/* One with the ruling's name and cost, or else an unclaimed one with its name. */
static fp_terrain *namesake(const fp_terrain_table *table, const fp_ruling *ruling) {
    const fp_message name = name_of(ruling);
    fp_terrain *unclaimed = NULL;
    for (size_t i = 0; i < table->job->level->terrain_count; i++) {
        fp_terrain *terrain = &table->job->level->terrains[i];
        const fp_terrain_claim *made = &table->claims[terrain->kind];
        const bool is_named = strcmp(terrain->name, name.text) == 0 ||
                              (made->name != NULL && ruling->name != NULL &&
                               made->name[0] != '\0' && strcmp(made->name, ruling->name) == 0);
        if (is_named && (made->is_made ? made->cost : terrain->cost) == ruling->cost) {
            return terrain;
        }
        unclaimed = is_named && !made->is_made ? terrain : unclaimed;
    }
    return unclaimed;
}

bool fp_terrain_by_name(fp_terrain_table *table, const fp_ruled *ruled, uint8_t *kind) {
    const fp_ruling *ruling = &ruled->ruling;
    if (ruling->effect != FP_EFFECT_COST || is_plain_floor(ruling)) {
        *kind = ruling->effect == FP_EFFECT_WALL   ? FP_WALL
                : ruling->effect == FP_EFFECT_COST ? FP_FLOOR
                                                   : 0;
        return true;
    }
    const uint8_t symbol = free_symbol(table, ruling);
    fp_terrain *terrain = symbol ? terrain_of(table, symbol) : namesake(table, ruling);
    terrain = terrain ? terrain : add_terrain(table, ruling, symbol);
    if (terrain == NULL || !claim(table, terrain, ruling)) {
        return false;
    }
    *kind = terrain->kind;
    if (table->job->matching == NULL) {
        return true;
    }
    const fp_message key = key_of(table, ruled);
    return record_label(table, *kind, &key);
}

/* Keeps the labels that now make no terrain, since they may again. */
static bool keep_idle_labels(fp_terrain_table *table, const fp_terrain *terrain) {
    const char *at = terrain->labels;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        const json_t *found = json_object_get(table->found, lookup_key(entry).text);
        const bool is_lost = found == NULL && is_priced(table, terrain) &&
                             !fp_may_be_one_label(table->job->import, entry);
        fp_message key = {""};
        fp_message_add(&key, "%.*s", (int)entry.length, entry.text);
        if (is_lost) {
            fp_report_unmatched(table->job,
                                "terrain '%c' (%.40s) has a cost in the level or a unit, but its "
                                "label \"%.80s\" is not one of this map's",
                                terrain->kind, terrain->name, key.text);
        }
        if (!json_is_true(found) && !(is_lost && table->job->matching->forgets) &&
            !record_label(table, terrain->kind, &key)) {
            return false;
        }
    }
    return true;
}

static bool write_labels(const fp_terrain_table *table, fp_terrain *terrain) {
    json_t *labels = table->claims[terrain->kind].labels;
    fp_memory_stream list;
    if (!fp_memory_stream_open(&list)) {
        return out_of_memory(table);
    }
    const char *joint = "";
    for (void *at = json_object_iter(labels); at; at = json_object_iter_next(labels, at)) {
        fprintf(list.out, "%s%s", joint, json_object_iter_key(at));
        joint = ",";
    }
    if (!fp_memory_stream_close(&list)) {
        return out_of_memory(table);
    }
    free(terrain->labels);
    terrain->labels = list.bytes;
    return true;
}

/* Where a label is a character, a terrain of that character is found again without a list. */
static bool has_characters(const fp_import *import) {
    return import->format == FP_IMPORT_ASCII || import->format == FP_IMPORT_DIGITS ||
           import->format == FP_IMPORT_MOVINGAI || import->format == FP_IMPORT_LEVEL ||
           import->format == FP_IMPORT_ROS;
}

/* For a terrain with no list that no label has joined. False if it is to stay without one, so that
 * it is reported again. An empty list says that it is meant to have no cells. */
static bool settle_unlisted(const fp_terrain_table *table, fp_terrain *terrain) {
    const fp_matching *matching = table->job->matching;
    const bool has_unit_cost = table->has_unit_cost[terrain->kind];
    const bool by_character = has_characters(table->job->import) && !is_named_by_cost(terrain);
    const bool has_cost = has_unit_cost || (terrain->has_own_cost && !is_named_by_cost(terrain));
    if (!by_character && !matching->is_new && (has_cost || terrain->opaque)) {
        fp_report_unmatched(table->job,
                            "nothing in the map makes terrain '%c' (%.40s), %s; give it the "
                            "\"labels\" that do, or take it out",
                            terrain->kind, terrain->name,
                            has_unit_cost ? "for which a unit has a cost"
                            : has_cost    ? "for which the level has a cost"
                                          : "which is opaque");
        return matching->forgets || (matching->only_warns && !has_unit_cost);
    }
    terrain->has_own_cost |= !matching->is_new && terrain->cost != 1;
    return true;
}

bool fp_declare_units_terrain(fp_level *level) {
    for (size_t i = 0; i < level->unit_count; i++) {
        for (size_t j = 0; j < level->units[i].override_count; j++) {
            const uint8_t kind = level->units[i].overrides[j].kind;
            if (kind != FP_FLOOR && kind != FP_WALL && fp_level_terrain(level, kind) == NULL &&
                fp_level_add_terrain(level, kind, (const char[]){(char)kind, '\0'}) == NULL) {
                return false;
            }
        }
    }
    return true;
}

bool fp_declare_edge_terrain(fp_level *level, const fp_level *settings) {
    for (size_t i = 0; i < settings->edge_terrain_count; i++) {
        const fp_terrain *given = &settings->edge_terrains[i];
        const fp_terrain *known = fp_level_edge_terrain(level, given->kind);
        fp_terrain *terrain = known ? &level->edge_terrains[known - level->edge_terrains]
                                    : fp_level_add_edge_terrain(level, given->kind, given->name);
        if (terrain == NULL) {
            return false;
        }
        if (known == NULL) {
            terrain->has_color = given->has_color;
            terrain->color = given->color;
        }
        if (!terrain->has_own_cost) {
            terrain->cost = given->cost;
            terrain->ramp = given->ramp;
        }
        terrain->opaque |= given->opaque;
    }
    return true;
}

bool fp_terrain_finish(fp_terrain_table *table) {
    fp_level *level = table->job->level;
    if (!fp_declare_units_terrain(level)) {
        return out_of_memory(table);
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        fp_terrain *terrain = &level->terrains[i];
        const bool is_unlisted = terrain->labels == NULL && !table->claims[terrain->kind].is_made;
        if ((!is_unlisted || settle_unlisted(table, terrain)) &&
            !(keep_idle_labels(table, terrain) && write_labels(table, terrain))) {
            return false;
        }
    }
    return true;
}

void fp_terrain_free(fp_terrain_table *table) {
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        json_decref(table->claims[kind].labels);
    }
    json_decref(table->listed);
    json_decref(table->found);
}
