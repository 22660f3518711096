/* A picture as a map: a cell for each pixel, labelled by how dark it is. */
#include "png/read.h"

#include "import/art.h"
#include "png/decode.h"

#include <stdlib.h>
#include <string.h>

enum { FULL = 255, DARK_BELOW = 128, GREY_MARGIN = 64, ROS_UNKNOWN = 205 };

typedef enum pixel_shade { BLACK, DARK, LIGHT, UNKNOWN, WHITE } pixel_shade;

typedef struct pixel_tally {
    size_t greys;
} pixel_tally;

/* By the brightness of the pixel over a white background, with the weights of Rec. 601. */
static uint8_t shade_of(void *context, const uint8_t rgba[4]) {
    pixel_tally *tally = context;
    const int luma = (299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2]) / 1000;
    const int brightness = FULL - (FULL - luma) * rgba[3] / FULL;
    if (brightness > GREY_MARGIN && brightness < FULL - GREY_MARGIN) {
        tally->greys++;
        return brightness < DARK_BELOW ? DARK : LIGHT;
    }
    const bool is_unknown =
        brightness == ROS_UNKNOWN && rgba[0] == ROS_UNKNOWN && rgba[1] == ROS_UNKNOWN;
    return is_unknown ? UNKNOWN : brightness < DARK_BELOW ? BLACK : WHITE;
}

static uint32_t label_of(fp_builder *builder, uint8_t shade) {
    static const char *const NAMES[] = {"black", "dark", "light", "unknown", "white"};
    fp_label *added = NULL;
    return fp_builder_label(builder, NAMES[shade], strlen(NAMES[shade]), &added);
}

bool fp_import_png(fp_builder *builder) {
    pixel_tally tally = {0};
    fp_raster raster;
    if (!fp_png_decode(builder->source, shade_of, &tally, &raster, builder->message)) {
        return false;
    }
    fp_builder_raster(builder, FP_IMPORT_PICTURE, &raster, label_of);
    fp_builder_whole_picture(builder, builder->source->path);
    free(raster.values);
    if (tally.greys > 0 && builder->source->options.wall_tiles == NULL) {
        fp_builder_warn(builder,
                        "%zu of %d pixels are neither black nor white; those darker than mid-grey "
                        "became walls, as with --wall-tiles black,dark",
                        tally.greys, raster.width * raster.height);
    }
    return true;
}
