#include "document/patch.h"

#include <stdlib.h>
#include <string.h>

static cell_box with_offset(cell_box bounds, fp_offset offset) {
    return box_union(bounds, (cell_box){offset.a, offset.b, offset.a, offset.b});
}

static uint8_t *slot(const patch *piece, fp_offset offset) {
    const cell_box *bounds = &piece->bounds;
    return &piece->kinds[(size_t)(offset.b - bounds->top) *
                             (size_t)(bounds->right - bounds->left + 1) +
                         (size_t)(offset.a - bounds->left)];
}

uint8_t patch_kind(const patch *piece, fp_offset offset) {
    const cell_box *bounds = &piece->bounds;
    return piece->kinds == NULL || offset.a < bounds->left || offset.a > bounds->right ||
                   offset.b < bounds->top || offset.b > bounds->bottom
               ? 0
               : *slot(piece, offset);
}

static patch blank_patch(fp_grid grid, cell_box bounds) {
    return (patch){grid, bounds, box_is_empty(bounds) ? NULL : calloc(box_area(bounds), 1)};
}

void patch_free(patch *piece) {
    free(piece->kinds);
    piece->kinds = NULL;
}

fp_cell middle_of(cell_box box) {
    return (fp_cell){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

patch patch_from_map(const fp_map *map, cell_box box) {
    const fp_grid grid = fp_map_grid(map);
    const fp_cell anchor = middle_of(box);
    cell_box bounds = no_cells();
    for (int corner = 0; corner < 4; corner++) {
        const fp_cell cell = {corner % 2 ? box.right : box.left, corner / 2 ? box.bottom : box.top};
        bounds = with_offset(bounds, fp_grid_between(grid, anchor, cell));
    }
    const patch piece = blank_patch(grid, bounds);
    for (int32_t y = box.top; piece.kinds != NULL && y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            const fp_cell cell = {x, y};
            *slot(&piece, fp_grid_between(grid, anchor, cell)) = fp_map_get(map, cell);
        }
    }
    return piece;
}

/* Squares flip within their box; hexes, which have no such box, about the anchor. */
fp_offset patch_changed_offset(const patch *piece, fp_offset at, patch_change change) {
    if (change == PATCH_KEEP || change == PATCH_TURN) {
        return fp_grid_turn(piece->grid, at, change == PATCH_TURN);
    }
    const bool across = change == PATCH_FLIP_ACROSS;
    if (piece->grid == FP_GRID_SQUARE) {
        return across ? (fp_offset){piece->bounds.left + piece->bounds.right - at.a, at.b}
                      : (fp_offset){at.a, piece->bounds.top + piece->bounds.bottom - at.b};
    }
    if (is_flat_topped(piece->grid)) {
        return across ? (fp_offset){-at.a, at.a + at.b} : (fp_offset){at.a, -at.a - at.b};
    }
    return across ? (fp_offset){-at.a - at.b, at.b} : (fp_offset){at.a + at.b, -at.b};
}

/* Visits each cell of the patch: start from {bounds.left - 1, bounds.top}. */
static bool next_offset(const patch *piece, fp_offset *at) {
    do {
        *at = at->a < piece->bounds.right ? (fp_offset){at->a + 1, at->b}
                                          : (fp_offset){piece->bounds.left, at->b + 1};
    } while (at->b <= piece->bounds.bottom && *slot(piece, *at) == 0);
    return at->b <= piece->bounds.bottom;
}

static fp_offset before_first(const patch *piece) {
    return (fp_offset){piece->bounds.left - 1, piece->bounds.top};
}

patch patch_changed(const patch *source, patch_change change) {
    cell_box bounds = no_cells();
    for (fp_offset at = before_first(source); next_offset(source, &at);) {
        bounds = with_offset(bounds, patch_changed_offset(source, at, change));
    }
    const patch piece = blank_patch(source->grid, bounds);
    for (fp_offset at = before_first(source); piece.kinds != NULL && next_offset(source, &at);) {
        *slot(&piece, patch_changed_offset(source, at, change)) = *slot(source, at);
    }
    return piece;
}

cell_box patch_extent(const patch *piece, fp_cell anchor) {
    cell_box extent = no_cells();
    const cell_box *bounds = &piece->bounds;
    /* Along a row of offsets, columns and rows never fall, so its two ends are enough. */
    for (int32_t b = bounds->top; b <= bounds->bottom; b++) {
        fp_offset first = {bounds->left, b};
        fp_offset last = {bounds->right, b};
        while (first.a <= last.a && *slot(piece, first) == 0) {
            first.a++;
        }
        while (first.a <= last.a && *slot(piece, last) == 0) {
            last.a--;
        }
        if (first.a <= last.a) {
            extent = box_union(extent, box_between(fp_grid_add(piece->grid, anchor, first),
                                                   fp_grid_add(piece->grid, anchor, last)));
        }
    }
    return extent;
}

static uint8_t kind_at(const patch *piece, fp_cell anchor, fp_cell cell) {
    return patch_kind(piece, fp_grid_between(piece->grid, anchor, cell));
}

static bool level_has_kind(const fp_level *level, uint8_t kind) {
    return kind == FP_FLOOR || kind == FP_WALL || fp_level_terrain(level, kind) != NULL;
}

void patch_stamp(const patch *piece, document *doc, fp_cell anchor) {
    uint8_t painted[FP_KINDS] = {0};
    for (int held = 1; held < FP_KINDS; held++) {
        painted[held] = level_has_kind(doc->level, (uint8_t)held) ? (uint8_t)held : FP_FLOOR;
    }
    const cell_box box = box_overlap(patch_extent(piece, anchor), map_box(doc->level->map));
    uint8_t row[FP_MAX_SIDE];
    for (int32_t y = box.top; !box_is_empty(box) && y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            row[x] = painted[kind_at(piece, anchor, (fp_cell){x, y})];
        }
        document_write(doc, (fp_cell){box.left, y}, box.right - box.left + 1, &row[box.left]);
    }
}

char *patch_to_text(const patch *piece, fp_cell anchor) {
    cell_box box = patch_extent(piece, anchor);
    if (is_flat_topped(piece->grid)) {
        box.left -= box.left & 1;
    } else if (piece->grid != FP_GRID_SQUARE) {
        box.top -= box.top & 1;
    }
    char *text = malloc(box_area(box) + (size_t)(box.bottom - box.top) + 2);
    char *end = text;
    for (int32_t y = box.top; text != NULL && y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            const uint8_t kind = kind_at(piece, anchor, (fp_cell){x, y});
            *end++ = (char)(kind == 0 ? ' ' : kind);
        }
        *end++ = '\n';
        *end = '\0';
    }
    return text;
}

static const char *next_row(const char *row) {
    row += strcspn(row, "\r\n");
    return row + (row[0] == '\r' && row[1] == '\n' ? 2 : *row != '\0');
}

patch patch_from_text(const fp_level *level, const char *text) {
    cell_box box = {0, 0, -1, -1};
    for (const char *row = text; *row != '\0' && box.bottom < FP_MAX_SIDE; row = next_row(row)) {
        const size_t length = strcspn(row, "\r\n");
        box.right = greater(box.right, length > FP_MAX_SIDE ? FP_MAX_SIDE : (int32_t)length - 1);
        box.bottom++;
    }
    fp_map *map = NULL;
    if (strpbrk(text, ".#") == NULL ||
        fp_map_create(fp_map_grid(level->map), box.right + 1, box.bottom + 1, &map) != FP_OK) {
        return (patch){0};
    }
    bool known = true;
    const char *row = text;
    for (int32_t y = 0; known && y <= box.bottom; y++, row = next_row(row)) {
        const int32_t length = (int32_t)strcspn(row, "\r\n");
        for (int32_t x = 0; x <= box.right; x++) {
            const uint8_t kind = x < length ? (uint8_t)row[x] : ' ';
            known &= level_has_kind(level, kind) || kind == ' ';
            fp_map_set(map, (fp_cell){x, y}, level_has_kind(level, kind) ? kind : 0);
        }
    }
    const patch piece = known ? patch_from_map(map, box) : (patch){0};
    fp_map_destroy(map);
    return piece;
}
