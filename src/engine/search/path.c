#include "search/path.h"

#include <assert.h>

static size_t path_length(const fp_search *search, fp_pose pose) {
    size_t length = 1;
    while (!poses_equal(pose, search->query.start)) {
        const edge arrival = arrival_at(search, pose);
        length += (size_t)edge_parts(&arrival);
        pose = arrival.from;
    }
    return length;
}

size_t fp_path_read(const fp_search *search, fp_pose end, fp_pose *poses, move *moves,
                    size_t capacity) {
    assert(poses != NULL || capacity == 0);
    if (!has_seen(search, end)) {
        return 0;
    }
    const size_t length = path_length(search, end);
    if (capacity == 0) {
        return length;
    }
    for (size_t index = length - 1; index > 0;) {
        const edge arrival = arrival_at(search, end);
        for (int32_t part = edge_parts(&arrival); part > 0; part--, index--) {
            if (index < capacity) {
                poses[index] = edge_part_end(&arrival, part);
            }
        }
        for (int32_t part = 1; moves != NULL && part <= edge_parts(&arrival); part++) {
            if (index + (size_t)part < capacity) {
                moves[index + (size_t)part] = fp_edge_part_move(arrival, part);
            }
        }
        end = arrival.from;
    }
    poses[0] = end;
    if (moves != NULL) {
        moves[0] = MOVE_NONE;
    }
    return length;
}

size_t fp_search_path_to(const fp_search *search, fp_pose pose, fp_pose *poses, size_t capacity) {
    return fp_path_read(search, pose, poses, NULL, capacity);
}

size_t fp_search_path(const fp_search *search, fp_pose *poses, size_t capacity) {
    return search->status == FP_STATUS_FOUND
               ? fp_search_path_to(search, unpack_pose(search->last_pose), poses, capacity)
               : 0;
}

double fp_search_cost(const fp_search *search) {
    if (search->status != FP_STATUS_FOUND) {
        return 0;
    }
    fp_pose pose = unpack_pose(search->last_pose);
    /* After an edit the terrain under the path may differ, so only the search's own sum is left. */
    if (search->map_edits != search->graph.unit->map->edits) {
        return fp_search_node(search, pose).g;
    }
    double cost = 0;
    while (!poses_equal(pose, search->query.start)) {
        const edge arrival = arrival_at(search, pose);
        cost += move_cost(&search->graph, &arrival);
        pose = arrival.from;
    }
    return cost;
}
