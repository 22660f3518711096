#include "game/orders.h"

#include <math.h>

enum { FIELD_COUNT = ORDER_COUNT * KIND_COUNT, ELBOW_ROOM = 3 };

const fp_flow *field_of(const walker *who) {
    const order *sent = who->sent;
    return sent != NULL && sent->has_field[who->size] ? sent->fields[who->size] : NULL;
}

static bool is_near_camp(const order *sent, kind size, fp_pose pose, double margin) {
    if (sent == NULL || !sent->has_field[size]) {
        return false;
    }
    const fp_flow_node node = fp_flow_at(sent->fields[size], pose);
    return node.reached && node.cost <= sent->radius[size] + margin;
}

bool is_in_camp(const order *sent, kind size, fp_pose pose) {
    return is_near_camp(sent, size, pose, 0);
}

bool has_arrived(const walker *who) {
    return who->reached_camp &&
           is_near_camp(who->sent, who->size, fp_occupant_pose(who->body), ELBOW_ROOM);
}

int count_arrived(const game *play) {
    int count = 0;
    for (int i = 0; i < WALKER_COUNT; i++) {
        count += has_arrived(&play->walkers[i]);
    }
    return count;
}

void select_squad(game *play, int squad) {
    for (walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        who->selected = who->squad == squad;
    }
}

static void count_follower(const game *play, const walker *who, int change) {
    const size_t cells = fp_unit_cells(play->ground.units[who->size], (fp_pose){0}, NULL, 0);
    who->sent->followers[who->size] += change;
    who->sent->cells += change * (int)cells;
}

void orders_give(game *play, fp_cell target) {
    order *sent = play->orders;
    while (sent->cells > 0) {
        sent++;
    }
    sent->target = target;
    sent->serial = play->orders_given++;
    for (kind size = SMALL; size < KIND_COUNT; size++) {
        sent->has_field[size] = false;
    }
    for (walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        if (!who->selected) {
            continue;
        }
        if (who->sent != NULL) {
            count_follower(play, who, -1);
        }
        who->sent = sent;
        count_follower(play, who, 1);
        who->least_cost = INFINITY;
        who->reached_camp = false;
        who->way_round.at = who->way_round.length;
    }
    /* What is under way may be for the old orders, and the new one should not wait. */
    play->seeker = NULL;
    play->building = NULL;
    play->next_field = (size_t)(sent - play->orders) * KIND_COUNT;
}

/* Takes the fields in turn, but those that are missing before those that are out of date. */
static bool choose_field(game *play) {
    for (size_t tried = 0; tried < 2 * (size_t)FIELD_COUNT; tried++) {
        const size_t field = (play->next_field + tried) % FIELD_COUNT;
        order *sent = &play->orders[field / KIND_COUNT];
        const kind size = (kind)(field % KIND_COUNT);
        if (sent->followers[size] > 0 &&
            (!sent->has_field[size] ||
             (tried >= FIELD_COUNT && !fp_flow_is_current(sent->fields[size])))) {
            play->building = sent;
            play->building_size = size;
            play->next_field = field + 1;
            return true;
        }
    }
    return false;
}

static fp_error begin_field(game *play) {
    fp_query query = fp_default_flow_query(play->building->target);
    query.nearest = true; /* so a click on a wall is an order too */
    const fp_error error = play->spare == NULL ? fp_flow_create(NULL, &play->spare) : FP_OK;
    return error ? error
                 : fp_flow_begin(play->spare, play->ground.units[play->building_size], &query);
}

/* A field reaches the cheapest poses first, so the first of them make a camp of the right size,
 * whatever walls are near. */
static fp_status advance_field(game *play) {
    const uint64_t camp = 2 * (uint64_t)play->building->cells;
    const uint64_t reached = fp_flow_expanded(play->spare);
    if (reached >= camp) {
        return fp_flow_spend(play->spare, &play->budget);
    }
    const uint64_t steps = camp - reached < play->budget ? camp - reached : play->budget;
    play->budget -= steps;
    const fp_status status = fp_flow_advance(play->spare, steps);
    play->building_radius = fp_flow_horizon(play->spare);
    return status;
}

static void swap_field(game *play) {
    order *sent = play->building;
    const kind size = play->building_size;
    fp_flow *old = sent->fields[size];
    sent->fields[size] = play->spare;
    sent->has_field[size] = true;
    sent->radius[size] = play->building_radius;
    play->spare = old;
    for (walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        if (who->sent == sent && who->size == size) {
            who->least_cost = fp_flow_at(sent->fields[size], fp_occupant_pose(who->body)).cost;
        }
    }
}

fp_error orders_update(game *play) {
    fp_error error = FP_OK;
    while (!error && play->budget > 0) {
        if (play->building == NULL) {
            if (!choose_field(play)) {
                break;
            }
            error = begin_field(play);
            continue;
        }
        switch (advance_field(play)) {
        case FP_STATUS_SEARCHING:
            break;
        case FP_STATUS_MAP_CHANGED:
            error = begin_field(play);
            break;
        case FP_STATUS_OUT_OF_MEMORY:
            error = FP_ERROR_MEMORY;
            break;
        default:
            swap_field(play);
            play->building = NULL;
        }
    }
    return error;
}

void orders_destroy(game *play) {
    fp_flow_destroy(play->spare);
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        fp_flow_destroy(play->orders[field / KIND_COUNT].fields[field % KIND_COUNT]);
    }
}
