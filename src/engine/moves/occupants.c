/* Occupants, path checks and claims. The map's rows are cut into strips, and each strip lists the
 * spans of it that are held. So moving an occupant changes only its own spans, and asking about an
 * area reads only that area's strips, however many occupants there are. */
#include "moves/occupants.h"

#include "moves/needs.h"
#include "moves/prices.h"

enum { STRIP_CELLS = 64 };

typedef struct held_span {
    cell_span span; /* within one strip */
    fp_occupant *occupant;
    struct held_span *next;
    struct held_span **place; /* what points at this one in its strip's list */
} held_span;

struct fp_occupant {
    fp_map *map;
    fp_occupant *next;
    fp_occupant **place; /* what points at this occupant in its map's list */
    const fp_unit *unit;
    void *owner;
    fp_pose pose;
    int32_t team;
    size_t standing, held; /* how many of the spans are the pose's, and how many are in use */
    held_span spans[];     /* the pose's, then the reservation's */
};

static inline bool is_among(const fp_occupant *occupant, uint32_t teams, const fp_occupant *self) {
    return occupant != self && (teams >> occupant->team & 1);
}

/* Goes through the spans of some teams that meet a box, but for those of `self`. */
typedef struct span_cursor {
    const fp_map *map;
    uint32_t teams;
    const fp_occupant *self;
    cell_box box;
    fp_cell unread;        /* in the next strip to read */
    const held_span *next; /* in the strip being read */
} span_cursor;

/* The box is on the map, or empty. */
static inline span_cursor spans_in(const fp_map *map, cell_box box, uint32_t teams,
                                   const fp_occupant *self) {
    const bool none = map->occupant_count == 0 || box.left > box.right;
    return (span_cursor){map, teams, self, box, {box.left, none ? box.bottom + 1 : box.top}, NULL};
}

static size_t strips_in_a_row(const fp_map *map) {
    return ((size_t)map->width + STRIP_CELLS - 1) / STRIP_CELLS;
}

static held_span **strip_at(const fp_map *map, fp_cell cell) {
    return &map->strips[(size_t)cell.y * strips_in_a_row(map) + (size_t)cell.x / STRIP_CELLS];
}

static int32_t strip_end(int32_t x) {
    return x | (STRIP_CELLS - 1);
}

static fp_error check_pose(const fp_unit *unit, fp_pose pose) {
    if (!map_holds(unit->map, pose.cell)) {
        return FP_ERROR_OFF_MAP;
    }
    return pose.heading >= 0 && pose.heading < unit->headings ? FP_OK : FP_ERROR_HEADING;
}

static void release_all_but(fp_occupant *occupant, size_t kept) {
    while (occupant->held > kept) {
        const held_span *last = &occupant->spans[--occupant->held];
        *last->place = last->next;
        if (last->next != NULL) {
            last->next->place = last->place;
        }
    }
}

static void hold_span(fp_occupant *occupant, cell_span span) {
    held_span **strip = strip_at(occupant->map, (fp_cell){span.left, span.y});
    held_span *added = &occupant->spans[occupant->held++];
    *added = (held_span){span, occupant, *strip, strip};
    if (added->next != NULL) {
        added->next->place = &added->next;
    }
    *strip = added;
}

static void hold_pose(fp_occupant *occupant, fp_pose pose) {
    const stencil *shape = unit_stencil(occupant->unit, pose.heading, false);
    const int32_t parity = cell_parity(occupant->map->grid, pose.cell);
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const cell_box run = map_clip(occupant->map, run_box(shape->runs[parity][i], pose.cell));
        for (int32_t x = run.left; x <= run.right && run.top <= run.bottom; x = strip_end(x) + 1) {
            hold_span(occupant, (cell_span){run.top, x, lesser(strip_end(x), run.right)});
        }
    }
}

fp_error fp_occupant_create(fp_map *map, const fp_unit *unit, fp_pose pose,
                            fp_occupant **occupant) {
    const fp_error error = unit->map == map ? check_pose(unit, pose) : FP_ERROR_OPTION;
    if (error != FP_OK) {
        return error;
    }
    if (map->strips == NULL) {
        map->strips = fp_allocate_zeroed(
            &map->allocator, strips_in_a_row(map) * (size_t)map->height, sizeof(held_span *));
    }
    /* Two poses, and at worst a span for each cell. */
    const size_t size = sizeof(fp_occupant) + 2 * unit->offset_count * sizeof(held_span);
    fp_occupant *made = map->strips == NULL ? NULL : fp_allocate(&map->allocator, size, 1);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    *made =
        (fp_occupant){.map = map, .next = map->occupants, .place = &map->occupants, .unit = unit};
    if (made->next != NULL) {
        made->next->place = &made->next;
    }
    map->occupants = made;
    map->occupant_count++;
    *occupant = made;
    return fp_occupant_move(made, pose);
}

void fp_occupant_destroy(fp_occupant *occupant) {
    if (occupant != NULL) {
        release_all_but(occupant, 0);
        *occupant->place = occupant->next;
        if (occupant->next != NULL) {
            occupant->next->place = occupant->place;
        }
        occupant->map->occupant_count--;
        fp_deallocate(&occupant->map->allocator, occupant);
    }
}

void fp_occupant_set_owner(fp_occupant *occupant, void *owner) {
    occupant->owner = owner;
}

void *fp_occupant_owner(const fp_occupant *occupant) {
    return occupant->owner;
}

fp_error fp_occupant_set_team(fp_occupant *occupant, int32_t team) {
    if (team < 0 || team >= FP_MAX_TEAMS) {
        return FP_ERROR_OPTION;
    }
    occupant->team = team;
    return FP_OK;
}

int32_t fp_occupant_team(const fp_occupant *occupant) {
    return occupant->team;
}

fp_pose fp_occupant_pose(const fp_occupant *occupant) {
    return occupant->pose;
}

fp_error fp_occupant_move(fp_occupant *occupant, fp_pose pose) {
    const fp_error error = check_pose(occupant->unit, pose);
    if (error == FP_OK) {
        release_all_but(occupant, 0);
        hold_pose(occupant, pose);
        occupant->pose = pose;
        occupant->standing = occupant->held;
    }
    return error;
}

fp_error fp_occupant_reserve(fp_occupant *occupant, fp_pose pose) {
    const fp_error error = check_pose(occupant->unit, pose);
    if (error == FP_OK) {
        release_all_but(occupant, occupant->standing);
        hold_pose(occupant, pose);
    }
    return error;
}

/* NULL after the last. */
static const held_span *next_span(span_cursor *cursor) {
    const cell_box box = cursor->box;
    for (;;) {
        for (const held_span *each = cursor->next; each != NULL; each = each->next) {
            if (each->span.left <= box.right && each->span.right >= box.left &&
                is_among(each->occupant, cursor->teams, cursor->self)) {
                cursor->next = each->next;
                return each;
            }
        }
        const fp_cell cell = cursor->unread;
        if (cell.y > box.bottom) {
            return NULL;
        }
        cursor->next = *strip_at(cursor->map, cell);
        cursor->unread = strip_end(cell.x) < box.right ? (fp_cell){strip_end(cell.x) + 1, cell.y}
                                                       : (fp_cell){box.left, cell.y + 1};
    }
}

/* The last of so many columns or rows, limited to just off the largest map. */
static int32_t last_of(int32_t first, int32_t count) {
    const int64_t last = (int64_t)first + count - 1;
    return last < 0 ? -1 : last > FP_MAX_SIDE ? FP_MAX_SIDE : (int32_t)last;
}

fp_occupant *fp_map_occupant_in(const fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                                const fp_occupant *self) {
    const cell_box box = {top_left.x, top_left.y, last_of(top_left.x, width),
                          last_of(top_left.y, height)};
    span_cursor spans = spans_in(map, map_clip(map, box), UINT32_MAX, self);
    const held_span *first = next_span(&spans);
    return first == NULL ? NULL : first->occupant;
}

fp_occupant *fp_map_occupant_at(const fp_map *map, fp_cell cell, const fp_occupant *self) {
    return fp_map_occupant_in(map, cell, 1, 1, self);
}

size_t fp_unit_overlap(const fp_unit *first, fp_pose first_pose, const fp_unit *second,
                       fp_pose second_pose) {
    if (check_pose(first, first_pose) != FP_OK || check_pose(second, second_pose) != FP_OK) {
        return 0;
    }
    /* The first's cells, as offsets of the second's shape. */
    const fp_grid grid = first->map->grid;
    const int32_t back = -shape_turns(second, second_pose.heading);
    const int32_t turns = shape_turns(first, first_pose.heading) + back;
    const fp_offset anchor =
        fp_grid_turn(grid, fp_grid_between(grid, second_pose.cell, first_pose.cell), back);
    size_t shared = 0;
    for (size_t i = 0; i < first->offset_count; i++) {
        const fp_offset offset = fp_grid_turn(grid, first->offsets[i], turns);
        shared +=
            fp_shape_has(&second->def.shape, (fp_offset){anchor.a + offset.a, anchor.b + offset.b});
    }
    return shared;
}

cell_box fp_avoided_box(const fp_map *map, const fp_avoid *avoid, fp_cell start) {
    if (avoid->nobody || map->occupant_count == 0) {
        return no_cells();
    }
    const int32_t within = avoid->within > 0 ? lesser(avoid->within, FP_MAX_SIDE) : FP_MAX_SIDE;
    return map_clip(map, box_grown(box_of(start), within));
}

static bool visit_part(cell_span span, cell_box box, span_visit_fn *visit, void *context) {
    const cell_box part = box_overlap((cell_box){span.left, span.y, span.right, span.y}, box);
    return part.left > part.right || part.top > part.bottom ||
           visit(context, (cell_span){span.y, part.left, part.right});
}

/* Goes through the occupants or through the box's strips, whichever are fewer. */
bool fp_visit_occupants(const fp_map *map, cell_box box, const fp_occupant *self, uint32_t teams,
                        span_visit_fn *visit, void *context) {
    if (teams == 0 || box.left > box.right || box.top > box.bottom) {
        return true;
    }
    bool goes_on = true;
    const int32_t strips = ((box.right - box.left) / STRIP_CELLS + 1) * (box.bottom - box.top + 1);
    if (map->occupant_count < (size_t)strips) {
        for (const fp_occupant *each = map->occupants; each != NULL; each = each->next) {
            for (size_t i = 0; goes_on && i < each->held && is_among(each, teams, self); i++) {
                goes_on = visit_part(each->spans[i].span, box, visit, context);
            }
        }
        return goes_on;
    }
    span_cursor spans = spans_in(map, box, teams, self);
    for (const held_span *each; goes_on && (each = next_span(&spans)) != NULL;) {
        goes_on = visit_part(each->span, box, visit, context);
    }
    return goes_on;
}

static uint32_t blocking_teams(const fp_avoid *avoid) {
    return ~(avoid->ignored_teams | avoid->passed_teams);
}

typedef struct mask_writer {
    cell_mask *mask;
    const fp_allocator *allocator;
} mask_writer;

static bool block_span(void *context, cell_span span) {
    const mask_writer *writer = context;
    return fp_mask_add(writer->mask, writer->allocator, span);
}

bool fp_mask_add_occupants(cell_mask *mask, const fp_allocator *allocator, const fp_map *map,
                           const fp_avoid *avoid, fp_cell start, cell_box box) {
    return fp_visit_occupants(map, box_overlap(box, fp_avoided_box(map, avoid, start)), avoid->self,
                              blocking_teams(avoid), block_span, &(mask_writer){mask, allocator});
}

/* Different occupants, as many as there is room for. */
typedef struct occupant_list {
    fp_occupant **occupants;
    size_t count, capacity;
} occupant_list;

void fp_move_check_init(move_check *check, const fp_unit *unit, fp_pose start,
                        const fp_avoid *avoid) {
    const fp_avoid given = avoid == NULL ? (fp_avoid){0} : *avoid;
    check->self = given.self;
    check->teams = blocking_teams(&given);
    check->avoided = fp_avoided_box(unit->map, &given, start.cell);
    fp_graph_init(&check->graph, unit, start.heading);
}

static void add_once(occupant_list *found, fp_occupant *occupant) {
    for (size_t i = 0; i < found->count; i++) {
        if (found->occupants[i] == occupant) {
            return;
        }
    }
    found->occupants[found->count++] = occupant;
}

static void find_occupants(const move_check *check, need area, occupant_list *found) {
    const fp_map *map = check->graph.unit->map;
    const stencil *shape = need_stencil(&check->graph, area);
    const int32_t parity = cell_parity(map->grid, area.pose.cell);
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const cell_box run = run_box(shape->runs[parity][i], area.pose.cell);
        span_cursor spans =
            spans_in(map, box_overlap(run, check->avoided), check->teams, check->self);
        for (const held_span *each;
             found->count < found->capacity && (each = next_span(&spans)) != NULL;) {
            add_once(found, each->occupant);
        }
    }
}

static bool is_unoccupied(const move_check *check, need area) {
    fp_occupant *first = NULL;
    find_occupants(check, area, &(occupant_list){&first, 0, 1});
    return first == NULL;
}

/* For a pose of the graph. */
static bool is_free(const move_check *check, fp_pose pose) {
    const fp_unit *unit = check->graph.unit;
    return bit_at(unit->fit.poses[pose.heading]->fits, plane_index(unit, pose.cell)) &&
           is_unoccupied(check, pose_need(&check->graph, pose));
}

/* Writes the poses that a step needs beside it, and returns how many; or 0 if enough are free. */
static size_t find_unmet_needs(const move_check *check, transition next,
                               need needs[MAX_MORE_NEEDS]) {
    bool either = false;
    const size_t count = fp_more_needs(&check->graph, next, needs, &either);
    size_t unmet = 0;
    for (size_t i = 0; i < count; i++) {
        unmet += !is_free(check, needs[i].pose);
    }
    return unmet > (either ? 1U : 0U) ? count : 0;
}

/* What an open step costs more because an occupant stands on the cheaper way round it. */
static double detour_toll(const move_check *check, transition next) {
    const fp_unit *unit = check->graph.unit;
    need needs[MAX_MORE_NEEDS];
    bool either = false;
    if (unit->fit.has_tolls) {
        fp_more_needs(&check->graph, next, needs, &either);
    }
    for (size_t i = 0; either && i < 2; i++) {
        if (!is_free(check, needs[i].pose)) {
            const bool across_first = needs[1 - i].pose.cell.y == next.from.cell.y;
            return fp_way_toll(unit, next.from, next.made, across_first) -
                   fp_step_toll(unit, next.from, next.made);
        }
    }
    return 0;
}

static double open_cost(const move_check *check, transition next) {
    return move_cost(&check->graph, &next) + detour_toll(check, next);
}

/* The cheapest open step, turn or link between two poses. False if there is none. */
static bool find_move(const move_check *check, fp_pose from, fp_pose to, transition *found) {
    const pose_graph *graph = &check->graph;
    if (!graph_holds(graph, to) || !is_free(check, to)) {
        return false;
    }
    if (from.heading != to.heading) {
        return fp_short_move_between(graph, from, to, found) &&
               (legal_turns(graph, from) >> found->made & 1) &&
               is_unoccupied(check, final_need(graph, found));
    }
    bool any = false;
    need needs[MAX_MORE_NEEDS];
    move_cursor moves = legal_moves(graph, from, FORWARD, ALL_STEPS | LONG_MOVES);
    for (transition next; next_move(&moves, &next);) {
        if (poses_equal(next.to, to) &&
            (next.made < MOVE_SOUTH_EAST || find_unmet_needs(check, next, needs) == 0) &&
            (!any || open_cost(check, next) < open_cost(check, *found))) {
            *found = next;
            any = true;
        }
    }
    return any;
}

bool fp_move_is_open(const move_check *check, fp_pose from, fp_pose to) {
    transition found;
    return poses_equal(from, to) ? is_free(check, to) : find_move(check, from, to, &found);
}

size_t fp_path_check(const fp_unit *unit, const fp_pose *poses, size_t count,
                     const fp_avoid *avoid) {
    if (count == 0 || !fp_unit_fits(unit, poses[0])) {
        return 0;
    }
    move_check check;
    fp_move_check_init(&check, unit, poses[0], avoid);
    size_t good = 0;
    while (good < count && fp_move_is_open(&check, poses[good > 0 ? good - 1 : 0], poses[good])) {
        good++;
    }
    return good;
}

fp_move fp_open_move(const move_check *check, fp_pose from, fp_pose to) {
    transition found;
    if (!find_move(check, from, to, &found)) {
        return (fp_move){.to = from};
    }
    fp_move described = fp_describe_move(&check->graph, found);
    described.cost = open_cost(check, found);
    return described;
}

fp_move fp_occupant_claim(fp_occupant *occupant, fp_pose pose) {
    const fp_pose here = occupant->pose;
    if (poses_equal(here, pose) || !fp_unit_fits(occupant->unit, here)) {
        return (fp_move){.to = here};
    }
    move_check check;
    fp_move_check_init(&check, occupant->unit, here, &(fp_avoid){.self = occupant});
    const fp_move claimed = fp_open_move(&check, here, pose);
    if (claimed.kind != FP_MOVE_NONE) {
        fp_occupant_reserve(occupant, pose);
    }
    return claimed;
}

size_t fp_occupant_blockers(const fp_occupant *occupant, fp_pose pose, fp_occupant **blockers,
                            size_t capacity) {
    move_check check;
    fp_move_check_init(&check, occupant->unit, occupant->pose, &(fp_avoid){.self = occupant});
    if (!graph_holds(&check.graph, pose)) {
        return 0;
    }
    occupant_list found = {blockers, 0, capacity};
    find_occupants(&check, pose_need(&check.graph, pose), &found);
    transition next;
    if (fp_short_move_between(&check.graph, occupant->pose, pose, &next)) {
        need needs[MAX_MORE_NEEDS];
        find_occupants(&check, final_need(&check.graph, &next), &found);
        for (size_t i = find_unmet_needs(&check, next, needs); i-- > 0;) {
            find_occupants(&check, needs[i], &found);
        }
    }
    return found.count;
}
