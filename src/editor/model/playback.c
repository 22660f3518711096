#include "editor.h"

#include <math.h>

double steps_per_second(int32_t speed) {
    static const double rates[INSTANT_SPEED] = {1,   2,    5,    10,    30,     100,
                                                300, 1000, 3000, 10000, 100000, 1000000};
    return speed < INSTANT_SPEED ? rates[speed] : INFINITY;
}

uint32_t playback_total(editor *ed) {
    uint32_t total = 0;
    for (size_t i = 0; i < ed->pane_count; i++) {
        const uint32_t steps = editor_tape(ed, i)->steps;
        total = steps > total ? steps : total;
    }
    return total;
}

bool playback_is_whole(editor *ed) {
    return recording_is_whole(editor_tape(ed, 0)) &&
           recording_is_whole(editor_tape(ed, ed->pane_count - 1));
}

uint32_t playback_step(editor *ed) {
    const uint32_t total = playback_total(ed);
    return ed->play.at_end || ed->play.step > total ? total : ed->play.step;
}

uint32_t pane_step(editor *ed, size_t pane) {
    const uint32_t step = playback_step(ed);
    const uint32_t last = editor_tape(ed, pane)->steps;
    return step < last ? step : last;
}

bool pane_has_ended(editor *ed, size_t pane) {
    const recording *tape = editor_tape(ed, pane);
    return recording_is_whole(tape) && playback_step(ed) >= tape->steps;
}

void playback_resume_work(editor *ed) {
    if (ed->searches_stopped) {
        ed->searches_stopped = false;
        ed->work.question = 0;
    }
}

void playback_finish(editor *ed) {
    /* A restart that is due would end the journey before it began. */
    playback_total(ed);
    ed->play = (playback){.at_end = true, .travelling = true};
}

void playback_seek(editor *ed, uint32_t step) {
    const uint32_t total = playback_total(ed);
    if (step >= total && total > 0 && playback_is_whole(ed)) {
        playback_finish(ed);
    } else {
        ed->play = (playback){.step = step < total ? step : total};
    }
}

void playback_toggle(editor *ed) {
    const uint32_t step = playback_step(ed);
    ed->play = (playback){.step = ed->play.at_end ? 0 : step, .playing = !ed->play.playing};
    playback_resume_work(ed);
}

void playback_nudge(editor *ed, int steps) {
    const int64_t wanted = (int64_t)playback_step(ed) + steps;
    if (wanted < 0) {
        editor_tell(ed, "This is the first step.");
    } else if (wanted > playback_total(ed) && playback_is_whole(ed)) {
        editor_tell(ed, "The search has ended. Home goes to its first step; Space plays it again.");
    } else {
        playback_seek(ed, (uint32_t)wanted);
    }
}

/* The cell may lie beyond what has been recorded so far. */
static void look_for_awaited(editor *ed) {
    const fp_cell cell = ed->play.awaited_cell;
    const bool opening = ed->play.awaited == WATCH_OPENED;
    const char *verb = opening ? "opened" : "closed";
    const recording *tape = editor_tape(ed, ed->active_pane);
    const pose_mark mark = recording_cell_mark(tape, cell);
    const uint32_t step = opening ? mark.opened : mark.closed;
    if (step != NEVER) {
        playback_seek(ed, step);
        editor_tell(ed, "(%d, %d) is %s at step %u.", cell.x, cell.y, verb, step);
    } else if (recording_is_whole(tape)) {
        ed->play.awaited = WATCH_NOTHING;
        editor_tell(ed, "(%d, %d) is never %s in this search.", cell.x, cell.y, verb);
    }
}

void playback_run_until(editor *ed, watch_for event, fp_cell cell) {
    playback_total(ed);
    ed->play.picking = WATCH_NOTHING;
    ed->play.awaited = event;
    ed->play.awaited_cell = cell;
    playback_resume_work(ed);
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
    const double moves_per_second = 7;
    const double longest_seconds = 6;
    size_t poses = 0;
    for (size_t i = 0; i < ed->pane_count; i++) {
        const size_t count = editor_tape(ed, i)->path.count;
        poses = count > poses ? count : poses;
    }
    ed->play.travel += elapsed / fmin(longest_seconds, (double)(poses + 1) / moves_per_second);
    ed->play.travelling = poses > 1 && ed->play.travel < 1;
}

bool playback_tick(editor *ed, double elapsed) {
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
