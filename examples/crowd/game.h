/* Four squads in six yards, whose gates open and close. There is no clock here and no pixels, so
 * the player's orders decide every tick. */
#ifndef CROWD_GAME_H
#define CROWD_GAME_H

#include <footpath/footpath.h>

enum { YARD = 30, WIDTH = 3 * YARD - 2, HEIGHT = 2 * YARD - 2, GATES = 14, MUD = ',' };
enum { MEMBERS = 200, SQUADS = 4, SIZES = 3, TICKS_A_SECOND = 60 };

typedef struct gate {
    fp_cell corner;
    int32_t width, height;
    bool is_shut;
    int timer; /* ticks until it opens, or shuts as soon as nobody is in it */
} gate;

/* Member i is of squad i % SQUADS. */
typedef struct game {
    fp_map *map;
    fp_unit *units[SIZES];
    fp_crowd *crowd;
    gate gates[GATES];
    bool selected[MEMBERS];
    uint64_t seed;
    int rounds;
} game;

/* Free the game even if this fails. */
fp_error game_init(game *play, fp_grid grid);
void game_free(game *play);

const fp_unit *game_unit(const game *play, size_t member);
int game_count(const game *play, fp_member_state state);
void game_select_squad(game *play, size_t squad);
fp_error game_send_selected(game *play, fp_cell goal);

/* With `is_demo`, the squads change corners whenever all have arrived. */
fp_error game_tick(game *play, bool is_demo);

#endif
