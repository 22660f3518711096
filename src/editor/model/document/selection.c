#include "document/selection.h"

#include "base/camera.h"
#include "document/raster.h"

#include <level/route.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint8_t *slot(const patch *piece, fp_offset offset) {
    const cell_box *bounds = &piece->bounds;
    return &piece->kinds[(size_t)(offset.b - bounds->top) *
                             (size_t)(bounds->right - bounds->left + 1) +
                         (size_t)(offset.a - bounds->left)];
}

static uint8_t patch_kind(const patch *piece, fp_offset offset) {
    return piece->kinds != NULL && box_holds(piece->bounds, (fp_cell){offset.a, offset.b})
               ? *slot(piece, offset)
               : 0;
}

static patch blank_patch(fp_grid grid, cell_box bounds) {
    return (patch){grid, bounds, box_is_empty(bounds) ? NULL : calloc(box_area(bounds), 1)};
}

void patch_free(patch *piece) {
    free(piece->kinds);
    piece->kinds = NULL;
}

patch patch_from_map(const fp_map *map, cell_box box) {
    const fp_grid grid = fp_map_grid(map);
    const fp_cell anchor = middle_of(box);
    cell_box bounds = no_cells();
    for (int corner = 0; corner < 4; corner++) {
        const fp_cell cell = {corner % 2 ? box.right : box.left, corner / 2 ? box.bottom : box.top};
        bounds = box_with_offset(bounds, fp_grid_between(grid, anchor, cell));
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

/* Squares flip within their box, and turn about its centre if that keeps them on the grid. Hexes,
 * which have no such box, do both about the anchor. */
static fp_offset patch_changed_offset(const patch *piece, fp_offset at, patch_change change) {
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
        bounds = box_with_offset(bounds, patch_changed_offset(source, at, change));
    }
    const patch piece = blank_patch(source->grid, bounds);
    for (fp_offset at = before_first(source); piece.kinds != NULL && next_offset(source, &at);) {
        *slot(&piece, patch_changed_offset(source, at, change)) = *slot(source, at);
    }
    return piece;
}

/* The columns and rows that the patch touches with its anchor here. */
static cell_box patch_extent(const patch *piece, fp_cell anchor) {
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

/* Terrain that the level does not have becomes floor. */
static void patch_stamp(const patch *piece, document *doc, fp_cell anchor) {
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

patch patch_from_text(const fp_level *level, fp_grid grid, const char *text) {
    cell_box box = {0, 0, -1, -1};
    for (const char *row = text; *row != '\0' && box.bottom < FP_MAX_SIDE; row = next_row(row)) {
        const size_t length = strcspn(row, "\r\n");
        box.right = greater(box.right, length > FP_MAX_SIDE ? FP_MAX_SIDE : (int32_t)length - 1);
        box.bottom++;
    }
    fp_map *map = NULL;
    if (fp_map_create(grid, box.right + 1, box.bottom + 1, &map) != FP_OK) {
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
                holds_any(box, route->blocked, route->blocked_count);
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
    return patch_kind(&picked->piece, fp_grid_between(picked->piece.grid, picked->anchor, cell)) !=
           0;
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
    if (piece.kinds == NULL) {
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
    if (!box_is_empty(picked->source)) {
        raster_box(doc, picked->source, (brush){FP_FLOOR, 1}, true);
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
