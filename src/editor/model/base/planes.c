#include "base/planes.h"

#include <string.h>

const uint8_t *plane_bytes(const fp_map *map, int32_t plane) {
    return plane == PLANE_CELLS     ? fp_map_cells(map)
           : plane == PLANE_HEIGHTS ? fp_map_heights(map)
                                    : fp_map_edges(map, plane - PLANE_SIDES);
}

bool plane_write(fp_map *map, int32_t plane, fp_cell first, int32_t length, const uint8_t *bytes) {
    const fp_error error =
        plane == PLANE_CELLS ? fp_map_write(map, first, length, 1, bytes)
        : plane == PLANE_HEIGHTS
            ? fp_map_write_heights(map, first, length, 1, bytes)
            : fp_map_write_edges(map, first, length, 1, plane - PLANE_SIDES, bytes, FP_ONE_WAY);
    return error != FP_ERROR_MEMORY;
}

bool planes_copy(const fp_map *from, cell_box box, fp_map *to, fp_cell shift) {
    bool whole = true;
    for (int32_t plane = 0; plane < PLANE_COUNT && !box_is_empty(box); plane++) {
        const uint8_t *bytes = plane_bytes(from, plane);
        for (int32_t y = box.top; bytes != NULL && whole && y <= box.bottom; y++) {
            whole = plane_write(to, plane, (fp_cell){box.left + shift.x, y + shift.y},
                                box.right - box.left + 1,
                                &bytes[cell_index(from, (fp_cell){box.left, y})]);
        }
    }
    return whole;
}

static bool same_plane(const fp_map *a, const fp_map *b, int32_t plane) {
    return memcmp(plane_bytes(a, plane), plane_bytes(b, plane), map_area(a)) == 0;
}

bool same_maps(const fp_map *a, const fp_map *b) {
    const fp_grid grid = fp_map_grid(a);
    bool same = grid == fp_map_grid(b) && fp_map_width(a) == fp_map_width(b) &&
                fp_map_height(a) == fp_map_height(b) &&
                fp_map_has_edges(a) == fp_map_has_edges(b) &&
                fp_map_has_heights(a) == fp_map_has_heights(b) && same_plane(a, b, PLANE_CELLS) &&
                (!fp_map_has_heights(a) || same_plane(a, b, PLANE_HEIGHTS));
    for (int32_t side = 0; same && fp_map_has_edges(a) && side < fp_grid_headings(grid); side++) {
        same = same_plane(a, b, PLANE_SIDES + side);
    }
    return same;
}

size_t map_bytes(const fp_map *map) {
    size_t bytes = 0;
    for (int32_t plane = 0; plane < PLANE_COUNT; plane++) {
        bytes += plane_bytes(map, plane) != NULL ? map_area(map) : 0;
    }
    return bytes;
}

size_t count_edges(const fp_map *map) {
    const fp_grid grid = fp_map_grid(map);
    const int32_t sides = fp_map_has_edges(map) ? fp_grid_headings(grid) : 0;
    size_t count = 0;
    for (int32_t side = 0; side < sides; side++) {
        const uint8_t *kinds = fp_map_edges(map, side);
        for (int32_t y = 0; y < fp_map_height(map); y++) {
            for (int32_t x = 0, width = fp_map_width(map); x < width; x++) {
                if (*kinds++ == FP_NO_EDGE) {
                    continue;
                }
                /* An edge that applies both ways is counted from the lower of its two sides. */
                if (side < sides / 2) {
                    count++;
                } else {
                    const cell_side back = other_side(grid, (cell_side){{x, y}, side});
                    count += fp_map_edge(map, back.cell, back.side) == FP_NO_EDGE;
                }
            }
        }
    }
    return count;
}

bool may_have_one_way_edges(const fp_map *map) {
    const size_t most_cells = (size_t)64 * 64;
    if (!fp_map_has_edges(map) || map_area(map) > most_cells) {
        return fp_map_has_edges(map);
    }
    const fp_grid grid = fp_map_grid(map);
    const cell_box box = map_box(map);
    for (int32_t side = 0; side < fp_grid_headings(grid) / 2; side++) {
        const uint8_t *outs = fp_map_edges(map, side);
        const uint8_t *backs = fp_map_edges(map, fp_grid_opposite(grid, side));
        for (int32_t y = 0; y <= box.bottom; y++) {
            const row_side beside = row_side_of(grid, y, side);
            for (int32_t x = 0; x <= box.right; x++, outs++) {
                const fp_cell next = cell_beside(&beside, x);
                if (box_holds(box, next) && *outs != backs[next.y * (box.right + 1) + next.x]) {
                    return true;
                }
            }
        }
    }
    return false;
}
