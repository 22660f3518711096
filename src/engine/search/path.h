/* Paths, read backward from the moves that a search has recorded. */
#ifndef ENGINE_SEARCH_PATH_H
#define ENGINE_SEARCH_PATH_H

#include "search/state.h"

/* The best move yet known into a pose that has been seen. The start's leads from itself. */
FP_ALWAYS_INLINE edge arrival_at(const fp_search *search, fp_pose pose) {
    const records *nodes = &search->nodes;
    const pose_graph *graph = &search->graph;
    const uint32_t index = pose_index(graph, pose);
    if (search->mode.jumps) {
        const fp_pose parent = unpack_pose(nodes->notes[packed_record(nodes, index)]);
        return (edge){MOVE_JUMP, parent, pose, pose_index(graph, parent), index};
    }
    return edge_at(graph, pose, index, recorded_move(search, index), BACKWARD);
}

/* The last pose of the path, found or partial. False if there is none. */
bool fp_path_end(const fp_search *search, fp_pose *end);

#endif
