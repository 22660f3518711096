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
    fp_level *map = NULL;
    fp_message warning = {""};
    if (!fp_read_png_map(old, &map, &warning)) {
        return has_screenshot_layout(old);
    }
    /* The reader warns of grey pixels, which the text in any screenshot has. */
    const bool is_map = warning.text[0] == '\0';
    if (is_map || !has_screenshot_layout(old)) {
        char item[sizeof *lost->items];
        snprintf(item, sizeof item, "a %s of %d x %d pixels", is_map ? "map" : "picture",
                 fp_map_width(map->map), fp_map_height(map->map));
        fp_inventory_add(lost, item);
    }
    fp_level_destroy(map);
    return true;
}
