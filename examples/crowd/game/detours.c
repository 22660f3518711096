#include "game/detours.h"

#include "game/orders.h"

enum {
    SIGHT = 6,        /* those who are farther off will have moved by the time it gets there */
    REJOINS_AT = 9,   /* steps along its field */
    LONGEST_WAY = 12, /* that it adds to its journey, in steps */
    BEGIN_COST = 100  /* beginning a search takes about as long as this many expansions */
};

static bool choose_seeker(game *play) {
    for (size_t tried = 0; tried < WALKER_COUNT; tried++) {
        walker *who = &play->walkers[play->next_seeker++ % WALKER_COUNT];
        if (who->wants_detour && field_of(who) != NULL) {
            who->wants_detour = false;
            play->seeker = who;
            return true;
        }
    }
    return false;
}

/* It aims to rejoin its field's path just out of sight. */
static fp_error begin_detour(game *play) {
    const walker *who = play->seeker;
    const fp_flow *field = field_of(who);
    const fp_pose start = fp_occupant_pose(who->body);
    fp_pose ahead[REJOINS_AT + 1] = {start};
    const size_t count = fp_flow_ahead(field, start, ahead, REJOINS_AT + 1);
    const fp_pose end = ahead[count > 0 ? count - 1 : 0];
    fp_query query = fp_default_query(start.cell, end.cell);
    query.arrive = FP_ARRIVE_ANCHOR;
    query.avoid = (fp_avoid){.self = who->body, .within = SIGHT};
    query.max_cost = fp_flow_at(field, start).cost - fp_flow_at(field, end).cost + LONGEST_WAY;
    query.preparation = play->ground.preparations[who->size];
    query.survives_edits = true;
    play->budget -= BEGIN_COST;
    return fp_search_begin(play->search, play->ground.units[who->size], &query);
}

/* A search that finds nothing, or that a gate spoils, gives a path of no poses. */
static fp_error advance_detour(game *play) {
    const fp_status status = fp_search_spend(play->search, &play->budget);
    if (status != FP_STATUS_SEARCHING) {
        detour *way = &play->seeker->way_round;
        const size_t length = fp_search_path(play->search, way->poses, DETOUR_POSES);
        way->length = length < DETOUR_POSES ? length : DETOUR_POSES;
        way->at = 0;
        play->seeker = NULL;
    }
    return status == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : FP_OK;
}

fp_error detours_update(game *play) {
    fp_error error = FP_OK;
    while (!error && play->budget > BEGIN_COST) {
        if (play->seeker != NULL) {
            error = advance_detour(play);
        } else if (choose_seeker(play)) {
            error = begin_detour(play);
        } else {
            break;
        }
    }
    return error;
}
