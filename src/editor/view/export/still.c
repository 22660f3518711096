#include "export/still.h"

#include "export/render.h"

#include <level/message.h>

#include <png.h>

static void give_up(png_structp png, png_const_charp cause) {
    (void)cause;
    png_longjmp(png, 1);
}

/* This layout of chunks is how fp_overwrite_loss knows a picture as ours. */
static bool write_rows(png_structp png, png_infop info, const picture_job *job, FILE *out) {
    const surface *canvas = &job->canvas;
    png_init_io(png, out);
    png_set_IHDR(png, info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
                 PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    png_set_bgr(png);
    /* A pixel's high byte is 0, which inverted is opaque. */
    png_set_invert_alpha(png);
    for (int y = 0; y < canvas->height; y++) {
        if (!fp_save_progress(job->save, (double)y / canvas->height)) {
            return false;
        }
        png_write_row(png, (png_const_bytep)surface_row(canvas, y));
    }
    png_write_end(png, info);
    return true;
}

static bool encode(png_structp png, png_infop info, const picture_job *job, FILE *out) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return write_rows(png, info, job, out);
}

bool write_still(void *context, FILE *out, fp_message *message) {
    picture_job *job = context;
    playback play = job->program->ed->play;
    play.travelling = false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    const bool whole = info != NULL && picture_draw(job, &play, 0) && encode(png, info, job, out);
    png_destroy_write_struct(&png, &info);
    return whole || fp_fail(message, "%s: the picture could not be written", job->path);
}
