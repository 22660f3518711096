#include "paths.h"

#include <stdlib.h>
#include <string.h>

static bool reserve(fp_batch *batch, size_t needed) {
    if (needed <= batch->capacity) {
        return true;
    }
    const size_t capacity = 2 * needed;
    fp_pose *poses = realloc(batch->poses, capacity * sizeof *poses);
    batch->poses = poses != NULL ? poses : batch->poses;
    int32_t *cells = realloc(batch->cells, capacity * 2 * sizeof *cells);
    batch->cells = cells != NULL ? cells : batch->cells;
    size_t *stops = realloc(batch->stops, capacity * sizeof *stops);
    batch->stops = stops != NULL ? stops : batch->stops;
    if (poses == NULL || cells == NULL || stops == NULL) {
        return false;
    }
    batch->capacity = capacity;
    return true;
}

static fp_error append_path(fp_batch *batch, fp_search *search, bool smooth, size_t index) {
    fp_batch_entry *entry = &batch->entries[index];
    const size_t first = index == 0 ? 0 : entry[-1].end;
    fp_waypoints waypoints = {0};
    if (fp_search_status(search) == FP_STATUS_OUT_OF_MEMORY || !reserve(batch, first + 1) ||
        (smooth && fp_search_smooth(search, &waypoints) != FP_OK)) {
        return FP_ERROR_MEMORY;
    }
    const size_t room = batch->capacity - first;
    const size_t length =
        smooth ? waypoints.count : fp_search_path(search, &batch->poses[first], room);
    if (!reserve(batch, first + length)) {
        return FP_ERROR_MEMORY;
    }
    fp_pose *poses = &batch->poses[first];
    if (waypoints.count > 0) {
        memcpy(poses, waypoints.poses, length * sizeof *poses);
    } else if (length > room) {
        fp_search_path(search, poses, length);
    }
    int32_t *cells = &batch->cells[2 * first];
    for (size_t i = 0; i < length; i++) {
        cells[2 * i] = poses[i].cell.y;
        cells[2 * i + 1] = poses[i].cell.x;
    }
    *entry = (fp_batch_entry){first, first + length, fp_search_cost(search),
                              fp_search_stops(search, &batch->stops[first], length),
                              fp_search_is_partial(search)};
    return FP_OK;
}

fp_error fp_batch_read(fp_batch *batch, fp_search *search, bool smooth) {
    return append_path(batch, search, smooth, 0);
}

fp_error fp_batch_find(fp_batch *batch, const fp_unit *unit, const fp_query *query,
                       const int32_t *ends, size_t count, bool smooth) {
    fp_error error = batch->search != NULL ? FP_OK : fp_search_create(&batch->search);
    fp_query each = *query;
    for (size_t i = 0; i < count && error == FP_OK; i++) {
        each.start.cell = (fp_cell){ends[4 * i + 1], ends[4 * i]};
        each.goal = (fp_cell){ends[4 * i + 3], ends[4 * i + 2]};
        error = fp_search_begin(batch->search, unit, &each);
        if (error == FP_OK) {
            fp_search_advance(batch->search, FP_ALL_STEPS);
            error = append_path(batch, batch->search, smooth, i);
        }
    }
    return error;
}

int32_t fp_batch_find_one(fp_batch *batch) {
    const fp_error error = fp_batch_find(batch, batch->unit, batch->query, batch->ends, 1, false);
    return error == FP_OK ? (int32_t)batch->entries[0].end : -1;
}

void fp_batch_free(fp_batch *batch) {
    fp_search_destroy(batch->search);
    free(batch->poses);
    free(batch->cells);
    free(batch->stops);
    memset(batch, 0, sizeof *batch);
}
