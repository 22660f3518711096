#include "png/decode.h"

#include <level/message.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, WHITE = 255 };

typedef struct picture_reader {
    const fp_source *source;
    fp_message *message;
    fp_pixel_fn *convert;
    void *context;
    uint8_t *values;
    uint32_t width, height;
    bool interlaced;
    size_t pixels_seen;
} picture_reader;

static void on_error(png_structp png, png_const_charp cause) {
    const picture_reader *picture = png_get_error_ptr(png);
    fp_fail(picture->message, "%s: cannot read the picture: %s", picture->source->path, cause);
    png_longjmp(png, 1);
}

/* libpng would print it. */
static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static void on_header(png_structp png, png_infop info) {
    picture_reader *picture = png_get_progressive_ptr(png);
    /* libpng calls again for pixels that go on after a chunk of another kind. */
    if (picture->values) {
        png_error(png, "its chunks are out of order");
    }
    picture->width = png_get_image_width(png, info);
    picture->height = png_get_image_height(png, info);
    picture->interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    if (picture->width > FP_MAX_SIDE || picture->height > FP_MAX_SIDE) {
        fp_fail(picture->message, "%s: the picture is %u x %u pixels; the limit is %d x %d",
                picture->source->path, picture->width, picture->height, FP_MAX_SIDE, FP_MAX_SIDE);
        png_longjmp(png, 1);
    }
    picture->values = malloc((size_t)picture->width * picture->height);
    if (!picture->values) {
        png_error(png, fp_error_text(FP_ERROR_MEMORY));
    }
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, WHITE, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libpng dictates the type.
static void on_row(png_structp png, png_bytep pixels, png_uint_32 row, int pass) {
    picture_reader *picture = png_get_progressive_ptr(png);
    const bool sparse = picture->interlaced;
    const int32_t y = sparse ? PNG_ROW_FROM_PASS_ROW((int32_t)row, pass) : (int32_t)row;
    const int32_t step = sparse ? PNG_PASS_COL_OFFSET(pass) : 1;
    for (int32_t x = sparse ? PNG_PASS_START_COL(pass) : 0; x < (int32_t)picture->width;
         x += step, pixels += CHANNELS) {
        picture->values[(size_t)y * picture->width + (size_t)x] =
            picture->convert(picture->context, pixels);
        picture->pixels_seen++;
    }
    const double share = (double)picture->pixels_seen / picture->width / picture->height;
    if (!fp_source_progress(picture->source, share, picture->message)) {
        png_longjmp(png, 1);
    }
}

/* Only the progressive reader stops inflating at the last row, however much data follows. */
static bool decode(png_structp png, png_infop info, picture_reader *picture, png_bytep bytes) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Text and colour profiles are compressed too, and a map needs neither. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_progressive_read_fn(png, picture, on_header, on_row, NULL);
    png_process_data(png, info, bytes, picture->source->size);
    if (!picture->values || picture->pixels_seen != (size_t)picture->width * picture->height) {
        png_error(png, "its pixels are damaged or cut short");
    }
    return true;
}

static bool read_picture(picture_reader *picture) {
    const fp_source *source = picture->source;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, picture, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_bytep bytes = malloc(source->size + 1);
    const bool decoded =
        info && bytes ? decode(png, info, picture, memcpy(bytes, source->bytes, source->size))
                      : fp_fail_memory(picture->message, source->path);
    free(bytes);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

bool fp_png_decode(const fp_source *source, fp_pixel_fn *convert, void *context, fp_raster *raster,
                   fp_message *message) {
    picture_reader picture = {
        .source = source, .message = message, .convert = convert, .context = context};
    if (!read_picture(&picture)) {
        free(picture.values);
        return false;
    }
    *raster = (fp_raster){(int32_t)picture.width, (int32_t)picture.height, picture.values};
    return true;
}
