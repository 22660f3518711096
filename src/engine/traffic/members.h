/* What a crowd knows of its members besides their itineraries: their goals, and who gives way. */
#ifndef ENGINE_TRAFFIC_MEMBERS_H
#define ENGINE_TRAFFIC_MEMBERS_H

#include "traffic/calendar.h"

/* A goal, shared by the members that were sent to it in one call. */
typedef struct order {
    size_t users;
    moment given;

    fp_query query; /* its `goals` are those below */
    fp_cell goals[];
} order;

typedef struct crowd_member {
    order *sent;    /* NULL if it is idle */
    uint32_t home;  /* the berth that it was last routed to, where an idle member belongs */
    uint32_t place; /* in a squad that gathers, the cell that it heads for; or NOBODY */
    int32_t team;
    double speed;

    bool is_routed;    /* its itinerary ends at its goal, or for an idle member at home */
    bool is_aside;     /* it was routed, and has since made way */
    bool has_made_way; /* since it was last sent or stopped */
    bool is_stuck;     /* it is not routed, and the last try failed */
    bool is_busy;      /* a way is being cleared for it, so it cannot itself be asked to move */
    bool wants_review; /* an edit has shut its way, or may have opened a better */
    moment arrived;    /* when it first stood at its goal; or FOREVER */

    moment wanted_at;  /* when it is next to be routed, or since when it has waited for that */
    uint32_t distance; /* from its goal when it was sent: the front of a squad is routed first */
    int32_t failures;
    int32_t postponements, hesitations; /* of its return: for traffic, and for berths in its way */
    int32_t shoves;                     /* how often it has had to move others in order to return */
    uint64_t edits; /* the map's count when its itinerary was last known to be legal */

    /* Why it is stuck. */
    fp_status status;
    uint32_t blocker, blocker_revision;
} crowd_member;

/* The members are numbered as the calendar's itineraries are. */
typedef struct roster {
    calendar table;
    crowd_member *members;
    size_t capacity;
    bool is_behind; /* the last tick ran out of budget */
} roster;

static inline void release_order(const calendar *table, order **sent) {
    if (*sent != NULL && --(*sent)->users == 0) {
        fp_deallocate(&table->map->allocator, *sent);
    }
    *sent = NULL;
}

/* The member has no goal, and belongs where its itinerary ends. */
static inline void make_idle(roster *all, uint32_t id) {
    crowd_member *who = &all->members[id];
    release_order(&all->table, &who->sent);
    *who = (crowd_member){.home = berth_of(&all->table, id),
                          .team = who->team,
                          .speed = who->speed,
                          .is_routed = true,
                          .is_busy = who->is_busy,
                          .arrived = all->table.now,
                          .edits = who->edits};
}

/* Its itinerary now ends at its goal. */
static inline void set_routed(roster *all, uint32_t id) {
    crowd_member *who = &all->members[id];
    who->home = berth_of(&all->table, id);
    who->is_routed = true;
    who->is_aside = who->is_stuck = false;
    who->failures = 0;
}

/* Its itinerary now ends out of another's way. If it was routed, it will return from there. */
static inline void set_aside(roster *all, uint32_t id) {
    crowd_member *who = &all->members[id];
    if (who->is_routed || who->is_aside) {
        who->wanted_at =
            later_of(who->wanted_at, move_ends(last_move(&all->table.itineraries[id])));
        who->is_routed = false;
        who->is_aside = who->has_made_way = true;
        who->postponements = who->hesitations = 0;
    }
}

/* It has a goal at which it has yet to arrive. */
static inline bool is_under_way(const crowd_member *who) {
    return who->arrived == FOREVER;
}

/* It stands where it does only until it gets its own way. */
static inline bool is_leaving(const crowd_member *who) {
    return is_under_way(who) && !who->is_routed && !who->is_aside;
}

static inline bool makes_way_for(const crowd_member *who, const crowd_member *passer) {
    return !who->is_busy && (who->team == passer->team || is_leaving(who));
}

/* Of two members with one goal, the first there keeps it, or they would take turns for ever. */
static inline bool gives_up_berth_to(const crowd_member *who, const crowd_member *comer) {
    return makes_way_for(who, comer) &&
           (!who->is_routed || (is_under_way(comer) && who->arrived <= comer->sent->given));
}

/* How long a move takes that costs so many straight steps. */
static inline int32_t ticks_for(const crowd_member *who, double cost) {
    const double most = 1e9;
    const double ticks = cost / who->speed + 0.5;
    return ticks < 1 ? 1 : (int32_t)(ticks < most ? ticks : most);
}

/* The query for an anchor and, if the unit turns, a heading. */
static inline fp_query query_for_pose(const fp_unit *unit, uint32_t packed) {
    const fp_pose pose = unpack_pose(packed);
    fp_query query = fp_default_query(pose.cell, pose.cell);
    query.arrive = FP_ARRIVE_ANCHOR;
    query.has_goal_heading = unit->def.turns;
    query.goal_heading = pose.heading;
    query.avoid.nobody = true;
    return query;
}

#endif
