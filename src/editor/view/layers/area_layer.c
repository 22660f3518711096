#include "layers/area_layer.h"

#include "edits/enemies.h"
#include "search/narration.h"

#include <level/route.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* What the route says of each cell in view and of those round them, gathered once for a frame. */

/* These join the bits of a cell in the recording's areas. */
enum { IS_NEAR = AREA_SEES, IS_BLOCKED = 16, IS_HALT = 32, IS_PASS = 64, IS_DANGER = 128 };

static const uint8_t list_flags[FP_ROUTE_LISTS] = {IS_BLOCKED, IS_HALT, IS_PASS, IS_DANGER};

typedef struct cell_facts {
    uint8_t flags;
    float danger;
} cell_facts;

typedef struct fact_table {
    cell_facts *cells; /* NULL if cells are too small to be drawn one by one, or out of memory */
    cell_box box;
} fact_table;

static cell_facts *facts_at(const fact_table *table, fp_cell cell) {
    const cell_box box = table->box;
    return &table->cells[(size_t)(cell.y - box.top) * (size_t)(box.right - box.left + 1) +
                         (size_t)(cell.x - box.left)];
}

static bool shows_range(const scene *view) {
    return has_layer(view->layers, LAYER_RANGE) && view->recording->areas.cells != NULL;
}

/* Which bits of the recording's areas are shown. */
static uint8_t shown_area_bits(const scene *view) {
    return shows_range(view) ? AREA_SEES | AREA_ROUND | AREA_PASS_ONLY : AREA_SEES;
}

static void flag_near(const scene *view, const fact_table *table, fp_cell goal, int32_t range) {
    const cell_box box = box_overlap(table->box, box_grown(box_of(goal), range));
    for (fp_cell cell = {0, box.top}; cell.y <= box.bottom; cell.y++) {
        for (cell.x = box.left; cell.x <= box.right; cell.x++) {
            uint8_t *flags = &facts_at(table, cell)->flags;
            if ((*flags & IS_NEAR) == 0 &&
                steps_between(view->projection.grid, &view->unit.rules, goal, cell) <= range) {
                *flags |= IS_NEAR;
            }
        }
    }
}

static void flag_areas(const scene *view, const fact_table *table, const fp_route *route) {
    const route_areas *areas = &view->recording->areas;
    const cell_box box = areas->cells != NULL ? box_overlap(table->box, areas->box) : no_cells();
    for (fp_cell cell = {0, box.top}; cell.y <= box.bottom; cell.y++) {
        for (cell.x = box.left; cell.x <= box.right; cell.x++) {
            facts_at(table, cell)->flags |=
                areas->cells[cell_index(view->ed->doc.level->map, cell)] & shown_area_bits(view);
        }
    }
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; route->range > 0 && !route->sight && i < count; i++) {
        flag_near(view, table, goals[i], route->range);
    }
}

/* Has the route's lists. The caller frees the cells. */
static fact_table gather_lists(const scene *view, const fp_route *route) {
    fact_table table = {.box = box_grown(view->visible, 1)};
    if (view->projection.size >= 2 * SHAPE_ZOOM && !box_is_empty(view->visible)) {
        table.cells = calloc(box_area(table.box) + 1, sizeof *table.cells);
    }
    for (int list = 0; table.cells != NULL && list < FP_ROUTE_LISTS; list++) {
        for (size_t i = fp_route_list_count(route, (fp_route_list)list); i-- > 0;) {
            const fp_extra item = fp_route_list_item(route, (fp_route_list)list, i);
            if (box_holds(table.box, item.cell)) {
                cell_facts *facts = facts_at(&table, item.cell);
                facts->flags |= list_flags[list];
                facts->danger = fmaxf(facts->danger, (float)item.cost);
            }
        }
    }
    return table;
}

/* The areas, cell by cell. */

uint32_t round_alpha(int32_t round) {
    static const uint32_t alphas[SHADED_ROUNDS] = {105, 60, 26};
    return alphas[round - 1];
}

/* The cells whose flags, masked, have this value. */
typedef struct area_style {
    uint8_t mask, value;
    rgb color;
    uint32_t alpha;
} area_style;

enum { AREA_STYLES = SHADED_ROUNDS + 3 };

static area_style area_style_at(const theme *colors, int32_t index) {
    const area_style others[] = {{IS_NEAR, IS_NEAR, colors->goal, NEAR_ALPHA},
                                 {IS_DANGER, IS_DANGER, colors->danger, DANGER_ALPHA},
                                 {IS_HALT, IS_HALT, colors->enemy, HALT_ALPHA}};
    return index < SHADED_ROUNDS ? (area_style){AREA_ROUND, (uint8_t)(index + 1), colors->range,
                                                round_alpha(index + 1)}
                                 : others[index - SHADED_ROUNDS];
}

/* With a line along each side that leads out of the area. The range has none toward an earlier
 * round, whose own line is there, and a zone has none toward its enemy. A cell of the range on
 * which the unit may not stop is left hollow. */
static void draw_area_cell(const scene *view, const fact_table *table, fp_cell cell,
                           area_style style) {
    vertex corners[MAX_SIDES];
    const size_t count =
        cell_corners(&view->projection, cell_centre(&view->projection, cell), 0, corners);
    if (style.mask != AREA_ROUND || (facts_at(table, cell)->flags & AREA_PASS_ONLY) == 0) {
        surface_polygon(view->target, corners, count, style.color, style.alpha);
    }
    for (size_t side = 0; side < count; side++) {
        const fp_cell next = fp_grid_neighbour(view->projection.grid, cell, (int32_t)side);
        const int flags = facts_at(table, next)->flags;
        const int beyond = flags & (style.mask == IS_HALT ? IS_HALT | IS_BLOCKED : style.mask);
        if (is_visible(view, next) &&
            (beyond == 0 || (style.mask == AREA_ROUND && beyond > style.value))) {
            surface_line(view->target, corners[side], corners[(side + 1) % count],
                         line_width(view, 0.035, 1), style.color);
        }
    }
}

void draw_stripes(const surface *target, vertex centre, double size, rgb color) {
    for (int i = -1; i <= 1; i++) {
        const double aside = i * size * 0.19;
        const double half = size * (i == 0 ? 0.3 : 0.22);
        surface_line(target, (vertex){centre.x + aside - half, centre.y + aside + half},
                     (vertex){centre.x + aside + half, centre.y + aside - half},
                     fmax(1, size * 0.03), color);
    }
}

/* A disc with a letter or a number. */
static void draw_token(const scene *view, point at, double radius, rgb color, const char *text) {
    surface_disc(view->target, vertex_of(at), radius + view->density, 0xFFFFFF, OPAQUE);
    surface_disc(view->target, vertex_of(at), radius, color, OPAQUE);
    const int size = (int)(radius * 3.9 / (double)(strlen(text) + 2));
    if (greater(size, view->least_text) <= 1.8 * radius && radius >= 5 * view->density) {
        draw_centred(view, at, (lettering){.size = size, .bold = true}, 0xFFFFFF, text);
    }
}

/* A no-entry sign, through which the terrain shows. */
static void draw_blocked(const scene *view, fp_cell cell) {
    const point centre = cell_centre(&view->projection, cell);
    const double size = view->projection.size;
    if (size >= SHAPE_ZOOM) {
        fill_cell(view->target, &view->projection, centre, 0, view->colors->wall, 130);
    }
    surface_disc(view->target, vertex_of(centre), fmax(size * 0.28, 1.5 * view->scale),
                 view->colors->goal, OPAQUE);
    if (has_room(view, 10)) {
        surface_line(view->target, (vertex){centre.x - size * 0.14, centre.y},
                     (vertex){centre.x + size * 0.14, centre.y}, size * 0.09, 0xFFFFFF);
    }
}

/* As is_enemy, for a blocked cell, without reading the lists again. */
static bool has_whole_zone(const scene *view, const fact_table *table, fp_cell cell) {
    const enemy_zone zone = zone_around(view->ed->doc.level, cell);
    bool whole = zone.count > 0;
    for (size_t i = 0; i < zone.count; i++) {
        whole &= (facts_at(table, zone.cells[i])->flags & IS_HALT) != 0;
    }
    return whole;
}

static void draw_signs(const scene *view, const fact_table *table, fp_cell cell) {
    const int flags = facts_at(table, cell)->flags;
    const point centre = cell_centre(&view->projection, cell);
    const double size = view->projection.size;
    if ((flags & IS_BLOCKED) != 0 && has_whole_zone(view, table, cell)) {
        fill_cell(view->target, &view->projection, centre, 0, view->colors->enemy, HALT_ALPHA);
        draw_token(view, centre, size * 0.33, view->colors->enemy, "E");
    } else if ((flags & IS_BLOCKED) != 0) {
        draw_blocked(view, cell);
    } else if ((flags & IS_HALT) != 0) {
        draw_stripes(view->target, vertex_of(centre), size, view->colors->enemy);
    }
    if ((flags & AREA_PASS_ONLY) != 0) {
        vertex corners[MAX_SIDES];
        const size_t count = cell_corners(&view->projection, centre, size * 0.05, corners);
        for (size_t side = 0; side < count; side++) {
            surface_line(view->target, corners[side], corners[(side + 1) % count], size * 0.06,
                         view->colors->range);
        }
    }
}

static void draw_large_areas(const scene *view, const fact_table *table) {
    const cell_box box = view->visible;
    for (int32_t index = 0; index <= AREA_STYLES; index++) {
        const area_style style =
            index < AREA_STYLES ? area_style_at(view->colors, index) : (area_style){0};
        for (fp_cell cell = {0, box.top}; cell.y <= box.bottom; cell.y++) {
            for (cell.x = box.left; cell.x <= box.right; cell.x++) {
                const int flags = facts_at(table, cell)->flags;
                if (flags != 0 && index == AREA_STYLES) {
                    draw_signs(view, table, cell);
                } else if (flags != 0 && (flags & style.mask) == style.value) {
                    draw_area_cell(view, table, cell, style);
                }
            }
        }
    }
}

/* The areas where cells are small. */

/* A range is one square, diamond or hexagon. */
static void outline_range(const scene *view, fp_cell goal, int32_t range) {
    const fp_grid grid = view->projection.grid;
    const fp_offset corner = {range,
                              grid == FP_GRID_SQUARE && view->unit.rules.moves == 8 ? range : 0};
    for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
        const fp_cell from = fp_grid_add(grid, goal, fp_grid_turn(grid, corner, side));
        const fp_cell to = fp_grid_add(grid, goal, fp_grid_turn(grid, corner, side + 1));
        surface_line(view->target, vertex_of(cell_centre(&view->projection, from)),
                     vertex_of(cell_centre(&view->projection, to)), 1.5 * view->scale,
                     view->colors->goal);
    }
}

/* Fills the rectangle of a block of cells, which is at least a pixel. */
static void fill_block(const scene *view, cell_box block, rgb color, uint32_t alpha) {
    const point pitch = view->projection.pitch;
    const point corner = cell_centre(&view->projection, (fp_cell){block.left, block.top});
    const point low = {corner.x - pitch.x / 2, corner.y - pitch.y / 2};
    const int right = (int)floor(low.x + pitch.x * (block.right - block.left + 1));
    const int bottom = (int)floor(low.y + pitch.y * (block.bottom - block.top + 1));
    const int x = (int)floor(low.x);
    const int y = (int)floor(low.y);
    surface_fill(view->target, (rect){x, y, greater(right - x, 1), greater(bottom - y, 1)}, color,
                 alpha);
}

/* One cell stands for each block of a few pixels, so the time does not grow with the map. */
static void draw_small_areas(const scene *view) {
    const route_areas *areas = &view->recording->areas;
    const cell_box box = areas->cells != NULL ? box_overlap(view->visible, areas->box) : no_cells();
    const int32_t stride = (int32_t)ceil(4 * view->density / view->projection.size);
    for (fp_cell cell = {0, box.top}; cell.y <= box.bottom; cell.y += stride) {
        const uint8_t *row =
            &areas->cells[cell_index(view->ed->doc.level->map, (fp_cell){0, cell.y})];
        for (cell.x = box.left; cell.x <= box.right;) {
            const fp_cell first = cell;
            while (cell.x <= box.right && row[cell.x] == row[first.x]) {
                cell.x += stride;
            }
            const int flags = row[first.x] & shown_area_bits(view);
            const cell_box block = {first.x, first.y, lesser(cell.x - 1, box.right),
                                    lesser(first.y + stride - 1, box.bottom)};
            if ((flags & AREA_ROUND) != 0) {
                fill_block(view, block, view->colors->range, round_alpha(flags & AREA_ROUND));
            }
            if ((flags & AREA_SEES) != 0) {
                fill_block(view, block, view->colors->goal, NEAR_ALPHA);
            }
        }
    }
}

static void draw_small_lists(const scene *view, const fp_route *route) {
    const rgb colors[FP_ROUTE_LISTS] = {0, view->colors->enemy, view->colors->ally,
                                        view->colors->danger};
    for (int list = FP_ROUTE_LISTS; list-- > 0;) {
        for (size_t i = fp_route_list_count(route, (fp_route_list)list); i-- > 0;) {
            const fp_cell cell = fp_route_list_item(route, (fp_route_list)list, i).cell;
            if (is_visible(view, cell) && list == FP_CELLS_BLOCKED) {
                draw_blocked(view, cell);
            } else if (is_visible(view, cell)) {
                fill_block(view, box_of(cell), colors[list], list == FP_CELLS_PASS ? OPAQUE : 140);
            }
        }
    }
}

void draw_route_areas(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    if (route == NULL || (route->range == 0 && fp_route_listed_count(route) == 0 &&
                          view->recording->areas.cells == NULL)) {
        return;
    }
    const fact_table table = gather_lists(view, route);
    if (table.cells != NULL) {
        flag_areas(view, &table, route);
        draw_large_areas(view, &table);
        free(table.cells);
        return;
    }
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; route->range > 0 && i < count; i++) {
        outline_range(view, goals[i], route->range);
    }
    draw_small_areas(view);
    draw_small_lists(view, route);
}

/* What lies over the marks. */

/* Whether a mark or a number of the search takes the middle of the cell. */
static bool is_marked(const scene *view, fp_cell cell) {
    return ((has_layer(view->layers, LAYER_SEARCH) && has_room(view, MARK_ROOM)) ||
            shows_numbers(view)) &&
           recording_cell_mark(view->recording, cell).opened <= view->step;
}

/* A corner below those that the badges of starts and goals have. `side` is -1 for the
 * left and 1 for the right. */
static point lower_corner(const scene *view, fp_cell cell, double side) {
    const point centre = cell_centre(&view->projection, cell);
    const double size = view->projection.size;
    const point corner = view->projection.grid == FP_GRID_SQUARE ? (point){0.46, 0.46}
                         : is_flat_topped(view->projection.grid) ? (point){0.5, 0}
                                                                 : (point){0.48, 0.26};
    return (point){centre.x + side * size * corner.x, centre.y + size * corner.y};
}

static double corner_radius(const scene *view) {
    return fmin(fmax(view->projection.size * 0.19, 7 * view->density), 13 * view->scale);
}

static void draw_danger_cost(const scene *view, fp_cell cell, double cost, bool aside) {
    short_text text;
    snprintf(text.text, sizeof text.text, "+%.20s", cost_text(cost).text);
    const double size = view->projection.size;
    const lettering style = {.size = greater((int)(size * (aside ? 0.2 : 0.27)), view->least_text),
                             .bold = true};
    const int width = text_width(view->letters, style, text.text, strlen(text.text)) + 4;
    point at = cell_centre(&view->projection, cell);
    at.y -= aside ? size * 0.45 : 0;
    if (style.size >= 8 * view->density && width <= size) {
        surface_rounded(view->target,
                        (rect){(int)(at.x - width / 2.0), (int)(at.y - style.size * 0.6), width,
                               (int)(style.size * 1.2)},
                        style.size * 0.3, view->colors->danger, OPAQUE);
        draw_centred(view, at, style, view->colors->ink, text.text);
    }
}

static void draw_cell_tokens(const scene *view, const cell_facts *facts, fp_cell cell) {
    const bool aside = is_marked(view, cell);
    const bool is_ally = (facts->flags & IS_PASS) != 0;
    if (is_ally) {
        draw_token(
            view, aside ? lower_corner(view, cell, -1) : cell_centre(&view->projection, cell),
            aside ? corner_radius(view) : view->projection.size * 0.3, view->colors->ally, "A");
    }
    if ((facts->flags & IS_DANGER) != 0) {
        draw_danger_cost(view, cell, facts->danger, aside || is_ally);
    }
}

/* Numbers the pose at which each round ends, on a path that `search` has found to its last pose.
 * The last round ends there only if the path `is_whole`. Some that would overlap are left out. */
static void draw_stops(const scene *view, const fp_search *search, const pose_list *path,
                       bool is_whole, rgb color) {
    size_t *stops = path->count > 1 && path->count <= LONG_PATH && view->unit.points > 0
                        ? malloc(path->count * sizeof *stops)
                        : NULL;
    if (stops == NULL) {
        return;
    }
    const size_t last = path->count - 1;
    size_t count = fp_search_stops_to(search, path->poses[last], stops, last);
    count = count < last ? count : last;
    stops[count] = last;
    count += is_whole;
    const double radius = corner_radius(view);
    point before = {INFINITY, INFINITY};
    for (size_t i = 0; i < count && stops[i] <= last; i++) {
        const fp_cell cell = path->poses[stops[i]].cell;
        const point at = is_marked(view, cell) ? lower_corner(view, cell, 1)
                                               : cell_centre(&view->projection, cell);
        if (is_visible(view, cell) && pixels_between(at, before) > 2 * radius) {
            draw_token(view, at, radius, color, cost_text((double)i + 1).text);
            before = at;
        }
    }
    free(stops);
}

/* The caller frees the poses. Empty if the pointer is on no cell of the range. */
static pose_list way_to_pointer(const scene *view) {
    const editor *ed = view->ed;
    const route_areas *areas = &view->recording->areas;
    pose_list way = {0};
    fp_pose pose;
    if (view->follows_pointer && ed->hover.on_map && ed->drag.with == NULL && !ed->panning &&
        !ed->predict.on && shows_range(view) &&
        areas_best_pose(areas, view->recording->unit, ed->hover.cell, &pose) &&
        fp_search_node(areas->flood, pose).g <= LONG_PATH * view->unit.rules.straight) {
        pose_list_read(&way, areas->flood, pose);
    }
    return way;
}

bool draw_way_to_pointer(const scene *view) {
    const pose_list way = way_to_pointer(view);
    draw_path_with_links(view, &way, line_width(view, 0.1, 1.8), view->colors->ink);
    free(way.poses);
    return way.count > 0;
}

void draw_route_tokens(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    if (route == NULL) {
        return;
    }
    const fact_table table =
        route->pass_count + route->extra_count > 0 ? gather_lists(view, route) : (fact_table){0};
    const cell_box box = view->visible;
    for (fp_cell cell = {0, box.top}; table.cells != NULL && cell.y <= box.bottom; cell.y++) {
        for (cell.x = box.left; cell.x <= box.right; cell.x++) {
            if ((facts_at(&table, cell)->flags & (IS_PASS | IS_DANGER)) != 0) {
                draw_cell_tokens(view, facts_at(&table, cell), cell);
            }
        }
    }
    free(table.cells);
    /* A partial path is the explanation's, which has no rounds. */
    if (explanation_shown(view) == NULL) {
        draw_stops(view, view->recording->search, &view->path, view->ended, view->path_color);
    }
    const pose_list way = way_to_pointer(view);
    draw_stops(view, view->recording->areas.flood, &way, true, view->colors->ink);
    free(way.poses);
}
