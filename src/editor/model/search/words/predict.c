#include "search/words/predict.h"

#include "search/timeline.h"
#include "search/transport.h"
#include "search/update.h"
#include "search/words/narration.h"
#include "state/feedback.h"

#include <level/message.h>

void predict_toggle(editor *ed) {
    editor_update(ed);
    ed->predict = (prediction){.on = !ed->predict.on};
    if (ed->predict.on) {
        const search_moment moment = pane_moment(ed, ed->active_pane);
        ed->tab = TAB_WATCH;
        playback_seek(ed, moment.ended ? 0 : moment.step);
    }
}

/* The cell's open heading with the lowest f; if none is open, only its state means anything. */
static past_node best_open(const search_recording *recording, fp_cell cell, uint32_t step) {
    past_node best = {0};
    for (int32_t plane = 0; plane < recording->planes; plane++) {
        const past_node past = recording_node(recording, plane_pose(recording, cell, plane), step);
        const bool open = past.node.state == FP_NODE_OPEN;
        if (best.node.state == FP_NODE_UNSEEN ||
            (open && (best.node.state != FP_NODE_OPEN || past.node.f < best.node.f))) {
            best = past;
        }
    }
    return best;
}

static void tell_why_not(fp_message *text, const search_recording *recording, fp_cell cell,
                         const past_node *guess, const past_node *next) {
    fp_message_add(text, "No. (%d, %d) ", cell.x, cell.y);
    if (guess->node.state == FP_NODE_CLOSED) {
        fp_message_add(text, "is closed: it has had its turn. Only an open cell can be taken.");
    } else if (guess->node.state == FP_NODE_UNSEEN) {
        fp_message_add(
            text, "is not open: the search has not reached it. Only an open cell can be taken.");
    } else {
        fp_message_add(text, "is open with %s, but another has %s, and the search takes the %s.",
                       sort_key_text(recording, &guess->node).text, cost_text(next->node.f).text,
                       sort_order_name(recording));
    }
}

void predict_cell(editor *ed, fp_cell cell) {
    editor_update(ed);
    const search_moment moment = pane_moment(ed, ed->active_pane);
    const search_recording *recording = moment.recording;
    if (moment.step == recording->steps) {
        editor_tell(ed, "There is no next step. Home starts again, and P goes back to painting.");
        return;
    }
    const past_node next =
        recording_node(recording, recording_pose(recording, moment.step + 1), moment.step);
    const past_node guess = best_open(recording, cell, moment.step);
    prediction *state = &ed->predict;
    state->verdict.text[0] = '\0';
    state->was_right =
        guess.node.state == FP_NODE_OPEN && costs_tie(recording, guess.node.f, next.node.f);
    state->guesses++;
    state->right += state->was_right;
    if (!state->was_right) {
        tell_why_not(&state->verdict, recording, cell, &guess, &next);
    } else if (same_cell(cell, next.pose.cell)) {
        fp_message_add(&state->verdict, "Right.");
    } else {
        fp_message_add(&state->verdict, "A tie: (%d, %d) has the %s too, so that counts.", cell.x,
                       cell.y, sort_order_name(recording));
    }
    playback_seek(ed, moment.step + state->was_right);
    state->step = moment.step + state->was_right;
    state->revision = recording->revision;
}

bool prediction_is_current(const editor *ed) {
    const search_moment moment = pane_moment(ed, ed->active_pane);
    return ed->predict.on && ed->predict.guesses > 0 && ed->predict.step == moment.step &&
           ed->predict.revision == moment.recording->revision;
}
