/* The layers of the map that can be switched on and off. Each tab has its own set. */
#ifndef MODEL_LAYERS_H
#define MODEL_LAYERS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum map_layer {
    LAYER_ART,
    LAYER_WALLS,
    LAYER_SEARCH,
    LAYER_NUMBERS,
    LAYER_ARROWS,
    LAYER_PATH,
    LAYER_ROUTES,
    LAYER_FITS,
    LAYER_COORDINATES,
    LAYER_SMOOTH,
    LAYER_PARTIAL,
    LAYER_COUNT
} map_layer;

typedef uint32_t layer_set;

static inline bool has_layer(layer_set layers, map_layer layer) {
    return (layers >> layer & 1) != 0;
}

static inline layer_set with_layer(layer_set layers, map_layer layer, bool on) {
    return on ? layers | 1U << layer : layers & ~(1U << layer);
}

typedef enum editor_tab { TAB_WATCH, TAB_ROUTES, TAB_MAP, TAB_COUNT } editor_tab;

typedef struct layer_info {
    const char *label; /* on its switch */
    const char *name;  /* of its command */
    const char *tip;
    int key;
    bool at_first[2]; /* in the Watch tab, and in the others */
    const char *word; /* on the command line */
} layer_info;

const layer_info *layer_at(map_layer layer);
layer_set first_layers(editor_tab tab);

#endif
