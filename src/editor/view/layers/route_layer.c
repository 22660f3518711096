#include "layers/route_layer.h"

#include "edits/map.h"
#include "edits/routes.h"
#include "layers/variant_layer.h"
#include "search/narration.h"
#include "tools/place_tools.h"
#include "update/source.h"

#include <formats/places.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Links, as arrows. Those that this unit may not take are grey. */

/* From a cell's centre to the end of an arrow, as a share of its size. */
static const double end_gap = 0.3;

static bool is_selected(const scene *view, const fp_link *link) {
    return view->follows_pointer && link == editor_link(view->ed);
}

static bool is_to_blame(const scene *view, const fp_link *link) {
    const fp_explanation *why = explanation_shown(view);
    return why != NULL &&
           (why->cause == FP_CAUSE_ONE_WAY_LINK || why->cause == FP_CAUSE_OTHERS_LINK) &&
           why->link == (size_t)(link - view->unit.links);
}

rgb others_link_color(const theme *colors) {
    return mix(colors->floor, colors->ink, 130);
}

static rgb link_color(const scene *view, const fp_link *link) {
    return is_selected(view, link)               ? view->colors->window.accent
           : is_to_blame(view, link)             ? view->colors->goal
           : fp_link_is_for(link, view->unit.id) ? view->colors->link
                                                 : others_link_color(view->colors);
}

static bool may_show(const scene *view, const fp_link *link) {
    const cell_box box = box_between(link->from, link->to);
    const cell_box arch = {box.left - 2, box.top - 2, box.right + 2, box.bottom + 2};
    return !box_is_empty(box_overlap(arch, view->visible));
}

static void draw_link(const scene *view, const fp_link *link) {
    const double width = line_width(view, 0.06, 1.3) * (is_selected(view, link) ? 1.6 : 1);
    const double gap = view->projection.size * (end_gap + 0.1);
    if (has_room(view, 10)) {
        draw_arch(view->target, &view->projection, link->from, link->to,
                  (arch_style){0xFFFFFF, width + 2 * view->density, gap, false});
    }
    draw_arch(view->target, &view->projection, link->from, link->to,
              (arch_style){link_color(view, link), width, gap, false});
}

void draw_links(const scene *view) {
    for (size_t i = 0; i < view->unit.link_count; i++) {
        const fp_link *link = &view->unit.links[i];
        if (may_show(view, link) && !is_selected(view, link)) {
            draw_link(view, link);
        }
    }
}

/* The end at `to`: a head, or else a dot. */
static void draw_link_end(const scene *view, fp_cell from, fp_cell to, bool head, rgb color) {
    const grid_projection *projection = &view->projection;
    const double length =
        fmax(1, pixels_between(cell_centre(projection, from), cell_centre(projection, to)));
    const double size = fmin(fmax(projection->size * 0.32, 6 * view->scale), 18 * view->scale);
    const double share =
        1 - fmin(projection->size * (head ? end_gap : end_gap + 0.1) / length, 0.3);
    const point tip = arch_place(projection, from, to, share);
    const point behind = arch_place(projection, from, to, fmax(0, share - size / length));
    const double apart = pixels_between(behind, tip);
    if (!head || apart < 1e-6) {
        surface_disc(view->target, vertex_of(tip), size * 0.3 + view->density, 0xFFFFFF, OPAQUE);
        surface_disc(view->target, vertex_of(tip), size * 0.3, color, OPAQUE);
        return;
    }
    const vertex way = {(tip.x - behind.x) / apart, (tip.y - behind.y) / apart};
    const double rim = 2 * view->density;
    draw_arrow(view->target, (vertex){tip.x + way.x * rim, tip.y + way.y * rim}, way,
               size + rim * 1.3, 0xFFFFFF);
    draw_arrow(view->target, vertex_of(tip), way, size, color);
}

void draw_link_ends(const scene *view) {
    for (size_t i = 0; i < view->unit.link_count; i++) {
        const fp_link *link = &view->unit.links[i];
        if (!may_show(view, link)) {
            continue;
        }
        /* The selected link is drawn here, over any path that uses it. */
        if (is_selected(view, link)) {
            draw_link(view, link);
        }
        const rgb color = link_color(view, link);
        draw_link_end(view, link->to, link->from, link->two_way, color);
        draw_link_end(view, link->from, link->to, true, color);
        for (int end = 0; end < 2 && is_selected(view, link); end++) {
            outline_cell(view->target, &view->projection,
                         cell_centre(&view->projection, end ? link->to : link->from),
                         line_width(view, 0.07, 1.5), color);
        }
    }
}

/* The lines of paths, which lie under the search's marks: every route's, the cheapest if this
 * search missed it, and the scene's own. */

static void draw_line_of(const scene *view, const pose_list *path, rgb color) {
    draw_path_with_links(view, path, line_width(view, 0.13, 2.2), color);
}

/* Draws a white core in the line where the unit reverses, which shows even over a forward part. */
static void draw_reversing(const scene *view) {
    const fp_grid grid = view->projection.grid;
    const fp_offset behind = {-1, 0};
    for (size_t i = 1; view->unit.facing.enabled && i < view->path.count; i++) {
        const fp_pose from = view->path.poses[i - 1];
        if (same_cell(view->path.poses[i].cell,
                      fp_grid_add(grid, from.cell, fp_grid_turn(grid, behind, from.heading)))) {
            surface_line(view->target, vertex_of(cell_centre(&view->projection, from.cell)),
                         vertex_of(cell_centre(&view->projection, view->path.poses[i].cell)),
                         line_width(view, 0.13, 2.2) * 0.45, 0xFFFFFF);
        }
    }
}

static void draw_other_goals(const scene *view, const fp_route *route, bool reached, double width,
                             rgb color) {
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        const vertex goal = vertex_of(cell_centre(&view->projection, goals[i]));
        if (reached) {
            surface_disc(view->target, goal, 2.4 * width, color, OPAQUE);
            surface_disc(view->target, goal, 1.3 * width, view->colors->floor, OPAQUE);
        } else {
            draw_cross(view->target, goal, 2 * width, width, color);
        }
    }
}

static void draw_other_routes(const scene *view) {
    const fp_level *level = view->ed->doc.level;
    const analysis *work = &view->ed->analysis;
    const double width = line_width(view, 0.07, 1.6);
    for (size_t i = 0; i < level->route_count && i < work->route_count && i < MOST_ROUTES_DRAWN;
         i++) {
        const fp_route *route = &level->routes[i];
        const pose_list *path = &work->routes[i].path;
        const rgb color = route_color(view->colors, i);
        if (route == editor_route(view->ed)) {
            continue;
        }
        draw_path_with_links(view, path, width, color);
        surface_disc(view->target, vertex_of(cell_centre(&view->projection, route->start.cell)),
                     2 * width, color, OPAQUE);
        draw_other_goals(view, route, work->routes[i].status == FP_STATUS_FOUND, width, color);
    }
}

/* The unit before and after each turn, and the swing between, so that a still picture shows it. */
static void draw_turns(const scene *view) {
    const figure_style ghost = {view->path_color, 0, line_width(view, 0.03, 1)};
    const figure_style swing = {view->path_color, 18, 0};
    for (size_t i = 1; i < view->path.count; i++) {
        const fp_pose from = view->path.poses[i - 1];
        const double turn = turn_between(view->projection.grid, from, view->path.poses[i]);
        if (turn == 0 || !is_visible(view, from.cell)) {
            continue;
        }
        for (int third = 1; third < 3; third++) {
            draw_footprint(view->target, &view->projection, &view->unit.shape,
                           cell_centre(&view->projection, from.cell),
                           from.heading + turn * third / 3, swing);
        }
        draw_pose(view, from, ghost);
        draw_pose(view, view->path.poses[i], ghost);
    }
}

static bool shows_smoothed(const scene *view) {
    return (has_layer(view->layers, LAYER_SMOOTH) || view->recording->slides) && view->ended &&
           !view->unit.facing.enabled && view->path.count > 0 &&
           view->recording->smoothed.count > 0;
}

/* Each waypoint is a pose of the path. Two that are also consecutive in the path, and are not
 * neighbours, are a link's ends. */
static void draw_slides(const scene *view, double width, rgb color) {
    const fp_waypoints *smoothed = &view->recording->smoothed;
    size_t along = 0;
    for (size_t i = 1; i < smoothed->count; i++) {
        const fp_cell from = smoothed->poses[i - 1].cell;
        const fp_cell to = smoothed->poses[i].cell;
        const size_t before = along;
        while (view->unit.link_count > 0 && along + 1 < view->path.count &&
               !same_pose(view->path.poses[along], smoothed->poses[i])) {
            along++;
        }
        const vertex end = vertex_of(cell_centre(&view->projection, to));
        if (along == before + 1 && is_leap(view->projection.grid, from, to)) {
            draw_arch(view->target, &view->projection, from, to,
                      (arch_style){color, width, 0, true});
        } else {
            surface_line(view->target, vertex_of(cell_centre(&view->projection, from)), end, width,
                         color);
        }
        surface_disc(view->target, end, width * 1.2, color, OPAQUE);
    }
}

void draw_smoothed_path(const scene *view) {
    if (view->recording->slides && view->path.count > 0 && !view->ended) {
        draw_slides_to(view, recording_pose(view->recording, view->step),
                       line_width(view, 0.07, 1.8), view->path_color);
    } else if (shows_smoothed(view) && view->recording->slides) {
        draw_slides(view, line_width(view, 0.07, 2), view->path_color);
    } else if (shows_smoothed(view) && !shows_numbers(view)) {
        draw_slides(view, line_width(view, 0.1, 2), view->colors->ink);
    }
}

/* Where the search has got to. A backward one's path leads from there to the goal. */
static fp_pose path_head(const scene *view) {
    const bool forward = same_pose(view->path.poses[0], view->recording->query.start);
    return view->path.poses[forward ? view->path.count - 1 : 0];
}

void draw_paths(const scene *view) {
    if (has_layer(view->layers, LAYER_ROUTES)) {
        draw_other_routes(view);
    }
    if (view->path.count == 0) {
        return;
    }
    if (!view->ended) {
        draw_pose(view, path_head(view), (figure_style){view->path_color, 40, 0});
    } else {
        if (view->recording->planes > 1 && !view->unit.fixed_shape &&
            view->projection.size >= SHAPE_ZOOM) {
            draw_turns(view);
        }
        draw_line_of(view, &view->ed->analysis.verdicts[view->pane].best_path, view->colors->start);
    }
    /* Theta*'s own lines are drawn over the marks. */
    if (view->recording->slides && (!view->ended || shows_smoothed(view))) {
        return;
    }
    draw_line_of(view, &view->path, view->path_color);
    draw_reversing(view);
    if (shows_smoothed(view) && shows_numbers(view)) {
        draw_slides(view, line_width(view, 0.1, 2), view->colors->ink);
    }
}

/* The route's ends and the unit, as outlines with badges at their corners, and why it fails or
 * is not the cheapest. */

static double outline_width(const scene *view) {
    return line_width(view, 0.065, 1.5);
}

/* `unit` is NULL for a goal. */
static void draw_heading_handle_of(const scene *view, const fp_unit_def *unit, point anchor,
                                   double heading, rgb color) {
    if (has_room(view, SHAPE_ZOOM)) {
        draw_heading_handle(view->target, view->projection.grid,
                            heading_handle_place(&view->projection, unit, anchor, heading), heading,
                            heading_handle_size(&view->projection, view->density), color);
    }
}

static void draw_unit(const scene *view, point anchor, double heading) {
    draw_footprint(view->target, &view->projection, &view->unit.shape, anchor,
                   shape_heading(&view->unit, heading),
                   (figure_style){view->path_color, 0, outline_width(view)});
    if (view->unit.facing.enabled || (view->unit.turns && view->unit.fixed_shape)) {
        draw_heading_handle_of(view, &view->unit, anchor, heading, view->path_color);
    }
    if (view->projection.size < SHAPE_ZOOM * view->density) {
        surface_disc(view->target, vertex_of(anchor), 5 * view->scale, view->path_color, OPAQUE);
    }
}

static bool is_travelling(const scene *view) {
    return view->path.count > 1 && view->ended && view->play->travelling &&
           explanation_shown(view) == NULL;
}

/* Of a pose of the path. With Theta* it is as far along its slide as it is along that slide's
 * steps. */
static point travel_place(const scene *view, size_t index) {
    const fp_waypoints *corners = &view->recording->smoothed;
    size_t first = 0;
    for (size_t next = 1, end = 1;
         view->recording->slides && next < corners->count && end < view->path.count; end++) {
        if (!same_pose(view->path.poses[end], corners->poses[next])) {
            continue;
        }
        if (end >= index) {
            const point a = cell_centre(&view->projection, view->path.poses[first].cell);
            const point b = cell_centre(&view->projection, view->path.poses[end].cell);
            const double share = (double)(index - first) / (double)(end - first);
            return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
        }
        first = end;
        next++;
    }
    return cell_centre(&view->projection, view->path.poses[index].cell);
}

void draw_travelling_unit(const scene *view) {
    if (!is_travelling(view)) {
        return;
    }
    const pose_list *path = &view->path;
    const double along = view->play->travel * (double)(path->count - 1);
    const size_t passed = (size_t)along;
    const double share = along - (double)passed;
    const fp_pose from = path->poses[passed];
    const size_t next = passed + 1 < path->count ? passed + 1 : passed;
    const fp_pose to = path->poses[next];
    const point a = travel_place(view, passed);
    const point b = travel_place(view, next);
    const point anchor = is_leap(view->projection.grid, from.cell, to.cell)
                             ? arch_place(&view->projection, from.cell, to.cell, share)
                             : (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
    const double heading = from.heading + turn_between(view->projection.grid, from, to) * share;
    draw_footprint(view->target, &view->projection, &view->unit.shape, anchor,
                   shape_heading(&view->unit, heading), (figure_style){view->path_color, 200, 0});
    draw_unit(view, anchor, heading);
}

static void draw_end(const scene *view, const fp_shape *shape, fp_pose pose, bool start) {
    const rgb color = start ? view->colors->start : view->colors->goal;
    const badge disc = badge_place(&view->projection, (pixel_scale){view->density, view->scale},
                                   shape, pose, start);
    const double radius = fmax(disc.radius, view->least_text * 0.7);
    const vertex at = vertex_of(disc.centre);
    const point centre = cell_centre(&view->projection, pose.cell);
    draw_footprint(view->target, &view->projection, shape, centre, pose.heading,
                   (figure_style){color, 0, outline_width(view)});
    surface_disc(view->target, at, radius + view->density, 0xFFFFFF, OPAQUE);
    surface_disc(view->target, at, radius, color, OPAQUE);
    draw_centred(view, (point){at.x, at.y}, (lettering){.size = (int)(radius * 1.35), .bold = true},
                 0xFFFFFF, start ? "S" : "G");
}

static void draw_goal(const scene *view, const fp_route *route, fp_cell goal,
                      bool offers_headings) {
    static const fp_shape one_cell = {{0}};
    const point centre = cell_centre(&view->projection, goal);
    for (int32_t each = 0; offers_headings && each < fp_grid_headings(view->projection.grid);
         each++) {
        draw_heading_handle_of(view, NULL, centre, each,
                               mix(view->colors->floor, view->colors->goal, 110));
    }
    if (route->has_goal_heading) {
        draw_heading_handle_of(view, NULL, centre, route->goal_heading, view->colors->goal);
    }
    draw_end(view, &one_cell, (fp_pose){goal, 0}, false);
}

/* Under the cell, where the badges are not. */
static void draw_name(const scene *view, fp_cell cell, const char *name, rgb color) {
    fp_message text = {""};
    fp_message_add(&text, "%.24s", name);
    const lettering style = {.size = (int)(12 * view->scale), .bold = true};
    const int width =
        text_width(view->letters, style, text.text, strlen(text.text)) + style.size / 2;
    const int height = style.size * 4 / 3;
    const point centre = cell_centre(&view->projection, cell);
    const rect clip = view->target->clip;
    const int below =
        (int)(centre.y + fmax(view->projection.size / 2 + 3 * view->scale, 11 * view->scale));
    const rect tag = {clamped((int)centre.x - width / 2, clip.x, clip.x + clip.w - width),
                      lesser(below, clip.y + clip.h - height), width, height};
    surface_rounded(view->target, tag, 4 * view->scale, color, OPAQUE);
    draw_centred(view, (point){tag.x + width / 2.0, tag.y + height / 2.0}, style, 0xFFFFFF,
                 text.text);
}

/* While a start or a goal is being placed, shows the things that it can be tied to. */
static void draw_things(const scene *view) {
    enum { MOST_SHOWN = 200 };
    const editor *ed = view->ed;
    const tool *with = ed->drag.with != NULL ? ed->drag.with : ed->chosen_tool;
    if (!view->follows_pointer || !editor_has_legend(ed) ||
        (with != &start_tool && with != &goal_tool && with != &more_goals_tool)) {
        return;
    }
    const fp_import *import = ed->imported.import;
    const fp_cell origin = fp_import_cell(ed->doc.level, import, (fp_cell){0, 0});
    size_t shown = 0;
    for (const fp_thing *thing = import->things; thing && shown < MOST_SHOWN; thing = thing->next) {
        fp_cell cell;
        const bool is_on_map = fp_thing_cell(import, thing, &cell);
        cell = (fp_cell){cell.x - origin.x, cell.y - origin.y};
        if (is_on_map && is_visible(view, cell)) {
            const vertex at = vertex_of(cell_centre(&view->projection, cell));
            surface_disc(view->target, at, 4.5 * view->scale, 0xFFFFFF, OPAQUE);
            surface_disc(view->target, at, 3 * view->scale, view->colors->ink, OPAQUE);
            shown++;
        }
    }
    size_t count = 0;
    const fp_cell cell = ed->drag.with != NULL ? ed->drag.cell : ed->hover.cell;
    const char *name = ed->hover.on_map ? name_at_cell(ed, cell, &count) : NULL;
    if (name != NULL) {
        draw_name(view, cell, name, view->colors->ink);
    }
}

static void draw_names(const scene *view, const fp_route *route) {
    enum { MOST_NAMED = 50 };
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    const fp_message names = names_text(route->goal_names != NULL ? route->goal_names : "");
    for (size_t i = 0; i < count && i < route->named_goals && i < MOST_NAMED; i++) {
        size_t sharing = 0;
        const char *own =
            strchr(names.text, ',') ? name_at_cell(view->ed, goals[i], &sharing) : NULL;
        if (is_visible(view, goals[i])) {
            draw_name(view, goals[i], own != NULL ? own : names.text, view->colors->goal);
        }
    }
    if (route->start_name != NULL && is_visible(view, route->start.cell)) {
        draw_name(view, route->start.cell, route->start_name, view->colors->start);
    }
}

static void draw_ends(const scene *view, const fp_route *route) {
    const bool offers_headings = view->follows_pointer && offers_goal_headings(view->ed);
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        if (is_visible(view, goals[i])) {
            draw_goal(view, route, goals[i], offers_headings);
        }
    }
    const fp_pose start = route->start;
    if (has_heading(&view->unit)) {
        draw_heading_handle_of(view, &view->unit, cell_centre(&view->projection, start.cell),
                               start.heading, view->colors->start);
    }
    draw_end(view, &view->unit.shape,
             (fp_pose){start.cell, view->unit.fixed_shape ? 0 : start.heading}, true);
}

static void draw_crosses(const scene *view, fp_cell_list cells, rgb color) {
    const double width = line_width(view, 0.08, 1.5);
    for (size_t i = 0; i < cells.count; i++) {
        const point at = cell_centre(&view->projection, cells.cells[i]);
        if (has_room(view, 10)) {
            fill_cell(view->target, &view->projection, at, width / 2, color, OPAQUE);
            draw_cross(view->target, vertex_of(at), view->projection.size * 0.2, width, 0xFFFFFF);
        } else {
            surface_disc(view->target, vertex_of(at), 5 * view->scale, color, OPAQUE);
        }
    }
}

static void draw_explanation(const scene *view, const fp_explanation *why) {
    const theme *colors = view->colors;
    const figure_style stuck = {colors->goal, 0, outline_width(view)};
    draw_crosses(view, why->blockers, colors->goal);
    draw_crosses(view, why->clear, colors->repair);
    if (why->cause == FP_CAUSE_BLOCKED || why->cause == FP_CAUSE_ALLIES ||
        why->cause == FP_CAUSE_ON_ALLY) {
        draw_crosses(view, why->culprits, colors->goal);
    }
    if (blames_a_move(why)) {
        draw_pose(view, why->cause_pose, stuck);
    } else if (why->has_gap) {
        draw_pose(view, why->gap_to, stuck);
    } else if (why->status == FP_STATUS_START_BLOCKED) {
        draw_pose(view, view->recording->query.start, stuck);
    }
}

static void draw_overestimates(const scene *view) {
    const pose_list *poses = &view->ed->analysis.verdicts[view->pane].too_high;
    const double size = fmax(view->projection.size, 8 * view->scale);
    const bool aside = has_room(view, MARK_ROOM);
    for (size_t i = 0; i < poses->count; i += (size_t)(size / view->projection.size)) {
        const point at = cell_centre(&view->projection, poses->poses[i].cell);
        const vertex tip = {at.x + (aside ? size * 0.36 : 0), at.y - size * (aside ? 0.53 : 0.3)};
        draw_arrow(view->target, tip, (vertex){0, -1}, size * (aside ? 0.22 : 0.6),
                   view->colors->goal);
    }
}

void draw_units(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    const fp_explanation *why = explanation_shown(view);
    if (route == NULL) {
        draw_things(view);
        return;
    }
    if (why != NULL) {
        draw_explanation(view, why);
    }
    if (view->ended && has_layer(view->layers, LAYER_SEARCH)) {
        draw_overestimates(view);
    }
    if (view->path.count > 1 && !is_travelling(view)) {
        const fp_pose last = path_head(view);
        draw_unit(view, cell_centre(&view->projection, last.cell), last.heading);
    }
    draw_things(view);
    draw_names(view, route);
    draw_ends(view, route);
}
