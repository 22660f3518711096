#include <footpath/shape.h>

static bool within_limit(fp_offset offset) {
    return offset.a >= -FP_MAX_OFFSET && offset.a <= FP_MAX_OFFSET && offset.b >= -FP_MAX_OFFSET &&
           offset.b <= FP_MAX_OFFSET;
}

static bool is_anchor(fp_offset offset) {
    return offset.a == 0 && offset.b == 0;
}

static int32_t bit_of(fp_offset offset) {
    return (offset.b + FP_MAX_OFFSET) * FP_SHAPE_SIDE + offset.a + FP_MAX_OFFSET;
}

static fp_offset offset_of(int32_t bit) {
    return (fp_offset){bit % FP_SHAPE_SIDE - FP_MAX_OFFSET, bit / FP_SHAPE_SIDE - FP_MAX_OFFSET};
}

fp_error fp_shape_set(fp_shape *shape, fp_offset offset, bool covered) {
    if (!within_limit(offset)) {
        return FP_ERROR_SHAPE;
    }
    if (is_anchor(offset)) {
        return covered ? FP_OK : FP_ERROR_SHAPE;
    }
    uint8_t *byte = &shape->bits[bit_of(offset) / 8];
    const int mask = 1 << (bit_of(offset) % 8);
    *byte = (uint8_t)(covered ? *byte | mask : *byte & ~mask);
    return FP_OK;
}

bool fp_shape_has(const fp_shape *shape, fp_offset offset) {
    return within_limit(offset) &&
           (is_anchor(offset) || (shape->bits[bit_of(offset) / 8] >> (bit_of(offset) % 8) & 1));
}

size_t fp_shape_offsets(const fp_shape *shape, fp_offset *offsets, size_t capacity) {
    const int32_t anchor = bit_of((fp_offset){0, 0});
    size_t count = 0;
    for (int32_t byte = 0; byte < (int32_t)sizeof shape->bits; byte++) {
        unsigned bits = shape->bits[byte] | (byte == anchor / 8 ? 1U << (anchor % 8) : 0);
        for (int32_t bit = byte * 8; bits != 0 && bit < FP_MAX_SHAPE_CELLS; bit++, bits >>= 1) {
            if ((bits & 1) && count++ < capacity) {
                offsets[count - 1] = offset_of(bit);
            }
        }
    }
    return count;
}

/* Each reader moves the cursor only past what it accepts. `word` is lower-case letters. */
static bool read_word(const char **cursor, const char *word) {
    size_t length = 0;
    for (; word[length] != '\0'; length++) {
        if (((*cursor)[length] | ('a' - 'A')) != word[length]) {
            return false;
        }
    }
    *cursor += length;
    return true;
}

static bool read_number(const char **cursor, int32_t least, int32_t most, int32_t *number) {
    const char *end = *cursor;
    for (*number = 0; *end >= '0' && *end <= '9' && *number <= most; end++) {
        *number = *number * 10 + (*end - '0');
    }
    if (end == *cursor || *number < least || *number > most) {
        return false;
    }
    *cursor = end;
    return true;
}

static void add_disc(fp_shape *shape, fp_grid grid, int32_t radius) {
    for (int32_t b = -radius; b <= radius; b++) {
        for (int32_t a = -radius; a <= radius; a++) {
            const fp_offset offset = {a, b};
            fp_shape_set(shape, offset,
                         grid == FP_GRID_SQUARE ? a * a + b * b <= radius * radius
                                                : fp_grid_ring(grid, offset) <= radius);
        }
    }
}

static void add_block(fp_shape *shape, int32_t width, int32_t height) {
    for (int32_t b = -(height - 1) / 2; b <= height / 2; b++) {
        for (int32_t a = -(width - 1) / 2; a <= width / 2; a++) {
            fp_shape_set(shape, (fp_offset){a, b}, true);
        }
    }
}

fp_error fp_shape_named(fp_grid grid, const char *name, fp_shape *shape) {
    fp_shape named = {{0}};
    int32_t first = 0;
    int32_t second = 0;
    if (read_word(&name, "triangle")) {
        fp_shape_set(&named, (fp_offset){1, 0}, true);
        fp_shape_set(&named, (fp_offset){0, 1}, true);
    } else if (read_word(&name, "disc")) {
        if (!read_number(&name, 0, FP_MAX_OFFSET, &first)) {
            return FP_ERROR_SHAPE;
        }
        add_disc(&named, grid, first);
    } else if (read_number(&name, 1, FP_SHAPE_SIDE, &first) && read_word(&name, "x") &&
               read_number(&name, 1, FP_SHAPE_SIDE, &second)) {
        add_block(&named, first, second);
    } else {
        return FP_ERROR_SHAPE;
    }
    if (*name != '\0') {
        return FP_ERROR_SHAPE;
    }
    *shape = named;
    return FP_OK;
}
