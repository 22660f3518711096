#include "png/inventory.h"

#include "png/read.h"

#include <stdio.h>
#include <string.h>

/* What the editor writes, from the bit depth in IHDR on: 8-bit RGBA, not interlaced, then an sRGB
 * chunk, then the pixels. Each part is at a fixed place in the file. */
static bool has_screenshot_layout(const fp_source *old) {
    enum { PIXEL_FORMAT_AT = 24, SECOND_CHUNK_AT = 37, THIRD_CHUNK_AT = 50 };
    return old->size > THIRD_CHUNK_AT + 4 &&
           memcmp(old->bytes + PIXEL_FORMAT_AT, "\x08\x06\0\0\0", 5) == 0 &&
           memcmp(old->bytes + SECOND_CHUNK_AT, "sRGB", 4) == 0 &&
           memcmp(old->bytes + THIRD_CHUNK_AT, "IDAT", 4) == 0;
}

bool fp_inventory_png(const fp_source *old, const fp_level *level, fp_inventory *lost) {
    (void)level;
    fp_png_survey picture;
    if (!fp_survey_png(old, &picture)) {
        /* A screenshot may be wider than the largest map. */
        return has_screenshot_layout(old);
    }
    /* A screenshot is opaque, and its text has grey pixels. */
    if (!picture.has_greys || picture.has_transparency || !has_screenshot_layout(old)) {
        char item[sizeof *lost->items];
        snprintf(item, sizeof item, "a %s of %d x %d pixels", picture.has_greys ? "picture" : "map",
                 picture.width, picture.height);
        fp_inventory_add(lost, item);
    }
    return true;
}
