#include "export/picture.h"

#include "app.h"
#include "export/map_picture.h"
#include "export/png_writer.h"
#include "export/worksheet.h"
#include "svg.h"
#include "update/update.h"

#include <formats/saving.h>
#include <level/message.h>

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

/* A looping GIF, written frame by frame. */

/* One more entry stands for a pixel that stays as it was. */
enum { GIF_COLORS = 255 };

typedef struct gif_writer gif_writer;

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

/* Ends the file and frees the writer. */
static bool gif_end(gif_writer *gif) {
    int error = 0;
    const bool whole = gif->file != NULL && EGifCloseFile(gif->file, &error);
    free(gif);
    return whole;
}

/* `colors` holds the red, green and blue of GIF_COLORS entries. NULL on failure. */
static gif_writer *gif_begin(FILE *out, int width, int height, const uint8_t *colors) {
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

/* Shows a palette entry for each pixel, for `delay` hundredths of a second. A frame holds only the
 * rows from the first change to the last, and is transparent where nothing changed, which
 * compresses to almost nothing. */
static bool gif_add_frame(gif_writer *gif, const uint8_t *indices, int delay) {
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

/* The palette. A few frames are drawn first, and their colours are counted in bins. The
 * palette's entries are then chosen from those bins. */

enum { SAMPLED_FRAMES = 4, BINS = 1 << 15 };

/* Colours that agree in their five high bits. */
typedef struct bin {
    uint64_t sums[3];
    uint64_t error;
    uint32_t count;
    int16_t nearest; /* 1 + its entry in the palette, or 0 if not yet looked up */
} bin;

typedef struct palette {
    bin bins[BINS];
    uint8_t entries[GIF_COLORS][3];
    uint16_t count;
} palette;

static bin *bin_of(palette *colors, rgb color) {
    return &colors->bins[(color >> 9 & 0x7C00) | (color >> 6 & 0x3E0) | (color >> 3 & 0x1F)];
}

static int channel(rgb color, size_t which) {
    return (int)(color >> (16 - 8 * which) & 0xFF);
}

/* Squared. */
static int distance_to(const palette *colors, int entry, rgb color) {
    int distance = 0;
    for (size_t which = 0; which < 3; which++) {
        const int difference = channel(color, which) - colors->entries[entry][which];
        distance += difference * difference;
    }
    return distance;
}

static rgb average_of(const bin *slot) {
    return (rgb)(slot->sums[0] / slot->count << 16 | slot->sums[1] / slot->count << 8 |
                 slot->sums[2] / slot->count);
}

/* Each new entry takes the colour of the bin with the largest error: its number of pixels times its
 * squared distance from the nearest entry so far. So a rare but distinct colour, such as one
 * word's, gets an entry. */
static void choose_entries(palette *colors) {
    for (; colors->count < GIF_COLORS; colors->count++) {
        bin *worst = NULL;
        for (size_t i = 0; i < BINS; i++) {
            bin *slot = &colors->bins[i];
            if (slot->count == 0 || slot->nearest > 0) {
                continue;
            }
            const uint64_t error =
                (uint64_t)slot->count *
                (uint64_t)(colors->count == 0
                               ? 1
                               : distance_to(colors, colors->count - 1, average_of(slot)));
            slot->error = colors->count <= 1 || error < slot->error ? error : slot->error;
            worst = worst == NULL || slot->error > worst->error ? slot : worst;
        }
        if (worst == NULL) {
            return;
        }
        for (size_t which = 0; which < 3; which++) {
            colors->entries[colors->count][which] = (uint8_t)channel(average_of(worst), which);
        }
        worst->nearest = (int16_t)(colors->count + 1);
    }
}

static uint8_t entry_for(palette *colors, rgb color) {
    bin *slot = bin_of(colors, color);
    const bool known = slot->nearest > 0;
    for (int entry = 0, least = INT32_MAX; !known && entry < colors->count; entry++) {
        const int distance = distance_to(colors, entry, color);
        if (distance < least) {
            least = distance;
            slot->nearest = (int16_t)(entry + 1);
        }
    }
    return (uint8_t)(slot->nearest - 1);
}

static bool draw_frame(picture_job *job, uint32_t frame, double share) {
    const playback play = script_moment(&job->plan, frame);
    return picture_draw(job, &play, share);
}

static bool encode(picture_job *job, palette *colors, uint8_t *indices, FILE *out) {
    const surface *canvas = &job->canvas;
    const size_t area = canvas->pitch * (size_t)canvas->height;
    const script plan = job->plan;
    for (uint32_t taken = 1; taken <= SAMPLED_FRAMES; taken++) {
        if (!draw_frame(job, (plan.frames - 1) * taken / SAMPLED_FRAMES, 0)) {
            return false;
        }
        for (size_t i = 0; i < area; i++) {
            bin *slot = bin_of(colors, canvas->pixels[i]);
            slot->count++;
            for (size_t which = 0; which < 3; which++) {
                slot->sums[which] += (uint64_t)channel(canvas->pixels[i], which);
            }
        }
    }
    choose_entries(colors);
    gif_writer *gif = gif_begin(out, canvas->width, canvas->height, &colors->entries[0][0]);
    bool whole = gif != NULL;
    for (uint32_t frame = 0; whole && frame < plan.frames; frame++) {
        whole = draw_frame(job, frame, (double)frame / plan.frames);
        for (size_t i = 0; i < area; i++) {
            indices[i] = entry_for(colors, canvas->pixels[i]);
        }
        whole = whole && gif_add_frame(gif, indices, script_delay(&plan, frame));
    }
    return gif != NULL && gif_end(gif) && whole;
}

/* An fp_fill_fn for a picture_job. */
static bool write_animation(void *context, FILE *out, fp_message *message) {
    picture_job *job = context;
    palette *colors = calloc(1, sizeof *colors);
    uint8_t *indices = malloc(job->canvas.pitch * (size_t)job->canvas.height);
    const bool whole = colors != NULL && indices != NULL && encode(job, colors, indices, out);
    free(colors);
    free(indices);
    return whole || fp_fail_memory(message, job->path);
}

/* Stills, and choosing the writer. */

static bool draw_still(picture_job *job) {
    if (is_sheet(job->options->kind)) {
        worksheet_draw(job);
        return fp_save_progress(job->save, 0);
    }
    return picture_draw(job, &job->moment, 0);
}

/* An fp_fill_fn for a picture_job. */
static bool write_still(void *context, FILE *out, fp_message *message) {
    picture_job *job = context;
    bool whole = false;
    if (job->options->as_svg) {
        svg file;
        job->canvas = svg_begin(&file, out, FP_SVG_OPENING, job->layout.width, job->layout.height,
                                picture_title(job->program->ed));
        whole = draw_still(job) && svg_end(&file);
        job->canvas.vector = NULL;
    } else {
        whole = draw_still(job) && write_png(&job->canvas, out, job->save);
    }
    return whole || fp_fail_memory(message, job->path);
}

static void picture_job_free(picture_job *job) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        color_cache_free(&job->caches[i]);
    }
    free(job->canvas.pixels);
    free(job);
}

/* NULL, with the cause, if the picture cannot be made. */
static picture_job *picture_job_create(app *program, const picture_options *options,
                                       fp_message *cause) {
    picture_job *job = calloc(1, sizeof *job);
    if (job == NULL) {
        fp_fail(cause, "out of memory");
        return NULL;
    }
    job->program = program;
    job->options = options;
    const editor *ed = program->ed;
    job->moment =
        (playback){.step = ed->play.step, .at_end = ed->play.at_end || ed->tab != TAB_WATCH};
    if (options->color_key || is_sheet(options->kind)) {
        terrain_key_make(&job->terrain, ed->doc.level, pane_unit(ed, ed->active_pane));
    }
    if ((options->kind == PICTURE_ANIMATION &&
         !script_make(&job->plan, program->ed, options, cause)) ||
        !(is_sheet(options->kind) ? worksheet_lay_out : picture_lay_out)(job, cause)) {
        picture_job_free(job);
        return NULL;
    }
    return job;
}

bool picture_describe(app *program, const picture_options *options, fp_message *message) {
    const editor *ed = program->ed;
    picture_job *job = picture_job_create(program, options, message);
    if (job == NULL) {
        return false;
    }
    fp_fail(message, "%d × %d pixels", job->layout.width, job->layout.height);
    if (is_sheet(options->kind)) {
        fp_message_add(message, ", in black and white, for the search now chosen");
    } else if (ed->pane_count > 1) {
        fp_message_add(message, ", %u searches and their table", (unsigned)ed->pane_count);
    }
    if (options->kind == PICTURE_ANIMATION) {
        fp_message_add(message, ", %u frames, %.0f seconds", job->plan.frames,
                       script_seconds(&job->plan));
    } else if (options->kind == PICTURE_STILL) {
        fp_message_add(message, ", at %s %u", ed->request.together ? "tick" : "step",
                       job->moment.at_end ? playback_total(ed) : playback_step(ed));
    }
    picture_job_free(job);
    return true;
}

bool picture_save(app *program, const picture_options *options, const char *path, fp_save *save,
                  fp_message *message) {
    const bool animated = fp_filepath_has_extension(path, ".gif");
    picture_options named = *options;
    named.kind = animated                  ? PICTURE_ANIMATION
                 : is_sheet(options->kind) ? options->kind
                                           : PICTURE_STILL;
    named.as_svg = fp_filepath_has_extension(path, ".svg");
    fp_message cause = {""};
    picture_job *job = picture_job_create(program, &named, &cause);
    if (job == NULL) {
        return fp_fail(message, "%s: %s", path, cause.text);
    }
    job->path = path;
    job->save = save;
    if (named.whole_window && !is_sheet(named.kind)) {
        app_resize(program, job->layout.width, job->layout.height, 1);
    }
    const bool saved =
        named.as_svg || surface_create(&job->canvas, job->layout.width, job->layout.height)
            ? fp_save_file(path, animated ? write_animation : write_still, job, save, message)
            : fp_fail_memory(message, path);
    picture_job_free(job);
    return saved;
}
