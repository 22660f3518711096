/* Footprints: their sets of offsets, their names, and their stencils. */
#include "map/shape.h"

#include "base.h"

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

enum { SIDE = 2 * MAX_EXTENT + 1 };

/* Cells about an anchor of one parity. */
typedef struct drawing {
    fp_grid grid;
    fp_cell anchor;
    cell_box bounds;
    bool marked[SIDE][SIDE + 1];
} drawing;

static void mark(drawing *canvas, fp_offset offset) {
    const fp_cell cell = fp_grid_add(canvas->grid, canvas->anchor, offset);
    const fp_cell shift = {cell.x - canvas->anchor.x, cell.y - canvas->anchor.y};
    canvas->marked[shift.y + MAX_EXTENT][shift.x + MAX_EXTENT] = true;
    canvas->bounds = box_with(canvas->bounds, shift);
}

/* The next cell clockwise is the neighbour on the same ring that lies ahead in angle. */
static fp_offset along_ring(fp_grid grid, fp_offset offset) {
    const int32_t ring = fp_grid_ring(grid, offset);
    for (fp_offset step = {1, 0};; step = fp_grid_turn(grid, step, 1)) {
        const fp_offset next = {offset.a + step.a, offset.b + step.b};
        if (fp_grid_ring(grid, next) == ring && offset.a * step.b - offset.b * step.a > 0) {
            return next;
        }
    }
}

static void draw(drawing *canvas, const fp_offset *offsets, size_t count, int32_t heading,
                 bool sweeps) {
    const int32_t walk_per_ring = canvas->grid == FP_GRID_SQUARE ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        fp_offset offset = fp_grid_turn(canvas->grid, offsets[i], heading);
        mark(canvas, offset);
        for (int32_t left = sweeps ? walk_per_ring * fp_grid_ring(canvas->grid, offset) : 0;
             left > 0; left--) {
            offset = along_ring(canvas->grid, offset);
            mark(canvas, offset);
        }
    }
}

/* Only counts if `runs` is NULL. */
static size_t read_runs(const drawing *canvas, stencil_run *runs) {
    size_t count = 0;
    for (int32_t dy = canvas->bounds.top; dy <= canvas->bounds.bottom; dy++) {
        const bool *row = &canvas->marked[dy + MAX_EXTENT][MAX_EXTENT];
        for (int32_t dx = canvas->bounds.left; dx <= canvas->bounds.right; dx++) {
            const int32_t first = dx;
            while (row[dx]) {
                dx++;
            }
            if (dx > first && runs != NULL) {
                runs[count] = (stencil_run){first, dy, dx - first};
            }
            count += dx > first;
        }
    }
    return count;
}

bool fp_stencil_create(const fp_allocator *allocator, fp_grid grid, const fp_offset *offsets,
                       size_t count, int32_t heading, bool sweeps, stencil *made) {
    drawing *canvases = fp_allocate_zeroed(allocator, 2, sizeof *canvases);
    if (canvases == NULL) {
        return false;
    }
    for (int32_t parity = 0; parity < 2; parity++) {
        canvases[parity].grid = grid;
        canvases[parity].anchor = (fp_cell){parity, parity};
        canvases[parity].bounds = canvases[0].bounds;
        draw(&canvases[parity], offsets, count, heading, sweeps);
        made->counts[parity] = read_runs(&canvases[parity], NULL);
    }
    made->bounds = canvases[1].bounds;
    made->runs[0] = fp_allocate(allocator, made->counts[0] + made->counts[1], sizeof(stencil_run));
    if (made->runs[0] != NULL) {
        made->runs[1] = made->runs[0] + made->counts[0];
        read_runs(&canvases[0], made->runs[0]);
        read_runs(&canvases[1], made->runs[1]);
    }
    fp_deallocate(allocator, canvases);
    return made->runs[0] != NULL;
}

void fp_stencil_free(const fp_allocator *allocator, stencil *shape) {
    fp_deallocate(allocator, shape->runs[0]);
}

bool fp_stencil_equal(const stencil *a, const stencil *b) {
    return a->counts[0] == b->counts[0] && a->counts[1] == b->counts[1] &&
           memcmp(a->runs[0], b->runs[0], (a->counts[0] + a->counts[1]) * sizeof(stencil_run)) == 0;
}

cell_box fp_stencil_anchors(const stencil *shape, int32_t parity, int32_t width, int32_t height) {
    cell_box box = {0, 0, width - 1, height - 1};
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const stencil_run run = shape->runs[parity][i];
        box = (cell_box){greater(box.left, -run.dx), greater(box.top, -run.dy),
                         lesser(box.right, width - run.dx - run.length),
                         lesser(box.bottom, height - 1 - run.dy)};
    }
    return box;
}

bool fp_next_covering(cover_cursor *cursor, fp_cell *anchor) {
    const stencil *shape = cursor->shape;
    for (; cursor->run < shape->counts[0] + shape->counts[1]; cursor->run++, cursor->along = 0) {
        const stencil_run run = shape->runs[0][cursor->run];
        while (cursor->along < run.length) {
            *anchor = (fp_cell){cursor->cell.x - run.dx - cursor->along++, cursor->cell.y - run.dy};
            if (map_holds(cursor->map, *anchor) &&
                cell_parity(cursor->map->grid, *anchor) == (cursor->run >= shape->counts[0])) {
                return true;
            }
        }
    }
    return false;
}
