/* A draft needs a kind of cell that is impassable, and a kind of edge of its own. A map that has
 * all 256 kinds has two that mean the same to the unit, so one of them can be freed. */
#include "explain/draft.h"

static void block_cells(map_draft *draft, fp_unit_def *def, const fp_query *query) {
    fp_map *map = draft->map;
    if (query->blocked_count == 0) {
        return;
    }
    size_t wall = 0;
    while (wall < FP_KINDS && def->costs[wall] != FP_IMPASSABLE) {
        wall++;
    }
    if (wall == FP_KINDS) {
        wall = FP_WALL;
        def->costs[wall] = FP_IMPASSABLE;
        for (fp_cell cell = {0, 0}; cell.y < map->height; cell.y++) {
            for (cell.x = 0; cell.x < map->width; cell.x++) {
                if (fp_map_get(map, cell) == wall) {
                    fp_map_set(map, cell, FP_FLOOR);
                }
            }
        }
    }
    for (size_t i = 0; i < query->blocked_count; i++) {
        fp_map_set(map, query->blocked[i], (uint8_t)wall);
    }
}

/* Chooses the rarest kind of those that have a twin. */
static void choose_opening(map_draft *draft, const fp_unit_def *def) {
    size_t fewest = SIZE_MAX;
    for (size_t kind = 0; kind < FP_KINDS && fewest > 0; kind++) {
        const size_t count = fp_map_edge_count(draft->map, (uint8_t)kind);
        for (size_t twin = 0; kind != FP_NO_EDGE && count < fewest && twin < FP_KINDS; twin++) {
            if (twin != kind && twin != FP_NO_EDGE &&
                def->edge_costs[twin] == def->edge_costs[kind] &&
                def->ramps[twin] == def->ramps[kind] &&
                def->opacity.edges[twin] == def->opacity.edges[kind]) {
                fewest = count;
                draft->opening = (uint8_t)kind;
                draft->renamed = (uint8_t)twin;
            }
        }
    }
}

static void set_side(map_draft *draft, fp_cell cell, int32_t side, bool cleared) {
    const uint8_t was = fp_map_edge(draft->original, cell, side);
    const uint8_t kind = cleared ? draft->opening : was == draft->opening ? draft->renamed : was;
    const fp_error error = fp_map_set_edge(draft->map, cell, side, kind, FP_ONE_WAY);
    draft->error = draft->error == FP_OK ? error : draft->error;
}

static void free_a_kind_of_edge(map_draft *draft, fp_unit_def *def) {
    const fp_map *map = draft->map;
    const int32_t sides = fp_grid_headings(map->grid);
    choose_opening(draft, def);
    for (int32_t y = 0; y < map->height && fp_map_edge_count(map, draft->opening) > 0; y++) {
        for (int32_t i = 0; i < map->width * sides; i++) {
            set_side(draft, (fp_cell){i / sides, y}, i % sides, false);
        }
    }
    def->edge_costs[draft->opening] = 0;
    def->ramps[draft->opening] = true;
    def->opacity.edges[draft->opening] = false;
}

fp_error fp_draft_create(const fp_unit *unit, fp_unit_def def, const fp_query *query,
                         map_draft *draft) {
    const bool crosses_floor = def.costs[FP_FLOOR] != FP_IMPASSABLE;
    *draft = (map_draft){.original = unit->map,
                         .floor = crosses_floor ? (uint8_t)FP_FLOOR : unit->passable_kinds[0]};
    fp_error error = fp_map_copy(unit->map, unit->map->grid, &draft->map);
    if (error == FP_OK) {
        block_cells(draft, &def, query);
        free_a_kind_of_edge(draft, &def);
        error = fp_unit_create(draft->map, &def, &draft->unit);
    }
    if (error == FP_OK) {
        fp_graph_init(&draft->graph, draft->unit, query->start.heading);
    }
    return error;
}

void fp_draft_free(map_draft *draft) {
    fp_unit_destroy(draft->unit);
    fp_map_destroy(draft->map);
    *draft = (map_draft){0};
}

cell_box fp_draft_set(map_draft *draft, obstacle item, bool cleared) {
    const fp_grid grid = draft->map->grid;
    cell_box cells = box_of(item.cell);
    if (item.side == WHOLE_CELL) {
        fp_map_set(draft->map, item.cell,
                   cleared ? draft->floor : fp_map_get(draft->original, item.cell));
    } else {
        const fp_cell beyond = cell_beyond(grid, item.cell, item.side);
        set_side(draft, item.cell, item.side, cleared);
        set_side(draft, beyond, fp_grid_opposite(grid, item.side), cleared);
        cells = box_with(cells, beyond);
    }
    /* The map's first edge gives the unit new tables. */
    fp_graph_init(&draft->graph, draft->unit, draft->graph.first_heading);
    return map_clip(draft->map,
                    box_grown(fp_anchors_over(draft->unit, cells), move_radius(&draft->graph)));
}
