/* In each tick the units choose in order of priority: those that left their goals longest ago come
 * first. A unit takes its best move that no earlier choice forbids. Any unit that stands where it
 * is going must then choose at once, and may push others in turn. If one of them has no move, all
 * those choices are taken back and the first unit tries its next best.
 *
 * Footprints add a difficulty: one step is seldom enough to get out of the way. So a unit that is
 * held up marks its lane, the cells of its next few poses, and each unit that blocks it yields: it
 * finds a short way out of the lane, and follows that with a priority just above the other's. A
 * unit that would only be shoved straight ahead, away from its goal, sometimes refuses, so that it
 * yields instead. */
#include "crowd/pushing.h"

enum {
    MAX_OPTIONS = 12,
    MAX_DEPTH = 128, /* of pushes */
    LANE_POSES = 8,
    ESCAPE_MOVES = 16,
    ESCAPE_POSES = 256, /* that the search for one may visit */
    PATIENCE = 72,      /* ticks without progress, plus a quarter of all so far */
    RESHUFFLE_TICKS = 32
};

typedef struct walker {
    fp_pose pose, next;
    uint32_t left;     /* the price from the pose to the goal */
    uint64_t priority; /* its own; 0 at its goal */
    uint64_t rank;     /* its priority in this tick, which may be borrowed */
    move made, wanted;
    uint8_t course;
    bool decided, failed;

    /* While it yields. */
    uint32_t escape[ESCAPE_MOVES]; /* packed poses, the last first */
    uint32_t escape_count, yield_ticks, yields_to;
} walker;

/* `now` and `next` name a unit by its number plus the tick's base, so they need no clearing. */
typedef struct cell_use {
    uint32_t now, next;
    uint32_t lane, seen; /* the number of the last search for an escape, and headings in `seen` */
} cell_use;

typedef struct option {
    uint64_t key;
    move made;
} option;

/* A unit that is choosing. */
typedef struct choice {
    uint32_t unit;
    option options[MAX_OPTIONS];
    uint32_t count, tried;
    uint32_t trail_count; /* before it chose */
    uint32_t checked;     /* of the cells that it is moving to */
} choice;

typedef struct escape_node {
    uint32_t pose;
    uint16_t parent, depth;
    uint32_t crowding;
} escape_node;

struct pushing {
    group *all;
    timed_path *paths;
    walker *walkers;
    cell_use *cells;
    uint32_t base, searches;
    heap order;
    uint32_t *trail; /* the units that have chosen in this tick */
    uint32_t trail_count;
    choice choices[MAX_DEPTH];
    escape_node nodes[ESCAPE_POSES];

    uint32_t tick, best_tick;
    uint64_t least_left;
};

/* The unit that a cell's `now` or `next` names, or NOBODY. */
static uint32_t named(const pushing *run, uint32_t name) {
    return name >= run->base ? name - run->base : NOBODY;
}

static const mover *kind_of(const pushing *run, uint32_t unit) {
    return run->all->members[unit].kind;
}

static placed_cells cells_next(const pushing *run, uint32_t unit) {
    const walker *self = &run->walkers[unit];
    return cells_after(kind_of(run, unit), self->pose, self->made, self->next);
}

static bool is_moving(const walker *self) {
    return self->decided && self->made != MOVE_NONE;
}

static void add_option(choice *chooser, uint64_t key, move made) {
    uint32_t at = chooser->count;
    chooser->count += chooser->count < MAX_OPTIONS;
    for (; at > 0 && key < chooser->options[at - 1].key; at--) {
        if (at < MAX_OPTIONS) {
            chooser->options[at] = chooser->options[at - 1];
        }
    }
    if (at < MAX_OPTIONS) {
        chooser->options[at] = (option){key, made};
    }
}

static void mark_cells(pushing *run, placed_cells cells) {
    for (size_t i = 0; i < cells.count; i++) {
        run->cells[slot_at(cells, i)].lane = run->searches;
    }
}

static void mark_lane(pushing *run, uint32_t unit) {
    run->searches++;
    const member *own = &run->all->members[unit];
    const walker *self = &run->walkers[unit];
    fp_pose pose = self->pose;
    move made = self->wanted;
    for (size_t i = 0; i < LANE_POSES && made != MOVE_NONE; i++) {
        const fp_pose next = move_end(&own->kind->graph, pose, made, FORWARD);
        mark_cells(run, cells_after(own->kind, pose, made, next));
        pose = next;
        made = self->yield_ticks > 0 ? MOVE_NONE
                                     : fp_field_descend(own->to_goal, own->kind, pose, 1).made;
    }
    for (size_t i = 0; self->yield_ticks > 0 && i < self->escape_count; i++) {
        mark_cells(run, cells_under(own->kind, unpack_pose(self->escape[i])));
    }
    run->all->work += 4 * (uint64_t)LANE_POSES;
}

/* Whether this is the search's first visit to a pose. */
static bool visit(pushing *run, const mover *kind, fp_pose pose) {
    uint32_t *seen = &run->cells[slot_of(kind, pose.cell)].seen;
    const uint32_t before = *seen >> MAX_HEADINGS == run->searches ? *seen : 0;
    *seen = before | run->searches << MAX_HEADINGS | 1U << pose.heading;
    return (before >> pose.heading & 1) == 0;
}

/* Finds the unit a short way out of the lane, that meets few others and does not lead through the
 * asker. With NOBODY as that, it ends only where there is room for two, such as beyond a fork.
 * Returns its last node, or 0. */
static size_t find_escape(pushing *run, uint32_t unit, uint32_t asker) {
    const member *own = &run->all->members[unit];
    escape_node *nodes = run->nodes;
    nodes[0] = (escape_node){.pose = pack_pose(run->walkers[unit].pose)};
    visit(run, own->kind, run->walkers[unit].pose);
    size_t count = 1;
    size_t best = 0;
    uint32_t least = UINT32_MAX;
    for (size_t at = 0;
         at < count && nodes[at].depth < ESCAPE_MOVES && 4U * nodes[at].depth < least; at++) {
        move_cursor moves =
            legal_moves(&own->kind->graph, unpack_pose(nodes[at].pose), FORWARD, ALL_MOVES);
        for (transition next; count < ESCAPE_POSES && next_move(&moves, &next);) {
            const uint32_t left = price_left(own->to_goal, next.to_index);
            if (left == UNREACHED || !visit(run, own->kind, next.to)) {
                continue;
            }
            bool in_lane = false;
            bool barred = false;
            bool crowded = false;
            const placed_cells after = cells_after(own->kind, next.from, next.made, next.to);
            for (size_t i = 0; i < after.count; i++) {
                const cell_use *cell = &run->cells[slot_at(after, i)];
                const uint32_t other = named(run, cell->now);
                in_lane |= cell->lane == run->searches;
                barred |= other == asker && asker != NOBODY;
                crowded |= other != NOBODY && other != unit;
            }
            run->all->work += 1 + after.count / 4;
            if (barred) {
                continue;
            }
            nodes[count] =
                (escape_node){pack_pose(next.to), (uint16_t)at, (uint16_t)(nodes[at].depth + 1),
                              nodes[at].crowding + crowded};
            const uint32_t score = 4U * nodes[count].depth + 8 * nodes[count].crowding +
                                   2U * (left > run->walkers[unit].left) +
                                   random_below(run->all, 3);
            if (!in_lane && score < least &&
                (asker != NOBODY || nodes[count - 1].depth == nodes[count].depth)) {
                least = score;
                best = count;
            }
            count++;
        }
    }
    return best;
}

/* Whether a pushed unit's move keeps it in the pusher's way. */
static bool stays_ahead(const pushing *run, const mover *kind, const transition *next,
                        uint32_t pusher) {
    const walker *by = &run->walkers[pusher];
    if (by->yield_ticks > 0 && by->escape_count > 1) {
        return by->escape[by->escape_count - 2] == pack_pose(next->to);
    }
    const member *other = &run->all->members[pusher];
    if (kind->unit->extent + other->kind->unit->extent == 0) {
        return price_at(other, (fp_pose){next->to.cell, by->next.heading}) <
               price_at(other, by->next);
    }
    return next->made < STEP_COUNT && course_of(kind, next->from, next->made) == by->course;
}

/* Whether a unit refuses to be shoved along in front of the pusher. In a chain of pushes only the
 * first may, or a dense crowd would seldom move. */
static bool refuses_shove(pushing *run, uint32_t unit, uint32_t pusher) {
    return pusher == run->choices[0].unit && run->walkers[unit].yield_ticks == 0 &&
           kind_of(run, unit)->unit->extent + kind_of(run, pusher)->unit->extent > 0 &&
           random_below(run->all, 4) == 0;
}

/* Lists a unit's moves, best first. Among equals it prefers to leave the pusher's course, and then
 * a cell that is free. */
static void list_options(pushing *run, choice *chooser, uint32_t unit, uint32_t pusher) {
    const member *own = &run->all->members[unit];
    walker *self = &run->walkers[unit];
    const bool yields = self->yield_ticks > 0;
    chooser->unit = unit;
    chooser->count = chooser->tried = 0;
    chooser->trail_count = run->trail_count;
    if (pusher == NOBODY) {
        const uint64_t price = self->left == 0 ? 0 : (uint64_t)self->left + own->kind->wait_price;
        add_option(chooser, yields ? 1 : price << 16, MOVE_NONE);
    }
    move_cursor moves = legal_moves(&own->kind->graph, self->pose, FORWARD, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        const uint32_t left = price_left(own->to_goal, next.to_index);
        if (left == UNREACHED) {
            continue;
        }
        const bool ahead = pusher != NOBODY && stays_ahead(run, own->kind, &next, pusher);
        if (ahead && left > self->left && refuses_shove(run, unit, pusher)) {
            continue;
        }
        const bool taken = named(run, run->cells[slot_of(own->kind, next.to.cell)].now) != NOBODY;
        const uint64_t key = ((uint64_t)left + price_of(own->kind, &next)) << 16 |
                             (uint32_t)ahead << 15 | (uint32_t)taken << 14 |
                             random_below(run->all, 1 << 14);
        const bool escapes = yields && self->escape_count > 0 &&
                             self->escape[self->escape_count - 1] == pack_pose(next.to);
        add_option(chooser, escapes ? 0 : key, next.made);
    }
    run->all->work += 8;
}

/* Whether the walker's move agrees with the choices made so far. A turn pushes nobody. */
static bool is_open(const pushing *run, uint32_t unit) {
    const walker *self = &run->walkers[unit];
    const placed_cells after = cells_next(run, unit);
    for (size_t i = 0; i < after.count; i++) {
        const cell_use *cell = &run->cells[slot_at(after, i)];
        const uint32_t other = named(run, cell->now);
        if (named(run, cell->next) != NOBODY ||
            (other != NOBODY && other != unit &&
             (is_turn(self->made) ||
              (run->walkers[other].failed && !run->walkers[other].decided)))) {
            return false;
        }
    }
    const placed_cells crossed = cells_crossed(kind_of(run, unit), self->pose, self->made);
    for (size_t i = 0; i < crossed.count; i++) {
        const uint32_t other = named(run, run->cells[slot_at(crossed, i)].now);
        if (other != NOBODY && run->walkers[other].decided &&
            crossed.cells[i].courses >> run->walkers[other].course & 1) {
            return false;
        }
    }
    return true;
}

static void set_decided(pushing *run, uint32_t unit, bool decided) {
    const placed_cells after = cells_next(run, unit);
    for (size_t i = 0; i < after.count; i++) {
        run->cells[slot_at(after, i)].next = decided ? run->base + unit : 0;
    }
    run->walkers[unit].decided = decided;
    run->all->work += 1 + after.count / 4;
}

/* Takes the chooser's next option that is open, if there is one. */
static bool take_option(pushing *run, choice *chooser) {
    const mover *kind = kind_of(run, chooser->unit);
    walker *self = &run->walkers[chooser->unit];
    while (chooser->tried < chooser->count) {
        self->made = chooser->options[chooser->tried++].made;
        self->next = move_end(&kind->graph, self->pose, self->made, FORWARD);
        if (is_open(run, chooser->unit)) {
            self->course = course_of(kind, self->pose, self->made);
            set_decided(run, chooser->unit, true);
            run->trail[run->trail_count++] = chooser->unit;
            chooser->checked = 0;
            return true;
        }
    }
    return false;
}

/* The next unit that the chooser's move pushes, or NOBODY. */
static uint32_t next_pushed(const pushing *run, choice *chooser) {
    const placed_cells after = cells_next(run, chooser->unit);
    for (; chooser->checked < after.count; chooser->checked++) {
        const uint32_t other = named(run, run->cells[slot_at(after, chooser->checked)].now);
        if (other != NOBODY && !run->walkers[other].decided) {
            return other;
        }
    }
    return NOBODY;
}

/* Decides a unit's move, and those of all that it pushes. It can always wait. */
static void decide(pushing *run, uint32_t unit) {
    list_options(run, &run->choices[0], unit, NOBODY);
    run->walkers[unit].wanted = run->choices[0].options[0].made;
    for (size_t depth = 1; depth > 0;) {
        choice *chooser = &run->choices[depth - 1];
        if (!run->walkers[chooser->unit].decided && !take_option(run, chooser)) {
            run->walkers[chooser->unit].failed = true;
            depth--;
            continue;
        }
        const uint32_t pushed = next_pushed(run, chooser);
        if (pushed == NOBODY) {
            depth--;
        } else if (!run->walkers[pushed].failed && depth < MAX_DEPTH) {
            list_options(run, &run->choices[depth++], pushed, chooser->unit);
        } else {
            run->walkers[pushed].failed = true;
            while (run->trail_count > chooser->trail_count) {
                set_decided(run, run->trail[--run->trail_count], false);
            }
        }
    }
}

static void ask_to_yield(pushing *run, uint32_t asker, uint32_t unit) {
    walker *self = &run->walkers[unit];
    mark_lane(run, asker);
    size_t node = find_escape(run, unit, asker);
    const bool cornered = node == 0;
    if (cornered) {
        /* It must push its way out. */
        mark_lane(run, asker);
        mark_cells(run, cells_under(kind_of(run, asker), run->walkers[asker].pose));
        node = find_escape(run, unit, NOBODY);
        run->walkers[asker].yield_ticks = 0;
    }
    if (node == 0) {
        return;
    }
    for (self->escape_count = 0; node != 0; node = run->nodes[node].parent) {
        self->escape[self->escape_count++] = run->nodes[node].pose;
    }
    self->yields_to = cornered ? NOBODY : asker;
    self->yield_ticks = 2 * self->escape_count + 2;
    self->rank = run->walkers[asker].rank + 1;
}

/* After a tick's choices, for a unit that was held up: those of lower priority that stay in its way
 * must yield, but not the one that it is itself yielding to. */
static void clear_way(pushing *run, uint32_t unit) {
    const mover *kind = kind_of(run, unit);
    const walker *self = &run->walkers[unit];
    const fp_pose to = move_end(&kind->graph, self->pose, self->wanted, FORWARD);
    const placed_cells after = cells_after(kind, self->pose, self->wanted, to);
    for (size_t i = 0; i < after.count; i++) {
        const uint32_t other = named(run, run->cells[slot_at(after, i)].now);
        if (other != NOBODY && run->walkers[other].rank < self->rank &&
            !is_moving(&run->walkers[other]) &&
            (self->yield_ticks == 0 || self->yields_to != other)) {
            ask_to_yield(run, unit, other);
        }
    }
}

/* From the top: how early it left its goal, how far it had to go, its number, and room for the
 * ranks of those that yield to it. When the group makes no progress, the order is drawn afresh. */
static void update_priority(pushing *run, uint32_t unit) {
    walker *self = &run->walkers[unit];
    const bool redrawn = (run->tick - run->best_tick) % RESHUFFLE_TICKS == RESHUFFLE_TICKS - 1;
    if (self->left == 0) {
        self->priority = 0;
    } else if (self->priority == 0 || redrawn) {
        const uint64_t trip =
            redrawn ? random_below(run->all, 1 << 18) : self->left >> 10 & 0x3FFFF;
        self->priority = (uint64_t)(MAX_TICKS - run->tick) << 42 | trip << 24 | unit << 8;
    }
}

static void begin_tick(pushing *run) {
    group *all = run->all;
    run->base += all->count;
    run->trail_count = 0;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        walker *self = &run->walkers[unit];
        const placed_cells under = cells_under(kind_of(run, unit), self->pose);
        for (size_t i = 0; i < under.count; i++) {
            run->cells[slot_at(under, i)].now = run->base + unit;
        }
        self->decided = self->failed = false;
        self->wanted = MOVE_NONE;
        update_priority(run, unit);
        self->rank = self->yield_ticks > 0 ? self->rank : self->priority;
        if (self->rank > 0) {
            heap_push(&run->order, (UINT64_MAX >> 1) - self->rank, 0, unit);
        }
    }
    all->work += 3 * (uint64_t)all->count;
}

static void make_move(pushing *run, uint32_t unit) {
    const member *own = &run->all->members[unit];
    walker *self = &run->walkers[unit];
    if (is_moving(self)) {
        fp_path_extend(run->all, unit, &run->paths[unit], run->tick, self->made);
        self->pose = self->next;
        self->left = price_at(own, self->pose);
        if (self->escape_count > 0 &&
            self->escape[self->escape_count - 1] == pack_pose(self->pose)) {
            self->escape_count--;
            self->yield_ticks = self->escape_count > 0 ? self->yield_ticks : 3;
        } else {
            self->yield_ticks = self->escape_count = 0;
        }
    }
    self->yield_ticks -= self->yield_ticks > 0;
}

/* Returns the sum of the prices left. */
static uint64_t end_tick(pushing *run) {
    for (uint32_t i = 0; i < run->trail_count; i++) {
        const walker *self = &run->walkers[run->trail[i]];
        if (self->wanted != MOVE_NONE && self->made == MOVE_NONE) {
            clear_way(run, run->trail[i]);
        }
    }
    run->tick++;
    uint64_t left = 0;
    for (uint32_t unit = 0; unit < run->all->count; unit++) {
        make_move(run, unit);
        left += run->walkers[unit].left;
    }
    return left;
}

bool fp_pushing_advance(pushing *run) {
    group *all = run->all;
    const uint64_t end = all->work + SLICE_WORK;
    while (all->work < end) {
        uint32_t unit;
        if (heap_pop(&run->order, &unit)) {
            if (!run->walkers[unit].decided) {
                decide(run, unit);
            }
            continue;
        }
        const uint64_t left = end_tick(run);
        if (left < run->least_left) {
            run->least_left = left;
            run->best_tick = run->tick;
        }
        /* The last two keep the numbers in the cells from wrapping round. */
        if (left == 0 || run->tick - run->best_tick > PATIENCE + run->tick / 4 ||
            all->out_of_memory || run->tick == MAX_TICKS - 1 || run->base > UINT32_MAX / 2 ||
            run->searches >> 25 != 0) {
            return false;
        }
        begin_tick(run);
    }
    return true;
}

pushing *fp_pushing_create(group *all, timed_path *paths) {
    pushing *run = group_array(all, 1, sizeof *run);
    if (run == NULL) {
        return NULL;
    }
    run->all = all;
    run->paths = paths;
    run->least_left = UINT64_MAX;
    run->walkers = group_array(all, all->count, sizeof *run->walkers);
    run->trail = group_array(all, all->count, sizeof *run->trail);
    run->cells = group_array(all, slot_count(all->members[0].kind), sizeof *run->cells);
    allocated(all, heap_reserve(&run->order, all->allocator, all->count));
    for (uint32_t unit = 0; unit < all->count && !all->out_of_memory; unit++) {
        const member *own = &all->members[unit];
        walker *self = &run->walkers[unit];
        self->pose = own->start;
        self->left = price_at(own, own->start);
        fp_path_restart(all, unit, &paths[unit]);
    }
    if (!all->out_of_memory) {
        begin_tick(run);
    }
    return run;
}

void fp_pushing_destroy(pushing *run) {
    if (run != NULL) {
        const fp_allocator *allocator = run->all->allocator;
        fp_deallocate(allocator, run->walkers);
        fp_deallocate(allocator, run->trail);
        fp_deallocate(allocator, run->cells);
        fp_heap_free(&run->order, allocator);
        fp_deallocate(allocator, run);
    }
}
