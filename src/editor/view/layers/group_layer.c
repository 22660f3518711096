#include "layers/group_layer.h"

#include "layers/route_layer.h"

#include <level/message.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The group at the scene's moment. */
typedef struct group_scene {
    const scene *view;
    movement moving;
    const fp_group *group;
    size_t chosen; /* SIZE_MAX if none is */
    uint32_t tick; /* that is under way, or was made last */
    double share;  /* of that tick, from just above 0 to 1 */
} group_scene;

static group_scene group_scene_of(const scene *view) {
    const movement moving = editor_movement(view->ed);
    const double time = playback_time(view->ed, view->play);
    return (group_scene){view,
                         moving,
                         &moving.plan->group,
                         member_of_route(&moving.plan->group, view->ed->request.route),
                         (uint32_t)ceil(time),
                         1 - (ceil(time) - time)};
}

static rgb color_of(const group_scene *at, size_t unit) {
    return route_color(at->view->colors, at->group->routes[unit]);
}

/* Where a unit is drawn. */
typedef struct stance {
    point anchor;
    double heading;
} stance;

static stance stance_at(const scene *view, fp_pose pose) {
    return (stance){cell_centre(&view->projection, pose.cell), pose.heading};
}

static stance stance_now(const group_scene *at, size_t unit) {
    const grid_projection *projection = &at->view->projection;
    const fp_pose from = movement_pose(at->moving, unit, at->tick > 0 ? at->tick - 1 : 0);
    const fp_pose to = movement_pose(at->moving, unit, at->tick);
    const point a = cell_centre(projection, from.cell);
    const point b = cell_centre(projection, to.cell);
    return (stance){is_leap(projection->grid, from.cell, to.cell)
                        ? arch_place(projection, from.cell, to.cell, at->share)
                        : (point){a.x + (b.x - a.x) * at->share, a.y + (b.y - a.y) * at->share},
                    from.heading + turn_between(projection->grid, from, to) * at->share};
}

/* A unit's body: a disc for one cell, a block with cut corners for a box of squares, and otherwise
 * its cells. The first two are smaller than their cells, so that neighbours stand apart. */

static void draw_block(const scene *view, cell_box block, stance where, double inset,
                       figure_style style) {
    const double size = view->projection.size;
    const vertex way = heading_vector(FP_GRID_SQUARE, where.heading);
    const double left = (block.left - 0.5) * size + inset;
    const double top = (block.top - 0.5) * size + inset;
    const double right = (block.right + 0.5) * size - inset;
    const double bottom = (block.bottom + 0.5) * size - inset;
    const double cut = size * 0.14;
    vertex corners[] = {{left + cut, top},     {right - cut, top},    {right, top + cut},
                        {right, bottom - cut}, {right - cut, bottom}, {left + cut, bottom},
                        {left, bottom - cut},  {left, top + cut}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = (vertex){where.anchor.x + corners[i].x * way.x - corners[i].y * way.y,
                              where.anchor.y + corners[i].x * way.y + corners[i].y * way.x};
    }
    surface_polygon(view->target, corners, COUNT_OF(corners), style.color, style.alpha);
}

static bool may_show(const scene *view, point anchor, double cells) {
    const rect clip = view->target->clip;
    const double reach = cells * view->projection.size + 8 * view->scale;
    return anchor.x + reach >= clip.x && anchor.x - reach <= clip.x + clip.w &&
           anchor.y + reach >= clip.y && anchor.y - reach <= clip.y + clip.h;
}

/* Of a block; of any other body, its anchor. */
static point middle_now(const group_scene *at, size_t unit) {
    const fp_unit_def *def = fp_unit_definition(member_unit(at->group, unit));
    const cell_box block = at->moving.plan->blocks[member_route(at->group, unit)->unit];
    const stance where = stance_now(at, unit);
    if (at->view->projection.grid != FP_GRID_SQUARE || box_is_empty(block)) {
        return where.anchor;
    }
    const double size = at->view->projection.size;
    const vertex way = heading_vector(FP_GRID_SQUARE, shape_heading(def, where.heading));
    const point middle = {(block.left + block.right) * size / 2,
                          (block.top + block.bottom) * size / 2};
    return (point){where.anchor.x + middle.x * way.x - middle.y * way.y,
                   where.anchor.y + middle.x * way.y + middle.y * way.x};
}

/* `style.line` makes it that many pixels larger all round. */
static void draw_body(const group_scene *at, size_t unit, stance where, figure_style style) {
    const scene *view = at->view;
    const fp_unit_def *def = fp_unit_definition(member_unit(at->group, unit));
    const cell_box block = at->moving.plan->blocks[member_route(at->group, unit)->unit];
    const double size = view->projection.size;
    where.heading = shape_heading(def, where.heading);
    if (box_area(block) == 1) {
        surface_disc(view->target, vertex_of(where.anchor),
                     fmax(size * 0.42, 1.5 * view->density) + style.line, style.color, style.alpha);
    } else if (view->projection.grid == FP_GRID_SQUARE && !box_is_empty(block)) {
        draw_block(view, block, where, size * 0.08 - style.line, style);
    } else if (may_show(view, where.anchor, 2 * FP_MAX_OFFSET)) {
        draw_footprint(view->target, &view->projection, &def->shape, where.anchor, where.heading,
                       (figure_style){style.color, style.alpha, 2 * style.line});
        if (style.alpha == OPAQUE && style.line == 0 && has_room(view, SHAPE_ZOOM)) {
            draw_footprint(view->target, &view->projection, &def->shape, where.anchor,
                           where.heading,
                           (figure_style){view->colors->floor, 0, line_width(view, 0.08, 1)});
        }
    }
}

/* The number that its name begins with, or its last word if that is short, or its first letter. */
static fp_message label_of(const char *name) {
    const char *space = strrchr(name, ' ');
    const char *word = space != NULL ? space + 1 : name;
    fp_message label = {""};
    const size_t digits = strspn(name, "0123456789");
    if (digits > 0) {
        fp_message_add(&label, "%.*s", digits <= 4 ? (int)digits : 0, name);
    } else if (strlen(word) <= 3) {
        fp_message_add(&label, "%s", word);
    } else {
        fp_message_add(&label, "%.*s", (int)fp_utf8_length(name), name);
    }
    return label;
}

/* `rim` is 0 for none. */
static void draw_member(const group_scene *at, size_t unit, rgb rim) {
    const scene *view = at->view;
    const fp_unit_def *def = fp_unit_definition(member_unit(at->group, unit));
    const stance where = stance_now(at, unit);
    const double width = line_width(view, 0.07, 1.5);
    if (!may_show(view, where.anchor, 2 * FP_MAX_OFFSET)) {
        return;
    }
    if (rim != 0) {
        draw_body(at, unit, where, (figure_style){rim, OPAQUE, 2.2 * width});
        draw_body(at, unit, where, (figure_style){view->colors->floor, OPAQUE, 0.6 * width});
    }
    draw_body(at, unit, where, (figure_style){color_of(at, unit), OPAQUE, 0});
    const point middle = middle_now(at, unit);
    if (!has_room(view, MARK_ROOM) || !may_show(view, middle, FP_MAX_OFFSET)) {
        return;
    }
    const double size = view->projection.size;
    if (def->facing.enabled) {
        const point front =
            heading_handle_place(&view->projection, def, where.anchor, where.heading);
        const vertex way = heading_vector(view->projection.grid, where.heading);
        draw_arrow(view->target,
                   (vertex){front.x - way.x * size * 0.14, front.y - way.y * size * 0.14}, way,
                   size * 0.22, 0xFFFFFF);
    }
    const fp_message label = label_of(member_route(at->group, unit)->name);
    const int height =
        (int)fmin(size * fmin(0.5, 1.15 / fmax((double)strlen(label.text), 1)), 22 * view->scale);
    if (height >= greater(view->least_text, (int)(8 * view->density))) {
        draw_centred(view, middle, (lettering){.size = height, .bold = true}, 0xFFFFFF, label.text);
    }
}

/* What lies on the ground. */

static void draw_waiting_places(const group_scene *at) {
    const scene *view = at->view;
    const waiting_places *waits = &at->moving.plan->waits;
    for (size_t i = 0; i < waits->count; i++) {
        const waiting_place *place = &waits->items[i];
        const double share = 0.2 + 0.8 * sqrt((double)place->ticks / waits->most_ticks);
        if (is_visible(view, place->cell)) {
            fill_cell(view->target, &view->projection, cell_centre(&view->projection, place->cell),
                      0, view->colors->repair, (uint32_t)(share * MOST_WAITING_ALPHA));
        }
    }
}

static void draw_way(const group_scene *at, size_t unit, double width, rgb color) {
    pose_list way = {.count = (size_t)movement_arrival(at->moving, unit) + 1};
    way.poses = malloc(way.count * sizeof *way.poses);
    if (way.poses != NULL) {
        for (uint32_t tick = 0; tick < way.count; tick++) {
            way.poses[tick] = movement_pose(at->moving, unit, tick);
        }
        draw_path_with_links(at->view, &way, width, color);
    }
    free(way.poses);
}

/* Where the unit ends, or without a way, its route's goal. */
static void draw_destination(const group_scene *at, size_t unit) {
    const fp_route *route = member_route(at->group, unit);
    const uint32_t arrival = movement_arrival(at->moving, unit);
    const bool goes = arrival > 0 || (!at->moving.alone && has_plan(at->moving.plan));
    const fp_pose end =
        goes ? movement_pose(at->moving, unit, arrival)
             : (fp_pose){route->goal,
                         route->has_goal_heading ? route->goal_heading : route->start.heading};
    if (!goes || at->tick <= arrival) {
        draw_body(at, unit, stance_at(at->view, end), (figure_style){color_of(at, unit), 56, 0});
    }
}

void draw_group_ways(const scene *view) {
    const group_scene at = group_scene_of(view);
    /* The pale destinations would pass for the shading. */
    const bool shades =
        has_layer(view->layers, LAYER_WAITS) && !at.moving.alone && has_plan(at.moving.plan);
    if (shades) {
        draw_waiting_places(&at);
    }
    for (size_t unit = 0; !shades && unit < at.group->count; unit++) {
        draw_destination(&at, unit);
    }
    for (size_t unit = 0; has_layer(view->layers, LAYER_ROUTES) && unit < at.group->count &&
                          unit < MOST_ROUTES_DRAWN;
         unit++) {
        draw_way(&at, unit, line_width(view, 0.05, 1.2), color_of(&at, unit));
    }
    if (at.chosen != SIZE_MAX && has_layer(view->layers, LAYER_PATH)) {
        draw_way(&at, at.chosen, line_width(view, 0.13, 2.2), color_of(&at, at.chosen));
    }
}

/* What lies over the units. */

/* A disc at each place where the chosen unit waits, with the number of ticks. */
static void draw_chosen_waits(const group_scene *at) {
    const scene *view = at->view;
    const double radius =
        fmin(fmax(view->projection.size * 0.27, 4 * view->scale), 13 * view->scale);
    const uint32_t arrival = movement_arrival(at->moving, at->chosen);
    uint32_t waited = 0;
    for (uint32_t tick = 1; tick <= arrival; tick++) {
        if (movement_waits(at->moving, at->chosen, tick)) {
            waited++;
        } else if (waited > 0) {
            const point centre =
                stance_at(view, movement_pose(at->moving, at->chosen, tick - 1)).anchor;
            short_text number;
            snprintf(number.text, sizeof number.text, "%u", waited);
            surface_disc(view->target, vertex_of(centre), radius + view->density, 0xFFFFFF, OPAQUE);
            surface_disc(view->target, vertex_of(centre), radius, view->colors->ink, OPAQUE);
            if (radius * 1.3 >= greater(view->least_text, (int)(8 * view->density))) {
                draw_centred(view, centre, (lettering){.size = (int)(radius * 1.3), .bold = true},
                             0xFFFFFF, number.text);
            }
            waited = 0;
        }
    }
}

static void draw_pointer_to(const group_scene *at, size_t other) {
    const scene *view = at->view;
    const point from = middle_now(at, at->chosen);
    const point to = middle_now(at, other);
    const double length = fmax(pixels_between(from, to), 1);
    const vertex way = {(to.x - from.x) / length, (to.y - from.y) / length};
    const double gap = fmin(view->projection.size * 0.3, length / 4);
    const double width = line_width(view, 0.07, 1.6);
    const vertex tip = {to.x - way.x * gap, to.y - way.y * gap};
    surface_line(view->target, (vertex){from.x + way.x * gap, from.y + way.y * gap},
                 (vertex){tip.x - way.x * 3 * width, tip.y - way.y * 3 * width}, width,
                 view->colors->ink);
    draw_arrow(view->target, tip, way, 4 * width, view->colors->ink);
}

/* A disc with a cross if `is_pressing`, and otherwise only a small cross. */
static void draw_trouble(const scene *view, fp_cell cell, bool is_pressing) {
    if (!is_visible(view, cell)) {
        return;
    }
    const vertex centre = vertex_of(cell_centre(&view->projection, cell));
    const double radius =
        fmin(fmax(view->projection.size * 0.36, 5 * view->scale), 16 * view->scale);
    if (is_pressing) {
        surface_disc(view->target, centre, radius + view->density, 0xFFFFFF, OPAQUE);
        surface_disc(view->target, centre, radius, view->colors->goal, OPAQUE);
    }
    draw_cross(view->target, centre, radius * 0.42, radius * 0.22,
               is_pressing ? 0xFFFFFF : view->colors->goal);
}

/* This tick's, or else all, of which a large number is only sampled. Many on one cell are mostly
 * drawn once. */
static void draw_collisions(const group_scene *at, bool of_this_tick) {
    enum { REMEMBERED = 64, MOST_DRAWN = 5000 };
    const lone_ways *ways = &at->moving.plan->alone;
    uint64_t drawn[REMEMBERED][REMEMBERED / 8] = {{0}};
    const size_t first = of_this_tick ? first_collision_from(ways, at->tick) : 0;
    const size_t end =
        of_this_tick ? first_collision_from(ways, at->tick + 1) : ways->collision_count;
    const size_t stride = (end - first) / MOST_DRAWN + 1;
    for (size_t i = first; at->moving.alone && ways->is_whole && i < end; i += stride) {
        const collision *met = &ways->collisions[i];
        const uint32_t x = (uint32_t)met->place.x;
        const uint32_t y = (uint32_t)met->place.y;
        uint64_t *last = &drawn[y % REMEMBERED][x % (REMEMBERED / 8)];
        const uint64_t key = ((uint64_t)y << 32 | x) + 1;
        if (*last != key) {
            *last = key;
            draw_trouble(at->view, met->place, of_this_tick);
        }
    }
}

void draw_group_units(const scene *view) {
    enum { FEW = 4 };
    const group_scene at = group_scene_of(view);
    const bool follows = at.chosen != SIZE_MAX && has_layer(view->layers, LAYER_PATH);
    draw_collisions(&at, false);
    if (follows) {
        draw_chosen_waits(&at);
    }
    for (size_t unit = 0; unit < at.group->count; unit++) {
        if (!follows || unit != at.chosen) {
            draw_member(&at, unit, member_is_stuck(at.moving, unit) ? view->colors->goal : 0);
        }
    }
    if (follows) {
        draw_member(&at, at.chosen,
                    member_is_stuck(at.moving, at.chosen) ? view->colors->goal : view->colors->ink);
        const size_t other =
            at.moving.alone ? SIZE_MAX : fp_plan_waits_for(at.group->plan, at.chosen, at.tick);
        if (other != SIZE_MAX) {
            draw_pointer_to(&at, other);
        }
    }
    if (has_layer(view->layers, LAYER_PATH)) {
        draw_units(view);
    }
    draw_collisions(&at, true);
    for (size_t unit = 0; unit < at.group->count; unit++) {
        if (member_is_stuck(at.moving, unit)) {
            draw_trouble(view, fp_plan_unit_at(at.group->plan, unit).place,
                         unit == at.chosen || at.moving.plan->summary.stuck <= FEW);
        }
    }
}
