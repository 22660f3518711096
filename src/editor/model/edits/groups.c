#include "edits/groups.h"

#include "edits/generators.h"
#include "state/interaction.h"

#include <level/edit.h>
#include <level/group.h>
#include <level/route.h>
#include <level/solve.h>

#include <stdio.h>
#include <string.h>

static const char *usual_group(const editor *ed) {
    const char *name = editor_route(ed)->group;
    name = name != NULL ? name : fp_first_group(ed->doc.level);
    return name != NULL ? name : "group";
}

void change_group(editor *ed, const char *name) {
    fp_route wanted = *editor_route(ed);
    if (strcmp(name, wanted.group != NULL ? wanted.group : "") == 0) {
        return;
    }
    const size_t index = (size_t)(editor_route(ed) - ed->doc.level->routes);
    fp_level *level = begin_change(ed);
    fp_route *route = level != NULL ? &level->routes[index] : NULL;
    wanted.group = NULL;
    if (route != NULL && name[0] == '\0') {
        editor_tell(ed, "“%s” has left its group.", route->name);
        end_change(ed, fp_route_assign(route, &wanted));
    } else if (route != NULL) {
        editor_tell(ed, "“%s” now moves with the group “%s”.", route->name, name);
        end_change(ed, fp_level_rename(&route->group, name));
    }
    editor_reveal(ed, FEATURE_GROUP);
}

void toggle_group(editor *ed) {
    change_group(ed, editor_route(ed)->group != NULL ? "" : usual_group(ed));
}

void group_every_route(editor *ed) {
    fp_level *level = begin_change(ed);
    char *name = NULL;
    bool whole = level != NULL && fp_level_rename(&name, usual_group(ed));
    for (size_t i = 0; whole && i < level->route_count; i++) {
        whole = fp_level_rename(&level->routes[i].group, name);
    }
    if (whole) {
        editor_tell(ed, "Every route now moves with the group “%s”.", name);
        editor_watch_group(ed);
    }
    free(name);
    end_change(ed, whole);
}

/* Scattering. Each unit gets a free place to start and one to end, with a path between them. */

static const char scattered[] = "scattered";

static const struct size {
    const char *shape, *label, *name;
} sizes[2][SCATTERED_SIZES] = {
    {{"1x1", "1 × 1", "small"}, {"2x2", "2 × 2", "medium"}, {"3x3", "3 × 3", "large"}},
    {{"1x1", "1 hex", "small"}, {"triangle", "3 hexes", "medium"}, {"disc1", "7 hexes", "large"}}};

const char *scattered_size_name(fp_grid grid, size_t size) {
    return sizes[grid != FP_GRID_SQUARE][size].label;
}

typedef enum route_end { START = 1, GOAL = 2 } route_end;

typedef struct scatterer {
    fp_level *level;
    scattering order;
    fp_task *task;
    uint64_t seed;
    uint8_t *taken; /* for each cell, the route_ends that cover it */
    fp_search *search;
    size_t kinds[SCATTERED_SIZES + 1]; /* units of the level */
    fp_unit *units[SCATTERED_SIZES + 1];
    size_t kind_count;
    int32_t placed, number;
    bool failed;
} scatterer;

/* A unit of the level with this shape and no rules of its own, which is added if there is none.
 * SIZE_MAX on failure. */
static size_t unit_of_size(fp_level *level, const struct size *size) {
    short_text name;
    snprintf(name.text, sizeof name.text, "%s", size->name);
    for (int number = 2; fp_level_find_unit(level, name.text) < level->unit_count; number++) {
        snprintf(name.text, sizeof name.text, "%s %d", size->name, number);
    }
    fp_level_unit *added = fp_level_add_unit(level, name.text);
    if (added == NULL || !fp_level_unit_set_shape(added, fp_map_grid(level->map), size->shape)) {
        return SIZE_MAX;
    }
    const size_t last = level->unit_count - 1;
    const fp_unit_def wanted = fp_level_unit_def(level, last);
    for (size_t i = 0; i < last; i++) {
        fp_unit_def own = fp_level_unit_def(level, i);
        own.id = wanted.id;
        if (fp_same_unit_def(&own, &wanted)) {
            fp_level_remove_unit(level, last);
            return i;
        }
    }
    return last;
}

static void add_kind(scatterer *work, size_t unit) {
    work->failed |=
        unit == SIZE_MAX ||
        fp_level_create_unit(work->level, unit, &work->units[work->kind_count]) != FP_OK;
    work->kinds[work->kind_count++] = unit;
}

/* Whether the unit fits there, clear of the other ends of this sort. `takes` claims the cells. */
static bool has_room(scatterer *work, const fp_unit *unit, fp_cell cell, route_end end,
                     bool takes) {
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    const fp_pose pose = {cell, 0};
    bool room = fp_unit_fits(unit, pose);
    for (size_t i = room ? fp_unit_cells(unit, pose, cells, FP_MAX_SHAPE_CELLS) : 0; i-- > 0;) {
        uint8_t *ends = &work->taken[cell_index(work->level->map, cells[i])];
        room &= (*ends & end) == 0;
        *ends |= (uint8_t)(takes ? end : 0);
    }
    return room;
}

static bool find_room(scatterer *work, const fp_unit *unit, route_end end, fp_cell *cell) {
    enum { TRIES = 300 };
    const int32_t width = fp_map_width(work->level->map);
    const int32_t band = work->order.way == SCATTER_ANYWHERE ? width : (width + 2) / 3;
    const bool goes_left = work->order.way == SCATTER_BOTH_WAYS && work->placed % 2 == 1;
    for (int i = 0; i < TRIES; i++) {
        const int32_t x = seeded_below(&work->seed, band);
        *cell = (fp_cell){(end == START) == goes_left ? width - 1 - x : x,
                          seeded_below(&work->seed, fp_map_height(work->level->map))};
        if (has_room(work, unit, *cell, end, false)) {
            return true;
        }
    }
    return false;
}

static bool report_progress(void *context, double share) {
    const scatterer *work = context;
    return fp_task_progress(work->task, (work->placed + share) / work->order.count);
}

static void add_scattered(scatterer *work, size_t kind, const fp_query *query) {
    fp_level *level = work->level;
    short_text name;
    do {
        snprintf(name.text, sizeof name.text, "%d", ++work->number);
    } while (fp_level_find_route(level, name.text) < level->route_count);
    fp_route *route = fp_level_add_route(level, name.text);
    work->failed = route == NULL || !fp_level_rename(&route->group, scattered);
    if (!work->failed) {
        route->unit = work->kinds[kind];
        route->start = query->start;
        route->goal = query->goal;
        route->arrive = query->arrive;
        route->has_goal_heading = query->has_goal_heading;
        has_room(work, work->units[kind], query->start.cell, START, true);
        has_room(work, work->units[kind], query->goal, GOAL, true);
        work->placed++;
    }
}

/* False if it finds no place for another of this kind. */
static bool scatter_one(scatterer *work, size_t kind) {
    enum { TRIES = 30 };
    const fp_unit *unit = work->units[kind];
    fp_query query = {.arrive = FP_ARRIVE_ANCHOR,
                      .has_goal_heading = fp_unit_definition(unit)->turns};
    const fp_search_settings quickest = fp_default_search(FP_ALGORITHM_FASTEST);
    fp_query_set_search(&query, &quickest);
    for (int i = 0; i < TRIES && !work->failed && find_room(work, unit, START, &query.start.cell) &&
                    find_room(work, unit, GOAL, &query.goal);
         i++) {
        work->failed = fp_search_run(work->search, unit, &query, report_progress, work) != FP_OK ||
                       !report_progress(work, 0);
        if (!work->failed && fp_search_status(work->search) == FP_STATUS_FOUND) {
            add_scattered(work, kind, &query);
            return true;
        }
    }
    return false;
}

/* The kinds take turns, the largest first, and one drops out when there is no room for it. */
static void scatter(scatterer *work) {
    const uint32_t all = (1U << work->kind_count) - 1;
    uint32_t full = 0;
    for (size_t turn = 0; !work->failed && full != all && work->placed < work->order.count &&
                          work->level->route_count < FP_MAX_ROUTES;
         turn++) {
        const size_t kind = turn % work->kind_count;
        if ((full >> kind & 1) == 0 && !scatter_one(work, kind)) {
            full |= 1U << kind;
        }
    }
}

typedef struct scatter_job {
    editor *ed;
    int32_t placed;
    bool whole, cancelled;
} scatter_job;

static void run_scattering(fp_task *task, void *data) {
    scatter_job *job = data;
    fp_level *level = document_edit_settings(&job->ed->doc);
    if (level == NULL) {
        return;
    }
    const scattering order = job->ed->dialog.scatter;
    scatterer work = {.level = level,
                      .order = order,
                      .task = task,
                      .seed = (uint64_t)order.seed << 32,
                      .taken = calloc(map_area(level->map), 1)};
    work.failed = work.taken == NULL || fp_search_create(&work.search) != FP_OK;
    for (size_t i = level->route_count; i-- > 0;) {
        if (fp_route_is_in_group(&level->routes[i], scattered)) {
            fp_level_remove_route(level, i);
        }
    }
    if (order.has_own_unit) {
        add_kind(&work, order.own_unit);
    }
    for (size_t size = SCATTERED_SIZES; size-- > 0;) {
        if ((order.sizes >> size & 1) != 0) {
            add_kind(&work,
                     unit_of_size(level, &sizes[fp_map_grid(level->map) != FP_GRID_SQUARE][size]));
        }
    }
    scatter(&work);
    *job = (scatter_job){job->ed, work.placed, !work.failed, fp_task_is_cancelled(task)};
    for (size_t i = 0; i < work.kind_count; i++) {
        fp_unit_destroy(work.units[i]);
    }
    fp_search_destroy(work.search);
    free(work.taken);
}

static void end_scattering(editor *ed, void *data) {
    const scatter_job *job = data;
    const scattering *order = &ed->dialog.scatter;
    editor_clear_messages(ed);
    if (!job->whole) {
        ed->doc.out_of_memory |= !job->cancelled;
        editor_close_dialog(ed);
    } else if (job->placed == 0) {
        document_roll_back(&ed->doc);
        editor_complain(ed, order->sizes == 0 && !order->has_own_unit
                                ? "Choose at least one size."
                                : "There is no room for such a unit to go anywhere.");
    } else {
        editor_choose_route(ed, ed->doc.level->route_count - (size_t)job->placed);
        editor_watch_group(ed);
        ed->play = (playback){0};
        if (job->placed < order->count) {
            editor_complain(ed, "There is room for only %d.", job->placed);
        }
    }
}

void preview_scattered(editor *ed, scattering wanted) {
    static const job_def scattering_units = {"Scattering units", true, run_scattering,
                                             end_scattering};
    const scatter_job job = {.ed = ed};
    ed->dialog.scatter = wanted;
    document_roll_back(&ed->doc);
    job_start(ed, &scattering_units, &job, sizeof job);
}

void begin_scattering(editor *ed) {
    scattering wanted = ed->dialog.scatter;
    wanted.own_unit = editor_unit(ed);
    editor_open_dialog(ed, DIALOG_SCATTER);
    preview_scattered(ed, wanted);
}
