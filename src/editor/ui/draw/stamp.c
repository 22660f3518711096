/* A thin or slanting shape covers little of the box round it, so a stamp lists only its own pixels:
 * long opaque runs, and groups of eight that are blended at once. */
#include "stamp.h"

#include <platform/compiler.h>
#include <stdlib.h>

enum { GROUP = 8 };

/* Coverage below FAINT counts as none, and from FULL up as complete. */
enum { FAINT = 12, FULL = 243 };

typedef struct stamp_run {
    int x, y, length;
} stamp_run;

typedef struct stamp_group {
    /* Of 256: the weights of what lies under each pixel and of the colour. Each is there twice, for
     * the pixel's two pairs of channels. */
    uint16_t under[2 * GROUP], own[2 * GROUP];
    int x, y;
    ptrdiff_t offset; /* in the target */
} stamp_group;

static uint16_t weight_of(rgb channel) {
    const uint16_t coverage = channel & 0xFF;
    return coverage < FAINT ? 0 : coverage < FULL ? coverage : OPAQUE;
}

static void add_group(stamp *made, const rgb *pixels, int count, int x, int y, size_t pitch) {
    stamp_group *group = &made->groups[made->group_count++];
    *group = (stamp_group){.x = x, .y = y, .offset = y * (ptrdiff_t)pitch + x};
    for (int i = 0; i < 2 * GROUP; i++) {
        const rgb pixel = i / 2 < count ? pixels[i / 2] : 0;
        group->under[i] = (uint16_t)(OPAQUE - weight_of(pixel));
        group->own[i] = weight_of(pixel >> 8);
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

stamp stamp_from(surface drawn, int left, int top, const surface *target) {
    const size_t most = (size_t)drawn.height * ((size_t)drawn.width / GROUP + 1);
    stamp made = {.runs = malloc(most * sizeof *made.runs),
                  .groups = malloc(most * sizeof *made.groups)};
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
            if (length >= GROUP) {
                made.runs[made.run_count++] = (stamp_run){left + x, top + y, length};
            } else {
                add_group(&made, &row[x], drawn.width - x, left + x, top + y, target->pitch);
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

static inline rgb blended(rgb pixel, const stamp_group *group, int index, rgb color) {
    const uint32_t under = group->under[2 * (size_t)index];
    const uint32_t own = group->own[2 * (size_t)index];
    return (((pixel & 0xFF00FF) * under + (color & 0xFF00FF) * own) >> 8 & 0xFF00FF) |
           (((pixel & 0xFF00) * under + (color & 0xFF00) * own) >> 8 & 0xFF00);
}

FP_ALWAYS_INLINE void blend_group(rgb *pixels, const stamp_group *group, rgb color) {
#if FP_HAS_GNU_C
    typedef uint16_t channel_pairs __attribute__((vector_size(GROUP * sizeof(rgb))));
    typedef uint32_t colors __attribute__((vector_size(GROUP * sizeof(rgb))));
    const channel_pairs over = (channel_pairs)((colors){0} + color);
    channel_pairs pairs;
    channel_pairs under;
    channel_pairs own;
    memcpy(&pairs, pixels, sizeof pairs);
    memcpy(&under, group->under, sizeof under);
    memcpy(&own, group->own, sizeof own);
    pairs = ((pairs & 0xFF) * under + (over & 0xFF) * own) >> 8 |
            (((pairs >> 8) * under + (over >> 8) * own) & 0xFF00);
    memcpy(pixels, &pairs, sizeof pairs);
#else
    for (int i = 0; i < GROUP; i++) {
        pixels[i] = blended(pixels[i], group, i, color);
    }
#endif
}

/* The groups come first, since reading pixels that have just been written is slow. */
FP_ALWAYS_INLINE void draw_whole(const surface *target, stamp shape, int x, int y, rgb color) {
    const ptrdiff_t pitch = (ptrdiff_t)target->pitch;
    const ptrdiff_t origin = y * pitch + x;
    rgb *pixels = target->pixels;
    for (size_t i = 0; i < shape.group_count; i++) {
        blend_group(&pixels[origin + shape.groups[i].offset], &shape.groups[i], color);
    }
    const rgb eight[GROUP] = {color, color, color, color, color, color, color, color};
    for (size_t i = 0; i < shape.run_count; i++) {
        const stamp_run run = shape.runs[i];
        rgb *first = &pixels[origin + run.y * pitch + run.x];
        for (int done = 0; done < run.length - GROUP; done += GROUP) {
            memcpy(&first[done], eight, sizeof eight);
        }
        memcpy(&first[run.length - GROUP], eight, sizeof eight);
    }
}

#if FP_MAY_HAVE_AVX2
FP_AVX2 static void draw_whole_by_avx2(const surface *target, const stamp *shape, int x, int y,
                                       rgb color) {
    draw_whole(target, *shape, x, y, color);
}
#endif

static void draw_clipped(const surface *target, const stamp *shape, int x, int y, rgb color) {
    const rect clip = rect_moved(target->clip, -x, -y);
    for (size_t i = 0; i < shape->group_count; i++) {
        const stamp_group *group = &shape->groups[i];
        if (!rects_meet(clip, (rect){group->x, group->y, GROUP, 1})) {
            continue;
        }
        rgb *row = surface_row(target, y + group->y);
        if (group->x >= clip.x && group->x + GROUP <= clip.x + clip.w) {
            blend_group(&row[x + group->x], group, color);
            continue;
        }
        for (int at = group->x; at < group->x + GROUP; at++) {
            if (at >= clip.x && at < clip.x + clip.w) {
                row[x + at] = blended(row[x + at], group, at - group->x, color);
            }
        }
    }
    for (size_t i = 0; i < shape->run_count; i++) {
        const stamp_run run = shape->runs[i];
        surface_fill(target, (rect){x + run.x, y + run.y, run.length, 1}, color, OPAQUE);
    }
}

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
#if FP_MAY_HAVE_AVX2
    if (FP_HAS_AVX2()) {
        draw_whole_by_avx2(target, shape, x, y, color);
        return;
    }
#endif
    draw_whole(target, *shape, x, y, color);
}
