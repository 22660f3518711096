/* Filling the table of jumps in slices, and keeping it right under edits. Filling it is repairing
 * it where the whole map is stale. */
#include "prepare/preparation.h"

enum {
    WORDS_A_LIST = 16, /* with its slots; most maps need fewer, and repairs use the rest */
    MOST_WORDS = 1 << 28,
    CELLS_A_STEP = 8,
    STEPS_A_SCAN = 8,
    RADIUS_PASSES = 3
};

/* Among small obstacles, reading a list takes longer than scanning. */
uint64_t fp_jump_table_words(const fp_unit *unit, uint64_t lists, uint64_t most) {
    const uint64_t wanted = (lists + 16) * WORDS_A_LIST;
    most = most < MOST_WORDS ? most : MOST_WORDS;
    return fp_is_dotted(unit, 0) || most < wanted / 8 ? 0 : wanted < most ? wanted : most;
}

static void empty_table(jump_table *table, const fp_map *map) {
    memset(table->slots, 0, table->slot_count * sizeof *table->slots);
    table->slots_used = table->words_wasted = table->next_cell = 0;
    table->words_used = table->next_list = table->stale_count = 1;
    table->stale[0] = map_box(map);
    table->passes_left = RADIUS_PASSES;
}

bool fp_jump_table_create(jump_table *table, const fp_unit *unit, uint64_t lists, uint64_t words) {
    table->slots = fp_allocate(unit_allocator(unit), (size_t)words, sizeof *table->slots);
    if (table->slots == NULL) {
        return false;
    }
    table->slot_count = (uint32_t)(2 * lists + 32 < words / 4 ? 2 * lists + 32 : words / 4);
    table->words = table->slots + table->slot_count;
    table->word_count = (uint32_t)words - table->slot_count;
    empty_table(table, unit->map);
    return true;
}

/* A scan also looks at the poses beside those that it passes, and at the one that stops it. */
void fp_jump_table_touch(jump_table *table, cell_box anchors) {
    if (table->slots == NULL) {
        return;
    }
    const cell_box near = box_grown(anchors, 1);
    if (table->stale_count < MOST_STALE_BOXES) {
        table->stale[table->stale_count++] = near;
    } else {
        table->stale[0] = box_union(table->stale[0], near);
    }
    table->next_list = 1;
    table->next_cell = 0;
}

static uint32_t words_of(uint32_t landings) {
    return (uint32_t)((sizeof(jump_list) + landings * sizeof(landing)) / sizeof(uint32_t));
}

/* Scans for the list with this key. It takes the place of any that there is, if it is as long. */
static void write_list(jump_table *table, const pose_graph *graph, const uint32_t *row_of,
                       uint32_t key) {
    /* A goal that no scan is in line with. */
    enum { AWAY = -8 * FP_MAX_SIDE };
    static const scan_limits limits = {{AWAY, AWAY}, {AWAY, AWAY}, .longest_run = FAN_RUN};
    const fp_pose pose = {unpack_pose(key_pose(key)).cell, graph->first_heading};
    landing found[LIST_ROOM];
    scan_log log = {.box = box_of(pose.cell), .box_only = true};
    const bool jumps =
        fp_unit_fits(graph->unit, pose) && fp_jump_arrivals(graph, pose.cell) >> key_step(key) & 1;
    const landing *end =
        jumps ? fp_scan_whole_runs(&(jumper){graph, &limits, found, &log}, key) : NULL;
    const uint32_t count = end == NULL ? UINT32_MAX : (uint32_t)(end - found);

    uint32_t *slot = list_slot(table, key);
    jump_list *list = *slot == 0 ? NULL : (jump_list *)&table->words[*slot];
    if (list != NULL && list->count != count) {
        list->key = NO_KEY;
        table->words_wasted += words_of(list->count);
        list = NULL;
    }
    if (list == NULL) {
        if (end == NULL || table->words_used + words_of(count) > table->word_count ||
            (*slot == 0 && table->slots_used >= table->slot_count / 4 * 3)) {
            return;
        }
        table->slots_used += *slot == 0;
        *slot = table->words_used;
        table->words_used += words_of(count);
        list = (jump_list *)&table->words[*slot];
    }
    list->key = key;
    list->count = count;
    const int32_t reach[4] = {pose.cell.x - log.box.left, pose.cell.y - log.box.top,
                              log.box.right - pose.cell.x, log.box.bottom - pose.cell.y};
    for (size_t side = 0; side < 4; side++) {
        list->reach[side] = (uint8_t)lesser(reach[side], UINT8_MAX);
    }
    for (size_t i = 0; i < count; i++) {
        const fp_cell cell = unpack_pose(key_pose(found[i].key)).cell;
        list->landings[i] = (landing){found[i].key, row_of[plane_index(graph->unit, cell)]};
    }
}

/* An edit may have opened a dead end. It is not measured again until the table is filled afresh. */
static void forget_radii(const jump_table *table, jump_list *list) {
    for (landing *next = list->landings; next < &list->landings[list->count]; next++) {
        for (size_t i = 0; next->row > ROW_MASK && i < table->stale_count; i++) {
            next->row &= boxes_meet(landing_box(*next), table->stale[i]) ? ROW_MASK : UINT32_MAX;
        }
    }
}

/* Each of the next two does a little of the work, and returns how many lists it scanned for. */

static uint64_t check_lists(jump_table *table, const pose_graph *graph, const uint32_t *row_of) {
    uint64_t scanned = 0;
    for (uint32_t tests = 0; tests < CELLS_A_STEP && table->next_list < table->words_used;) {
        jump_list *list = (jump_list *)&table->words[table->next_list];
        table->next_list += words_of(list->count);
        tests += table->stale_count;
        forget_radii(table, list);
        for (size_t i = 0; list->key != NO_KEY && i < table->stale_count; i++) {
            if (boxes_meet(list_box(list), table->stale[i])) {
                write_list(table, graph, row_of, list->key);
                scanned++;
                break;
            }
        }
    }
    return scanned;
}

static uint64_t add_lists(jump_table *table, const pose_graph *graph, const uint32_t *row_of) {
    const cell_box box = map_clip(graph->unit->map, table->stale[table->stale_count - 1]);
    const uint32_t width = (uint32_t)(box.right - box.left + 1);
    fp_pose pose = {{box.left + (int32_t)(table->next_cell % width),
                     box.top + (int32_t)(table->next_cell / width)},
                    0};
    if (pose.cell.y > box.bottom) {
        table->stale_count--;
        table->next_cell = 0;
        return 0;
    }
    uint64_t scanned = 0;
    for (const int32_t last = lesser(box.right, pose.cell.x + CELLS_A_STEP - 1);
         pose.cell.x <= last; pose.cell.x++, table->next_cell++) {
        const bool guided = is_row(row_of[pose_index(graph, pose)]);
        for (uint32_t steps = guided ? fp_jump_arrivals(graph, pose.cell) : 0; steps != 0;
             steps &= steps - 1) {
            const uint32_t key = landing_key(pack_pose(pose), fp_trailing_zeros(steps));
            if (find_jump_list(table, key) == NULL) {
                write_list(table, graph, row_of, key);
                scanned++;
            }
        }
    }
    table->next_list = table->words_used;
    return scanned;
}

static uint32_t radius_of(const jump_list *list) {
    cell_box box = list_box(list);
    for (size_t i = 0; i < list->count; i++) {
        box = box_union(box, landing_box(list->landings[i]));
    }
    const fp_cell cell = unpack_pose(key_pose(list->key)).cell;
    const int32_t cells = greater(greater(cell.x - box.left, box.right - cell.x),
                                  greater(cell.y - box.top, box.bottom - cell.y));
    const uint32_t radius = (uint32_t)(cells / RADIUS_STEP + 1);
    return radius < 1U << (32 - ROW_BITS) ? radius : 0;
}

/* Each pass sees at least one jump farther. */
static uint64_t find_radii(jump_table *table) {
    if (table->next_list == table->words_used) {
        table->next_list = 1;
    }
    jump_list *list = (jump_list *)&table->words[table->next_list];
    table->next_list += words_of(list->count);
    table->passes_left -= table->next_list == table->words_used;
    for (landing *next = list->landings; next < &list->landings[list->count]; next++) {
        const jump_list *own = find_jump_list(table, next->key);
        next->row = (next->row & ROW_MASK) | (own == NULL ? 0 : radius_of(own)) << ROW_BITS;
    }
    return list->count;
}

bool fp_jump_table_advance(jump_table *table, const pose_graph *graph, const uint32_t *row_of,
                           uint64_t *steps) {
    while (*steps > 0 && table->stale_count > 0) {
        if (table->words_wasted > table->word_count / 8) {
            empty_table(table, graph->unit->map);
        }
        const bool checks = table->next_list < table->words_used;
        spend(steps, 1 + STEPS_A_SCAN * (checks ? check_lists : add_lists)(table, graph, row_of));
    }
    if (table->stale_count == 0 && table->words_used == 1) {
        table->passes_left = 0;
    }
    while (*steps > 0 && table->passes_left > 0) {
        spend(steps, 1 + find_radii(table));
    }
    return table->stale_count == 0 && table->passes_left == 0;
}
