#include "update/playback.h"

#include "search/narration.h"
#include "search/shadings.h"
#include "search/variants.h"
#include "state/interaction.h"
#include "update/update.h"

#include <level/message.h>
#include <level/route.h>
#include <level/words.h>

#include <math.h>

void playback_resume_work(editor *ed) {
    editor_update(ed);
    if (ed->searches_stopped) {
        ed->searches_stopped = false;
        analysis_ask(&ed->analysis, ed->doc.level, &ed->request, shading_at(ed->shading), ed->now);
    }
}

bool playback_stop_work(editor *ed) {
    editor_update(ed);
    if (playback_is_whole(ed) && !analysis_is_busy(&ed->analysis) && !editor_is_planning(ed) &&
        (ed->searches_stopped || unfinished_preparation(ed) == NULL)) {
        return false;
    }
    analysis_cancel(&ed->analysis);
    ed->play =
        (playback){.step = playback_step(ed), .at_end = ed->request.together && ed->play.at_end};
    ed->searches_stopped = true;
    return true;
}

void playback_show(editor *ed, playback shown) {
    editor_update(ed);
    ed->play = shown;
}

void playback_finish(editor *ed) {
    playback_show(ed, (playback){.at_end = true, .travelling = !editor_watches_group(ed)});
}

void playback_seek(editor *ed, uint32_t step) {
    editor_update(ed);
    const uint32_t total = playback_total(ed);
    if (step >= total && total > 0 && playback_is_whole(ed)) {
        playback_finish(ed);
    } else {
        ed->play = (playback){.step = step < total ? step : total, .holds_plan = step > 0};
    }
}

void playback_toggle(editor *ed) {
    playback_resume_work(ed);
    const uint32_t step = playback_step(ed);
    ed->play = (playback){.step = ed->play.at_end ? 0 : step,
                          .playing = !ed->play.playing,
                          .glide = ed->play.at_end ? 0 : ed->play.glide,
                          .holds_plan = true};
}

void playback_nudge(editor *ed, int steps) {
    editor_update(ed);
    const int64_t wanted = (int64_t)playback_step(ed) + steps;
    if (wanted < 0) {
        editor_tell(ed, "This is the first %s.", ed->request.together ? "tick" : "step");
    } else if (wanted > playback_total(ed) && playback_is_whole(ed)) {
        editor_tell(
            ed, ed->request.together
                    ? "This is the last tick. Home goes to the first; Space plays them again."
                    : "The search has ended. Home goes to its first step; Space plays it again.");
    } else {
        const double before = playback_time(ed, &ed->play);
        playback_seek(ed, (uint32_t)wanted);
        ed->play.glide = ed->request.together ? fmax(-1, fmin(before - (double)wanted, 1)) : 0;
    }
}

/* The cell may lie beyond what has been recorded so far. */
static void look_for_awaited(editor *ed) {
    const fp_cell cell = ed->play.awaited_cell;
    const bool opening = ed->play.awaited == WATCH_OPENED;
    const char *verb = opening ? "opened" : "closed";
    const search_recording *recording = editor_recording(ed, ed->active_pane);
    const pose_mark mark = recording_cell_mark(recording, cell);
    const uint32_t step = opening ? mark.opened : mark.closed;
    if (step != NEVER) {
        playback_seek(ed, step);
        editor_tell(ed, "(%d, %d) is %s at step %u.", cell.x, cell.y, verb, step);
    } else if (recording_is_whole(recording)) {
        ed->play.awaited = WATCH_NOTHING;
        editor_tell(ed, "(%d, %d) is never %s in this search.", cell.x, cell.y, verb);
    }
}

void playback_run_until(editor *ed, watch_for event, fp_cell cell) {
    playback_resume_work(ed);
    ed->play.picking = WATCH_NOTHING;
    ed->play.awaited = event;
    ed->play.awaited_cell = cell;
    look_for_awaited(ed);
}

static void advance(editor *ed, double elapsed) {
    playback *play = &ed->play;
    const double rate = steps_per_second(ed->prefs.speed);
    const double total = playback_total(ed);
    const double reached = isinf(rate) ? total : play->step + play->fraction + rate * elapsed;
    if (isinf(rate) || (reached >= total && playback_is_whole(ed))) {
        playback_finish(ed);
        return;
    }
    play->step = (uint32_t)fmin(reached, total);
    play->fraction = reached - floor(reached);
}

static void travel(editor *ed, double elapsed) {
    /* Turns and changes of direction take longer to follow. */
    const double moves_per_second = editor_recording(ed, 0)->planes > 1 ? 4 : 7;
    const double longest_seconds = 6;
    size_t poses = 0;
    for (size_t i = 0; i < ed->pane_count; i++) {
        const size_t count = editor_recording(ed, i)->path.count;
        poses = count > poses ? count : poses;
    }
    ed->play.travel += elapsed / fmin(longest_seconds, (double)(poses + 1) / moves_per_second);
    ed->play.travelling = poses > 1 && ed->play.travel < 1;
}

/* In play `step` is the tick under way. Otherwise the units glide to where that leaves them. */
static bool move_group(editor *ed, double elapsed) {
    const double glides_per_second = 6;
    playback *play = &ed->play;
    const uint32_t total = playback_total(ed);
    const bool moved = play->playing || play->glide != 0;
    const double rate = steps_per_second(editor_speed(ed));
    const double reached = isinf(rate) ? total : playback_time(ed, play) + rate * elapsed;
    if (!play->playing) {
        play->glide =
            copysign(fmax(fabs(play->glide) - glides_per_second * elapsed, 0), play->glide);
    } else if (reached < total) {
        play->step = (uint32_t)ceil(reached);
        play->glide = reached - play->step;
    } else if (total > 0) {
        playback_finish(ed);
    } else if (!editor_is_planning(ed)) {
        editor_tell(ed, "There are no moves to play.");
        playback_finish(ed);
    }
    return moved;
}

bool playback_tick(editor *ed, double elapsed) {
    if (ed->request.together) {
        return move_group(ed, elapsed);
    }
    const bool moved = ed->play.playing || ed->play.travelling;
    if (ed->play.awaited != WATCH_NOTHING) {
        look_for_awaited(ed);
    }
    if (ed->play.playing) {
        advance(ed, elapsed);
    } else if (ed->play.travelling && playback_is_whole(ed)) {
        travel(ed, elapsed);
    }
    return moved && (playback_is_whole(ed) || !ed->play.at_end);
}

/* The quiz. */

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

static bool fits_in_any_heading(const search_recording *recording, fp_cell cell) {
    bool fits = false;
    for (int32_t plane = 0; plane < recording->planes; plane++) {
        fits |= fp_unit_fits(recording->unit, plane_pose(recording, cell, plane));
    }
    return fits;
}

static void tell_why_not(fp_message *text, const search_recording *recording, fp_cell cell,
                         const past_node *guess, const past_node *next) {
    const fp_query *query = &recording->query;
    const uint8_t kind = fp_map_get(fp_unit_map(recording->unit), cell);
    const bool is_impassable = fp_unit_definition(recording->unit)->costs[kind] == FP_IMPASSABLE;
    fp_message_add(text, "No. (%d, %d) ", cell.x, cell.y);
    if (guess->node.state == FP_NODE_CLOSED) {
        fp_message_add(text, "is closed: it has had its turn. Only an open cell can be taken.");
    } else if (kind == FP_WALL && is_impassable) {
        fp_message_add(text, "is a wall, so the search never opens it.");
    } else if (is_impassable ||
               fp_find_cell(query->blocked, query->blocked_count, cell) < query->blocked_count) {
        fp_message_add(text, "is impassable for this unit, so the search never opens it.");
    } else if (!fits_in_any_heading(recording, cell)) {
        fp_message_add(text, "has no room for this unit, so the search never opens it.");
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
    const search_recording *half = recording_half(recording, moment.step + 1);
    const past_node next = recording_taken(recording, moment.step + 1);
    const past_node guess = best_open(half, cell, moment.step);
    prediction *state = &ed->predict;
    state->verdict.text[0] = '\0';
    state->was_right =
        same_cell(cell, next.pose.cell) ||
        (guess.node.state == FP_NODE_OPEN && costs_tie(recording, guess.node.f, next.node.f));
    /* A cell shows only tenths. */
    const bool looks_alike = !state->was_right && guess.node.state == FP_NODE_OPEN &&
                             round(guess.node.f * 10) == round(next.node.f * 10);
    state->guesses += !looks_alike;
    state->right += state->was_right;
    if (looks_alike) {
        fp_message_add(
            &state->verdict,
            "Nearly: (%d, %d) has %s, but another has %s. They look alike, so try again.", cell.x,
            cell.y, fp_number_format(guess.node.f, 6).text, fp_number_format(next.node.f, 6).text);
    } else if (!state->was_right && next.mark.closed <= moment.step) {
        fp_message_add(&state->verdict,
                       "No. (%d, %d) is taken again, by a later way with more points left.",
                       next.pose.cell.x, next.pose.cell.y);
    } else if (guess.node.state == FP_NODE_UNSEEN &&
               recording_cell_mark(recording, cell).opened <= moment.step) {
        fp_message_add(
            &state->verdict,
            "No. (%d, %d) belongs to the other search. It is the turn of the one from %s.", cell.x,
            cell.y, half_origin(half));
    } else if (!state->was_right) {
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
    state->pane = ed->active_pane;
}

bool prediction_is_current(const editor *ed) {
    const search_moment moment = pane_moment(ed, ed->active_pane);
    return ed->predict.on && ed->predict.verdict.text[0] != '\0' &&
           ed->predict.pane == ed->active_pane && ed->predict.step == moment.step &&
           ed->predict.revision == moment.recording->revision;
}
