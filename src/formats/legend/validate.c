#include "legend/validate.h"

#include "tiled/parse/cells.h"

#include <level/message.h>
#include <level/source.h>
#include <string.h>

/* Each label is held against each entry, so the product of the two is bounded. */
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
                "1000, or \"wall\" or \"number\"",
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
                           (int)entry.length, entry.text, fp_layer_names(import).text);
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
    return fp_check_accepted(import, options, message) && check_wall_tiles(job) && check_costs(job);
}
