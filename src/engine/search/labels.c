/* Reading the labels of a search that uses_rounds: its nodes and its latest step.
 */
#include "search/search.h"

static bool stands_before(const label *way, const label *other) {
    if (way->closed != other->closed) {
        return way->closed;
    }
    return way->round != other->round ? way->round < other->round : way->spent < other->spent;
}

/* Of a pose's labels from this one back, the one that stands for it. */
static const label *best_label(const round_search *rounds, uint32_t newest) {
    const label *best = &rounds->labels[newest];
    for (uint32_t i = best->older; i != 0; i = rounds->labels[i].older) {
        best = stands_before(&rounds->labels[i], best) ? &rounds->labels[i] : best;
    }
    return best;
}

static const label *stored_label(const fp_search *search, fp_pose pose) {
    return best_label(&search->rounds,
                      newest_label(&search->nodes, pose_index(&search->graph, pose)));
}

/* Reads a g of the main loop. Its ticks are split into steps, so that `spent` is not rounded. */
static label label_of_ticks(const fp_search *search, uint64_t g) {
    const round_search *rounds = &search->rounds;
    const prices *table = &search->table;
    const uint32_t round = (uint32_t)(g / rounds->reach_ticks);
    uint64_t ticks = g % rounds->reach_ticks;
    if (ticks == 0 && round > 0) {
        return (label){.round = round - 1, .spent = rounds->points};
    }
    double spent = 0;
    for (; ticks % table->straight != 0; ticks -= table->diagonal) {
        spent += rounds->lengths[1];
    }
    const uint64_t straights = ticks / table->straight;
    return (label){.round = round, .spent = spent + (double)straights * rounds->lengths[0]};
}

label fp_pose_label(const fp_search *search, fp_pose pose) {
    if (has_labels(search)) {
        return *stored_label(search, pose);
    }
    const size_t at = pose_index(&search->graph, pose);
    label way = label_of_ticks(search, record_g(&search->nodes, at, search->mode.wide));
    way.pose = pack_pose(pose);
    way.made = record_move(&search->nodes, at);
    way.closed = record_is_closed(&search->nodes, at);
    return way;
}

label fp_parent_label(const fp_search *search, const label *way) {
    if (way->made == MOVE_NONE) {
        return *way;
    }
    return has_labels(search) ? search->rounds.labels[way->parent]
                              : fp_pose_label(search, label_arrival(&search->graph, way).from);
}

static size_t path_length(const fp_search *search, label way) {
    size_t length = 1;
    for (; way.made != MOVE_NONE; way = fp_parent_label(search, &way)) {
        length += (size_t)part_count(&search->graph, &(transition){.made = way.made});
    }
    return length;
}

fp_node fp_label_node(const fp_search *search, const label *way) {
    const round_search *rounds = &search->rounds;
    const label parent = fp_parent_label(search, way);
    const double h = fp_rounds_estimate(search, unpack_pose(way->pose));
    fp_node node = {.state = way->closed ? FP_NODE_CLOSED : FP_NODE_OPEN,
                    .g = label_cost(rounds, way),
                    .h = h,
                    .parent = unpack_pose(parent.pose),
                    .pass_only = way->pass_only};
    if (search->algorithm.sorts_by == FP_SORT_BY_ESTIMATE) {
        node.f = h;
    } else if (search->algorithm.sorts_by == FP_SORT_BY_MOVES) {
        node.f = (double)(path_length(search, *way) - 1);
    } else {
        if (h > 0 && rounds->reach != rounds->points) {
            node.h = fmax(cost_of_progress(rounds, label_progress(rounds, way) + h) - node.g, 0);
        }
        node.f = node.g + node.h;
    }
    if (rounds->has_points) {
        node.halted = way->halts && way->made != MOVE_NONE && !is_turn(way->made);
        node.begins_round = way->round != parent.round;
        node.round = (int32_t)way->round + 1;
        node.points_left = rounds->points - way->spent;
    }
    return node;
}

size_t fp_list_labels(const fp_search *search, const fp_range *range) {
    const round_search *rounds = &search->rounds;
    size_t count = 0;
    for (size_t i = 1; i < rounds->count; i++) {
        const label *way = &rounds->labels[i];
        const fp_pose pose = unpack_pose(way->pose);
        if (way->closed && (!way->pass_only || stored_label(search, pose) == way) &&
            count++ < range->capacity) {
            range->poses[count - 1] = pose;
            range->costs[count - 1] = label_cost(rounds, way);
            range->rounds[count - 1] = rounds->has_points ? (int32_t)way->round + 1 : 0;
            range->pass_only[count - 1] = way->pass_only;
        }
    }
    return count;
}

static fp_successor added_successor(const fp_search *search, const label *way) {
    fp_successor added = {.pose = unpack_pose(way->pose),
                          .outcome = FP_OUTCOME_OPENED,
                          .move =
                              fp_describe_move(&search->graph, label_arrival(&search->graph, way))};
    added.move.cost = points_taken(way, &search->rounds.labels[way->parent]);
    if (way->older != 0) {
        const label *before = best_label(&search->rounds, way->older);
        const bool improved = stands_before(way, before);
        added.outcome = improved ? FP_OUTCOME_IMPROVED : FP_OUTCOME_KEPT_TOO;
        added.previous_g = improved ? label_cost(&search->rounds, before) : 0;
    }
    return added;
}

static void correct_successors(fp_search *search, const fp_step *step) {
    const label from = fp_pose_label(search, step->pose);
    for (size_t i = 0; i < step->successor_count; i++) {
        fp_successor *next = &search->successors[i];
        if (next->outcome != FP_OUTCOME_SKIPPED) {
            const label way = fp_pose_label(search, next->pose);
            const label before =
                label_of_ticks(search, (uint64_t)(next->previous_g / search->table.tick + 0.5));
            next->move.cost = points_taken(&way, &from);
            next->previous_g = label_cost(&search->rounds, &before);
        }
    }
}

void fp_rounds_last_step(fp_search *search, fp_step *step) {
    const round_search *rounds = &search->rounds;
    if (!has_labels(search)) {
        correct_successors(search, step);
        return;
    }
    step->again = rounds->again;
    if (step->again) {
        step->way = fp_label_node(search, &rounds->labels[rounds->last]);
    }
    size_t added = rounds->first_added;
    move_cursor moves = legal_moves(&search->graph, step->pose, FORWARD, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        const size_t before = added;
        for (; added < rounds->count && rounds->labels[added].made == next.made; added++) {
            search->successors[step->successor_count++] =
                added_successor(search, &rounds->labels[added]);
        }
        if (added == before) {
            search->successors[step->successor_count++] =
                (fp_successor){.pose = next.to,
                               .outcome = FP_OUTCOME_SKIPPED,
                               .move = fp_describe_move(&search->graph, next)};
        }
    }
}
