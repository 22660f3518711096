/* The calendar: each member's itinerary of moves, and for each cell who holds it and when.
 *
 * A member holds a cell from the start of the move that enters it to the end of the move that
 * leaves it. Its last pose is its berth, and it holds that for ever, so every itinerary is safe to
 * follow to its end. Itineraries are planned not to overlap, but a member may have to halt early,
 * or be added, where others were to pass. Whenever two holds overlap, the member whose hold begins
 * later gets a deadline: it may not start that move. It is planned again, or else halts there. */
#ifndef ENGINE_TRAFFIC_CALENDAR_H
#define ENGINE_TRAFFIC_CALENDAR_H

#include "moves/prices.h"

/* A time, in ticks. */
typedef int64_t moment;

#define FOREVER (INT64_MAX / 2)
#define NOBODY UINT32_MAX

typedef struct hold {
    moment begin, end;
    uint32_t member;
} hold;

typedef struct cell_holds {
    hold *items; /* in no order; those that have ended stay until their room is needed */
    uint16_t count, capacity;
    uint16_t berths; /* how many of them never end */
    /* Above 0 on a way that is being cleared, and WAY_END more where the first such way ends. */
    uint16_t ways;
} cell_holds;

enum { WAY_END = 1 << 15 };

typedef struct offset_range {
    uint32_t first, end;
} offset_range;

/* What a pose covers, and what each short move from it adds and gives up. A swept cell is under
 * neither pose. */
typedef struct pose_offsets {
    offset_range under;
    offset_range entered[SHORT_MOVE_COUNT], left[SHORT_MOVE_COUNT], swept[SHORT_MOVE_COUNT];
} pose_offsets;

/* A unit's cells, as offsets from its anchor's index in the map. Its members share it. */
typedef struct footprint {
    struct footprint *next;
    const fp_unit *unit;
    size_t users;
    int32_t *offsets;
    size_t count, capacity;
    pose_offsets poses[MAX_HEADINGS][2]; /* by heading and parity */
} footprint;

typedef struct booked_move {
    moment start;
    double cost; /* in straight steps */
    int32_t ticks;
    uint32_t to; /* packed */
    move made;
} booked_move;

typedef struct itinerary {
    footprint *shape; /* NULL if no member has this number */
    /* Never empty: the first has begun, or only says where the member was put. */
    booked_move *moves;
    size_t count, capacity;
    size_t next;       /* the first that has not begun */
    uint32_t from;     /* the pose that the latest move began from */
    moment deadline;   /* no move that starts at or after this may begin; or FOREVER */
    uint32_t revision; /* goes up when the berth changes */
} itinerary;

typedef struct calendar {
    const fp_map *map;
    moment now; /* the tick that is to be made next */
    cell_holds *cells;
    footprint *shapes; /* a list */
    itinerary *itineraries;
    size_t count, capacity;
} calendar;

/* Cells of the calendar: `anchor[*offset]`, for each offset up to `end`. */
typedef struct cell_run {
    cell_holds *anchor;
    const int32_t *offset, *end;
} cell_run;

/* The cells of a move, which must be legal or have been. */
typedef struct move_cells {
    cell_run under, entered, left, swept; /* `under` is of the pose that it leads to */
} move_cells;

/* Makes room in an array for `wanted` items, and returns it; or NULL, with no change. */
void *fp_with_room(const calendar *table, void *items, size_t *capacity, size_t wanted,
                   size_t size);

/* False when out of memory; free it in any case. */
bool fp_calendar_init(calendar *table, const fp_map *map);
void fp_calendar_free(calendar *table);

/* `member` is a free number, at most the count. False when out of memory, with no member added. */
bool fp_calendar_add(calendar *table, uint32_t member, const fp_unit *unit, fp_pose pose);
void fp_calendar_remove(calendar *table, uint32_t member);

cell_run fp_cells_under(const calendar *table, uint32_t member, uint32_t pose);
move_cells fp_cells_of_move(const calendar *table, uint32_t member, uint32_t from, move made,
                            uint32_t to);

/* Who holds the cell and has begun to, or NOBODY. */
uint32_t fp_present_holder(const calendar *table, const cell_holds *cell);

/* Another member whose berth has one of the cells, or NOBODY. */
uint32_t fp_berth_holder(cell_run cells, uint32_t member);

/* When the last hold of another member on the cells ends, of those that begin before a time and
 * are not berths; or 0. */
moment fp_last_passing(cell_run cells, uint32_t member, moment before);

/* When a member may start a move, and until when it may then stay where that leads. */
typedef struct time_slot {
    moment start, until;
} time_slot;

/* The first slot from `earliest` on in which no other holds the cells under and swept by a move of
 * so many ticks. If it would start after `latest`, only that much is true of the result. */
time_slot fp_first_slot(const move_cells *cells, uint32_t member, moment earliest, moment latest,
                        int32_t ticks);

/* Drops the moves from this index on, none of which has begun, so that the pose before them is the
 * berth. It never allocates. Call fp_itinerary_confirm once any new moves are booked. */
void fp_itinerary_cut(calendar *table, uint32_t member, size_t index);

typedef enum booking { BOOKED, BOOKING_TAKEN, BOOKING_NO_MEMORY } booking;

/* Adds a move from the berth. It must start no sooner than now, or than the last move ends. It may
 * change the indices of the member's moves. */
booking fp_itinerary_book(calendar *table, uint32_t member, booked_move wanted);

/* Gives deadlines to those who were to pass over the member's berth. */
void fp_itinerary_confirm(calendar *table, uint32_t member);

/* Cuts off every move that has not begun. */
void fp_itinerary_halt(calendar *table, uint32_t member);

/* The cheapest legal move between two poses, with no start or ticks; MOVE_NONE if there is none. */
booked_move fp_move_between(const pose_graph *graph, uint32_t from, uint32_t to);

static inline moment later_of(moment a, moment b) {
    return a > b ? a : b;
}

static inline moment sooner_of(moment a, moment b) {
    return a < b ? a : b;
}

static inline moment move_ends(const booked_move *booked) {
    return booked->start + booked->ticks;
}

static inline const booked_move *last_move(const itinerary *booked) {
    return &booked->moves[booked->count - 1];
}

static inline uint32_t berth_of(const calendar *table, uint32_t member) {
    return last_move(&table->itineraries[member])->to;
}

static inline const fp_unit *unit_of(const calendar *table, uint32_t member) {
    return table->itineraries[member].shape->unit;
}

static inline void member_graph(const calendar *table, uint32_t member, pose_graph *graph) {
    fp_graph_init(graph, unit_of(table, member), unpack_pose(berth_of(table, member)).heading);
}

#endif
