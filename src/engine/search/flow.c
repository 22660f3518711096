/* A flow field is the search, run backward from every pose that arrives. The move that it records
 * for a pose then leads from the pose, toward a goal. */
#include "moves/occupants.h"
#include "search/search.h"

#include <footpath/flow.h>
#include <math.h>

struct fp_flow {
    fp_search *search;
    const fp_unit *unit; /* as given, without the query's obstacles */
};

fp_query fp_default_flow_query(fp_cell goal) {
    fp_query query = fp_default_query(goal, goal);
    query.avoid.nobody = query.survives_edits = true;
    return query;
}

fp_error fp_flow_create(const fp_allocator *allocator, fp_flow **flow) {
    fp_search *search = NULL;
    const fp_error error = fp_search_create_with(allocator, &search);
    if (error != FP_OK) {
        return error;
    }
    fp_flow *made = fp_allocate(&search->allocator, 1, sizeof *made);
    if (made == NULL) {
        fp_search_destroy(search);
        return FP_ERROR_MEMORY;
    }
    *made = (fp_flow){.search = search};
    *flow = made;
    return FP_OK;
}

void fp_flow_destroy(fp_flow *flow) {
    if (flow != NULL) {
        fp_search *search = flow->search;
        fp_deallocate(&search->allocator, flow);
        fp_search_destroy(search);
    }
}

fp_error fp_flow_begin(fp_flow *flow, const fp_unit *unit, const fp_query *query) {
    fp_query backward = fp_goal_default_query(query);
    backward.algorithm = FP_ALGORITHM_DIJKSTRA;
    backward.avoid = query->avoid;
    backward.nearest = query->nearest;
    backward.max_cost = query->max_cost;
    backward.survives_edits = query->survives_edits;
    flow->unit = unit;
    return fp_search_begin_toward(flow->search, unit, &backward, BACKWARD);
}

fp_status fp_flow_status(const fp_flow *flow) {
    const fp_status status = fp_search_status(flow->search);
    return status == FP_STATUS_NO_PATH ? FP_STATUS_FOUND : status;
}

fp_status fp_flow_advance(fp_flow *flow, uint64_t steps) {
    const fp_status status = flow->search->status;
    if ((status == FP_STATUS_NO_PATH || status == FP_STATUS_GOAL_BLOCKED) &&
        fp_flow_is_current(flow)) {
        fp_search_revalidate(flow->search);
    }
    fp_search_advance(flow->search, steps);
    return fp_flow_status(flow);
}

fp_status fp_flow_spend(fp_flow *flow, uint64_t *budget) {
    const uint64_t before = fp_flow_expanded(flow);
    const fp_status status = fp_flow_advance(flow, *budget);
    *budget -= fp_flow_expanded(flow) - before;
    return status;
}

uint64_t fp_flow_expanded(const fp_flow *flow) {
    return flow->search->expanded;
}

bool fp_flow_is_current(const fp_flow *flow) {
    /* A field that an edit has stopped stays stopped, even if the edit is undone. */
    const fp_status status = flow->search->status;
    return status != FP_STATUS_IDLE && status != FP_STATUS_MAP_CHANGED &&
           fp_search_is_valid(flow->search);
}

static bool is_reached(const fp_search *search, fp_pose pose) {
    return has_seen(search, pose) &&
           record_is_closed(&search->nodes, pose_index(&search->graph, pose));
}

static uint64_t price_left(const fp_search *search, fp_pose pose) {
    return record_g(&search->nodes, pose_index(&search->graph, pose), search->mode.wide);
}

static double cost_left(const fp_search *search, fp_pose pose) {
    return (double)price_left(search, pose) * search->table.tick;
}

double fp_flow_horizon(const fp_flow *flow) {
    const fp_search *search = flow->search;
    return search->expanded == 0 ? 0 : cost_left(search, unpack_pose(search->last_pose));
}

static fp_move described(const fp_search *search, transition next) {
    return next.made == MOVE_NONE ? (fp_move){.to = next.from}
                                  : fp_describe_move(&search->graph, next);
}

fp_flow_node fp_flow_at(const fp_flow *flow, fp_pose pose) {
    const fp_search *search = flow->search;
    if (!is_reached(search, pose)) {
        return (fp_flow_node){0};
    }
    return (fp_flow_node){true, cost_left(search, pose),
                          described(search, departure_from(search, pose))};
}

void fp_flow_read(const fp_flow *flow, int32_t heading, double *costs, fp_pose *next) {
    const fp_search *search = flow->search;
    const fp_map *map = flow->unit->map;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            const fp_pose pose = {{x, y}, heading};
            const size_t index = map_index(map, pose.cell);
            const bool reached = is_reached(search, pose);
            if (costs != NULL) {
                costs[index] = reached ? cost_left(search, pose) : (double)INFINITY;
            }
            if (next != NULL) {
                next[index] = reached ? fp_flow_at(flow, pose).next.to : pose;
            }
        }
    }
}

/* A move as the unit would make it now, or FP_MOVE_NONE if it is not open. */
static fp_move as_it_is_now(const move_check *check, const transition *whole) {
    if (!is_arc(whole->made)) {
        return fp_open_move(check, whole->from, whole->to);
    }
    fp_pose from = whole->from;
    for (int32_t part = 1; part <= part_count(&check->graph, whole); part++) {
        const fp_pose to = part_end(&check->graph, whole, part);
        if (!fp_move_is_open(check, from, to)) {
            return (fp_move){.to = whole->from};
        }
        from = to;
    }
    return fp_describe_move(&check->graph, *whole);
}

fp_move fp_flow_steer(const fp_flow *flow, fp_pose pose, const fp_avoid *avoid) {
    const fp_search *search = flow->search;
    if (!is_reached(search, pose) || !fp_unit_fits(flow->unit, pose)) {
        return (fp_move){.to = pose};
    }
    const transition own = departure_from(search, pose);
    if (own.made == MOVE_NONE) {
        return (fp_move){.to = pose};
    }
    move_check check;
    fp_move_check_init(&check, flow->unit, pose, avoid);
    fp_move best = as_it_is_now(&check, &own);
    if (best.kind != FP_MOVE_NONE) {
        return best;
    }
    double least = INFINITY;
    move_cursor moves = legal_moves(&search->graph, pose, FORWARD, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        if (!is_reached(search, next.to) ||
            price_left(search, next.to) >= price_left(search, pose)) {
            continue;
        }
        const fp_move other = as_it_is_now(&check, &next);
        if (other.kind != FP_MOVE_NONE && other.cost + cost_left(search, next.to) < least) {
            least = other.cost + cost_left(search, next.to);
            best = other;
        }
    }
    return best;
}

/* Stops once it has counted at least `enough` poses. */
static size_t follow(const fp_search *search, fp_pose pose, fp_pose *poses, size_t capacity,
                     size_t enough) {
    if (!is_reached(search, pose)) {
        return 0;
    }
    if (capacity > 0) {
        poses[0] = pose;
    }
    size_t length = 1;
    for (transition next = departure_from(search, pose); next.made != MOVE_NONE && length < enough;
         next = departure_from(search, next.to)) {
        for (int32_t part = 1; part <= part_count(&search->graph, &next); part++, length++) {
            if (length < capacity) {
                poses[length] = part_end(&search->graph, &next, part);
            }
        }
    }
    return length;
}

size_t fp_flow_path(const fp_flow *flow, fp_pose pose, fp_pose *poses, size_t capacity) {
    return follow(flow->search, pose, poses, capacity, SIZE_MAX);
}

size_t fp_flow_ahead(const fp_flow *flow, fp_pose pose, fp_pose *poses, size_t capacity) {
    const size_t length = follow(flow->search, pose, poses, capacity, capacity);
    return length < capacity ? length : capacity;
}
