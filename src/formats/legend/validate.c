#include "legend/validate.h"

#include "legend/advice.h"
#include "legend/lists.h"
#include "legend/ruling.h"
#include "tiled/parse/cells.h"

#include <level/message.h>
#include <level/source.h>
#include <string.h>

/* Each label is held against each entry, so the product of the two is bounded. */
#define MAX_COMPARED_BYTES 2e8

static bool has_layer(const fp_import *import, fp_entry name) {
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
            if (fp_entry_names_label(entry, layer, layer->labels[j].text)) {
                return true;
            }
        }
    }
    return false;
}

/* One set of options serves all the maps of a project, so a label need not be on this one. But
 * where labels are numbers, an entry that is no number or pattern and is not on the map is a slip.
 */
static bool is_plausible(const fp_import *import, fp_entry entry) {
    const fp_import_format format = import->format;
    int64_t first = 0;
    int64_t last = 0;
    const bool is_pattern = entry.length > 1 && memchr(entry.text, '*', entry.length) != NULL;
    if (format == FP_IMPORT_WESNOTH || is_pattern || has_label(import, entry)) {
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
               (uint8_t)entry.text[0] >= 0x80 || fp_entry_is_name(entry, "space") ||
               fp_entry_is_name(entry, "comma");
    }
    const char *colon = memchr(entry.text, ':', entry.length);
    if (colon != NULL && has_layer(import, (fp_entry){entry.text, (size_t)(colon - entry.text)})) {
        return true;
    }
    double number = 0;
    if (format == FP_IMPORT_TILED) {
        return fp_entry_range(entry, &first, &last) && first >= 0 && last <= FP_TILED_ID_MASK;
    }
    return fp_entry_range(entry, &first, &last) || fp_entry_number(entry, &number);
}

static bool check_wall_tiles(const fp_import *import, const char *list, fp_message *message) {
    const char *at = list;
    for (fp_entry entry; fp_list_next(&at, &entry);) {
        if (!is_plausible(import, entry)) {
            return fp_fail(
                message,
                "%s: the wall tiles \"%.80s\" are not ids and ranges such as 7,14,20-25, "
                "or labels that `footpath-cli info` lists",
                import->path, list);
        }
    }
    return true;
}

static void check_label(const fp_import *import, fp_entry entry, const char *option,
                        fp_message *message) {
    if (!is_plausible(import, entry)) {
        fp_warn(message, import->path, "%s: no cell has the label \"%.*s\"", option,
                (int)entry.length, entry.text);
    }
}

static bool check_costs(const fp_import *import, const char *list, fp_message *message) {
    for (fp_entry entry; fp_list_next(&list, &entry);) {
        fp_entry labels;
        fp_entry value;
        double cost = 0;
        if (!fp_entry_split(entry, &labels, &value) ||
            !(fp_entry_is_name(value, "wall") || fp_entry_is_name(value, "number") ||
              (fp_entry_number(value, &cost) && cost >= FP_MIN_COST && cost <= FP_MAX_COST))) {
            return fp_fail(
                message,
                "%s: --tile-costs: \"%.*s\" must be like 3=2.5, with a cost from 0.01 to "
                "1000, or \"wall\" or \"number\"",
                import->path, (int)entry.length, entry.text);
        }
        check_label(import, labels, "--tile-costs", message);
    }
    return true;
}

static bool check_size(const fp_import *import, const fp_load_options *options,
                       fp_message *message) {
    double labels = 0;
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

bool fp_legend_validate(const fp_import *import, const fp_load_options *options,
                        fp_message *message) {
    if (!check_size(import, options, message)) {
        return false;
    }
    fp_entry entry;
    for (const char *at = options->wall_layers; fp_list_next(&at, &entry);) {
        if (!has_layer(import, entry)) {
            return fp_fail(message, "%s: no layer is named \"%.*s\"; the %s", import->path,
                           (int)entry.length, entry.text, fp_layer_names(import).text);
        }
    }
    if (import->incomplete != NULL &&
        (!fp_options_choose_walls(options) || fp_list_is_given(options->wall_property))) {
        return fp_fail(message, "%s", import->incomplete);
    }
    for (const char *at = options->ignore_layers; fp_list_next(&at, &entry);) {
        if (!has_layer(import, entry)) {
            fp_warn(message, import->path, "--ignore-layers: no layer is named \"%.*s\"",
                    (int)entry.length, entry.text);
        }
    }
    for (const char *at = options->floor_tiles; fp_list_next(&at, &entry);) {
        check_label(import, entry, "--floor-tiles", message);
    }
    return check_wall_tiles(import, options->wall_tiles, message) &&
           check_costs(import, options->tile_costs, message);
}
