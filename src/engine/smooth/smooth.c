/* Waypoints. Each pose of the path joins the list in turn, and first removes the waypoints before
 * it that a slide can pass over. So of any three in a row, the middle one has been found needed. */
#include "search/path.h"
#include "smooth/slide.h"

#include <math.h>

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
            search->waypoints[index] = part.to;
            search->waypoint_notes[index] = (waypoint_note){
                .cost = fp_slide_length(unit->map->grid, along) *
                        unit->rank_costs[rank_under(unit, part.to)],
                .steps = part.made < STEP_COUNT,
                /* The steps before a turn that needs a run are part of that turn. */
                .stays =
                    part.made >= STEP_COUNT || is_arc(arrival.made) || unit->def.facing.enabled};
        }
        pose = arrival.from;
    }
    search->waypoints[0] = pose;
    search->waypoint_notes[0] = (waypoint_note){.stays = true};
}

/* Whether this many steps lead all in one direction, so that they are the slide. */
static bool is_one_run(const fp_unit *unit, fp_offset along, int32_t steps) {
    const bool square = unit->map->grid == FP_GRID_SQUARE;
    const bool in_line =
        along.a == 0 || along.b == 0 || along.a == -along.b || (square && along.a == along.b);
    return in_line && fp_grid_ring(unit->map->grid, along) == steps;
}

static bool can_slide(const fp_unit *unit, fp_pose from, fp_pose to, waypoint_note replaced) {
    const fp_offset along = fp_grid_between(unit->map->grid, from.cell, to.cell);
    if (!is_one_run(unit, along, replaced.steps)) {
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
            const waypoint_note joined = {.cost = note.cost + notes[count - 1].cost,
                                          .steps = note.steps + notes[count - 1].steps};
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
        waypoints->length += notes[i].steps > 0 ? fp_slide_length(unit->map->grid, along) : 0;
    }
    return FP_OK;
}
