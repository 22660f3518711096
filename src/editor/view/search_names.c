#include "search_names.h"

#include "base/wording.h"

#include <level/message.h>

const char *const algorithm_names[] = {
    "A*", "Dijkstra", "Greedy", "Breadth-first", "Jump point search", NULL};

const char *heuristic_name(fp_heuristic heuristic, fp_grid grid) {
    static const char *const names[] = {"Exact",     "Manhattan", "Octile",
                                        "Euclidean", "Chebyshev", "Zero"};
    return heuristic == FP_HEURISTIC_EXACT && grid != FP_GRID_SQUARE ? "Hex distance"
                                                                     : names[heuristic];
}

bool uses_heuristic(const fp_query *query) {
    return query->algorithm != FP_ALGORITHM_DIJKSTRA && query->algorithm != FP_ALGORITHM_BFS;
}

fp_message search_title(const editor *ed, size_t pane) {
    static const char *const ties[] = {"", ", oldest first", ", nearest first"};
    const fp_query *query = &ed->panes[pane].settings;
    fp_message title = {""};
    fp_message_add(&title, "%s", algorithm_names[query->algorithm]);
    if (uses_heuristic(query) && query->heuristic != FP_HEURISTIC_EXACT) {
        fp_message_add(&title, ", %s", heuristic_name(query->heuristic, FP_GRID_SQUARE));
    }
    if (uses_heuristic(query) && query->algorithm != FP_ALGORITHM_GREEDY && query->weight != 1) {
        fp_message_add(&title, ", weight %s", cost_text(query->weight).text);
    }
    fp_message_add(&title, "%s · %.60s", ties[query->ties],
                   ed->doc.level->units[pane_unit(ed, pane)].name);
    return title;
}

fp_message search_outcome(search_moment moment) {
    const search_recording *recording = moment.recording;
    fp_message text = {""};
    if (recording->error != FP_OK) {
        fp_message_add(&text, "Cannot search: %s.", fp_error_text(recording->error));
    } else if (!moment.ended) {
        fp_message_add(&text, "Step %u", moment.step);
    } else if (recording->status == FP_STATUS_FOUND) {
        fp_message_add(&text, "Cost %s, %u expanded", cost_text(recording->cost).text,
                       recording->steps);
    } else if (recording->status == FP_STATUS_NO_PATH) {
        fp_message_add(&text, "No path, %u expanded", recording->steps);
    } else if (recording->status != FP_STATUS_IDLE) {
        fp_message_add(
            &text, "%s",
            recording->status == FP_STATUS_START_BLOCKED  ? "The unit does not fit at its start"
            : recording->status == FP_STATUS_GOAL_BLOCKED ? "The unit does not fit at its goal"
                                                          : "Out of memory");
    }
    return text;
}
