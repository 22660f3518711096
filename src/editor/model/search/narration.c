#include "search/narration.h"

#include <level/message.h>

#include <math.h>
#include <stdio.h>

short_text pose_text(const search_recording *recording, fp_pose pose) {
    short_text made;
    if (recording->planes > 1) {
        snprintf(made.text, sizeof made.text, "%d, %d, %d°", pose.cell.x, pose.cell.y,
                 pose.heading * 360 / recording->planes);
    } else {
        snprintf(made.text, sizeof made.text, "%d, %d", pose.cell.x, pose.cell.y);
    }
    return made;
}

static void tell_choice(fp_message *story, const frontier *list,
                        const search_recording *recording) {
    static const char *const orders[] = {"lowest f", "lowest g", "lowest h", "fewest moves",
                                         "lowest f"};
    static const char *const tie_rules[] = {"newest", "oldest", "nearest the goal"};
    const fp_node *node = &list->taken.node;
    const fp_algorithm algorithm = recording->query.algorithm;
    fp_message_add(story, "Took (%s): %s", pose_text(recording, list->taken.pose).text,
                   orders[algorithm]);
    if (algorithm == FP_ALGORITHM_ASTAR || algorithm == FP_ALGORITHM_JPS) {
        fp_message_add(story, ", %s + %s = %s", cost_text(node->g).text, cost_text(node->h).text,
                       cost_text(node->f).text);
    } else {
        fp_message_add(story, ", %s", cost_text(node->f).text);
    }
    if (list->rivals > 0) {
        fp_message_add(story, ", and %s of %zu that tie", tie_rules[recording->query.ties],
                       list->rivals + 1);
    }
    fp_message_add(story, ".");
}

static void tell_changes(fp_message *story, const search_recording *recording, const char *verb,
                         const step_changes *changed) {
    for (size_t i = 0; i < changed->count && i < FRONTIER_CHANGES; i++) {
        const past_node *next = &changed->first[i];
        fp_message_add(story, "%s (%s)", i == 0 ? verb : ",",
                       pose_text(recording, next->pose).text);
        if (next->saving > 0) {
            fp_message_add(story, " by %s", cost_text(next->saving).text);
        }
    }
    if (changed->count > FRONTIER_CHANGES) {
        fp_message_add(story, " and %zu more", changed->count - FRONTIER_CHANGES);
    }
    fp_message_add(story, "%s", changed->count > 0 ? "." : "");
}

fp_message frontier_narration(const frontier *list, const search_recording *recording) {
    fp_message story = {""};
    if (list->step == 0) {
        fp_message_add(&story, "Only the start (%s) is open, with g = 0 and h = %s.",
                       pose_text(recording, list->taken.pose).text,
                       cost_text(list->taken.node.h).text);
        return story;
    }
    tell_choice(&story, list, recording);
    if (list->step == recording->steps && recording->status == FP_STATUS_FOUND) {
        fp_message_add(&story, " It arrives.");
        return story;
    }
    tell_changes(&story, recording, " Opened", &list->opened);
    tell_changes(&story, recording, " Improved", &list->improved);
    const size_t successors = recording->notes[list->step - 1].successors;
    const size_t changed = list->opened.count + list->improved.count;
    const char *noun = recording->query.algorithm == FP_ALGORITHM_JPS ? "jump point" : "neighbour";
    if (successors == 0) {
        fp_message_add(&story, " It has no %s to go to.", noun);
    } else if (successors > changed) {
        const bool relaxes = recording->query.algorithm != FP_ALGORITHM_GREEDY &&
                             recording->query.algorithm != FP_ALGORITHM_BFS;
        fp_message_add(&story, " Skipped %zu %s%s: %s.", successors - changed, noun,
                       successors - changed == 1 ? "" : "s",
                       relaxes ? "closed, or no cheaper this way" : "already seen");
    }
    return story;
}
