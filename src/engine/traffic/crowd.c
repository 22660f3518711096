/* A crowd's public calls, and its tick: notice edits, route those who most need it, move on. */
#include <footpath/crowd.h>

#include "traffic/dispatch.h"

#include <footpath/point.h>
#include <math.h>

struct fp_crowd {
    roster all;
    dispatcher work;
    heap waiting;         /* the members that want routing in this tick; it has room for all */
    int64_t debt;         /* the work by which earlier ticks went over their budgets */
    size_t first_free;    /* no lower number is */
    size_t next_to_check; /* after an edit */
};

static const fp_allocator *allocator_of(const fp_crowd *crowd) {
    return &crowd->all.table.map->allocator;
}

static bool has_member(const fp_crowd *crowd, size_t id) {
    return id < crowd->all.table.count && crowd->all.table.itineraries[id].shape != NULL;
}

fp_error fp_crowd_create(const fp_map *map, fp_crowd **crowd) {
    fp_crowd *made = fp_allocate_zeroed(&map->allocator, 1, sizeof *made);
    if (made == NULL || !fp_calendar_init(&made->all.table, map)) {
        fp_crowd_destroy(made);
        return FP_ERROR_MEMORY;
    }
    *crowd = made;
    return FP_OK;
}

void fp_crowd_destroy(fp_crowd *crowd) {
    if (crowd == NULL) {
        return;
    }
    const fp_allocator *allocator = allocator_of(crowd);
    fp_dispatch_free(&crowd->work, &crowd->all);
    for (size_t id = 0; id < crowd->all.table.count; id++) {
        release_order(&crowd->all.table, &crowd->all.members[id].sent);
    }
    fp_calendar_free(&crowd->all.table);
    fp_heap_free(&crowd->waiting, allocator);
    fp_deallocate(allocator, crowd->all.members);
    fp_deallocate(allocator, crowd);
}

size_t fp_crowd_member_in(const fp_crowd *crowd, fp_cell top_left, int32_t width, int32_t height) {
    const calendar *table = &crowd->all.table;
    const int64_t right = sooner_of((int64_t)top_left.x + width, table->map->width);
    const int64_t bottom = sooner_of((int64_t)top_left.y + height, table->map->height);
    for (fp_cell cell = {0, greater(top_left.y, 0)}; cell.y < bottom; cell.y++) {
        for (cell.x = greater(top_left.x, 0); cell.x < right; cell.x++) {
            const uint32_t id =
                fp_present_holder(table, &table->cells[map_index(table->map, cell)]);
            if (id != NOBODY) {
                return id;
            }
        }
    }
    return FP_NO_MEMBER;
}

static bool has_room(const fp_crowd *crowd, const fp_unit *unit, fp_pose pose) {
    const stencil *shape = unit_stencil(unit, pose.heading, false);
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    bool is_free = fp_unit_fits(unit, pose);
    for (size_t i = 0; is_free && i < shape->counts[parity]; i++) {
        const cell_box run = run_box(shape->runs[parity][i], pose.cell);
        is_free = fp_crowd_member_in(crowd, (fp_cell){run.left, run.top}, run.right - run.left + 1,
                                     1) == FP_NO_MEMBER;
    }
    return is_free;
}

static fp_error check_newcomer(const fp_crowd *crowd, const fp_unit *unit, fp_pose pose) {
    if (unit->map != crowd->all.table.map || crowd->first_free == FP_MAX_MEMBERS) {
        return FP_ERROR_OPTION;
    }
    if (!map_holds(unit->map, pose.cell)) {
        return FP_ERROR_OFF_MAP;
    }
    if (pose.heading < 0 || pose.heading >= unit->headings) {
        return FP_ERROR_HEADING;
    }
    pose_graph graph;
    fp_graph_init(&graph, unit, pose.heading);
    return graph.run > 0 || unit->def.points > 0 ? FP_ERROR_GROUP
           : has_room(crowd, unit, pose)         ? FP_OK
                                                 : FP_ERROR_NO_ROOM;
}

fp_error fp_crowd_add(fp_crowd *crowd, const fp_unit *unit, fp_pose pose, size_t *member) {
    roster *all = &crowd->all;
    while (has_member(crowd, crowd->first_free)) {
        crowd->first_free++;
    }
    const fp_error error = check_newcomer(crowd, unit, pose);
    if (error != FP_OK) {
        return error;
    }
    const uint32_t id = (uint32_t)crowd->first_free;
    crowd_member *members =
        fp_with_room(&all->table, all->members, &all->capacity, (size_t)id + 1, sizeof *members);
    all->members = members == NULL ? all->members : members;
    if (members == NULL || !heap_reserve(&crowd->waiting, allocator_of(crowd), (size_t)id + 1) ||
        !fp_calendar_add(&all->table, id, unit, pose)) {
        return FP_ERROR_MEMORY;
    }
    members[id] = (crowd_member){.speed = 1, .edits = unit->map->edits};
    make_idle(all, id);
    *member = id;
    return FP_OK;
}

fp_error fp_crowd_stop(fp_crowd *crowd, size_t member) {
    if (!has_member(crowd, member)) {
        return FP_ERROR_MEMBER;
    }
    fp_dispatch_forget(&crowd->work, &crowd->all, (uint32_t)member, false);
    fp_itinerary_halt(&crowd->all.table, (uint32_t)member);
    make_idle(&crowd->all, (uint32_t)member);
    return FP_OK;
}

fp_error fp_crowd_remove(fp_crowd *crowd, size_t member) {
    if (!has_member(crowd, member)) {
        return FP_ERROR_MEMBER;
    }
    fp_dispatch_forget(&crowd->work, &crowd->all, (uint32_t)member, false);
    make_idle(&crowd->all, (uint32_t)member);
    fp_calendar_remove(&crowd->all.table, (uint32_t)member);
    crowd->first_free = member < crowd->first_free ? member : crowd->first_free;
    return FP_OK;
}

fp_error fp_crowd_set_team(fp_crowd *crowd, size_t member, int32_t team) {
    if (!has_member(crowd, member)) {
        return FP_ERROR_MEMBER;
    }
    crowd->all.members[member].team = team;
    return FP_OK;
}

fp_error fp_crowd_set_speed(fp_crowd *crowd, size_t member, double speed) {
    if (!has_member(crowd, member) || !(speed >= FP_MIN_SPEED)) {
        return has_member(crowd, member) ? FP_ERROR_OPTION : FP_ERROR_MEMBER;
    }
    crowd_member *who = &crowd->all.members[member];
    const itinerary *booked = &crowd->all.table.itineraries[member];
    if (speed != who->speed) {
        fp_dispatch_forget(&crowd->work, &crowd->all, (uint32_t)member, false);
        who->is_routed &= booked->next == booked->count;
        who->speed = speed;
    }
    return FP_OK;
}

static fp_cell present_cell(const calendar *table, size_t id) {
    const itinerary *booked = &table->itineraries[id];
    return unpack_pose(booked->moves[booked->next - 1].to).cell;
}

/* A squad that all headed for one cell would pile up on the near side of it. So each member heads
 * for a place of its own: the squad as it stands now, shrunk until it is nearly packed. */
static void give_places(roster *all, const size_t *members, size_t count, const order *sent) {
    const calendar *table = &all->table;
    const fp_cell goal = sent->query.goal;
    double area = 0;
    double sum_x = 0;
    double sum_y = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const fp_cell cell = present_cell(table, members[i]);
        area += (double)unit_of(table, (uint32_t)members[i])->offset_count;
        sum_x += cell.x;
        sum_y += cell.y;
        squares += cell.x * cell.x + cell.y * cell.y;
    }
    const fp_point centre = {sum_x / (double)count, sum_y / (double)count};
    const double variance = squares / (double)count - centre.x * centre.x - centre.y * centre.y;
    /* That of a disc which they would fill to two thirds. */
    const double packed = area / 4;
    const double shrink = variance > packed ? sqrt(packed / variance) : 1;
    for (size_t i = 0; i < count; i++) {
        const fp_cell cell = present_cell(table, members[i]);
        const int32_t x = goal.x + (int32_t)lround((cell.x - centre.x) * shrink);
        const int32_t y = goal.y + (int32_t)lround((cell.y - centre.y) * shrink);
        const fp_cell place = {greater(lesser(x, table->map->width - 1), 0),
                               greater(lesser(y, table->map->height - 1), 0)};
        if (all->members[members[i]].sent == sent) {
            all->members[members[i]].place = pack_pose((fp_pose){place, 0});
        }
    }
}

static bool same_goal(const fp_query *a, const fp_query *b) {
    return a->goal.x == b->goal.x && a->goal.y == b->goal.y && a->goal_count == b->goal_count &&
           memcmp(a->goals, b->goals, a->goal_count * sizeof *a->goals) == 0 &&
           a->range == b->range && a->arrive == b->arrive && a->sight == b->sight &&
           a->nearest == b->nearest && a->has_goal_heading == b->has_goal_heading &&
           a->goal_heading == b->goal_heading;
}

static void give_order(fp_crowd *crowd, uint32_t id, order *sent) {
    roster *all = &crowd->all;
    crowd_member *who = &all->members[id];
    if (who->sent != NULL && !who->is_stuck && same_goal(&who->sent->query, &sent->query)) {
        return;
    }
    /* A member that chases a moving goal keeps its place in the queue. */
    const moment wanted_at =
        who->is_routed || who->is_stuck ? sent->given : sooner_of(who->wanted_at, sent->given);
    sent->users++;
    fp_dispatch_forget(&crowd->work, all, id, true);
    make_idle(all, id);
    const fp_cell cell = present_cell(&all->table, id);
    const fp_cell goal = sent->query.goal_count > 0 ? sent->goals[0] : sent->query.goal;
    who->sent = sent;
    who->place = NOBODY;
    who->is_routed = false;
    who->arrived = FOREVER;
    who->wanted_at = wanted_at;
    who->distance = (uint32_t)(abs(cell.x - goal.x) + abs(cell.y - goal.y));
}

fp_error fp_crowd_send(fp_crowd *crowd, const size_t *members, size_t count,
                       const fp_query *query) {
    for (size_t i = 0; i < count; i++) {
        if (!has_member(crowd, members[i])) {
            return FP_ERROR_MEMBER;
        }
    }
    fp_query goal = fp_default_query(query->goal, query->goal);
    goal.arrive = query->arrive;
    goal.goals = query->goals;
    goal.goal_count = query->goal_count;
    goal.range = query->range;
    goal.sight = query->sight;
    goal.has_goal_heading = query->has_goal_heading;
    goal.goal_heading = query->goal_heading;
    goal.nearest = query->nearest;
    goal.avoid.nobody = true;
    const fp_error error = fp_goal_check(crowd->all.table.map, &goal);
    if (error != FP_OK) {
        return error;
    }
    order *sent =
        fp_allocate(allocator_of(crowd), 1, sizeof *sent + goal.goal_count * sizeof(fp_cell));
    if (sent == NULL) {
        return FP_ERROR_MEMORY;
    }
    *sent = (order){.users = 1, .given = crowd->all.table.now, .query = goal};
    sent->query.goals = sent->goals;
    for (size_t i = 0; i < goal.goal_count; i++) {
        sent->goals[i] = goal.goals[i];
    }
    for (size_t i = 0; i < count; i++) {
        give_order(crowd, (uint32_t)members[i], sent);
    }
    if (count > 1 && goal.nearest && goal.goal_count == 0 && goal.range == 0 && !goal.sight) {
        give_places(&crowd->all, members, count, sent);
    }
    release_order(&crowd->all.table, &sent);
    return FP_OK;
}

/* Whether the move with this index is still legal. */
static bool is_legal(const pose_graph *graph, const itinerary *booked, size_t index) {
    const booked_move *step = &booked->moves[index];
    const fp_pose from = unpack_pose(step[-1].to);
    if (!fp_unit_fits(graph->unit, from)) {
        return false;
    }
    move_cursor moves = legal_moves(graph, from, FORWARD, 1U << move_code(step->made));
    for (transition next; next_move(&moves, &next);) {
        if (next.made == step->made) {
            return true;
        }
    }
    return false;
}

static int32_t cells_from_box(uint32_t pose, cell_box box) {
    const fp_cell cell = unpack_pose(pose).cell;
    return greater(outside(cell.x, box.left, box.right), outside(cell.y, box.top, box.bottom));
}

/* Holds a member's itinerary to the edits that it has not seen, and returns the work done. A move
 * that has become illegal is a deadline, so the member turns before it gets there. */
static int64_t check_itinerary(roster *all, uint32_t id) {
    const fp_map *map = all->table.map;
    crowd_member *who = &all->members[id];
    itinerary *booked = &all->table.itineraries[id];
    cell_box edited = map->edits - who->edits > FP_REMEMBERED_EDITS ? map_box(map) : no_cells();
    int64_t work = 0;
    for (; map->edits - who->edits <= FP_REMEMBERED_EDITS && who->edits < map->edits; work++) {
        edited = box_union(edited, map->recent_edits[who->edits++ % FP_REMEMBERED_EDITS]);
    }
    who->edits = map->edits;
    if (who->is_stuck && (who->status != FP_STATUS_FOUND || who->failures > 1)) {
        who->wanted_at = sooner_of(who->wanted_at, all->table.now + ticks_for(who, 2));
        who->wants_review = true;
    }
    pose_graph graph;
    member_graph(&all->table, id, &graph);
    const int32_t reach = graph.unit->extent + 1;
    for (size_t i = booked->next; i < booked->count; i++, work++) {
        if (cells_from_box(booked->moves[i - 1].to, edited) <= reach ||
            cells_from_box(booked->moves[i].to, edited) <= reach) {
            work += 8;
            if (!is_legal(&graph, booked, i)) {
                booked->deadline = sooner_of(booked->deadline, booked->moves[i].start);
                who->wants_review = true;
            }
        }
    }
    const int32_t by_the_edit = cells_from_box(booked->moves[booked->next - 1].to, edited) +
                                cells_from_box(last_move(booked)->to, edited);
    who->wants_review |= (size_t)by_the_edit + 4 < (booked->count - booked->next) * 4 / 5;
    return 1 + work / 16;
}

/* With at most half of the budget, so that a map that keeps changing leaves some for routing. */
static void check_itineraries(fp_crowd *crowd, int64_t *budget) {
    roster *all = &crowd->all;
    const int64_t kept = *budget / 2;
    for (size_t seen = 0; seen<all->table.count && * budget> kept; seen++) {
        const uint32_t id = (uint32_t)(crowd->next_to_check++ % all->table.count);
        crowd->next_to_check %= all->table.count;
        if (has_member(crowd, id) && all->members[id].edits != all->table.map->edits) {
            *budget -= check_itinerary(all, id);
        }
    }
}

/* A member that has made way returns once those who were to pass have done so. In a stream that
 * does not end, it takes its turn. */
static bool postpones_return(roster *all, uint32_t id) {
    enum { MOST_POSTPONEMENTS = 3 };
    crowd_member *who = &all->members[id];
    const moment clear = fp_last_passing(fp_cells_under(&all->table, id, who->home), id, FOREVER);
    if (who->postponements == MOST_POSTPONEMENTS || clear <= all->table.now) {
        return false;
    }
    who->postponements++;
    who->wanted_at = clear;
    return true;
}

/* Lower for a member that needs routing sooner, and FOREVER for one that does not. */
static moment urgency(roster *all, uint32_t id) {
    enum { RETRY_DELAY = 64 };
    const calendar *table = &all->table;
    const moment now = table->now;
    const moment deadline = table->itineraries[id].deadline;
    crowd_member *who = &all->members[id];
    if (deadline != FOREVER && deadline - now <= ticks_for(who, NOTICE)) {
        return deadline - now;
    }
    if (who->is_routed) {
        return who->wants_review ? FOREVER / 2 + now : FOREVER;
    }
    if (who->is_stuck && who->blocker != NOBODY &&
        table->itineraries[who->blocker].revision != who->blocker_revision) {
        who->blocker_revision = table->itineraries[who->blocker].revision;
        who->wanted_at = sooner_of(who->wanted_at, now + ticks_for(who, 2));
    }
    /* Only an edit can help a member that has no path. */
    const bool is_hopeless =
        who->is_stuck && is_under_way(who) && who->status != FP_STATUS_FOUND && !who->wants_review;
    if (who->wanted_at > now || is_hopeless || (who->is_aside && postpones_return(all, id))) {
        return FOREVER;
    }
    return FOREVER / 2 + who->wanted_at + (who->is_stuck ? RETRY_DELAY : 0);
}

/* False when out of memory. */
static bool route_members(fp_crowd *crowd, int64_t *budget) {
    roster *all = &crowd->all;
    bool whole = fp_dispatch_advance(&crowd->work, all, budget);
    for (uint32_t id = 0; whole && *budget > 0 && id < all->table.count; id++) {
        const moment key = has_member(crowd, id) ? urgency(all, id) : FOREVER;
        if (key != FOREVER) {
            heap_push(&crowd->waiting, (uint64_t)key, all->members[id].distance, id);
        }
    }
    for (uint32_t id = 0; whole && *budget > 0 && heap_pop(&crowd->waiting, &id);) {
        whole = urgency(all, id) == FOREVER || (fp_dispatch_begin(&crowd->work, all, id) &&
                                                fp_dispatch_advance(&crowd->work, all, budget));
    }
    crowd->waiting.count = 0;
    crowd->waiting.top_taken = false;
    return whole;
}

static void move_member(roster *all, uint32_t id) {
    const moment now = all->table.now;
    crowd_member *who = &all->members[id];
    itinerary *booked = &all->table.itineraries[id];
    if (booked->next < booked->count && booked->moves[booked->next].start == now) {
        bool may_start = now < booked->deadline;
        if (may_start && who->edits != all->table.map->edits) {
            pose_graph graph;
            member_graph(&all->table, id, &graph);
            may_start = is_legal(&graph, booked, booked->next);
        }
        if (may_start) {
            booked->from = booked->moves[booked->next++ - 1].to;
        } else {
            fp_itinerary_halt(&all->table, id);
            who->wanted_at = sooner_of(who->wanted_at, now);
            who->is_routed = false;
        }
    }
    /* One that has been asked to make way at its goal gets there first. */
    const booked_move *latest = &booked->moves[booked->next - 1];
    if (is_under_way(who) && latest->to == who->home && move_ends(latest) <= now + 1 &&
        (who->is_routed ? booked->next == booked->count : who->is_aside && !who->is_stuck)) {
        who->arrived = now + 1;
    }
}

fp_error fp_crowd_tick(fp_crowd *crowd, uint64_t budget) {
    int64_t left = (int64_t)(budget < INT32_MAX ? budget : INT32_MAX) - crowd->debt;
    check_itineraries(crowd, &left);
    const bool whole = route_members(crowd, &left);
    crowd->debt = left < 0 ? -left : 0;
    crowd->all.is_behind = left <= 0;
    for (uint32_t id = 0; id < crowd->all.table.count; id++) {
        if (has_member(crowd, id)) {
            move_member(&crowd->all, id);
        }
    }
    crowd->all.table.now++;
    return whole ? FP_OK : FP_ERROR_MEMORY;
}

size_t fp_crowd_size(const fp_crowd *crowd) {
    return crowd->all.table.count;
}

static fp_member_state state_of(const calendar *table, const crowd_member *who,
                                const itinerary *booked) {
    if (is_under_way(who)) {
        return who->is_stuck ? FP_MEMBER_STUCK : FP_MEMBER_GOING;
    }
    if (!who->is_routed || booked->next < booked->count ||
        (who->has_made_way && move_ends(last_move(booked)) > table->now)) {
        return FP_MEMBER_ASIDE;
    }
    return who->sent == NULL ? FP_MEMBER_IDLE : FP_MEMBER_ARRIVED;
}

fp_member fp_crowd_member(const fp_crowd *crowd, size_t member) {
    if (!has_member(crowd, member)) {
        return (fp_member){
            .state = FP_MEMBER_ABSENT, .ticks = 1, .ticks_done = 1, .blocker = FP_NO_MEMBER};
    }
    const calendar *table = &crowd->all.table;
    const crowd_member *who = &crowd->all.members[member];
    const itinerary *booked = &table->itineraries[member];
    const booked_move *latest = &booked->moves[booked->next - 1];
    fp_member read = {.state = state_of(table, who, booked),
                      .from = unpack_pose(latest->to),
                      .to = unpack_pose(latest->to),
                      .ticks = 1,
                      .ticks_done = 1,
                      .blocker = FP_NO_MEMBER,
                      .team = who->team,
                      .speed = who->speed};
    if (latest->made != MOVE_NONE && move_ends(latest) >= table->now) {
        read.from = unpack_pose(booked->from);
        read.move = latest->made < STEP_COUNT
                        ? step_kind(booked->shape->unit, read.from, latest->made)
                    : latest->made == MOVE_TURN_RIGHT ? FP_MOVE_TURN_RIGHT
                    : latest->made == MOVE_TURN_LEFT  ? FP_MOVE_TURN_LEFT
                                                      : FP_MOVE_LINK;
        read.ticks = latest->ticks;
        read.ticks_done = (int32_t)(table->now - latest->start);
    }
    if (read.state == FP_MEMBER_STUCK) {
        read.status = who->status;
        read.blocker = has_member(crowd, who->blocker) ? who->blocker : FP_NO_MEMBER;
    }
    return read;
}

size_t fp_crowd_path(const fp_crowd *crowd, size_t member, fp_pose *poses, size_t capacity) {
    if (!has_member(crowd, member)) {
        return 0;
    }
    const itinerary *booked = &crowd->all.table.itineraries[member];
    const size_t count = booked->count - booked->next + 1;
    for (size_t i = 0; i < count && i < capacity; i++) {
        poses[i] = unpack_pose(booked->moves[booked->next - 1 + i].to);
    }
    return count;
}
