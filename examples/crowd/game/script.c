#include "game/script.h"

#include "game/orders.h"

void script_give_orders(game *play) {
    const bool back = play->rounds++ % 2 == 1;
    play->round_began = play->frame;
    for (int squad = 0; squad < SQUAD_COUNT; squad++) {
        select_squad(play, squad);
        const int yard = world_corner_yard(back ? squad : SQUAD_COUNT - 1 - squad);
        orders_give(play, world_random_cell(&play->ground, yard, 4));
    }
    select_squad(play, NO_SQUAD);
}

bool script_round_is_over(const game *play) {
    return count_arrived(play) == WALKER_COUNT || play->frame - play->round_began >= ROUND_FRAMES;
}
