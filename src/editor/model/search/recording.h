/* A search, run once by the engine and recorded so that any step can be shown at once, with the
 * open list as it was then.
 *
 * Step n is the state after n expansions. Each pose is marked with the steps at which it was
 * opened and closed, so seeking replays nothing. The marks lie in tiles, which are made as the
 * search reaches them, and each tile knows the span of steps in which it changed.
 *
 * The backward half of a bidirectional search has a recording of its own, with the same steps. The
 * functions that take a pose read one half, and those that take a cell read both. */
#ifndef MODEL_RECORDING_H
#define MODEL_RECORDING_H

#include "search/areas.h"

#include <footpath/footpath.h>

enum { TILE_SIDE = 16, TILE_CELLS = TILE_SIDE * TILE_SIDE };

#define NEVER UINT32_MAX

typedef struct pose_mark {
    uint32_t opened, closed;
} pose_mark;

/* A step that lowered an open pose's g. A unit that overspends has an h that depends on g, so its
 * openings are listed too. */
typedef struct improvement {
    uint32_t step;
    uint32_t mark; /* its index in the tile */
    float saving, h;
} improvement;

typedef struct mark_tile {
    fp_cell corner;
    uint32_t first_step, last_step;
    uint32_t still_open;
    pose_mark *marks; /* by heading, row and column */
    improvement *improvements;
    size_t improvement_count, improvement_capacity;
    /* Bitmaps, one word to a row: the cells that are ever closed, and those under the path. */
    uint16_t reached[TILE_SIDE], swept[TILE_SIDE];
} mark_tile;

/* The pose that a step closed. */
typedef struct step_note {
    uint16_t x : 15;
    uint16_t backward : 1;
    uint16_t y;
    uint16_t heading : 3;
    uint16_t successors : 12;
    uint16_t kept_too : 1; /* besides them, it found another way to a pose that is only passed */
} step_note;

/* A step that took a closed pose again, by another way: see fp_node. */
typedef struct retaken_pose {
    uint32_t step;
    fp_node way;
} retaken_pose;

typedef union step_detail {
    double bound;    /* of a bidirectional search, as in fp_meeting */
    uint32_t slides; /* of Theta*: an fp_slide_test in two bits for each of the 3x3 cells */
} step_detail;

/* A step at which a bidirectional search found its best path yet. */
typedef struct meeting_note {
    uint32_t step;
    fp_pose pose;
    double cost;
} meeting_note;

enum { SAMPLE_STRIDE = 8 };

typedef struct pose_list {
    fp_pose *poses;
    size_t count, capacity;
    fp_cell *samples; /* NULL, or see pose_list_sample */
} pose_list;

typedef struct search_recording {
    fp_search *search;
    const fp_search *nodes;            /* that search, or the half of it that this records */
    struct search_recording *backward; /* see recording_backward */
    bool is_backward;                  /* then it has no `search`, and borrows its `notes` */
    bool forward_only;                 /* the engine ran A* in place of a bidirectional search */
    bool slides;                       /* the search is Theta* */
    const fp_unit *unit;
    fp_query query; /* borrows the level's lists: see editor_recording */
    fp_error error;
    fp_status status;
    uint64_t revision; /* rises with each restart */

    int32_t planes; /* headings searched */
    int32_t tiles_across, tiles_down;
    uint32_t *tile_slots; /* for each tile of the map, 1 + its index in `tiles`, or 0 */
    mark_tile *tiles;
    size_t tile_count, tile_capacity;

    step_note *notes;
    uint32_t steps;
    size_t note_capacity;
    step_detail *details; /* beside the notes, for those two searches only */
    size_t detail_capacity;
    meeting_note *meetings;
    size_t meeting_count, meeting_capacity;
    retaken_pose *retaken;
    size_t retaken_count, retaken_capacity;
    double highest_g, highest_h, highest_f, lowest_f;
    bool has_fractions;

    double cost;
    double length; /* of its steps, in cells */
    pose_list path;
    size_t reverse_moves, link_moves; /* on the path */
    fp_waypoints smoothed;            /* empty until recording_smooth, unless it slides */
    int32_t rounds;                   /* that the path takes; 0 for a unit without points */
    route_areas areas;
} search_recording;

/* A pose as it stood at some step. */
typedef struct past_node {
    fp_pose pose;
    fp_node node;
    pose_mark mark;
    uint32_t touched; /* the last step, up to then, that opened or improved it */
    double saving;    /* by that step, while the pose is open */
} past_node;

/* The unit must outlive every read. With none, or unless `searches`, the recording stays empty. */
void recording_restart(search_recording *recording, const fp_unit *unit, const fp_query *query,
                       bool searches);
void recording_free(search_recording *recording);

/* Records until the search ends or the clock passes `deadline`. */
void recording_extend(search_recording *recording, double deadline);

/* Smooths the path once it has been found. False when out of memory. */
bool recording_smooth(search_recording *recording);

static inline bool recording_is_whole(const search_recording *recording) {
    return recording->status != FP_STATUS_SEARCHING && areas_are_whole(&recording->areas);
}

/* The pose closed by a step; the start for step 0. */
fp_pose recording_pose(const search_recording *recording, uint32_t step);

/* NULL unless the search has a backward half. */
static inline const search_recording *recording_backward(const search_recording *recording) {
    return recording->backward != NULL && recording->backward->nodes != NULL ? recording->backward
                                                                             : NULL;
}

/* The half that took a step: the recording itself for any other search, or any other number. */
const search_recording *recording_half(const search_recording *recording, uint32_t step);

/* The half that a cell's mark shows: the one in which its role is higher, or else the next to go.
 */
const search_recording *recording_cell_half(const search_recording *recording, fp_cell cell,
                                            uint32_t step);

/* What became of the slide that a step of Theta* may have tried to a pose. */
fp_slide_test recording_slide(const search_recording *recording, uint32_t step, fp_pose pose);

/* NULL where the search has not been. */
const mark_tile *recording_tile(const search_recording *recording, fp_cell cell);

/* Whether every pose that the tile ever opens is closed by this step. */
static inline bool tile_is_settled(const mark_tile *tile, uint32_t step) {
    return tile->last_step <= step && tile->still_open == 0;
}

static inline uint32_t mark_index(fp_cell cell, int32_t plane) {
    return (uint32_t)(plane * TILE_CELLS + cell.y % TILE_SIDE * TILE_SIDE + cell.x % TILE_SIDE);
}

static inline fp_node_state mark_state(pose_mark mark, uint32_t step) {
    return mark.closed <= step   ? FP_NODE_CLOSED
           : mark.opened <= step ? FP_NODE_OPEN
                                 : FP_NODE_UNSEEN;
}

static inline fp_pose plane_pose(const search_recording *recording, fp_cell cell, int32_t plane) {
    return (fp_pose){cell, recording->planes > 1 ? plane : recording->query.start.heading};
}

/* The earliest steps of any heading of the cell. */
pose_mark recording_cell_mark(const search_recording *recording, fp_cell cell);

past_node recording_node(const search_recording *recording, fp_pose pose, uint32_t step);

/* The pose that a step took, with the node of the way by which it took it. */
past_node recording_taken(const search_recording *recording, uint32_t step);

bool costs_tie(const search_recording *recording, double a, double b);

/* A pose's part in a step. One that the step improved counts as just opened. */
typedef enum pose_role {
    ROLE_UNSEEN,
    ROLE_CLOSED,
    ROLE_OPEN,
    ROLE_JUST_OPENED,
    ROLE_JUST_CLOSED
} pose_role;

pose_role recording_role(const search_recording *recording, fp_pose pose, uint32_t step);

/* The highest role of any heading of the cell, in one half alone. */
pose_role recording_half_role(const search_recording *recording, fp_cell cell, uint32_t step);

/* The highest role of any heading of the cell, and of the headings with it the one with the lowest
 * f. */
pose_role recording_cell_role(const search_recording *recording, fp_cell cell, uint32_t step);
past_node recording_cell_node(const search_recording *recording, fp_cell cell, uint32_t step);

/* The best path to a pose that was known at a step, or in a backward half from it; empty if none,
 * or when out of memory. */
void recording_path_to(const search_recording *recording, fp_pose pose, uint32_t step,
                       pose_list *way);

/* Sets the list to a search's path to a pose, with room for one more move. */
bool pose_list_read(pose_list *list, const fp_search *search, fp_pose pose);

/* Copies the cell of every SAMPLE_STRIDE-th pose, so that a frame can skim a path of millions
 * without waiting for memory. Call it again after a change. When out of memory there are none. */
void pose_list_sample(pose_list *list);

/* Whether one move of the unit can end further off than the next cell. */
bool moves_beyond_neighbours(const search_recording *recording);

enum { FRONTIER_ROWS = 200, FRONTIER_CHANGES = 4 };

/* The first few of the poses that a step opened, or improved. */
typedef struct step_changes {
    size_t count;
    past_node first[FRONTIER_CHANGES];
} step_changes;

/* The open list at a step. Of two, it is that of the search which goes next. */
typedef struct frontier {
    uint64_t revision;
    uint32_t step;
    size_t open_count;
    past_node rows[FRONTIER_ROWS]; /* the next to be taken, in order */
    size_t row_count;
    past_node taken;
    size_t rivals; /* open poses that had the same f as the one taken */
    step_changes opened, improved;
} frontier;

/* Does nothing if the list already shows this step. The time is proportional to the open list. */
void frontier_update(frontier *list, const search_recording *recording, uint32_t step);

/* Whether landmarks, and not age, decide among equal f. */
bool ties_by_landmarks(const fp_query *query);

enum { USUAL_SPEED = 3, INSTANT_SPEED = 12 };

typedef enum watch_for { WATCH_NOTHING, WATCH_OPENED, WATCH_CLOSED } watch_for;

/* Which step is shown, and how that moves. Compared searches share it. */
typedef struct playback {
    uint32_t step;
    bool at_end; /* stays at the last step, however edits change it */
    bool playing;
    double fraction; /* of the next step, already elapsed */

    /* For a group, whose steps are ticks: how far its units are drawn from `step`, and whether the
     * user has begun to watch this plan, so that a better one must wait. */
    double glide;
    bool holds_plan;
    bool travelling;
    double travel; /* from 0 to 1 along the path */

    watch_for picking; /* the next click chooses the cell to run to */
    watch_for awaited;
    fp_cell awaited_cell;
} playback;

/* Infinity for the last speed. */
double steps_per_second(int32_t speed);

#endif
