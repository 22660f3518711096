#include "game/passage.h"

#include "moves/describe.h"
#include "moves/prices.h"

/* The cells of a layer's stencil with its anchor at a cell on the map. */
typedef struct area {
    const layer *plane;
    fp_cell anchor;
} area;

/* Different occupants, as many as there is room for. */
typedef struct occupant_list {
    fp_occupant **occupants;
    size_t count, capacity;
} occupant_list;

void fp_passage_init(passage *way, const fp_unit *unit, fp_pose start, const fp_avoid *avoid) {
    const fp_avoid given = avoid == NULL ? (fp_avoid){0} : *avoid;
    way->self = given.self;
    way->avoided = fp_avoided_box(unit->map, &given, start.cell);
    fp_graph_init(&way->graph, unit, start.heading);
}

static void add_once(occupant_list *found, fp_occupant *occupant) {
    for (size_t i = 0; i < found->count; i++) {
        if (found->occupants[i] == occupant) {
            return;
        }
    }
    found->occupants[found->count++] = occupant;
}

static void find_occupants(const passage *way, area cells, occupant_list *found) {
    const fp_map *map = way->graph.unit->map;
    const stencil *shape = &cells.plane->shape;
    const int32_t parity = cell_parity(map->grid, cells.anchor);
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const cell_box run = run_box(shape->runs[parity][i], cells.anchor);
        holding_cursor holdings = holdings_in(map, box_overlap(run, way->avoided), way->self);
        for (const holding *each;
             found->count < found->capacity && (each = fp_next_holding(&holdings)) != NULL;) {
            add_once(found, each->occupant);
        }
    }
}

static bool is_free(const passage *way, area cells) {
    if (!bit_at(cells.plane->fits, plane_index(way->graph.unit, cells.anchor))) {
        return false;
    }
    fp_occupant *first = NULL;
    find_occupants(way, cells, &(occupant_list){&first, 0, 1});
    return first == NULL;
}

static area area_under(const passage *way, fp_pose pose) {
    return (area){way->graph.unit->poses[pose.heading], pose.cell};
}

/* What a turn between two poses sweeps. False if no turn joins them. */
static bool find_sweep(const passage *way, fp_pose from, fp_pose to, area *swept) {
    if (from.heading == to.heading) {
        return false;
    }
    const bool right = poses_equal(turned(&way->graph, from, MOVE_TURN_RIGHT, FORWARD), to);
    *swept = (area){way->graph.unit->sweeps[right ? from.heading : to.heading], to.cell};
    return right || poses_equal(turned(&way->graph, from, MOVE_TURN_LEFT, FORWARD), to);
}

/* The two poses beside a diagonal step. False if it is not one, or enough of them are free. */
static bool find_tight_sides(const passage *way, fp_pose from, fp_pose to, area sides[2]) {
    const fp_unit *unit = way->graph.unit;
    if (unit->map->grid != FP_GRID_SQUARE || from.heading != to.heading ||
        abs(to.cell.x - from.cell.x) != 1 || abs(to.cell.y - from.cell.y) != 1) {
        return false;
    }
    sides[0] = area_under(way, (fp_pose){{from.cell.x, to.cell.y}, to.heading});
    sides[1] = area_under(way, (fp_pose){{to.cell.x, from.cell.y}, to.heading});
    return is_free(way, sides[0]) + is_free(way, sides[1]) <
           FP_CORNERS_ALWAYS - (int)unit->def.rules.corners;
}

/* The cheapest open step, turn or link between two poses. False if there is none. */
static bool find_move(const passage *way, fp_pose from, fp_pose to, edge *found) {
    const pose_graph *graph = &way->graph;
    if (!graph_holds(graph, to) || !is_free(way, area_under(way, to))) {
        return false;
    }
    area more[2];
    if (from.heading != to.heading) {
        const bool right = poses_equal(turned(graph, from, MOVE_TURN_RIGHT, FORWARD), to);
        *found = edge_at(graph, from, pose_index(graph, from),
                         right ? MOVE_TURN_RIGHT : MOVE_TURN_LEFT, FORWARD);
        return find_sweep(way, from, to, more) && is_free(way, more[0]);
    }
    bool any = false;
    move_cursor moves = legal_moves(graph, from, FORWARD, ALL_STEPS | LONG_MOVES);
    for (edge next; next_move(&moves, &next);) {
        if (poses_equal(next.to, to) &&
            (next.made >= STEP_COUNT || !find_tight_sides(way, from, to, more)) &&
            (!any || move_cost(graph, &next) < move_cost(graph, found))) {
            *found = next;
            any = true;
        }
    }
    return any;
}

bool fp_passage_is_open(const passage *way, fp_pose from, fp_pose to) {
    edge found;
    return poses_equal(from, to) ? is_free(way, area_under(way, to))
                                 : find_move(way, from, to, &found);
}

size_t fp_path_check(const fp_unit *unit, const fp_pose *poses, size_t count,
                     const fp_avoid *avoid) {
    if (count == 0 || !fp_unit_fits(unit, poses[0])) {
        return 0;
    }
    passage way;
    fp_passage_init(&way, unit, poses[0], avoid);
    size_t good = 0;
    while (good < count && fp_passage_is_open(&way, poses[good > 0 ? good - 1 : 0], poses[good])) {
        good++;
    }
    return good;
}

fp_move fp_occupant_claim(fp_occupant *occupant, fp_pose pose) {
    const fp_pose here = occupant->pose;
    if (poses_equal(here, pose) || !fp_unit_fits(occupant->unit, here)) {
        return (fp_move){.to = here};
    }
    passage way;
    fp_passage_init(&way, occupant->unit, here, &(fp_avoid){.self = occupant});
    edge found;
    if (!find_move(&way, here, pose, &found)) {
        return (fp_move){.to = here};
    }
    fp_occupant_reserve(occupant, pose);
    return fp_describe_move(&way.graph, found);
}

size_t fp_occupant_blockers(const fp_occupant *occupant, fp_pose pose, fp_occupant **blockers,
                            size_t capacity) {
    passage way;
    fp_passage_init(&way, occupant->unit, occupant->pose, &(fp_avoid){.self = occupant});
    if (!graph_holds(&way.graph, pose)) {
        return 0;
    }
    occupant_list found = {blockers, 0, capacity};
    find_occupants(&way, area_under(&way, pose), &found);
    area more[2];
    if (find_sweep(&way, occupant->pose, pose, more)) {
        find_occupants(&way, more[0], &found);
    } else if (find_tight_sides(&way, occupant->pose, pose, more)) {
        find_occupants(&way, more[0], &found);
        find_occupants(&way, more[1], &found);
    }
    return found.count;
}
