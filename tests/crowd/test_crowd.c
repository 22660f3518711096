/* Crowds, with the judge watching every tick. Given a number as its argument, the program runs that
 * many times the random rounds. */
#include "judge.h"
#include "worlds.h"

#include <stdlib.h>

enum { MOST_KINDS = 8, MOST_WATCHED = 64 };

/* A crowd, and for each member the world that has its rules and its goal. */
typedef struct scene {
    fp_map *map;
    fp_crowd *crowd;
    world kinds[MOST_KINDS];
    fp_unit *units[MOST_KINDS];
    size_t kind_count;
    size_t kind_of[MOST_WATCHED];
    fp_member last[MOST_WATCHED];
    uint64_t budget;
    uint64_t history; /* a hash of every move so far */
    int ticks;
} scene;

static scene *new_scene(fp_map *map) {
    scene *play = calloc(1, sizeof *play);
    play->map = map;
    play->budget = FP_CROWD_BUDGET;
    assert_int_equal(fp_crowd_create(map, &play->crowd), FP_OK);
    return play;
}

static void add_kind(scene *play, const world *kind) {
    play->kinds[play->kind_count] = *kind;
    play->units[play->kind_count++] = world_unit(kind);
}

/* Kinds 0, 1 and 2 are of three sizes. */
static scene *scene_of_sizes(fp_map *map, int32_t moves) {
    static const char *const shapes[2][3] = {{"1x1", "triangle", "disc1"}, {"1x1", "2x2", "3x3"}};
    scene *play = new_scene(map);
    for (size_t size = 0; size < 3; size++) {
        world kind = {.map = map, .def = fp_default_unit_def()};
        kind.def.rules.moves = moves;
        kind.def.costs[','] = 3;
        world_set_shape(&kind, shapes[fp_map_grid(map) == FP_GRID_SQUARE][size]);
        add_kind(play, &kind);
    }
    return play;
}

static void end_scene(scene *play) {
    fp_crowd_destroy(play->crowd);
    for (size_t i = 0; i < play->kind_count; i++) {
        fp_unit_destroy(play->units[i]);
    }
    fp_map_destroy(play->map);
    free(play);
}

/* FP_NO_MEMBER if there is no room. */
static size_t try_to_add(scene *play, size_t kind, fp_pose pose) {
    size_t id = FP_NO_MEMBER;
    const fp_error error = fp_crowd_add(play->crowd, play->units[kind], pose, &id);
    assert_true(error == FP_OK ? id < MOST_WATCHED : error == FP_ERROR_NO_ROOM);
    if (error == FP_OK) {
        play->kind_of[id] = kind;
        play->last[id] = fp_crowd_member(play->crowd, id);
    }
    return id;
}

static size_t add(scene *play, size_t kind, int32_t x, int32_t y) {
    const size_t id = try_to_add(play, kind, (fp_pose){{x, y}, 0});
    assert_true(id != FP_NO_MEMBER);
    return id;
}

static void send(const scene *play, size_t id, int32_t x, int32_t y) {
    const fp_query query = {.goal = {x, y}, .arrive = FP_ARRIVE_ANCHOR};
    assert_int_equal(fp_crowd_send(play->crowd, &id, 1, &query), FP_OK);
}

static tick_move move_of(const fp_member *member) {
    return (tick_move){member->from, member->to, member->move == FP_MOVE_LINK};
}

/* A long move must be safe whenever in its time it is taken to happen. */
static void judge_pair(const scene *play, size_t a, size_t b) {
    const fp_member *pair[] = {&play->last[a], &play->last[b]};
    if (pair[0]->state == FP_MEMBER_ABSENT || pair[1]->state == FP_MEMBER_ABSENT ||
        (pair[0]->move == FP_MOVE_NONE && pair[1]->move == FP_MOVE_NONE && play->ticks % 16 > 0) ||
        (pair[0]->move != FP_MOVE_LINK && pair[1]->move != FP_MOVE_LINK &&
         abs(pair[0]->to.cell.x - pair[1]->to.cell.x) > 10)) {
        return;
    }
    for (int way = 0; way < (pair[0]->ticks + pair[1]->ticks > 2 ? 9 : 1); way++) {
        tick_move moves[2] = {move_of(pair[0]), move_of(pair[1])};
        for (int i = 0, choice = way; i < 2; i++, choice /= 3) {
            const fp_pose pose = choice % 3 == 1 ? moves[i].from : moves[i].to;
            moves[i] = choice % 3 == 0 ? moves[i] : (tick_move){pose, pose, false};
        }
        if (judge_collision(&play->kinds[play->kind_of[a]], moves[0],
                            &play->kinds[play->kind_of[b]], moves[1])) {
            fail_msg("members %d and %d collide in tick %d", (int)a, (int)b, play->ticks);
        }
    }
}

static void judge_tick(scene *play) {
    play->ticks++;
    for (size_t id = 0; id < fp_crowd_size(play->crowd); id++) {
        const fp_member before = play->last[id];
        const fp_member now = play->last[id] = fp_crowd_member(play->crowd, id);
        if (now.state == FP_MEMBER_ABSENT) {
            continue;
        }
        const bool goes_on = before.ticks_done < before.ticks;
        assert_true(same_pose(now.from, goes_on ? before.from : before.to));
        assert_int_equal(now.ticks_done, goes_on ? before.ticks_done + 1 : 1);
        assert_true(goes_on ? same_pose(now.to, before.to)
                            : judge_move_cost(&play->kinds[play->kind_of[id]], move_of(&now)) >= 0);
        for (size_t other = 0; other < id; other++) {
            judge_pair(play, id, other);
        }
        const int32_t place = (now.to.cell.x * 100 + now.to.cell.y) * 8 + now.to.heading;
        play->history = play->history * 1099511628211U + (uint64_t)place * 8 + now.state;
    }
}

static void play_for(scene *play, int ticks) {
    for (; ticks > 0; ticks--) {
        assert_int_equal(fp_crowd_tick(play->crowd, play->budget), FP_OK);
        judge_tick(play);
    }
}

static size_t count_in_state(const scene *play, fp_member_state state) {
    size_t count = 0;
    for (size_t id = 0; id < fp_crowd_size(play->crowd); id++) {
        count += fp_crowd_member(play->crowd, id).state == state;
    }
    return count;
}

/* Whether every member is idle or has arrived within so many ticks. */
static bool comes_to_rest(scene *play, int ticks) {
    for (; ticks > 0; ticks--) {
        play_for(play, 1);
        if (count_in_state(play, FP_MEMBER_GOING) + count_in_state(play, FP_MEMBER_ASIDE) +
                count_in_state(play, FP_MEMBER_STUCK) ==
            0) {
            return true;
        }
    }
    return false;
}

static void assert_stands(const scene *play, size_t id, fp_member_state state, int32_t x,
                          int32_t y) {
    const fp_member member = fp_crowd_member(play->crowd, id);
    assert_int_equal(member.state, state);
    assert_int_equal(member.to.cell.x, x);
    assert_int_equal(member.to.cell.y, y);
    assert_int_equal(member.ticks_done, member.ticks);
}

enum { ROOM = 14, CORRIDOR = 16, SWAPPERS = 30 };

/* Fifteen in each of two rooms, each sent to where one of its size stands in the other. */
static scene *corridor_scene(fp_grid grid, int32_t width, uint64_t seed, fp_cell *goals) {
    fp_map *map = blank_map(grid, 2 * ROOM + CORRIDOR, ROOM);
    fp_map_fill(map, (fp_cell){ROOM, 0}, CORRIDOR, ROOM, FP_WALL);
    fp_map_fill(map, (fp_cell){ROOM, (ROOM - width) / 2}, CORRIDOR, width, FP_FLOOR);
    scene *play = scene_of_sizes(map, seed % 2 == 0 ? 4 : 8);
    for (size_t count = 0; count < SWAPPERS;) {
        const int32_t x = random_below(&seed, ROOM) + (count % 2 == 0 ? 0 : ROOM + CORRIDOR);
        goals[count ^ 1] = (fp_cell){x, random_below(&seed, ROOM)};
        count += try_to_add(play, 2 - count / 10, (fp_pose){goals[count ^ 1], 0}) != FP_NO_MEMBER;
    }
    for (size_t id = 0; id < SWAPPERS; id++) {
        send(play, id, goals[id].x, goals[id].y);
    }
    return play;
}

static void assert_all_swap(scene *play, const fp_cell *goals, int ticks) {
    assert_true(comes_to_rest(play, ticks));
    for (size_t id = 0; id < SWAPPERS; id++) {
        assert_stands(play, id, FP_MEMBER_ARRIVED, goals[id].x, goals[id].y);
    }
}

static void thirty_swap_ends_through_a_corridor(void **state) {
    static const int32_t widths[] = {3, 4, 6, 8};
    for (size_t i = 0; i < COUNT(widths); i++) {
        const int seeds = *(const int *)*state * scaled(20);
        int ticks = 0;
        for (int seed = 0; seed < seeds; seed++) {
            fp_cell goals[SWAPPERS];
            scene *play = corridor_scene(FP_GRID_SQUARE, widths[i], (uint64_t)seed, goals);
            assert_all_swap(play, goals, 1500);
            ticks += play->ticks;
            end_scene(play);
        }
        print_message("width %d: %d ticks on average\n", widths[i], ticks / seeds);
    }
}

static void they_swap_on_hexes_at_any_speed_and_budget(void **state) {
    static const uint64_t budgets[] = {40, 600, FP_CROWD_BUDGET, UINT64_MAX, 3000};
    for (int seed = 0; seed < *(const int *)*state * 5; seed++) {
        fp_cell goals[SWAPPERS];
        scene *play = corridor_scene((fp_grid)(seed % 5), 5, (uint64_t)seed, goals);
        play->budget = budgets[(size_t)(seed + seed / 5) % COUNT(budgets)];
        for (size_t id = 0; id < SWAPPERS; id++) {
            fp_crowd_set_speed(play->crowd, id, 1.0 / (double)(1 + id % 3));
        }
        assert_all_swap(play, goals, 40000);
        end_scene(play);
    }
}

static const char *const PASSAGE[] = {"#####.#####", "...........", "###########"};

static void an_idle_member_steps_aside_and_returns(void **state) {
    (void)state;
    scene *play = scene_of_sizes(drawn_map(PASSAGE, COUNT(PASSAGE)), 4);
    const size_t walker = add(play, 0, 0, 1);
    const size_t idler = add(play, 0, 7, 1);
    send(play, walker, 10, 1);
    play_for(play, 3);
    assert_stands(play, idler, FP_MEMBER_ASIDE, 5, 0);
    assert_true(comes_to_rest(play, 20));
    assert_stands(play, walker, FP_MEMBER_ARRIVED, 10, 1);
    assert_stands(play, idler, FP_MEMBER_IDLE, 7, 1);
    end_scene(play);
}

static void another_team_holds_its_ground(void **state) {
    (void)state;
    scene *play = scene_of_sizes(drawn_map(PASSAGE, COUNT(PASSAGE)), 4);
    const size_t walker = add(play, 0, 0, 1);
    const size_t guard = add(play, 0, 7, 1);
    fp_crowd_set_team(play->crowd, guard, 1);
    send(play, walker, 10, 1);
    play_for(play, 600);
    assert_stands(play, guard, FP_MEMBER_IDLE, 7, 1);
    assert_stands(play, walker, FP_MEMBER_STUCK, 0, 1);
    assert_true(play->last[walker].status == FP_STATUS_FOUND &&
                play->last[walker].blocker == guard);
    assert_int_equal(fp_crowd_remove(play->crowd, guard), FP_OK);
    assert_true(comes_to_rest(play, 14));
    assert_stands(play, walker, FP_MEMBER_ARRIVED, 10, 1);
    end_scene(play);
}

static void trucks_of_two_teams_pass_at_a_bay(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 15, 6);
    fp_map_fill(map, (fp_cell){0, 0}, 6, 3, FP_WALL);
    fp_map_fill(map, (fp_cell){9, 0}, 6, 3, FP_WALL);
    scene *play = scene_of_sizes(map, 8);
    send(play, add(play, 2, 1, 4), 13, 4);
    send(play, add(play, 2, 13, 4), 1, 4);
    fp_crowd_set_team(play->crowd, 1, 1);
    assert_true(comes_to_rest(play, 50));
    assert_stands(play, 0, FP_MEMBER_ARRIVED, 13, 4);
    assert_stands(play, 1, FP_MEMBER_ARRIVED, 1, 4);
    end_scene(play);
}

/* Neither can be routed while the other stands still, so this takes the planner. */
static void two_change_places_in_a_dead_end(void **state) {
    (void)state;
    scene *play = scene_of_sizes(drawn_map((const char *[]){"#.####", "......"}, 2), 4);
    send(play, add(play, 0, 4, 1), 5, 1);
    send(play, add(play, 0, 5, 1), 4, 1);
    assert_true(comes_to_rest(play, 100));
    assert_stands(play, 0, FP_MEMBER_ARRIVED, 5, 1);
    assert_stands(play, 1, FP_MEMBER_ARRIVED, 4, 1);

    fp_map_set(play->map, (fp_cell){1, 0}, FP_WALL);
    send(play, 0, 0, 1);
    assert_false(comes_to_rest(play, 300));
    assert_true(play->last[0].state == FP_MEMBER_STUCK && play->last[0].blocker == 1);
    end_scene(play);
}

static void members_follow_the_gates(void **state) {
    (void)state;
    const fp_cell near = {20, 1};
    const fp_cell far = {20, 28};
    fp_map *map = blank_map(FP_GRID_SQUARE, 40, 30);
    fp_map_fill(map, (fp_cell){20, 0}, 1, 30, FP_WALL);
    scene *play = scene_of_sizes(map, 4);
    const size_t id = add(play, 0, 0, 1);
    send(play, id, 39, 1);
    play_for(play, 50);
    assert_stands(play, id, FP_MEMBER_STUCK, 0, 1);
    assert_int_equal(play->last[id].status, FP_STATUS_NO_PATH);

    fp_map_set(map, far, FP_FLOOR);
    play_for(play, 6);
    assert_true(play->last[id].state == FP_MEMBER_GOING &&
                fp_crowd_path(play->crowd, id, NULL, 0) > 80);
    fp_map_set(map, near, FP_FLOOR);
    play_for(play, 2);
    assert_true(fp_crowd_path(play->crowd, id, NULL, 0) < 50);
    fp_map_set(map, near, FP_WALL);
    play_for(play, 1);
    assert_true(fp_crowd_path(play->crowd, id, NULL, 0) > 70);

    while (fp_crowd_member_in(play->crowd, far, 1, 1) != id) {
        play_for(play, 1);
    }
    fp_map_set(map, far, FP_WALL);
    play_for(play, 5);
    assert_stands(play, id, FP_MEMBER_STUCK, far.x, far.y);
    assert_int_equal(play->last[id].status, FP_STATUS_START_BLOCKED);
    fp_map_set(map, far, FP_FLOOR);
    assert_true(comes_to_rest(play, 50));
    assert_stands(play, id, FP_MEMBER_ARRIVED, 39, 1);
    end_scene(play);
}

static void nearest_arrives_by_a_wall_but_not_at_a_shut_gate(void **state) {
    (void)state;
    scene *play = scene_of_sizes(drawn_map((const char *[]){"...#....##"}, 1), 4);
    const size_t id = add(play, 0, 0, 0);
    const fp_query query = {.goal = {9, 0}, .nearest = true};
    assert_int_equal(fp_crowd_send(play->crowd, &id, 1, &query), FP_OK);
    play_for(play, 20);
    assert_stands(play, id, FP_MEMBER_STUCK, 2, 0);
    fp_map_set(play->map, (fp_cell){3, 0}, FP_FLOOR);
    assert_true(comes_to_rest(play, 20));
    assert_stands(play, id, FP_MEMBER_ARRIVED, 7, 0);
    end_scene(play);
}

static void a_member_that_is_sent_every_tick_still_gets_there(void **state) {
    (void)state;
    for (uint64_t budget = 30; budget < 100000; budget *= 20) {
        scene *play = scene_of_sizes(blank_map(FP_GRID_SQUARE, 40, 9), 8);
        const size_t id = add(play, 1, 0, 0);
        play->budget = budget;
        while (play->ticks <= 60 || play->last[id].state != FP_MEMBER_ARRIVED) {
            send(play, id, 30, play->ticks < 60 ? play->ticks % 7 : 4);
            play_for(play, 1);
            assert_true(play->ticks < 200);
            assert_true(play->ticks != 60 || play->last[id].to.cell.x > (budget > 100 ? 25 : 0));
        }
        end_scene(play);
    }
}

static void speed_and_terrain_set_the_pace(void **state) {
    (void)state;
    scene *play = scene_of_sizes(drawn_map((const char *[]){"..,......"}, 1), 4);
    const size_t id = add(play, 0, 0, 0);
    fp_crowd_set_speed(play->crowd, id, 0.25);
    send(play, id, 4, 0);
    assert_true(comes_to_rest(play, 100));
    assert_int_equal(play->ticks, 4 * (1 + 3 + 1 + 1));
    send(play, id, 0, 0);
    play_for(play, 4);
    fp_crowd_set_speed(play->crowd, id, INFINITY);
    assert_true(comes_to_rest(play, 3));
    send(play, id, 8, 0);
    play_for(play, 5);
    fp_crowd_stop(play->crowd, id);
    play_for(play, 5);
    assert_stands(play, id, FP_MEMBER_IDLE, 5, 0);
    end_scene(play);
}

static void a_squad_gathers_round_one_goal(void **state) {
    (void)state;
    enum { SQUAD = 40 };
    for (int round = 0; round < 4; round++) {
        scene *play = scene_of_sizes(blank_map((fp_grid)(round / 2), 60, 30), 8);
        fp_map_fill(play->map, (fp_cell){28, 0}, 2, 25, FP_WALL);
        size_t squad[SQUAD];
        for (int32_t i = 0; i < SQUAD; i++) {
            squad[i] = add(play, (size_t)i % 3, 1 + i % 6 * 4, 1 + i / 6 * 4);
        }
        const fp_query query = {.goal = {45, 12}, .nearest = round % 2, .range = round % 2 ? 0 : 9};
        assert_int_equal(fp_crowd_send(play->crowd, squad, SQUAD, &query), FP_OK);
        assert_true(comes_to_rest(play, 1500));
        assert_int_equal(count_in_state(play, FP_MEMBER_ARRIVED), SQUAD);
        for (size_t i = 0; i < SQUAD; i++) {
            const fp_offset away =
                fp_grid_between(fp_map_grid(play->map), query.goal, play->last[i].to.cell);
            assert_in_range(fp_grid_ring(fp_map_grid(play->map), away), 0, 12);
        }
        end_scene(play);
    }
}

static void the_first_at_a_goal_keeps_it_until_another_is_sent_there(void **state) {
    (void)state;
    scene *play = scene_of_sizes(blank_map(FP_GRID_SQUARE, 9, 9), 8);
    send(play, add(play, 0, 2, 2), 4, 4);
    send(play, add(play, 0, 8, 8), 4, 4);
    play_for(play, 100);
    assert_stands(play, 0, FP_MEMBER_ARRIVED, 4, 4);
    assert_true(play->last[1].state == FP_MEMBER_STUCK && play->last[1].blocker == 0);
    send(play, 1, 4, 4);
    assert_true(comes_to_rest(play, 100));
    assert_stands(play, 1, FP_MEMBER_ARRIVED, 4, 4);
    assert_int_equal(play->last[0].state, FP_MEMBER_IDLE);
    end_scene(play);
}

static void a_truck_gets_through_a_packed_crowd(void **state) {
    (void)state;
    scene *play = scene_of_sizes(blank_map(FP_GRID_SQUARE, 30, 7), 4);
    for (int32_t i = 0; i < 56; i++) {
        add(play, 0, 10 + i / 7, i % 7);
    }
    const size_t truck = add(play, 2, 1, 3);
    send(play, truck, 28, 3);
    assert_true(comes_to_rest(play, 1000));
    assert_stands(play, truck, FP_MEMBER_ARRIVED, 28, 3);
    int at_home = 0;
    for (int32_t i = 0; i < 56; i++) {
        at_home += same_pose(play->last[i].to, (fp_pose){{10 + i / 7, i % 7}, 0});
    }
    assert_in_range(at_home, 50, 56);
    end_scene(play);
}

static scene *random_scene_of_kinds(uint64_t *seed, int32_t side, size_t most) {
    world *kinds = calloc(MOST_KINDS, sizeof *kinds);
    const size_t count = random_group(seed, side, kinds, most);
    scene *play = new_scene(kinds[0].map);
    for (size_t i = 0; i < count; i++) {
        kinds[i].query.blocked_count = 0;
        add_kind(play, &kinds[i]);
    }
    free(kinds);
    return play;
}

/* One of all that a game may do between two ticks. Returns the error, if any. */
static fp_error meddle(scene *play, uint64_t *seed) {
    static const double speeds[] = {INFINITY, INFINITY, 1, 0.3, 50};
    const size_t kind = (size_t)random_below(seed, (int32_t)play->kind_count);
    const live_world live = {.place = play->kinds[kind]};
    const fp_pose pose = random_pose(&live, seed);
    size_t id = (size_t)random_below(seed, 16);
    fp_query query = world_query(&live.place);
    query.goal = pose.cell;
    query.nearest = random_below(seed, 2);
    const int32_t choice = random_below(seed, 16);
    if (choice < 4 && fp_crowd_member(play->crowd, id).state == FP_MEMBER_ABSENT) {
        const fp_error error = fp_crowd_add(play->crowd, play->units[kind], pose, &id);
        if (error == FP_OK) {
            play->kind_of[id] = kind;
            play->last[id] = fp_crowd_member(play->crowd, id);
        }
        return error ? error : fp_crowd_set_speed(play->crowd, id, speeds[choice]);
    }
    switch (choice) {
    case 4:
        return id % 4 == 0 ? fp_crowd_remove(play->crowd, id) : fp_crowd_stop(play->crowd, id);
    case 5:
        return fp_crowd_set_team(play->crowd, id, random_below(seed, 2));
    case 6:
        return fp_crowd_set_speed(play->crowd, id, speeds[random_below(seed, COUNT(speeds))]);
    case 7:
        return fp_map_set(play->map, pose.cell, (uint8_t) "#..."[random_below(seed, 4)]);
    default:
        return fp_crowd_send(play->crowd, (size_t[]){id, id / 2}, 1 + id % 2, &query);
    }
}

static uint64_t play_at_random(int round) {
    static const uint64_t budgets[] = {FP_CROWD_BUDGET, 0, 15, 100, 1000};
    uint64_t seed = (uint64_t)round;
    scene *play = random_scene_of_kinds(&seed, 14, 4);
    for (int tick = 0; tick < 250; tick++) {
        assert_int_not_equal(meddle(play, &seed), FP_ERROR_MEMORY);
        if (round % 4 == 0 && tick % 20 == 10) {
            edit_edges(&play->kinds[0], &seed, EDIT_FENCES | EDIT_ONE_WAY);
        }
        play->budget = budgets[(round + tick % 2) % 5];
        play_for(play, 1);
    }
    const uint64_t history = play->history;
    end_scene(play);
    return history;
}

static void no_meddling_makes_members_collide(void **state) {
    for (int round = 0; round < *(const int *)*state * scaled(150); round++) {
        play_at_random(round);
    }
}

static void the_same_calls_give_the_same_moves(void **state) {
    (void)state;
    assert_true(play_at_random(7) == play_at_random(7));

    /* Every platform must get this number. Only a change to how members are routed may alter it. */
    scene *play = scene_of_sizes(blank_map(FP_GRID_SQUARE, 48, 24), 8);
    fp_map_fill(play->map, (fp_cell){22, 8}, 3, 16, FP_WALL);
    fp_map_fill(play->map, (fp_cell){16, 0}, 12, 4, ',');
    size_t squads[2][12];
    for (int32_t i = 0; i < 24; i++) {
        const size_t id = add(play, (size_t)i % 3, 2 + i % 2 * 32 + i / 2 % 3 * 4, 8 + i / 6 * 4);
        fp_crowd_set_speed(play->crowd, id, 0.3 + 0.1 * (i % 5));
        squads[i % 2][i / 2] = id;
    }
    for (int32_t side = 0; side < 2; side++) {
        const fp_query query = {.goal = {38 - 30 * side, 12}, .nearest = true};
        assert_int_equal(fp_crowd_send(play->crowd, squads[side], 12, &query), FP_OK);
    }
    play->budget = 2000;
    assert_true(comes_to_rest(play, 2000));
    assert_int_equal(play->history, UINT64_C(0x40c3090a1940798d));
    end_scene(play);
}

/* Where the planner finds a plan, a crowd nearly always gets there too. */
static void random_groups_arrive_or_say_that_they_are_stuck(void **state) {
    int solvable = 0;
    int solved = 0;
    for (int round = 0; round < *(const int *)*state * scaled(300); round++) {
        uint64_t seed = (uint64_t)round;
        scene *play = random_scene_of_kinds(&seed, 10, 2 + (size_t)round % 5);
        fp_plan *plan = NULL;
        assert_int_equal(fp_plan_create(play->map, 0, &plan), FP_OK);
        for (size_t kind = 0; kind < play->kind_count; kind++) {
            const fp_query query = world_query(&play->kinds[kind]);
            const size_t id = try_to_add(play, kind, query.start);
            if (id != FP_NO_MEMBER) {
                fp_crowd_set_speed(play->crowd, id, INFINITY);
                assert_int_equal(fp_crowd_send(play->crowd, &id, 1, &query), FP_OK);
                assert_int_equal(fp_plan_add(plan, play->units[kind], &query), FP_OK);
            }
        }
        fp_plan_find(plan, 200000);
        if (fp_plan_summarize(plan).improvements > 0) {
            const bool rests = comes_to_rest(play, 300);
            solvable++;
            solved += rests && count_in_state(play, FP_MEMBER_IDLE) == 0;
            for (size_t id = 0; id < fp_crowd_size(play->crowd); id++) {
                assert_true(play->last[id].state != FP_MEMBER_ARRIVED ||
                            brute_arrives(&play->kinds[play->kind_of[id]], play->last[id].to));
            }
        }
        fp_plan_destroy(plan);
        end_scene(play);
    }
    print_message("%d of %d solvable groups arrived\n", solved, solvable);
    assert_true(solvable > 20 && solved >= solvable * 9 / 10);
}

typedef struct rationing {
    int left; /* allocations until one fails */
    int blocks;
} rationing;

static void *allocate_rationed(void *context, size_t size) {
    rationing *ration = context;
    void *block = ration->left-- == 0 ? NULL : malloc(size);
    ration->blocks += block != NULL;
    return block;
}

static void deallocate_rationed(void *context, void *block) {
    ((rationing *)context)->blocks--;
    free(block);
}

/* A call may fail only for the one allocation, and works when it is made again. */
#define RETRY(call)                                                                                \
    do {                                                                                           \
        const fp_error error_ = (call);                                                            \
        assert_true(error_ == FP_OK || (error_ == FP_ERROR_MEMORY && (call) == FP_OK));            \
    } while (0)

static void play_rationed(rationing *ration, int failing) {
    const fp_allocator allocator = {allocate_rationed, deallocate_rationed, ration};
    fp_map *map = NULL;
    assert_int_equal(fp_map_create_with(&allocator, FP_GRID_SQUARE, 8, 2, &map), FP_OK);
    fp_map_write(map, (fp_cell){0, 0}, 8, 1, (const uint8_t *)"...#####");
    scene *play = scene_of_sizes(map, 4);
    fp_crowd_destroy(play->crowd);
    ration->left = failing;
    RETRY(fp_crowd_create(map, &play->crowd));
    static const fp_cell starts[] = {{6, 1}, {7, 1}, {2, 1}};
    for (size_t i = 0, id = 0; i < COUNT(starts); i++) {
        RETRY(fp_crowd_add(play->crowd, play->units[0], (fp_pose){starts[i], 0}, &id));
        play->last[id] = fp_crowd_member(play->crowd, id);
        const fp_query query = {.goals = (fp_cell[]){starts[i ^ (i < 2)], starts[i ^ (i < 2)]},
                                .goal_count = 2};
        RETRY(fp_crowd_send(play->crowd, &id, 1, &query));
    }
    for (int tick = 0; tick < 200; tick++) {
        const fp_error error = fp_crowd_tick(play->crowd, FP_CROWD_BUDGET);
        assert_true(error == FP_OK || (error == FP_ERROR_MEMORY && ration->left < 0));
        judge_tick(play);
    }
    assert_stands(play, 0, FP_MEMBER_ARRIVED, 7, 1);
    assert_stands(play, 1, FP_MEMBER_ARRIVED, 6, 1);
    end_scene(play);
    assert_int_equal(ration->blocks, 0);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    int failing = 0;
    for (rationing ration = {.left = -1}; ration.left < 0; failing++) {
        play_rationed(&ration, failing);
    }
    assert_true(failing > 40);
}

static void bad_calls_are_refused(void **state) {
    (void)state;
    scene *play = scene_of_sizes(blank_map(FP_GRID_SQUARE, 9, 9), 8);
    fp_crowd *crowd = play->crowd;
    size_t id = add(play, 2, 4, 4);
    const fp_unit *small = play->units[0];
    assert_int_equal(fp_crowd_add(crowd, small, (fp_pose){{5, 5}, 0}, &id), FP_ERROR_NO_ROOM);
    assert_int_equal(fp_crowd_add(crowd, play->units[2], (fp_pose){0}, &id), FP_ERROR_NO_ROOM);
    assert_int_equal(fp_crowd_add(crowd, small, (fp_pose){{9, 0}, 0}, &id), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_crowd_add(crowd, small, (fp_pose){{0, 0}, 4}, &id), FP_ERROR_HEADING);
    world car = play->kinds[0];
    car.def.turns = true;
    car.def.turn_run = 1;
    add_kind(play, &car);
    assert_int_equal(fp_crowd_add(crowd, play->units[3], (fp_pose){0}, &id), FP_ERROR_GROUP);
    assert_int_equal(fp_crowd_send(crowd, (size_t[]){0, 1}, 2, &(fp_query){0}), FP_ERROR_MEMBER);
    assert_int_equal(fp_crowd_send(crowd, &id, 1, &(fp_query){.goal = {-1, 0}}), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_crowd_set_speed(crowd, id, NAN), FP_ERROR_OPTION);
    assert_int_equal(fp_crowd_set_speed(crowd, id, 0), FP_ERROR_OPTION);
    assert_int_equal(fp_crowd_stop(crowd, FP_NO_MEMBER), FP_ERROR_MEMBER);
    assert_stands(play, id, FP_MEMBER_IDLE, 4, 4);
    assert_true(fp_crowd_member_in(crowd, (fp_cell){-9, 5}, INT32_MAX, INT32_MAX) == id);

    assert_int_equal(add(play, 0, 0, 0), 1);
    assert_int_equal(fp_crowd_remove(crowd, id), FP_OK);
    assert_int_equal(fp_crowd_remove(crowd, id), FP_ERROR_MEMBER);
    assert_int_equal(fp_crowd_member(crowd, id).state, FP_MEMBER_ABSENT);
    assert_int_equal(add(play, 0, 4, 4), id);
    end_scene(play);
}

int main(int argc, char **argv) {
    int times = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_calls_are_refused),
        cmocka_unit_test(an_idle_member_steps_aside_and_returns),
        cmocka_unit_test(another_team_holds_its_ground),
        cmocka_unit_test(trucks_of_two_teams_pass_at_a_bay),
        cmocka_unit_test(two_change_places_in_a_dead_end),
        cmocka_unit_test(members_follow_the_gates),
        cmocka_unit_test(nearest_arrives_by_a_wall_but_not_at_a_shut_gate),
        cmocka_unit_test(a_member_that_is_sent_every_tick_still_gets_there),
        cmocka_unit_test(speed_and_terrain_set_the_pace),
        cmocka_unit_test(a_squad_gathers_round_one_goal),
        cmocka_unit_test(the_first_at_a_goal_keeps_it_until_another_is_sent_there),
        cmocka_unit_test(a_truck_gets_through_a_packed_crowd),
        cmocka_unit_test_prestate(thirty_swap_ends_through_a_corridor, &times),
        cmocka_unit_test_prestate(they_swap_on_hexes_at_any_speed_and_budget, &times),
        cmocka_unit_test_prestate(no_meddling_makes_members_collide, &times),
        cmocka_unit_test_prestate(random_groups_arrive_or_say_that_they_are_stuck, &times),
        cmocka_unit_test(the_same_calls_give_the_same_moves),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
