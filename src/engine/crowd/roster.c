/* Units share a mover if they have one fp_unit and the same blocked cells, and share a whole field
 * if they also have the same goal. On a large map a unit first gets a band along its lone path,
 * which is quick to make. Whole fields replace the bands later, as far as memory allows. */
#include "crowd/roster.h"

#include "search/search.h"

#include <footpath/algorithm.h>

enum {
    SMALL_MAP_POSES = 1 << 14, /* for each unit that shares the field */
    BAND_RADIUS = 6,
    SEARCH_SLICE = 2048,
    WIDENING_BYTES = 384 << 20, /* for all fields */
    MAX_FIELD_BYTES = 1 << 30   /* the same, if a proof needs one more */
};

typedef struct request {
    fp_query query;
    fp_cell *cells; /* its goals, and then its blocked cells */
    mover *kind;    /* NULL unless it is the first with that mover */
    field band, whole;
    uint32_t first_alike; /* the first unit with its mover and goal, which has their whole field */
    uint32_t alike_count, next_in_bucket;
} request;

static bool same_cells(const fp_cell *cells, size_t count, const fp_cell *other,
                       size_t other_count) {
    return count == other_count && (count == 0 || memcmp(cells, other, count * sizeof *cells) == 0);
}

static bool same_goal(const fp_query *a, const fp_query *b) {
    return same_cells(a->goals, a->goal_count, b->goals, b->goal_count) && a->arrive == b->arrive &&
           a->range == b->range && a->sight == b->sight &&
           a->has_goal_heading == b->has_goal_heading && a->goal_heading == b->goal_heading;
}

static bool has_round_rules(const fp_unit *unit, const fp_query *query) {
    return unit->def.points > 0 || query->halt_count + query->pass_count + query->extra_count > 0 ||
           query->halt_plane != NULL || query->pass_plane != NULL || query->extra_plane != NULL ||
           query->move_rule != NULL;
}

/* The parts of a query that a plan reads. A single goal becomes a list. */
static fp_query parts_read(const fp_query *given) {
    fp_query query = fp_default_query(given->start.cell, given->goal);
    query.start = given->start;
    query.goals = given->goal_count > 0 ? given->goals : &given->goal;
    query.goal_count = given->goal_count > 0 ? given->goal_count : 1;
    query.arrive = given->arrive;
    query.range = given->range;
    query.sight = given->sight;
    query.has_goal_heading = given->has_goal_heading;
    query.goal_heading = given->has_goal_heading ? given->goal_heading : 0;
    query.blocked = given->blocked;
    query.blocked_count = given->blocked_count;
    query.avoid.nobody = true;
    return query;
}

static void free_request(const fp_allocator *allocator, request *asked) {
    if (asked->kind != NULL) {
        fp_mover_free(asked->kind, allocator);
    }
    fp_deallocate(allocator, asked->kind);
    fp_deallocate(allocator, asked->cells);
    fp_field_free(&asked->band, allocator);
    fp_field_free(&asked->whole, allocator);
}

static bool copy_lists(const fp_allocator *allocator, request *asked) {
    fp_query *query = &asked->query;
    asked->cells =
        fp_allocate(allocator, query->goal_count + query->blocked_count, sizeof(fp_cell));
    if (asked->cells == NULL) {
        return false;
    }
    query->goals = memcpy(asked->cells, query->goals, query->goal_count * sizeof(fp_cell));
    if (query->blocked_count > 0) {
        query->blocked = memcpy(asked->cells + query->goal_count, query->blocked,
                                query->blocked_count * sizeof(fp_cell));
    }
    return true;
}

/* An earlier unit's mover, or a new one that the request then owns. NULL when out of memory. */
static const mover *find_mover(roster *list, const fp_unit *unit, request *asked) {
    const fp_query *query = &asked->query;
    for (size_t i = 0; i < list->kind_count; i++) {
        const request *other = &list->requests[list->first_of_kind[i]];
        if (other->kind->unit == unit && graph_holds(&other->kind->graph, query->start) &&
            same_cells(query->blocked, query->blocked_count, other->query.blocked,
                       other->query.blocked_count)) {
            return other->kind;
        }
    }
    asked->kind = fp_allocate_zeroed(list->all->allocator, 1, sizeof *asked->kind);
    if (asked->kind != NULL) {
        asked->kind->unit = unit;
        fp_graph_init(&asked->kind->graph, unit, query->start.heading);
        list->first_of_kind[list->kind_count] = list->all->count;
    }
    return asked->kind;
}

static void find_alike(roster *list, uint32_t unit) {
    request *asked = &list->requests[unit];
    const fp_cell goal = asked->query.goals[0];
    uint32_t *place = &list->buckets[(uint32_t)(goal.x + 37 * goal.y) % GOAL_BUCKETS];
    while (*place != 0 && !(list->all->members[*place - 1].kind == list->all->members[unit].kind &&
                            same_goal(&list->requests[*place - 1].query, &asked->query))) {
        place = &list->requests[*place - 1].next_in_bucket;
    }
    *place = *place == 0 ? unit + 1 : *place;
    asked->first_alike = *place - 1;
    list->requests[asked->first_alike].alike_count++;
}

fp_error fp_roster_add(roster *list, const fp_unit *unit, const fp_query *query) {
    group *all = list->all;
    pose_graph graph;
    fp_graph_init(&graph, unit, 0);
    if (has_round_rules(unit, query) || graph.run > 0) {
        return FP_ERROR_GROUP;
    }
    request asked = {.query = parts_read(query)};
    const fp_error error = fp_query_check(unit, &asked.query);
    if (error != FP_OK) {
        return error;
    }
    const size_t count = (size_t)all->count + 1;
    const mover *kind = NULL;
    if (!RESERVE(all->allocator, list->requests, list->request_capacity, count) ||
        !RESERVE(all->allocator, all->members, list->member_capacity, count) ||
        !RESERVE(all->allocator, list->first_of_kind, list->kind_capacity, list->kind_count + 1) ||
        !copy_lists(all->allocator, &asked) || (kind = find_mover(list, unit, &asked)) == NULL) {
        free_request(all->allocator, &asked);
        return FP_ERROR_MEMORY;
    }
    list->kind_count += asked.kind != NULL;
    list->any_diagonals |= !has_four_moves(unit);
    all->any_turns |= unit->def.turns;
    list->requests[all->count] = asked;
    all->members[all->count] = (member){.kind = kind, .start = query->start};
    find_alike(list, all->count++);
    return FP_OK;
}

static bool prepare_mover(roster *list, const request *asked) {
    mover *kind = asked->kind;
    if (asked->query.blocked_count > 0) {
        const fp_unit *masked = fp_mask_block(&kind->mask, list->all->allocator, kind->unit,
                                              asked->query.blocked, asked->query.blocked_count);
        if (masked == NULL) {
            return false;
        }
        fp_graph_init(&kind->graph, masked, asked->query.start.heading);
        list->all->work += kind->graph.pose_count / 1024 + asked->query.blocked_count;
    }
    list->all->work += 500 * kind->unit->offset_count;
    return fp_mover_prepare(kind, list->any_diagonals);
}

static void refuse(roster *list, fp_plan_cause cause, fp_cell place) {
    fp_group_set_cause(list->all, cause);
    blame(list->all, list->ready, place);
}

static void take_start(roster *list) {
    const member *own = &list->all->members[list->ready];
    if (!fp_unit_fits(own->kind->graph.unit, own->start)) {
        refuse(list, FP_PLAN_START_BLOCKED, own->start.cell);
        return;
    }
    const placed_cells under = cells_under(own->kind, own->start);
    for (size_t i = 0; i < under.count; i++) {
        const uint32_t slot = slot_at(under, i);
        if (list->starts[slot] != 0) {
            refuse(list, FP_PLAN_STARTS_OVERLAP, slot_cell(own->kind, slot));
            blame(list->all, list->starts[slot] - 1, slot_cell(own->kind, slot));
            return;
        }
        list->starts[slot] = list->ready + 1;
    }
}

/* A field for a unit: a band along the path that the search has found, or else whole. */
static void begin_field(roster *list, uint32_t unit, bool band) {
    group *all = list->all;
    const mover *kind = all->members[unit].kind;
    const size_t count = band ? fp_search_path(list->search, NULL, 0) : 0;
    if (band && GROW(all, list->path, list->path_capacity, count)) {
        fp_search_path(list->search, list->path, count);
    }
    if (!all->out_of_memory) {
        allocated(all, fp_field_begin(&list->builder, kind, &list->requests[unit].query, list->path,
                                      count, BAND_RADIUS + 2 * kind->unit->extent));
    }
    all->work += 20 + 4 * count;
    list->building = unit;
    list->task = BUILDING_FIELD;
}

static void build_field(roster *list) {
    group *all = list->all;
    field_builder *builder = &list->builder;
    if (!allocated(all, fp_field_advance(builder, &all->work)) || builder->phase != BUILT) {
        return;
    }
    request *asked = &list->requests[list->building];
    field *kept = builder->made.whole ? &list->requests[asked->first_alike].whole : &asked->band;
    *kept = builder->made;
    builder->made = (field){0};
    all->members[list->building].to_goal = kept;
    list->field_bytes += kept->bytes;
    list->task = IDLE;
}

static void finish_unit(roster *list) {
    group *all = list->all;
    all->lower_bound += all->members[list->ready++].lone_cost;
    if (list->ready == all->count) {
        fp_deallocate(all->allocator, list->starts);
        fp_search_destroy(list->search);
        list->starts = NULL;
        list->search = NULL;
    }
}

static void begin_search(roster *list) {
    group *all = list->all;
    const fp_unit *unit = all->members[list->ready].kind->unit;
    fp_query query = list->requests[list->ready].query;
    if (all->members[list->ready].to_goal == NULL) {
        query.algorithm = fp_fastest_algorithm(unit, &query);
    }
    allocated(all, (list->search != NULL ||
                    fp_search_create_with(all->allocator, &list->search) == FP_OK) &&
                       fp_search_begin(list->search, unit, &query) == FP_OK);
    all->work += 100;
    list->task = FINDING_PATH;
}

static void find_path(roster *list) {
    member *own = &list->all->members[list->ready];
    uint64_t budget = SEARCH_SLICE;
    const fp_status status = fp_search_spend(list->search, &budget);
    list->all->work += 1 + 2 * (SEARCH_SLICE - budget);
    if (status == FP_STATUS_GOAL_BLOCKED) {
        refuse(list, FP_PLAN_GOAL_BLOCKED, list->requests[list->ready].query.goals[0]);
    } else if (status == FP_STATUS_NO_PATH) {
        refuse(list, FP_PLAN_NO_PATH, own->start.cell);
    } else if (status == FP_STATUS_FOUND) {
        own->lone_cost = fp_search_cost(list->search);
        list->task = IDLE;
        if (own->to_goal == NULL) {
            begin_field(list, list->ready, true);
        } else {
            finish_unit(list);
        }
    } else {
        allocated(list->all, status == FP_STATUS_SEARCHING);
    }
}

/* With a whole field: only an even mover's prices are exact enough to give the lone cost. */
static void find_lone_cost(roster *list) {
    member *own = &list->all->members[list->ready];
    const mover *kind = own->kind;
    if (!kind->even || price_at(own, own->start) >= UNREACHED - 1) {
        begin_search(list);
        return;
    }
    for (transition next = {.to = own->start};
         (next = fp_field_descend(own->to_goal, kind, next.to, 1)).made != MOVE_NONE;) {
        own->lone_cost += move_cost(&kind->graph, &next);
        list->all->work++;
    }
    finish_unit(list);
}

static void begin_unit(roster *list) {
    group *all = list->all;
    member *own = &all->members[list->ready];
    const request *asked = &list->requests[list->ready];
    const request *first = &list->requests[asked->first_alike];
    if (list->starts == NULL) {
        list->starts = group_array(all, slot_count(own->kind), sizeof *list->starts);
    }
    if (all->out_of_memory ||
        (asked->kind != NULL && !allocated(all, prepare_mover(list, asked)))) {
        return;
    }
    all->work += 10;
    take_start(list);
    if (all->cause != FP_PLAN_NO_CAUSE) {
        return;
    }
    if (first->whole.whole) {
        own->to_goal = &first->whole;
        find_lone_cost(list);
    } else if (own->kind->graph.pose_count / first->alike_count <= SMALL_MAP_POSES &&
               list->field_bytes < MAX_FIELD_BYTES) {
        begin_field(list, list->ready, false);
    } else {
        begin_search(list);
    }
}

void fp_roster_set_up(roster *list) {
    const member *own = &list->all->members[list->ready];
    if (list->task == FINDING_PATH) {
        find_path(list);
    } else if (list->task == BUILDING_FIELD) {
        build_field(list);
    } else if (own->to_goal == NULL) {
        begin_unit(list);
    } else if (own->to_goal->whole) {
        find_lone_cost(list);
    } else {
        finish_unit(list);
    }
}

/* A search that is under way may still read the band, so that is kept. */
static bool widen(roster *list, uint32_t unit, size_t most_bytes) {
    member *own = &list->all->members[unit];
    const field *whole = &list->requests[list->requests[unit].first_alike].whole;
    list->all->work++;
    if (whole->whole) {
        own->to_goal = whole;
        return false;
    }
    if (list->task == BUILDING_FIELD) {
        build_field(list);
    } else if (list->field_bytes / 4 + own->kind->graph.pose_count < most_bytes / 4) {
        begin_field(list, unit, false);
    } else {
        return false;
    }
    return true;
}

bool fp_roster_widen(roster *list, uint32_t unit) {
    return widen(list, unit, MAX_FIELD_BYTES);
}

bool fp_roster_widen_all(roster *list) {
    while (list->widened < list->all->count && !widen(list, list->widened, WIDENING_BYTES)) {
        list->widened++;
    }
    return list->widened < list->all->count;
}

void fp_roster_free(roster *list) {
    const fp_allocator *allocator = list->all->allocator;
    for (uint32_t unit = 0; unit < list->all->count; unit++) {
        free_request(allocator, &list->requests[unit]);
        fp_deallocate(allocator, list->all->members[unit].best.ticks);
    }
    fp_deallocate(allocator, list->requests);
    fp_deallocate(allocator, list->all->members);
    fp_deallocate(allocator, list->first_of_kind);
    fp_deallocate(allocator, list->starts);
    fp_deallocate(allocator, list->path);
    fp_search_destroy(list->search);
    fp_field_builder_free(&list->builder);
}
