#include "canvas/color_key.h"

#include "edits/enemies.h"
#include "layers/area_layer.h"
#include "layers/edge_layer.h"
#include "layers/group_layer.h"
#include "layers/route_layer.h"
#include "layers/search_layer.h"
#include "layers/variant_layer.h"
#include "search/narration.h"
#include "update/source.h"

#include <footpath/algorithm.h>
#include <level/edit.h>

enum { KEY_SIDE = 14, KEY_GAP = 12, RAMP_HEIGHT = 22 };

typedef enum key_shape {
    KEY_MARK,
    KEY_STOP,
    KEY_OUTLINE,
    KEY_CELL,
    KEY_STRIPES,
    KEY_CROSS,
    KEY_POINTER,
    KEY_LINE,
    KEY_HOLLOW_LINE,
    KEY_LANDMARK,
    KEY_EDGE,
    KEY_ONE_WAY,
    KEY_CLIFF
} key_shape;

/* NOLINTNEXTLINE(*.Padding): the fields are in the order in which a row of the table reads best. */
typedef struct key_item {
    bool shown;
    const char *label;
    key_shape shape;
    mark_style style;
    const char *tip;
} key_item;

static void draw_key(ui *gui, const theme *colors, rect row, const key_item *key) {
    ui_tip(gui, row, key->tip);
    const rect box = {row.x + 1, row.y + (COLOR_KEY_ROW - KEY_SIDE) / 2, KEY_SIDE, KEY_SIDE};
    const vertex centre = {(box.x + KEY_SIDE / 2.0) * gui->scale,
                           (box.y + KEY_SIDE / 2.0) * gui->scale};
    const double radius = KEY_SIDE / 2.0 * gui->scale;
    if (key->shape == KEY_MARK) {
        surface_disc(&gui->target, centre, radius + gui->scale, colors->floor, OPAQUE);
        surface_disc(&gui->target, centre, radius, key->style.rim, OPAQUE);
        surface_disc(&gui->target, centre, radius - key->style.rim_width * 40 * gui->scale,
                     key->style.fill, OPAQUE);
    } else if (key->shape == KEY_STOP) {
        surface_disc(&gui->target, centre, radius + gui->scale, key->style.fill, OPAQUE);
        ui_text(gui, box, TEXT_HEADING, ALIGN_CENTRE, 0xFFFFFF, "1");
    } else if (key->shape == KEY_LANDMARK) {
        draw_landmark(&gui->target, centre, radius + gui->scale, key->style.fill);
    } else {
        ui_box(gui, box,
               key->shape == KEY_OUTLINE || key->shape == KEY_CELL ? key->style.fill
                                                                   : colors->floor);
    }
    const vertex left = {centre.x - radius * 0.5, centre.y};
    const vertex right = {centre.x + radius * 0.5, centre.y};
    if (key->shape == KEY_OUTLINE) {
        ui_box(gui, inset(box, 3, 3), colors->floor);
    } else if (key->shape == KEY_CROSS) {
        draw_cross(&gui->target, centre, radius * 0.4, gui->scale, key->style.fill);
    } else if (key->shape == KEY_STRIPES) {
        draw_stripes(&gui->target, centre, 2 * radius, key->style.fill);
    } else if (key->shape == KEY_LINE) {
        surface_line(&gui->target, left, right, 2 * gui->scale, key->style.fill);
    } else if (key->shape == KEY_HOLLOW_LINE) {
        surface_line(&gui->target, left, right, 6 * gui->scale, key->style.fill);
        surface_line(&gui->target, left, right, 2 * gui->scale, 0xFFFFFF);
    } else if (key->shape == KEY_EDGE) {
        surface_line(&gui->target, left, right, 3 * gui->scale, key->style.fill);
    } else if (key->shape == KEY_ONE_WAY || key->shape == KEY_CLIFF) {
        draw_edge_sample(&gui->target, centre, 2 * radius, key->shape == KEY_CLIFF,
                         key->style.fill);
    } else if (key->shape == KEY_POINTER) {
        draw_arrow(&gui->target, (vertex){centre.x + radius * 0.6, centre.y}, (vertex){1, 0},
                   radius, key->style.fill);
    }
    cut_left(&row, KEY_SIDE + 6);
    ui_text(gui, row, TEXT_SMALL, ALIGN_LEFT, gui->colors.text, key->label);
}

static void draw_ramp(ui *gui, const theme *colors, const color_source *source, rect area) {
    if (source->input.surveyed != NULL && source->input.surveyed->is_refused) {
        ui_paragraph(gui, &area, TEXT_SMALL, gui->colors.bad,
                     "There is no flow field for points, allies or danger.");
        return;
    }
    ui_paragraph(gui, &area, TEXT_SMALL, gui->colors.text, source->shading->meaning);
    const short_text lowest = cost_text(source->lowest);
    const short_text highest = cost_text(source->highest);
    ui_text(gui, cut_left(&area, ui_text_width(gui, TEXT_SMALL, lowest.text) + 6), TEXT_SMALL,
            ALIGN_LEFT, gui->colors.dim, lowest.text);
    ui_text(gui, cut_right(&area, ui_text_width(gui, TEXT_SMALL, highest.text) + 6), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.dim, highest.text);
    for (int x = 0; x < area.w; x++) {
        ui_fill(gui, (rect){area.x + x, area.y + 5, 1, 12}, ramp_color(colors, (double)x / area.w));
    }
}

static int lay_out_keys(ui *gui, const theme *colors, const key_item *keys, size_t count, rect area,
                        bool draws) {
    int x = 0;
    int rows = 0;
    for (size_t i = 0; i < count; i++) {
        const int width = KEY_SIDE + 7 + ui_text_width(gui, TEXT_SMALL, keys[i].label);
        if (!keys[i].shown) {
            continue;
        }
        if (rows == 0 || x + width > area.w) {
            x = 0;
            rows++;
        }
        if (draws) {
            draw_key(gui, colors,
                     (rect){area.x + x, area.y + (rows - 1) * COLOR_KEY_ROW, width, COLOR_KEY_ROW},
                     &keys[i]);
        }
        x += width + KEY_GAP;
    }
    return rows * COLOR_KEY_ROW;
}

static bool has_links_for_others(const editor *ed) {
    bool found = false;
    for (size_t i = 0; i < ed->doc.level->link_count && !found; i++) {
        found = !fp_link_is_for(&ed->doc.level->links[i], pane_unit(ed, ed->active_pane));
    }
    return found;
}

enum { MOST_EDGE_KEYS = 10 };

/* The kinds of edge that the map has, as many as there is room for, and its heights. */
static size_t add_edge_keys(key_item keys[MOST_EDGE_KEYS], const theme *colors, const editor *ed,
                            layer_set layers) {
    const fp_level *level = ed->doc.level;
    const fp_map *map = level->map;
    const edge_inks inks = edge_inks_of(colors, level, editor_shows_art(ed, layers));
    const fp_unit_def unit = fp_level_unit_def(level, climbing_unit(ed, ed->active_pane));
    size_t count = 0;
    for (size_t i = 0; i <= level->edge_terrain_count && count < MOST_EDGE_KEYS - 3; i++) {
        const uint8_t kind = i == 0 ? FP_WALL : level->edge_terrains[i - 1].kind;
        if (fp_map_edge_count(map, kind) > 0) {
            keys[count++] =
                (key_item){true,
                           i == 0 ? "Thin wall" : fp_level_edge_name(level, kind),
                           unit.edge_costs[kind] == FP_SHUT ? KEY_EDGE : KEY_HOLLOW_LINE,
                           {.fill = inks.kinds[kind]},
                           "An edge between two cells. The chosen unit can cross a hollow one."};
        }
    }
    keys[count++] = (key_item){may_have_one_way_edges(map),
                               "One way",
                               KEY_ONE_WAY,
                               {.fill = inks.kinds[FP_WALL]},
                               "The chevron points the way that is free, or cheaper"};
    keys[count++] = (key_item){fp_map_has_heights(map),
                               "Higher ground",
                               KEY_CELL,
                               {.fill = raised_color(colors->floor, 6)},
                               "The darker, the higher"};
    keys[count++] =
        (key_item){fp_map_has_heights(map) && lesser(unit.climb, unit.drop) < FP_MAX_HEIGHT,
                   "Cliff",
                   KEY_CLIFF,
                   {.fill = inks.cliff},
                   "Too steep for the chosen unit. The teeth point downhill."};
    return count;
}

enum { MOST_VARIANT_KEYS = 10 };

/* What bidirectional A*, Theta* and jump point search add, if any pane shows them. */
static size_t add_variant_keys(key_item keys[MOST_VARIANT_KEYS], const theme *colors,
                               const editor *ed, search_moment moment, layer_set layers) {
    bool two_way = false;
    bool slides = false;
    bool scans = false;
    for (size_t pane = 0; pane < ed->pane_count && has_layer(layers, LAYER_SEARCH); pane++) {
        two_way |= recording_backward(editor_recording(ed, pane)) != NULL;
        slides |= editor_recording(ed, pane)->slides;
        scans |= !moment.ended &&
                 fp_algorithm_describe(editor_recording(ed, pane)->query.algorithm)->jumps;
    }
    const bool tests = slides && !moment.ended;
    const key_item all[] = {
        {two_way, "Open from goal", KEY_MARK, backward_mark_style(colors, ROLE_OPEN),
         "The same for the search that goes backward from the goal"},
        {two_way, "Closed from goal", KEY_MARK, backward_mark_style(colors, ROLE_CLOSED),
         "A cell that both searches have reached has the other’s colour as a dot"},
        {two_way,
         "Where they meet",
         KEY_OUTLINE,
         {.fill = colors->meeting},
         "The two halves of the best path join here"},
        {two_way && !moment.ended,
         "Best so far",
         KEY_EDGE,
         {.fill = colors->meeting},
         "The cheapest path through any cell at which they have met"},
        {scans,
         "Scanned",
         KEY_LINE,
         {.fill = scan_color(colors)},
         "A line along which this step looked for a corner"},
        {scans,
         "Jump",
         KEY_EDGE,
         {.fill = colors->ink},
         "The way to a jump point that this step found"},
        {slides,
         "Line to parent",
         KEY_LINE,
         {.fill = parent_line_color(colors)},
         "A parent may be any cell from which the whole unit can slide here"},
        {tests,
         "Clear",
         KEY_EDGE,
         {.fill = slide_test_color(colors, FP_SLIDE_TAKEN)},
         "A line that this step tested, and took"},
        {tests,
         "Not clear",
         KEY_EDGE,
         {.fill = slide_test_color(colors, FP_SLIDE_BLOCKED)},
         "A line that this step tested, on which the unit would touch something"},
        {tests && ed->doc.level->terrain_count + ed->doc.level->edge_terrain_count > 0,
         "No cheaper",
         KEY_EDGE,
         {.fill = slide_test_color(colors, FP_SLIDE_NO_CHEAPER)},
         "A line that this step tested, which is clear but costs too much"}};
    memcpy(keys, all, sizeof all);
    return COUNT_OF(all);
}

enum { MOST_AREA_KEYS = 11 };

static size_t add_area_keys(key_item keys[MOST_AREA_KEYS], const theme *colors, const editor *ed,
                            layer_set layers, mark_style unit) {
    /* Of a long list, only the first are looked at. */
    enum { MOST_TRIED = 32 };
    const fp_route *route = editor_route(ed);
    if (route == NULL) {
        return 0;
    }
    size_t enemies = 0;
    for (size_t i = 0; i < route->blocked_count && i < MOST_TRIED; i++) {
        enemies += is_enemy(ed->doc.level, route, route->blocked[i]);
    }
    const bool rounds = ed->doc.level->units[pane_unit(ed, ed->active_pane)].points > 0;
    const bool range = rounds && has_layer(layers, LAYER_RANGE);
    const key_item all[MOST_AREA_KEYS] = {
        {rounds && has_layer(layers, LAYER_PATH), "End of a round", KEY_STOP, unit,
         "Where the unit stands when that round is over"},
        {range,
         "Round 1",
         KEY_CELL,
         {.fill = mix(colors->floor, colors->range, round_alpha(1))},
         "The unit can get here in its first round. Point at a cell to see the way."},
        {range,
         "2",
         KEY_CELL,
         {.fill = mix(colors->floor, colors->range, round_alpha(2))},
         "The unit can get here in its second round"},
        {range,
         "3",
         KEY_CELL,
         {.fill = mix(colors->floor, colors->range, round_alpha(3))},
         "The unit can get here in its third round"},
        {range && route->pass_count > 0,
         "Cannot stop",
         KEY_OUTLINE,
         {.fill = colors->range},
         "The unit can get here, but would stand on an ally"},
        {route->range > 0,
         route->sight ? "Sees the goal" : "Near enough",
         KEY_CELL,
         {.fill = mix(colors->floor, colors->goal, 70)},
         "The unit arrives when it reaches any of these cells"},
        {route->blocked_count > enemies,
         "Blocked",
         KEY_MARK,
         {.fill = colors->goal, .rim = colors->goal},
         "Impassable for this route alone"},
        {enemies > 0,
         "Enemy",
         KEY_MARK,
         {.fill = colors->enemy, .rim = colors->enemy},
         "It blocks its own cell, and halts the unit in those next to it"},
        {route->halt_count > 0,
         "Halts",
         KEY_STRIPES,
         {.fill = colors->enemy},
         "A step onto it spends all the points that are left, as in a zone of control"},
        {route->pass_count > 0,
         "Ally",
         KEY_MARK,
         {.fill = colors->ally, .rim = colors->ally},
         "The unit may pass it, but not stop on it"},
        {route->extra_count > 0,
         "Danger",
         KEY_CELL,
         {.fill = mix(colors->floor, colors->danger, DANGER_ALPHA)},
         "A step onto it costs this much more"}};
    memcpy(keys, all, sizeof all);
    return COUNT_OF(all);
}

enum { MOST_GROUP_KEYS = 7 };

static size_t add_group_keys(key_item keys[MOST_GROUP_KEYS], const theme *colors, const editor *ed,
                             layer_set layers) {
    const movement moving = editor_movement(ed);
    const bool planned = !moving.alone && has_plan(moving.plan);
    const bool follows = has_layer(layers, LAYER_PATH);
    const rgb color = route_color(colors, ed->request.route);
    const key_item all[MOST_GROUP_KEYS] = {
        {!planned || !has_layer(layers, LAYER_WAITS),
         "Where a unit ends",
         KEY_CELL,
         {.fill = mix(colors->floor, color, 56)},
         "Each unit has a colour of its own, and is pale where it will end"},
        {follows,
         "Chosen, and its way",
         KEY_MARK,
         {.fill = color, .rim = colors->ink, .rim_width = 0.05},
         "Click a unit to see its way"},
        {follows && planned,
         "It waits here",
         KEY_MARK,
         {.fill = colors->ink, .rim = colors->ink},
         "Where the chosen unit waits, and for how many ticks"},
        {follows && planned,
         "For whom",
         KEY_POINTER,
         {.fill = colors->ink},
         "While the chosen unit waits, this points at the one in its way"},
        {planned && has_layer(layers, LAYER_WAITS),
         "Waiting",
         KEY_CELL,
         {.fill = mix(colors->floor, colors->repair, MOST_WAITING_ALPHA)},
         "The darker, the longer units wait on it"},
        {moving.alone,
         "Collision",
         KEY_CROSS,
         {.fill = colors->goal},
         "Two units run into each other here. Those of this tick are larger."},
        {movement_is_stuck(moving),
         "Stuck, and where",
         KEY_OUTLINE,
         {.fill = colors->goal},
         "The units that are to blame. A cross marks the place."}};
    memcpy(keys, all, sizeof all);
    return COUNT_OF(all);
}

static bool any_pane_is_costlier(const editor *ed) {
    bool found = false;
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        found |= ed->analysis.verdicts[pane].best_path.count > 0;
    }
    return found;
}

static bool any_pane_has_landmarks(const editor *ed) {
    bool found = false;
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        found |=
            ed->request.preparations[pane] != 0 && ed->panes[pane].preparation.landmarks.count > 0;
    }
    return found;
}

/* Returns its height, which is 0 without a shading. With `area.h` 0 it only measures. */
static int lay_out_ramp(ui *gui, const theme *colors, const color_source *source, rect area) {
    if (source->shading == NULL || source->shading->value == NULL) {
        return 0;
    }
    const int height =
        RAMP_HEIGHT + ui_paragraph_height(gui, area.w, TEXT_SMALL, source->shading->meaning);
    if (area.h > 0) {
        draw_ramp(gui, colors, source, cut_top(&area, height));
    }
    return height;
}

/* Returns the height that the key takes. With `area.h` 0 it only measures. */
static int lay_out_color_key(ui *gui, const theme *colors, const editor *ed, search_moment moment,
                             layer_set layers, const color_source *source, rect area) {
    const fp_explanation *why = &ed->analysis.diagnosed.why;
    const bool together = ed->request.together;
    const bool search = has_layer(layers, LAYER_SEARCH) && !together;
    const bool path = has_layer(layers, LAYER_PATH) && !together;
    const bool failed = moment.ended && why->reachable != NULL;
    const mark_style unit = {
        .fill = route_color(colors, has_layer(layers, LAYER_ROUTES) ? ed->request.route : 0)};
    const key_item keys[] = {
        {search, "Open", KEY_MARK, mark_style_of(colors, ROLE_OPEN),
         "Reached, and waiting to be taken"},
        {search, failed ? "It can get here" : "Closed", KEY_MARK,
         mark_style_of(colors, ROLE_CLOSED), "Taken: the search has looked at its neighbours"},
        {search && !moment.ended, "Just taken", KEY_MARK, mark_style_of(colors, ROLE_JUST_CLOSED),
         "The cell that this step closed"},
        {search && !moment.ended, "Just opened", KEY_MARK, mark_style_of(colors, ROLE_JUST_OPENED),
         "What this step opened, or found a cheaper way to"},
        {path && (!failed || has_layer(layers, LAYER_PARTIAL)),
         failed ? "Nearest it gets" : "The unit and its way", KEY_OUTLINE, unit,
         "The line follows the cell with the dot in the unit’s footprint"},
        {path && moment.ended && moment.recording->path.count > 0,
         "Ground it covers",
         KEY_CELL,
         {.fill = colors->swept},
         "Every cell that the unit passes over"},
        {path && moment.ended && moment.recording->reverse_moves > 0, "In reverse", KEY_HOLLOW_LINE,
         unit, "Where the unit goes backward"},
        {path && moment.ended && any_pane_is_costlier(ed),
         "A cheapest path",
         KEY_CELL,
         {.fill = colors->start},
         "The line that a search has missed"},
        {search && moment.recording->planes > 1,
         "Which way it faces",
         KEY_POINTER,
         {.fill = colors->closed_mark},
         "Each direction in a cell is opened and closed on its own"},
        {path && moment.ended && has_layer(layers, LAYER_SMOOTH) &&
             moment.recording->smoothed.count > 0 && !moment.recording->slides &&
             !fp_unit_definition(moment.recording->unit)->facing.enabled,
         "Smoothed",
         KEY_LINE,
         {.fill = colors->ink},
         "Straight lines along which the whole unit can slide"},
        {search && any_pane_has_landmarks(ed),
         "Landmark",
         KEY_LANDMARK,
         {.fill = colors->landmark},
         "The true cost between it and every cell was worked out beforehand"},
        {ed->doc.level->link_count > 0,
         "Link",
         KEY_POINTER,
         {.fill = colors->link},
         "Takes a unit from one cell to another"},
        {has_links_for_others(ed),
         "For other units",
         KEY_POINTER,
         {.fill = others_link_color(colors)},
         "A link that this unit may not take"},
        {moment.ended && (why->has_gap || blames_a_move(why)),
         "Where it sticks",
         KEY_OUTLINE,
         {.fill = colors->goal},
         "The first place on the way where the unit does not fit, or cannot go on"},
        {moment.ended && why->clear.count > 0,
         "Cell to clear",
         KEY_CELL,
         {.fill = colors->repair},
         "Making these floor opens a path"},
        {moment.ended && why->clear_edges.count > 0,
         "Edge to open",
         KEY_EDGE,
         {.fill = colors->repair},
         "Opening these, with stairs where it is steep, makes a path"},
        {has_layer(layers, LAYER_FITS) && !together,
         "Does not fit",
         KEY_CROSS,
         {.fill = colors->ink},
         "The unit cannot stand with its dot here"}};
    const bool draws = area.h > 0;
    const int ramp = lay_out_ramp(gui, colors, source, area);
    cut_top(&area, ramp);
    key_item
        all[COUNT_OF(keys) + MOST_VARIANT_KEYS + MOST_AREA_KEYS + MOST_EDGE_KEYS + MOST_GROUP_KEYS];
    memcpy(all, keys, sizeof keys);
    size_t count =
        COUNT_OF(keys) + add_variant_keys(&all[COUNT_OF(keys)], colors, ed, moment, layers);
    count += together ? add_group_keys(&all[count], colors, ed, layers) : 0;
    count += add_area_keys(&all[count], colors, ed, layers, unit);
    count += add_edge_keys(&all[count], colors, ed, layers);
    return ramp + lay_out_keys(gui, colors, all, count, area, draws);
}

void draw_color_key(ui *gui, const theme *colors, const editor *ed, search_moment moment,
                    layer_set layers, const color_source *source, rect area) {
    lay_out_color_key(gui, colors, ed, moment, layers, source, area);
}

int color_key_height(ui *gui, const theme *colors, const editor *ed, search_moment moment,
                     layer_set layers, const color_source *source, int width) {
    return lay_out_color_key(gui, colors, ed, moment, layers, source, (rect){.w = width});
}
