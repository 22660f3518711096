/* A unit's table of links: sorted by each end for look-up, and grouped for the estimate. */
#include "moves/links.h"

#include <math.h>
#include <stdlib.h>

static uint64_t cell_key(fp_cell cell) {
    return ((uint64_t)cell.y * FP_MAX_SIDE + (uint64_t)cell.x) << 32;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool may_take(const fp_link *link, size_t id) {
    for (size_t i = 0; link->units != NULL && i < link->unit_count; i++) {
        if (link->units[i] == id) {
            return true;
        }
    }
    return link->units == NULL;
}

static void copy_links(const fp_unit_def *def, link_table *table) {
    static const size_t no_units[1] = {0};
    for (size_t i = 0; i < def->link_count; i++) {
        const fp_link *link = &def->links[i];
        const bool allowed = may_take(link, def->id);
        table->given[i] = (fp_link){
            link->from, link->to, link->cost, link->two_way, allowed ? NULL : no_units, 0, NULL};
        if (allowed) {
            table->links[table->count++] = (map_link){link->from, link->to, link->cost, i};
        }
        if (allowed && link->two_way) {
            table->links[table->count++] = (map_link){link->to, link->from, link->cost, i};
        }
    }
}

enum { LINK_COORDINATES = 4 };

static int32_t coordinate_of(const map_link *link, size_t which) {
    return (int32_t[]){link->from.x, link->from.y, link->to.x, link->to.y}[which];
}

/* Where to divide a group: at the middle of the coordinate along which it is most spread. */
typedef struct group_cut {
    size_t group, coordinate;
    int32_t middle, spread;
} group_cut;

static group_cut widest_cut(const link_table *table) {
    group_cut best = {0};
    for (size_t group = 0; group < table->group_count; group++) {
        const cell_box *from = &table->groups[group].entrances.box;
        const cell_box *to = &table->groups[group].exits.box;
        const int32_t low[LINK_COORDINATES] = {from->left, from->top, to->left, to->top};
        const int32_t high[LINK_COORDINATES] = {from->right, from->bottom, to->right, to->bottom};
        for (size_t i = 0; i < LINK_COORDINATES; i++) {
            if (high[i] - low[i] > best.spread) {
                best = (group_cut){group, i, (low[i] + high[i]) / 2, high[i] - low[i]};
            }
        }
    }
    return best;
}

static void bound_group(link_table *table, fp_grid grid, const uint8_t *group_of, size_t index) {
    link_group *group = &table->groups[index];
    *group = (link_group){hull_empty(), hull_empty(), FP_MAX_LENGTH};
    for (size_t i = 0; i < table->count; i++) {
        if (group_of[i] == index) {
            hull_add(&group->entrances, grid, table->links[i].from);
            hull_add(&group->exits, grid, table->links[i].to);
            group->least_cost = fmin(group->least_cost, table->links[i].cost);
        }
    }
}

/* Starts with one group, and halves the most spread until each is one link or there are enough. */
static bool group_links(const fp_allocator *allocator, fp_grid grid, link_table *table) {
    uint8_t *group_of = fp_allocate_zeroed(allocator, table->count, 1);
    if (group_of == NULL) {
        return false;
    }
    bound_group(table, grid, group_of, table->group_count++);
    for (group_cut cut = widest_cut(table); cut.spread > 0 && table->group_count < MAX_LINK_GROUPS;
         cut = widest_cut(table)) {
        for (size_t i = 0; i < table->count; i++) {
            if (group_of[i] == cut.group &&
                coordinate_of(&table->links[i], cut.coordinate) > cut.middle) {
                group_of[i] = (uint8_t)table->group_count;
            }
        }
        bound_group(table, grid, group_of, cut.group);
        bound_group(table, grid, group_of, table->group_count++);
    }
    fp_deallocate(allocator, group_of);
    return true;
}

bool fp_links_create(const fp_allocator *allocator, fp_grid grid, const fp_unit_def *def,
                     link_table *table) {
    if (def->link_count == 0) {
        return true;
    }
    table->given = fp_allocate(allocator, def->link_count, sizeof *table->given);
    table->links = fp_allocate(allocator, def->link_count, 2 * sizeof *table->links);
    table->sorted[FORWARD] = fp_allocate(allocator, def->link_count, 4 * sizeof(uint64_t));
    table->groups = fp_allocate(allocator, MAX_LINK_GROUPS, sizeof *table->groups);
    if (table->given == NULL || table->links == NULL || table->sorted[FORWARD] == NULL ||
        table->groups == NULL) {
        return false;
    }
    copy_links(def, table);
    table->sorted[BACKWARD] = table->sorted[FORWARD] + table->count;
    for (size_t i = 0; i < table->count; i++) {
        table->sorted[FORWARD][i] = cell_key(table->links[i].from) | i;
        table->sorted[BACKWARD][i] = cell_key(table->links[i].to) | i;
    }
    qsort(table->sorted[FORWARD], table->count, sizeof(uint64_t), compare_keys);
    qsort(table->sorted[BACKWARD], table->count, sizeof(uint64_t), compare_keys);
    return table->count == 0 || group_links(allocator, grid, table);
}

void fp_links_free(const fp_allocator *allocator, link_table *table) {
    fp_deallocate(allocator, table->given);
    fp_deallocate(allocator, table->links);
    fp_deallocate(allocator, table->sorted[FORWARD]);
    fp_deallocate(allocator, table->groups);
}

static size_t count_below(const uint64_t *keys, size_t count, uint64_t key) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

const map_link *fp_links_next(const link_table *table, fp_cell first, int32_t count, direction way,
                              uint32_t *position) {
    const uint64_t *keys = table->sorted[way];
    const size_t at = *position > 0 ? *position : count_below(keys, table->count, cell_key(first));
    if (at == table->count || keys[at] >= cell_key((fp_cell){first.x + count, first.y})) {
        return NULL;
    }
    *position = (uint32_t)at + 1;
    return &table->links[(uint32_t)keys[at]];
}
