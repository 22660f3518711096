/* The names and numbers of moves.
 *
 * A short move is a step to a neighbour or a turn in place. There are ten, so a set of them is a
 * mask, and the search handles them without a list. Any other move is long, and is listed. */
#ifndef ENGINE_MOVES_STEPS_H
#define ENGINE_MOVES_STEPS_H

#include "base.h"
#include "map/geometry.h"

/* A move's number. With the pose at either end it determines the other, except for MOVE_JUMP and
 * MOVE_SLIDE. */
typedef uint32_t move;

/* A hex's six neighbours are among the eight of the square at its place, so one set of steps serves
 * every grid. */
enum {
    MOVE_EAST,
    MOVE_SOUTH,
    MOVE_WEST,
    MOVE_NORTH,
    MOVE_SOUTH_EAST, /* diagonal d lies between straight step d - 4 and the next */
    MOVE_SOUTH_WEST,
    MOVE_NORTH_WEST,
    MOVE_NORTH_EAST,
    MOVE_TURN_RIGHT,
    MOVE_TURN_LEFT,
    MOVE_NONE,      /* what leads to the start */
    MOVE_LONG,      /* stands for every move below in a mask or a four-bit code */
    MOVE_JUMP,      /* a run and then a ray, as jump point search makes them: see scan.h */
    MOVE_SLIDE,     /* the steps that keep nearest to a clear slide, as Theta* makes them */
    MOVE_FIRST_ARC, /* a unit's turn_run of steps and then a turn; plus ARC_LEFT, ARC_REVERSE */
    MOVE_FIRST_LINK = MOVE_FIRST_ARC + 4 /* plus the link's index */
};

enum {
    STEP_COUNT = MOVE_TURN_RIGHT,
    SHORT_MOVE_COUNT = MOVE_NONE,
    ARC_LEFT = 1,
    ARC_REVERSE = 2,
    ARC_COUNT = MOVE_FIRST_LINK - MOVE_FIRST_ARC,
    STRAIGHT_STEPS = 15,
    ALL_STEPS = 255,
    BOTH_TURNS = 1 << MOVE_TURN_RIGHT | 1 << MOVE_TURN_LEFT,
    LONG_MOVES = 1 << MOVE_LONG
};

/* Whether moves are listed from a pose or into it. */
typedef enum direction { FORWARD, BACKWARD } direction;

static const int32_t step_x[STEP_COUNT] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int32_t step_y[STEP_COUNT] = {0, 1, 0, -1, 1, 1, -1, -1};

/* What a step adds to an index. With a constant step it folds away; a graph's tables hold it for
 * one that varies. */
FP_ALWAYS_INLINE ptrdiff_t index_step(size_t stride, move step) {
    return step_y[step] * (ptrdiff_t)stride + step_x[step];
}

static inline move opposite_step(move step) {
    return step ^ 2;
}

/* The same for a mask of moves. LONG_MOVES stays as it is. */
static inline uint32_t opposite_moves(uint32_t moves) {
    const uint32_t east_and_south = 0x33;
    return (moves & east_and_south) << 2 | (moves >> 2 & east_and_south) |
           (moves & 1U << MOVE_TURN_RIGHT) << 1 | (moves & 1U << MOVE_TURN_LEFT) >> 1 |
           (moves & LONG_MOVES);
}

/* The step between two cells, or MOVE_NONE if neither is among the eight round the other. */
static inline move step_between(fp_cell from, fp_cell to) {
    for (move step = 0; step < STEP_COUNT; step++) {
        if (from.x + step_x[step] == to.x && from.y + step_y[step] == to.y) {
            return step;
        }
    }
    return MOVE_NONE;
}

/* A move in four bits. Whoever stores MOVE_LONG keeps the whole move beside it. */
static inline uint32_t move_code(move made) {
    return made < MOVE_LONG ? made : MOVE_LONG;
}

static inline bool is_turn(move made) {
    return made == MOVE_TURN_RIGHT || made == MOVE_TURN_LEFT;
}

static inline bool is_arc(move made) {
    return made >= MOVE_FIRST_ARC && made < MOVE_FIRST_LINK;
}

/* 1 for an arc that runs forward, -1 for one in reverse. */
static inline int32_t arc_sign(move arc) {
    return (arc - MOVE_FIRST_ARC) & ARC_REVERSE ? -1 : 1;
}

/* The turn that a move ends with, or MOVE_NONE. */
static inline move final_turn(move made) {
    if (is_arc(made)) {
        return (made - MOVE_FIRST_ARC) & ARC_LEFT ? MOVE_TURN_LEFT : MOVE_TURN_RIGHT;
    }
    return is_turn(made) ? made : MOVE_NONE;
}

#if FP_HAS_SSE2
/* The words round one in a plane of them, in the order of the steps. */
typedef struct neighbour_words {
    __m128i sides, corners;
} neighbour_words;

FP_ALWAYS_INLINE neighbour_words load_neighbours(const uint32_t *here, size_t stride) {
    const uint32_t *west = here - 1;
    const __m128 above = _mm_castsi128_ps(_mm_loadu_si128((const void *)(west - stride)));
    const __m128 level = _mm_castsi128_ps(_mm_loadu_si128((const void *)west));
    const __m128 below = _mm_castsi128_ps(_mm_loadu_si128((const void *)(west + stride)));
    const __m128 upright = _mm_shuffle_ps(below, above, _MM_SHUFFLE(1, 1, 1, 1));
    const __m128 sides = _mm_shuffle_ps(level, upright, _MM_SHUFFLE(2, 0, 0, 2));
    return (neighbour_words){
        _mm_shuffle_epi32(_mm_castps_si128(sides), _MM_SHUFFLE(3, 1, 2, 0)),
        _mm_castps_si128(_mm_shuffle_ps(below, above, _MM_SHUFFLE(2, 0, 0, 2)))};
}

/* The steps for which a comparison of such words holds. */
FP_ALWAYS_INLINE uint32_t step_mask(__m128i sides, __m128i corners) {
    return (uint32_t)(_mm_movemask_ps(_mm_castsi128_ps(sides)) |
                      _mm_movemask_ps(_mm_castsi128_ps(corners)) << 4);
}
#endif

#endif
