#include "game.h"

static int32_t random_below(game *play, int32_t bound) {
    play->seed = play->seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((play->seed >> 33) % (uint64_t)bound);
}

/* At least `margin` from the yard's walls. */
static fp_cell random_cell(game *play, int yard, int32_t margin) {
    const int32_t x = yard % 3 * YARD + margin + random_below(play, YARD - 2 - 2 * margin);
    return (fp_cell){x, yard / 3 * YARD + margin + random_below(play, YARD - 2 - 2 * margin)};
}

static int corner_yard(size_t corner) {
    return (int)(corner % 2 * 2 + corner / 2 * 3);
}

static void set_gate(game *play, gate *each, bool is_shut) {
    each->is_shut = is_shut;
    each->timer = (is_shut ? 3 : 15) * (TICKS_A_SECOND + random_below(play, TICKS_A_SECOND));
    fp_map_fill(play->map, each->corner, each->width, each->height, is_shut ? FP_WALL : FP_FLOOR);
}

/* Each wall between two yards has a wide gate, and one that is too narrow for a large unit. */
static void build_yards(game *play) {
    fp_map_fill(play->map, (fp_cell){YARD - 2, 0}, 2, HEIGHT, FP_WALL);
    fp_map_fill(play->map, (fp_cell){2 * YARD - 2, 0}, 2, HEIGHT, FP_WALL);
    fp_map_fill(play->map, (fp_cell){0, YARD - 2}, WIDTH, 2, FP_WALL);
    for (int32_t i = 0; i < GATES; i++) {
        const int32_t wall = i / 2;
        const int32_t length = (i + wall) % 2 == 0 ? 7 : 2;
        const int32_t along = 3 + i % 2 * 13 + random_below(play, 10 - length);
        play->gates[i] =
            wall < 4
                ? (gate){{(1 + wall % 2) * YARD - 2, wall / 2 * YARD + along}, 2, length, false, 0}
                : (gate){{(wall - 4) * YARD + along, YARD - 2}, length, 2, false, 0};
        set_gate(play, &play->gates[i], false);
        play->gates[i].timer = random_below(play, play->gates[i].timer);
    }
    for (int yard = 0; yard < 6; yard++) {
        fp_map_fill(play->map, random_cell(play, yard, 6), 6, 5, MUD);
        for (int rock = 0; rock < 3; rock++) {
            fp_map_fill(play->map, random_cell(play, yard, 6), 2, 2, FP_WALL);
        }
    }
}

/* The large come first, while there is room. */
static size_t size_of(size_t member) {
    return member < 16 ? 2 : member < 56;
}

const fp_unit *game_unit(const game *play, size_t member) {
    return play->units[size_of(member)];
}

static fp_error add_member(game *play, size_t member) {
    static const double cells_a_second[SIZES] = {15, 12, 8};
    fp_error error = FP_ERROR_NO_ROOM;
    while (error == FP_ERROR_NO_ROOM) {
        const fp_pose pose = {random_cell(play, corner_yard(member % SQUADS), 3), 0};
        error = fp_crowd_add(play->crowd, game_unit(play, member), pose, &member);
    }
    const double speed = cells_a_second[size_of(member)] / TICKS_A_SECOND;
    return error ? error : fp_crowd_set_speed(play->crowd, member, speed);
}

fp_error game_init(game *play, fp_grid grid) {
    static const char *const shapes[2][SIZES] = {{"1x1", "triangle", "disc1"},
                                                 {"1x1", "2x2", "3x3"}};
    *play = (game){.seed = 1};
    fp_error error = fp_map_create(grid, WIDTH, HEIGHT, &play->map);
    if (error) {
        return error;
    }
    build_yards(play);
    for (size_t size = 0; size < SIZES && !error; size++) {
        fp_unit_def def = fp_default_unit_def();
        def.costs[MUD] = size == 2 ? 1 : 3;
        error = fp_shape_named(grid, shapes[grid == FP_GRID_SQUARE][size], &def.shape);
        error = error ? error : fp_unit_create(play->map, &def, &play->units[size]);
    }
    error = error ? error : fp_crowd_create(play->map, &play->crowd);
    for (size_t member = 0; member < MEMBERS && !error; member++) {
        error = add_member(play, member);
    }
    return error;
}

void game_free(game *play) {
    fp_crowd_destroy(play->crowd);
    for (size_t size = 0; size < SIZES; size++) {
        fp_unit_destroy(play->units[size]);
    }
    fp_map_destroy(play->map);
}

int game_count(const game *play, fp_member_state state) {
    int count = 0;
    for (size_t member = 0; member < MEMBERS; member++) {
        count += fp_crowd_member(play->crowd, member).state == state;
    }
    return count;
}

void game_select_squad(game *play, size_t squad) {
    for (size_t member = 0; member < MEMBERS; member++) {
        play->selected[member] = member % SQUADS == squad;
    }
}

fp_error game_send_selected(game *play, fp_cell goal) {
    size_t members[MEMBERS];
    size_t count = 0;
    for (size_t member = 0; member < MEMBERS; member++) {
        members[count] = member;
        count += play->selected[member];
    }
    return fp_crowd_send(play->crowd, members, count, &(fp_query){.goal = goal, .nearest = true});
}

fp_error game_tick(game *play, bool is_demo) {
    fp_error error = FP_OK;
    if (is_demo && game_count(play, FP_MEMBER_GOING) + game_count(play, FP_MEMBER_STUCK) == 0) {
        for (size_t squad = 0; squad < SQUADS && !error; squad++) {
            const int yard = corner_yard(play->rounds % 2 == 0 ? SQUADS - 1 - squad : squad);
            game_select_squad(play, squad);
            error = game_send_selected(play, random_cell(play, yard, 10));
        }
        game_select_squad(play, SQUADS);
        play->rounds++;
    }
    for (gate *each = play->gates; each < play->gates + GATES; each++) {
        if (each->timer > 0) {
            each->timer--;
        } else if (fp_crowd_member_in(play->crowd, each->corner, each->width, each->height) ==
                   FP_NO_MEMBER) {
            set_gate(play, each, !each->is_shut);
        }
    }
    return error ? error : fp_crowd_tick(play->crowd, FP_CROWD_BUDGET);
}
