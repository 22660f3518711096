/* Works out each pose's pattern: see patterns.h. */
#include "prepare/build.h"

enum { MOST_PATTERNS = 1 << 12, POSES_A_PATTERN = 32, PRICE_LIMIT = 1 << 30 };
enum { STEPS_A_PATTERN = 16, POSES_A_STEP = 2, KNOWN_SURROUNDINGS = 1 << 11 };

static fp_pose pose_beside(fp_pose pose, move step) {
    return (fp_pose){{pose.cell.x + step_x[step], pose.cell.y + step_y[step]}, pose.heading};
}

/* The steps among a pose and the eight round it, which are numbered by the step that leads there.
 * A step's score is its price, and below that its place in the order of preference. */
enum { CENTRE = STEP_COUNT, PREFERENCES = STEP_COUNT };

typedef struct local_step {
    uint32_t from, to;
    uint64_t score;
} local_step;

typedef struct local_graph {
    local_step steps[(STEP_COUNT + 1) * STEP_COUNT];
    size_t count;
    uint64_t inward[STEP_COUNT], outward[STEP_COUNT]; /* the centre's scores, or 0 */
} local_graph;

static void add_steps(local_graph *local, const pattern_source *source, fp_pose centre,
                      uint32_t from) {
    const pose_graph *graph = source->graph;
    const fp_pose pose = from == CENTRE ? centre : pose_beside(centre, from);
    if (!fp_unit_fits(graph->unit, pose)) {
        return;
    }
    move_cursor moves = legal_moves(graph, pose, FORWARD, ALL_STEPS);
    for (transition next; next_move(&moves, &next);) {
        const uint32_t to = step_between(centre.cell, next.to.cell);
        const uint64_t score =
            pose_price(source->table, graph->unit, next.to, next.made) * PREFERENCES + next.made;
        if (poses_equal(next.to, centre)) {
            local->inward[from] = score;
        } else if (to != MOVE_NONE) {
            local->steps[local->count++] = (local_step){from, to, score};
            if (from == CENTRE) {
                local->outward[to] = score;
            }
        }
    }
}

/* The steps from the centre that no way of a few steps from the previous pose does better than. */
static uint8_t onward_steps(const local_graph *local, uint32_t previous) {
    const uint64_t none = UINT64_MAX / 2;
    uint64_t best[STEP_COUNT + 1];
    for (uint32_t place = 0; place < STEP_COUNT; place++) {
        best[place] = place == previous ? 0 : none;
    }
    const uint64_t centre = best[CENTRE] = local->inward[previous] / PREFERENCES * PREFERENCES;
    for (int pass = 0; pass < 3; pass++) {
        for (const local_step *step = local->steps; step < local->steps + local->count; step++) {
            const uint64_t score = best[step->from] / PREFERENCES * PREFERENCES + step->score;
            best[step->to] = score < best[step->to] ? score : best[step->to];
        }
    }
    uint32_t onward = 0;
    for (move step = 0; step < STEP_COUNT; step++) {
        const uint64_t score = local->outward[step];
        onward |= (uint32_t)(score != 0 && centre + score == best[step]) << step;
    }
    return (uint8_t)onward;
}

static uint32_t hash_words(const uint32_t *words, size_t count) {
    uint32_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = (hash + words[i]) * 2654435761U;
        hash ^= hash >> 15;
    }
    return hash;
}

/* Gives a pose that fits its pattern. False if there is no room for another. */
static bool find_pattern(pattern_table *table, const pattern_source *source, fp_pose pose) {
    local_graph local;
    local.count = 0;
    memset(local.inward, 0, sizeof local.inward);
    memset(local.outward, 0, sizeof local.outward);
    for (uint32_t from = 0; from <= CENTRE; from++) {
        add_steps(&local, source, pose, from);
    }
    const fp_unit *unit = source->graph->unit;
    pattern made = {.prices = {(uint32_t)pose_price(source->table, unit, pose, MOVE_EAST),
                               (uint32_t)pose_price(source->table, unit, pose, MOVE_SOUTH_EAST)}};
    for (move step = 0; step < STEP_COUNT; step++) {
        const uint32_t previous = opposite_step(step);
        made.onward[step] = local.inward[previous] != 0 ? onward_steps(&local, previous) : 0;
    }
    uint32_t words[sizeof made / sizeof(uint32_t)];
    memcpy(words, &made, sizeof made);
    uint32_t slot = hash_words(words, sizeof words / sizeof *words) % table->capacity;
    while (table->all[slot].prices[0] != 0 && memcmp(&table->all[slot], &made, sizeof made) != 0) {
        slot = (slot + 1) % table->capacity;
    }
    table->count += table->all[slot].prices[0] == 0;
    table->all[slot] = made;
    table->of_pose[pose_index(source->graph, pose)] = (uint16_t)slot;
    return table->count < table->capacity / 8 * 7;
}

void fp_patterns_free(pattern_table *table, const fp_allocator *allocator) {
    fp_deallocate(allocator, table->of_pose);
    fp_deallocate(allocator, table->all);
    *table = (pattern_table){0};
}

uint64_t fp_patterns_repair(pattern_table *table, const pattern_source *source, cell_box anchors) {
    const fp_unit *unit = source->graph->unit;
    uint64_t steps = 0;
    fp_pose pose = {.heading = source->graph->first_heading};
    for (pose.cell.y = anchors.top; pose.cell.y <= anchors.bottom; pose.cell.y++) {
        for (pose.cell.x = anchors.left; table->all != NULL && pose.cell.x <= anchors.right;
             pose.cell.x++) {
            if (fp_unit_fits(unit, pose)) {
                steps += STEPS_A_PATTERN;
                if (source->table->max_short_move >= PRICE_LIMIT ||
                    !find_pattern(table, source, pose)) {
                    fp_patterns_free(table, unit_allocator(unit));
                }
            }
        }
    }
    return steps;
}

/* Building the table. */

/* What a pattern depends on: the 3x3 poses, by columns. */
typedef struct surroundings {
    uint32_t key[9];
    uint16_t pattern;
} surroundings;

static bool allocate_patterns(build *work) {
    pattern_table *table = &work->tables->patterns;
    const fp_allocator *allocator = build_allocator(work);
    const size_t capacity = map_area(work->unit->map) / POSES_A_PATTERN + 256;
    table->capacity = (uint32_t)(capacity < MOST_PATTERNS ? capacity : MOST_PATTERNS);
    table->usual_price = usual_price(work);
    table->of_pose = fp_allocate(allocator, work->graph.pose_count, sizeof *table->of_pose);
    table->all = fp_allocate_zeroed(allocator, table->capacity, sizeof *table->all);
    work->known = fp_allocate_zeroed(allocator, KNOWN_SURROUNDINGS, sizeof *work->known);
    return table->of_pose != NULL && table->all != NULL && work->known != NULL;
}

/* A pose's key is the sum of its two prices, or 0 if it does not fit. */
static void read_column(const build *work, fp_pose middle, uint32_t *keys) {
    const prices *table = &work->tables->table;
    for (int32_t i = 0; i < 3; i++) {
        const fp_pose pose = {{middle.cell.x, middle.cell.y + i - 1}, middle.heading};
        keys[i] = work->tables->row_of[pose_index(&work->graph, pose)] == 0
                      ? 0
                      : (uint32_t)(pose_price(table, work->unit, pose, MOVE_EAST) +
                                   pose_price(table, work->unit, pose, MOVE_SOUTH_EAST));
    }
}

static void count_pose(build *work, const surroundings *round) {
    bool even = true;
    bool open = true;
    for (size_t i = 0; i < 9; i++) {
        even &= round->key[i] == round->key[4] || round->key[i] == 0;
        open &= round->key[i] != 0;
    }
    work->uneven_count += !even;
    work->open_count += open;
}

/* Most poses have the same surroundings as one seen lately, and so its pattern. False if the table
 * is full. */
static bool find_row_of_patterns(build *work, int32_t y, uint64_t *steps) {
    pattern_table *table = &work->tables->patterns;
    const pattern_source source = {&work->graph, &work->tables->table};
    fp_pose pose = {{0, y}, work->graph.first_heading};
    surroundings round = {0};
    read_column(work, pose, &round.key[6]);
    for (; pose.cell.x < work->unit->map->width; pose.cell.x++) {
        memmove(round.key, &round.key[3], 6 * sizeof *round.key);
        read_column(work, pose_beside(pose, MOVE_EAST), &round.key[6]);
        if (round.key[4] == 0) {
            continue;
        }
        count_pose(work, &round);
        surroundings *known = &work->known[hash_words(round.key, 9) % KNOWN_SURROUNDINGS];
        uint16_t *id = &table->of_pose[pose_index(&work->graph, pose)];
        if (memcmp(known->key, round.key, sizeof round.key) != 0) {
            spend(steps, STEPS_A_PATTERN);
            if (!find_pattern(table, &source, pose)) {
                return false;
            }
            round.pattern = *id;
            *known = round;
        }
        *id = known->pattern;
    }
    spend(steps, (uint64_t)work->unit->map->width / POSES_A_STEP + 1);
    return true;
}

/* Rays must be long enough to make up for their heap. They are not where more than about a tenth
 * of the cells are scattered walls, or where the cost changes every few cells. */
static bool patterns_pay(const build *work) {
    return work->open_count > work->price_count / 5 * 2 &&
           work->uneven_count < work->price_count / 5 * 2;
}

void fp_find_patterns(build *work, uint64_t *steps) {
    prepared_tables *tables = work->tables;
    const size_t height = (size_t)work->unit->map->height;
    bool wanted = work->wanted_columns > 0 && tables->table.mixed &&
                  tables->table.max_short_move < PRICE_LIMIT && tables->region_count > 0 &&
                  has_traits(work->unit, PATTERN_TRAITS) && has_eight_moves(work->unit);
    if (wanted && work->position == 0 && !allocate_patterns(work)) {
        work->phase = PHASE_OUT_OF_MEMORY;
        return;
    }
    while (wanted && *steps > 0 && work->position < height) {
        wanted = find_row_of_patterns(work, (int32_t)work->position++, steps);
    }
    if (!wanted || work->position == height) {
        if (!wanted || !patterns_pay(work)) {
            fp_patterns_free(&tables->patterns, build_allocator(work));
        }
        enter_phase(work, PHASE_ROOM);
    }
}
