#include "export/sheet_map.h"

#include "layers/edge_layer.h"
#include "search/narration.h"

#include <footpath/algorithm.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>

#include <math.h>
#include <stdio.h>

/* Terrain without colour: what blocks the unit is dark, and each kind has its own pattern. */

enum { DARK = 0x383838, GREY = 0xC4C4C4 };

typedef struct pattern {
    int angles[2]; /* of the hatching, in degrees; 0 for none */
    bool dots, grey;
} pattern;

static const pattern patterns[] = {{.grey = false},       {.angles = {135}},     {.dots = true},
                                   {.angles = {45, 135}}, {.angles = {90, 180}}, {.angles = {45}},
                                   {.angles = {180}},     {.angles = {90}},      {.grey = true}};

/* Whether the map has more kinds than there are patterns. */
static bool patterns_repeat(const terrain_key *key) {
    bool repeat = false;
    for (size_t i = 0; i < key->count; i++) {
        repeat |= key->entries[i].number >= COUNT_OF(patterns);
    }
    return repeat;
}

typedef struct cell_outline {
    vertex corners[MAX_SIDES];
    size_t count;
    point centre;
    double size;
} cell_outline;

/* Narrows `span`, in lengths of `way` from `through`, to what lies inside the cell. */
static bool clip_to_cell(const cell_outline *cell, vertex through, vertex way, double span[2]) {
    for (size_t i = 0; i < cell->count; i++) {
        const vertex from = cell->corners[i];
        const vertex to = cell->corners[(i + 1) % cell->count];
        const vertex inward = {from.y - to.y, to.x - from.x};
        const double depth = (through.x - from.x) * inward.x + (through.y - from.y) * inward.y;
        const double gain = way.x * inward.x + way.y * inward.y;
        if (gain > 1e-6) {
            span[0] = fmax(span[0], -depth / gain);
        } else if (gain < -1e-6) {
            span[1] = fmin(span[1], -depth / gain);
        } else if (depth < 0) {
            return false;
        }
    }
    return span[0] < span[1];
}

/* Parallel lines across the cell, or rows of dots along them. */
static void hatch(const surface *target, const cell_outline *cell, int degrees, bool dots,
                  rgb color) {
    const int each_side = 6;
    const double spacing = cell->size / 8;
    const double angle = degrees * atan(1) / 45;
    const vertex way = {cos(angle) * spacing, sin(angle) * spacing};
    for (int line = -each_side; line < each_side; line++) {
        const vertex through = {cell->centre.x - way.y * (line + 0.5),
                                cell->centre.y + way.x * (line + 0.5)};
        double span[2] = {-each_side, each_side};
        if (!clip_to_cell(cell, through, way, span)) {
            continue;
        }
        if (!dots) {
            surface_line(target, (vertex){through.x + way.x * span[0], through.y + way.y * span[0]},
                         (vertex){through.x + way.x * span[1], through.y + way.y * span[1]},
                         cell->size / 45, color);
        }
        for (int dot = (int)ceil(span[0] - 0.5); dots && dot + 0.5 < span[1]; dot++) {
            const vertex at = {through.x + way.x * (dot + 0.5), through.y + way.y * (dot + 0.5)};
            surface_line(target, at, at, cell->size / 20, color);
        }
    }
}

static void draw_terrain(const surface *target, const grid_projection *projection, point centre,
                         const key_entry *entry) {
    const bool blocks = entry->cost == FP_IMPASSABLE;
    const pattern *chosen =
        &patterns[entry->number == 0 ? 0 : 1 + (entry->number - 1) % (COUNT_OF(patterns) - 1)];
    const rgb color = blocks ? PAPER : INK;
    cell_outline cell = {.centre = centre, .size = projection->size};
    cell.count = cell_corners(projection, centre, 0, cell.corners);
    if (blocks || chosen->grey) {
        surface_polygon(target, cell.corners, cell.count,
                        !chosen->grey ? DARK
                        : blocks      ? mix(DARK, GREY, OPAQUE / 2)
                                      : GREY,
                        OPAQUE);
    }
    if (chosen->dots) {
        hatch(target, &cell, 0, true, color);
    }
    for (size_t i = 0; i < 2 && chosen->angles[i] != 0; i++) {
        hatch(target, &cell, chosen->angles[i], false, color);
    }
}

/* The map and its numbers. */

enum { PATH_GREY = 0xDCDCDC };

/* In cells. The terrain shows in the rim, and the rest is left for numbers. */
static const double rim = 0.12;
static const double ruler_room = 0.6;

typedef struct pen {
    const surface *target;
    fonts *letters;
    grid_projection projection;
    const sheet *page;
} pen;

/* Numbers are rounded to multiples of 1 divided by this. */
static double sheet_precision(const sheet *page) {
    return page->level->rules.straight < 1 ? 10000 : 10;
}

const char *heading_sign(fp_grid grid, int32_t heading) {
    static const char *const signs[] = {"↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"};
    const vertex way = heading_vector(grid, heading);
    return signs[(way.y > 0.1    ? 6
                  : way.y < -0.1 ? 0
                                 : 3) +
                 (way.x > 0.1    ? 2
                  : way.x < -0.1 ? 0
                                 : 1)];
}

point sheet_map_extent(const fp_map *map) {
    const point pitch = projection_of_size(fp_map_grid(map), 1).pitch;
    const point extent = map_extent(map);
    return (point){extent.x * pitch.x + 2 * ruler_room, extent.y * pitch.y + ruler_room + 0.1};
}

/* `size` and `room` are in cells. Text that is too wide shrinks. */
static void write_at(const pen *with, point at, double size, bool bold, double room,
                     const char *text) {
    lettering style = {.size = (int)lround(with->projection.size * size), .bold = bold};
    int width = text_width(with->letters, style, text, strlen(text));
    while (width > room * with->projection.size && style.size > 1) {
        style.size--;
        width = text_width(with->letters, style, text, strlen(text));
    }
    text_draw(with->letters, with->target, style, (int)lround(at.x - width / 2.0), at.y, text,
              strlen(text), INK);
}

static point beside(const pen *with, point centre, double across, double down) {
    return (point){centre.x + across * with->projection.size,
                   centre.y + down * with->projection.size};
}

static void draw_badge(const pen *with, point at, double radius, const char *letter) {
    const double size = with->projection.size;
    surface_disc(with->target, vertex_of(at), (radius + 0.025) * size, INK, OPAQUE);
    surface_disc(with->target, vertex_of(at), radius * size, PAPER, OPAQUE);
    write_at(with, at, radius * 1.5, true, 1, letter);
}

static void draw_ground(const pen *with, point centre, const key_entry *entry) {
    draw_terrain(with->target, &with->projection, centre, entry);
    outline_cell(with->target, &with->projection, centre, fmax(1, with->projection.size / 60), INK);
}

static void draw_kind_letter(const pen *with, point at, double radius, const key_entry *entry) {
    if (entry->number > 0 && patterns_repeat(with->page->key)) {
        draw_badge(with, at, radius, (const char[]){(char)entry->kind, '\0'});
    }
}

void draw_key_swatch(ui *gui, const sheet *page, rect area, const key_entry *entry) {
    const rect box = ui_pixel_rect(gui, area);
    const pen with = {&gui->target, gui->letters,
                      projection_of_size(fp_map_grid(page->level->map), box.h * 0.85), page};
    const point centre = {box.x + box.w / 2.0, box.y + box.h / 2.0};
    draw_ground(&with, centre, entry);
    draw_kind_letter(&with, centre, 0.22, entry);
}

static void add_costs(fp_message *text, const pen *with, const fp_node *node, bool sorted_by) {
    const double parts = sheet_precision(with->page);
    const shown_sum sum = rounded_sum(node, parts);
    const fp_algorithm algorithm = with->page->recording->query.algorithm;
    if (sorted_by) {
        fp_message_add(text, "%s", cost_text(sum.f).text);
    } else if (sorts_by_sum(algorithm)) {
        fp_message_add(text, "%s+%s", cost_text(sum.g).text, cost_text(sum.h).text);
    } else if (fp_algorithm_describe(algorithm)->sorts_by != FP_SORT_BY_COST) {
        fp_message_add(text, "g %s", cost_text(round(node->g * parts) / parts).text);
    }
}

static void write_node(const pen *with, point centre, const past_node *past) {
    fp_message lines[3] = {{""}, {""}, {""}};
    if (past->node.state == FP_NODE_CLOSED) {
        fp_message_add(&lines[0], "#%u", past->mark.closed);
    }
    add_costs(&lines[1], with, &past->node, true);
    add_costs(&lines[2], with, &past->node, false);
    write_at(with, beside(with, centre, 0, -0.245), 0.17, false, 0.56, lines[0].text);
    write_at(with, beside(with, centre, 0, -0.02), 0.27, true, 0.7, lines[1].text);
    write_at(with, beside(with, centre, 0, 0.2), 0.17, false, 0.68, lines[2].text);
}

/* A line for each heading that the search has reached. */
static void write_headings(const pen *with, point centre, fp_cell cell) {
    const search_recording *recording = with->page->recording;
    const double line = with->projection.grid == FP_GRID_SQUARE ? 0.16 : 0.095;
    fp_message lines[MAX_SIDES];
    int count = 0;
    for (int32_t heading = 0; heading < recording->planes; heading++) {
        const past_node past =
            recording_node(recording, (fp_pose){cell, heading}, with->page->steps);
        if (past.node.state == FP_NODE_UNSEEN) {
            continue;
        }
        fp_message *text = &lines[count++];
        fp_fail(text, "%s ", heading_sign(with->projection.grid, heading));
        add_costs(text, with, &past.node, true);
        if (fp_algorithm_describe(recording->query.algorithm)->sorts_by != FP_SORT_BY_COST) {
            fp_message_add(text, sorts_by_sum(recording->query.algorithm) ? "=" : " ");
            add_costs(text, with, &past.node, false);
        }
        if (past.node.state == FP_NODE_CLOSED) {
            fp_message_add(text, " #%u", past.mark.closed);
        }
    }
    for (int i = 0; i < count; i++) {
        write_at(with, beside(with, centre, 0, (i - (count - 1) / 2.0) * line), line * 0.8, false,
                 0.74, lines[i].text);
    }
}

/* Across the edge, on the side of the parent. */
static void point_to_parent(const pen *with, point centre, fp_cell parent) {
    const point to = cell_centre(&with->projection, parent);
    const double size = with->projection.size;
    const double length = hypot(to.x - centre.x, to.y - centre.y);
    if (length == 0) {
        return;
    }
    const vertex way = {(to.x - centre.x) / length, (to.y - centre.y) / length};
    const double edge =
        with->projection.grid == FP_GRID_SQUARE ? 0.5 / fmax(fabs(way.x), fabs(way.y)) : 0.5;
    const double tail = edge - (edge > 0.6 ? 0.22 : 0.13);
    const vertex ends[] = {
        vertex_of(beside(with, centre, way.x * tail, way.y * tail)),
        vertex_of(beside(with, centre, way.x * (edge + 0.01), way.y * (edge + 0.01))),
        vertex_of(beside(with, centre, way.x * (edge + 0.11), way.y * (edge + 0.11)))};
    surface_line(with->target, ends[0], ends[1], size * 0.11, PAPER);
    surface_line(with->target, ends[0], ends[1], size * 0.03, INK);
    draw_arrow(with->target, ends[2], way, size * 0.115, INK);
}

static void draw_answer(const pen *with, fp_cell cell) {
    const search_recording *recording = with->page->recording;
    const point centre = cell_centre(&with->projection, cell);
    if (recording_cell_mark(recording, cell).opened > with->page->steps) {
        return;
    }
    if (recording->planes > 1) {
        write_headings(with, centre, cell);
        return;
    }
    const past_node past =
        recording_node(recording, plane_pose(recording, cell, 0), with->page->steps);
    point_to_parent(with, centre, past.node.parent.cell);
    write_node(with, centre, &past);
}

static void draw_rulers(const pen *with, rect box) {
    const fp_map *map = with->page->level->map;
    const grid_projection *projection = &with->projection;
    const double middle = projection->size * ruler_room / 2;
    for (int32_t i = 0; i < greater(fp_map_width(map), fp_map_height(map)); i++) {
        const short_text number = cost_text(i);
        if (i < fp_map_width(map)) {
            write_at(with, (point){cell_centre(projection, (fp_cell){i, 0}).x, box.y + middle}, 0.3,
                     false, 1, number.text);
        }
        if (i < fp_map_height(map)) {
            write_at(with, (point){box.x + middle, cell_centre(projection, (fp_cell){0, i}).y}, 0.3,
                     false, 1, number.text);
        }
    }
}

static void draw_path_cells(const pen *with) {
    const pose_list *path = &with->page->recording->path;
    const double size = with->projection.size;
    for (size_t i = 1; i < path->count; i++) {
        if (!is_leap(with->projection.grid, path->poses[i - 1].cell, path->poses[i].cell)) {
            surface_line(with->target,
                         vertex_of(cell_centre(&with->projection, path->poses[i - 1].cell)),
                         vertex_of(cell_centre(&with->projection, path->poses[i].cell)), size * 0.3,
                         PATH_GREY);
        }
    }
    for (size_t i = 0; i < path->count; i++) {
        const point centre = cell_centre(&with->projection, path->poses[i].cell);
        fill_cell(with->target, &with->projection, centre, size * (rim - 0.02), INK, OPAQUE);
        fill_cell(with->target, &with->projection, centre, size * rim, PATH_GREY, OPAQUE);
    }
}

static void draw_link_head(const pen *with, fp_cell from, fp_cell to) {
    const grid_projection *projection = &with->projection;
    const double size = projection->size;
    const double length =
        pixels_between(cell_centre(projection, from), cell_centre(projection, to));
    const double share = 1 - fmin(size * 0.36 / fmax(length, 1), 0.3);
    const point tip = arch_place(projection, from, to, share);
    const point behind = arch_place(projection, from, to, share - size * 0.2 / fmax(length, 1));
    const double apart = fmax(pixels_between(behind, tip), 1e-6);
    draw_arrow(with->target, vertex_of(tip),
               (vertex){(tip.x - behind.x) / apart, (tip.y - behind.y) / apart}, size * 0.18, INK);
}

/* From rim to rim, which leaves the cells at their ends free for numbers. */
static void draw_links(const pen *with) {
    const fp_level *level = with->page->level;
    const double size = with->projection.size;
    for (size_t i = 0; i < level->link_count; i++) {
        const fp_link *link = &level->links[i];
        if (!fp_link_is_for(link, with->page->unit)) {
            continue;
        }
        draw_arch(with->target, &with->projection, link->from, link->to,
                  (arch_style){PAPER, size / 8, size * 0.45, false});
        draw_arch(with->target, &with->projection, link->from, link->to,
                  (arch_style){INK, size / 30, size * 0.45, false});
        draw_link_head(with, link->from, link->to);
        if (link->two_way) {
            draw_link_head(with, link->to, link->from);
        }
    }
}

/* Edges without colour: what is shut is black, and any other is grey and has its cost beside it. */
static void draw_sheet_edges(const pen *with, const fp_unit_def *def) {
    const fp_map *map = with->page->level->map;
    edge_inks inks = {.cliff = DARK};
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        inks.kinds[kind] = def->edge_costs[kind] == FP_SHUT ? INK : 0x8C8C8C;
    }
    draw_edge_picture(&(edge_picture){with->target, &with->projection, map, map_box(map), def,
                                      &inks, with->projection.size / 9, false});
}

/* Toward one end of the edge, since arrows cross its middle. */
static void write_edge_cost(const pen *with, const fp_unit_def *def, cell_side edge) {
    const fp_map *map = with->page->level->map;
    const fp_grid grid = fp_map_grid(map);
    const cell_side other = other_side(grid, edge);
    const uint8_t kind = fp_map_edge(map, edge.cell, edge.side);
    const bool is_shared = kind == fp_map_edge(map, other.cell, other.side);
    if (kind == FP_NO_EDGE || def->edge_costs[kind] == FP_SHUT ||
        (is_shared && edge.side > other.side)) {
        return;
    }
    const vertex way = heading_vector(grid, edge.side);
    const double out = is_shared ? 0.5 : 0.45;
    const double along = grid != FP_GRID_SQUARE ? 0.18 : way.x - way.y > 0 ? 0.27 : -0.27;
    const point at = beside(with, cell_centre(&with->projection, edge.cell),
                            way.x * out - way.y * along, way.y * out + way.x * along);
    short_text label;
    snprintf(label.text, sizeof label.text, "+%.16s%s", cost_text(def->edge_costs[kind]).text,
             def->ramps[kind] ? "R" : "");
    surface_disc(with->target, vertex_of(at), with->projection.size * 0.115, PAPER, OPAQUE);
    write_at(with, at, 0.15, true, 0.3, label.text);
}

/* `corner` is from the cell's centre. */
static void write_edges_and_height(const pen *with, const fp_unit_def *def, fp_cell cell,
                                   point corner) {
    const fp_map *map = with->page->level->map;
    for (int32_t side = 0; side < fp_grid_headings(fp_map_grid(map)); side++) {
        write_edge_cost(with, def, (cell_side){cell, side});
    }
    if (fp_map_height_at(map, cell) > 0) {
        draw_badge(with, beside(with, cell_centre(&with->projection, cell), corner.x, corner.y),
                   0.08, cost_text(fp_map_height_at(map, cell)).text);
    }
}

/* On the upper right of the cell, where no arrow and no other mark is. */
static void write_lists(const pen *with, const fp_route *route, fp_cell cell) {
    const fp_grid grid = with->projection.grid;
    const double danger = fp_route_list_find(route, FP_CELLS_EXTRA, cell);
    short_text label;
    snprintf(label.text, sizeof label.text, "%s%s%s%.16s",
             fp_route_list_find(route, FP_CELLS_HALT, cell) >= 0 ? "H" : "",
             fp_route_list_find(route, FP_CELLS_PASS, cell) >= 0 ? "A" : "", danger > 0 ? "+" : "",
             danger > 0 ? cost_text(danger).text : "");
    const point corner = grid == FP_GRID_SQUARE ? (point){0.34, -0.34}
                         : is_flat_topped(grid) ? (point){0.22, -0.36}
                                                : (point){0.36, -0.22};
    const point at = beside(with, cell_centre(&with->projection, cell), corner.x, corner.y);
    if (label.text[0] != '\0') {
        /* A longer label grows to the left. */
        const double size = with->projection.size;
        const double more = fmin(0.09 * (double)(strlen(label.text) - 1), 0.5);
        const vertex left = {at.x - more * size, at.y};
        surface_line(with->target, left, vertex_of(at), 0.24 * size, INK);
        surface_line(with->target, left, vertex_of(at), 0.2 * size, PAPER);
        write_at(with, beside(with, at, -more / 2, 0), 0.15, true, 0.18 + more, label.text);
    }
}

/* The badges stand at a corner of a hex and beside that of a square, where no arrow is. */
static void draw_ends(const pen *with, bool badges) {
    const fp_query *query = &with->page->recording->query;
    const grid_projection *projection = &with->projection;
    const fp_unit_def def = fp_level_unit_def(with->page->level, with->page->unit);
    const point start = cell_centre(projection, query->start.cell);
    const point corner = projection->grid == FP_GRID_SQUARE ? (point){-0.27, -0.52}
                         : is_flat_topped(projection->grid) ? (point){-0.3, -0.52}
                                                            : (point){-0.52, -0.3};
    /* A thick outline would be taken for a wall between cells. */
    const double outline = projection->size / (fp_map_has_edges(with->page->level->map) ? 30 : 14);
    if (badges) {
        draw_badge(with, beside(with, start, corner.x, corner.y), 0.13, "S");
    } else {
        draw_footprint(with->target, projection, &def.shape, start,
                       def.fixed_shape ? 0 : query->start.heading,
                       (figure_style){.color = INK, .line = outline});
    }
    if (!badges && def.facing.enabled) {
        draw_heading_handle(with->target, projection->grid,
                            heading_handle_place(projection, &def, start, query->start.heading),
                            query->start.heading, projection->size * 0.18, INK);
    }
    for (size_t i = 0; i < query->goal_count || i == 0; i++) {
        const point goal =
            cell_centre(projection, query->goal_count > 0 ? query->goals[i] : query->goal);
        if (badges) {
            draw_badge(with, beside(with, goal, corner.x, corner.y), 0.13, "G");
        } else {
            outline_cell(with->target, projection, goal, outline, INK);
        }
    }
    for (size_t i = 0; i < query->blocked_count && !badges; i++) {
        draw_cross(with->target, vertex_of(cell_centre(projection, query->blocked[i])),
                   projection->size * 0.25, projection->size / 14, INK);
    }
}

static grid_projection project_into(const fp_map *map, rect box) {
    const fp_grid grid = fp_map_grid(map);
    grid_projection projection = projection_of_size(grid, 1);
    const double size = box.w / sheet_map_extent(map).x;
    const double tip = 2.0 / 3; /* of a hex, from its centre, in the distance between its lines */
    projection.size = size;
    projection.pitch = (point){projection.pitch.x * size, projection.pitch.y * size};
    projection.origin = (point){
        box.x + ruler_room * size + projection.pitch.x * (is_flat_topped(grid) ? tip : 0.5),
        box.y + ruler_room * size +
            projection.pitch.y * (grid == FP_GRID_SQUARE || is_flat_topped(grid) ? 0.5 : tip)};
    return projection;
}

void draw_sheet_map(ui *gui, const sheet *page, rect area) {
    const fp_map *map = page->level->map;
    const rect box = ui_pixel_rect(gui, area);
    const pen with = {&gui->target, gui->letters, project_into(map, box), page};
    const int32_t width = fp_map_width(map);
    const int32_t count = width * fp_map_height(map);
    /* Where no arrow crosses. */
    const point letter = with.projection.grid == FP_GRID_SQUARE ? (point){0.25, 0.41}
                         : is_flat_topped(with.projection.grid) ? (point){0.46, 0}
                                                                : (point){0, 0.46};
    draw_rulers(&with, box);
    for (int32_t i = 0; i < count; i++) {
        const point centre = cell_centre(&with.projection, (fp_cell){i % width, i / width});
        const key_entry *entry = terrain_key_find(page->key, fp_map_cells(map)[i]);
        draw_ground(&with, centre, entry);
        if (entry->number > 0 && entry->cost != FP_IMPASSABLE) {
            fill_cell(with.target, &with.projection, centre, with.projection.size * (rim - 0.01),
                      INK, OPAQUE);
            fill_cell(with.target, &with.projection, centre, with.projection.size * rim, PAPER,
                      OPAQUE);
        }
    }
    if (page->has_answers && !page->cut_short) {
        draw_path_cells(&with);
    }
    const fp_unit_def def = fp_level_unit_def(page->level, page->unit);
    draw_sheet_edges(&with, &def);
    draw_links(&with);
    if (page->recording->status != FP_STATUS_IDLE) {
        draw_ends(&with, false);
    }
    for (int32_t i = 0; i < count; i++) {
        const fp_cell cell = {i % width, i / width};
        draw_kind_letter(&with,
                         beside(&with, cell_centre(&with.projection, cell), letter.x, letter.y),
                         0.075, terrain_key_find(page->key, fp_map_cells(map)[i]));
        write_edges_and_height(&with, &def, cell,
                               with.projection.grid == FP_GRID_SQUARE
                                   ? (point){-0.35, -0.25}
                                   : (point){-letter.x * 0.9, -letter.y * 0.9});
        if (page->has_answers) {
            draw_answer(&with, cell);
        }
        write_lists(&with, page->route, cell);
    }
    if (page->recording->status != FP_STATUS_IDLE) {
        draw_ends(&with, true);
    }
}
