/* What an exported picture shows. The dialog and the command line both fill this in, and all zeros
 * gives a still of the whole map as the window draws it. */
#ifndef MODEL_PICTURE_OPTIONS_H
#define MODEL_PICTURE_OPTIONS_H

#include "state/layers.h"

enum { LEAST_PICTURE_SIDE = 64, MOST_PICTURE_SIDE = 8192, MOST_STEPS_A_SECOND = 1000000 };

#define LEAST_STEPS_A_SECOND 0.1

typedef enum picture_kind {
    PICTURE_STILL,
    PICTURE_ANIMATION,
    PICTURE_WORKSHEET,
    PICTURE_ANSWER
} picture_kind;

enum { PICTURE_KINDS = PICTURE_ANSWER + 1 };

typedef struct picture_options {
    picture_kind kind;
    bool as_svg;           /* what the file chooser proposes; the file's name decides */
    int32_t width, height; /* 0 to suit the map */
    bool crops;            /* the size is then the most that it may have */
    bool whole_window;
    bool keeps_camera;
    bool has_layers; /* if not, those of the window */
    layer_set layers;
    bool rulers, legend;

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
