#include <level/solve.h>

#include <math.h>

/* About a millisecond of A*. */
enum { STEPS_BETWEEN_REPORTS = 1 << 13 };

fp_error fp_level_create_unit(const fp_level *level, size_t index, fp_unit **unit) {
    const fp_unit_def def = fp_level_unit_def(level, index);
    return fp_unit_create(level->map, &def, unit);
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
