#include "export/animation/animation.h"

#include "export/animation/gif.h"
#include "export/render.h"

#include <level/message.h>

#include <stdlib.h>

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

/* Each entry goes to the bin whose pixels the entries so far serve worst, so that a word in a rare
 * colour keeps it. */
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

bool write_animation(void *context, FILE *out, fp_message *message) {
    picture_job *job = context;
    palette *colors = calloc(1, sizeof *colors);
    uint8_t *indices = malloc(job->canvas.pitch * (size_t)job->canvas.height);
    const bool whole = colors != NULL && indices != NULL && encode(job, colors, indices, out);
    free(colors);
    free(indices);
    return whole || fp_fail_memory(message, job->path);
}
