#include "search_names.h"

#include "base/wording.h"

#include <level/message.h>
#include <level/search_settings.h>
#include <level/words.h>

const char *const algorithm_names[] = {
    "A*", "Dijkstra", "Greedy", "Breadth-first", "Jump point search", NULL};

const char *heuristic_name(fp_heuristic heuristic) {
    static const char *const names[] = {"Empty-map distance",  "Across + down",
                                        "Diagonal + straight", "Straight line",
                                        "Longer side",         "Always 0"};
    return names[heuristic];
}

const char *heuristic_term(fp_heuristic heuristic) {
    static const char *const terms[] = {"never too high", "Manhattan", "octile",
                                        "Euclidean",      "Chebyshev", ""};
    return terms[heuristic];
}

const char *ties_name(fp_ties ties) {
    static const char *const names[] = {"Newest first", "Oldest first", "Nearest the goal first",
                                        "Straightest first"};
    return fp_word(FP_WORDS_TIES, (int)ties) != NULL ? names[ties] : NULL;
}

bool uses_heuristic(const fp_search_settings *search) {
    return search->algorithm != FP_ALGORITHM_DIJKSTRA && search->algorithm != FP_ALGORITHM_BFS;
}

fp_message search_title(const editor *ed, size_t pane) {
    const fp_search_settings settings = pane_settings(ed, pane);
    const fp_search_settings *search = &settings;
    fp_message title = {""};
    fp_message_add(&title, "%s", algorithm_names[search->algorithm]);
    if (uses_heuristic(search) && search->heuristic != FP_HEURISTIC_EXACT) {
        fp_message_add(&title, ", %s", heuristic_name(search->heuristic));
    }
    if (uses_heuristic(search) && search->algorithm != FP_ALGORITHM_GREEDY && search->weight != 1) {
        fp_message_add(&title, ", weight %s", cost_text(search->weight).text);
    }
    if (search->ties != fp_default_ties(search->algorithm)) {
        fp_message_add(&title, ", %s", ties_name(search->ties));
    }
    const preparation_stage stage = ed->panes[pane].preparation.stage;
    if (stage != PREPARATION_NONE) {
        fp_message_add(&title, "%s",
                       stage == PREPARATION_READY       ? ", prepared"
                       : stage == PREPARATION_TOO_LARGE ? ", too large to prepare"
                                                        : ", not yet prepared");
    }
    fp_message_add(&title, " · %.60s", ed->doc.level->units[pane_unit(ed, pane)].name);
    return title;
}

/* In the window's own words for the feature, where the engine has others. */
static const char *refusal_text(fp_error error) {
    switch (error) {
    case FP_ERROR_JPS_FACING:
        return "jump point search does not apply to a unit that faces where it goes";
    case FP_ERROR_JPS_STRAIGHT:
        return "jump point search does not apply with “Straightest first” ties";
    default:
        return fp_error_text(error);
    }
}

fp_message search_outcome(search_moment moment) {
    const search_recording *recording = moment.recording;
    fp_message text = {""};
    if (recording->error != FP_OK) {
        fp_message_add(&text, "Cannot search: %s.", refusal_text(recording->error));
    } else if (!moment.ended) {
        fp_message_add(&text, "Step %u", moment.step);
    } else if (recording->status == FP_STATUS_FOUND) {
        fp_message_add(&text, "Cost %s, %u steps", cost_text(recording->cost).text,
                       recording->steps);
    } else if (recording->status == FP_STATUS_NO_PATH) {
        fp_message_add(&text, "No path, %u steps", recording->steps);
    } else if (recording->status != FP_STATUS_IDLE) {
        fp_message_add(
            &text, "%s",
            recording->status == FP_STATUS_START_BLOCKED  ? "The unit does not fit at its start"
            : recording->status == FP_STATUS_GOAL_BLOCKED ? "The unit does not fit at its goal"
                                                          : "Out of memory");
    }
    return text;
}
