/* Waypoints. Each pose of the path joins the list in turn, and first removes the waypoints before
 * it that a slide can pass over. So of any three in a row, the middle one has been found needed. */
#include "search/path.h"
#include "smooth/slide.h"

#include <math.h>

/* What leads to a waypoint from the one before. */
struct waypoint_note {
    double length; /* of the path's steps; 0 for a turn or a link */
    double cost;   /* of those steps, as length times terrain cost */
    int32_t run;   /* how many of them, at the end, are the run of a turn; negative in reverse */
    bool stays;    /* it may not become part of a longer slide */
};

/* Room for the whole path, which is then thinned in place. */
static bool reserve_waypoints(fp_search *search, size_t count) {
    if (count > search->waypoint_capacity) {
        const fp_allocator *allocator = &search->allocator;
        fp_deallocate(allocator, search->waypoints);
        fp_deallocate(allocator, search->waypoint_notes);
        search->waypoints = fp_allocate(allocator, count, sizeof *search->waypoints);
        search->waypoint_notes = fp_allocate(allocator, count, sizeof *search->waypoint_notes);
        search->waypoint_capacity =
            search->waypoints != NULL && search->waypoint_notes != NULL ? count : 0;
    }
    return count <= search->waypoint_capacity;
}

/* Notes how the path leads to each of its poses. */
static void read_moves(fp_search *search, fp_pose pose, size_t count) {
    const pose_graph *graph = &search->graph;
    const fp_unit *unit = graph->unit;
    for (size_t index = count - 1; index > 0;) {
        const edge arrival = arrival_at(search, pose);
        for (int32_t left = edge_parts(graph, &arrival); left > 0; left--, index--) {
            const edge part = fp_edge_part(graph, arrival, left);
            const fp_offset along = fp_grid_between(unit->map->grid, part.from.cell, part.to.cell);
            const bool steps = part.made < STEP_COUNT;
            const double length = steps ? fp_slide_length(unit->map->grid, along) : 0;
            search->waypoints[index] = part.to;
            search->waypoint_notes[index] =
                (waypoint_note){.length = length,
                                .cost = length * unit->rank_costs[rank_under(unit, part.to)],
                                .run = steps && is_arc(arrival.made) ? arc_sign(arrival.made) : 0,
                                .stays = !steps || unit->def.facing.enabled};
        }
        pose = arrival.from;
    }
    search->waypoints[0] = pose;
    search->waypoint_notes[0] = (waypoint_note){.stays = true};
}

/* Whether a slide ends with this many steps along the heading, as a turn with a run needs. */
static bool ends_with_run(const fp_unit *unit, int32_t heading, fp_offset along, int32_t run) {
    const fp_offset seen = fp_grid_turn(unit->map->grid, along, -heading);
    return run == 0 || (seen.b == 0 && seen.a / run >= 1);
}

static bool can_slide(const fp_unit *unit, fp_pose from, fp_pose to, waypoint_note replaced) {
    const fp_offset along = fp_grid_between(unit->map->grid, from.cell, to.cell);
    if (!ends_with_run(unit, to.heading, along, replaced.run)) {
        return false;
    }
    /* Steps that are no longer than the slide lie along it, so it costs what they do. */
    if (replaced.length > fp_slide_length(unit->map->grid, along) + 1e-3) {
        return fp_slide_cost(unit, from, along) <= replaced.cost * (1 + 1e-9);
    }
    /* Only a diagonal run that cuts a corner is less than a slide needs. */
    return unit->map->grid != FP_GRID_SQUARE || along.a == 0 || along.b == 0 ||
           unit->def.rules.corners == FP_CORNERS_NEVER || !isinf(fp_slide_cost(unit, from, along));
}

fp_error fp_search_smooth(fp_search *search, fp_waypoints *waypoints) {
    fp_pose end;
    if (!fp_path_end(search, &end)) {
        *waypoints = (fp_waypoints){0};
        return FP_OK;
    }
    const size_t length = fp_search_path(search, NULL, 0);
    if (!reserve_waypoints(search, length)) {
        return FP_ERROR_MEMORY;
    }
    read_moves(search, end, length);
    const fp_unit *unit = search->graph.unit;
    fp_pose *poses = search->waypoints;
    waypoint_note *notes = search->waypoint_notes;
    size_t count = 1;
    for (size_t i = 1; i < length; i++) {
        waypoint_note note = notes[i];
        while (!note.stays && !notes[count - 1].stays) {
            const waypoint_note joined = {.length = note.length + notes[count - 1].length,
                                          .cost = note.cost + notes[count - 1].cost,
                                          .run = note.run + notes[count - 1].run};
            if (!can_slide(unit, poses[count - 2], poses[i], joined)) {
                break;
            }
            note = joined;
            count--;
        }
        poses[count] = poses[i];
        notes[count++] = note;
    }
    *waypoints = (fp_waypoints){.poses = poses, .count = count};
    for (size_t i = 1; i < count; i++) {
        const fp_offset along = fp_grid_between(unit->map->grid, poses[i - 1].cell, poses[i].cell);
        waypoints->length += notes[i].length > 0 ? fp_slide_length(unit->map->grid, along) : 0;
    }
    return FP_OK;
}
