#include "game/walking.h"

#include "game/orders.h"
#include "game/traffic.h"

/* In frames: how often one who stands looks again, and one who is held up wants a detour. */
enum { LOOKS_EVERY = 3, DETOUR_EVERY = 48 };

/* Dear ground slows a walker, up to a point. */
static bool start_step(walker *who, fp_pose to) {
    static const int frames_a_cell[KIND_COUNT] = {5, 6, 7};
    const fp_move step = fp_occupant_claim(who->body, to);
    who->next = step.to;
    who->frames = who->frames_left =
        (int)((step.cost < 4 ? step.cost : 4) * frames_a_cell[who->size]);
    return step.kind != FP_MOVE_NONE;
}

/* Gives its detour up if a gate has closed on the rest of it, or someone near has walked on to it.
 */
static bool follow_detour(const game *play, walker *who) {
    detour *way = &who->way_round;
    const size_t left = way->length - way->at;
    const fp_avoid near = {.self = who->body, .within = 2};
    if (left > 1 &&
        fp_path_check(play->ground.units[who->size], &way->poses[way->at], left, &near) == left &&
        !traffic_forbids(play, who, way->poses[way->at + 1]) &&
        start_step(who, way->poses[++way->at])) {
        return true;
    }
    way->at = way->length;
    return false;
}

static void take_stock(walker *who) {
    const fp_flow *field = field_of(who);
    const fp_pose here = fp_occupant_pose(who->body);
    const fp_flow_node node = field == NULL ? (fp_flow_node){0} : fp_flow_at(field, here);
    who->cost_left = node.cost;
    who->reached_camp |= is_in_camp(who->sent, who->size, here);
    who->resting = !node.reached || has_arrived(who);
    if (who->resting || node.cost < who->least_cost) {
        who->least_cost = node.cost;
        who->held_up = 0;
    }
}

static fp_pose steer(const walker *who) {
    const fp_avoid others = {.self = who->body};
    return fp_flow_steer(field_of(who), fp_occupant_pose(who->body), &others).to;
}

static void travel(game *play, walker *who) {
    if (follow_detour(play, who)) {
        return;
    }
    traffic_mark_path(play, who);
    const fp_pose to = steer(who);
    if (traffic_forbids(play, who, to) || !start_step(who, to)) {
        who->wants_detour |= who->held_up % DETOUR_EVERY / LOOKS_EVERY == 2;
    }
}

/* In camp it closes up to make room for others, but not into a gate or across anyone's way. */
static void close_up(game *play, walker *who) {
    const fp_pose to = steer(who);
    if (traffic_is_calm(play, to.cell) && !traffic_forbids(play, who, to) &&
        world_gate_at(&play->ground, to.cell) == NULL) {
        start_step(who, to);
    }
}

void walker_update(game *play, walker *who) {
    who->held_up++;
    if (who->frames_left > 0) {
        if (--who->frames_left > 0) {
            return;
        }
        fp_occupant_move(who->body, who->next);
    } else if ((play->frame + (uint64_t)(who - play->walkers)) % LOOKS_EVERY != 0) {
        return;
    }
    take_stock(who);
    const bool in_the_way = traffic_forbids(play, who, fp_occupant_pose(who->body));
    if (in_the_way || who->resting) {
        who->way_round.at = who->way_round.length;
    }
    if (in_the_way) {
        start_step(who, traffic_give_way(play, who));
    } else if (!who->resting) {
        travel(play, who);
    } else if (field_of(who) != NULL) {
        close_up(play, who);
    }
}
