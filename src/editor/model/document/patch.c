#include "document/patch.h"

#include <level/words.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t slot(const patch *piece, fp_offset offset) {
    const cell_box *bounds = &piece->bounds;
    return (size_t)(offset.b - bounds->top) * (size_t)(bounds->right - bounds->left + 1) +
           (size_t)(offset.a - bounds->left);
}

static uint8_t byte_at(const patch *piece, int32_t plane, fp_offset offset) {
    return piece->planes[plane] != NULL && box_holds(piece->bounds, (fp_cell){offset.a, offset.b})
               ? piece->planes[plane][slot(piece, offset)]
               : 0;
}

bool patch_holds(const patch *piece, fp_offset offset) {
    return byte_at(piece, PLANE_CELLS, offset) != 0;
}

bool patch_has_edges(const patch *piece) {
    bool found = false;
    for (int32_t plane = PLANE_SIDES; plane < PATCH_PLANES; plane++) {
        found |= piece->planes[plane] != NULL;
    }
    return found;
}

void patch_free(patch *piece) {
    for (int32_t plane = 0; plane < PATCH_PLANES; plane++) {
        free(piece->planes[plane]);
        piece->planes[plane] = NULL;
    }
}

static patch blank_patch(fp_grid grid, cell_box bounds) {
    return (patch){grid, bounds, {box_is_empty(bounds) ? NULL : calloc(box_area(bounds), 1)}};
}

/* When out of memory this frees the patch, and later calls do nothing. */
static void put_byte(patch *piece, int32_t plane, fp_offset offset, uint8_t byte) {
    const size_t area = box_area(piece->bounds);
    if (byte == 0 || (plane >= PLANE_SIDES && byte == FP_NO_EDGE) || !patch_exists(piece) ||
        area == 0) {
        return;
    }
    if (piece->planes[plane] == NULL && (piece->planes[plane] = calloc(area, 1)) == NULL) {
        patch_free(piece);
        return;
    }
    piece->planes[plane][slot(piece, offset)] = byte;
}

static void copy_entries(patch *piece, const fp_map *map, cell_box box, fp_cell cell) {
    for (int32_t side = 0; side < fp_grid_headings(piece->grid); side++) {
        const cell_side back = other_side(piece->grid, (cell_side){cell, side});
        if (!box_holds(box, back.cell)) {
            put_byte(piece, PLANE_ENTRIES + side,
                     fp_grid_between(piece->grid, middle_of(box), cell),
                     fp_map_edge(map, back.cell, back.side));
        }
    }
}

static patch patch_for_box(fp_grid grid, cell_box box) {
    const fp_cell anchor = middle_of(box);
    cell_box bounds = no_cells();
    for (int corner = 0; corner < 4; corner++) {
        const fp_cell cell = {corner % 2 ? box.right : box.left, corner / 2 ? box.bottom : box.top};
        bounds = box_with_offset(bounds, fp_grid_between(grid, anchor, cell));
    }
    return blank_patch(grid, bounds);
}

patch patch_from_map(const fp_map *map, cell_box box) {
    const fp_grid grid = fp_map_grid(map);
    const fp_cell anchor = middle_of(box);
    patch piece = patch_for_box(grid, box);
    for (int32_t plane = 0; plane < PLANE_COUNT; plane++) {
        const uint8_t *bytes = plane_bytes(map, plane);
        for (int32_t y = box.top; bytes != NULL && y <= box.bottom; y++) {
            const uint8_t *row = &bytes[cell_index(map, (fp_cell){0, y})];
            for (fp_cell cell = {box.left, y}; cell.x <= box.right; cell.x++) {
                put_byte(&piece, plane, fp_grid_between(grid, anchor, cell), row[cell.x]);
                if (plane == PLANE_SIDES && !box_holds(box_grown(box, -1), cell)) {
                    copy_entries(&piece, map, box, cell);
                }
            }
        }
    }
    return piece;
}

/* Squares flip within their box, and turn about its centre if that keeps them on the grid. Hexes,
 * which have no such box, do both about the anchor. */
fp_offset patch_changed_offset(const patch *piece, fp_offset at, patch_change change) {
    const int32_t sum_a = piece->bounds.left + piece->bounds.right;
    const int32_t sum_b = piece->bounds.top + piece->bounds.bottom;
    if (change == PATCH_TURN && piece->grid == FP_GRID_SQUARE && (sum_a + sum_b) % 2 == 0) {
        return (fp_offset){(sum_a + sum_b) / 2 - at.b, (sum_b - sum_a) / 2 + at.a};
    }
    if (change == PATCH_KEEP || change == PATCH_TURN) {
        return fp_grid_turn(piece->grid, at, change == PATCH_TURN);
    }
    const bool across = change == PATCH_FLIP_ACROSS;
    if (piece->grid == FP_GRID_SQUARE) {
        return across ? (fp_offset){sum_a - at.a, at.b} : (fp_offset){at.a, sum_b - at.b};
    }
    if (is_flat_topped(piece->grid)) {
        return across ? (fp_offset){-at.a, at.a + at.b} : (fp_offset){at.a, -at.a - at.b};
    }
    return across ? (fp_offset){-at.a - at.b, at.b} : (fp_offset){at.a + at.b, -at.b};
}

static fp_offset beyond(fp_grid grid, fp_offset at, int32_t side) {
    const fp_offset step = fp_grid_turn(grid, (fp_offset){1, 0}, side);
    return (fp_offset){at.a + step.a, at.b + step.b};
}

/* A side's plane becomes that of the side which faces the changed way. */
static int32_t changed_plane(const patch *piece, int32_t plane, patch_change change) {
    if (plane < PLANE_SIDES) {
        return plane;
    }
    const int32_t first = plane < PLANE_ENTRIES ? PLANE_SIDES : PLANE_ENTRIES;
    const fp_offset from = patch_changed_offset(piece, (fp_offset){0, 0}, change);
    const fp_offset to =
        patch_changed_offset(piece, beyond(piece->grid, (fp_offset){0, 0}, plane - first), change);
    int32_t side = 0;
    while (beyond(piece->grid, from, side).a != to.a || beyond(piece->grid, from, side).b != to.b) {
        side++;
    }
    return first + side;
}

/* Visits each cell of the patch: start from {bounds.left - 1, bounds.top}. */
static bool next_offset(const patch *piece, fp_offset *at) {
    do {
        *at = at->a < piece->bounds.right ? (fp_offset){at->a + 1, at->b}
                                          : (fp_offset){piece->bounds.left, at->b + 1};
    } while (at->b <= piece->bounds.bottom && !patch_holds(piece, *at));
    return at->b <= piece->bounds.bottom;
}

static fp_offset before_first(const patch *piece) {
    return (fp_offset){piece->bounds.left - 1, piece->bounds.top};
}

patch patch_changed(const patch *source, patch_change change) {
    cell_box bounds = no_cells();
    for (fp_offset at = before_first(source); next_offset(source, &at);) {
        bounds = box_with_offset(bounds, patch_changed_offset(source, at, change));
    }
    patch piece = blank_patch(source->grid, bounds);
    for (int32_t plane = 0; plane < PATCH_PLANES; plane++) {
        const uint8_t *bytes = source->planes[plane];
        const int32_t changed = bytes != NULL ? changed_plane(source, plane, change) : 0;
        for (fp_offset at = before_first(source); bytes != NULL && next_offset(source, &at);) {
            put_byte(&piece, changed, patch_changed_offset(source, at, change),
                     bytes[slot(source, at)]);
        }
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
        while (first.a <= last.a && !patch_holds(piece, first)) {
            first.a++;
        }
        while (first.a <= last.a && !patch_holds(piece, last)) {
            last.a--;
        }
        if (first.a <= last.a) {
            extent = box_union(extent, box_between(fp_grid_add(piece->grid, anchor, first),
                                                   fp_grid_add(piece->grid, anchor, last)));
        }
    }
    return extent;
}

static bool level_has_kind(const fp_level *level, int32_t plane, uint8_t kind) {
    return kind == FP_FLOOR || kind == FP_WALL ||
           (plane == PLANE_CELLS ? fp_level_terrain(level, kind) != NULL
                                 : fp_level_edge_terrain(level, kind) != NULL);
}

/* Putting a patch down, a row of a plane at a time. */

typedef struct stamping {
    const patch *piece;
    document *doc;
    fp_cell anchor;
    uint8_t cells[FP_KINDS], edges[FP_KINDS]; /* the kind to paint for each that is held */
} stamping;

/* The kind for leaving the cell, which was `old`. At the rim, it sets the way back too. */
static uint8_t stamp_edge(const stamping *work, cell_side edge, fp_offset at, uint8_t old) {
    const patch *piece = work->piece;
    const uint8_t out = byte_at(piece, PLANE_SIDES + edge.side, at);
    if (patch_holds(piece, beyond(piece->grid, at, edge.side))) {
        return work->edges[out];
    }
    const uint8_t back = byte_at(piece, PLANE_ENTRIES + edge.side, at);
    if (out == 0 && back == 0) {
        return old;
    }
    document_set_edge(work->doc, edge, work->edges[out], work->edges[back]);
    return work->edges[out];
}

static void stamp_row(const stamping *work, int32_t plane, fp_cell first, int32_t length) {
    const patch *piece = work->piece;
    const fp_map *map = work->doc->level->map;
    const uint8_t *stored = plane_bytes(map, plane);
    uint8_t row[FP_MAX_SIDE];
    if (stored != NULL) {
        memcpy(row, &stored[cell_index(map, first)], (size_t)length);
    } else {
        memset(row, plane_blank(plane), (size_t)length);
    }
    for (int32_t i = 0; i < length; i++) {
        const fp_cell cell = {first.x + i, first.y};
        const fp_offset at = fp_grid_between(piece->grid, work->anchor, cell);
        if (patch_holds(piece, at)) {
            row[i] = plane == PLANE_CELLS ? work->cells[byte_at(piece, plane, at)]
                     : plane == PLANE_HEIGHTS
                         ? byte_at(piece, plane, at)
                         : stamp_edge(work, (cell_side){cell, plane - PLANE_SIDES}, at, row[i]);
        }
    }
    document_write_plane(work->doc, plane, first, length, row);
}

void patch_stamp(const patch *piece, document *doc, fp_cell anchor) {
    const fp_level *level = doc->level;
    stamping work = {piece, doc, anchor, {0}, {FP_NO_EDGE}};
    for (int held = 1; held < FP_KINDS; held++) {
        const uint8_t kind = (uint8_t)held;
        work.cells[kind] = level_has_kind(level, PLANE_CELLS, kind) ? kind : FP_FLOOR;
        work.edges[kind] = level_has_kind(level, PLANE_SIDES, kind) ? kind : FP_WALL;
    }
    const cell_box box = box_overlap(patch_extent(piece, anchor), map_box(level->map));
    const bool has_edges = patch_has_edges(piece) || fp_map_has_edges(level->map);
    const int32_t planes = PLANE_SIDES + (has_edges ? fp_grid_headings(piece->grid) : 0);
    for (int32_t plane = 0; plane < planes && !box_is_empty(box); plane++) {
        const bool is_flat = plane == PLANE_HEIGHTS && piece->planes[plane] == NULL &&
                             !fp_map_has_heights(level->map);
        for (int32_t y = box.top; !is_flat && y <= box.bottom; y++) {
            stamp_row(&work, plane, (fp_cell){box.left, y}, box.right - box.left + 1);
        }
    }
}

/* As text. */

static short_text plane_heading(fp_grid grid, int32_t plane) {
    short_text made = {"\theights"};
    if (plane >= PLANE_SIDES) {
        snprintf(made.text, sizeof made.text, "\tedges of a %s grid, %s by side %d",
                 fp_word(FP_WORDS_GRID, (int)grid), plane < PLANE_ENTRIES ? "leaving" : "entering",
                 (plane - PLANE_SIDES) % MAX_SIDES);
    }
    return made;
}

bool text_has_edges(const char *text) {
    return strstr(text, "\n\tedges") != NULL;
}

/* Rows of edges and heights stop at the last that they have. Returns the end of the text. */
static char *write_rows(char *end, const patch *piece, int32_t plane, fp_cell anchor,
                        cell_box box) {
    for (int32_t y = box.top; y <= box.bottom; y++) {
        char *kept = end;
        for (int32_t x = box.left; x <= box.right; x++) {
            const uint8_t byte =
                byte_at(piece, plane, fp_grid_between(piece->grid, anchor, (fp_cell){x, y}));
            if (plane != PLANE_HEIGHTS) {
                *end++ = (char)(byte != 0 ? byte : plane == PLANE_CELLS ? ' ' : FP_NO_EDGE);
            } else {
                end += snprintf(end, sizeof " 255", x > box.left ? " %d" : "%d", byte);
            }
            kept = byte != 0 || plane == PLANE_CELLS ? end : kept;
        }
        end = kept;
        *end++ = '\n';
    }
    *end = '\0';
    return end;
}

char *patch_to_text(const patch *piece, fp_cell anchor) {
    cell_box box = patch_extent(piece, anchor);
    if (is_flat_topped(piece->grid)) {
        box.left -= box.left & 1;
    } else if (piece->grid != FP_GRID_SQUARE) {
        box.top -= box.top & 1;
    }
    char *text = NULL;
    size_t length = 0;
    for (int32_t plane = 0; plane < PATCH_PLANES; plane++) {
        if (piece->planes[plane] == NULL) {
            continue;
        }
        const size_t most = box_area(box) * (plane == PLANE_HEIGHTS ? 4 : 1) +
                            (size_t)(box.bottom - box.top) + 2 * sizeof(short_text);
        char *longer = realloc(text, length + most);
        if (longer == NULL) {
            free(text);
            return NULL;
        }
        text = longer;
        if (plane != PLANE_CELLS) {
            length += (size_t)snprintf(&text[length], most, "%s\n",
                                       plane_heading(piece->grid, plane).text);
        }
        length = (size_t)(write_rows(&text[length], piece, plane, anchor, box) - text);
    }
    return text;
}

static const char *next_row(const char *row) {
    row += strcspn(row, "\r\n");
    return row + (row[0] == '\r' && row[1] == '\n' ? 2 : *row != '\0');
}

static bool is_row(const char *line) {
    return *line != '\0' && *line != '\t';
}

/* False if the row is not one of this plane. */
static bool read_row(patch *piece, const fp_level *level, int32_t plane, cell_box box, int32_t y,
                     const char *row) {
    const char *end = row + strcspn(row, "\r\n");
    for (fp_cell cell = {0, y}; row < end; cell.x++) {
        int32_t byte = 0;
        if (plane == PLANE_HEIGHTS) {
            const char *first = row;
            for (; *row >= '0' && *row <= '9' && byte <= FP_MAX_HEIGHT; row++) {
                byte = byte * 10 + *row - '0';
            }
            if (row == first || byte > FP_MAX_HEIGHT) {
                return false;
            }
            row += *row == ' ';
        } else if (level_has_kind(level, plane, (uint8_t)*row++)) {
            byte = (uint8_t)row[-1];
        } else if (row[-1] != ' ') {
            return false;
        }
        if (!box_holds(box, cell)) {
            return false;
        }
        put_byte(piece, plane, fp_grid_between(piece->grid, middle_of(box), cell), (uint8_t)byte);
    }
    return true;
}

/* PATCH_PLANES if the line is no heading of this grid. */
static int32_t plane_named(fp_grid grid, const char *line) {
    const size_t length = strcspn(line, "\r\n");
    for (int32_t plane = PLANE_HEIGHTS; plane < PATCH_PLANES; plane++) {
        const short_text heading = plane_heading(grid, plane);
        if (strlen(heading.text) == length && memcmp(heading.text, line, length) == 0 &&
            (plane == PLANE_HEIGHTS ||
             (plane - PLANE_SIDES) % MAX_SIDES < fp_grid_headings(grid))) {
            return plane;
        }
    }
    return PATCH_PLANES;
}

patch patch_from_text(const fp_level *level, fp_grid grid, const char *text) {
    cell_box box = {0, 0, -1, -1};
    for (const char *row = text; is_row(row) && box.bottom < FP_MAX_SIDE; row = next_row(row)) {
        const size_t length = strcspn(row, "\r\n");
        box.right = greater(box.right, length > FP_MAX_SIDE ? FP_MAX_SIDE : (int32_t)length - 1);
        box.bottom++;
    }
    if (box_is_empty(box) || box.right >= FP_MAX_SIDE || box.bottom >= FP_MAX_SIDE) {
        return (patch){0};
    }
    patch piece = patch_for_box(grid, box);
    int32_t plane = PLANE_CELLS;
    int32_t y = 0;
    bool known = true;
    for (const char *row = text; known && *row != '\0'; row = next_row(row)) {
        if (!is_row(row)) {
            plane = plane_named(grid, row);
            known = plane < PATCH_PLANES || strncmp(row, "\tedges", strlen("\tedges")) == 0;
            y = 0;
        } else if (plane < PATCH_PLANES) {
            known = read_row(&piece, level, plane, box, y++, row);
        }
    }
    if (!known) {
        patch_free(&piece);
    }
    return piece;
}
