#include "layers/cell_layer.h"

#include <platform/compiler.h>

#include <math.h>

/* How much darker than a cell its edge line is. */
enum { EDGE_ALPHA = 44 };

/* The least size of a cell that has that line, in points. */
enum { EDGE_ROOM = 10 };

/* Of a cell's box, by how much a hex sticks out of it. */
static int margin_of(const grid_projection *projection) {
    return projection->grid == FP_GRID_SQUARE ? 0 : (int)(projection->size / 6) + 1;
}

/* Every cell of a frame has the same shape. */
static stamp cell_stamp(const scene *view) {
    const grid_projection *projection = &view->projection;
    const double density = view->density;
    const bool square = projection->grid == FP_GRID_SQUARE;
    const double line = projection->size < EDGE_ROOM * density ? 0 : floor(fmax(density, 1));
    const int margin = margin_of(projection);
    surface drawn;
    if (!surface_create(&drawn, (int)projection->pitch.x + 2 * margin,
                        (int)projection->pitch.y + 2 * margin)) {
        return (stamp){0};
    }
    /* An odd line between squares falls on one side, so that it is sharp. Hexes overlap a little,
     * so that no backdrop shows between them. */
    const double nudge = square ? fmod(line, 2) / 2 : 0;
    const point centre = {drawn.width / 2.0, drawn.height / 2.0};
    const rgb shaded = (rgb)(0xFF - (line > 0 ? EDGE_ALPHA : 0)) << 8 | 0xFF;
    fill_cell(&drawn, projection, centre, square ? 0 : -0.5, shaded, OPAQUE);
    if (line > 0) {
        fill_cell(&drawn, projection, (point){centre.x - nudge, centre.y - nudge},
                  square ? line / 2 : line * 0.6, 0xFFFFFF, OPAQUE);
    }
    return stamp_from(drawn, -margin, -margin, view->target);
}

static inline rgb cell_color(const scene *view, fp_cell cell) {
    return has_room(view, MARK_ROOM) ? ground_color(&view->cache->source, cell)
                                     : cached_color(view->cache, cell);
}

static void fill_backdrop_to(const scene *view, int *laid, int bottom) {
    const rect band = {view->target->clip.x, *laid, view->target->clip.w, bottom - *laid};
    surface_fill(view->target, band, view->colors->backdrop, OPAQUE);

    *laid = greater(*laid, bottom);
}

/* The backdrop is filled just before each row of cells, so that those pixels are still in the
 * processor's cache. */
static void stamp_cells(const scene *view, const stamp *cell) {
    const grid_projection *projection = &view->projection;
    int laid = view->target->clip.y;
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        fill_backdrop_to(view, &laid,
                         (int)(projection->origin.y + (y + 1) * projection->pitch.y) +
                             margin_of(projection) + 1);
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            stamp_cell(view->target, projection, cell, (fp_cell){x, y},
                       cell_color(view, (fp_cell){x, y}));
        }
    }
    fill_backdrop_to(view, &laid, view->target->clip.y + view->target->clip.h);
}

static void fill_as_shape(const scene *view, fp_cell cell) {
    fill_cell(view->target, &view->projection, cell_centre(&view->projection, cell), -0.3,
              cell_color(view, cell), OPAQUE);
}

static void outline_as_shape(const scene *view, fp_cell cell) {
    outline_cell(view->target, &view->projection, cell_centre(&view->projection, cell),
                 view->density, mix(cell_color(view, cell), 0, EDGE_ALPHA));
}

void draw_cells(const scene *view) {
    if (view->target->vector != NULL) {
        surface_fill(view->target, view->target->clip, view->colors->backdrop, OPAQUE);
        for_each_cell(view, view->visible, fill_as_shape);
        for_each_cell(view, has_room(view, EDGE_ROOM) ? view->visible : no_cells(),
                      outline_as_shape);
        return;
    }
    stamp cell = view->projection.size >= SHAPE_ZOOM ? cell_stamp(view) : (stamp){0};
    if (cell.groups != NULL) {
        stamp_cells(view, &cell);
    } else {
        color_cache_draw(view->cache, view->target, &view->projection, view->colors->backdrop);
    }
    stamp_free(&cell);
}

/* Art. */

#if FP_MAY_HAVE_AVX2
#include <immintrin.h>
#elif FP_HAS_SSE2
#include <emmintrin.h>
#endif

enum { WIDEST_ROW = 8192 };

#if FP_MAY_HAVE_AVX2
FP_AVX2 static __m256i picked(const rgb *eight, __m256i lanes) {
    return _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)eight), lanes);
}

/* Each channel is share * (art - 128) + tint * 64, in sixty-fourths. */
FP_AVX2 static __m256i eight_with_art(__m256i tints, __m256i art) {
    const __m256i greens = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(1, 1, 1, 1, 5, 5, 5, 5, 9, 9, 9, 9, 13, 13, 13, 13));
    const __m256i whole = _mm256_set1_epi8(64);
    const __m256i shares = _mm256_min_epu8(
        _mm256_avg_epu8(_mm256_shuffle_epi8(tints, greens), _mm256_setzero_si256()), whole);
    const __m256i from_grey = _mm256_xor_si256(art, _mm256_set1_epi8(-128));
    const __m256i low = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(shares, tints),
                                             _mm256_unpacklo_epi8(from_grey, whole));
    const __m256i high = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(shares, tints),
                                              _mm256_unpackhi_epi8(from_grey, whole));
    return _mm256_packus_epi16(_mm256_srai_epi16(low, 6), _mm256_srai_epi16(high, 6));
}

/* A row of the target, and the picture's row that it shows. */
typedef struct row_pair {
    rgb *tints;
    const rgb *art;
} row_pair;

/* Samples and adds in one pass. Each `group` of columns, four or eight, lies within eight of the
 * picture's, and `lanes` counts them from the group's first. `width` is a multiple of eight. */
FP_AVX2 static void add_by_eights(row_pair row, row_pair later, const int32_t *columns,
                                  const int32_t *lanes, int width, int group) {
    for (int x = 0; x < width; x += 8) {
        FP_PREFETCH(&later.tints[x]);
        FP_PREFETCH(&later.art[columns[x]]);
        const __m256i wanted = _mm256_loadu_si256((const __m256i *)&lanes[x]);
        __m256i art = picked(&row.art[columns[x]], wanted);
        if (group == 4) {
            art = _mm256_blend_epi32(art, picked(&row.art[columns[x + 4]], wanted), 0xF0);
        }
        __m256i *tints = (__m256i *)&row.tints[x];
        _mm256_storeu_si256(tints, eight_with_art(_mm256_loadu_si256(tints), art));
    }
}
#endif

#if FP_HAS_SSE2
/* Two pixels, with 16 bits to a channel. */
static __m128i two_with_art(__m128i tints, __m128i art) {
    const __m128i half = _mm_set1_epi16(128);
    const __m128i greens = _mm_shufflehi_epi16(_mm_shufflelo_epi16(tints, 0x55), 0x55);
    const __m128i shown = _mm_mullo_epi16(_mm_sub_epi16(art, half), _mm_min_epi16(greens, half));
    return _mm_add_epi16(tints, _mm_srai_epi16(shown, 7));
}
#endif

static void add_art(rgb *row, const rgb *art, int width) {
    int x = 0;
#if FP_HAS_SSE2
    const __m128i zero = _mm_setzero_si128();
    for (; x + 4 <= width; x += 4) {
        const __m128i tints = _mm_loadu_si128((const __m128i *)&row[x]);
        const __m128i under = _mm_loadu_si128((const __m128i *)&art[x]);
        _mm_storeu_si128(
            (__m128i *)&row[x],
            _mm_packus_epi16(
                two_with_art(_mm_unpacklo_epi8(tints, zero), _mm_unpacklo_epi8(under, zero)),
                two_with_art(_mm_unpackhi_epi8(tints, zero), _mm_unpackhi_epi8(under, zero))));
    }
#endif
    for (; x < width; x++) {
        const int32_t share = lesser((int32_t)(row[x] >> 8 & 0xFF), 128);
        rgb sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            const int32_t shown = (int32_t)(art[x] >> shift & 0xFF) * share / 128 - share;
            sum |= (rgb)clamped((int32_t)(row[x] >> shift & 0xFF) + shown, 0, 255) << shift;
        }
        row[x] = sum;
    }
}

/* Along one axis: a pixel of the target shows the picture's pixel at `first + pixel * step`. */
typedef struct art_axis {
    double first, step;
    int from, to; /* the target's pixels that fall on the picture */
} art_axis;

static art_axis axis_of(double art_origin, double step, double origin, int32_t size, int from,
                        int to) {
    const double first = art_origin + (0.5 - origin) * step;
    return (art_axis){first, step, (int)fmin(fmax(ceil(-first / step), from), to),
                      (int)fmax(fmin(ceil((size - first) / step), to), from)};
}

static int32_t pixel_on(const art_axis *axis, int pixel, int32_t size) {
    return clamped((int32_t)(axis->first + pixel * axis->step), 0, size - 1);
}

static const rgb *row_shown(const art_picture *picture, const art_axis *down, int y) {
    return &picture->pixels[(size_t)pixel_on(down, y, picture->height) * (size_t)picture->width];
}

static void make_grey(rgb *pixels, int width) {
    for (int x = 0; x < width; x++) {
        const rgb sum = (pixels[x] >> 16 & 0xFF) + (pixels[x] >> 7 & 0x1FE) + (pixels[x] & 0xFF);
        pixels[x] = (sum / 8 + 64) * 0x010101;
    }
}

void draw_art(const artwork *art, const surface *target, const grid_projection *projection,
              bool in_grey) {
    const point steps = {art->step.x / projection->pitch.x, art->step.y / projection->pitch.y};
    /* The level whose pixels are nearest in size to the target's. Zoomed far out, the next coarser
     * level is used, because skipping pixels would shimmer. */
    const double exact = log2(fmax(steps.x, steps.y));
    const double wanted = fmin(projection->size < SHAPE_ZOOM ? ceil(exact) : round(exact),
                               (double)art->level_count - 1);
    const int level = (int)fmax(wanted, 0);
    const art_picture *picture = &art->levels[level];
    const rect clip = target->clip;
    const art_axis across = axis_of(ldexp(art->origin.x, -level), ldexp(steps.x, -level),
                                    projection->origin.x, picture->width, clip.x, clip.x + clip.w);
    const art_axis down = axis_of(ldexp(art->origin.y, -level), ldexp(steps.y, -level),
                                  projection->origin.y, picture->height, clip.y, clip.y + clip.h);
    const int width = lesser(across.to - across.from, WIDEST_ROW);
    int32_t columns[WIDEST_ROW];
    for (int x = 0; x < width; x++) {
        columns[x] = pixel_on(&across, across.from + x, picture->width);
    }
    int done = 0;
#if FP_MAY_HAVE_AVX2
    while (!in_grey && across.step <= 2 && FP_HAS_AVX2() && done + 8 <= width &&
           columns[done + 7] + 8 <= picture->width) {
        done += 8;
    }
    const int group = across.step <= 1 ? 8 : 4;
    int32_t lanes[WIDEST_ROW];
    for (int x = 0; x < done; x++) {
        lanes[x] = columns[x] - columns[x - x % group];
    }
#endif
    rgb sampled[WIDEST_ROW] = {0};
    const rgb *last = NULL;
    for (int y = down.from; width > 0 && y < down.to; y++) {
        const rgb *source = row_shown(picture, &down, y);
#if FP_MAY_HAVE_AVX2
        if (done > 0) {
            const int later = lesser(y + 2, down.to - 1);
            add_by_eights((row_pair){surface_row(target, y) + across.from, source},
                          (row_pair){surface_row(target, later) + across.from,
                                     row_shown(picture, &down, later)},
                          columns, lanes, done, group);
        }
#endif
        if (source != last) {
            FP_UNROLL(4)
            for (int x = done; x < width; x++) {
                sampled[x] = source[columns[x]];
            }
            make_grey(sampled, in_grey ? width : 0);
        }
        last = source;
        add_art(surface_row(target, y) + across.from + done, sampled + done, width - done);
    }
}
