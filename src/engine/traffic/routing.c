/* A weighted A* along a guide. A node is queued on a guess, and looked up in the calendar only
 * when its turn comes; if it proves dearer, it is queued again. */
#include "traffic/routing.h"

#include <math.h>

/* Costs, in usual moves. */
static const double SHOVE_COST = 8;     /* for each move through the berth of one as large */
static const double LEAVER_SHARE = 0.5; /* of that, if its member means to leave anyway */
static const double TAKING_COST = 6;    /* for ending on one whose member does not */
static const double TRAPPING_COST = 10; /* for each move over where the first member is to end */
static const double LAST_RESORT = 1e9;  /* for ending far from the goal */
static const double SHORTFALL = 3.5;    /* for each cell by which a member ends short of its goal */

/* Untimed and then timed: the weight of the estimate, and what each cell from the guide adds to
 * that. A timed search is the greedier, or after each wait it would try the whole way again. */
static const double WEIGHTS[] = {1.75, 2.5};
static const double SIDE_COSTS[] = {0.7, 0.45};

enum {
    MOST_NODES = 1 << 19,
    NODES_PAST_GOAL = 4000, /* to find another pose that arrives, once one has proved to be taken */
    POLITE_NODES = 20000,
    WIDEST_GAP = 5, /* in moves, between members that have settled round one goal */
    DETOURS = 64,   /* beside each waypoint, in a timed search */
    DETOURS_AT_END = 300
};

/* What the search does with a node when it is next popped. */
typedef enum node_stage {
    GUESSED, /* look it up */
    PRICED,  /* close it */
    CLOSED,  /* queue its moves off the guide */
    ENDING
} node_stage;

typedef struct routing_node {
    booked_move step;
    moment until; /* if timed, the end of its safe interval, which tells that from any other */
    double cost;  /* from the start, with waits and penalties */
    uint32_t parent;
    uint32_t level; /* the waypoint that it is at or beside */
    node_stage stage;
    bool is_on_guide;
} routing_node;

bool fp_guide_resize(const calendar *table, guide *path, size_t count) {
    waypoint *points = fp_with_room(table, path->points, &path->capacity, count, sizeof *points);
    if (points != NULL) {
        path->points = points;
        path->count = count;
    }
    return points != NULL;
}

bool fp_is_on_a_way(cell_run cells) {
    while (cells.offset < cells.end && cells.anchor[*cells.offset].ways == 0) {
        cells.offset++;
    }
    return cells.offset < cells.end;
}

/* Between two anchors. */
static int32_t squared_distance(fp_grid grid, uint32_t first, uint32_t second) {
    const fp_cell from = unpack_pose(first).cell;
    const fp_cell to = unpack_pose(second).cell;
    if (grid == FP_GRID_SQUARE) {
        return (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
    }
    const int32_t a = hex_axial(grid, to).a - hex_axial(grid, from).a;
    const int32_t b = hex_axial(grid, to).b - hex_axial(grid, from).b;
    return a * a + a * b + b * b;
}

fp_cell fp_head_for(const pose_graph *graph, fp_pose from, uint32_t cell) {
    for (bool gains = fp_unit_fits(graph->unit, from); gains;) {
        move_cursor moves = legal_moves(graph, from, FORWARD, ALL_STEPS);
        gains = false;
        for (transition next; next_move(&moves, &next);) {
            if (squared_distance(graph->grid, pack_pose(next.to), cell) <
                squared_distance(graph->grid, pack_pose(from), cell)) {
                from = next.to;
                gains = true;
            }
        }
    }
    return from.cell;
}

/* Moves a node's level on along the guide for as long as that comes no farther from it. */
static void locate(const routing *search, routing_node *node) {
    const guide *path = search->task.path;
    const uint32_t pose = node->step.to;
    int32_t least = squared_distance(search->graph.grid, pose, path->points[node->level].step.to);
    while (path->points[node->level].step.to != pose && node->level + 1 < path->count) {
        const int32_t next =
            squared_distance(search->graph.grid, pose, path->points[node->level + 1].step.to);
        if (next > least) {
            break;
        }
        least = next;
        node->level++;
    }
    node->is_on_guide = path->points[node->level].step.to == pose;
}

static double cost_to_guide(const routing *search, const routing_node *node) {
    const uint32_t beside = search->task.path->points[node->level].step.to;
    return search->scale * sqrt(squared_distance(search->graph.grid, node->step.to, beside));
}

static double key_of(const routing *search, const routing_node *node) {
    const guide *path = search->task.path;
    const double aside = node->is_on_guide || path->count == 1
                             ? 0
                             : SIDE_COSTS[search->task.is_timed] * cost_to_guide(search, node);
    const double to_go = path->points[node->level].remaining + aside;
    /* Until the end is clear, a wait on the way there loses nothing. */
    const double to_wait = (double)(search->end_clear - move_ends(&node->step)) * search->wait_cost;
    return node->cost + (to_wait > to_go ? to_wait : to_go) +
           (WEIGHTS[search->task.is_timed] - 1) * to_go;
}

/* Numbers that are not negative sort as their bits do. Among equals the newest node comes first. */
static bool queue(routing *search, const calendar *table, uint32_t index, double key) {
    if (!heap_reserve(&search->open, &table->map->allocator, 1)) {
        return false;
    }
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    heap_push(&search->open, bits, UINT32_MAX - index, index);
    return true;
}

static bool add_node(routing *search, const calendar *table, const routing_node *node, double key) {
    routing_node *nodes =
        fp_with_room(table, search->nodes, &search->capacity, search->count + 1, sizeof *nodes);
    if (nodes == NULL) {
        return false;
    }
    search->nodes = nodes;
    nodes[search->count] = *node;
    return queue(search, table, (uint32_t)search->count++, key);
}

/* Where the hash table has a node that got to the same pose first, and could have waited there
 * until this one ends its move; or else where this one would go. In a timed search a node beside
 * the guide never stands for one on it, so that the guide is always open to its end. */
static uint32_t *closed_slot(const routing *search, const routing_node *node) {
    for (size_t at = node->step.to * 2654435761U >> 10;; at++) {
        uint32_t *slot = &search->closed[at & (search->closed_size - 1)];
        if (*slot == 0) {
            return slot;
        }
        const routing_node *other = &search->nodes[*slot - 1];
        if (other->step.to == node->step.to &&
            (!search->task.is_timed ||
             (move_ends(&node->step) <= other->until && other->is_on_guide >= node->is_on_guide &&
              move_ends(&node->step) >= move_ends(&other->step)))) {
            return slot;
        }
    }
}

static bool resize_closed(routing *search, const calendar *table, size_t size) {
    uint32_t *slots =
        fp_with_room(table, search->closed, &search->closed_capacity, size, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    search->closed = memset(slots, 0, size * sizeof *slots);
    search->closed_size = size;
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->nodes[i].stage == CLOSED) {
            *closed_slot(search, &search->nodes[i]) = i + 1;
        }
    }
    return true;
}

/* A goal reaches back along the guide for as far as others have settled there. */
static size_t find_first_near(const roster *all, const routing_task *task) {
    size_t near = task->path->count - 1;
    for (size_t gap = 0; near > 0 && gap < WIDEST_GAP; near--) {
        const uint32_t other = fp_berth_holder(
            fp_cells_under(&all->table, task->member, task->path->points[near].step.to),
            task->member);
        gap = other != NOBODY && all->members[other].is_routed ? 0 : gap + 1;
    }
    return near;
}

bool fp_routing_begin(routing *search, const roster *all, const routing_task *task) {
    search->task = *task;
    search->count = search->closed_count = search->open.count = 0;
    search->open.top_taken = false;
    search->best_ending = INFINITY;
    search->blocker = NOBODY;
    search->is_goal_taken = false;
    search->first_near = task->nearest ? find_first_near(all, task) : 0;
    member_graph(&all->table, task->member, &search->graph);
    const guide *path = task->path;
    double remaining = 0;
    for (size_t i = path->count; i-- > 0;) {
        path->points[i].remaining = remaining;
        path->points[i].detours = 0;
        remaining += i > 0 ? path->points[i].step.cost : 0;
    }
    search->scale = remaining > 0 ? remaining / (double)(path->count - 1) : 1;
    search->wait_cost = fmin(all->members[task->member].speed, search->scale);
    const cell_run end = fp_cells_under(&all->table, task->member, guide_end(path));
    const moment horizon =
        task->notice == 0
            ? FOREVER
            : task->slot.start + ticks_for(&all->members[task->member], remaining) + task->notice;
    search->end_clear =
        task->is_timed && path->count > 1 ? fp_last_passing(end, task->member, horizon) : 0;
    search->most_nodes = (task->is_polite ? POLITE_NODES : MOST_NODES) + 2 * path->count;
    routing_node first = {.step = {.start = task->slot.start, .to = task->start, .made = MOVE_NONE},
                          .until = task->slot.until,
                          .parent = NOBODY,
                          .stage = PRICED};
    locate(search, &first);
    return resize_closed(search, &all->table, 256) && add_node(search, &all->table, &first, 0);
}

static bool may_detour(const routing *search, uint32_t level) {
    const guide *path = search->task.path;
    return !search->task.is_timed ||
           path->points[level].detours < (level + 1 == path->count ? DETOURS_AT_END : DETOURS);
}

/* Puts a guessed move off until a later time. */
static void delay(const routing *search, routing_node *node, moment start) {
    node->cost += (double)(start - node->step.start) * search->wait_cost;
    node->step.start = start;
    node->stage = GUESSED;
}

/* Puts it off past each safe interval that has been reached. False if that leaves no time for it.
 */
static bool is_worth_trying(const routing *search, routing_node *node) {
    if (!search->task.is_timed) {
        return *closed_slot(search, node) == 0;
    }
    while (move_ends(&node->step) <= search->nodes[node->parent].until) {
        const uint32_t reached = *closed_slot(search, node);
        if (reached == 0) {
            return true;
        }
        delay(search, node, search->nodes[reached - 1].until);
    }
    return false;
}

static bool add_guess(routing *search, const roster *all, routing_node node) {
    return !is_worth_trying(search, &node) ||
           add_node(search, &all->table, &node, key_of(search, &node));
}

/* `node` has its step, without times, and its place on the guide. */
static bool add_successor(routing *search, const roster *all, uint32_t parent, routing_node node) {
    const routing_node *from = &search->nodes[parent];
    node.step.start = move_ends(&from->step);
    node.step.ticks = ticks_for(&all->members[search->task.member], node.step.cost);
    node.cost = from->cost + node.step.cost;
    node.parent = parent;
    return add_guess(search, all, node);
}

/* Queues every move from a node but the guide's own. */
static bool add_detours(routing *search, const roster *all, uint32_t index) {
    const routing_node from = search->nodes[index];
    if (from.parent == NOBODY && !fp_unit_fits(search->graph.unit, unpack_pose(from.step.to))) {
        return true;
    }
    const guide *path = search->task.path;
    const bool detours = may_detour(search, from.level);
    path->points[from.level].detours++;
    const bool has_next = from.is_on_guide && from.level + 1 < path->count;
    const move guided = has_next ? path->points[from.level + 1].step.made : MOVE_NONE;
    const double straight = search->graph.unit->def.rules.straight;
    move_cursor moves = legal_moves(&search->graph, unpack_pose(from.step.to), FORWARD, ALL_MOVES);
    bool whole = true;
    for (transition next; whole && next_move(&moves, &next);) {
        routing_node node = {.step = {.to = pack_pose(next.to), .made = next.made},
                             .level = from.level};
        locate(search, &node);
        if (next.made != guided && (detours || node.is_on_guide)) {
            node.step.cost = move_cost(&search->graph, &next) / straight;
            whole = add_successor(search, all, index, node);
        }
    }
    return whole;
}

static bool is_goal(const routing *search, const roster *all, uint32_t pose) {
    const routing_task *task = &search->task;
    if (task->goal == NULL) {
        return !fp_is_on_a_way(fp_cells_under(&all->table, task->member, pose));
    }
    return pose == guide_end(task->path) || fp_goal_arrives(task->goal, pose);
}

/* Notes a member that would not give way at a node. If that arrives, the rest of the map is not
 * worth searching. */
static void note_blocker(routing *search, const roster *all, const routing_node *node,
                         uint32_t blocker) {
    search->blocker = search->blocker == NOBODY ? blocker : search->blocker;
    const goal_set *goal = search->task.goal;
    if (goal != NULL && !search->task.nearest && is_goal(search, all, node->step.to)) {
        const crowd_member *who = &all->members[blocker];
        search->is_goal_taken |=
            who->is_routed && !gives_up_berth_to(who, &all->members[search->task.member]);
        const size_t most = search->count + NODES_PAST_GOAL * (1 + (size_t)goal->range);
        search->most_nodes = most < search->most_nodes ? most : search->most_nodes;
    }
}

/* The berths of other members on some cells. */
typedef struct berths_met {
    double cost;      /* of moving through them; 0 if there are none */
    bool are_leaving; /* all of their members */
    bool has_way_end;
    uint32_t unmoved, keeper; /* one that makes no way, and one that keeps its berth; or NOBODY */
} berths_met;

static const berths_met NO_BERTHS = {.are_leaving = true, .unmoved = NOBODY, .keeper = NOBODY};

static berths_met meet_berths(const routing *search, const roster *all, cell_run cells,
                              berths_met met) {
    const uint32_t id = search->task.member;
    for (; cells.offset < cells.end; cells.offset++) {
        const cell_holds *cell = &cells.anchor[*cells.offset];
        met.has_way_end |= cell->ways >= WAY_END;
        const uint32_t other =
            cell->berths == 0
                ? NOBODY
                : fp_berth_holder((cell_run){cells.anchor, cells.offset, cells.offset + 1}, id);
        if (other == NOBODY) {
            continue;
        }
        const crowd_member *who = &all->members[other];
        const double size = sqrt((double)unit_of(&all->table, other)->offset_count /
                                 (double)search->graph.unit->offset_count);
        met.cost =
            fmax(met.cost, SHOVE_COST * (1 + size) / 2 * (is_leaving(who) ? LEAVER_SHARE : 1));
        met.are_leaving &= is_leaving(who);
        const bool moves = !search->task.is_polite && makes_way_for(who, &all->members[id]);
        met.unmoved = moves ? met.unmoved : other;
        met.keeper = gives_up_berth_to(who, &all->members[id]) ? met.keeper : other;
    }
    return met;
}

static move_cells cells_of(const routing *search, const roster *all, const routing_node *node) {
    return fp_cells_of_move(&all->table, search->task.member, search->nodes[node->parent].step.to,
                            node->step.made, node->step.to);
}

/* Each of these two gives what a guessed node costs more, or a negative number if it is no use. */

static double look_up_berths(routing *search, const roster *all, const routing_node *node) {
    const move_cells cells = cells_of(search, all, node);
    const berths_met met =
        meet_berths(search, all, cells.swept, meet_berths(search, all, cells.under, NO_BERTHS));
    if (met.unmoved != NOBODY) {
        note_blocker(search, all, node, met.unmoved);
        return -1;
    }
    /* One that steps aside past there may have no way back. */
    return (met.cost + (met.has_way_end ? TRAPPING_COST : 0)) * search->scale;
}

static double look_up_slot(const routing *search, const roster *all, routing_node *node) {
    const move_cells cells = cells_of(search, all, node);
    const moment latest = search->nodes[node->parent].until - node->step.ticks;
    const moment earliest = node->step.start;
    const time_slot slot =
        fp_first_slot(&cells, search->task.member, earliest, latest, node->step.ticks);
    node->step.start = slot.start;
    node->until = slot.until;
    return slot.start > latest ? -1 : (double)(slot.start - earliest) * search->wait_cost;
}

/* The key at which the search may end at a node, or infinity. */
static double ending_key(routing *search, const roster *all, const routing_node *node) {
    const routing_task *task = &search->task;
    const cell_run under = fp_cells_under(&all->table, task->member, node->step.to);
    if (task->is_timed) {
        const bool has_time =
            node->until == FOREVER ||
            (task->notice > 0 && node->until >= move_ends(&node->step) + task->notice);
        return has_time && is_goal(search, all, node->step.to) &&
                       fp_berth_holder(under, task->member) == NOBODY
                   ? 0
                   : INFINITY;
    }
    const bool arrives = is_goal(search, all, node->step.to);
    const bool is_near = node->level >= search->first_near;
    if (!arrives && (!task->nearest || (!is_near && task->is_polite))) {
        return INFINITY;
    }
    const berths_met met = meet_berths(search, all, under, NO_BERTHS);
    if (met.cost == 0 && arrives) {
        return 0;
    }
    if (met.cost == 0) {
        const double along = task->path->points[node->level].remaining;
        const double across = cost_to_guide(search, node);
        const double shortfall = sqrt(along * along + across * across) + search->scale;
        return node->cost + SHORTFALL * shortfall + (is_near ? 0 : LAST_RESORT * search->scale);
    }
    if (!arrives || task->goal == NULL) {
        return INFINITY;
    }
    if (met.keeper != NOBODY) {
        note_blocker(search, all, node, met.keeper);
        return INFINITY;
    }
    return node->cost + (met.are_leaving ? 0 : TAKING_COST * search->scale);
}

/* False when out of memory. */
static bool close_node(routing *search, const roster *all, uint32_t index) {
    const calendar *table = &all->table;
    const routing_node node = search->nodes[index];
    if (search->task.is_timed && node.parent != NOBODY) {
        /* The same move may also lead into the pose's next safe interval. */
        routing_node later = node;
        delay(search, &later, node.until);
        if (!add_guess(search, all, later)) {
            return false;
        }
    }
    uint32_t *slot = closed_slot(search, &node);
    if (*slot != 0) {
        return true;
    }
    *slot = index + 1;
    search->nodes[index].stage = CLOSED;
    if (2 * ++search->closed_count > search->closed_size &&
        !resize_closed(search, table, 4 * search->closed_size)) {
        return false;
    }
    const double key = ending_key(search, all, &node);
    if (key < search->best_ending) {
        search->best_ending = key;
        if (!add_node(search, table, &(routing_node){.parent = index, .stage = ENDING}, key)) {
            return false;
        }
    }
    const guide *path = search->task.path;
    if (node.is_on_guide && node.level + 1 < path->count) {
        const routing_node next = {.step = path->points[node.level + 1].step,
                                   .level = node.level + 1,
                                   .is_on_guide = true};
        if (!add_successor(search, all, index, next)) {
            return false;
        }
    }
    return queue(search, table, index, key_of(search, &node));
}

static bool visit(routing *search, const roster *all, uint32_t index) {
    routing_node *node = &search->nodes[index];
    if (node->stage == CLOSED) {
        return add_detours(search, all, index);
    }
    if (node->stage == GUESSED) {
        const double guess = node->cost;
        if (!(node->is_on_guide || may_detour(search, node->level)) ||
            !is_worth_trying(search, node)) {
            return true;
        }
        const double more = search->task.is_timed ? look_up_slot(search, all, node)
                                                  : look_up_berths(search, all, node);
        if (more < 0) {
            return true;
        }
        node->stage = PRICED;
        node->cost += more;
        if (node->cost > guess) {
            return queue(search, &all->table, index, key_of(search, node));
        }
    }
    return close_node(search, all, index);
}

fp_status fp_routing_advance(routing *search, const roster *all, int64_t *budget) {
    /* An edit between two ticks may have moved the unit's tables. */
    member_graph(&all->table, search->task.member, &search->graph);
    const int64_t work = 1 + (int64_t)search->graph.unit->offset_count / 4;
    while (*budget > 0) {
        uint32_t index = 0;
        if (!heap_pop(&search->open, &index)) {
            return FP_STATUS_NO_PATH;
        }
        const routing_node *node = &search->nodes[index];
        if (node->stage == ENDING) {
            search->last = node->parent;
            const routing_node *last = &search->nodes[search->last];
            search->is_cut_short =
                last->level < search->first_near && !is_goal(search, all, last->step.to);
            return FP_STATUS_FOUND;
        }
        const size_t count = search->count;
        *budget -= node->stage == GUESSED ? work : 1;
        /* Past the limit it still ends where it can, and a timed search still follows its guide. */
        const bool is_allowed =
            count < search->most_nodes || (search->task.is_timed && node->is_on_guide);
        if (is_allowed && !visit(search, all, index)) {
            return FP_STATUS_OUT_OF_MEMORY;
        }
        *budget -= (int64_t)(search->count - count);
    }
    return FP_STATUS_SEARCHING;
}

bool fp_routing_result(const routing *search, const calendar *table, guide *path) {
    size_t count = 0;
    for (uint32_t at = search->last; at != NOBODY; at = search->nodes[at].parent) {
        count++;
    }
    if (!fp_guide_resize(table, path, count)) {
        return false;
    }
    for (uint32_t at = search->last; at != NOBODY; at = search->nodes[at].parent) {
        path->points[--count].step = search->nodes[at].step;
    }
    return true;
}

void fp_routing_free(routing *search, const calendar *table) {
    fp_deallocate(&table->map->allocator, search->nodes);
    fp_deallocate(&table->map->allocator, search->closed);
    fp_heap_free(&search->open, &table->map->allocator);
}
