#include "export/picture_job.h"

#include "base/cells.h"
#include "group_report.h"
#include "update/update.h"

#include <level/message.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The kinds of cell that are on the map, and what each costs a unit. */

static const char *name_of(const fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_terrain(level, kind);
    return terrain != NULL ? terrain->name : kind == FP_WALL ? "wall" : "floor";
}

void terrain_key_make(terrain_key *key, const fp_level *level, size_t unit) {
    const fp_unit_def def = fp_level_unit_def(level, unit);
    size_t used[2] = {0};
    *key = (terrain_key){.count = 0};
    for (size_t i = 0; i < level->terrain_count + 2; i++) {
        const uint8_t kind = i == 0 ? FP_FLOOR : i == 1 ? FP_WALL : level->terrains[i - 2].kind;
        const bool blocks = def.costs[kind] == FP_IMPASSABLE;
        const bool plain = kind == (blocks ? FP_WALL : FP_FLOOR);
        if (memchr(fp_map_cells(level->map), kind, map_area(level->map)) != NULL) {
            key->entries[key->count++] = (key_entry){kind, name_of(level, kind), def.costs[kind],
                                                     plain ? 0 : ++used[blocks]};
        }
    }
}

const key_entry *terrain_key_find(const terrain_key *key, uint8_t kind) {
    size_t i = 0;
    while (i + 1 < key->count && key->entries[i].kind != kind) {
        i++;
    }
    return &key->entries[i];
}

short_text key_cost_text(const key_entry *entry) {
    short_text made = {"blocked"};
    if (entry->cost != FP_IMPASSABLE) {
        snprintf(made.text, sizeof made.text, "costs %.32s", cost_text(entry->cost).text);
    }
    return made;
}

/* Which step each frame of an animation shows, and for how long. */

enum { GROUP_FRAMES = 240, FRAMES_A_TICK = 4 };
enum { USUAL_FRAMES = 80, MOST_FRAMES = 5000, TRAVEL_FRAMES = 48 };

/* In hundredths of a second. Web browsers show a frame that is shorter than SHORTEST for much
 * longer. */
enum { SEARCH_TIME = 500, SHORTEST = 2, QUICKEST = 6, SLOWEST = 40, PAUSE = 200 };

static bool choose_steps(script *plan, const editor *ed, const picture_options *options,
                         fp_message *message) {
    const uint32_t total = playback_total(ed);
    const bool stops_early = options->has_last_step && (uint32_t)options->last_step < total;
    const uint32_t last = stops_early ? (uint32_t)options->last_step : total;
    if (ed->request.together && total == 0) {
        const search_report why = report_on_plan(ed);
        return fp_fail(message, "the group has no moves to show. %s %s", why.lead.text,
                       why.text.text);
    }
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
    plan->glides = ed->request.together;
    if (plan->glides && !options->every_step) {
        frames = fmin((double)plan->steps * FRAMES_A_TICK, GROUP_FRAMES);
    }
    if (speed > 0) {
        plan->search_time = plan->steps * 100.0 / speed;
        frames = fmin(frames, fmax(1, floor(plan->search_time / SHORTEST)));
    } else if (plan->glides && !options->every_step) {
        plan->search_time = frames * QUICKEST;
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
    if (frame < plan->search_frames && plan->glides) {
        const double time = plan->first + (double)plan->steps * frame / plan->search_frames;
        return (playback){.step = (uint32_t)ceil(time), .glide = time - ceil(time)};
    }
    if (frame < plan->search_frames) {
        return (playback){.step = plan->first +
                                  (uint32_t)((uint64_t)plan->steps * frame / plan->search_frames)};
    }
    return (playback){.step = plan->first + plan->steps,
                      .at_end = plan->reaches_end,
                      .travelling = frame + 1 < plan->frames,
                      .travel = (double)(frame - plan->search_frames) / TRAVEL_FRAMES};
}

/* The frames' end times are rounded, not their lengths, so that rounding errors do not add up. */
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

/* The job. */

const char *picture_title(const editor *ed) {
    return ed->doc.level->name[0] != '\0' ? ed->doc.level->name : ed->file.title.text;
}

void picture_begin(picture_job *job, const surface *target, double scale) {
    ui *gui = &job->gui;
    gui->letters = job->program->gui.letters;
    gui->scale = scale;
    gui->colors = app_theme(job->program)->window;
    gui->pointer = (vertex){-1, -1};
    ui_begin(gui, target, &(input){0});
    gui->inert = true;
}
