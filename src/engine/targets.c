/* What a unit could attack from a range. Many poses share a cell, so it first finds the cheapest
 * pose on each cell, and then looks out from each cell once. */
#include <footpath/find.h>

#include "map/cell_table.h"
#include "search/goal.h"

/* An entry holds 1 plus an index in the range. */
enum { LAYER_TARGETS, LAYER_SOURCES };

typedef struct attack {
    const fp_unit *unit;
    const fp_query *query;
    const fp_range *range;
    fp_targets *targets;
} attack;

/* These are false when out of memory. */

static bool offer(const attack *plan, fp_cell cell, uint32_t layer, size_t from) {
    fp_targets *targets = plan->targets;
    cell_entry *entry = fp_table_entry(targets->table, &targets->allocator, cell_key(cell, layer));
    const double *costs = plan->range->costs;
    if (entry != NULL && (entry->bits == 0 || costs[from] < costs[entry->bits - 1])) {
        entry->bits = from + 1;
    }
    return entry != NULL;
}

/* Loses the cells that it had, if it must grow. */
static bool reserve_targets(fp_targets *targets, size_t count) {
    if (count > targets->capacity) {
        const fp_allocator *allocator = &targets->allocator;
        fp_deallocate(allocator, targets->cells);
        fp_deallocate(allocator, targets->from);
        targets->cells = fp_allocate(allocator, count, sizeof *targets->cells);
        targets->from = fp_allocate(allocator, count, sizeof *targets->from);
        targets->capacity = targets->cells != NULL && targets->from != NULL ? count : 0;
    }
    return count <= targets->capacity;
}

/* Until the end, the targets' own cells serve as working memory. */
static bool find_sources(const attack *plan) {
    const fp_range *range = plan->range;
    const size_t count = plan->query->arrive == FP_ARRIVE_COVER ? plan->unit->offset_count : 1;
    bool found = reserve_targets(plan->targets, count);
    fp_cell *cells = plan->targets->cells;
    for (size_t i = 0; found && i < range->count; i++) {
        cells[0] = range->poses[i].cell;
        if (count > 1) {
            fp_unit_cells(plan->unit, range->poses[i], cells, count);
        }
        for (size_t k = 0; found && k < count && !range->pass_only[i]; k++) {
            found =
                !map_holds(plan->unit->map, cells[k]) || offer(plan, cells[k], LAYER_SOURCES, i);
        }
    }
    return found;
}

static bool is_in_range(const attack *plan, fp_cell source, fp_cell cell) {
    const fp_offset away = fp_grid_between(plan->unit->map->grid, source, cell);
    return offset_steps(plan->unit, away) <= plan->query->range;
}

static bool look_at_goals(const attack *plan, fp_cell source, size_t from) {
    const fp_query *query = plan->query;
    const fp_unit *unit = plan->unit;
    bool found = true;
    for (size_t i = 0; found && i < query->goal_count; i++) {
        const fp_cell goal = query->goals[i];
        if (is_in_range(plan, source, goal) &&
            (!query->sight || fp_line_of_sight(unit->map, &unit->def.opacity, source, goal))) {
            found = offer(plan, goal, LAYER_TARGETS, from);
        }
    }
    return found;
}

static bool look_around(const attack *plan, fp_cell source, size_t from) {
    const fp_unit *unit = plan->unit;
    const int32_t radius = plan->query->range;
    const cell_box box = map_clip(unit->map, box_grown(box_of(source), radius));
    const size_t width = (size_t)(box.right - box.left) + 1;
    size_t count = width * ((size_t)(box.bottom - box.top) + 1);
    const bool sight = plan->query->sight;
    bool found = !sight || reserve_targets(plan->targets, count);
    fp_cell *seen = plan->targets->cells;
    if (found && sight) {
        count = fp_field_of_view(unit->map, &unit->def.opacity, source, radius, seen, count);
    }
    for (size_t i = 0; found && i < count; i++) {
        const fp_cell cell =
            sight ? seen[i]
                  : (fp_cell){box.left + (int32_t)(i % width), box.top + (int32_t)(i / width)};
        found = !is_in_range(plan, source, cell) || offer(plan, cell, LAYER_TARGETS, from);
    }
    return found;
}

static bool find_targets(const attack *plan) {
    fp_targets *targets = plan->targets;
    cell_table *table = targets->table;
    table->count = 0;
    bool found = find_sources(plan);
    const size_t sources = table->count;
    for (size_t i = 0; found && i < sources; i++) {
        const cell_entry source = table->entries[i];
        found = (plan->query->goal_count > 0 ? look_at_goals : look_around)(
            plan, keyed_cell(source.key), (size_t)source.bits - 1);
    }
    if (!found || !reserve_targets(targets, table->count - sources)) {
        return false;
    }
    for (size_t i = sources; i < table->count; i++, targets->count++) {
        targets->cells[targets->count] = keyed_cell(table->entries[i].key);
        targets->from[targets->count] = (size_t)table->entries[i].bits - 1;
    }
    return true;
}

fp_error fp_find_targets(const fp_unit *unit, const fp_query *query, const fp_range *range,
                         fp_targets *targets) {
    targets->count = 0;
    const fp_query read = {.arrive = query->arrive,
                           .goals = query->goals,
                           .goal_count = query->goal_count,
                           .range = query->range};
    const fp_error error = fp_goal_check(unit->map, &read);
    if (error != FP_OK) {
        return error;
    }
    if (targets->table == NULL) {
        targets->allocator = *unit_allocator(unit);
        targets->table = fp_allocate_zeroed(&targets->allocator, 1, sizeof *targets->table);
    }
    return targets->table != NULL && find_targets(&(attack){unit, query, range, targets})
               ? FP_OK
               : FP_ERROR_MEMORY;
}

void fp_targets_free(fp_targets *targets) {
    if (targets->table != NULL) {
        fp_table_free(targets->table, &targets->allocator);
    }
    fp_deallocate(&targets->allocator, targets->table);
    fp_deallocate(&targets->allocator, targets->cells);
    fp_deallocate(&targets->allocator, targets->from);
    *targets = (fp_targets){0};
}
