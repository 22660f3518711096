#include "export/animation/script.h"

#include "search/timeline.h"

#include <level/message.h>

#include <math.h>

enum { USUAL_FRAMES = 80, MOST_FRAMES = 5000, TRAVEL_FRAMES = 48 };

/* In hundredths of a second. Browsers slow a frame that is shorter than SHORTEST right down. */
enum { SEARCH_TIME = 500, SHORTEST = 2, QUICKEST = 6, SLOWEST = 40, PAUSE = 200 };

static bool choose_steps(script *plan, const editor *ed, const picture_options *options,
                         fp_message *message) {
    const uint32_t total = playback_total(ed);
    const bool stops_early = options->has_last_step && (uint32_t)options->last_step < total;
    const uint32_t last = stops_early ? (uint32_t)options->last_step : total;
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        const search_recording *recording = editor_recording(ed, pane);
        if (!recording_is_whole(recording) && (!stops_early || recording->steps < last)) {
            return fp_fail(message, "an animation needs the search up to its last step, and the "
                                    "search has not ended yet");
        }
    }
    if ((uint32_t)options->first_step > last) {
        return fp_fail(message, "the first step, %d, comes after the last, %u", options->first_step,
                       last);
    }
    plan->first = (uint32_t)options->first_step;
    plan->steps = last - plan->first;
    plan->reaches_end = !stops_early;
    return true;
}

bool script_make(script *plan, const editor *ed, const picture_options *options,
                 fp_message *message) {
    if (!choose_steps(plan, ed, options, message)) {
        return false;
    }
    const double speed = options->speed;
    if (options->every_step && plan->steps > MOST_FRAMES) {
        return fp_fail(
            message,
            "at most %d steps can each have a frame, and these are %u; choose a range of them",
            MOST_FRAMES, plan->steps);
    }
    if (options->every_step && speed * SHORTEST > 100) {
        return fp_fail(message, "a GIF can show every step at no more than %d a second",
                       100 / SHORTEST);
    }
    double frames = options->every_step ? plan->steps : fmin(plan->steps, USUAL_FRAMES);
    if (speed > 0) {
        plan->search_time = plan->steps * 100.0 / speed;
        frames = fmin(frames, fmax(1, floor(plan->search_time / SHORTEST)));
    } else {
        plan->search_time =
            frames * clamped(SEARCH_TIME / greater((int32_t)frames, 1), QUICKEST, SLOWEST);
    }
    if (plan->search_time > frames * UINT16_MAX) {
        return fp_fail(message, "%u steps at that speed would take longer than a GIF can last",
                       plan->steps);
    }
    bool travels = false;
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        travels |= plan->reaches_end && editor_recording(ed, pane)->path.count > 1;
    }
    plan->search_frames = (uint32_t)frames;
    plan->frames = plan->search_frames + 1 + (travels ? TRAVEL_FRAMES : 0);
    return true;
}

playback script_moment(const script *plan, uint32_t frame) {
    if (frame < plan->search_frames) {
        return (playback){.step = plan->first +
                                  (uint32_t)((uint64_t)plan->steps * frame / plan->search_frames)};
    }
    return (playback){.step = plan->first + plan->steps,
                      .at_end = plan->reaches_end,
                      .travelling = frame + 1 < plan->frames,
                      .travel = (double)(frame - plan->search_frames) / TRAVEL_FRAMES};
}

/* Each frame ends at its own time, rounded, so that the speed holds over the whole. */
int script_delay(const script *plan, uint32_t frame) {
    if (frame >= plan->search_frames) {
        return frame + 1 == plan->frames ? PAUSE : QUICKEST;
    }
    const double each = plan->search_time / plan->search_frames;
    return (int)fmax(SHORTEST, round(each * (frame + 1)) - round(each * frame));
}

double script_seconds(const script *plan) {
    return (plan->search_time + (plan->frames - plan->search_frames - 1) * QUICKEST + PAUSE) / 100;
}
