#include "explain/repair/border.h"

static size_t pitch_of(const border *line) {
    return line->sides->graph->unit->stride / TILE_SIDE;
}

/* Brings each tile within 1 of its neighbours that came before it, in reading order or if `sign` is
 * -1 in reverse. One pass each way gives the distances. */
static void pass_distances_on(border *line, int32_t rows, int32_t columns, int32_t sign) {
    static const fp_offset before[] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (int32_t i = 0; i < rows * columns; i++) {
        const int32_t tile = sign > 0 ? i : rows * columns - 1 - i;
        uint8_t *distance = &line->distances[tile / columns][tile % columns];
        for (size_t side = 0; side < sizeof before / sizeof *before; side++) {
            const int32_t x = tile % columns + sign * before[side].a;
            const int32_t y = tile / columns + sign * before[side].b;
            if (x >= 0 && x < columns && y >= 0 && y < rows) {
                *distance = (uint8_t)lesser(*distance, line->distances[y][x] + 1);
            }
        }
    }
}

void fp_border_measure(const spread *sides, border *made) {
    made->sides = sides;
    const size_t pitch = pitch_of(made);
    const size_t rows = sides->words / pitch;
    memset(made->distances, ANY_DISTANCE, sizeof made->distances);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < pitch; column++) {
            if (sides[BACKWARD].reached[row * pitch + column] != 0) {
                made->distances[row / TILE_SIDE][column] = 0;
            }
        }
    }
    for (int32_t sign = 1; sign >= -1; sign -= 2) {
        pass_distances_on(made, (int32_t)((rows - 1) / TILE_SIDE + 1), (int32_t)pitch, sign);
    }
    int32_t least = ANY_DISTANCE;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < pitch; column++) {
            if (sides[FORWARD].reached[row * pitch + column] != 0) {
                least = lesser(least, made->distances[row / TILE_SIDE][column]);
            }
        }
    }
    made->least_distance = (uint8_t)least;
}

/* The bits of a word that are set, as are those on either side. */
static uint64_t flanked(const uint64_t *word) {
    return *word == 0 ? 0 : *word & (*word << 1 | word[-1] >> 63) & (*word >> 1 | word[1] << 63);
}

bool fp_border_next(const border *line, border_cursor *cursor, uint32_t *index) {
    const spread *side = &line->sides[FORWARD];
    const size_t pitch = pitch_of(line);
    while (cursor->left == 0 && cursor->row * pitch < side->words) {
        cursor->word = cursor->row * pitch + cursor->column;
        const uint64_t *word = &side->reached[cursor->word];
        if (line->distances[cursor->row / TILE_SIDE][cursor->column] <= cursor->within &&
            *word != 0) {
            cursor->left = *word & ~(flanked(word - pitch) & flanked(word) & flanked(word + pitch));
        }
        if (++cursor->column == pitch) {
            cursor->column = 0;
            cursor->row++;
        }
    }
    if (cursor->left == 0) {
        return false;
    }
    *index = (uint32_t)cursor->word * 64 + (uint32_t)fp_trailing_zeros(cursor->left);
    cursor->left &= cursor->left - 1;
    return true;
}
