#include "generators/generating.h"

#include "edits/placement.h"
#include "edits/routes.h"
#include "generators/generators.h"
#include "state/dialog.h"
#include "state/feedback.h"
#include "state/job.h"

#include <level/places.h>
#include <stdlib.h>
#include <string.h>

static void move_ends_out_of_walls(editor *ed) {
    const fp_route *route = editor_route(ed);
    const fp_unit *unit = NULL;
    if (route == NULL || document_unit(&ed->doc, 0, route->unit, &unit) != FP_OK) {
        return;
    }
    place_start(ed, nearest_fit(unit, route->start));
    const int32_t heading = route->has_goal_heading ? route->goal_heading : route->start.heading;
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        place_goal(ed, i, nearest_fit(unit, (fp_pose){goals[i], heading}));
    }
}

typedef struct generate_job {
    editor *ed;
    bool whole;
} generate_job;

static bool paint_draft(document *doc, const map_draft *draft) {
    for (int32_t y = 0; y < draft->height; y++) {
        if (!fp_task_progress(draft->task, 0.5 + 0.5 * y / draft->height)) {
            return false;
        }
        document_write(doc, (fp_cell){0, y}, draft->width, draft_row(draft, y));
    }
    return !doc->out_of_memory;
}

static void run_generator(fp_task *task, void *data) {
    generate_job *job = data;
    document *doc = &job->ed->doc;
    const generation *order = &job->ed->dialog.generate;
    const fp_map *map = doc->level->map;
    map_draft draft = {malloc(map_area(map)),
                       fp_map_width(map),
                       fp_map_height(map),
                       order->amount,
                       scramble((uint64_t)order->seed),
                       task};
    job->whole = draft.kinds != NULL && memset(draft.kinds, FP_FLOOR, map_area(map)) &&
                 generator_at(order->which)->fill(&draft) && paint_draft(doc, &draft);
    doc->out_of_memory |= !job->whole && !fp_task_is_cancelled(task);
    free(draft.kinds);
}

static void end_generator(editor *ed, void *data) {
    const generate_job *job = data;
    if (job->whole) {
        move_ends_out_of_walls(ed);
    } else {
        editor_close_dialog(ed);
        editor_tell(ed, "Cancelled. The map is as it was.");
    }
}

void preview_generated(editor *ed, generation wanted) {
    static const job_def generating = {"Generating the map", true, run_generator, end_generator};
    const generate_job job = {.ed = ed};
    ed->dialog.generate = wanted;
    document_roll_back(&ed->doc);
    job_start(ed, &generating, &job, sizeof job);
}
