#include <formats/import.h>

#include "import/builder.h"
#include "import/cells.h"

#include <stdlib.h>

static void free_layer(fp_layer *layer) {
    if (layer->cells != NULL) {
        free(layer->cells->spans);
        free(layer->cells->bytes);
    }
    free(layer->labels);
}

void fp_import_destroy(fp_import *import) {
    if (import == NULL) {
        return;
    }
    for (size_t i = 0; i < import->layer_count; i++) {
        free_layer(&import->layers[i]);
    }
    free_layer(&import->palette);
    for (size_t i = 0; i < import->art.layer_count; i++) {
        free(import->art.layers[i].tiles);
    }
    while (import->blocks != NULL) {
        fp_import_block *block = import->blocks;
        import->blocks = block->next;
        free(block);
    }
    fp_level_destroy(import->settings);
    free(import->art.layers);
    free(import->art.images);
    free(import->layers);
    free(import->turned);
    free(import);
}

const char *fp_import_format_name(fp_import_format format) {
    static const char *const NAMES[] = {"tiled",    "tiled-csv", "digits",  "numbers",
                                        "ascii",    "ldtk",      "ros",     "wesnoth",
                                        "movingai", "png",       "footpath"};
    return NAMES[format];
}

const fp_label *fp_import_label_at(const fp_import *import, const fp_layer *layer, fp_cell cell) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= import->width || cell.y >= import->height) {
        return NULL;
    }
    uint32_t index = (uint32_t)(cell.y * import->width + cell.x);
    if (import->turned != NULL) {
        const uint32_t wanted = index;
        const uint32_t count = (uint32_t)(import->columns * import->rows);
        index = 0;
        while (index < count && import->turned[index] != wanted) {
            index++;
        }
    }
    const uint32_t label = fp_cells_get(layer->cells, index);
    return label > 0 ? &layer->labels[label - 1] : NULL;
}

const char *fp_traits_name(const fp_traits *traits) {
    while (traits->name[0] == '\0' && traits->parent != NULL) {
        traits = traits->parent;
    }
    return traits->name;
}
