/* A drag with the edge tool walks from corner to corner of the cells, always to the one that is
 * nearer the pointer, and paints each edge that it walks along. So the wall has no gaps, however
 * few positions the pointer reports.
 *
 * Corner k of a cell is where its side k begins, going clockwise, so a cell_side names a corner as
 * well as the edge that leaves it. Places are in a projection with neighbouring cells 1 apart. */
#include "tools/edge_tools.h"

#include "state/interaction.h"

#include <math.h>

/* In cells: how far the pointer moves before a press is a drag, how far it is followed at a time,
 * and how much nearer another corner must be for the wall to go there. */
static const double click_slop = 0.3;
static const double stride = 0.15;
static const double stickiness = 0.08;

static fp_grid grid_of(const editor *ed) {
    return fp_map_grid(ed->doc.level->map);
}

static point pointer_place(const editor *ed) {
    const grid_projection shown = camera_projection(&ed->camera, grid_of(ed));
    const point pitch = projection_of_size(shown.grid, 1).pitch;
    return (point){(ed->pointer.x - shown.origin.x) / shown.pitch.x * pitch.x,
                   (ed->pointer.y - shown.origin.y) / shown.pitch.y * pitch.y};
}

static point corner_place(fp_grid grid, cell_side corner) {
    const grid_projection unit = projection_of_size(grid, 1);
    const point centre = cell_centre(&unit, corner.cell);
    const point way = heading_direction(grid, corner.side - 0.5);
    const double radius = sqrt(grid == FP_GRID_SQUARE ? 0.5 : 1.0 / 3);
    return (point){centre.x + way.x * radius, centre.y + way.y * radius};
}

static cell_side end_of(fp_grid grid, cell_side edge) {
    return (cell_side){edge.cell, (edge.side + 1) % fp_grid_headings(grid)};
}

static cell_side edge_at(fp_grid grid, point place) {
    const grid_projection unit = projection_of_size(grid, 1);
    cell_side best = {cell_at(&unit, place), 0};
    const point centre = cell_centre(&unit, best.cell);
    double farthest = -INFINITY;
    for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
        const point way = heading_direction(grid, side);
        const double along = (place.x - centre.x) * way.x + (place.y - centre.y) * way.y;
        best.side = along > farthest + 1e-9 ? side : best.side;
        farthest = fmax(farthest, along);
    }
    return best;
}

cell_side edge_at_pointer(const editor *ed) {
    return edge_at(grid_of(ed), pointer_place(ed));
}

/* From 0 beside the edge's first corner to 1 beside its last. */
static double share_along(fp_grid grid, cell_side edge, point place) {
    const point from = corner_place(grid, edge);
    const point to = corner_place(grid, end_of(grid, edge));
    const point way = {to.x - from.x, to.y - from.y};
    return ((place.x - from.x) * way.x + (place.y - from.y) * way.y) /
           (way.x * way.x + way.y * way.y);
}

static uint8_t kind_painted(const editor *ed, const gesture *drag) {
    return drag->removes ? FP_NO_EDGE : editor_edge_paint(ed);
}

/* A one-way edge is on the way out of the cell, and leaves the way in free. */
static void paint_edge(editor *ed, const gesture *drag, cell_side edge) {
    const uint8_t kind = kind_painted(ed, drag);
    document_set_edge(&ed->doc, edge, kind, ed->edge_brush.one_way ? FP_NO_EDGE : kind);
}

/* Of the edges that leave a corner, the one whose other end is nearest to a place. */
static cell_side edge_toward(fp_grid grid, cell_side corner, point place) {
    cell_side best = corner;
    double least = INFINITY;
    for (int i = 0; i < (grid == FP_GRID_SQUARE ? 4 : 3); i++) {
        const double distance = pixels_between(corner_place(grid, end_of(grid, corner)), place);
        best = distance < least ? corner : best;
        least = fmin(least, distance);
        corner = end_of(grid, other_side(grid, corner));
    }
    return best;
}

static void walk_toward(editor *ed, gesture *drag, point place) {
    const fp_grid grid = grid_of(ed);
    for (;;) {
        const cell_side edge = edge_toward(grid, drag->corner, place);
        if (pixels_between(corner_place(grid, end_of(grid, edge)), place) + stickiness >
            pixels_between(corner_place(grid, drag->corner), place)) {
            return;
        }
        paint_edge(ed, drag, edge);
        drag->corner = end_of(grid, edge);
    }
}

/* The nearest corner; but a drag that begins in the middle of an edge and runs along it takes in
 * all of that edge. */
static cell_side first_corner(fp_grid grid, point pressed, point now) {
    const cell_side edge = edge_at(grid, pressed);
    const double share = share_along(grid, edge, pressed);
    const bool from_first =
        fabs(share - 0.5) < 0.2 ? share_along(grid, edge, now) > share : share < 0.5;
    return from_first ? edge : end_of(grid, edge);
}

/* Likewise at its end. */
static void finish_wall(editor *ed, const gesture *drag) {
    const fp_grid grid = grid_of(ed);
    const cell_side edge = edge_toward(grid, drag->corner, drag->place);
    const cell_side back = other_side(grid, edge);
    const bool came_by_it =
        same_cell(back.cell, drag->corner.cell) && end_of(grid, back).side == drag->corner.side;
    if (!came_by_it && share_along(grid, edge, drag->place) > 0.4) {
        paint_edge(ed, drag, edge);
    }
}

static void click_edge(editor *ed, const gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    const cell_side edge = edge_at(grid_of(ed), drag->place);
    const cell_side other = other_side(grid_of(ed), edge);
    const uint8_t out = fp_map_edge(map, edge.cell, edge.side);
    const uint8_t back = fp_map_edge(map, other.cell, other.side);
    if (!is_inner_edge(map, edge)) {
        editor_tell(ed, "An edge lies between two cells. Nothing crosses the map’s border.");
    } else if (out != back && kind_painted(ed, drag) != FP_NO_EDGE) {
        document_set_edge(&ed->doc, edge, back, out);
        editor_tell(ed, "Turned the one-way edge round.");
    } else {
        paint_edge(ed, drag, edge);
    }
}

static void press_edge(editor *ed, gesture *drag) {
    drag->place = pointer_place(ed);
}

/* `moving` is whether the press has become a drag. */
static void drag_edge(editor *ed, gesture *drag) {
    const point from = drag->place;
    const point to = pointer_place(ed);
    const double length = pixels_between(from, to);
    if (!drag->moving && length < click_slop) {
        if (drag->ending) {
            click_edge(ed, drag);
        }
        return;
    }
    if (!drag->moving) {
        drag->corner = first_corner(grid_of(ed), from, to);
        drag->moving = true;
    }
    const int32_t steps = (int32_t)fmin(ceil(length / stride), 16 * FP_MAX_SIDE);
    for (int32_t i = 1; i <= steps; i++) {
        const double share = (double)i / steps;
        walk_toward(ed, drag,
                    (point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share});
    }
    drag->place = to;
    if (drag->ending) {
        finish_wall(ed, drag);
    }
}

const tool edge_tool = {
    .name = "Edges",
    .key = 'q',
    .icon = "\ue228",
    .hint = "Drag along the lines between cells · Click turns a one-way edge · right-drag erases",
    .part_of = FEATURE_EDGES,
    .follows_every_move = true,
    .follows_pixels = true,
    .uses_right_button = true,
    .press = press_edge,
    .drag = drag_edge};

static void drag_room(editor *ed, gesture *drag) {
    const cell_box box =
        box_overlap(box_between(drag->origin, drag->cell), map_box(ed->doc.level->map));
    const uint8_t kind = kind_painted(ed, drag);
    document_roll_back(&ed->doc);
    if (kind != FP_NO_EDGE) {
        raster_room(&ed->doc, box, kind, ed->edge_brush.one_way ? FP_NO_EDGE : kind);
        return;
    }
    drag->outline = box;
    if (drag->ending || box_area(box) <= LIVE_PREVIEW_CELLS) {
        raster_clear_edges(&ed->doc, box);
    }
}

const tool room_tool = {.name = "Room",
                        .key = 'z',
                        .icon = "\ue22f",
                        .hint = "Drag a box to wall those cells in · right-drag clears",
                        .part_of = FEATURE_EDGES,
                        .uses_right_button = true,
                        .drag = drag_room};

static void press_height(editor *ed, gesture *drag) {
    const fp_map *map = ed->doc.level->map;
    drag->tip.kind = fp_map_height_at(map, nearest_on_map(map, drag->origin));
}

static void drag_height(editor *ed, gesture *drag) {
    static const int32_t rises[] = {[HEIGHT_RAISE] = 1, [HEIGHT_LOWER] = -1, [HEIGHT_LEVEL] = 0};
    const int32_t rise = rises[ed->height_mode];
    raster_heights(&ed->doc, drag->previous, drag->cell,
                   (height_brush){drag->tip.size,
                                  !drag->removes ? rise
                                  : rise < 0     ? 1
                                                 : -1,
                                  drag->tip.kind});
    if (drag->ending && !document_has_open_edit(&ed->doc)) {
        editor_tell(ed, "%s",
                    rise == 0 && !drag->removes ? "Drag from a cell to give others its height."
                                                : "Nothing changed: a height is from 0 to 255.");
    }
}

const tool height_tool = {
    .name = "Heights",
    .key = 'h',
    .modifiers = WITH_SHIFT,
    .icon = "\ue564",
    .hint = "Drag to raise, lower or level the ground · right-drag does the opposite",
    .part_of = FEATURE_HEIGHTS,
    .uses_brush = true,
    .follows_every_move = true,
    .uses_right_button = true,
    .press = press_height,
    .drag = drag_height};
