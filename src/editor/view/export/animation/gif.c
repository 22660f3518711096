#include "export/animation/gif.h"

#include <formats/overwrite.h>
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { UNCHANGED = GIF_COLORS };

struct gif_writer {
    GifFileType *file;
    size_t width, height;
    uint8_t shown[]; /* the last frame, and room for one row */
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    return (int)fwrite(bytes, 1, (size_t)count, file->UserData);
}

static bool write_header(const gif_writer *gif, const uint8_t *colors) {
    static const char looping[] = "NETSCAPE2.0";
    static const uint8_t forever[] = {1, 0, 0};
    GifColorType entries[GIF_COLORS + 1] = {{0}};
    for (size_t i = 0; i < GIF_COLORS; i++) {
        entries[i] = (GifColorType){colors[3 * i], colors[3 * i + 1], colors[3 * i + 2]};
    }
    const ColorMapObject map = {.ColorCount = GIF_COLORS + 1, .BitsPerPixel = 8, .Colors = entries};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, (int)gif->width, (int)gif->height, 8, 0, &map) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, sizeof looping - 1, looping) &&
           EGifPutExtensionBlock(gif->file, sizeof forever, forever) &&
           EGifPutExtensionTrailer(gif->file) && EGifPutComment(gif->file, FP_PICTURE_COMMENT);
}

gif_writer *gif_begin(FILE *out, int width, int height, const uint8_t *colors) {
    const size_t room = (size_t)width * ((size_t)height + 1);
    gif_writer *gif = malloc(sizeof *gif + room);
    if (gif == NULL) {
        return NULL;
    }
    int error = 0;
    gif->file = EGifOpen(out, write_bytes, &error);
    gif->width = (size_t)width;
    gif->height = (size_t)height;
    memset(gif->shown, UNCHANGED, room);
    if (gif->file == NULL || !write_header(gif, colors)) {
        gif_end(gif);
        return NULL;
    }
    return gif;
}

static bool row_differs(const gif_writer *gif, const uint8_t *indices, size_t y) {
    return memcmp(gif->shown + y * gif->width, indices + y * gif->width, gif->width) != 0;
}

/* A frame holds only the rows from the first change to the last, and is transparent where nothing
 * changed, which compresses to almost nothing. */
bool gif_add_frame(gif_writer *gif, const uint8_t *indices, int delay) {
    size_t top = 0;
    size_t end = gif->height;
    while (top + 1 < end && !row_differs(gif, indices, top)) {
        top++;
    }
    while (top + 1 < end && !row_differs(gif, indices, end - 1)) {
        end--;
    }
    const GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = delay, .TransparentColor = UNCHANGED};
    GifByteType packed[4];
    const int size = (int)EGifGCBToExtension(&control, packed);
    bool whole =
        EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, size, packed) &&
        EGifPutImageDesc(gif->file, 0, (int)top, (int)gif->width, (int)(end - top), false, NULL);
    uint8_t *row = gif->shown + gif->height * gif->width;
    for (size_t y = top; whole && y < end; y++) {
        for (size_t x = 0, at = y * gif->width; x < gif->width; x++, at++) {
            row[x] = indices[at] == gif->shown[at] ? UNCHANGED : indices[at];
            gif->shown[at] = indices[at];
        }
        whole = EGifPutLine(gif->file, row, (int)gif->width);
    }
    return whole;
}

bool gif_end(gif_writer *gif) {
    int error = 0;
    const bool whole = gif->file != NULL && EGifCloseFile(gif->file, &error);
    free(gif);
    return whole;
}
