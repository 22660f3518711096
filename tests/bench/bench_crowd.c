/* The time of a crowd's tick: 1,000 members of three sizes on 256 x 256, each sent somewhere else
 * as soon as it arrives. */
#include "fixtures.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 256, MEMBERS = 1000, TICKS = 1000, SQUAD = 50 };

typedef struct workload {
    const char *name;
    fp_grid grid;
    bool has_rooms, has_mud, has_gates, in_squads;
} workload;

enum { ROOM = 32, DOOR = 8 };

static void set_door(fp_map *map, int32_t room, bool upright, uint8_t kind) {
    const fp_cell corner = {room % (SIDE / ROOM) * ROOM, room / (SIDE / ROOM) * ROOM};
    const int32_t along = 4 + room * 7 % (ROOM - DOOR - 8);
    if (upright) {
        fp_map_fill(map, (fp_cell){corner.x, corner.y + along}, 1, DOOR, kind);
    } else {
        fp_map_fill(map, (fp_cell){corner.x + along, corner.y}, DOOR, 1, kind);
    }
}

static fp_map *make_map(const workload *work, uint64_t *seed) {
    fp_map *map = blank_map(work->grid, SIDE, SIDE);
    paint_boxes(map, seed, work->has_mud ? 150 : 0, (fp_cell){16, 16}, ',');
    paint_boxes(map, seed, work->has_rooms ? 0 : 200, (fp_cell){9, 9}, FP_WALL);
    for (int32_t line = 0; work->has_rooms && line < SIDE; line += ROOM) {
        fp_map_fill(map, (fp_cell){line, 0}, 1, SIDE, FP_WALL);
        fp_map_fill(map, (fp_cell){0, line}, SIDE, 1, FP_WALL);
    }
    for (int32_t door = 0; work->has_rooms && door < 2 * (SIDE / ROOM) * (SIDE / ROOM); door++) {
        set_door(map, door / 2, door % 2, FP_FLOOR);
    }
    return map;
}

static fp_pose random_fit(const fp_unit *unit, uint64_t *seed) {
    fp_pose pose = {0};
    do {
        pose.cell.x = random_below(seed, SIDE);
        pose.cell.y = random_below(seed, SIDE);
    } while (!fp_unit_fits(unit, pose));
    return pose;
}

/* Of every ten, one is large and three are medium. */
static size_t size_of(size_t member) {
    return member % 10 == 0 ? 2 : member % 10 < 4;
}

static int by_time(const void *first, const void *second) {
    const double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

/* Sends on each member, or squad, that has arrived. Returns how many members those are. */
static size_t send_on(fp_crowd *crowd, const workload *work, const fp_unit *largest,
                      uint64_t *seed) {
    const size_t count = work->in_squads ? SQUAD : 1;
    size_t sent = 0;
    for (size_t first = 0; first < MEMBERS; first += count) {
        size_t ids[SQUAD];
        bool is_done = true;
        for (size_t i = 0; i < count; i++) {
            ids[i] = first + i;
            const fp_member_state state = fp_crowd_member(crowd, ids[i]).state;
            is_done &= state != FP_MEMBER_GOING && state != FP_MEMBER_STUCK;
        }
        if (is_done) {
            const fp_query query = {.goal = random_fit(largest, seed).cell, .nearest = true};
            assert_int_equal(fp_crowd_send(crowd, ids, count, &query), FP_OK);
            sent += count;
        }
    }
    return sent;
}

static void run(const workload *work, uint64_t budget) {
    static const char *const shapes[2][3] = {{"1x1", "triangle", "disc1"}, {"1x1", "2x2", "3x3"}};
    uint64_t seed = 1;
    fp_map *map = make_map(work, &seed);
    fp_unit *units[3];
    for (size_t size = 0; size < COUNT(units); size++) {
        fp_unit_def def = fp_default_unit_def();
        def.costs[','] = work->has_mud ? 2 : FP_IMPASSABLE;
        fp_shape_named(work->grid, shapes[work->grid == FP_GRID_SQUARE][size], &def.shape);
        units[size] = unit_on(map, &def);
    }
    fp_crowd *crowd = NULL;
    assert_int_equal(fp_crowd_create(map, &crowd), FP_OK);
    for (size_t id = 0; fp_crowd_size(crowd) < MEMBERS;) {
        const fp_unit *unit = units[size_of(fp_crowd_size(crowd))];
        fp_crowd_add(crowd, unit, random_fit(unit, &seed), &id);
    }
    double times[TICKS];
    size_t trips = 0;
    size_t moving = 0;
    size_t stuck = 0;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        trips += send_on(crowd, work, units[2], &seed);
        if (work->has_gates && tick % 10 == 0) {
            set_door(map, tick / 20 * 27 % 64, true, tick % 20 == 0 ? FP_WALL : FP_FLOOR);
        }
        const clock_t start = clock();
        assert_int_equal(fp_crowd_tick(crowd, budget), FP_OK);
        times[tick] = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
        for (size_t id = 0; id < MEMBERS; id++) {
            const fp_member member = fp_crowd_member(crowd, id);
            moving += member.move != FP_MOVE_NONE;
            stuck += member.state == FP_MEMBER_STUCK;
        }
    }
    qsort(times, TICKS, sizeof *times, by_time);
    printf("%-22s %7.2f %7.2f %7.2f %7zu %7zu %7zu\n", work->name, times[TICKS / 2],
           times[TICKS * 99 / 100], times[TICKS - 1], moving / TICKS, stuck / TICKS,
           trips - MEMBERS);
    fp_crowd_destroy(crowd);
    for (size_t size = 0; size < COUNT(units); size++) {
        fp_unit_destroy(units[size]);
    }
    fp_map_destroy(map);
}

int main(int argc, char **argv) {
    static const workload workloads[] = {
        {.name = "rocks"},
        {.name = "rocks, in squads", .in_squads = true},
        {.name = "rocks and mud", .has_mud = true},
        {.name = "rocks, on hexes", .grid = FP_GRID_HEX_EVEN_Q},
        {.name = "rooms", .has_rooms = true},
        {.name = "rooms with gates", .has_rooms = true, .has_gates = true}};
    const uint64_t budget = argc > 1 ? strtoull(argv[1], NULL, 10) : FP_CROWD_BUDGET;
    printf("%-22s %7s %7s %7s %7s %7s %7s\n", "ms a tick", "median", "99%", "worst", "moving",
           "stuck", "trips");
    for (size_t i = 0; i < COUNT(workloads); i++) {
        if (argc < 3 || strcmp(argv[2], workloads[i].name) == 0) {
            run(&workloads[i], budget);
        }
    }
    return 0;
}
