/* A shortcut for steps that commute: leaving steps out.
 *
 * Where steps cost the same, most cheapest paths have twins that take the same steps in another
 * order. Every other direction is called leading: on squares with 8 moves, the diagonals. A search
 * that tries only the order with the leading steps first still reaches every pose at its cheapest,
 * and looks at one or three neighbours rather than all.
 *
 * So after a leading step it goes on, or to either side. After any other step it only goes on, and
 * round a corner that kept a leading step from coming first. After a turn or a link, or where the
 * terrain changes, it tries every step. Jump point search follows the same rule, and also skips the
 * poses at which there is no choice: see scan.h. */
#ifndef ENGINE_MOVES_PRUNING_H
#define ENGINE_MOVES_PRUNING_H

#include "moves/moves.h"

/* The steps worth taking after a move. */
typedef struct onward_rule {
    uint8_t always;
    uint8_t corners[2], opened[2]; /* a bit of the window, and the steps if that is a wall */
} onward_rule;

typedef struct pruning {
    onward_rule after[2][MOVE_LONG + 1]; /* by the parity of the cell reached, and a move's code */
    uint8_t leading[2];                  /* by the parity of the cell left */
} pruning;

static const onward_rule after_square_step[STEP_COUNT] = {
    [MOVE_EAST] = {0x01, {6, 0}, {0x12, 0x88}}, [MOVE_SOUTH] = {0x02, {0, 2}, {0x24, 0x11}},
    [MOVE_WEST] = {0x04, {2, 8}, {0x48, 0x22}}, [MOVE_NORTH] = {0x08, {8, 6}, {0x81, 0x44}},
    [MOVE_SOUTH_EAST] = {.always = 0x13},       [MOVE_SOUTH_WEST] = {.always = 0x26},
    [MOVE_NORTH_WEST] = {.always = 0x4C},       [MOVE_NORTH_EAST] = {.always = 0x89}};

/* Without TRAIT_COMMUTING, the rules allow every step and none leads. */
void fp_pruning_init(pruning *rules, const fp_unit *unit);

FP_ALWAYS_INLINE uint32_t fit_onward_steps(const onward_rule *rule, uint32_t window) {
    return rule->always | (rule->opened[0] & ((window >> rule->corners[0] & 1) - 1)) |
           (rule->opened[1] & ((window >> rule->corners[1] & 1) - 1));
}

/* Whether the 3x3 poses round one all have the same cost rank. */
FP_ALWAYS_INLINE bool fit_is_even(const uint8_t *rank, size_t stride) {
    uint32_t rows[3];
    memcpy(&rows[0], rank - stride - 1, sizeof *rows);
    memcpy(&rows[1], rank - 1, sizeof *rows);
    memcpy(&rows[2], rank + stride - 2, sizeof *rows);
    const uint32_t same = *rank * 0x010101U;
    return ((rows[0] ^ same) | (rows[1] ^ same) | (rows[2] >> 8 ^ same)) << 8 == 0;
}

/* The steps worth taking from a site, given the code of the move that led to it. */
FP_ALWAYS_INLINE uint32_t unpruned_steps(const pose_graph *graph, const pruning *rules,
                                         step_mode mode, const step_site *site, move arrived_by) {
    const size_t stride = graph->unit->stride;
    return fit_onward_steps(&rules->after[site->parity][arrived_by],
                            fit_window(site->fit->fits, stride, site->cell)) |
           (!mode.mixed || fit_is_even(site->fit_rank, stride) ? 0 : ALL_STEPS);
}

/* The steps that are both legal and worth taking, for a unit that has all of these traits. */
enum { PRUNED_BY_INDEX = TRAIT_COMMUTING | TRAIT_STEPS_ONLY | TRAIT_UNIFORM };

FP_ALWAYS_INLINE uint32_t unpruned_legal_steps(const pose_graph *graph, const pruning *rules,
                                               size_t index, uint32_t parity, move arrived_by) {
    const uint32_t window = fit_window(graph->fit.fits, graph->unit->stride, index);
    return graph->unit->fit.steps.legal[parity][window] &
           fit_onward_steps(&rules->after[parity][arrived_by], window);
}

#endif
