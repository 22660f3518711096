/* bench_plan [--seconds S] [[--count N] FILE]... [--generated N MOVES]...
 *
 * For each group: the time to a first plan, and its cost over the lower bound then and after S
 * seconds (10) of processor time. A file gives its first group, or all its routes; --count takes
 * the first N of the next file's. --generated is N 1x1 units on a 512x512 map with a tenth of it
 * walls, and stops at the first plan. Memory is the most that the plan had asked for at any time.
 */
#include "workload.h"

#include <level/group.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 512, MOST_SECONDS_TO_FIRST = 120 };

typedef struct usage {
    size_t bytes, most;
} usage;

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *counted_allocate(void *context, size_t size) {
    usage *used = context;
    block_header *block = malloc(sizeof *block + size);
    if (block == NULL) {
        return NULL;
    }
    block->size = size;
    used->bytes += size;
    used->most = used->bytes > used->most ? used->bytes : used->most;
    return block + 1;
}

static void counted_deallocate(void *context, void *memory) {
    block_header *block = (block_header *)memory - 1;
    ((usage *)context)->bytes -= block->size;
    free(block);
}

/* `began` is from before the plan was created. */
static void measure(const char *name, fp_plan *plan, double began, double seconds) {
    const uint64_t slice = FP_PLAN_STEPS_PER_SECOND / 1000;
    double longest = 0;
    double first_seconds = 0;
    fp_plan_summary first = {0};
    for (fp_plan_state state = FP_PLAN_SEARCHING;
         state <= FP_PLAN_FOUND &&
         now() - began < (state == FP_PLAN_FOUND ? seconds : MOST_SECONDS_TO_FIRST);) {
        const double before = now();
        state = state == FP_PLAN_FOUND ? fp_plan_advance(plan, slice) : fp_plan_find(plan, slice);
        const double after = now();
        longest = after - before > longest ? after - before : longest;
        if (first.improvements == 0 && state != FP_PLAN_SEARCHING) {
            first = fp_plan_summarize(plan);
            first_seconds = after - began;
        }
    }
    const fp_plan_summary last = fp_plan_summarize(plan);
    printf("%-40.40s %6zu %9.0f", name, last.units, last.lower_bound);
    if (last.improvements == 0) {
        printf("  no plan");
        return;
    }
    printf(" %9.1f %6.3f %6.3f %9.0f %7.1f %8.1f%s", 1000 * first_seconds,
           first.cost / last.lower_bound, last.cost / last.lower_bound, last.cost,
           (double)last.steps / 1e6 / (now() - began), 1000 * longest,
           fp_plan_status(plan) == FP_PLAN_OPTIMAL ? "  optimal" : "");
}

static void measure_file(const char *path, size_t count, double seconds) {
    fp_level *level = NULL;
    fp_message message = {""};
    require(fp_level_load(path, &(fp_load_options){0}, &level, &message), message.text);
    fp_group group;
    const double began = now();
    require(fp_group_create(level, fp_first_group(level), count, 0, &group, &message) == FP_OK,
            message.text);
    measure(base_name(path), group.plan, began, seconds);
    putchar('\n');
    fp_group_free(&group);
    fp_level_destroy(level);
}

static fp_cell any_cell(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (fp_cell){(int32_t)(*seed >> 32) & (SIDE - 1), (int32_t)(*seed >> 48) & (SIDE - 1)};
}

/* A cell that the flood has reached, and that has not been drawn for this purpose. */
static fp_cell draw_cell(uint64_t *seed, const fp_flow *flood, bool *drawn) {
    for (;;) {
        const fp_cell cell = any_cell(seed);
        bool *taken = &drawn[cell.y * SIDE + cell.x];
        if (!*taken && fp_flow_at(flood, (fp_pose){cell, 0}).reached) {
            *taken = true;
            return cell;
        }
    }
}

static void measure_generated(size_t count, int32_t moves) {
    usage used = {0};
    const fp_allocator allocator = {
        .allocate = counted_allocate, .deallocate = counted_deallocate, .context = &used};
    fp_map *map = NULL;
    require(fp_map_create_with(&allocator, FP_GRID_SQUARE, SIDE, SIDE, &map) == FP_OK, "no map");
    uint64_t seed = 1;
    const fp_cell centre = {SIDE / 2, SIDE / 2};
    for (int i = 0; i < SIDE * SIDE / 10; i++) {
        const fp_cell cell = any_cell(&seed);
        fp_map_set(map, cell, cell.y == centre.y ? FP_FLOOR : FP_WALL);
    }
    fp_unit_def def = fp_default_unit_def();
    def.rules.moves = moves;
    fp_unit *unit = NULL;
    fp_flow *flood = NULL;
    fp_plan *plan = NULL;
    const fp_query to_centre = fp_default_flow_query(centre);
    bool *drawn = calloc(2 * (size_t)SIDE * SIDE, sizeof *drawn);
    require(drawn != NULL && fp_unit_create(map, &def, &unit) == FP_OK &&
                fp_flow_create(NULL, &flood) == FP_OK &&
                fp_flow_begin(flood, unit, &to_centre) == FP_OK &&
                fp_flow_advance(flood, FP_ALL_STEPS) == FP_STATUS_FOUND,
            "MOVES must be 4 or 8");
    const double began = now();
    require(fp_plan_create(map, 0, &plan) == FP_OK, "no plan");
    for (size_t i = 0; i < count; i++) {
        const fp_cell start = draw_cell(&seed, flood, drawn);
        const fp_query query =
            fp_default_query(start, draw_cell(&seed, flood, drawn + (size_t)SIDE * SIDE));
        require(fp_plan_add(plan, unit, &query) == FP_OK, "too many units");
    }
    measure(moves == 4 ? "generated, 4 moves" : "generated, 8 moves", plan, began, 0);
    printf("  %zu MiB\n", used.most >> 20);
    fp_plan_destroy(plan);
    fp_flow_destroy(flood);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    free(drawn);
}

int main(int count, char **words) {
    require(count > 1, "usage: [--seconds S] [[--count N] FILE]... [--generated N MOVES]...");
    printf("%-40s %6s %9s %9s %6s %6s %9s %7s %8s\n", "", "units", "bound", "first ms", "first",
           "last", "cost", "Msteps/s", "slice ms");
    double seconds = 10;
    size_t most = SIZE_MAX;
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--seconds") == 0 && i + 1 < count) {
            seconds = strtod(words[++i], NULL);
        } else if (strcmp(words[i], "--count") == 0 && i + 1 < count) {
            most = strtoul(words[++i], NULL, 10);
        } else if (strcmp(words[i], "--generated") == 0 && i + 2 < count) {
            measure_generated(strtoul(words[i + 1], NULL, 10),
                              (int32_t)strtol(words[i + 2], NULL, 10));
            i += 2;
        } else {
            measure_file(words[i], most, seconds);
            most = SIZE_MAX;
        }
        fflush(stdout);
    }
    return 0;
}
