#include "loop.h"

#include "editor.h"
#include "files/opening.h"
#include "signals.h"
#include "x11.h"

#include <platform/clock.h>

#include <math.h>

/* Background work gets a thin slice beside a frame that the user is waiting for, and is itself
 * shown only a few times a second. */
static const double busy_slice = 0.0005;
static const double idle_slice = 0.008;
static const double frame_seconds = 1.0 / 60;
static const double progress_seconds = 1.0 / 20;

/* A deferred signal does not wake the loop, which therefore looks this often. */
static const double longest_sleep = 0.2;

static void release_buttons(window *screen) {
    for (input made; (made = event_release_next(&screen->events)).kind != INPUT_NONE;) {
        app_handle(screen->program, &made);
    }
}

static void take_window_event(window *screen, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED ||
        event->event == SDL_WINDOWEVENT_DISPLAY_CHANGED) {
        window_fit_frame(screen);
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        /* The real releases will go to another window. */
        release_buttons(screen);
        x11_release_buttons(screen->handle);
    }
}

static void take_event(window *screen, const SDL_Event *event) {
    editor *ed = app_editor(screen->program);
    const input made = event_translate(&screen->events, event);
    if (made.kind != INPUT_NONE) {
        app_handle(screen->program, &made);
    } else if (event->type == SDL_DROPFILE) {
        request_open(ed, INTENT_OPEN, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_QUIT) {
        request_open(ed, INTENT_QUIT, "");
    } else if (event->type == SDL_WINDOWEVENT) {
        take_window_event(screen, &event->window);
    } else {
        return;
    }
    screen->next_draw = fmin(screen->next_draw, screen->last_draw + frame_seconds);
}

/* Only a brush needs every position that the pointer has passed. */
static bool is_overtaken(const window *screen, const SDL_Event *event) {
    const tool *with = app_editor(screen->program)->drag.with;
    SDL_Event next;
    return event->type == SDL_MOUSEMOTION && with != NULL && !with->follows_every_move &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

double window_turn(window *screen) {
    editor *ed = app_editor(screen->program);
    editor_set_time(ed, fp_clock_seconds());
    for (SDL_Event event; !ed->quitting && SDL_PollEvent(&event);) {
        if (!is_overtaken(screen, &event)) {
            take_event(screen, &event);
        }
    }
    const double now = fp_clock_seconds();
    const bool moving = ed->was_moving && now >= screen->last_draw + frame_seconds;
    const bool awaited = screen->next_draw <= now || moving;
    const double spare = fmax(busy_slice, fmin(idle_slice, screen->next_draw - now));
    const double wait = editor_tick(ed, now, awaited ? busy_slice : spare);
    const double spacing = ed->was_moving ? frame_seconds : progress_seconds;
    if (ed->needs_frame) {
        screen->next_draw = fmin(screen->next_draw, screen->last_draw + spacing);
    }
    if (screen->next_draw <= now) {
        window_draw(screen, now);
    }
    return fmin(now + wait, screen->next_draw) - fp_clock_seconds();
}

static void turn_until_ended(void *context) {
    window *screen = context;
    const editor *ed = app_editor(screen->program);
    while (!ed->quitting && !signals_ask_to_end()) {
        const double wait = window_turn(screen);
        if (wait > 0 && !ed->quitting) {
            SDL_WaitEventTimeout(NULL, (int)ceil(fmin(wait, longest_sleep) * 1000));
        }
    }
}

void window_run(window *screen) {
    x11_run_while_connected(turn_until_ended, screen);
    screen->terminated = !app_editor(screen->program)->quitting;
    release_buttons(screen);
}
