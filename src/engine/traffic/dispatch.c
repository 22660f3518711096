/* The stages of a job. Each function that ends one begins the next, and is false when out of
 * memory. */
#include "traffic/dispatch.h"

#include <footpath/algorithm.h>

enum {
    MOST_SHOVED = 400, /* in one job */
    MOST_HESITATIONS = 3,
    MOST_RETURN_SHOVES = 3, /* more mean that members are moving each other back and forth */
    LONGEST_LOITER = 40,    /* in moves */
    SEARCH_WORK = 40        /* to begin any search */
};

static way_frame *top_frame(dispatcher *work) {
    return &work->frames[work->job.depth - 1];
}

static move_cells way_cells(const roster *all, const way_frame *frame, size_t index) {
    const booked_move *step = &frame->way.points[index].step;
    const uint32_t from = frame->way.points[index - (index > 0)].step.to;
    return fp_cells_of_move(&all->table, frame->member, from, step->made, step->to);
}

static void count_ways(cell_run cells, int change) {
    for (; cells.offset < cells.end; cells.offset++) {
        cell_holds *cell = &cells.anchor[*cells.offset];
        cell->ways = (uint16_t)(cell->ways + change);
    }
}

static void mark_way(const dispatcher *work, const roster *all, way_frame *frame, bool marked) {
    if (frame->is_marked != marked && frame == work->frames) {
        count_ways(way_cells(all, frame, frame->way.count - 1).under, marked ? WAY_END : -WAY_END);
    }
    for (size_t i = 0; frame->is_marked != marked && i < frame->way.count; i++) {
        const move_cells cells = way_cells(all, frame, i);
        count_ways(cells.entered, marked ? 1 : -1);
        count_ways(cells.swept, marked ? 1 : -1);
    }
    frame->is_marked = marked;
}

static void pop_frames(dispatcher *work, roster *all, size_t depth) {
    for (; work->job.depth > depth; work->job.depth--) {
        mark_way(work, all, top_frame(work), false);
        all->members[top_frame(work)->member].is_busy = false;
    }
}

static void push_frame(dispatcher *work, roster *all, uint32_t id, moment needed_at) {
    way_frame *frame = &work->frames[work->job.depth++];
    frame->member = id;
    frame->needed_at = needed_at;
    all->members[id].is_busy = true;
}

static void unpin(routing_job *job, roster *all) {
    while (job->pinned_count > 0) {
        all->members[job->pinned[--job->pinned_count]].is_busy = false;
    }
}

static bool end_job(dispatcher *work, roster *all) {
    unpin(&work->job, all);
    pop_frames(work, all, 0);
    fp_jam_free(&work->tangle);
    release_order(&all->table, &work->job.sent);
    work->job.stage = NO_JOB;
    return true;
}

/* The first of a member's moves that a new itinerary may replace. */
static size_t find_branch(const dispatcher *work, const roster *all, uint32_t id) {
    const itinerary *booked = &all->table.itineraries[id];
    if (work->job.has_pulled_in || work->job.depth > 1) {
        return booked->count;
    }
    const moment from = sooner_of(all->table.now + work->job.lead, booked->deadline);
    size_t branch = booked->next;
    while (branch < booked->count && booked->moves[branch].start < from) {
        branch++;
    }
    return branch;
}

static uint32_t branch_pose(const dispatcher *work, const roster *all, uint32_t id) {
    return all->table.itineraries[id].moves[find_branch(work, all, id) - 1].to;
}

/* Jump point search cannot find the nearest pose, so that is asked for only once it is needed. */
static bool begin_path(dispatcher *work, const roster *all, bool nearest) {
    const uint32_t id = work->frames[0].member;
    const fp_unit *unit = unit_of(&all->table, id);
    fp_query query = work->job.query;
    query.start = unpack_pose(branch_pose(work, all, id));
    query.survives_edits = true;
    query.nearest = nearest;
    query.algorithm = fp_fastest_algorithm(unit, &query);
    work->job.stage = FINDING_PATH;
    work->job.status = nearest ? work->job.status : FP_STATUS_SEARCHING;
    return fp_search_begin(work->search, unit, &query) == FP_OK;
}

/* Makes the top frame's guide the one pose that its member would start from. */
static bool start_unguided(dispatcher *work, const roster *all) {
    way_frame *frame = top_frame(work);
    if (!fp_guide_resize(&all->table, &frame->way, 1)) {
        return false;
    }
    frame->way.points[0].step =
        (booked_move){.to = branch_pose(work, all, frame->member), .made = MOVE_NONE};
    return true;
}

static bool begin_way(dispatcher *work, const roster *all) {
    way_frame *frame = top_frame(work);
    const bool is_first = work->job.depth == 1;
    work->job.stage = FINDING_WAY;
    const routing_task task = {.member = frame->member,
                               .path = &frame->way,
                               .goal = is_first ? &work->goal : NULL,
                               .nearest = is_first && work->job.query.nearest,
                               .is_polite = work->job.is_polite,
                               .start = frame->way.points[0].step.to};
    return fp_routing_begin(&work->routes, all, &task);
}

static bool begin_timing(dispatcher *work, const roster *all, job_stage stage) {
    routing_job *job = &work->job;
    way_frame *frame = top_frame(work);
    const uint32_t id = frame->member;
    const itinerary *booked = &all->table.itineraries[id];
    job->stage = stage;
    job->branch = find_branch(work, all, id);
    job->began = all->table.now;
    const booked_move *before = &booked->moves[job->branch - 1];
    routing_task task = {.member = id,
                         .path = &frame->way,
                         .goal = job->depth == 1 && stage == TIMING_WAY ? &work->goal : NULL,
                         .start = before->to,
                         .is_timed = true,
                         .slot = {later_of(move_ends(before), job->began + job->lead), FOREVER}};
    /* A member does not loiter near its goal for one that is to pass there much later,
     * unless there is no time to route that one again. */
    if (task.goal != NULL && !all->is_behind && is_leaving(&all->members[id])) {
        task.notice = ticks_for(&all->members[id], LONGEST_LOITER);
    }
    /* One that is not needed for a while steps aside only in time. */
    const moment early = 2 * (moment)(frame->way.count + 1) * ticks_for(&all->members[id], 1);
    task.slot.start = later_of(task.slot.start, frame->needed_at - early);
    if (job->branch < booked->count) {
        const move_cells cells =
            fp_cells_of_move(&all->table, id, before->to, MOVE_NONE, before->to);
        const moment from = later_of(move_ends(before), job->began);
        const time_slot slot = fp_first_slot(&cells, id, from, from, 0);
        task.slot.until = slot.start == from ? slot.until : from;
    }
    return fp_routing_begin(&work->routes, all, &task);
}

/* The member is stuck, and tries again after a pause that doubles. One that was returning to no
 * goal, or to one that another has taken, soon stays where it is. */
static bool give_up(dispatcher *work, roster *all) {
    enum { FIRST_PAUSE = 4, MOST_DOUBLINGS = 6, RETURN_TRIES = 3 };
    const routing_job *job = &work->job;
    const uint32_t id = work->frames[0].member;
    crowd_member *who = &all->members[id];
    if (who->sent != job->sent) {
        return end_job(work, all);
    }
    const moment pause = (moment)ticks_for(who, FIRST_PAUSE)
                         << lesser(who->failures, MOST_DOUBLINGS);
    who->failures += who->failures < INT32_MAX;
    who->wanted_at =
        later_of(all->table.now, move_ends(last_move(&all->table.itineraries[id]))) + pause;
    who->is_routed = false;
    who->is_stuck = true;
    who->edits = who->edits < job->edits ? who->edits : job->edits;
    who->status = job->status;
    who->blocker = job->status == FP_STATUS_FOUND ? job->blocker : NOBODY;
    if (who->blocker != NOBODY) {
        who->blocker_revision = all->table.itineraries[who->blocker].revision;
    }
    if (is_under_way(who)) {
        who->shoves = 0;
    } else if (who->sent != NULL &&
               !(job->status == FP_STATUS_FOUND && work->routes.is_goal_taken)) {
        who->arrived = FOREVER;
    } else if (who->failures >= RETURN_TRIES) {
        make_idle(all, id);
    }
    return end_job(work, all);
}

/* Whatever has gone wrong, this decides what to try next. */
static bool fail(dispatcher *work, roster *all) {
    routing_job *job = &work->job;
    unpin(job, all);
    pop_frames(work, all, 1);
    way_frame *frame = top_frame(work);
    mark_way(work, all, frame, false);
    const itinerary *booked = &all->table.itineraries[frame->member];
    if (job->is_optional) {
        return end_job(work, all);
    }
    if (!job->has_pulled_in && booked->next < booked->count) {
        return start_unguided(work, all) && begin_timing(work, all, PULLING_IN);
    }
    /* Members that have made way together can return in the reverse order, moving nobody. */
    crowd_member *who = &all->members[frame->member];
    if (job->is_polite && job->status == FP_STATUS_FOUND && who->hesitations < MOST_HESITATIONS) {
        who->hesitations++;
        who->wanted_at = all->table.now + ticks_for(who, 4);
        return end_job(work, all);
    }
    /* The planner is slow, so it is asked less and less often. */
    if (job->is_jammed && !job->is_cut_short && who->sent == job->sent &&
        (who->failures & (who->failures - 1)) == 0) {
        job->stage = UNTANGLING;
        return fp_jam_begin(&work->tangle, all, frame->member, job->blocker,
                            guide_end(&frame->way));
    }
    return give_up(work, all);
}

/* The top frame's member cannot make way, so the one below looks for a way round it. */
static bool back_up(dispatcher *work, roster *all) {
    routing_job *job = &work->job;
    job->is_jammed = true;
    if (job->depth == 1 || job->pinned_count == MOST_PINNED) {
        return fail(work, all);
    }
    const uint32_t id = top_frame(work)->member;
    pop_frames(work, all, job->depth - 1);
    all->members[id].is_busy = true;
    job->pinned[job->pinned_count++] = id;
    mark_way(work, all, top_frame(work), false);
    return (job->depth == 1 || start_unguided(work, all)) && begin_way(work, all);
}

static bool is_much_shorter(const dispatcher *work, const roster *all) {
    const itinerary *booked = &all->table.itineraries[work->frames[0].member];
    double cost = 0;
    for (size_t i = booked->next; i < booked->count; i++) {
        cost += booked->moves[i].cost;
    }
    return fp_search_cost(work->search) / work->graph.unit->def.rules.straight + 4 < 0.8 * cost;
}

static bool take_path(dispatcher *work, roster *all, int64_t *budget) {
    const size_t length = fp_search_path(work->search, NULL, 0);
    guide *way = &work->frames[0].way;
    fp_pose *poses =
        fp_with_room(&all->table, work->poses, &work->pose_capacity, length, sizeof *poses);
    work->poses = poses == NULL ? work->poses : poses;
    if (poses == NULL || !fp_guide_resize(&all->table, way, length)) {
        return false;
    }
    fp_search_path(work->search, poses, length);
    *budget -= (int64_t)length;
    way->points[0].step = (booked_move){.to = pack_pose(poses[0]), .made = MOVE_NONE};
    for (size_t i = 1; i < length; i++) {
        way->points[i].step =
            fp_move_between(&work->graph, pack_pose(poses[i - 1]), pack_pose(poses[i]));
        if (way->points[i].step.made == MOVE_NONE) {
            return begin_path(work, all, false);
        }
    }
    return begin_way(work, all);
}

static bool find_path(dispatcher *work, roster *all, int64_t *budget) {
    routing_job *job = &work->job;
    uint64_t steps = (uint64_t)*budget;
    const fp_status status = fp_search_spend(work->search, &steps);
    *budget = (int64_t)steps;
    if (status == FP_STATUS_SEARCHING || status == FP_STATUS_OUT_OF_MEMORY) {
        return status == FP_STATUS_SEARCHING;
    }
    *budget -= SEARCH_WORK;
    if (status == FP_STATUS_MAP_CHANGED) {
        return begin_path(work, all, false);
    }
    const bool was_nearest = job->status != FP_STATUS_SEARCHING;
    job->status = status;
    if (job->is_optional && (status != FP_STATUS_FOUND || !is_much_shorter(work, all))) {
        return end_job(work, all);
    }
    if (status == FP_STATUS_GOAL_BLOCKED && job->query.nearest) {
        /* To stop by a goal that is a wall is to arrive, but to stop at a shut gate is not. */
        fp_goal_use_nearest(&work->goal,
                            unpack_pose(branch_pose(work, all, work->frames[0].member)));
        job->query.range = work->goal.range;
        job->query.sight = job->query.has_goal_heading = false;
        return begin_path(work, all, false);
    }
    if (status == FP_STATUS_FOUND || fp_search_is_partial(work->search)) {
        job->is_cut_short = status == FP_STATUS_NO_PATH;
        return take_path(work, all, budget);
    }
    return job->query.nearest && !was_nearest ? begin_path(work, all, true) : fail(work, all);
}

static bool take_way(dispatcher *work, roster *all, int64_t *budget) {
    routing_job *job = &work->job;
    way_frame *frame = top_frame(work);
    guide *way = &frame->way;
    if (!fp_routing_result(&work->routes, &all->table, way)) {
        return false;
    }
    if (work->routes.is_cut_short) {
        job->is_cut_short = true;
        job->blocker = work->routes.blocker;
    }
    /* The search has headed for free ground, but this member need only get off the ways. Any whose
     * berth that takes will head there in turn, so a packed crowd shifts and no lane is cleared. */
    for (size_t i = 0; job->depth > 1 && i < way->count; i++) {
        if (!fp_is_on_a_way(way_cells(all, frame, i).under)) {
            way->count = i + 1;
        }
    }
    frame->uncleared = way->count;
    job->stage = CLEARING_WAY;
    *budget -= (int64_t)way->count;
    return true;
}

/* About when the first member will get to a waypoint of the top frame. */
static moment time_of_need(dispatcher *work, const roster *all, size_t index) {
    const way_frame *frame = top_frame(work);
    double cost = 0;
    for (size_t i = 1; i < index; i++) {
        cost += frame->way.points[i].step.cost;
    }
    return work->job.depth > 1 ? frame->needed_at
                               : all->table.now + ticks_for(&all->members[frame->member], cost);
}

/* From the far end, so that in a corridor those in front make room for the rest. */
static bool clear_way(dispatcher *work, roster *all, int64_t *budget) {
    routing_job *job = &work->job;
    way_frame *frame = top_frame(work);
    for (; frame->uncleared > 1; frame->uncleared--) {
        const move_cells cells = way_cells(all, frame, frame->uncleared - 1);
        uint32_t other = fp_berth_holder(cells.under, frame->member);
        other = other != NOBODY ? other : fp_berth_holder(cells.swept, frame->member);
        if (other == NOBODY) {
            continue;
        }
        const crowd_member *who = &all->members[other];
        job->blocker = job->depth == 1 ? other : job->blocker;
        if (job->depth == MOST_FRAMES || job->shoved++ >= MOST_SHOVED ||
            !makes_way_for(who, &all->members[frame->member])) {
            return back_up(work, all);
        }
        *budget -= SEARCH_WORK + (frame->is_marked ? 0 : (int64_t)frame->way.count);
        mark_way(work, all, frame, true);
        push_frame(work, all, other,
                   who->is_routed ? time_of_need(work, all, frame->uncleared) : 0);
        return start_unguided(work, all) && begin_way(work, all);
    }
    mark_way(work, all, frame, false);
    /* A search that the budget will cut short gets its lead at once. */
    job->lead = later_of(job->lead, *budget < 8 * (int64_t)frame->way.count);
    return begin_timing(work, all, TIMING_WAY);
}

/* Whether the timed search has taken so long that its member has moved on, or was to have left. */
static bool is_too_late(const dispatcher *work, const roster *all) {
    const itinerary *booked = &all->table.itineraries[work->routes.task.member];
    const size_t branch = work->job.branch;
    const guide *result = &work->result;
    return branch < booked->next || branch > booked->count ||
           booked->moves[branch - 1].to != result->points[0].step.to ||
           (result->count > 1 && result->points[1].step.start < all->table.now);
}

static booking book_result(dispatcher *work, roster *all, int64_t *budget) {
    const uint32_t id = work->routes.task.member;
    const itinerary *booked = &all->table.itineraries[id];
    const size_t moves = booked->count - work->job.branch + work->result.count;
    *budget -= (int64_t)(moves * (2 + booked->shape->unit->offset_count / 2));
    fp_itinerary_cut(&all->table, id, work->job.branch);
    booking outcome = BOOKED;
    for (size_t i = 1; outcome == BOOKED && i < work->result.count; i++) {
        outcome = fp_itinerary_book(&all->table, id, work->result.points[i].step);
    }
    fp_itinerary_confirm(&all->table, id);
    crowd_member *who = &all->members[id];
    who->edits = who->edits < work->job.edits ? who->edits : work->job.edits;
    return outcome;
}

static bool finish_route(dispatcher *work, roster *all) {
    const routing_job *job = &work->job;
    const uint32_t id = work->frames[0].member;
    crowd_member *who = &all->members[id];
    if (job->is_cut_short) {
        return give_up(work, all);
    }
    if (who->sent == job->sent) {
        who->shoves += who->is_aside && job->shoved > 0;
        set_routed(all, id);
    }
    return end_job(work, all);
}

/* After PULLING_IN, which is a halt if it found nowhere. */
static bool try_from_berth(dispatcher *work, roster *all) {
    routing_job *job = &work->job;
    all->members[work->frames[0].member].is_routed = false;
    job->has_pulled_in = true;
    job->is_jammed = job->is_cut_short = false;
    return job->status == FP_STATUS_FOUND || job->query.nearest ? begin_path(work, all, false)
                                                                : give_up(work, all);
}

static bool take_itinerary(dispatcher *work, roster *all, int64_t *budget) {
    routing_job *job = &work->job;
    if (!fp_routing_result(&work->routes, &all->table, &work->result)) {
        return false;
    }
    if (is_too_late(work, all)) {
        job->lead = 2 * later_of(job->lead, all->table.now - job->began);
        return begin_timing(work, all, job->stage);
    }
    const uint32_t id = top_frame(work)->member;
    crowd_member *who = &all->members[id];
    if (job->depth > 1) {
        /* Shoves count only while no member with a new goal has come by. */
        who->shoves = all->members[work->frames[0].member].is_aside ? who->shoves : 0;
    }
    const booking outcome = book_result(work, all, budget);
    if (job->depth > 1) {
        set_aside(all, id);
    } else {
        who->is_routed = false;
    }
    if (outcome != BOOKED) {
        /* Another member has halted on the way since the search began. */
        return end_job(work, all) && outcome == BOOKING_TAKEN;
    }
    if (job->depth > 1) {
        pop_frames(work, all, job->depth - 1);
        job->stage = CLEARING_WAY;
        return true;
    }
    return job->stage == PULLING_IN ? try_from_berth(work, all) : finish_route(work, all);
}

static bool route(dispatcher *work, roster *all, int64_t *budget) {
    routing_job *job = &work->job;
    const fp_status status = fp_routing_advance(&work->routes, all, budget);
    if (status == FP_STATUS_FOUND) {
        return (job->stage == FINDING_WAY ? take_way : take_itinerary)(work, all, budget);
    }
    if (status != FP_STATUS_NO_PATH) {
        return status == FP_STATUS_SEARCHING;
    }
    if (job->stage == PULLING_IN) {
        fp_itinerary_halt(&all->table, work->frames[0].member);
        return try_from_berth(work, all);
    }
    if (job->depth > 1) {
        return back_up(work, all);
    }
    if (job->stage == FINDING_WAY && !job->is_jammed) {
        job->blocker = work->routes.blocker;
        const crowd_member *who = &all->members[work->frames[0].member];
        /* One that has taken the goal may have others of its own. */
        job->is_jammed =
            who->shoves >= MOST_RETURN_SHOVES || (work->routes.is_goal_taken && is_under_way(who) &&
                                                  all->members[job->blocker].sent != job->sent &&
                                                  makes_way_for(&all->members[job->blocker], who));
    }
    return fail(work, all);
}

static bool untangle(dispatcher *work, roster *all, int64_t *budget) {
    const fp_status status = fp_jam_advance(&work->tangle, all, budget);
    return status == FP_STATUS_FOUND     ? end_job(work, all)
           : status == FP_STATUS_NO_PATH ? give_up(work, all)
                                         : status == FP_STATUS_SEARCHING;
}

bool fp_dispatch_begin(dispatcher *work, roster *all, uint32_t id) {
    crowd_member *who = &all->members[id];
    const fp_allocator *allocator = &all->table.map->allocator;
    work->job = (routing_job){
        .sent = who->sent,
        .query = who->sent != NULL ? who->sent->query
                                   : query_for_pose(unit_of(&all->table, id), who->home),
        .edits = all->table.map->edits,
        .is_optional = who->is_routed && all->table.itineraries[id].deadline == FOREVER,
        .is_polite = who->is_aside &&
                     (who->hesitations < MOST_HESITATIONS || who->shoves >= MOST_RETURN_SHOVES),
        .blocker = NOBODY};
    if (who->sent != NULL) {
        who->sent->users++;
    }
    who->wants_review = false;
    push_frame(work, all, id, 0);
    member_graph(&all->table, id, &work->graph);
    if (who->sent != NULL && who->place != NOBODY) {
        /* Stepping out from the goal keeps the place on the goal's side of any wall. */
        const fp_pose centre = {who->sent->query.goal, work->graph.first_heading};
        work->job.query.goal = fp_head_for(&work->graph, centre, who->place);
        work->job.query.arrive = FP_ARRIVE_ANCHOR;
    }
    const bool begun =
        (work->search != NULL || fp_search_create_with(allocator, &work->search) == FP_OK) &&
        fp_goal_init(&work->goal, allocator, &work->graph, &work->job.query) &&
        begin_path(work, all, false);
    if (!begun) {
        end_job(work, all);
    }
    return begun;
}

bool fp_dispatch_advance(dispatcher *work, roster *all, int64_t *budget) {
    bool whole = true;
    while (whole && work->job.stage != NO_JOB && *budget > 0) {
        /* An edit between two ticks may have moved the unit's tables. */
        member_graph(&all->table, work->frames[0].member, &work->graph);
        const job_stage stage = work->job.stage;
        whole = (stage == FINDING_PATH   ? find_path
                 : stage == CLEARING_WAY ? clear_way
                 : stage == UNTANGLING   ? untangle
                                         : route)(work, all, budget);
        --*budget;
    }
    if (!whole) {
        end_job(work, all);
    }
    return whole;
}

void fp_dispatch_forget(dispatcher *work, roster *all, uint32_t id, bool only_goal) {
    /* Any other job goes on to the old goal, or a member that chases might never move. */
    if (jam_has(&work->tangle, id) || (all->members[id].is_busy && !only_goal)) {
        end_job(work, all);
    }
}

void fp_dispatch_free(dispatcher *work, roster *all) {
    const fp_allocator *allocator = &all->table.map->allocator;
    end_job(work, all);
    for (size_t i = 0; i < MOST_FRAMES; i++) {
        fp_deallocate(allocator, work->frames[i].way.points);
    }
    fp_deallocate(allocator, work->result.points);
    fp_deallocate(allocator, work->poses);
    fp_search_destroy(work->search);
    fp_goal_free(&work->goal, allocator);
    fp_routing_free(&work->routes, &all->table);
}
