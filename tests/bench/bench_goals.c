/* What the estimate is worth with links and many goals: A* beside Dijkstra, on a map with one wall
 * in every ten cells. */
#include <footpath/footpath.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 1024, QUERIES = 10, GOALS = 100 };

static void require(fp_error error) {
    if (error != FP_OK) {
        fprintf(stderr, "bench_goals: %s\n", fp_error_text(error));
        exit(2);
    }
}

static fp_cell random_cell(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (fp_cell){(int32_t)(*seed >> 33) % SIDE, (int32_t)(*seed >> 48) % SIDE};
}

static fp_cell random_floor(const fp_map *map, uint64_t *seed) {
    fp_cell cell = random_cell(seed);
    while (fp_map_get(map, cell) != FP_FLOOR) {
        cell = random_cell(seed);
    }
    return cell;
}

static void print_row(const char *name, fp_map *map, fp_search *search, const fp_link *links,
                      size_t link_count, size_t goal_count) {
    fp_unit_def def = fp_default_unit_def();
    def.links = links;
    def.link_count = link_count;
    fp_unit *unit = NULL;
    require(fp_unit_create(map, &def, &unit));
    double expanded[2] = {0};
    double ticks[2] = {0};
    uint64_t seed = 2;
    for (int i = 0; i < QUERIES; i++) {
        fp_query query = fp_default_query(random_floor(map, &seed), (fp_cell){0, 0});
        fp_cell goals[GOALS];
        for (size_t goal = 0; goal < GOALS; goal++) {
            goals[goal] = random_floor(map, &seed);
        }
        query.goals = goals;
        query.goal_count = goal_count;
        for (size_t blind = 0; blind < 2; blind++) {
            query.algorithm = blind ? FP_ALGORITHM_DIJKSTRA : FP_ALGORITHM_ASTAR;
            const clock_t began = clock();
            require(fp_search_begin(search, unit, &query));
            fp_search_advance(search, FP_ALL_STEPS);
            ticks[blind] += (double)(clock() - began);
            expanded[blind] += (double)fp_search_expanded(search) / QUERIES;
        }
    }
    printf("%-24s %12.0f %12.0f %12.2f\n", name, expanded[0], expanded[1], ticks[0] / ticks[1]);
    fp_unit_destroy(unit);
}

int main(void) {
    fp_map *map = NULL;
    fp_search *search = NULL;
    require(fp_map_create(FP_GRID_SQUARE, SIDE, SIDE, &map));
    require(fp_search_create(&search));
    uint64_t seed = 1;
    for (int i = 0; i < SIDE * SIDE / 10; i++) {
        require(fp_map_set(map, random_cell(&seed), FP_WALL));
    }
    printf("%-24s %12s %12s %12s\n", "mean expansions", "A*", "Dijkstra", "time ratio");
    fp_link links[SIDE] = {{.from = {0, 0}, .to = {8, 8}, .cost = 1, .two_way = true}};
    print_row("one goal", map, search, NULL, 0, 1);
    print_row("a link in a far corner", map, search, links, 1, 1);
    print_row("a hundred goals", map, search, NULL, 0, GOALS);
    for (int32_t y = 0; y < SIDE; y++) {
        links[y] = (fp_link){.from = {0, y}, .to = {SIDE - 1, y}, .cost = 1, .two_way = true};
    }
    print_row("edges that wrap", map, search, links, SIDE, 1);
    fp_search_destroy(search);
    fp_map_destroy(map);
    return 0;
}
