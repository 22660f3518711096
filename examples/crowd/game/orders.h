/* Orders, and the flow fields that lead to them. A field ignores walkers, so only a gate can spoil
 * it, and its followers keep to the old one while the new one is built. */
#ifndef CROWD_ORDERS_H
#define CROWD_ORDERS_H

#include "game/state.h"

void select_squad(game *play, int squad);

/* Sends the selected walkers to a cell on the map. */
void orders_give(game *play, fp_cell target);

/* Builds fields until the budget is spent. */
fp_error orders_update(game *play);

void orders_destroy(game *play);

/* The field that a walker follows; NULL if it has none yet. */
const fp_flow *field_of(const walker *who);

/* Whether the pose is in the ground round an order's target where its followers stop. */
bool is_in_camp(const order *sent, kind size, fp_pose pose);

/* Whether it has been in its camp, and has not been jostled more than a few steps out. */
bool has_arrived(const walker *who);
int count_arrived(const game *play);

#endif
