#include "colors/art_tints.h"

#include "art/artwork.h"

/* Each shows on black art and on white alike. */
enum { WALL_TINT = 0x9B4150, OPEN_TINT = 0xC8A514, CLOSED_TINT = 0x4678D2, SWEPT_TINT = 0x9169BE };

/* The colour's hue, at a little less than the brightness of no tint. */
static rgb tint_of(rgb color) {
    const int32_t mean = (int32_t)((color >> 16) + (color >> 8 & 0xFF) + (color & 0xFF)) / 3;
    rgb tint = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        tint |= (rgb)clamped((int32_t)(color >> shift & 0xFF) - mean + 104, 0, 255) << shift;
    }
    return tint;
}

void choose_art_tints(color_source *source, const fp_level *level, bool shows_walls) {
    for (int kind = ' '; kind <= '~'; kind++) {
        const rgb own = !shows_walls || kind == FP_FLOOR ? ART_BLANK
                        : kind == FP_WALL
                            ? WALL_TINT
                            : tint_of(kind_color(source->colors, level, (uint8_t)kind));
        const uint32_t alpha = own == ART_BLANK ? OPAQUE : OPAQUE * 2 / 3;
        const uint32_t search_alpha = source->shows_search ? alpha : 0;
        source->palettes[FP_NODE_UNSEEN][kind] = own;
        source->palettes[FP_NODE_OPEN][kind] = mix(own, OPEN_TINT, search_alpha);
        source->palettes[FP_NODE_CLOSED][kind] = mix(own, CLOSED_TINT, search_alpha);
        source->palettes[LOOK_SWEPT][kind] = mix(own, SWEPT_TINT, alpha);
    }
}
