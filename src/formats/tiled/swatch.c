#include "tiled/swatch.h"

#include "tiled/parse/base64.h"

#include <png.h>
#include <stdio.h>

enum { CHANNELS = 4, MAX_BYTES = FP_TILED_SWATCH_SIDE * FP_TILED_SWATCH_SIDE * CHANNELS };

/* Whether the pixel is in cell (0, 0), in a layout that does not shift that cell. */
static bool covers(const fp_tiled_layout *layout, int x, int y) {
    const fp_tiled_cell cell = fp_tiled_cell_at(layout, (fp_tiled_point){x + 0.5, y + 0.5});
    return cell.x == 0 && cell.y == 0;
}

bool fp_tiled_write_swatch(const fp_tiled_layout *layout, uint32_t color, FILE *out) {
    fp_tiled_layout unshifted = *layout;
    unshifted.shifts_even = false;
    uint8_t pixels[MAX_BYTES];
    uint8_t *next = pixels;
    for (int y = 0; y < layout->tile_height; y++) {
        for (int x = 0; x < layout->tile_width; x++) {
            /* Only the right and bottom edges are drawn; the neighbouring tiles draw the rest. */
            const bool on_edge = !covers(&unshifted, x + 1, y) || !covers(&unshifted, x, y + 1);
            for (int shift = 16; shift >= 0; shift -= 8) {
                *next++ = (uint8_t)((color >> shift & 0xFF) * (on_edge ? 3 : 4) / 4);
            }
            *next++ = covers(&unshifted, x, y) ? UINT8_MAX : 0;
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)layout->tile_width,
                       .height = (png_uint_32)layout->tile_height,
                       .format = PNG_FORMAT_RGBA};
    uint8_t file[2 * MAX_BYTES];
    png_alloc_size_t size = sizeof file;
    if (!png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL)) {
        return false;
    }
    fp_base64_write(file, size, out);
    return true;
}
