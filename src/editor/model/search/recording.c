#include "search/recording.h"

#include "base/cells.h"

#include <footpath/algorithm.h>
#include <platform/process.h>

#include <math.h>
#include <string.h>

enum {
    STEPS_PER_CLOCK_CHECK = 256,
    SLIDING_STEPS_PER_CLOCK_CHECK = 4,
    MOST_SUCCESSORS = (1 << 12) - 1
};

static size_t slot_index(const search_recording *recording, fp_cell cell) {
    return (size_t)(cell.y / TILE_SIDE) * (size_t)recording->tiles_across +
           (size_t)(cell.x / TILE_SIDE);
}

const mark_tile *recording_tile(const search_recording *recording, fp_cell cell) {
    if (recording->tile_count == 0 || cell.x < 0 || cell.y < 0 ||
        cell.x / TILE_SIDE >= recording->tiles_across ||
        cell.y / TILE_SIDE >= recording->tiles_down) {
        return NULL;
    }
    const uint32_t slot = recording->tile_slots[slot_index(recording, cell)];
    return slot == 0 ? NULL : &recording->tiles[slot - 1];
}

static bool add_tile(search_recording *recording, fp_cell cell) {
    mark_tile *tiles = grown(recording->tiles, &recording->tile_capacity, recording->tile_count + 1,
                             sizeof *tiles);
    if (tiles == NULL) {
        return false;
    }
    recording->tiles = tiles;
    const size_t size = (size_t)recording->planes * TILE_CELLS * sizeof(pose_mark);
    pose_mark *marks = malloc(size);
    if (marks == NULL) {
        return false;
    }
    memset(marks, UINT8_MAX, size);
    tiles[recording->tile_count++] =
        (mark_tile){.corner = {cell.x - cell.x % TILE_SIDE, cell.y - cell.y % TILE_SIDE},
                    .first_step = recording->steps,
                    .marks = marks};
    recording->tile_slots[slot_index(recording, cell)] = (uint32_t)recording->tile_count;
    return true;
}

/* The tile that the latest step changes here; NULL when out of memory. */
static mark_tile *touch(search_recording *recording, fp_cell cell) {
    const uint32_t *slot = &recording->tile_slots[slot_index(recording, cell)];
    if (*slot == 0 && !add_tile(recording, cell)) {
        return NULL;
    }
    mark_tile *tile = &recording->tiles[*slot - 1];
    tile->last_step = recording->steps;
    return tile;
}

static void add_to_rows(uint16_t rows[TILE_SIDE], fp_cell cell) {
    rows[cell.y % TILE_SIDE] |= (uint16_t)(1 << cell.x % TILE_SIDE);
}

static uint32_t pose_index(const search_recording *recording, fp_pose pose) {
    return mark_index(pose.cell, recording->planes > 1 ? pose.heading : 0);
}

static bool was_just_changed(const mark_tile *tile, uint32_t index, uint32_t step) {
    bool changed = tile->marks[index].opened == step;
    for (size_t i = tile->improvement_count;
         !changed && i > 0 && tile->improvements[i - 1].step == step; i--) {
        changed = tile->improvements[i - 1].mark == index;
    }
    return changed;
}

/* With links a step can reach a pose twice. The first note has the whole change. */
static bool note_successor(search_recording *recording, const fp_successor *next) {
    mark_tile *tile = touch(recording, next->pose.cell);
    if (tile == NULL) {
        return false;
    }
    const uint32_t index = pose_index(recording, next->pose);
    if (was_just_changed(tile, index, recording->steps)) {
        return true;
    }
    const bool is_new = tile->marks[index].opened == NEVER;
    if (is_new) {
        tile->marks[index].opened = recording->steps;
        tile->still_open++;
    }
    if (is_new && !fp_unit_definition(recording->unit)->overspend) {
        return true;
    }
    improvement *log = grown(tile->improvements, &tile->improvement_capacity,
                             tile->improvement_count + 1, sizeof *log);
    if (log == NULL) {
        return false;
    }
    const fp_node node = fp_search_node(recording->nodes, next->pose);
    const double saving = is_new ? 0 : next->previous_g - node.g;
    tile->improvements = log;
    log[tile->improvement_count++] =
        (improvement){recording->steps, index, (float)saving, (float)node.h};
    return true;
}

static bool is_fraction(double value) {
    return fabs(value - (double)(int64_t)(value + 0.5)) > 0.01;
}

static bool note_retaken(search_recording *recording, const fp_node *way) {
    retaken_pose *list = grown(recording->retaken, &recording->retaken_capacity,
                               recording->retaken_count + 1, sizeof *list);
    if (list != NULL) {
        recording->retaken = list;
        list[recording->retaken_count++] = (retaken_pose){recording->steps, *way};
    }
    return list != NULL;
}

static int32_t slide_shift(fp_cell taken, fp_cell end) {
    return 2 * (3 * (end.y - taken.y + 1) + end.x - taken.x + 1);
}

static uint32_t slide_bits(const search_recording *recording, const fp_step *step) {
    uint32_t bits = 0;
    for (size_t i = 0; i < step->successor_count; i++) {
        const fp_successor *next = &step->successors[i];
        /* A link to the same neighbour may then have been cheaper still. */
        const bool beaten =
            next->slide == FP_SLIDE_TAKEN &&
            same_pose(fp_search_node(recording->nodes, next->pose).parent, step->pose);
        if (next->slide != FP_SLIDE_UNTRIED) {
            bits |= (uint32_t)(beaten ? FP_SLIDE_NO_CHEAPER : next->slide)
                    << slide_shift(step->pose.cell, next->pose.cell);
        }
    }
    return bits;
}

static bool note_details(search_recording *recording, const fp_step *step) {
    step_detail *details =
        grown(recording->details, &recording->detail_capacity, recording->steps, sizeof *details);
    if (details == NULL) {
        return false;
    }
    recording->details = details;
    if (recording->slides) {
        details[recording->steps - 1].slides = slide_bits(recording, step);
        return true;
    }
    recording->backward->notes = recording->notes;
    recording->backward->steps = recording->steps;
    const fp_meeting best = fp_search_meeting(recording->search);
    const size_t count = recording->meeting_count;
    details[recording->steps - 1].bound = best.bound;
    if (best.cost == (count > 0 ? recording->meetings[count - 1].cost : INFINITY)) {
        return true;
    }
    meeting_note *meetings =
        grown(recording->meetings, &recording->meeting_capacity, count + 1, sizeof *meetings);
    if (meetings != NULL) {
        recording->meetings = meetings;
        meetings[recording->meeting_count++] =
            (meeting_note){recording->steps, best.pose, best.cost};
    }
    return meetings != NULL;
}

static bool note_step(search_recording *recording) {
    step_note *notes =
        grown(recording->notes, &recording->note_capacity, recording->steps + 1U, sizeof *notes);
    if (notes == NULL) {
        return false;
    }
    const fp_step step = fp_search_last_step(recording->search);
    size_t kept = 0;
    for (size_t i = 0; i < step.successor_count; i++) {
        kept += step.successors[i].outcome == FP_OUTCOME_KEPT_TOO;
    }
    const uint32_t successors =
        (uint32_t)lesser((int32_t)(step.successor_count - kept), MOST_SUCCESSORS);
    recording->notes = notes;
    notes[recording->steps++] = (step_note){(uint32_t)step.pose.cell.x & INT16_MAX,
                                            step.backward,
                                            (uint16_t)step.pose.cell.y,
                                            (uint32_t)step.pose.heading & 7,
                                            successors & MOST_SUCCESSORS,
                                            kept > 0};
    if ((recording->slides || recording_backward(recording) != NULL) &&
        !note_details(recording, &step)) {
        return false;
    }
    search_recording *half = step.backward ? recording->backward : recording;
    mark_tile *tile = touch(half, step.pose.cell);
    if (tile == NULL) {
        return false;
    }
    if (!step.again) {
        tile->marks[pose_index(recording, step.pose)].closed = recording->steps;
        tile->still_open--;
    } else if (!note_retaken(recording, &step.way)) {
        return false;
    }
    add_to_rows(tile->reached, step.pose.cell);
    const fp_node node = fp_search_node(half->nodes, step.pose);
    recording->highest_g = node.g > recording->highest_g ? node.g : recording->highest_g;
    recording->highest_h = node.h > recording->highest_h ? node.h : recording->highest_h;
    recording->highest_f = node.f > recording->highest_f ? node.f : recording->highest_f;
    recording->lowest_f =
        recording->steps == 1 || node.f < recording->lowest_f ? node.f : recording->lowest_f;
    recording->has_fractions =
        recording->has_fractions || is_fraction(node.g) || is_fraction(node.f);
    for (size_t i = 0; i < step.successor_count; i++) {
        const fp_outcome outcome = step.successors[i].outcome;
        if ((outcome == FP_OUTCOME_OPENED || outcome == FP_OUTCOME_IMPROVED) &&
            !note_successor(half, &step.successors[i])) {
            return false;
        }
    }
    return true;
}

/* Leaves room for one more move. When out of memory it empties the list. */
static bool make_room(pose_list *list) {
    fp_pose *poses =
        grown(list->poses, &list->capacity, list->count + FP_MAX_TURN_RUN + 1, sizeof *poses);
    if (poses == NULL) {
        list->count = 0;
        return false;
    }
    list->poses = poses;
    return true;
}

bool pose_list_read(pose_list *list, const fp_search *search, fp_pose pose) {
    list->count = fp_search_path_to(search, pose, NULL, 0);
    if (!make_room(list)) {
        return false;
    }
    fp_search_path_to(search, pose, list->poses, list->count);
    return true;
}

void pose_list_sample(pose_list *list) {
    free(list->samples);
    list->samples = malloc((list->count / SAMPLE_STRIDE + 1) * sizeof *list->samples);
    for (size_t i = 0; list->samples != NULL && i < list->count; i += SAMPLE_STRIDE) {
        list->samples[i / SAMPLE_STRIDE] = list->poses[i].cell;
    }
}

/* A link that leads beyond the neighbours adds nothing. */
static double path_length(fp_grid grid, const pose_list *path) {
    double length = 0;
    for (size_t i = 1; i < path->count; i++) {
        const fp_offset step = fp_grid_between(grid, path->poses[i - 1].cell, path->poses[i].cell);
        if (fp_grid_ring(grid, step) == 1) {
            length += grid == FP_GRID_SQUARE && step.a != 0 && step.b != 0 ? sqrt(2) : 1;
        }
    }
    return length;
}

static bool count_moves(search_recording *recording) {
    const fp_unit_def *def = fp_unit_definition(recording->unit);
    if (!def->facing.enabled && def->link_count == 0) {
        return true;
    }
    fp_move *moves = calloc(recording->path.count + 1, sizeof *moves);
    if (moves == NULL) {
        return false;
    }
    fp_search_moves(recording->search, moves, recording->path.count);
    for (size_t i = 0; i < recording->path.count; i++) {
        recording->reverse_moves += moves[i].kind == FP_MOVE_REVERSE;
        recording->link_moves += moves[i].kind == FP_MOVE_LINK;
    }
    free(moves);
    return true;
}

static bool note_path(search_recording *recording) {
    recording->cost = fp_search_cost(recording->search);
    recording->rounds = recording_taken(recording, recording->steps).node.round;
    recording->path.count = fp_search_path(recording->search, NULL, 0);
    if (!make_room(&recording->path) || (recording->slides && !recording_smooth(recording))) {
        return false;
    }
    fp_search_path(recording->search, recording->path.poses, recording->path.count);
    pose_list_sample(&recording->path);
    recording->length = path_length(fp_map_grid(fp_unit_map(recording->unit)), &recording->path);
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    for (size_t i = 0; i < recording->path.count; i++) {
        const size_t count =
            fp_unit_cells(recording->unit, recording->path.poses[i], cells, COUNT_OF(cells));
        for (size_t k = 0; k < count; k++) {
            mark_tile *tile = touch(recording, cells[k]);
            if (tile == NULL) {
                return false;
            }
            add_to_rows(tile->swept, cells[k]);
        }
    }
    return count_moves(recording);
}

bool recording_smooth(search_recording *recording) {
    return recording->status != FP_STATUS_FOUND || recording->smoothed.count > 0 ||
           fp_search_smooth(recording->search, &recording->smoothed) == FP_OK;
}

void recording_extend(search_recording *recording, double deadline) {
    const uint32_t between_checks =
        recording->slides ? SLIDING_STEPS_PER_CLOCK_CHECK : STEPS_PER_CLOCK_CHECK;
    if (!areas_extend(&recording->areas, recording->unit, &recording->query, deadline)) {
        areas_clear(&recording->areas);
        recording->status = FP_STATUS_OUT_OF_MEMORY;
    }
    while (recording->status == FP_STATUS_SEARCHING && areas_are_whole(&recording->areas)) {
        recording->status = fp_search_advance(recording->search, 1);
        if ((fp_search_expanded(recording->search) > recording->steps && !note_step(recording)) ||
            (recording->status == FP_STATUS_FOUND && !note_path(recording))) {
            recording->status = FP_STATUS_OUT_OF_MEMORY;
        }
        if (recording->steps % between_checks == 0 && fp_clock_seconds() > deadline) {
            return;
        }
    }
}

static void clear_half(search_recording *recording) {
    for (size_t i = 0; i < recording->tile_count; i++) {
        recording->tile_slots[slot_index(recording, recording->tiles[i].corner)] = 0;
        free(recording->tiles[i].marks);
        free(recording->tiles[i].improvements);
    }
    recording->tile_count = recording->path.count = recording->steps = 0;
    recording->cost = recording->highest_g = recording->highest_h = recording->highest_f =
        recording->lowest_f = 0;
    recording->status = FP_STATUS_IDLE;
    recording->error = FP_OK;
    recording->has_fractions = false;
    recording->reverse_moves = recording->link_moves = 0;
    recording->rounds = 0;
    recording->retaken_count = 0;
    areas_clear(&recording->areas);
    recording->smoothed = (fp_waypoints){0};
    recording->meeting_count = 0;
    recording->forward_only = false;
    recording->nodes = NULL;
}

static void clear(search_recording *recording) {
    clear_half(recording);
    if (recording->backward != NULL) {
        clear_half(recording->backward);
    }
}

static bool make_tile_slots(search_recording *recording) {
    const fp_map *map = fp_unit_map(recording->unit);
    const int32_t across = (fp_map_width(map) + TILE_SIDE - 1) / TILE_SIDE;
    const int32_t down = (fp_map_height(map) + TILE_SIDE - 1) / TILE_SIDE;
    if (recording->tile_slots == NULL || across != recording->tiles_across ||
        down != recording->tiles_down) {
        free(recording->tile_slots);
        recording->tile_slots =
            calloc((size_t)across * (size_t)down, sizeof *recording->tile_slots);
        recording->tiles_across = across;
        recording->tiles_down = down;
    }
    return recording->tile_slots != NULL;
}

/* Every pose that arrives is open before the first step. False when out of memory. */
static bool begin_backward(search_recording *recording) {
    if (recording->backward == NULL &&
        (recording->backward = calloc(1, sizeof *recording)) == NULL) {
        return false;
    }
    search_recording *half = recording->backward;
    half->nodes = fp_search_backward(recording->search);
    half->is_backward = true;
    half->unit = recording->unit;
    half->query = recording->query;
    half->planes = recording->planes;
    pose_list goals = {.count = fp_search_open(half->nodes, NULL, 0)};
    bool noted = make_tile_slots(half) && make_room(&goals);
    fp_search_open(half->nodes, goals.poses, noted ? goals.count : 0);
    for (size_t i = 0; noted && i < goals.count; i++) {
        noted = note_successor(half, &(fp_successor){.pose = goals.poses[i]});
    }
    free(goals.poses);
    return noted;
}

static fp_error begin(search_recording *recording) {
    const fp_map *map = fp_unit_map(recording->unit);
    if (!make_tile_slots(recording) ||
        (recording->search == NULL && fp_search_create(&recording->search) != FP_OK) ||
        !areas_begin(&recording->areas, recording->unit, &recording->query)) {
        return FP_ERROR_MEMORY;
    }
    recording->planes =
        fp_unit_definition(recording->unit)->turns ? fp_grid_headings(fp_map_grid(map)) : 1;
    const fp_algorithm asked = recording->query.algorithm;
    if (asked == FP_ALGORITHM_FASTEST) {
        recording->query.heuristic = FP_HEURISTIC_EXACT;
        recording->query.weight = 1;
        /* Rays across terrain open poses that no step lists, so they are shown as plain A*. */
        if (fp_fastest_algorithm(recording->unit, &recording->query) == FP_ALGORITHM_ASTAR) {
            recording->query.algorithm = FP_ALGORITHM_ASTAR;
        }
    }
    const fp_error error = fp_search_begin(recording->search, recording->unit, &recording->query);
    recording->query.algorithm = fp_search_algorithm(recording->search);
    recording->forward_only =
        fp_algorithm_describe(asked)->two_way && recording->query.algorithm != asked;
    recording->nodes = recording->search;
    const fp_successor start = {.pose = recording->query.start, .outcome = FP_OUTCOME_OPENED};
    if (fp_search_status(recording->search) == FP_STATUS_SEARCHING &&
        (!note_successor(recording, &start) ||
         (fp_search_backward(recording->search) != NULL && !begin_backward(recording)))) {
        return FP_ERROR_MEMORY;
    }
    recording->status = fp_search_status(recording->search);
    return error;
}

void recording_restart(search_recording *recording, const fp_unit *unit, const fp_query *query,
                       bool searches) {
    clear(recording);
    recording->revision++;
    recording->unit = unit;
    recording->query = *query;
    recording->slides = fp_algorithm_describe(query->algorithm)->slides;
    if (unit != NULL && searches) {
        recording->error = begin(recording);
    }
}

void recording_free(search_recording *recording) {
    clear(recording);
    fp_search_destroy(recording->search);
    free(recording->tile_slots);
    free(recording->tiles);
    free(recording->notes);
    free(recording->details);
    free(recording->meetings);
    if (recording->backward != NULL) {
        free(recording->backward->tile_slots);
        free(recording->backward->tiles);
        free(recording->backward);
    }
    free(recording->retaken);
    areas_free(&recording->areas);
    free(recording->path.poses);
    free(recording->path.samples);
    *recording = (search_recording){.revision = recording->revision + 1};
}

fp_pose recording_pose(const search_recording *recording, uint32_t step) {
    if (step == 0) {
        return recording->query.start;
    }
    const step_note note = recording->notes[step - 1];
    return (fp_pose){{note.x, note.y}, note.heading};
}

const search_recording *recording_half(const search_recording *recording, uint32_t step) {
    return recording->backward != NULL && step > 0 && step <= recording->steps &&
                   recording->notes[step - 1].backward
               ? recording->backward
               : recording;
}

fp_slide_test recording_slide(const search_recording *recording, uint32_t step, fp_pose pose) {
    const fp_pose taken = recording_pose(recording, step);
    if (pose.heading != taken.heading || abs(pose.cell.x - taken.cell.x) > 1 ||
        abs(pose.cell.y - taken.cell.y) > 1) {
        return FP_SLIDE_UNTRIED;
    }
    return (fp_slide_test)(recording->details[step - 1].slides >>
                               slide_shift(taken.cell, pose.cell) &
                           3);
}

static pose_mark recording_mark(const search_recording *recording, fp_pose pose) {
    const mark_tile *tile = recording_tile(recording, pose.cell);
    return tile == NULL ? (pose_mark){NEVER, NEVER} : tile->marks[pose_index(recording, pose)];
}

pose_mark recording_cell_mark(const search_recording *recording, fp_cell cell) {
    pose_mark earliest = {NEVER, NEVER};
    for (const search_recording *half = recording; half != NULL; half = recording_backward(half)) {
        for (int32_t plane = 0; plane < recording->planes; plane++) {
            const pose_mark mark = recording_mark(half, plane_pose(recording, cell, plane));
            earliest.opened = mark.opened < earliest.opened ? mark.opened : earliest.opened;
            earliest.closed = mark.closed < earliest.closed ? mark.closed : earliest.closed;
        }
    }
    return earliest;
}

/* The engine has each pose's latest g; what later steps saved is added back. */
past_node recording_node(const search_recording *recording, fp_pose pose, uint32_t step) {
    past_node past = {.pose = pose, .mark = recording_mark(recording, pose)};
    const fp_node_state state = mark_state(past.mark, step);
    if (state == FP_NODE_UNSEEN) {
        return past;
    }
    past.node = fp_search_node(recording->nodes, pose);
    past.node.state = state;
    if (past.mark.opened == 0) { /* the start, or a goal, has no parent */
        return past;
    }
    /* The pose was last changed by the step that closed its parent. The engine's node holds for
     * `step` too, unless the pose was still open then and has ever been improved. A slide
     * comes from an earlier pose, so then only the log tells. */
    past.touched = recording_mark(recording, past.node.parent).closed;
    if (state == FP_NODE_CLOSED || (past.touched == past.mark.opened && !recording->slides)) {
        return past;
    }
    past.touched = past.mark.opened;
    const mark_tile *tile = recording_tile(recording, pose.cell);
    const uint32_t index = pose_index(recording, pose);
    double h = past.node.h;
    for (size_t i = 0; i < tile->improvement_count; i++) {
        const improvement *better = &tile->improvements[i];
        if (better->mark == index && better->step > step) {
            past.node.g += better->saving;
            past.node.f += better->saving;
        } else if (better->mark == index) {
            past.touched = better->step;
            past.saving = better->saving;
            h = better->h;
        }
    }
    past.node.parent = recording_pose(recording, past.touched);
    if (recording->slides && recording_slide(recording, past.touched, pose) == FP_SLIDE_TAKEN) {
        past.node.parent = fp_search_node(recording->nodes, past.node.parent).parent;
    }
    if (fp_unit_definition(recording->unit)->overspend) {
        past.node.f += h - past.node.h;
        past.node.h = h;
    }
    const double points = fp_unit_definition(recording->unit)->points;
    if (points > 0) {
        past.node.round = (int32_t)fmax(1, ceil(past.node.g / points - 1e-6));
        past.node.points_left = fmax(0, past.node.round * points - past.node.g);
    }
    return past;
}

static int compare_steps(const void *step, const void *retaken) {
    const uint32_t wanted = *(const uint32_t *)step;
    const uint32_t own = ((const retaken_pose *)retaken)->step;
    return (wanted > own) - (wanted < own);
}

past_node recording_taken(const search_recording *recording, uint32_t step) {
    past_node past =
        recording_node(recording_half(recording, step), recording_pose(recording, step), step);
    const retaken_pose *again = recording->retaken_count == 0
                                    ? NULL
                                    : bsearch(&step, recording->retaken, recording->retaken_count,
                                              sizeof *again, compare_steps);
    past.node = again != NULL ? again->way : past.node;
    return past;
}

bool costs_tie(const search_recording *recording, double a, double b) {
    /* A past g is rebuilt from savings kept in single precision. */
    return fabs(a - b) <= 1e-6 * fp_unit_definition(recording->unit)->rules.straight;
}

pose_role recording_role(const search_recording *recording, fp_pose pose, uint32_t step) {
    const pose_mark mark = recording_mark(recording, pose);
    if (mark.closed <= step) {
        return mark.closed == step ? ROLE_JUST_CLOSED : ROLE_CLOSED;
    }
    if (mark.opened > step) {
        return ROLE_UNSEEN;
    }
    return recording_node(recording, pose, step).touched == step ? ROLE_JUST_OPENED : ROLE_OPEN;
}

pose_role recording_half_role(const search_recording *recording, fp_cell cell, uint32_t step) {
    pose_role role = ROLE_UNSEEN;
    for (int32_t plane = 0; plane < recording->planes; plane++) {
        const pose_role own = recording_role(recording, plane_pose(recording, cell, plane), step);
        role = own > role ? own : role;
    }
    return role;
}

const search_recording *recording_cell_half(const search_recording *recording, fp_cell cell,
                                            uint32_t step) {
    const search_recording *backward = recording_backward(recording);
    if (backward == NULL) {
        return recording;
    }
    const pose_role ahead = recording_half_role(recording, cell, step);
    const pose_role behind = recording_half_role(backward, cell, step);
    if (ahead == ROLE_OPEN && behind == ROLE_OPEN) {
        return recording_half(recording, step + 1);
    }
    return behind > ahead ? backward : recording;
}

pose_role recording_cell_role(const search_recording *recording, fp_cell cell, uint32_t step) {
    return recording_half_role(recording_cell_half(recording, cell, step), cell, step);
}

past_node recording_cell_node(const search_recording *recording, fp_cell cell, uint32_t step) {
    recording = recording_cell_half(recording, cell, step);
    if (recording->planes <= 1) {
        return recording_node(recording, plane_pose(recording, cell, 0), step);
    }
    const pose_role role = recording_half_role(recording, cell, step);
    past_node best = {.pose = {cell, 0}, .node.f = INFINITY};
    for (fp_pose pose = {cell, 0}; role != ROLE_UNSEEN && pose.heading < recording->planes;
         pose.heading++) {
        if (recording_role(recording, pose, step) == role) {
            const past_node past = recording_node(recording, pose, step);
            best = past.node.f < best.node.f ? past : best;
        }
    }
    return best;
}

/* A move that both turns and changes cell is a straight run and then the turn. */
static void append_move(pose_list *way, fp_grid grid, fp_pose to) {
    const fp_pose from = way->poses[way->count - 1];
    const fp_offset whole = fp_grid_between(grid, from.cell, to.cell);
    const int32_t run = from.heading != to.heading ? fp_grid_ring(grid, whole) : 0;
    for (int32_t i = 1; i <= run; i++) {
        const fp_offset part = {whole.a / run * i, whole.b / run * i};
        way->poses[way->count++] = (fp_pose){fp_grid_add(grid, from.cell, part), from.heading};
    }
    way->poses[way->count++] = to;
}

static void follow_to_goal(const search_recording *half, past_node past, pose_list *way) {
    if (!make_room(way)) {
        return;
    }
    way->poses[way->count++] = past.pose;
    while (!same_pose(past.node.parent, past.pose) && make_room(way)) {
        append_move(way, fp_map_grid(fp_unit_map(half->unit)), past.node.parent);
        past.pose = past.node.parent;
        past.node = fp_search_node(half->nodes, past.pose);
    }
}

/* A closed pose's path never changes, and an open pose's parent is closed. */
void recording_path_to(const search_recording *recording, fp_pose pose, uint32_t step,
                       pose_list *way) {
    const past_node past = recording_node(recording, pose, step);
    way->count = 0;
    if (past.node.state == FP_NODE_UNSEEN) {
        return;
    }
    if (recording->is_backward) {
        follow_to_goal(recording, past, way);
    } else if (same_pose(past.node.parent, fp_search_node(recording->search, pose).parent)) {
        pose_list_read(way, recording->search, pose);
    } else if (pose_list_read(way, recording->search, past.node.parent)) {
        append_move(way, fp_map_grid(fp_unit_map(recording->unit)), pose);
    }
}

bool moves_beyond_neighbours(const search_recording *recording) {
    const fp_unit_def *def = fp_unit_definition(recording->unit);
    return def->link_count > 0 || (def->turns && def->turn_run > 1);
}

double steps_per_second(int32_t speed) {
    static const double rates[INSTANT_SPEED] = {1,   2,    5,    10,    30,     100,
                                                300, 1000, 3000, 10000, 100000, 1000000};
    return speed < INSTANT_SPEED ? rates[speed] : INFINITY;
}
