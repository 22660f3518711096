/* What is drawn: the features whose controls are in sight, the layers of the map that can be
 * switched on and off, of which each tab has its own set, and the options of an exported picture.
 */
#ifndef MODEL_LAYERS_H
#define MODEL_LAYERS_H

#include <stdbool.h>
#include <stdint.h>

/* A feature's tools, switches and rows stay out of sight until the level uses it or the user asks
 * for it. Its keys and menu items always work. The table is in state.c. */
typedef enum feature {
    FEATURE_BASIC, /* always in sight */
    FEATURE_DRAWING,
    FEATURE_GOALS,
    FEATURE_BLOCKING,
    FEATURE_LINKS,
    FEATURE_EDGES,
    FEATURE_HEIGHTS,
    FEATURE_ROUNDS,
    FEATURE_OTHER_UNITS,
    FEATURE_GROUP,
    FEATURE_CURSOR,
    FEATURE_LAYERS,
    FEATURE_SHADING,
    FEATURE_TUNING,
    FEATURE_LISTS,
    FEATURE_COUNT
} feature;

typedef enum map_layer {
    LAYER_ART,
    LAYER_WALLS,
    LAYER_SEARCH,
    LAYER_NUMBERS,
    LAYER_ARROWS,
    LAYER_PATH,
    LAYER_RANGE,
    LAYER_ROUTES,
    LAYER_FITS,
    LAYER_COORDINATES,
    LAYER_SMOOTH,
    LAYER_PARTIAL,
    LAYER_ALONE,
    LAYER_WAITS,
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
    feature part_of;
} layer_info;

const layer_info *layer_at(map_layer layer);
layer_set first_layers(editor_tab tab);

enum { LEAST_PICTURE_SIDE = 64, MOST_PICTURE_SIDE = 8192, MOST_STEPS_A_SECOND = 1000000 };

#define LEAST_STEPS_A_SECOND 0.1

typedef enum picture_kind {
    PICTURE_STILL,
    PICTURE_ANIMATION,
    PICTURE_WORKSHEET,
    PICTURE_ANSWER
} picture_kind;

enum { PICTURE_KINDS = PICTURE_ANSWER + 1 };

/* The dialog and the command line both fill this in. All zeros gives a still of the whole map as
 * the window draws it. */
typedef struct picture_options {
    picture_kind kind;
    bool as_svg;           /* what the file chooser proposes; the file's name decides */
    int32_t width, height; /* 0 to suit the map */
    bool crops;            /* the size is then the most that it may have */
    bool whole_window;
    bool keeps_camera;
    bool has_layers; /* if not, those of the window */
    layer_set layers;
    bool rulers, color_key;

    double speed; /* steps a second; 0 for about five seconds in all */
    int32_t first_step;
    bool has_last_step; /* if not, to the end; this holds for a worksheet too */
    int32_t last_step;
    bool every_step;
} picture_options;

static inline bool is_sheet(picture_kind kind) {
    return kind == PICTURE_WORKSHEET || kind == PICTURE_ANSWER;
}

#endif
