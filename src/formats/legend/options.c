/* Rewrites the lists in the options: for a choice made in the editor, and to keep a linked level
 * matched with its map. A chosen wall is written as "label=wall" among the costs, since
 * --wall-tiles would replace the default walls. */
#include <formats/legend.h>

#include "legend/advice.h"

#include <inttypes.h>
#include <level/message.h>
#include <level/words.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

/* The entry names the layer too where each has its own numbering. */
static fp_message entry_for(const fp_import *import, const fp_layer *layer, const fp_label *label) {
    return fp_label_entry(fp_labels_are_by_layer(import) ? layer : NULL, label);
}

/* Takes a list whose entries each have a comma after them, and puts it in the slot. */
static bool close_list(fp_memory_stream *stream, const char **slot) {
    if (!fp_memory_stream_close(stream)) {
        return false;
    }
    if (stream->size == 0) {
        free(stream->bytes);
    } else {
        stream->bytes[stream->size - 1] = '\0';
    }
    fp_option_replace(slot, stream->size > 0 ? stream->bytes : NULL);
    return true;
}

/* Expands a range or pattern into its labels on this map, leaving out `but`. */
static void put_others(FILE *out, const fp_import *import, fp_entry entry, const char *but) {
    for (size_t index = 0; index < import->layer_count; index++) {
        const fp_layer *layer = &import->layers[index];
        for (size_t i = 0; i < layer->label_count; i++) {
            const fp_message other = entry_for(import, layer, &layer->labels[i]);
            if (fp_entry_names_label(entry, layer, &layer->labels[i]) &&
                strcmp(other.text, but) != 0) {
                fprintf(out, "%s,", other.text);
            }
        }
    }
}

static bool set_floor(fp_load_options *options, const fp_import *import, const fp_layer *layer,
                      const fp_label *label, bool is_floor) {
    const fp_message name = entry_for(import, layer, label);
    fp_memory_stream stream;
    if (!fp_memory_stream_open(&stream)) {
        return false;
    }
    fp_entry entry;
    for (const char *at = options->floor_tiles; fp_list_next(&at, &entry);) {
        if (fp_entry_names_label(entry, layer, label)) {
            put_others(stream.out, import, entry, name.text);
        } else {
            fprintf(stream.out, "%.*s,", (int)entry.length, entry.text);
        }
    }
    if (is_floor) {
        fprintf(stream.out, "%s,", name.text);
    }
    return close_list(&stream, &options->floor_tiles);
}

/* Takes the name out of the list, and adds it at the end with `tail` unless that is NULL. */
static bool set_entry(const char **slot, const char *name, bool has_values, const char *tail) {
    fp_memory_stream stream;
    if (!fp_memory_stream_open(&stream)) {
        return false;
    }
    fp_entry entry;
    for (const char *at = *slot; fp_list_next(&at, &entry);) {
        fp_entry labels;
        fp_entry value;
        fp_entry_split(entry, &labels, &value);
        if (has_values ? !fp_entry_is_text(labels, name) : !fp_entry_is_name(entry, name)) {
            fprintf(stream.out, "%.*s,", (int)entry.length, entry.text);
        }
    }
    if (tail != NULL) {
        fprintf(stream.out, "%s%s%s,", name, has_values ? "=" : "", tail);
    }
    return close_list(&stream, slot);
}

bool fp_options_choose_label(fp_load_options *options, const fp_import *import,
                             const fp_layer *layer, const fp_label *label, fp_choice choice,
                             double cost) {
    const fp_message name = entry_for(import, layer, label);
    const fp_number_text number = fp_number_format(cost, 17);
    const char *value = choice == FP_CHOOSE_WALL   ? "wall"
                        : choice == FP_CHOOSE_COST ? number.text
                                                   : NULL;
    fp_load_options changed;
    bool whole = fp_options_copy(options, &changed) &&
                 set_floor(&changed, import, layer, label, choice == FP_CHOOSE_FLOOR) &&
                 set_entry(&changed.tile_costs, name.text, true, value);
    /* --floor-tiles leaves a label its cost, so that is set to 1. */
    if (whole && choice == FP_CHOOSE_FLOOR &&
        fp_label_meaning(import, &changed, layer, label).effect == FP_EFFECT_COST) {
        whole = set_entry(&changed.tile_costs, name.text, true, "1");
    }
    fp_options_free(whole ? options : &changed);
    if (whole) {
        *options = changed;
    }
    return whole;
}

bool fp_level_release_label(fp_level *level, const fp_layer *layer, const fp_label *label) {
    for (fp_terrain *terrain = level->terrains; terrain < level->terrains + level->terrain_count;
         terrain++) {
        fp_memory_stream stream;
        if (!fp_list_names_label(terrain->labels, layer, label)) {
            continue;
        }
        if (!fp_memory_stream_open(&stream)) {
            return false;
        }
        const char *joint = "";
        fp_entry entry;
        for (const char *at = terrain->labels; fp_list_next(&at, &entry);) {
            /* An entry that names any label stands for its layer's cost. */
            if (!fp_entry_names_label(entry, layer, label) ||
                fp_entry_names_label(entry, layer, &(fp_label){.text = ""})) {
                fprintf(stream.out, "%s%.*s", joint, (int)entry.length, entry.text);
                joint = ",";
            }
        }
        if (!fp_memory_stream_close(&stream)) {
            return false;
        }
        free(terrain->labels);
        terrain->labels = stream.bytes;
    }
    return true;
}

bool fp_options_ignore_layer(fp_load_options *options, const fp_layer *layer, bool ignored) {
    return set_entry(&options->ignore_layers, layer->traits->name, false, ignored ? "" : NULL);
}

bool fp_options_follow(fp_load_options *options, const fp_remedy *remedy) {
    const struct {
        const char *option, **slot;
    } lists[] = {
        {"--accept", &options->accept},           {"--ignore-layers", &options->ignore_layers},
        {"--floor-tiles", &options->floor_tiles}, {"--tile-costs", &options->tile_costs},
        {"--wall-layers", &options->wall_layers}, {"--wall-property", &options->wall_property}};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        if (strcmp(remedy->option, lists[i].option) == 0) {
            return set_entry(lists[i].slot, remedy->value, false, "");
        }
    }
    return true;
}

bool fp_options_ignores_layer(const fp_load_options *options, const fp_layer *layer) {
    return fp_list_names_layer(options->ignore_layers, layer->traits);
}

/* An entry of a list, in its parts. `layer` has its colon and `value` its equals sign. */
typedef struct entry_parts {
    fp_entry layer, labels, value;
} entry_parts;

static entry_parts parts_of(const fp_import *import, fp_entry entry, bool has_values) {
    entry_parts parts = {{"", 0}, entry, {"", 0}};
    if (has_values && fp_entry_split(entry, &parts.labels, &parts.value)) {
        parts.value =
            (fp_entry){entry.text + parts.labels.length, entry.length - parts.labels.length};
    }
    fp_take_layer(import, &parts.labels);
    parts.layer = (fp_entry){entry.text, (size_t)(parts.labels.text - entry.text)};
    return parts;
}

/* `tileset` is NULL for numbers that are no tile's. */
static void put_ids(FILE *out, const entry_parts *parts, const char *tileset, int64_t first,
                    int64_t last) {
    if (first > last) {
        return;
    }
    fprintf(out, "%.*s%s%s%" PRId64, (int)parts->layer.length, parts->layer.text,
            tileset ? tileset : "", tileset ? "#" : "", first);
    if (last > first) {
        fprintf(out, "-%" PRId64, last);
    }
    fprintf(out, "%.*s,", (int)parts->value.length, parts->value.text);
}

/* Whether the entry's numbers are costs, or the name of an object, and so not only tiles' ids. */
static bool needs_numbers(const fp_import *import, const entry_parts *parts) {
    fp_entry value = parts->value;
    for (; value.length > 0 && strchr(" =", value.text[0]) != NULL; value.length--) {
        value.text++;
    }
    bool needs = fp_entry_is_name(value, "number");
    for (const fp_layer *layer = import->layers; layer < import->layers + import->layer_count;
         layer++) {
        for (size_t i = 0; !needs && layer->kind == FP_LAYER_OBJECTS && i < layer->label_count;
             i++) {
            needs = layer->labels[i].tileset == NULL &&
                    fp_entry_names_label(parts->labels, NULL, &layer->labels[i]);
        }
    }
    return needs;
}

/* A range of global ids becomes a range of ids in each tileset that it spans. */
static void put_by_tileset(FILE *out, const fp_import *import, fp_entry entry, bool has_values) {
    const entry_parts parts = parts_of(import, entry, has_values);
    int64_t first = 0;
    int64_t last = 0;
    if (!fp_entry_range(parts.labels, &first, &last) || needs_numbers(import, &parts)) {
        fprintf(out, "%.*s,", (int)entry.length, entry.text);
        return;
    }
    const fp_tileset *set = import->tilesets;
    put_ids(out, &parts, NULL, first, last < set->first_id ? last : set->first_id - 1);
    for (const fp_tileset *end = set + import->tileset_count; set < end; set++) {
        const int64_t own_last =
            set + 1 < end && last >= set[1].first_id ? set[1].first_id - 1 : last;
        put_ids(out, &parts, set->name, first > set->first_id ? first - set->first_id : 0,
                own_last - set->first_id);
    }
}

static void put_if_plausible(FILE *out, const fp_import *import, fp_entry entry, bool has_values) {
    fp_entry labels = entry;
    fp_entry value;
    if ((has_values && !fp_entry_split(entry, &labels, &value)) ||
        fp_is_plausible(import, labels)) {
        fprintf(out, "%.*s,", (int)entry.length, entry.text);
    }
}

static void put_if_layer(FILE *out, const fp_import *import, fp_entry entry, bool has_values) {
    (void)has_values;
    if (fp_has_layer(import, entry)) {
        fprintf(out, "%.*s,", (int)entry.length, entry.text);
    }
}

static void put_if_flag(FILE *out, const fp_import *import, fp_entry entry, bool has_values) {
    (void)has_values;
    if (fp_has_flag(import, entry)) {
        fprintf(out, "%.*s,", (int)entry.length, entry.text);
    }
}

/* Writes what stands for the entry: any number of entries, each with a comma after it. */
typedef void put_entry_fn(FILE *out, const fp_import *import, fp_entry entry, bool has_values);

static bool rewrite(const char **slot, const fp_import *import, bool has_values,
                    put_entry_fn *put) {
    if (*slot == NULL) {
        return true;
    }
    fp_memory_stream stream;
    if (!fp_memory_stream_open(&stream)) {
        return false;
    }
    fp_entry entry;
    for (const char *at = *slot; fp_list_next(&at, &entry);) {
        put(stream.out, import, entry, has_values);
    }
    return close_list(&stream, slot);
}

static bool rewrite_labels(fp_load_options *options, const fp_import *import, put_entry_fn *put) {
    return rewrite(&options->wall_tiles, import, false, put) &&
           rewrite(&options->floor_tiles, import, false, put) &&
           rewrite(&options->tile_costs, import, true, put);
}

bool fp_options_make_lasting(fp_load_options *options, const fp_import *import) {
    if (import->level_key != NULL && !import->is_one_of_all) {
        const char *copy = fp_string_copy(import->level_key);
        if (copy == NULL) {
            return false;
        }
        fp_option_replace(&options->level, copy);
    }
    return import->tileset_count == 0 || rewrite_labels(options, import, put_by_tileset);
}

bool fp_options_drop_unmatched(fp_load_options *options, const fp_import *import) {
    if (import->level_count == 0) {
        fp_option_replace(&options->level, NULL);
    }
    return rewrite_labels(options, import, put_if_plausible) &&
           rewrite(&options->wall_property, import, false, put_if_flag) &&
           rewrite(&options->wall_layers, import, false, put_if_layer) &&
           rewrite(&options->ignore_layers, import, false, put_if_layer);
}
