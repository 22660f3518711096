/* All that a game is. It holds no clock and no pixels, so a seed and the player's orders decide
 * every frame. */
#ifndef CROWD_STATE_H
#define CROWD_STATE_H

#include "game/world.h"

enum {
    WALKER_COUNT = 200,
    SQUAD_COUNT = 4,
    NO_SQUAD = -1,
    ORDER_COUNT = WALKER_COUNT + 1, /* so that one is always free */
    FRAMES_A_SECOND = 60,
    BUDGET = 3000, /* expansions in a frame, for detours and flow fields together */
    DETOUR_POSES = 12
};

/* A place to which some walkers were sent. They share a flow field for each kind. */
typedef struct order {
    fp_cell target;
    uint64_t serial; /* how many were given before it */
    int followers[KIND_COUNT];
    int cells; /* under all of them */
    fp_flow *fields[KIND_COUNT];
    bool has_field[KIND_COUNT];

    /* They cannot all stand on the target, so their camp is all within this cost of it. */
    double radius[KIND_COUNT];
} order;

typedef struct detour {
    fp_pose poses[DETOUR_POSES];
    size_t length, at; /* equal once it is given up */
} detour;

typedef struct walker {
    fp_occupant *body;
    kind size;
    int squad;
    bool selected;
    order *sent; /* NULL before the first */

    fp_pose next;            /* claimed, while it steps there */
    int frames, frames_left; /* of that step */

    double cost_left;  /* by its field */
    double least_cost; /* that has been left, since the order or since the field changed */
    int held_up;       /* frames since it last gained ground */
    bool reached_camp; /* at some time since the order */
    bool resting;      /* it has arrived, or has nowhere to go */

    detour way_round;
    bool wants_detour;
} walker;

/* See traffic.h. */
typedef struct mark {
    const walker *by;
    uint64_t rank;
    uint64_t until; /* a frame */
} mark;

typedef struct game {
    world ground;
    walker walkers[WALKER_COUNT];
    order orders[ORDER_COUNT];
    mark marks[MAP_HEIGHT][MAP_WIDTH];
    uint64_t frame, orders_given;
    uint64_t budget; /* the expansions that the frame has left */

    /* See script.h. */
    int rounds;
    uint64_t round_began;

    /* One field is built at a time, and then swapped for the one that it replaces. */
    fp_flow *spare;
    order *building;
    kind building_size;
    double building_radius;
    size_t next_field;

    fp_search *search;
    walker *seeker; /* whose detour is being searched for, or NULL */
    size_t next_seeker;
} game;

#endif
