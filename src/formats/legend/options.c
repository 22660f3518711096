/* A wall is chosen as "label=wall" among the costs, since --wall-tiles would replace the default.
 */
#include <formats/legend_options.h>

#include "legend/lists.h"

#include <formats/legend.h>
#include <level/message.h>
#include <level/words.h>
#include <platform/memory_stream.h>
#include <stdlib.h>
#include <string.h>

/* LDtk's layers each number their values for themselves. */
static fp_message entry_for(const fp_import *import, const fp_layer *layer, const fp_label *label) {
    fp_message entry = {""};
    const bool by_layer = import->format == FP_IMPORT_LDTK;
    fp_message_add(&entry, "%s%s%s", by_layer ? layer->traits->name : "", by_layer ? ":" : "",
                   label->text);
    return entry;
}

static bool is_text(fp_entry entry, const char *text) {
    return strlen(text) == entry.length && memcmp(text, entry.text, entry.length) == 0;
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

/* In place of a range or pattern: each of its labels on this map but the one. */
static void put_others(FILE *out, const fp_import *import, fp_entry entry, const char *but) {
    for (size_t index = 0; index < import->layer_count; index++) {
        const fp_layer *layer = &import->layers[index];
        for (size_t i = 0; i < layer->label_count; i++) {
            const fp_message other = entry_for(import, layer, &layer->labels[i]);
            if (fp_entry_names_label(entry, layer, layer->labels[i].text) &&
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
        if (fp_entry_names_label(entry, layer, label->text)) {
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
        if (has_values ? !is_text(labels, name) : !fp_entry_is_name(entry, name)) {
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
    /* Never to be a wall does not rid it of a cost. */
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

bool fp_options_ignore_layer(fp_load_options *options, const fp_layer *layer, bool ignored) {
    return set_entry(&options->ignore_layers, layer->traits->name, false, ignored ? "" : NULL);
}

bool fp_options_ignores_layer(const fp_load_options *options, const fp_layer *layer) {
    return fp_list_names_layer(options->ignore_layers, layer->traits);
}
