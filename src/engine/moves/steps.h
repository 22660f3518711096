/* The names of the moves, and the table that says which steps are legal.
 *
 * A short move is a step to a neighbour or a turn in place. There are ten, so a set of them is a
 * mask, and the search handles them without a list. Any other move is long, and is listed. */
#ifndef ENGINE_MOVES_STEPS_H
#define ENGINE_MOVES_STEPS_H

#include "bits.h"
#include "map/geometry.h"

#include <footpath/unit.h>

/* A move and the pose that it leads to give the pose that it came from, whether or not there is a
 * move back. Only MOVE_JUMP does not. */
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
    MOVE_JUMP,      /* diagonal steps and then straight ones, as jump point search makes them */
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

/* The turn that a move ends with, or MOVE_NONE. */
static inline move final_turn(move made) {
    if (is_arc(made)) {
        return (made - MOVE_FIRST_ARC) & ARC_LEFT ? MOVE_TURN_LEFT : MOVE_TURN_RIGHT;
    }
    return is_turn(made) ? made : MOVE_NONE;
}

/* A window is which of the 3x3 poses round one fit: nine bits, in reading order. */
static inline uint32_t window_at(const uint64_t *fits, size_t stride, size_t at) {
    const ptrdiff_t byte = (ptrdiff_t)((at - 1) / 8);
    const ptrdiff_t row = (ptrdiff_t)(stride / 8);
    const size_t shift = (at - 1) % 8;
    return (uint32_t)((word_at_byte(fits, byte - row) >> shift & 7) |
                      (word_at_byte(fits, byte) >> shift & 7) << 3 |
                      (word_at_byte(fits, byte + row) >> shift & 7) << 6);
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

/* The bit of a window that each step leads to. */
static const uint32_t window_bit[STEP_COUNT] = {5, 7, 3, 1, 8, 6, 0, 2};

/* Masks of steps, by the parity of the cell that they leave. */
typedef struct step_table {
    uint8_t legal[2][512]; /* by window */

    /* Enough steps to reach all that can be reached. Where corners are limited and the unit has no
     * facing, that leaves out the diagonals, since two straight steps can replace any legal one. */
    uint8_t connecting[2];
    int32_t sides_needed; /* how many of the poses beside a connecting diagonal must fit */

    /* The steps that the unit's facing allows from a pose, or BACKWARD into it; and the
     * fp_move_kind of each step from it. By heading and parity. */
    uint8_t allowed[2][MAX_HEADINGS][2];
    uint8_t kinds[MAX_HEADINGS][2][STEP_COUNT];
    double factors[FP_MOVE_REVERSE + 1]; /* by kind; 0 if forbidden */
} step_table;

/* Fills a zeroed table. */
void fp_steps_tabulate(step_table *table, fp_grid grid, const fp_unit_def *def);

#endif
