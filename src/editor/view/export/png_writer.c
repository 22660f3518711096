#include "export/png_writer.h"

#include "svg.h"

#include <formats/saving.h>
#include <platform/strings.h>

#include <png.h>
#include <stdlib.h>

static void give_up(png_structp png, png_const_charp cause) {
    (void)cause;
    png_longjmp(png, 1);
}

static bool write_rows(png_structp png, png_infop info, const surface *canvas, FILE *out,
                       fp_save *save) {
    png_init_io(png, out);
    png_set_IHDR(png, info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
                 PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    char key[] = "Comment";
    char comment[] = FP_PICTURE_COMMENT;
    const png_text mark = {.compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = comment};
    png_set_text(png, info, &mark, 1);
    png_write_info(png, info);
    png_set_bgr(png);
    /* A pixel's high byte is 0, which inverted is opaque. */
    png_set_invert_alpha(png);
    for (int y = 0; y < canvas->height; y++) {
        if (!fp_save_progress(save, (double)y / canvas->height)) {
            return false;
        }
        png_write_row(png, (png_const_bytep)surface_row(canvas, y));
    }
    png_write_end(png, info);
    return true;
}

static bool encode(png_structp png, png_infop info, const surface *canvas, FILE *out,
                   fp_save *save) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return write_rows(png, info, canvas, out, save);
}

bool write_png(const surface *picture, FILE *out, fp_save *save) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    const bool whole = info != NULL && encode(png, info, picture, out, save);
    png_destroy_write_struct(&png, &info);
    return whole;
}

bool embed_png(const surface *picture, const surface *target, int x, int y, fp_save *save) {
    fp_memory_stream stream;
    if (!fp_memory_stream_open(&stream)) {
        return false;
    }
    const bool whole = write_png(picture, stream.out, save);
    if (!fp_memory_stream_close(&stream)) {
        return false;
    }
    if (whole) {
        svg_png(target, (rect){x, y, picture->width, picture->height},
                (const uint8_t *)stream.bytes, stream.size);
    }
    free(stream.bytes);
    return whole;
}
