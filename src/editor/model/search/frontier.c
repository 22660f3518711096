/* The open list at a step, rebuilt from the marks. */
#include "search/recording.h"

#include <string.h>

bool ties_by_landmarks(const fp_query *query) {
    return query->preparation != NULL && query->ties == FP_TIES_NEWEST;
}

static bool comes_before(const search_recording *recording, const past_node *a,
                         const past_node *b) {
    if (!costs_tie(recording, a->node.f, b->node.f)) {
        return a->node.f < b->node.f;
    }
    /* The lengths of slides are rounded, so that decides among them before the rule for ties can.
     */
    if (recording->slides) {
        return a->mark.closed < b->mark.closed;
    }
    if (recording->query.ties == FP_TIES_NEAREST) {
        if (a->node.h != b->node.h) {
            return a->node.h < b->node.h;
        }
    } else if (recording->query.ties != FP_TIES_STRAIGHT && !ties_by_landmarks(&recording->query) &&
               a->touched != b->touched) {
        return (a->touched > b->touched) == (recording->query.ties == FP_TIES_NEWEST);
    }
    return a->mark.closed < b->mark.closed;
}

static void add_row(frontier *list, const search_recording *recording, const past_node *open) {
    size_t low = 0;
    size_t high = list->row_count;
    if (high == FRONTIER_ROWS && !comes_before(recording, open, &list->rows[high - 1])) {
        return;
    }
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (comes_before(recording, open, &list->rows[middle])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    list->row_count += list->row_count < FRONTIER_ROWS;
    memmove(&list->rows[low + 1], &list->rows[low], (list->row_count - low - 1) * sizeof *open);
    list->rows[low] = *open;
}

static void add_open(frontier *list, const search_recording *recording,
                     const search_recording *half, fp_pose pose) {
    const past_node open = recording_node(half, pose, list->step);
    if (half == recording_half(recording, list->step + 1)) {
        list->open_count++;
        add_row(list, recording, &open);
    }
    if (half != recording_half(recording, list->step)) {
        return;
    }
    if (open.touched != list->step) {
        list->rivals += costs_tie(recording, open.node.f, list->taken.node.f);
        return;
    }
    step_changes *changed = open.mark.opened == list->step ? &list->opened : &list->improved;
    if (changed->count++ < FRONTIER_CHANGES) {
        changed->first[changed->count - 1] = open;
    }
}

static void add_open_poses(frontier *list, const search_recording *recording,
                           const search_recording *half) {
    const uint32_t step = list->step;
    for (size_t i = 0; i < half->tile_count && half->tiles[i].first_step <= step; i++) {
        const mark_tile *tile = &half->tiles[i];
        if (tile_is_settled(tile, step)) {
            continue;
        }
        for (int32_t at = 0; at < recording->planes * TILE_CELLS; at++) {
            if (mark_state(tile->marks[at], step) == FP_NODE_OPEN) {
                const fp_cell cell = {tile->corner.x + at % TILE_SIDE,
                                      tile->corner.y + at / TILE_SIDE % TILE_SIDE};
                add_open(list, recording, half, plane_pose(recording, cell, at / TILE_CELLS));
            }
        }
    }
}

void frontier_update(frontier *list, const search_recording *recording, uint32_t step) {
    if (list->revision == recording->revision && list->step == step) {
        return;
    }
    list->revision = recording->revision;
    list->step = step;
    list->open_count = list->row_count = list->rivals = 0;
    list->opened.count = list->improved.count = 0;
    list->taken = recording_taken(recording, step);
    for (const search_recording *half = recording; half != NULL; half = recording_backward(half)) {
        add_open_poses(list, recording, half);
    }
    /* A second way to a pose has no mark, so it is listed only when its turn has come. */
    if (recording->retaken_count > 0 && step < recording->steps) {
        past_node next = recording_taken(recording, step + 1);
        if (next.mark.closed <= step) {
            next.node.state = FP_NODE_OPEN;
            list->open_count++;
            list->row_count += list->row_count < FRONTIER_ROWS;
            memmove(&list->rows[1], &list->rows[0], (list->row_count - 1) * sizeof next);
            list->rows[0] = next;
        }
    }
}
