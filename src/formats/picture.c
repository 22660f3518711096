/* Pictures: decoding them as maps and as art, and reading one as a map, with a cell for each pixel,
 * labelled by how dark it is. A PNG map is read row by row, so the largest takes a byte a pixel. */
#include "picture.h"

#include "builder.h"
#include "importers.h"

#include <formats/import.h>
#include <level/message.h>
#include <platform/files.h>
#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, FULL = 255 };

typedef struct picture_reader {
    const fp_input *source;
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

/* Without this libpng would print its warnings. */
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
    png_set_add_alpha(png, FULL, PNG_FILLER_AFTER);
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
    if (!fp_input_progress(picture->source, share, picture->message)) {
        png_longjmp(png, 1);
    }
}

/* Only the progressive reader stops inflating at the last row, however much data follows. */
static bool decode_rows(png_structp png, png_infop info, picture_reader *picture, png_bytep bytes) {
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
    const fp_input *source = picture->source;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, picture, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_bytep bytes = malloc(source->size + 1);
    const bool decoded =
        info && bytes ? decode_rows(png, info, picture, memcpy(bytes, source->bytes, source->size))
                      : fp_fail_memory(picture->message, source->path);
    free(bytes);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

static bool png_raster(const fp_input *source, fp_pixel_fn *convert, void *context,
                       fp_raster *raster, fp_message *message) {
    picture_reader picture = {
        .source = source, .message = message, .convert = convert, .context = context};
    if (!read_picture(&picture)) {
        free(picture.values);
        return false;
    }
    *raster = (fp_raster){(int32_t)picture.width, (int32_t)picture.height, picture.values};
    return true;
}

enum { DEEPEST = 65535, TOO_LARGE = 100000000 };

typedef struct pgm_reader {
    const uint8_t *at, *end;
    bool is_text, has_crlf;
    int32_t white;
} pgm_reader;

static bool is_blank(uint8_t byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* The next number, after blanks and comments; -1 if something else comes. */
static int32_t next_number(pgm_reader *reader) {
    for (bool in_comment = false; reader->at < reader->end; reader->at++) {
        const uint8_t byte = *reader->at;
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && !is_blank(byte)) {
            break;
        }
    }
    int32_t number = -1;
    for (; reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9'; reader->at++) {
        number = number < TOO_LARGE ? (number < 0 ? 0 : number * 10) + (*reader->at - '0') : number;
    }
    return number;
}

static int32_t next_sample(pgm_reader *reader) {
    if (reader->is_text) {
        return next_number(reader);
    }
    const int32_t first = *reader->at++;
    return reader->white > FULL ? first << 8 | *reader->at++ : first;
}

static bool read_pgm_header(pgm_reader *reader, const char *name, fp_raster *pgm,
                            fp_message *message) {
    if (reader->end - reader->at >= 3 && memcmp(reader->at, "\xEF\xBB\xBF", 3) == 0) {
        reader->at += 3;
    }
    const uint8_t *magic = reader->at;
    if (reader->end - magic < 3 || magic[0] != 'P' || (magic[1] != '2' && magic[1] != '5')) {
        return fp_fail(message, "%s: not a PGM picture: it must begin with P5 or P2", name);
    }
    reader->is_text = magic[1] == '2';
    reader->has_crlf = magic[2] == '\r';
    reader->at += 2;
    pgm->width = next_number(reader);
    pgm->height = next_number(reader);
    reader->white = next_number(reader);
    if (pgm->width < 1 || pgm->height < 1 || reader->white < 1 || reader->white > DEEPEST) {
        return fp_fail(message, "%s: the header must give a width, a height and a white of 1 to %d",
                       name, DEEPEST);
    }
    if (pgm->width > FP_MAX_SIDE || pgm->height > FP_MAX_SIDE) {
        return fp_fail(message, "%s: the picture is %d x %d pixels; the limit is %d x %d", name,
                       pgm->width, pgm->height, FP_MAX_SIDE, FP_MAX_SIDE);
    }
    /* One blank ends the header, or two if its lines end in CRLF. */
    const bool is_pair =
        reader->has_crlf && reader->end - reader->at >= 2 && memcmp(reader->at, "\r\n", 2) == 0;
    reader->at += (reader->at < reader->end) + is_pair;
    const int64_t sample_size = !reader->is_text && reader->white > FULL ? 2 : 1;
    return reader->end - reader->at >= sample_size * pgm->width * pgm->height ||
           fp_fail(message, "%s: the file is too short for its %d x %d pixels", name, pgm->width,
                   pgm->height);
}

static bool read_pgm(const void *bytes, size_t size, const char *name, fp_raster *pgm,
                     fp_message *message) {
    pgm_reader reader = {.at = bytes, .end = (const uint8_t *)bytes + size, .white = FULL};
    fp_raster made = {0};
    if (!read_pgm_header(&reader, name, &made, message)) {
        return false;
    }
    const int32_t count = made.width * made.height;
    made.values = calloc((size_t)count + 1, 1);
    if (made.values == NULL) {
        return fp_fail_memory(message, name);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t sample = next_sample(&reader);
        if (sample < 0 || sample > reader.white) {
            free(made.values);
            return fp_fail(message, "%s: pixel [%d, %d] is missing, or not a number from 0 to %d",
                           name, i % made.width, i / made.width, reader.white);
        }
        made.values[i] =
            (uint8_t)(reader.white == FULL ? sample
                                           : (sample * FULL + reader.white / 2) / reader.white);
    }
    *pgm = made;
    return true;
}

static bool make_room(fp_image *image, size_t width, size_t height, const char *name,
                      size_t most_pixels, fp_message *message) {
    if (width == 0 || height == 0 || (uint64_t)width * height > most_pixels) {
        return fp_fail(message, "%s: %zux%zu pixels is past the limit for a map's images", name,
                       width, height);
    }
    *image = (fp_image){(int32_t)width, (int32_t)height, malloc(4 * width * height)};
    return image->rgba != NULL || fp_fail_memory(message, name);
}

static bool decode_pgm(const void *bytes, size_t size, const char *name, size_t most_pixels,
                       fp_image *image, fp_message *message) {
    fp_raster pgm = {0};
    const bool decoded =
        read_pgm(bytes, size, name, &pgm, message) &&
        make_room(image, (size_t)pgm.width, (size_t)pgm.height, name, most_pixels, message);
    for (size_t i = 0; decoded && i < (size_t)pgm.width * (size_t)pgm.height; i++) {
        memset(&image->rgba[4 * i], pgm.values[i], 3);
        image->rgba[4 * i + 3] = 255;
    }
    free(pgm.values);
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

typedef struct byte_stream {
    const char *at, *end;
    bool ran_out;
} byte_stream;

static int stream_read(void *context, char *bytes, int size) {
    byte_stream *stream = context;
    const ptrdiff_t count = stream->end - stream->at < size ? stream->end - stream->at : size;
    memcpy(bytes, stream->at, (size_t)count);
    stream->at += count;
    stream->ran_out |= count == 0;
    return (int)count;
}

static void stream_skip(void *context, int count) {
    byte_stream *stream = context;
    stream->at = count >= 0 && count < stream->end - stream->at ? stream->at + count : stream->end;
}

static int stream_ended(void *context) {
    const byte_stream *stream = context;
    return stream->at == stream->end;
}

/* A JPEG, a BMP or the first frame of a GIF. Given bytes in memory, stb_image would make up the
 * pixels of a file that is cut short; through a stream, its reading past the end can be seen. */
static bool decode_other(const void *bytes, size_t size, const char *name, size_t most_pixels,
                         fp_image *image, fp_message *message) {
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) {
        return fp_fail(message,
                       "%s: the picture's header is damaged, or of a kind that is not read, such "
                       "as a compressed BMP",
                       name);
    }
    /* A BMP that is stored from the top down has a negative height. */
    const int64_t rows = llabs(height);
    if (width < 1 || rows < 1 || width > FP_MAX_SIDE || rows > FP_MAX_SIDE ||
        (size_t)(width * rows) > most_pixels) {
        return fp_fail(message,
                       "%s: the picture is %d x %lld pixels; the limit is %d a side and %zu in all",
                       name, width, (long long)rows, FP_MAX_SIDE, most_pixels);
    }
    byte_stream stream = {.at = bytes, .end = (const char *)bytes + size};
    image->rgba =
        stbi_load_from_callbacks(&(stbi_io_callbacks){stream_read, stream_skip, stream_ended},
                                 &stream, &image->width, &image->height, NULL, CHANNELS);
    return (image->rgba != NULL && !stream.ran_out) ||
           fp_fail(message, "%s: cannot read the picture: %s", name,
                   stream.ran_out ? "it is cut short" : stbi_failure_reason());
}

typedef enum picture_kind { PICTURE_PNG, PICTURE_PGM, PICTURE_OTHER } picture_kind;

static bool begins_with(const void *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* What has no known mark goes by its name, so that the error speaks of that kind. */
static picture_kind kind_of(const void *bytes, size_t size, const char *name) {
    if (begins_with(bytes, size, "\xFF\xD8\xFF") || begins_with(bytes, size, "BM") ||
        begins_with(bytes, size, "GIF8")) {
        return PICTURE_OTHER;
    }
    const bool is_pgm =
        begins_with(bytes, size, "P5") || begins_with(bytes, size, "P2") ||
        (!begins_with(bytes, size, "\x89PNG") && fp_filepath_has_extension(name, ".pgm"));
    return is_pgm ? PICTURE_PGM : PICTURE_PNG;
}

static bool check_mark(const void *bytes, size_t size, const char *name, fp_message *message) {
    return kind_of(bytes, size, name) != PICTURE_PNG || size < 4 ||
           begins_with(bytes, size, "\x89PNG") ||
           fp_fail(message, "%s: not a PNG, PGM, JPEG, BMP or GIF picture", name);
}

bool fp_image_decode(const void *bytes, size_t size, const char *name, size_t most_pixels,
                     fp_image *image, fp_message *message) {
    const picture_kind kind = kind_of(bytes, size, name);
    *image = (fp_image){0};
    const bool decoded =
        check_mark(bytes, size, name, message) &&
        (kind == PICTURE_PNG   ? decode_png
         : kind == PICTURE_PGM ? decode_pgm
                               : decode_other)(bytes, size, name, most_pixels, image, message);
    if (!decoded) {
        free(image->rgba);
        *image = (fp_image){0};
    }
    return decoded;
}

static bool pgm_raster(const fp_input *source, fp_pixel_fn *convert, void *context,
                       fp_raster *raster, fp_message *message) {
    if (!read_pgm(source->bytes, source->size, source->path, raster, message)) {
        return false;
    }
    for (uint8_t *grey = raster->values;
         grey < raster->values + (size_t)raster->width * (size_t)raster->height; grey++) {
        *grey = convert(context, (const uint8_t[]){*grey, *grey, *grey, FULL});
    }
    return true;
}

bool fp_picture_decode(const fp_input *source, fp_pixel_fn *convert, void *context,
                       fp_raster *raster, fp_message *message) {
    const picture_kind kind = kind_of(source->bytes, source->size, source->path);
    *raster = (fp_raster){0};
    if (kind != PICTURE_OTHER) {
        return check_mark(source->bytes, source->size, source->path, message) &&
               (kind == PICTURE_PNG ? png_raster : pgm_raster)(source, convert, context, raster,
                                                               message);
    }
    fp_image image = {0};
    if (!decode_other(source->bytes, source->size, source->path, (size_t)FP_MAX_SIDE * FP_MAX_SIDE,
                      &image, message)) {
        free(image.rgba);
        return false;
    }
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        image.rgba[i] = convert(context, &image.rgba[CHANNELS * i]);
    }
    *raster = (fp_raster){image.width, image.height, image.rgba};
    return true;
}

enum { DARK_BELOW = 128, GREY_MARGIN = 64 };

typedef enum pixel_shade { BLACK, DARK, LIGHT, UNKNOWN, WHITE } pixel_shade;

typedef struct pixel_tally {
    size_t greys;
} pixel_tally;

/* By the brightness of the pixel over a white background. */
static uint8_t shade_of(void *context, const uint8_t rgba[4]) {
    pixel_tally *tally = context;
    const int brightness = FULL - (FULL - fp_luminance(rgba)) * rgba[3] / FULL;
    if (brightness > GREY_MARGIN && brightness < FULL - GREY_MARGIN) {
        tally->greys++;
        return brightness < DARK_BELOW ? DARK : LIGHT;
    }
    const bool is_unknown = brightness == FP_UNEXPLORED_GREY && rgba[0] == FP_UNEXPLORED_GREY &&
                            rgba[1] == FP_UNEXPLORED_GREY;
    return is_unknown ? UNKNOWN : brightness < DARK_BELOW ? BLACK : WHITE;
}

static uint32_t label_of(fp_builder *builder, uint8_t shade) {
    static const char *const NAMES[] = {"black", "dark", "light", "unknown", "white"};
    fp_label *added = NULL;
    return fp_builder_label(builder, NAMES[shade], strlen(NAMES[shade]), &added);
}

bool fp_import_picture(fp_builder *builder) {
    pixel_tally tally = {0};
    fp_raster raster;
    if (!fp_picture_decode(builder->source, shade_of, &tally, &raster, builder->message)) {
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
