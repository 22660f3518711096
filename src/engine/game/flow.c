/* A flow field is the search, run backward from every pose that arrives. The move that it records
 * for a pose then leads from the pose, toward a goal. */
#include "game/survival.h"
#include "moves/describe.h"
#include "search/search.h"

#include <footpath/flow.h>

struct fp_flow {
    fp_search *search;
};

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
    made->search = search;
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
    backward.max_cost = query->max_cost;
    backward.survives_edits = query->survives_edits;
    return fp_search_begin_toward(flow->search, unit, &backward, BACKWARD);
}

fp_status fp_flow_status(const fp_flow *flow) {
    const fp_status status = fp_search_status(flow->search);
    return status == FP_STATUS_NO_PATH ? FP_STATUS_FOUND : status;
}

fp_status fp_flow_advance(fp_flow *flow, uint64_t steps) {
    if (flow->search->status == FP_STATUS_NO_PATH && fp_flow_is_current(flow)) {
        fp_search_catch_up(flow->search);
    }
    fp_search_advance(flow->search, steps);
    return fp_flow_status(flow);
}

uint64_t fp_flow_expanded(const fp_flow *flow) {
    return flow->search->expanded;
}

bool fp_flow_is_current(const fp_flow *flow) {
    return flow->search->status != FP_STATUS_IDLE && fp_search_is_untouched(flow->search);
}

static bool is_reached(const fp_search *search, fp_pose pose) {
    return has_seen(search, pose) &&
           record_is_closed(&search->nodes, pose_index(&search->graph, pose));
}

static edge departure_from(const fp_search *search, fp_pose pose) {
    const uint32_t index = pose_index(&search->graph, pose);
    return edge_at(&search->graph, pose, index, recorded_move(search, index), FORWARD);
}

fp_flow_node fp_flow_at(const fp_flow *flow, fp_pose pose) {
    const fp_search *search = flow->search;
    if (!is_reached(search, pose)) {
        return (fp_flow_node){0};
    }
    const edge next = departure_from(search, pose);
    const uint64_t g = record_g(&search->nodes, next.from_index, search->mode.wide);
    return (fp_flow_node){true, (double)g * search->table.tick,
                          next.made == MOVE_NONE ? (fp_move){.to = pose}
                                                 : fp_describe_move(&search->graph, next)};
}

size_t fp_flow_path(const fp_flow *flow, fp_pose pose, fp_pose *poses, size_t capacity) {
    const fp_search *search = flow->search;
    if (!is_reached(search, pose)) {
        return 0;
    }
    if (capacity > 0) {
        poses[0] = pose;
    }
    size_t length = 1;
    for (edge next = departure_from(search, pose); next.made != MOVE_NONE;
         next = departure_from(search, next.to)) {
        for (int32_t part = 1; part <= edge_parts(&search->graph, &next); part++, length++) {
            if (length < capacity) {
                poses[length] = edge_part_end(&search->graph, &next, part);
            }
        }
    }
    return length;
}
