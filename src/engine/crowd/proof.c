/* The first attempt counts cells. Each unit needs as many as it is large, from among those that it
 * could cover at its goal. A bipartite matching hands them out, and if it cannot, the units that
 * its last search reached have too few between them.
 *
 * The others look at a few suspects: two units that keep colliding in repairing, and one more each
 * time that they turn out to have a plan. A search of all their moves decides that. In a long
 * corridor it would be slow, so a pair is first tested for an order that can never change: if one
 * starts to the left of the other and must end to its right, some tick must take it past. */
#include "crowd/proof.h"

enum { MAX_CELLS_TRIED = 1 << 16, FIRST_ALLOWANCE = 1 << 22 };

/* How the matching's search reached a unit: `parent` wants the cell that it has. */
typedef struct claim {
    uint32_t round, parent, slot;
} claim;

/* Leaving a unit out can only weaken the proof. */
static size_t cells_needed(const member *own) {
    const size_t size = own->kind->unit->offset_count;
    const size_t ends = own->to_goal->end_count;
    return ends <= MAX_ENDS && ends * size <= MAX_CELLS_TRIED ? size : 0;
}

/* Gives a unit a free cell, and passes one of its own up to its parent, and so on. */
static void pass_cells(proof *attempt, uint32_t unit, uint32_t slot) {
    for (; unit != NOBODY; slot = attempt->claims[unit].slot, unit = attempt->claims[unit].parent) {
        attempt->takers[slot] = unit + 1;
    }
    attempt->cells_taken++;
    attempt->head = attempt->tail = 0;
}

static void reach(proof *attempt, uint32_t unit, uint32_t parent, uint32_t slot) {
    if (attempt->claims[unit].round != attempt->round) {
        attempt->claims[unit] = (claim){attempt->round, parent, slot};
        attempt->queue[attempt->tail++] = unit;
    }
}

static void try_cells(proof *attempt, group *all, uint32_t unit) {
    const member *own = &all->members[unit];
    for (size_t end = 0; end < own->to_goal->end_count; end++) {
        const placed_cells under = cells_under(own->kind, unpack_pose(own->to_goal->ends[end]));
        all->work += 1 + under.count / 8;
        for (size_t i = 0; i < under.count; i++) {
            const uint32_t slot = slot_at(under, i);
            if (attempt->takers[slot] == 0) {
                pass_cells(attempt, unit, slot);
                return;
            }
            reach(attempt, attempt->takers[slot] - 1, unit, slot);
        }
    }
}

/* Does a step of the matching. True if it fails. */
static bool match(proof *attempt, group *all) {
    all->work++;
    if (attempt->takers == NULL) {
        attempt->takers = group_array(all, slot_count(all->members[0].kind), sizeof(uint32_t));
        attempt->claims = group_array(all, all->count, sizeof *attempt->claims);
        attempt->queue = group_array(all, all->count, sizeof *attempt->queue);
    } else if (attempt->cells_taken == cells_needed(&all->members[attempt->matched])) {
        attempt->matched++;
        attempt->cells_taken = 0;
    } else if (attempt->tail == 0) {
        attempt->round++;
        reach(attempt, attempt->matched, NOBODY, 0);
    } else if (attempt->head < attempt->tail) {
        try_cells(attempt, all, attempt->queue[attempt->head++]);
    } else {
        fp_group_set_cause(all, FP_PLAN_GOALS_OVERLAP);
        for (size_t i = 0; i < attempt->tail; i++) {
            const uint32_t unit = attempt->queue[i];
            const uint32_t slot = attempt->claims[attempt->queue[i > 0 ? i : 1]].slot;
            blame(all, unit, slot_cell(all->members[unit].kind, slot));
        }
        return true;
    }
    return false;
}

static bool is_suspect(const proof *attempt, uint32_t unit) {
    size_t i = 0;
    while (i < attempt->suspect_count && attempt->suspects[i] != unit) {
        i++;
    }
    return i < attempt->suspect_count;
}

/* The first suspect is drawn by its collisions. Each other is a suspect's rival, or else the unit
 * that was last in trouble, or starts, nearest to the first. */
static void add_suspect(proof *attempt, group *all, const trouble *troubles) {
    uint32_t best = NOBODY;
    uint64_t highest = 0;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        const trouble *own = &troubles[unit];
        uint64_t score = 1 + (uint64_t)own->count * own->count * random_below(all, 1024);
        if (attempt->suspect_count > 0) {
            const fp_cell place = troubles[attempt->suspects[0]].place;
            score = (uint64_t)(4 * FP_MAX_SIDE - abs(own->place.x - place.x) -
                               abs(own->place.y - place.y));
        }
        for (size_t i = 0; i < attempt->suspect_count; i++) {
            score += troubles[attempt->suspects[i]].rival == unit ? 4 * FP_MAX_SIDE : 0;
        }
        if (score > highest && !is_suspect(attempt, unit)) {
            highest = score;
            best = unit;
        }
    }
    attempt->suspects[attempt->suspect_count++] = best;
    all->work += all->count;
}

static int32_t along(fp_pose pose, uint32_t axis) {
    return axis == 0 ? pose.cell.x : pose.cell.y;
}

/* The least coordinate, times the sign, of the poses that arrive. */
static int32_t least_end(const member *own, uint32_t axis, int32_t sign) {
    int32_t least = own->to_goal->end_count <= MAX_ENDS ? FP_MAX_SIDE : -FP_MAX_SIDE;
    for (size_t i = 0; i < own->to_goal->end_count && i < MAX_ENDS; i++) {
        least = lesser(least, sign * along(unpack_pose(own->to_goal->ends[i]), axis));
    }
    return least;
}

/* Lists a wait and the short moves from a pose, if the unit could still arrive from there. */
static size_t list_actions(const member *own, fp_pose pose, action acts[SHORT_MOVE_COUNT + 1]) {
    if (!graph_holds(&own->kind->graph, pose) || price_at(own, pose) == UNREACHED) {
        return 0;
    }
    size_t count = 0;
    acts[count++] = (action){own->kind->unit, pose, pose, MOVE_NONE};
    move_cursor moves = legal_moves(&own->kind->graph, pose, FORWARD, ALL_STEPS | BOTH_TURNS);
    for (transition next; next_move(&moves, &next);) {
        acts[count++] = (action){own->kind->unit, pose, next.to, next.made};
    }
    return count;
}

/* Whether a unit at this pose can draw level with the other in one tick, wherever that is ahead. */
static bool can_pass(group *all, const member *own, fp_pose pose, const member *other,
                     uint32_t axis) {
    action acts[2][SHORT_MOVE_COUNT + 1];
    const size_t count = list_actions(own, pose, acts[0]);
    const fp_map *map = own->kind->unit->map;
    const int32_t places = 2 * MAX_HEADINGS * (axis == 0 ? map->height : map->width);
    for (int32_t i = 0; i < places && count > 0; i++, all->work += i % 4 == 0) {
        const int32_t ahead = along(pose, axis) + 1 + i % 2;
        const int32_t aside = i / 2 / MAX_HEADINGS;
        const fp_pose met = {axis == 0 ? (fp_cell){ahead, aside} : (fp_cell){aside, ahead},
                             i / 2 % MAX_HEADINGS};
        for (size_t pair = count * list_actions(other, met, acts[1]); pair-- > 0; all->work++) {
            const action *first = &acts[0][pair % count];
            const action *second = &acts[1][pair / count];
            fp_cell place;
            if (along(first->to, axis) >= along(second->to, axis) &&
                !fp_actions_collide(first, second, &place)) {
                return true;
            }
        }
    }
    return false;
}

/* Tests one pose, or goes on to the next axis. True if the pair's order can never change. */
static bool test_order(proof *attempt, group *all, const trouble *troubles) {
    const uint32_t axis = attempt->axis;
    const member *pair[] = {&all->members[attempt->suspects[0]],
                            &all->members[attempt->suspects[1]]};
    const int32_t lead = along(pair[1]->start, axis) - along(pair[0]->start, axis);
    const member *behind = pair[lead < 0];
    const member *ahead = pair[lead >= 0];
    const field *poses = behind->to_goal;
    const uint32_t index = poses->first_page * PAGE_POSES + attempt->next_pose;
    if (attempt->next_pose == poses->page_count * PAGE_POSES) {
        fp_group_set_cause(all, FP_PLAN_DEADLOCK);
        blame(all, attempt->suspects[0], troubles[attempt->suspects[0]].place);
        blame(all, attempt->suspects[1], troubles[attempt->suspects[1]].place);
        return true;
    }
    const bool applies = attempt->next_pose++ > 0 ||
                         (lead != 0 && least_end(behind, axis, 1) >= -least_end(ahead, axis, -1) &&
                          behind->kind->unit->links.count + ahead->kind->unit->links.count == 0);
    if (!applies ||
        (price_left(poses, index) != UNREACHED &&
         can_pass(all, behind, fp_indexed_pose(&behind->kind->graph, index), ahead, axis))) {
        attempt->axis++;
        attempt->next_pose = 0;
    }
    return false;
}

static void end_search(proof *attempt, const group *all, bool solved) {
    fp_joint_destroy(attempt->search);
    attempt->search = NULL;
    attempt->widened = attempt->axis = 0;
    attempt->spent = 0;
    if (!solved || attempt->suspect_count == MAX_JOINT || attempt->suspect_count == all->count) {
        attempt->suspect_count = 0;
    }
}

static bool search_suspects(proof *attempt, group *all, const trouble *troubles) {
    const uint64_t before = all->work;
    const joint_outcome outcome = fp_joint_advance(attempt->search);
    if (outcome == JOINT_EXHAUSTED || outcome == JOINT_NO_ROOM) {
        return true;
    }
    /* The fewer the suspects, the likelier a proof, so the longer they get. */
    attempt->spent += (all->work - before) * (attempt->suspect_count - 1);
    const bool late = attempt->suspect_count < all->count &&
                      attempt->spent > FIRST_ALLOWANCE + attempt->allowance;
    attempt->allowance += late ? attempt->spent : 0;
    if (outcome != JOINT_PENDING || late) {
        end_search(attempt, all, outcome == JOINT_SOLVED);
        if (attempt->suspect_count > 0) {
            add_suspect(attempt, all, troubles);
        }
    }
    return false;
}

bool fp_proof_advance(proof *attempt, roster *list, const trouble *troubles) {
    group *all = list->all;
    if (attempt->matched < all->count) {
        return match(attempt, all);
    }
    if (attempt->search != NULL) {
        return search_suspects(attempt, all, troubles);
    }
    if (attempt->suspect_count < 2 && attempt->suspect_count < all->count) {
        add_suspect(attempt, all, troubles);
    } else if (attempt->widened == 2 && attempt->suspect_count == 2 && attempt->axis < 2) {
        return test_order(attempt, all, troubles);
    } else if (attempt->widened == attempt->suspect_count) {
        attempt->search = fp_joint_create(all, attempt->suspects, attempt->suspect_count);
    } else if (!fp_roster_widen(list, attempt->suspects[attempt->widened]) &&
               !all->members[attempt->suspects[attempt->widened++]].to_goal->whole) {
        end_search(attempt, all, false);
    }
    return false;
}

void fp_proof_free(proof *attempt, const group *all) {
    fp_deallocate(all->allocator, attempt->takers);
    fp_deallocate(all->allocator, attempt->claims);
    fp_deallocate(all->allocator, attempt->queue);
    fp_joint_destroy(attempt->search);
    *attempt = (proof){0};
}
