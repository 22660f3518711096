#include "layers/art_layer.h"

#include <platform/compiler.h>

#include <math.h>

#if FP_HAS_SSE2
#include <emmintrin.h>
#endif

enum { WIDEST_ROW = 8192 };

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

void draw_art(const artwork *art, const surface *target, const grid_projection *projection) {
    const point steps = {art->step.x / projection->pitch.x, art->step.y / projection->pitch.y};
    /* The level whose pixels are nearest in size to the target's. */
    const double wanted = fmin(round(log2(fmax(steps.x, steps.y))), (double)art->level_count - 1);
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
    rgb sampled[WIDEST_ROW];
    const rgb *last = NULL;
    for (int y = down.from; y < down.to; y++) {
        const rgb *source =
            &picture->pixels[(size_t)pixel_on(&down, y, picture->height) * (size_t)picture->width];
        if (source != last) {
            FP_UNROLL(4)
            for (int x = 0; x < width; x++) {
                sampled[x] = source[columns[x]];
            }
        }
        last = source;
        add_art(surface_row(target, y) + across.from, sampled, width);
    }
}
