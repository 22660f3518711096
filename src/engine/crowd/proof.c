/* The first attempt counts cells. Each unit needs as many as it is large, from among those that it
 * could cover at its goal. A bipartite matching hands them out, and if it cannot, the units that
 * its last search reached have too few between them.
 *
 * The others search all the moves of a few suspects: two units that keep colliding in repairing,
 * and one more each time that they turn out to have a plan. */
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

static void end_search(proof *attempt, const group *all, bool solved) {
    fp_joint_destroy(attempt->search);
    attempt->search = NULL;
    attempt->widened = 0;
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
