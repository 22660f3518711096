#include "search/variants.h"

#include "search/narration.h"

#include <level/message.h>

/* Bidirectional A*. */

static const char forward_only[] =
    "Only the search from the start runs, since points, allies and danger are counted forward.";

const meeting_note *meeting_by(const search_recording *recording, uint32_t step) {
    size_t count = recording->meeting_count;
    while (count > 0 && recording->meetings[count - 1].step > step) {
        count--;
    }
    return count > 0 ? &recording->meetings[count - 1] : NULL;
}

fp_node_state state_in_other_half(const search_recording *recording, uint32_t step) {
    const search_recording *backward = recording_backward(recording);
    if (backward == NULL || step == 0) {
        return FP_NODE_UNSEEN;
    }
    const search_recording *other =
        recording_half(recording, step) == backward ? recording : backward;
    return recording_node(other, recording_pose(recording, step), step).node.state;
}

const char *half_origin(const search_recording *half) {
    return half->is_backward ? "the goal" : "the start";
}

static const char *bound_name(const search_recording *recording) {
    return recording->query.heuristic == FP_HEURISTIC_ZERO || recording->query.weight == 0
               ? "the two lowest f together"
               : "the higher of the two lowest f";
}

fp_message meeting_status(const search_recording *recording, uint32_t step) {
    const meeting_note *best = meeting_by(recording, step);
    fp_message text = {""};
    if (best == NULL) {
        fp_message_add(&text, "%s", recording->forward_only && step == 0 ? forward_only : "");
        return text;
    }
    if (best->step == step) {
        const double before = recording_node(recording, best->pose, step).node.g;
        const shown_sum sum = rounded_sum(&(fp_node){.g = before, .f = best->cost}, 0);
        fp_message_add(&text, "They meet at (%s): a %spath, of %s + %s = %s.",
                       pose_text(recording, best->pose).text,
                       best == recording->meetings ? "" : "cheaper ", cost_text(sum.g).text,
                       cost_text(sum.h).text, cost_text(sum.f).text);
    } else {
        fp_message_add(&text, "The best path so far costs %s.", cost_text(best->cost).text);
    }
    fp_message_add(&text, " They go on, as one not yet found could cost just %s: %s.",
                   cost_text(recording->details[step - 1].bound).text, bound_name(recording));
    return text;
}

void tell_first_meeting(fp_message *story, const search_recording *recording) {
    if (recording->forward_only) {
        fp_message_add(story, " %s", forward_only);
    }
    if (recording->meeting_count == 0) {
        return;
    }
    const meeting_note *first = recording->meetings;
    if (first->step == recording->steps) {
        fp_message_add(story, " The two searches stopped as they met: no open cell promised less.");
    } else if (recording->meeting_count > 1) {
        fp_message_add(story, " The two searches first met at step %u, but on a path that cost %s.",
                       first->step, cost_text(first->cost).text);
    } else {
        fp_message_add(story,
                       " The two searches met at step %u, and went on to rule out a cheaper path.",
                       first->step);
    }
}

/* Theta*. */

slide_tests slides_tested(const search_recording *recording, uint32_t step) {
    slide_tests tests = {0};
    if (!recording->slides || step == 0) {
        return tests;
    }
    const fp_pose taken = recording_pose(recording, step);
    tests.from = fp_search_node(recording->nodes, taken).parent;
    for (int32_t i = 0; i < 9; i++) {
        const fp_pose end = {{taken.cell.x + i % 3 - 1, taken.cell.y + i / 3 - 1}, taken.heading};
        const fp_slide_test outcome = recording_slide(recording, step, end);
        if (outcome != FP_SLIDE_UNTRIED) {
            tests.ends[tests.count] = end;
            tests.outcomes[tests.count++] = outcome;
            tests.taken += outcome == FP_SLIDE_TAKEN;
        }
    }
    return tests;
}

void tell_slides(fp_message *story, const search_recording *recording, uint32_t step) {
    static const char *const verdicts[] = {[FP_SLIDE_BLOCKED] = "blocked to",
                                           [FP_SLIDE_NO_CHEAPER] = "no cheaper to",
                                           [FP_SLIDE_TAKEN] = "clear to"};
    const slide_tests tests = slides_tested(recording, step);
    if (tests.count == 0) {
        return;
    }
    fp_message_add(story, " The line from its parent (%s) is",
                   pose_text(recording, tests.from).text);
    const char *joint = "";
    for (fp_slide_test outcome = FP_SLIDE_TAKEN; outcome != FP_SLIDE_UNTRIED; outcome--) {
        size_t told = 0;
        for (size_t i = 0; i < tests.count; i++) {
            if (tests.outcomes[i] != outcome) {
                continue;
            }
            if (told++ == 0) {
                fp_message_add(story, "%s %s", joint, verdicts[outcome]);
                joint = ";";
            }
            fp_message_add(story, "%s (%s)", told > 1 ? "," : "",
                           pose_text(recording, tests.ends[i]).text);
        }
        if (told > 0 && outcome == FP_SLIDE_TAKEN) {
            fp_message_add(story, ", which take%s that parent", told == 1 ? "s" : "");
        }
    }
    fp_message_add(story, ".");
}

/* Jump point search. */

size_t lines_scanned(const search_recording *recording, uint32_t step, fp_scan scans[MOST_SCANS]) {
    const size_t count = step == 0
                             ? 0
                             : fp_search_scans(recording->search, recording_pose(recording, step),
                                               scans, MOST_SCANS);
    return count < MOST_SCANS ? count : MOST_SCANS;
}

void tell_scans(fp_message *story, const search_recording *recording, uint32_t step) {
    fp_scan scans[MOST_SCANS];
    const size_t count = lines_scanned(recording, step, scans);
    /* A preparation has done most of the scanning beforehand. */
    if (count == 0 || recording->query.preparation != NULL) {
        return;
    }
    const fp_grid grid = fp_map_grid(fp_unit_map(recording->unit));
    int32_t cells = 0;
    for (size_t i = 0; i < count; i++) {
        cells += fp_grid_ring(grid, fp_grid_between(grid, scans[i].from, scans[i].to));
    }
    fp_message_add(story, " Scanned %zu line%s, %d cell%s in all.", count, count == 1 ? "" : "s",
                   cells, cells == 1 ? "" : "s");
}
