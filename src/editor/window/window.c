#include "window.h"

#include "editor.h"
#include "files/opening.h"
#include "signals.h"
#include "x11.h"

#include <level/message.h>
#include <platform/process.h>

#include <math.h>
#include <png.h>
#include <string.h>

static void set_icon(const window *screen) {
    fp_filepath path;
    fp_filepath_join(&path, app_editor(screen->program)->host.data_folder, "assets/footpath.png");
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path.text)) {
        return;
    }
    image.format = PNG_FORMAT_RGBA;
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormat(0, (int)image.width, (int)image.height, 32,
                                                       SDL_PIXELFORMAT_RGBA32);
    if (icon != NULL && png_image_finish_read(&image, NULL, icon->pixels, icon->pitch, NULL)) {
        SDL_SetWindowIcon(screen->handle, icon);
    }
    png_image_free(&image);
    SDL_FreeSurface(icon);
}

static bool on_windows(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "windows") == 0;
}

/* Other systems size a window in points. X11 counts pixels, and so does Windows for a program
 * whose manifest asks, so the scale comes from the desktop's DPI setting or, if there is none, from
 * the monitor's size. */
static double units_per_point(const window *screen, int display) {
    if (screen->desktop_dpi > 0) {
        return fmax(0.75, fmin(screen->desktop_dpi / 96.0, 4));
    }
    float dots_per_inch = 0;
    if (on_windows() && SDL_GetDisplayDPI(display, NULL, &dots_per_inch, NULL) == 0) {
        return dots_per_inch / 96.0;
    }
    if (!x11_in_use() || SDL_GetDisplayDPI(display, NULL, &dots_per_inch, NULL) != 0) {
        return 1;
    }
    return fmax(1, fmin(floor(dots_per_inch / 96.0 * 2) / 2, 3));
}

/* Call it when the window's size changes. False if there are no pixels to draw on. */
static bool window_fit_frame(window *screen) {
    preferences *prefs = &app_editor(screen->program)->prefs;
    const SDL_Surface *shown = SDL_GetWindowSurface(screen->handle);
    SDL_FreeSurface(screen->converted);
    screen->converted = NULL;
    if (shown == NULL) {
        return false;
    }
    if (shown->format->format != SDL_PIXELFORMAT_XRGB8888) {
        screen->converted =
            SDL_CreateRGBSurfaceWithFormat(0, shown->w, shown->h, 32, SDL_PIXELFORMAT_XRGB8888);
    }
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(screen->handle, &width, &height);
    const double stretch = units_per_point(screen, SDL_GetWindowDisplayIndex(screen->handle));
    if (!screen->full_screen) {
        prefs->window_width = (int32_t)lround(width / stretch);
        prefs->window_height = (int32_t)lround(height / stretch);
    }
    screen->events.density = (double)shown->w / width;
    app_resize(screen->program, shown->w, shown->h, screen->events.density * stretch);
    return true;
}

/* Windows centres a window that is as tall as the screen with its title bar out of reach. */
static void keep_title_on_screen(SDL_Window *handle) {
    SDL_Rect room;
    SDL_Rect place;
    int title = 0;
    SDL_GetWindowPosition(handle, &place.x, &place.y);
    SDL_GetWindowSize(handle, &place.w, &place.h);
    if (on_windows() && SDL_GetDisplayUsableBounds(0, &room) == 0 &&
        SDL_GetWindowBordersSize(handle, &title, NULL, NULL, NULL) == 0 &&
        (place.y - title < room.y || place.y + place.h > room.y + room.h)) {
        SDL_SetWindowSize(handle, place.w, lesser(place.h, room.h - title));
        SDL_SetWindowPosition(handle, place.x, room.y + title);
    }
}

bool window_open(window *screen, app *program, int width, int height, fp_message *message) {
    *screen = (window){.program = program};
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* SDL would turn a signal into the event of the close button, which asks a question. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    signals_defer(app_editor(program));
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return fp_fail(message, "cannot open a window: %s", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        return fp_fail(message, "there is no display; --screenshot and --record work without one");
    }
    /* The processor draws the frame, so copying it through a GPU, real or emulated, is only slower.
     */
    if (x11_in_use()) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    screen->desktop_dpi = x11_desktop_dpi();
    if (width == 0) {
        const preferences *prefs = &app_editor(program)->prefs;
        SDL_Rect room = {.w = INT16_MAX, .h = INT16_MAX};
        SDL_GetDisplayUsableBounds(0, &room);
        width = lesser((int32_t)(prefs->window_width * units_per_point(screen, 0)), room.w);
        height = lesser((int32_t)(prefs->window_height * units_per_point(screen, 0)), room.h);
    }
    screen->handle =
        SDL_CreateWindow("Footpath", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->handle != NULL) {
        keep_title_on_screen(screen->handle);
    }
    if (screen->handle == NULL || !window_fit_frame(screen)) {
        return fp_fail(message, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(screen->handle, 320, 320);
    set_icon(screen);
    return true;
}

/* The process's exit destroys the window. On X11, SDL wakes itself through a second connection, and
 * Xlib ends the program if that message reaches a window that is already gone. */
void window_close(window *screen) {
    SDL_FreeSurface(screen->converted);
    /* At a logout the display may be gone already. */
    if (screen->handle != NULL && !screen->terminated) {
        SDL_HideWindow(screen->handle);
    }
}

static void follow_presenting(window *screen) {
    const bool wanted = app_editor(screen->program)->presenting;
    if (wanted != screen->full_screen) {
        screen->full_screen = wanted;
        SDL_SetWindowFullscreen(screen->handle, wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
        window_fit_frame(screen);
    }
}

void window_draw(window *screen, double now) {
    follow_presenting(screen);
    SDL_Surface *shown = SDL_GetWindowSurface(screen->handle);
    SDL_Surface *frame = screen->converted != NULL ? screen->converted : shown;
    screen->last_draw = now;
    screen->next_draw = INFINITY;
    if (shown == NULL || frame->format->format != SDL_PIXELFORMAT_XRGB8888) {
        return;
    }
    const surface target = {frame->pixels, frame->w, frame->h, (size_t)frame->pitch / sizeof(rgb),
                            {0},           NULL};
    screen->next_draw = now + app_draw(screen->program, &target);
    event_follow_caret(&screen->events, app_caret(screen->program));
    if (frame != shown) {
        SDL_BlitSurface(frame, NULL, shown, NULL);
    }
    SDL_UpdateWindowSurface(screen->handle);
    const fp_message title = app_title(screen->program);
    if (strcmp(title.text, screen->title.text) != 0) {
        screen->title = title;
        SDL_SetWindowTitle(screen->handle, title.text);
    }
}

/* The main loop: events, a slice of background work, a frame. */

/* In seconds. Background work gets the short slice when a frame is due, and else the long one. Its
 * progress is drawn less often than an animation. */
static const double busy_slice = 0.0002;
static const double idle_slice = 0.008;
static const double frame_seconds = 1.0 / 60;
static const double progress_seconds = 1.0 / 20;

/* A blocked signal does not wake the loop, so it checks for one this often. */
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

static void open_dropped(window *screen) {
    if (screen->dropped.kind == INTENT_OPEN) {
        request_intent(app_editor(screen->program), &screen->dropped);
    }
    screen->dropped = (intent){0};
    screen->is_dropping = false;
}

static void take_event(window *screen, const SDL_Event *event) {
    editor *ed = app_editor(screen->program);
    const input made = event_translate(&screen->events, event);
    if (made.kind != INPUT_NONE) {
        app_handle(screen->program, &made);
    } else if (event->type == SDL_DROPFILE) {
        add_to_intent(&screen->dropped, event->drop.file);
        SDL_free(event->drop.file);
        if (!screen->is_dropping) {
            open_dropped(screen);
        }
    } else if (event->type == SDL_DROPBEGIN) {
        screen->is_dropping = true;
    } else if (event->type == SDL_DROPCOMPLETE) {
        open_dropped(screen);
    } else if (event->type == SDL_QUIT) {
        request_open(ed, INTENT_QUIT, "");
    } else if (event->type == SDL_WINDOWEVENT) {
        take_window_event(screen, &event->window);
    } else {
        return;
    }
    screen->next_draw = fmin(screen->next_draw, screen->last_draw + frame_seconds);
}

/* A move that another follows can be skipped, except by a brush, which needs every position. */
static bool is_superseded(const window *screen, const SDL_Event *event) {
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
        if (!is_superseded(screen, &event)) {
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
