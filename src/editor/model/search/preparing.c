#include "search/preparing.h"

#include "base/growth.h"

#include <platform/clock.h>

#include <math.h>

/* In poses. Up to the first it takes less than a frame, so it is done at once and nothing flickers
 * under a brush. Past the second it could take more than 512 MiB. */
enum { SMALL_MAP = 1 << 12, LARGEST_MAP = 1 << 23 };
enum { STEPS_PER_CLOCK_CHECK = 1 << 12 };

bool can_be_prepared(const fp_search_settings *settings) {
    return (settings->algorithm == FP_ALGORITHM_ASTAR || settings->algorithm == FP_ALGORITHM_JPS) &&
           settings->heuristic == FP_HEURISTIC_EXACT && settings->weight == 1;
}

bool wants_preparation(const editor *ed, size_t pane) {
    const fp_search_settings settings = pane_settings(ed, pane);
    return pane < ed->pane_count && ed->panes[pane].prepares && editor_route(ed) != NULL &&
           can_be_prepared(&settings);
}

static uint32_t start_region(const editor *ed, size_t pane) {
    return fp_preparation_region(ed->doc.preparations[pane], editor_route(ed)->start);
}

/* Those of other regions play no part in the search, and crowd every sealed room. */
static bool read_landmarks(editor *ed, size_t pane) {
    const fp_preparation *built = ed->doc.preparations[pane];
    pane_preparation *shown = &ed->panes[pane].preparation;
    pose_list *list = &shown->landmarks;
    const size_t count = fp_preparation_landmarks(built, NULL, 0);
    fp_pose *poses = grown(list->poses, &list->capacity, count + 1, sizeof *poses);
    if (poses == NULL) {
        return false;
    }
    fp_preparation_landmarks(built, poses, count);
    shown->region = start_region(ed, pane);
    list->poses = poses;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (fp_preparation_region(built, poses[i]) == shown->region) {
            poses[list->count++] = poses[i];
        }
    }
    return true;
}

static void give_up(editor *ed, size_t pane) {
    document_drop_preparation(&ed->doc, pane);
    ed->panes[pane].preparation.stage = PREPARATION_NONE;
    ed->panes[pane].prepares = false;
    ed->doc.out_of_memory = true;
}

static void build(editor *ed, size_t pane, double deadline) {
    pane_preparation *shown = &ed->panes[pane].preparation;
    fp_preparation *built = ed->doc.preparations[pane];
    ed->needs_frame = true;
    while (!fp_preparation_advance(built, STEPS_PER_CLOCK_CHECK)) {
        if (fp_clock_seconds() > deadline) {
            shown->percent = (int)(100 * fp_preparation_progress(built));
            return;
        }
    }
    if (fp_preparation_status(built) != FP_PREPARATION_CURRENT || !read_landmarks(ed, pane)) {
        give_up(ed, pane);
        return;
    }
    shown->stage = PREPARATION_READY;
    shown->bytes = fp_preparation_bytes(built);
    shown->serial++;
}

static void update_pane(editor *ed, size_t pane) {
    pane_preparation *shown = &ed->panes[pane].preparation;
    const fp_unit *unit = NULL;
    if (!wants_preparation(ed, pane) ||
        document_unit(&ed->doc, pane, pane_unit(ed, pane), &unit) != FP_OK) {
        document_drop_preparation(&ed->doc, pane);
        shown->stage = PREPARATION_NONE;
        return;
    }
    const fp_map *map = ed->doc.level->map;
    const bool turns = fp_unit_definition(unit)->turns;
    fp_preparation_def def = fp_default_preparation_def();
    def.heading = turns ? 0 : editor_route(ed)->start.heading;
    if (ed->doc.preparations[pane] != NULL && shown->heading == def.heading) {
        if (shown->stage == PREPARATION_READY && shown->region != start_region(ed, pane) &&
            !read_landmarks(ed, pane)) {
            give_up(ed, pane);
        }
        return;
    }
    document_drop_preparation(&ed->doc, pane);
    const size_t poses = map_area(map) * (size_t)(turns ? fp_grid_headings(fp_map_grid(map)) : 1);
    shown->heading = def.heading;
    shown->percent = 0;
    shown->stage = poses > LARGEST_MAP ? PREPARATION_TOO_LARGE : PREPARATION_WAITING;
    if (poses > LARGEST_MAP || (poses > SMALL_MAP && ed->drag.with != NULL)) {
        return;
    }
    if (fp_preparation_create(ed->doc.units[pane], &def, &ed->doc.preparations[pane]) != FP_OK) {
        give_up(ed, pane);
        return;
    }
    shown->stage = PREPARATION_BUILDING;
    if (poses <= SMALL_MAP) {
        build(ed, pane, INFINITY);
    }
}

void preparations_update(editor *ed) {
    for (size_t pane = 0; pane < MAX_PANES; pane++) {
        update_pane(ed, pane);
    }
}

void preparations_advance(editor *ed, double deadline) {
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        if (ed->panes[pane].preparation.stage == PREPARATION_BUILDING) {
            build(ed, pane, deadline);
        }
    }
}

const pane_preparation *unfinished_preparation(const editor *ed) {
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        if (ed->panes[pane].preparation.stage == PREPARATION_BUILDING) {
            return &ed->panes[pane].preparation;
        }
    }
    return NULL;
}
