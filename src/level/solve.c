#include <level/solve.h>

#include <level/links.h>
#include <math.h>
#include <string.h>

/* About a millisecond of A*. */
enum { STEPS_BETWEEN_REPORTS = 1 << 13 };

fp_error fp_level_create_unit(const fp_level *level, size_t index, fp_unit **unit) {
    const fp_unit_def def = fp_level_unit_def(level, index);
    return fp_unit_create(level->map, &def, unit);
}

static bool same_links(const fp_unit_def *first, const fp_unit_def *second) {
    bool same = first->link_count == second->link_count;
    for (size_t i = 0; same && i < first->link_count; i++) {
        const fp_link *a = &first->links[i];
        const fp_link *b = &second->links[i];
        same = a->from.x == b->from.x && a->from.y == b->from.y && a->to.x == b->to.x &&
               a->to.y == b->to.y && a->cost == b->cost && a->two_way == b->two_way &&
               fp_link_is_for(a, first->id) == fp_link_is_for(b, second->id);
    }
    return same;
}

static bool same_facing(const fp_facing *a, const fp_facing *b) {
    return a->enabled == b->enabled && a->veer == b->veer && a->sideways == b->sideways &&
           a->reverse == b->reverse;
}

bool fp_same_unit_def(const fp_unit_def *first, const fp_unit_def *second) {
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        if (first->costs[kind] != second->costs[kind]) {
            return false;
        }
    }
    const fp_rules *a = &first->rules;
    const fp_rules *b = &second->rules;
    return a->moves == b->moves && a->corners == b->corners && a->straight == b->straight &&
           a->diagonal == b->diagonal &&
           memcmp(&first->shape, &second->shape, sizeof first->shape) == 0 &&
           first->fixed_shape == second->fixed_shape && first->turns == second->turns &&
           first->turn_cost == second->turn_cost && first->turn_run == second->turn_run &&
           same_facing(&first->facing, &second->facing) && same_links(first, second);
}

fp_error fp_search_run(fp_search *search, const fp_unit *unit, const fp_query *query,
                       fp_progress_fn *progress, void *context) {
    const fp_error error = fp_search_begin(search, unit, query);
    if (error != FP_OK) {
        return error;
    }
    const fp_map *map = fp_unit_map(unit);
    const double cells = (double)fp_map_width(map) * fp_map_height(map);
    const uint64_t steps = progress == NULL ? FP_ALL_STEPS : STEPS_BETWEEN_REPORTS;
    while (fp_search_advance(search, steps) == FP_STATUS_SEARCHING) {
        const double share = fmin((double)fp_search_expanded(search) / cells, 1);
        if (progress != NULL && !progress(context, share)) {
            return FP_ERROR_CANCELLED;
        }
    }
    return fp_search_status(search) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : FP_OK;
}
