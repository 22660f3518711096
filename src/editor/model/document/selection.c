#include "document/selection.h"

#include "base/camera.h"
#include "document/raster.h"

#include <level/route.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Moving the starts, goals, blocked cells and ends of links with the selection. */

typedef struct selection_transform {
    const fp_map *map;
    cell_box source;
    orientation turned;
    fp_cell anchor;
} selection_transform;

static orientation first_orientation(void) {
    return (orientation){{0, 0}, {1, 0}, {0, 1}};
}

static orientation reoriented(orientation turned, const patch *piece, patch_change change) {
    return (orientation){patch_changed_offset(piece, turned.origin, change),
                         patch_changed_offset(piece, turned.along_a, change),
                         patch_changed_offset(piece, turned.along_b, change)};
}

static fp_offset turned_with(const orientation *turned, fp_offset way) {
    return (fp_offset){way.a * (turned->along_a.a - turned->origin.a) +
                           way.b * (turned->along_b.a - turned->origin.a),
                       way.a * (turned->along_a.b - turned->origin.b) +
                           way.b * (turned->along_b.b - turned->origin.b)};
}

static bool move_place(void *context, fp_cell *cell) {
    const selection_transform *transform = context;
    if (!box_holds(transform->source, *cell)) {
        return true;
    }
    const fp_grid grid = fp_map_grid(transform->map);
    const fp_offset way =
        turned_with(&transform->turned, fp_grid_between(grid, middle_of(transform->source), *cell));
    const fp_cell moved = fp_grid_add(
        grid, transform->anchor,
        (fp_offset){transform->turned.origin.a + way.a, transform->turned.origin.b + way.b});
    *cell = nearest_on_map(transform->map, moved);
    return fp_map_contains(transform->map, moved);
}

static int32_t moved_heading(const selection_transform *transform, int32_t heading) {
    const fp_grid grid = fp_map_grid(transform->map);
    const fp_offset ahead = {1, 0};
    const fp_offset way = turned_with(&transform->turned, fp_grid_turn(grid, ahead, heading));
    for (int32_t each = 0; each < fp_grid_headings(grid); each++) {
        const fp_offset own = fp_grid_turn(grid, ahead, each);
        if (own.a == way.a && own.b == way.b) {
            return each;
        }
    }
    return heading;
}

/* A flip or turn must keep the cells that a unit covers, and its anchor need not be their centre.
 * So the anchor moves as any cell does, and then by `shift`. */
typedef struct moved_footprint {
    int32_t heading;
    fp_offset shift;
    bool is_exact; /* if not, no such pose covers those cells, and this one has the same centre */
} moved_footprint;

static moved_footprint footprint_at(const selection_transform *transform, const fp_unit_def *unit,
                                    int32_t before, int32_t after) {
    const fp_grid grid = fp_map_grid(transform->map);
    const int32_t turns = unit->fixed_shape ? 0 : after;
    fp_offset cells[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&unit->shape, cells, FP_MAX_SHAPE_CELLS);
    fp_offset sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const fp_offset own = fp_grid_turn(grid, cells[i], turns);
        cells[i] = turned_with(&transform->turned,
                               fp_grid_turn(grid, cells[i], unit->fixed_shape ? 0 : before));
        sum = (fp_offset){sum.a + cells[i].a - own.a, sum.b + cells[i].b - own.b};
    }
    moved_footprint moved = {
        after,
        {(int32_t)lround(sum.a / (double)count), (int32_t)lround(sum.b / (double)count)},
        true};
    for (size_t i = 0; i < count && moved.is_exact; i++) {
        const fp_offset from_anchor = {cells[i].a - moved.shift.a, cells[i].b - moved.shift.b};
        moved.is_exact = fp_shape_has(&unit->shape, fp_grid_turn(grid, from_anchor, -turns));
    }
    return moved;
}

/* A unit that faces where it goes must take the moved heading. Any other takes whichever covers the
 * right cells: best of all one that leaves its anchor in place, if it turns about that. */
static moved_footprint move_footprint(const selection_transform *transform, const fp_unit_def *unit,
                                      int32_t heading) {
    const int32_t headings = fp_grid_headings(fp_map_grid(transform->map));
    const int32_t first = has_heading(unit) ? moved_heading(transform, heading) : heading;
    moved_footprint best = footprint_at(transform, unit, heading, first);
    for (int32_t turns = 1; turns < headings && !unit->facing.enabled; turns++) {
        if (best.is_exact && (!unit->turns || (best.shift.a == 0 && best.shift.b == 0))) {
            break;
        }
        const moved_footprint other =
            footprint_at(transform, unit, heading, (first + turns) % headings);
        if (other.is_exact && (!best.is_exact || (other.shift.a == 0 && other.shift.b == 0))) {
            best = other;
        }
    }
    return best;
}

static fp_cell shifted(const fp_map *map, fp_cell cell, fp_offset shift) {
    return nearest_on_map(map, fp_grid_add(fp_map_grid(map), cell, shift));
}

/* `route` is `old` with its cells moved. Returns the shift of its start. */
static fp_offset move_start_pose(document *doc, const selection_transform *transform,
                                 const fp_route *old, fp_route *route) {
    const fp_unit_def unit = fp_level_unit_def(doc->level, route->unit);
    const moved_footprint moved = move_footprint(transform, &unit, old->start.heading);
    route->start =
        (fp_pose){shifted(transform->map, route->start.cell, moved.shift), moved.heading};
    if (!moved.is_exact || hangs_off_map(doc->level, route->unit, route->start)) {
        route->start.cell = document_nearest_fit(doc, route->unit, route->start);
    }
    return moved.shift;
}

/* A goal that the anchor must reach stands for a pose, and moves as one. */
static void move_goal_poses(const fp_level *level, const selection_transform *transform,
                            const fp_route *old, fp_route *route) {
    const fp_unit_def unit = fp_level_unit_def(level, route->unit);
    moved_footprint moved = {0};
    if (!unit.turns) {
        moved = footprint_at(transform, &unit, old->start.heading, route->start.heading);
        moved.heading = unit.facing.enabled || old->goal_heading != old->start.heading
                            ? moved_heading(transform, old->goal_heading)
                            : route->start.heading;
    } else if (route->has_goal_heading || unit.fixed_shape) {
        moved = move_footprint(transform, &unit, old->goal_heading);
    }
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(old, &count);
    for (size_t i = 0; i < count; i++) {
        if (!box_holds(transform->source, goals[i])) {
            continue;
        }
        route->goal_heading = route->has_goal_heading ? moved.heading : 0;
        if (route->arrive == FP_ARRIVE_ANCHOR && route->goal_count == old->goal_count) {
            const fp_cell goal = route->goal_count > 0 ? route->goals[i] : route->goal;
            fp_route_move_goal(route, i, shifted(transform->map, goal, moved.shift));
        }
    }
}

/* A link joins anchors, so it shifts too, if all the units that were moved have done so alike. */
static void move_poses(document *doc, const selection_transform *transform) {
    const fp_level *before = doc->open.settings;
    fp_level *level = doc->level;
    fp_offset common = {0, 0};
    size_t starts = 0;
    for (size_t i = 0; i < level->route_count; i++) {
        const fp_route *old = &before->routes[i];
        if (box_holds(transform->source, old->start.cell)) {
            const fp_offset shift = move_start_pose(doc, transform, old, &level->routes[i]);
            const bool alike = starts++ == 0 || (shift.a == common.a && shift.b == common.b);
            common = alike ? shift : (fp_offset){0, 0};
        }
        move_goal_poses(level, transform, old, &level->routes[i]);
    }
    for (size_t i = 0; level->link_count == before->link_count && i < level->link_count; i++) {
        fp_link *link = &level->links[i];
        if (box_holds(transform->source, before->links[i].from)) {
            link->from = shifted(level->map, link->from, common);
        }
        if (box_holds(transform->source, before->links[i].to)) {
            link->to = shifted(level->map, link->to, common);
        }
    }
}

static bool holds_any(cell_box box, const fp_cell *cells, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        found = box_holds(box, cells[i]);
    }
    return found;
}

static bool holds_any_place(cell_box box, const fp_level *level) {
    bool found = false;
    for (size_t i = 0; i < level->route_count && !found; i++) {
        const fp_route *route = &level->routes[i];
        size_t count = 0;
        const fp_cell *goals = fp_route_goals(route, &count);
        found = box_holds(box, route->start.cell) || holds_any(box, goals, count) ||
                holds_any(box, route->blocked, route->blocked_count) ||
                holds_any(box, route->halt, route->halt_count) ||
                holds_any(box, route->pass, route->pass_count);
        for (size_t k = 0; k < route->extra_count; k++) {
            found |= box_holds(box, route->extra[k].cell);
        }
    }
    for (size_t i = 0; i < level->link_count && !found; i++) {
        found = box_holds(box, level->links[i].from) || box_holds(box, level->links[i].to);
    }
    return found;
}

/* Moves what stands in `source`, whose middle is now at `anchor`. Returns how many things fell off
 * the map and were removed. */
static size_t move_places(document *doc, cell_box source, orientation turned, fp_cell anchor) {
    fp_level *level = holds_any_place(source, doc->level) ? document_edit_settings(doc) : NULL;
    if (level == NULL) {
        return 0;
    }
    selection_transform transform = {level->map, source, turned, anchor};
    const size_t lost = fp_level_move_places(level, move_place, &transform);
    move_poses(doc, &transform);
    return lost;
}

bool selection_holds(const selection *picked, fp_cell cell) {
    return patch_holds(&picked->piece, fp_grid_between(picked->piece.grid, picked->anchor, cell));
}

void selection_drop(selection *picked) {
    patch_free(&picked->piece);
}

void selection_free(selection *picked) {
    patch_free(&picked->piece);
    patch_free(&picked->copied);
    free(picked->copied_text);
    fp_level_destroy(picked->copied_from);
}

static bool replace_piece(selection *picked, document *doc, patch piece) {
    if (!patch_exists(&piece)) {
        doc->out_of_memory = true;
        return false;
    }
    patch_free(&picked->piece);
    picked->piece = piece;
    return true;
}

void selection_set(selection *picked, document *doc, cell_box box) {
    if (replace_piece(picked, doc, patch_from_map(doc->level->map, box))) {
        picked->anchor = middle_of(box);
        picked->source = picked->extent = box;
        picked->turned = first_orientation();
        picked->lost_places = 0;
        picked->map_is_stale = false;
    }
}

static void lift(const selection *picked, document *doc) {
    document_roll_back(doc);
    const cell_box box = picked->source;
    if (box_is_empty(box)) {
        return;
    }
    raster_box(doc, box, (brush){FP_FLOOR, 1}, true);
    raster_clear_edges(doc, box);
    for (int32_t y = box.top; y <= box.bottom && fp_map_has_heights(doc->level->map); y++) {
        document_fill_plane(doc, PLANE_HEIGHTS, (fp_cell){box.left, y}, box.right - box.left + 1,
                            0);
    }
}

static void put_down(selection *picked, document *doc) {
    lift(picked, doc);
    patch_stamp(&picked->piece, doc, picked->anchor);
    picked->lost_places = move_places(doc, picked->source, picked->turned, picked->anchor);
    picked->extent = patch_extent(&picked->piece, picked->anchor);
    picked->map_is_stale = false;
}

void selection_move(selection *picked, document *doc, fp_cell anchor, bool settled) {
    if (!same_cell(anchor, picked->anchor)) {
        picked->anchor = anchor;
        picked->extent = patch_extent(&picked->piece, anchor);
        picked->map_is_stale = true;
    }
    if (picked->map_is_stale && (settled || box_area(picked->extent) <= LIVE_PREVIEW_CELLS)) {
        put_down(picked, doc);
    }
}

void selection_change(selection *picked, document *doc, patch_change change) {
    const orientation turned = reoriented(picked->turned, &picked->piece, change);
    if (replace_piece(picked, doc, patch_changed(&picked->piece, change))) {
        picked->turned = turned;
        put_down(picked, doc);
    }
}

void selection_delete(selection *picked, document *doc) {
    lift(picked, doc);
    selection_drop(picked);
    document_commit(doc);
}

void selection_float(selection *picked, document *doc, patch piece, fp_cell anchor) {
    if (replace_piece(picked, doc, piece)) {
        picked->source = no_cells();
        picked->turned = first_orientation();
        picked->anchor = anchor;
        put_down(picked, doc);
    }
}

bool selection_take_back(selection *picked, document *doc) {
    selection_drop(picked);
    return document_has_open_edit(doc) && document_undo(doc);
}
