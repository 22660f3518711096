/* `info`: lists a map's layers and labels, and why each is or is not a wall. */
#include "command.h"

#include <engine/boxes.h>
#include <formats/legend.h>
#include <level/message.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of the labels that share a meaning, the text shows so many. */
enum { LISTED_LABELS = 24, LINE_WIDTH = 100, MEANINGS = 100 };

typedef struct file_info {
    const char *path;
    fp_opened opened;
    fp_load_options options;
    fp_message warning;
} file_info;

static const char *const LAYER_KINDS[] = {"cells", "objects", "tiles", "gaps"};

static size_t count_impassable(const fp_level *level) {
    size_t count = 0;
    for (size_t i = 0; i < level->terrain_count; i++) {
        const fp_terrain *terrain = &level->terrains[i];
        count += terrain->cost == FP_IMPASSABLE ? fp_map_count(level->map, terrain->kind) : 0;
    }
    return count;
}

typedef struct edge_counts {
    size_t edges, one_way; /* the second are those that differ by direction */
    int32_t highest;
} edge_counts;

static edge_counts count_edges(const fp_map *map) {
    const fp_grid grid = fp_map_grid(map);
    const int32_t sides = fp_map_has_edges(map) ? fp_grid_headings(grid) / 2 : 0;
    const int32_t rows = sides > 0 || fp_map_has_heights(map) ? fp_map_height(map) : 0;
    edge_counts counts = {0};
    for (fp_cell cell = {0, 0}; cell.y < rows; cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            counts.highest = greater(counts.highest, fp_map_height_at(map, cell));
            for (int32_t side = 0; side < sides; side++) {
                const uint8_t out = fp_map_edge(map, cell, side);
                const uint8_t back =
                    fp_map_edge(map, fp_grid_neighbour(grid, cell, side), side + sides);
                counts.edges += out != FP_NO_EDGE || back != FP_NO_EDGE;
                counts.one_way += out != back;
            }
        }
    }
    return counts;
}

static const char *effect_word(const fp_meaning *meaning) {
    if (meaning->effect != FP_EFFECT_COST) {
        return meaning->effect == FP_EFFECT_WALL ? "wall" : meaning->has_edges ? "edges" : "floor";
    }
    return meaning->cost == FP_IMPASSABLE ? "impassable" : "terrain";
}

static void print_json_meaning(const fp_meaning *meaning) {
    printf(", \"wall\": %s, \"meaning\": \"%s\"",
           meaning->effect == FP_EFFECT_WALL ? "true" : "false", effect_word(meaning));
    if (meaning->effect == FP_EFFECT_COST && meaning->cost != FP_IMPASSABLE) {
        printf(", \"cost\": %s", fp_cost_text(meaning->cost).text);
    }
    fputs(meaning->is_guess ? ", \"guess\": true, \"why\": " : ", \"why\": ", stdout);
    print_string(meaning->why);
}

static void print_json_layer(const file_info *info, const fp_layer *layer) {
    const fp_import *import = info->opened.import;
    fputs("\n  {\"name\": ", stdout);
    print_string(layer->traits->name);
    printf(", \"kind\": \"%s\"", LAYER_KINDS[layer->kind]);
    fp_meaning meaning = fp_layer_meaning(import, &info->options, layer);
    print_json_meaning(&meaning);
    fputs(", \"labels\": [", stdout);
    for (size_t i = 0; i < layer->label_count; i++) {
        const fp_label *label = &layer->labels[i];
        printf("%s\n    {\"label\": ", i > 0 ? "," : "");
        print_string(label->text);
        if (label->tileset != NULL) {
            fputs(", \"tileset\": ", stdout);
            print_string(label->tileset);
            printf(", \"id\": %u", (unsigned)label->tile_id);
        }
        if (fp_traits_name(label->traits)[0] != '\0') {
            fputs(", \"name\": ", stdout);
            print_string(fp_traits_name(label->traits));
        }
        if (label->aliases != NULL) {
            fputs(", \"aliases\": ", stdout);
            print_string(label->aliases);
        }
        printf(", \"count\": %zu", label->count);
        if (label->edge_count > 0) {
            printf(", \"edges\": %zu", label->edge_count);
        }
        if (layer->kind == FP_LAYER_OBJECTS) {
            printf(", \"objects\": %zu", label->objects);
        }
        meaning = fp_label_meaning(import, &info->options, layer, label);
        print_json_meaning(&meaning);
        putchar('}');
    }
    fputs("]}", stdout);
}

static void print_json(const file_info *info) {
    const fp_import *import = info->opened.import;
    const fp_level *level = info->opened.level;
    printf("{\"format\": \"%s\", \"grid\": \"%s\", \"width\": %d, \"height\": %d, \"walls\": %zu, "
           "\"impassable\": %zu, \"units\": %zu, \"routes\": %zu",
           fp_import_format_name(import->format),
           fp_word(FP_WORDS_GRID, (int)fp_map_grid(level->map)), import->width, import->height,
           fp_map_count(level->map, FP_WALL), count_impassable(level), level->unit_count,
           level->route_count);
    const edge_counts counts = count_edges(level->map);
    printf(", \"edges\": %zu, \"one_way_edges\": %zu, \"highest\": %d", counts.edges,
           counts.one_way, counts.highest);
    if (level->source != NULL) {
        fputs(", \"source\": ", stdout);
        print_string(level->source->file);
    }
    for (size_t i = 0; i < import->level_count; i++) {
        fputs(i > 0 ? ", " : ", \"levels\": [", stdout);
        print_string(import->level_names[i]);
    }
    if (import->level_count > 0) {
        printf("], \"level\": %zu", import->level_index + 1);
    }
    fputs(", \"layers\": [", stdout);
    for (size_t i = 0; i < import->layer_count; i++) {
        fputs(i > 0 ? "," : "", stdout);
        print_json_layer(info, &import->layers[i]);
    }
    puts("\n]}");
}

/* Goes through a message, so that no text of the file can control the terminal. */
FP_PRINTF(1, 2)
static void print_text(const char *format, ...) {
    fp_message text = {""};
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(&text, format, arguments);
    va_end(arguments);
    fputs(text.text, stdout);
}

static bool means(const file_info *info, const fp_layer *layer, size_t index,
                  const fp_meaning *meaning) {
    const fp_meaning own =
        fp_label_meaning(info->opened.import, &info->options, layer, &layer->labels[index]);
    return own.effect == meaning->effect && own.cost == meaning->cost &&
           own.has_edges == meaning->has_edges && strcmp(own.why, meaning->why) == 0;
}

/* Prints the labels from `first` on that mean the same as it, and marks them as done. */
static void print_group(const file_info *info, const fp_layer *layer, size_t first, bool *done) {
    const fp_meaning meaning =
        fp_label_meaning(info->opened.import, &info->options, layer, &layer->labels[first]);
    if (strcmp(effect_word(&meaning), "terrain") == 0) {
        print_text("  cost %s: %s", fp_cost_text(meaning.cost).text, meaning.why);
    } else {
        print_text("  %s: %s", effect_word(&meaning), meaning.why);
    }
    size_t count = 0;
    size_t column = LINE_WIDTH;
    for (size_t i = first; i < layer->label_count; i++) {
        const fp_label *label = &layer->labels[i];
        if (done[i] || !means(info, layer, i, &meaning)) {
            continue;
        }
        done[i] = true;
        if (++count > LISTED_LABELS) {
            continue;
        }
        const char *name = fp_traits_name(label->traits);
        const bool is_named = name[0] != '\0' && strcmp(name, label->text) != 0;
        fp_message item = {""};
        fp_message_add(&item, "%s%s%.100s%s", label->text, is_named ? " \"" : "",
                       is_named ? name : "", is_named ? "\"" : "");
        if (label->aliases != NULL) {
            fp_message_add(&item, " [%.200s]", label->aliases);
        }
        fp_message_add(&item, " (%zu", label->count);
        if (label->edge_count > 0) {
            fp_message_add(&item, ", and %zu edge%s", label->edge_count,
                           label->edge_count == 1 ? "" : "s");
        }
        fp_message_add(&item, ")");
        const bool wraps = column + strlen(item.text) + 2 > LINE_WIDTH;
        column = (wraps ? 4 : column + 2) + strlen(item.text);
        printf("%s%s", wraps ? "\n    " : "  ", item.text);
    }
    if (count > LISTED_LABELS) {
        printf("\n    and %zu more, which --json lists", count - LISTED_LABELS);
    }
    putchar('\n');
}

static bool print_layer(const file_info *info, const fp_layer *layer) {
    bool *done = calloc(layer->label_count + 1, sizeof *done);
    if (done == NULL) {
        return false;
    }
    putchar('\n');
    if (layer->kind == FP_LAYER_GAPS) {
        print_text("cells with no tile in any layer");
    } else {
        print_text("layer \"%.200s\"%s%s", layer->traits->name,
                   layer->kind == FP_LAYER_OBJECTS ? ", of objects" : "",
                   layer->label_count == 0 ? ": no labels" : "");
    }
    putchar('\n');
    size_t groups = 0;
    for (size_t i = 0; i < layer->label_count && groups <= MEANINGS; i++) {
        if (!done[i] && ++groups <= MEANINGS) {
            print_group(info, layer, i, done);
        }
    }
    fputs(groups > MEANINGS ? "  and more, which --json lists\n" : "", stdout);
    free(done);
    return true;
}

static bool print_words(const file_info *info) {
    const fp_import *import = info->opened.import;
    const fp_level *level = info->opened.level;
    printf("format: %s\n", fp_import_format_name(import->format));
    if (level->source != NULL) {
        print_text("source: %s", level->source->file);
        putchar('\n');
    }
    for (size_t i = 0; i < import->level_count; i++) {
        print_text("%s%s%s", i > 0 ? ", " : "levels: ", import->level_names[i],
                   i == import->level_index && import->level_count > 1
                       ? " (shown; choose with --level)"
                       : "");
        fputs(i + 1 == import->level_count ? "\n" : "", stdout);
    }
    for (size_t i = 0; i < import->tileset_count; i++) {
        const fp_tileset *set = &import->tilesets[i];
        print_text("%s%s#0 is %u", i > 0 ? ", " : "tilesets: ", set->name, (unsigned)set->first_id);
        fputs(i + 1 == import->tileset_count ? "\n" : "", stdout);
    }
    printf("grid: %s, %d x %d\nwalls: %zu\n", fp_word(FP_WORDS_GRID, (int)fp_map_grid(level->map)),
           import->width, import->height, fp_map_count(level->map, FP_WALL));
    if (count_impassable(level) > 0) {
        printf("impassable terrain: %zu\n", count_impassable(level));
    }
    const edge_counts counts = count_edges(level->map);
    if (counts.edges > 0) {
        printf("edges: %zu, of which one-way: %zu\n", counts.edges, counts.one_way);
    }
    if (counts.highest > 0) {
        printf("heights: up to %d\n", counts.highest);
    }
    printf("units: %zu\nroutes: %zu\nlabels are listed with their counts of cells\n",
           level->unit_count, level->route_count);
    for (size_t i = 0; i < import->layer_count; i++) {
        if (!print_layer(info, &import->layers[i])) {
            return false;
        }
    }
    return true;
}

/* An array whose numbers mean nothing by default is refused elsewhere, but here is where one finds
 * out what they are. Naming the usual wall lets the rest be guessed. */
static bool guess_numbers(file_info *info) {
    const fp_import *import = info->opened.import;
    if (import == NULL ||
        (import->format != FP_IMPORT_DIGITS && import->format != FP_IMPORT_NUMBERS) ||
        strcmp(import->path, info->path) != 0) {
        return false;
    }
    fp_load_options options = info->options;
    options.wall_tiles = options.wall_tiles ? options.wall_tiles : "1";
    fp_message ignored;
    return fp_legend_level(import, &options, &info->opened.level, &ignored);
}

static bool open_file(file_info *info, const fp_overrides *overrides) {
    size_t route = 0;
    fp_query query;
    fp_opened *opened = &info->opened;
    info->options = fp_overrides_load_options(overrides);
    if (!fp_overrides_open(overrides, info->path, opened, &route, &query, &info->warning)) {
        return opened->level == NULL && guess_numbers(info);
    }
    if (opened->level->source != NULL) {
        info->options = opened->level->source->options;
    }
    if (opened->import != NULL) {
        return true;
    }
    const fp_message warning = info->warning;
    info->options = (fp_load_options){0};
    const bool imported = fp_open_import(info->path, opened, &info->warning);
    info->warning = imported ? warning : info->warning;
    return imported;
}

static exit_status run(const cli_arguments *arguments) {
    file_info info = {.path = arguments->files[0]};
    bool whole = open_file(&info, &arguments->overrides);
    if (whole && arguments->options[OPTION_JSON] != NULL) {
        print_json(&info);
    } else if (whole) {
        whole = print_words(&info) || fp_fail_memory(&info.warning, info.path);
    }
    fp_opened_free(&info.opened);
    if (!whole) {
        return report_error(&info.warning);
    }
    report_warning(&info.warning);
    return EXIT_YES;
}

const cli_command INFO_COMMAND = {
    .name = "info",
    .synopsis = "FILE [LEGEND] [--json]",
    .purpose = "List a map's layers and labels, and why each is or is not a wall.",
    .fewest_files = 1,
    .most_files = 1,
    .takes = {[OPTION_JSON] = true},
    .run = run};
