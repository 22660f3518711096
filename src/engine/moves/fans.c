/* Scanning for jump points on hexes and with 4 moves.
 *
 * A cheapest way across open ground uses at most two neighbouring directions. Every other direction
 * leads, so one of the two always does, and the search tries only the order that takes it first.
 *
 * From a pose there are runs along its lane, and on hexes slanting back across the lanes. A ray
 * leaves each pose of a run to either side, and all that cross the lanes the same way advance
 * together, as a fan (scan.h). A run that outgrows the fan lands where it has got to, so
 * one that leads away from the goal is never finished. */
#include "moves/jumps.h"

typedef struct fan_origin {
    bool hex, columns;
    lane_place place;
    lane_scanner at;
} fan_origin;

FP_ALWAYS_INLINE uint32_t pose_at(const fan_origin *from, lane_place place) {
    return pack_pose((fp_pose){cell_at_place(from->columns, place), 0});
}

/* Ends a run or a ray that began at `start`. */
FP_ALWAYS_INLINE scan end_scan(jumper *out, const fan_origin *from, lane_place start, move step,
                               scan result, bool may_arrive) {
    const lane_place way = fan_step(from->hex, step);
    if (FP_UNLIKELY(may_arrive)) {
        result = out->limits->stop_at_goal(out->limits->context, start, way, result);
    }
    if (out->log != NULL) {
        fp_log_scan(out->log, out->graph->grid, start, way, result);
    }
    add_landing(out, pose_at(from, place_after(start, way, result.length)), step, result.found);
    return result;
}

/* Returns how many of the run's poses have rays. One at which it lands has none. */
FP_ALWAYS_INLINE int32_t run_along_lane(jumper *out, const fan_origin *from, move step) {
    const int32_t room = lane_room(from->at, step == 0);
    const scan run = end_scan(out, from, from->place, step, (scan){room, room == FAN_RUN},
                              lane_has_goal(out->limits, from->place.lane));
    return run.length - run.found;
}

FP_ALWAYS_INLINE void scan_back(jumper *out, const fan_origin *from, lane_place start,
                                lane_scanner at) {
    end_scan(out, from, start, 3, scan_back_along_lane(at), lane_has_goal(out->limits, start.lane));
}

/* The same for a run across the lanes of hexes. It scans back along each lane as it goes. */
FP_ALWAYS_INLINE int32_t run_across_lanes(jumper *out, const fan_origin *from, move step) {
    const lane_place way = fan_step(true, step);
    lane_scanner at = from->at;
    scan run = {0, false};
    while (lane_is_open(at = lane_scanner_after(at, way))) {
        const lane_place place = place_after(from->place, way, ++run.length);
        if (run.length == FAN_RUN || (FP_UNLIKELY(lane_has_goal(out->limits, place.lane)) &&
                                      step_arrives(out->limits, place, way))) {
            run.found = true;
            break;
        }
        scan_back(out, from, place, at);
    }
    end_scan(out, from, from->place, step, run, false);
    return run.length - run.found;
}

/* The bits from FAN_MIDDLE + first to FAN_MIDDLE + last. */
FP_ALWAYS_INLINE uint64_t rays_between(int32_t first, int32_t last) {
    return ((uint64_t)2 << (FAN_MIDDLE + last)) - ((uint64_t)1 << (FAN_MIDDLE + first));
}

/* The rays of a fan that could meet the goal's box. */
FP_ALWAYS_INLINE uint64_t rays_toward_goal(const scan_limits *limits, lane_place from,
                                           lane_place way) {
    const int32_t farthest =
        way.lane > 0 ? limits->goal_high.lane - from.lane : from.lane - limits->goal_low.lane;
    const int32_t nearest =
        way.lane > 0 ? limits->goal_low.lane - from.lane : from.lane - limits->goal_high.lane;
    const int32_t first =
        greater((limits->goal_low.along - from.along - way.along * farthest + 1) >> 1, -FAN_RUN);
    const int32_t last =
        lesser((limits->goal_high.along - from.along - way.along * nearest) >> 1, FAN_RUN);
    return farthest > 0 && first <= last ? rays_between(first, last) : 0;
}

/* The rays by one step: from the origin if `middle`, and from so many poses of the runs on either
 * side. On hexes the run behind crosses the lanes, so its rays join one at a time. */
FP_ALWAYS_INLINE void spread_fan(jumper *out, const fan_origin *from, move step, int32_t behind,
                                 bool middle, int32_t ahead) {
    const bool hex = from->hex;
    const uint64_t all = rays_between(-behind, ahead) ^ (uint64_t)!middle << FAN_MIDDLE;
    if (all == 0) {
        return;
    }
    const lane_place way = fan_step(hex, step);
    const uint64_t aimed = rays_toward_goal(out->limits, from->place, way);
    const uint64_t watched = out->log != NULL && !out->log->box_only ? UINT64_MAX : aimed;
    fan rays = fan_at(from->at, way, hex ? all >> FAN_MIDDLE << FAN_MIDDLE : all);
    uint64_t joining = (uint64_t)hex << FAN_MIDDLE;
    int32_t lanes = 0;
    do {
        lanes++;
        joining = joining >> 1 & all;
        const fan_ends ends = fan_advance(&rays, hex, joining);
        for (uint64_t left = ends.found | (ends.blocked & watched); left != 0; left &= left - 1) {
            const uint32_t bit = fp_trailing_zeros(left);
            const int32_t aside = (int32_t)bit - FAN_MIDDLE;
            const int32_t late = hex ? greater(-aside, 0) : 0;
            const bool found = ends.found >> bit & 1;
            const lane_place start = {from->place.along + 2 * aside + late,
                                      from->place.lane + way.lane * late};
            end_scan(out, from, start, step, (scan){lanes - late - !found, found},
                     aimed >> bit & 1);
        }
    } while (rays.rays != 0);
    if (out->log != NULL) {
        /* The runs have been logged, so the end of the foremost ray completes a box round all. */
        const lane_place foremost = {from->place.along + 2 * ahead, from->place.lane};
        out->log->box = box_with(
            out->log->box, cell_at_place(from->columns, place_after(foremost, way, lanes - 1)));
    }
}

FP_ALWAYS_INLINE landing *fans_from(jumper out, bool hex, bool columns, uint32_t packed,
                                    move arrived_by) {
    const pose_graph *graph = out.graph;
    const lane_place place =
        place_of_cell(hex ? graph->grid : FP_GRID_SQUARE, unpack_pose(packed).cell);
    const fan_origin from = {hex, columns, place, lane_scanner_at(graph, columns, place)};
    const uint32_t steps = fan_steps_to_scan(from.at, hex, arrived_by);
    const int32_t ahead = steps & 1 ? run_along_lane(&out, &from, 0) : 0;
    if (!hex) {
        const int32_t behind = steps >> 2 & 1 ? run_along_lane(&out, &from, 2) : 0;
        spread_fan(&out, &from, 1, behind, steps >> 1 & 1, ahead);
        spread_fan(&out, &from, 3, behind, steps >> 3 & 1, ahead);
        return out.next;
    }
    if (steps >> 3 & 1) {
        scan_back(&out, &from, place, from.at);
    }
    const int32_t below = steps >> 2 & 1 ? run_across_lanes(&out, &from, 2) : 0;
    spread_fan(&out, &from, 1, below, steps >> 1 & 1, ahead);
    const int32_t above = steps >> 4 & 1 ? run_across_lanes(&out, &from, 4) : 0;
    spread_fan(&out, &from, 5, above, steps >> 5 & 1, ahead);
    return out.next;
}

landing *fp_fans_from(const jumper *out, uint32_t pose, move arrived_by) {
    const bool hex = out->graph->grid != FP_GRID_SQUARE;
    const bool columns = shifts_columns(out->graph->grid);
    if (out->log != NULL) {
        return fans_from(*out, hex, columns, pose, arrived_by);
    }
    const jumper quiet = {out->graph, out->limits, out->next, NULL};
    return !hex      ? fans_from(quiet, false, false, pose, arrived_by)
           : columns ? fans_from(quiet, true, true, pose, arrived_by)
                     : fans_from(quiet, true, false, pose, arrived_by);
}
