/* The set of poses that arrive, the tree that holds many goals, and the line toward the goal. */
#include "search/goal.h"

bool fp_tree_reset(hull_tree *tree, const fp_allocator *allocator, size_t count) {
    tree->count = 0;
    if (count > tree->capacity) {
        fp_deallocate(allocator, tree->nodes);
        tree->nodes = fp_allocate(allocator, count, sizeof *tree->nodes);
        tree->capacity = tree->nodes == NULL ? 0 : count;
    }
    return count <= tree->capacity;
}

void fp_tree_free(hull_tree *tree, const fp_allocator *allocator) {
    fp_deallocate(allocator, tree->nodes);
    *tree = (hull_tree){0};
}

static int32_t place_of(const tree_node *node, bool by_column) {
    const cell_box *box = &node->own.box;
    return by_column ? box->left + box->right : box->top + box->bottom;
}

/* Quickselect: puts the median at the root's place, with no higher place before it. */
static void split_at_median(tree_node *nodes, tree_range range, bool by_column) {
    const ptrdiff_t root = (ptrdiff_t)range_root(range);
    for (ptrdiff_t low = (ptrdiff_t)range.first, high = (ptrdiff_t)range.end - 1; low < high;) {
        const int32_t pivot = place_of(&nodes[root], by_column);
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (place_of(&nodes[left], by_column) < pivot) {
                left++;
            }
            while (place_of(&nodes[right], by_column) > pivot) {
                right--;
            }
            if (left <= right) {
                const tree_node swapped = nodes[left];
                nodes[left++] = nodes[right];
                nodes[right--] = swapped;
            }
        }
        low = right < root ? left : low;
        high = left > root ? right : high;
    }
}

void fp_tree_build(hull_tree *tree) {
    tree_range stack[TREE_STACK];
    stack[0] = (tree_range){.end = (uint32_t)tree->count};
    for (size_t depth = 1; depth > 0;) {
        const tree_range range = stack[--depth];
        if (range.first == range.end) {
            continue;
        }
        hull all = hull_empty();
        uint64_t least_cost = UINT64_MAX;
        for (size_t i = range.first; i < range.end; i++) {
            hull_include(&all, &tree->nodes[i].own);
            least_cost = tree->nodes[i].cost < least_cost ? tree->nodes[i].cost : least_cost;
        }
        split_at_median(tree->nodes, range,
                        all.box.right - all.box.left > all.box.bottom - all.box.top);
        const uint32_t root = range_root(range);
        tree->nodes[root].all = all;
        tree->nodes[root].least_cost = least_cost;
        stack[depth++] = (tree_range){.first = range.first, .end = root};
        stack[depth++] = (tree_range){.first = root + 1, .end = range.end};
    }
}

static bool has_goal(const fp_query *query) {
    return !query->flood || query->nearest;
}

fp_error fp_goal_check(const fp_map *map, const fp_query *query) {
    if ((unsigned)query->arrive > FP_ARRIVE_ANCHOR) {
        return FP_ERROR_OPTION;
    }
    if (!map_holds_all(map, query->blocked, query->blocked_count)) {
        return FP_ERROR_OFF_MAP;
    }
    if (!has_goal(query)) {
        return FP_OK;
    }
    if ((uint32_t)query->range > FP_MAX_RANGE || query->goal_count > FP_MAX_GOALS) {
        return FP_ERROR_GOALS;
    }
    if (query->has_goal_heading &&
        (query->goal_heading < 0 || query->goal_heading >= fp_grid_headings(map->grid))) {
        return FP_ERROR_HEADING;
    }
    const bool on_map = query->goal_count > 0 ? map_holds_all(map, query->goals, query->goal_count)
                                              : map_holds(map, query->goal);
    return on_map ? FP_OK : FP_ERROR_OFF_MAP;
}

fp_query fp_goal_default_query(const fp_query *query) {
    fp_query plain = *query;
    plain.algorithm = FP_ALGORITHM_ASTAR;
    plain.heuristic = FP_HEURISTIC_EXACT;
    plain.weight = 1;
    plain.ties = FP_TIES_NEWEST;
    plain.flood = plain.nearest = plain.survives_edits = false;
    plain.preparation = NULL;
    plain.avoid = (fp_avoid){.nobody = true};
    plain.max_cost = 0;
    return plain;
}

bool fp_goal_init(goal_set *goal, const fp_allocator *allocator, const pose_graph *graph,
                  const fp_query *query) {
    goal->bounds = hull_empty();
    goal->graph = graph;
    goal->grid = graph->unit->map->grid;
    goal->arrive = query->arrive;
    goal->range = query->range;
    goal->sight = query->sight;
    goal->marks = NULL;
    goal->first_heading = graph->first_heading;
    goal->last_heading = graph->last_heading;
    goal->count = has_goal(query);
    goal->cell = query->goal;
    if (query->has_goal_heading && has_goal(query)) {
        goal->first_heading = greater(graph->first_heading, query->goal_heading);
        goal->last_heading = lesser(graph->last_heading, query->goal_heading);
    }
    if (query->goal_count == 0 || !has_goal(query)) {
        return true;
    }
    goal->count = query->goal_count;
    goal->cell = query->goals[0];
    if (!fp_tree_reset(&goal->cells, allocator, goal->count)) {
        return false;
    }
    for (size_t i = 0; i < goal->count; i++) {
        const hull point = hull_of(goal->grid, query->goals[i]);
        tree_add(&goal->cells, &point, 0);
    }
    fp_tree_build(&goal->cells);
    return true;
}

void fp_goal_free(goal_set *goal, const fp_allocator *allocator) {
    fp_tree_free(&goal->cells, allocator);
}

FP_ALWAYS_INLINE bool lies_on(const goal_set *goal, fp_pose pose, fp_cell cell) {
    const fp_unit *unit = goal->graph->unit;
    const fp_offset away = fp_grid_between(goal->grid, pose.cell, cell);
    if (goal->arrive == FP_ARRIVE_ANCHOR) {
        return away.a == 0 && away.b == 0;
    }
    return fp_shape_has(&unit->def.shape,
                        fp_grid_turn(goal->grid, away, -shape_turns(unit, pose.heading)));
}

/* The distance to one goal cell. If that is `limit` or more, any value that is. */
static int32_t distance_to(const goal_set *goal, fp_pose pose, fp_cell cell, int32_t limit) {
    const fp_unit *unit = goal->graph->unit;
    const fp_offset away = fp_grid_between(goal->grid, pose.cell, cell);
    int32_t least = offset_steps(unit, away);
    if (goal_extent(goal) == 0 || least - goal_extent(goal) >= limit) {
        return least;
    }
    if (limit == 1) {
        return !lies_on(goal, pose, cell);
    }
    const fp_offset local = fp_grid_turn(goal->grid, away, -shape_turns(unit, pose.heading));
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {local.a - unit->offsets[i].a, local.b - unit->offsets[i].b};
        least = lesser(least, offset_steps(unit, offset));
    }
    return least;
}

/* Whether a pose, whatever its heading, arrives at one goal cell. Lines are followed from the goal,
 * so that the walls round one that is shut in end each of them at once. */
static bool arrives_at(const goal_set *goal, fp_pose pose, fp_cell cell) {
    if (distance_to(goal, pose, cell, goal->range + 1) > goal->range) {
        return false;
    }
    const fp_unit *unit = goal->graph->unit;
    if (!goal->sight || goal_extent(goal) == 0) {
        return !goal->sight || fp_line_of_sight(unit->map, &unit->def.opacity, cell, pose.cell);
    }
    const int32_t turns = shape_turns(unit, pose.heading);
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_cell own =
            cell_plus(goal->grid, pose.cell, fp_grid_turn(goal->grid, unit->offsets[i], turns));
        if (offset_steps(unit, fp_grid_between(goal->grid, own, cell)) <= goal->range &&
            fp_line_of_sight(unit->map, &unit->def.opacity, cell, own)) {
            return true;
        }
    }
    return false;
}

typedef struct distance_query {
    const goal_set *goal;
    fp_pose pose;
    hull anchor;
} distance_query;

static inline uint64_t bound_distance(const void *context, const hull *area, uint64_t limit) {
    (void)limit;
    const distance_query *asked = context;
    const hull_gaps gaps = gaps_between(area, &asked->anchor);
    const bool along_axes =
        asked->goal->grid != FP_GRID_SQUARE || has_four_moves(asked->goal->graph->unit);
    const int32_t steps = greater(greater(gaps.across, gaps.down), along_axes ? gaps.oblique : 0);
    return (uint64_t)greater(steps - goal_extent(asked->goal), 0);
}

static inline uint64_t measure_distance(const void *context, const hull *area, uint64_t limit) {
    const distance_query *asked = context;
    const fp_cell cell = {area->box.left, area->box.top};
    return bound_distance(context, area, limit) >= limit
               ? limit
               : (uint64_t)distance_to(asked->goal, asked->pose, cell, (int32_t)limit);
}

int32_t fp_goal_distance(const goal_set *goal, fp_pose pose, int32_t limit) {
    if (goal->count == 1) {
        return lesser(distance_to(goal, pose, goal->cell, limit), limit);
    }
    const distance_query asked = {goal, pose, hull_of(goal->grid, pose.cell)};
    return (int32_t)tree_least(&goal->cells, bound_distance, measure_distance, &asked,
                               (uint64_t)limit);
}

/* 0 for a goal at which the pose arrives, which ends the walk of the tree. */
static inline uint64_t measure_arrival(const void *context, const hull *area, uint64_t limit) {
    const distance_query *asked = context;
    const fp_cell cell = {area->box.left, area->box.top};
    return bound_distance(context, area, limit) < limit &&
                   arrives_at(asked->goal, asked->pose, cell)
               ? 0
               : limit;
}

bool fp_goal_arrives(const goal_set *goal, uint32_t packed) {
    const fp_pose pose = unpack_pose(packed);
    if (pose.heading < goal->first_heading || pose.heading > goal->last_heading) {
        return false;
    }
    if (goal->count == 1) {
        return goal->range == 0 ? lies_on(goal, pose, goal->cell)
                                : arrives_at(goal, pose, goal->cell);
    }
    const distance_query asked = {goal, pose, hull_of(goal->grid, pose.cell)};
    return tree_least(&goal->cells, bound_distance, measure_arrival, &asked,
                      (uint64_t)goal->range + 1) == 0;
}

/* For a pose that fits. */
static inline bool may_stop(const goal_set *goal, fp_pose pose) {
    return goal->marks == NULL || !fp_marks_under(goal->marks, goal->graph->unit, pose).pass_only;
}

static size_t heading_count(const goal_set *goal) {
    return (size_t)greater(goal->last_heading - goal->first_heading + 1, 0);
}

/* How many poses lie on a goal cell, on the map or off it, and each of them. */
static size_t count_poses_on(const goal_set *goal) {
    return (goal->arrive == FP_ARRIVE_COVER ? goal->graph->unit->offset_count : 1) *
           heading_count(goal);
}

FP_ALWAYS_INLINE fp_pose pose_on(const goal_set *goal, fp_cell cell, size_t index) {
    const fp_unit *unit = goal->graph->unit;
    int32_t heading = goal->first_heading;
    if (goal->last_heading > heading) {
        heading += (int32_t)(index % heading_count(goal));
        index /= heading_count(goal);
    }
    if (goal->arrive == FP_ARRIVE_ANCHOR) {
        return (fp_pose){cell, heading};
    }
    const fp_offset offset =
        fp_grid_turn(goal->grid, unit->offsets[index], shape_turns(unit, heading));
    return (fp_pose){fp_grid_add(goal->grid, cell, (fp_offset){-offset.a, -offset.b}), heading};
}

FP_ALWAYS_INLINE hull anchors_on(const goal_set *goal, fp_cell cell, bool only_fitting) {
    hull area = hull_empty();
    for (size_t i = count_poses_on(goal); i-- > 0;) {
        const fp_pose pose = pose_on(goal, cell, i);
        if (!only_fitting || (fp_unit_fits(goal->graph->unit, pose) && may_stop(goal, pose))) {
            hull_add(&area, goal->grid, pose.cell);
        }
    }
    return area;
}

static hull anchors_in_range(const goal_set *goal, fp_cell cell) {
    hull area = anchors_on(goal, cell, false);
    if (hull_is_empty(&area)) {
        return area;
    }
    const int32_t range = goal->range;
    area.box = (cell_box){area.box.left - range, area.box.top - range, area.box.right + range,
                          area.box.bottom + range};
    /* One diagonal step changes x + y by two. */
    const bool diagonals = goal->grid == FP_GRID_SQUARE && !has_four_moves(goal->graph->unit);
    for (size_t axis = 0; axis < 3; axis++) {
        area.low[axis] -= diagonals ? 2 * range : range;
        area.high[axis] += diagonals ? 2 * range : range;
    }
    return area;
}

static bool any_fits_in_range(const goal_set *goal, fp_cell cell, cell_box box) {
    for (fp_pose pose = {.heading = goal->first_heading}; pose.heading <= goal->last_heading;
         pose.heading++) {
        for (pose.cell.y = box.top; pose.cell.y <= box.bottom; pose.cell.y++) {
            for (pose.cell.x = box.left; pose.cell.x <= box.right; pose.cell.x++) {
                const size_t at = pose_index(goal->graph, pose);
                const uint64_t fitting = fitting_poses(goal->graph, at - at % 64);
                if (fitting == 0) {
                    pose.cell.x += 63 - (int32_t)(at % 64);
                } else if ((fitting >> at % 64 & 1) && arrives_at(goal, pose, cell) &&
                           may_stop(goal, pose)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static FP_NOINLINE hull hull_in_range(const goal_set *goal, fp_cell cell, bool only_fitting) {
    const hull area = anchors_in_range(goal, cell);
    const cell_box box = map_clip(goal->graph->unit->map, area.box);
    /* A clear line is likeliest, and shortest, beside the goal. */
    const cell_box beside = box_overlap(box, box_grown(box_of(cell), goal_extent(goal) + 1));
    return !only_fitting || (goal->sight && any_fits_in_range(goal, cell, beside)) ||
                   any_fits_in_range(goal, cell, box)
               ? area
               : hull_empty();
}

bool fp_goal_enclose(goal_set *goal, bool only_fitting, hull_tree *parts) {
    for (size_t i = 0; i < goal->count; i++) {
        const fp_cell cell = goal_cell(goal, i);
        const hull area = goal->range == 0 ? anchors_on(goal, cell, only_fitting)
                                           : hull_in_range(goal, cell, only_fitting);
        if (i == 0) {
            goal->bounds = area;
        } else {
            hull_include(&goal->bounds, &area);
        }
        if (parts != NULL && !hull_is_empty(&area)) {
            tree_add(parts, &area, 0);
        }
    }
    return !hull_is_empty(&goal->bounds);
}

int32_t fp_goal_nearest_limit(const goal_set *goal, fp_pose start) {
    return fp_unit_fits(goal->graph->unit, start) && may_stop(goal, start)
               ? fp_goal_distance(goal, start, FP_MAX_RANGE)
               : FP_MAX_RANGE;
}

void fp_goal_use_nearest(goal_set *goal, fp_pose start) {
    goal->sight = false;
    goal->first_heading = goal->graph->first_heading;
    goal->last_heading = goal->graph->last_heading;
    int32_t low = 0;
    int32_t high = fp_goal_nearest_limit(goal, start);
    while (low < high) {
        /* Short ranges first: they are the likely answer, and quick to try. */
        goal->range = lesser((low + high) / 2, 2 * low);
        if (fp_goal_enclose(goal, true, NULL)) {
            high = goal->range;
        } else {
            low = goal->range + 1;
        }
    }
    goal->range = low;
}

static size_t box_area(cell_box box) {
    return (size_t)greater(box.right - box.left + 1, 0) *
           (size_t)greater(box.bottom - box.top + 1, 0);
}

/* Moves on to the next goal cell. Where ranges overlap so much that one pass over the bounds is
 * less work, it makes that pass in place of all the rest. */
static void enter_next_goal(const goal_set *goal, goal_cursor *cursor) {
    const fp_cell cell = goal_cell(goal, cursor->next_goal++);
    if (goal->range == 0) {
        cursor->left = count_poses_on(goal);
        return;
    }
    const cell_box whole = map_clip(goal->graph->unit->map, goal->bounds.box);
    cursor->box = map_clip(goal->graph->unit->map, anchors_in_range(goal, cell).box);
    if (box_area(cursor->box) > box_area(whole) / goal->count) {
        cursor->box = whole;
        cursor->next_goal = goal->count;
    }
    cursor->left = box_area(cursor->box) * heading_count(goal);
}

static fp_pose pose_in_box(const goal_set *goal, cell_box box, size_t index) {
    const size_t place = index / heading_count(goal);
    const size_t width = (size_t)(box.right - box.left) + 1;
    return (fp_pose){{box.left + (int32_t)(place % width), box.top + (int32_t)(place / width)},
                     goal->first_heading + (int32_t)(index % heading_count(goal))};
}

bool fp_goal_next(const goal_set *goal, goal_cursor *cursor, fp_pose *pose) {
    while (heading_count(goal) > 0 && (cursor->left > 0 || cursor->next_goal < goal->count)) {
        if (cursor->left == 0) {
            enter_next_goal(goal, cursor);
        } else if (goal->range == 0) {
            *pose = pose_on(goal, goal_cell(goal, cursor->next_goal - 1), --cursor->left);
            if (map_holds(goal->graph->unit->map, pose->cell)) {
                return true;
            }
        } else {
            *pose = pose_in_box(goal, cursor->box, --cursor->left);
            if (fp_goal_arrives(goal, pack_pose(*pose))) {
                return true;
            }
        }
    }
    return false;
}

guide_line fp_line_to_goal(const goal_set *goal, fp_cell start) {
    const fp_unit *unit = goal->graph->unit;
    fp_cell end = start;
    int32_t fewest = INT32_MAX;
    for (size_t i = 0; i < goal->count; i++) {
        const int32_t steps =
            offset_steps(unit, fp_grid_between(goal->grid, start, goal_cell(goal, i)));
        if (steps < fewest) {
            fewest = steps;
            end = goal_cell(goal, i);
        }
    }
    /* Where the anchors that arrive make a box, the cheapest path ends at its nearest point. */
    if (goal->count > 0 && goal->grid == FP_GRID_SQUARE &&
        (goal->range == 0 || !has_four_moves(unit))) {
        goal_set nearest = *goal;
        nearest.count = 1;
        nearest.cell = end;
        if (fp_goal_enclose(&nearest, true, NULL)) {
            const cell_box *box = &nearest.bounds.box;
            end = (fp_cell){lesser(greater(start.x, box->left), box->right),
                            lesser(greater(start.y, box->top), box->bottom)};
        }
    }
    const fp_offset along = fp_grid_between(goal->grid, start, end);
    return (guide_line){goal->grid, start, along, greater(fp_grid_ring(goal->grid, along), 1)};
}

/* The cross product is in proportion to the distance from the line, in axial offsets too. */
uint32_t fp_line_deviation(const guide_line *line, fp_cell cell) {
    const fp_offset offset = fp_grid_between(line->grid, line->start, cell);
    const int64_t cross = (int64_t)offset.a * line->along.b - (int64_t)offset.b * line->along.a;
    const int64_t eighths = 8 * (cross < 0 ? -cross : cross) / line->length;
    return (uint32_t)lesser((int32_t)eighths, (1 << DEVIATION_BITS) - 1);
}
