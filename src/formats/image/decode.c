#include <formats/image.h>

#include "ros/pgm.h"

#include <level/message.h>
#include <platform/paths.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(fp_image *image, size_t width, size_t height, const char *name,
                      size_t most_pixels, fp_message *message) {
    if ((uint64_t)width * height > most_pixels) {
        return fp_fail(message, "%s: %zux%zu pixels is past the limit for a map's images", name,
                       width, height);
    }
    *image = (fp_image){(int32_t)width, (int32_t)height, malloc(4 * width * height)};
    return image->rgba != NULL || fp_fail_memory(message, name);
}

static bool decode_pgm(const void *bytes, size_t size, const char *name, size_t most_pixels,
                       fp_image *image, fp_message *message) {
    fp_pgm pgm = {0};
    const bool decoded =
        fp_pgm_decode(bytes, size, name, &pgm, message) &&
        make_room(image, (size_t)pgm.width, (size_t)pgm.height, name, most_pixels, message);
    for (size_t i = 0; decoded && i < (size_t)pgm.width * (size_t)pgm.height; i++) {
        memset(&image->rgba[4 * i], pgm.greys[i], 3);
        image->rgba[4 * i + 3] = 255;
    }
    free(pgm.greys);
    return decoded;
}

static bool fail_png(const png_image *png, const char *name, fp_message *message) {
    return fp_fail(message, "%s: not a PNG image that can be read (%s)", name, png->message);
}

static bool decode_png(const void *bytes, size_t size, const char *name, size_t most_pixels,
                       fp_image *image, fp_message *message) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes, size)) {
        return fail_png(&png, name, message);
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    const bool decoded =
        make_room(image, png.width, png.height, name, most_pixels, message) &&
        (png_image_finish_read(&png, NULL, image->rgba, 0, NULL) || fail_png(&png, name, message));
    png_image_free(&png);
    return decoded;
}

bool fp_image_decode(const void *bytes, size_t size, const char *name, size_t most_pixels,
                     fp_image *image, fp_message *message) {
    *image = (fp_image){0};
    const bool decoded = (fp_path_has_extension(name, ".pgm") ? decode_pgm : decode_png)(
        bytes, size, name, most_pixels, image, message);
    if (!decoded) {
        free(image->rgba);
        *image = (fp_image){0};
    }
    return decoded;
}
