/* A thin or slanting shape covers little of the box round it, so a stamp lists only its own pixels:
 * runs of eight that simply take the colour, and groups of four that are blended at once. */
#include "stamp.h"

#include <platform/compiler.h>
#include <stdlib.h>

enum { RUN = 8, GROUP = 4 };

/* Coverage below FAINT counts as none, and from FULL up as complete. */
enum { FAINT = 12, FULL = 243 };

/* Where a run or a group starts. */
typedef struct stamp_place {
    int x, y;
    ptrdiff_t offset; /* in the target */
} stamp_place;

/* Two groups, which AVX2 blends together. */
typedef struct stamp_pair {
    /* Of 256: the weights of what lies under each pixel and of the colour. Each is there twice, for
     * the pixel's two pairs of channels. */
    uint16_t under[2][2 * GROUP], own[2][2 * GROUP];
    stamp_place at[2];
} stamp_pair;

static uint16_t weight_of(rgb channel) {
    const uint16_t coverage = channel & 0xFF;
    return coverage < FAINT ? 0 : coverage < FULL ? coverage : OPAQUE;
}

/* An odd group fills both halves of its pair. */
static void add_group(stamp *made, const rgb *pixels, int count, stamp_place at) {
    stamp_pair *pair = &made->groups[made->group_count / 2];
    for (size_t half = made->group_count++ % 2; half < 2; half++) {
        pair->at[half] = at;
        for (int i = 0; i < 2 * GROUP; i++) {
            const rgb pixel = i / 2 < count ? pixels[i / 2] : 0;
            pair->under[half][i] = (uint16_t)(OPAQUE - weight_of(pixel));
            pair->own[half][i] = weight_of(pixel >> 8);
        }
    }
}

static rect rect_with(rect box, rect more) {
    if (rect_is_empty(box)) {
        return more;
    }
    const int left = more.x < box.x ? more.x : box.x;
    const int right = more.x + more.w > box.x + box.w ? more.x + more.w : box.x + box.w;
    return (rect){left, box.y, right - left, more.y + more.h - box.y};
}

static stamp_place place_in(const surface *target, int x, int y) {
    return (stamp_place){x, y, y * (ptrdiff_t)target->pitch + x};
}

stamp stamp_from(surface drawn, int left, int top, const surface *target) {
    const size_t most = (size_t)drawn.height * ((size_t)drawn.width / GROUP + 1);
    stamp made = {.runs = malloc(most * sizeof *made.runs),
                  .groups = malloc((most / 2 + 1) * sizeof *made.groups)};
    if (drawn.pixels == NULL || made.runs == NULL || made.groups == NULL) {
        stamp_free(&made);
    }
    for (int y = 0; made.groups != NULL && y < drawn.height; y++) {
        const rgb *row = surface_row(&drawn, y);
        for (int x = 0; x < drawn.width;) {
            if (weight_of(row[x]) == 0) {
                x++;
                continue;
            }
            int length = 0;
            while (x + length < drawn.width && weight_of(row[x + length] >> 8) == OPAQUE) {
                length++;
            }
            /* The last run of a stretch may overlap the one before. */
            for (int done = 0; length >= RUN && done < length; done += RUN) {
                const int from = x + (done < length - RUN ? done : length - RUN);
                made.runs[made.run_count++] = place_in(target, left + from, top + y);
            }
            if (length < RUN) {
                add_group(&made, &row[x], drawn.width - x, place_in(target, left + x, top + y));
                length = GROUP;
            }
            made.box = rect_with(made.box, (rect){left + x, top + y, length, 1});
            x += length;
        }
    }
    free(drawn.pixels);
    return made;
}

void stamp_free(stamp *shape) {
    free(shape->runs);
    free(shape->groups);
    *shape = (stamp){0};
}

static inline rgb blended(rgb pixel, const stamp_pair *pair, size_t half, int index, rgb color) {
    const uint32_t under = pair->under[half][2 * (size_t)index];
    const uint32_t own = pair->own[half][2 * (size_t)index];
    return (((pixel & 0xFF00FF) * under + (color & 0xFF00FF) * own) >> 8 & 0xFF00FF) |
           (((pixel & 0xFF00) * under + (color & 0xFF00) * own) >> 8 & 0xFF00);
}

/* For vectors of any width whose lanes are pairs of channels. */
#define BLENDED(pixels, under, color, own)                                                         \
    ((((pixels)&0xFF) * (under) + ((color)&0xFF) * (own)) >> 8 |                                   \
     ((((pixels) >> 8) * (under) + ((color) >> 8) * (own)) & 0xFF00))

static inline void blend_group(rgb *pixels, const stamp_pair *pair, size_t half, rgb color) {
#if FP_HAS_GNU_C
    typedef uint16_t channels __attribute__((vector_size(16), aligned(2), may_alias));
    typedef uint32_t colors __attribute__((vector_size(16)));
    *(channels *)pixels =
        BLENDED(*(channels *)pixels, *(const channels *)pair->under[half],
                (channels)((colors){0} + color), *(const channels *)pair->own[half]);
#else
    for (int i = 0; i < GROUP; i++) {
        pixels[i] = blended(pixels[i], pair, half, i, color);
    }
#endif
}

#if FP_MAY_HAVE_AVX2
#include <immintrin.h>

FP_AVX2 static void draw_by_avx2(rgb *pixels, ptrdiff_t origin, const stamp *shape, rgb color) {
    typedef uint16_t channels __attribute__((vector_size(32), aligned(2), may_alias));
    const channels over = (channels)_mm256_set1_epi32((int)color);
    const stamp_pair *end = &shape->groups[(shape->group_count + 1) / 2];
    for (const stamp_pair *pair = shape->groups; pair < end; pair++) {
        __m128i *first = (__m128i *)&pixels[origin + pair->at[0].offset];
        __m128i *second = (__m128i *)&pixels[origin + pair->at[1].offset];
        const channels both = (channels)_mm256_loadu2_m128i(second, first);
        _mm256_storeu2_m128i(second, first,
                             (__m256i)BLENDED(both, *(const channels *)pair->under, over,
                                              *(const channels *)pair->own));
    }
    for (const stamp_place *run = shape->runs, *last = run + shape->run_count; run < last; run++) {
        *(channels *)&pixels[origin + run->offset] = over;
    }
}
#endif

static void draw_clipped(const surface *target, const stamp *shape, int x, int y, rgb color) {
    const rect clip = rect_moved(target->clip, -x, -y);
    const ptrdiff_t origin = place_in(target, x, y).offset;
    for (size_t i = 0; i < shape->group_count; i++) {
        const stamp_pair *pair = &shape->groups[i / 2];
        const stamp_place at = pair->at[i % 2];
        if (at.y < clip.y || at.y >= clip.y + clip.h) {
            continue;
        }
        const int from = at.x < clip.x ? clip.x - at.x : 0;
        const int to = clip.x + clip.w - at.x;
        if (from == 0 && to >= GROUP) {
            blend_group(&target->pixels[origin + at.offset], pair, i % 2, color);
            continue;
        }
        for (int each = from; each < to && each < GROUP; each++) {
            rgb *pixel = &target->pixels[origin + at.offset + each];
            *pixel = blended(*pixel, pair, i % 2, each, color);
        }
    }
    for (size_t i = 0; i < shape->run_count; i++) {
        const stamp_place at = shape->runs[i];
        if (at.y >= clip.y && at.y < clip.y + clip.h) {
            fill_pixels(surface_row(target, y + at.y), x + (at.x < clip.x ? clip.x : at.x),
                        x + (at.x + RUN < clip.x + clip.w ? at.x + RUN : clip.x + clip.w), color);
        }
    }
}

/* The groups come first, since reading pixels that have just been written is slow. */
void stamp_draw(const surface *target, const stamp *shape, int x, int y, rgb color) {
    const rect box = rect_moved(shape->box, x, y);
    const rect clip = target->clip;
    if (box.x < clip.x || box.y < clip.y || box.x + box.w > clip.x + clip.w ||
        box.y + box.h > clip.y + clip.h) {
        if (rects_meet(box, clip)) {
            draw_clipped(target, shape, x, y, color);
        }
        return;
    }
    rgb *pixels = target->pixels;
    const ptrdiff_t origin = place_in(target, x, y).offset;
#if FP_MAY_HAVE_AVX2
    if (FP_HAS_AVX2()) {
        draw_by_avx2(pixels, origin, shape, color);
        return;
    }
#endif
    const stamp own = *shape;
    for (size_t i = 0; i < own.group_count; i++) {
        const stamp_pair *pair = &own.groups[i / 2];
        blend_group(&pixels[origin + pair->at[i % 2].offset], pair, i % 2, color);
    }
    for (size_t i = 0; i < own.run_count; i++) {
        fill_pixels(&pixels[origin + own.runs[i].offset], 0, RUN, color);
    }
}
