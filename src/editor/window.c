#include "window.h"

#include "clock.h"
#include <level/message.h>

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* Background work gets a thin slice beside a frame that the user is waiting for, and is itself
 * shown only a few times a second. */
static const double busy_slice = 0.0005;
static const double idle_slice = 0.008;
static const double frame_seconds = 1.0 / 60;
static const double progress_seconds = 1.0 / 20;

static char *read_clipboard(void *context) {
    (void)context;
    char *text = SDL_GetClipboardText();
    char *copy = strdup(text);
    SDL_free(text);
    return copy;
}

static void write_clipboard(void *context, const char *text) {
    (void)context;
    SDL_SetClipboardText(text);
}

clipboard system_clipboard(void) {
    return (clipboard){.read = read_clipboard, .write = write_clipboard};
}

static void set_icon(const window *screen) {
    fp_path path;
    path_join(&path, app_editor(screen->program)->host.data_folder, "assets/footpath.png");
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

static bool is_x11(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
}

/* Other systems size a window in points. X11 counts pixels, so the monitor's size must tell. */
static double units_per_point(int display) {
    float dots_per_inch = 0;
    if (!is_x11() || SDL_GetDisplayDPI(display, NULL, &dots_per_inch, NULL) != 0) {
        return 1;
    }
    return fmax(1, fmin(floor(dots_per_inch / 96.0 * 2) / 2, 3));
}

static bool fit_frame(window *screen) {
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
    const double stretch = units_per_point(SDL_GetWindowDisplayIndex(screen->handle));
    prefs->window_width = (int32_t)lround(width / stretch);
    prefs->window_height = (int32_t)lround(height / stretch);
    screen->density = (double)shown->w / width;
    app_resize(screen->program, shown->w, shown->h, screen->density * stretch);
    return true;
}

bool window_open(window *screen, app *program, int width, int height, fp_message *message) {
    *screen = (window){.program = program};
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* A signal ends the program without a question; the recovery copy has the work. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return fp_fail(message, "cannot open a window: %s", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        return fp_fail(message, "there is no display; --screenshot and --record work without one");
    }
    /* The frame is drawn already: a second copy through a GPU, real or emulated, only costs. */
    if (is_x11()) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    if (width == 0) {
        const preferences *prefs = &app_editor(program)->prefs;
        SDL_Rect room = {.w = INT16_MAX, .h = INT16_MAX};
        SDL_GetDisplayUsableBounds(0, &room);
        width = lesser((int32_t)(prefs->window_width * units_per_point(0)), room.w);
        height = lesser((int32_t)(prefs->window_height * units_per_point(0)), room.h);
    }
    screen->handle =
        SDL_CreateWindow("Footpath", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->handle == NULL || !fit_frame(screen)) {
        return fp_fail(message, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(screen->handle, 640, 400);
    set_icon(screen);
    return true;
}

/* The process's exit destroys the window. On X11, SDL wakes itself through a second connection, and
 * Xlib ends the program if that message reaches a window that is already gone. */
void window_close(window *screen) {
    SDL_FreeSurface(screen->converted);
    if (screen->handle != NULL) {
        SDL_HideWindow(screen->handle);
    }
}

static int key_of(SDL_Keysym symbol) {
    static const int keys[][2] = {{SDLK_LEFT, KEY_LEFT},
                                  {SDLK_RIGHT, KEY_RIGHT},
                                  {SDLK_UP, KEY_UP},
                                  {SDLK_DOWN, KEY_DOWN},
                                  {SDLK_HOME, KEY_HOME},
                                  {SDLK_END, KEY_END},
                                  {SDLK_PAGEUP, KEY_PAGE_UP},
                                  {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
                                  {SDLK_RETURN, KEY_ENTER},
                                  {SDLK_KP_ENTER, KEY_ENTER},
                                  {SDLK_ESCAPE, KEY_ESCAPE},
                                  {SDLK_TAB, KEY_TAB},
                                  {SDLK_BACKSPACE, KEY_BACKSPACE},
                                  {SDLK_DELETE, KEY_DELETE},
                                  {SDLK_F1, KEY_F1},
                                  {SDLK_KP_PLUS, '+'},
                                  {SDLK_KP_MINUS, '-'},
                                  {SDLK_KP_0, '0'}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] == symbol.sym) {
            return keys[i][1];
        }
    }
    if (symbol.sym >= ' ' && symbol.sym <= '~') {
        return symbol.sym;
    }
    /* On a keyboard with no Latin letters, shortcuts go by the key's place. */
    const bool letter = symbol.scancode >= SDL_SCANCODE_A && symbol.scancode <= SDL_SCANCODE_Z;
    return letter ? 'a' + (int)(symbol.scancode - SDL_SCANCODE_A) : 0;
}

static input translate_pointer(window *screen, const SDL_Event *event) {
    input made = {.kind = INPUT_MOVE};
    if (event->type == SDL_MOUSEMOTION) {
        screen->pointer = (vertex){event->motion.x, event->motion.y};
    } else if (event->type == SDL_MOUSEWHEEL) {
        made = (input){.kind = INPUT_WHEEL, .wheel = event->wheel.preciseY};
    } else if (event->button.button <= SDL_BUTTON_RIGHT) {
        screen->pointer = (vertex){event->button.x, event->button.y};
        made = (input){.kind = event->type == SDL_MOUSEBUTTONDOWN ? INPUT_PRESS : INPUT_RELEASE,
                       .button = event->button.button == SDL_BUTTON_LEFT    ? BUTTON_LEFT
                                 : event->button.button == SDL_BUTTON_RIGHT ? BUTTON_RIGHT
                                                                            : BUTTON_MIDDLE,
                       .clicks = event->button.clicks};
    }
    made.x = screen->pointer.x * screen->density + 0.5;
    made.y = screen->pointer.y * screen->density + 0.5;
    return made;
}

/* Modifiers come from the events, because SDL's state runs ahead of a fast chord. */
static input translate_key(window *screen, const SDL_KeyboardEvent *event) {
    const unsigned held = event->keysym.mod;
    screen->modifiers = (held & (KMOD_CTRL | KMOD_GUI) ? WITH_CTRL : 0U) |
                        (held & KMOD_SHIFT ? WITH_SHIFT : 0U) | (held & KMOD_ALT ? WITH_ALT : 0U);
    const int key = event->type == SDL_KEYDOWN ? key_of(event->keysym) : 0;
    return (input){.kind = key != 0 ? INPUT_KEY : INPUT_NONE, .key = key};
}

static void take_event(window *screen, const SDL_Event *event) {
    editor *ed = app_editor(screen->program);
    input made = {0};
    if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL) {
        made = translate_pointer(screen, event);
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        made = translate_key(screen, &event->key);
    } else if (event->type == SDL_TEXTINPUT) {
        made.kind = INPUT_TEXT;
        SDL_strlcpy(made.text, event->text.text, sizeof made.text);
    } else if (event->type == SDL_DROPFILE) {
        filing_open(ed, INTENT_OPEN, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_QUIT) {
        filing_open(ed, INTENT_QUIT, "");
    } else if (event->type != SDL_WINDOWEVENT) {
        return;
    } else if (event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        fit_frame(screen);
    } else if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
        made.kind = INPUT_LEAVE;
    }
    made.modifiers = screen->modifiers;
    screen->next_draw = fmin(screen->next_draw, screen->last_draw + frame_seconds);
    if (made.kind != INPUT_NONE) {
        app_handle(screen->program, &made);
    }
}

/* Only a brush needs every position that the pointer has passed. */
static bool is_overtaken(const window *screen, const SDL_Event *event) {
    const tool *with = app_editor(screen->program)->drag.with;
    SDL_Event next;
    return event->type == SDL_MOUSEMOTION && with != NULL && !with->follows_every_move &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

static void draw(window *screen, double now) {
    SDL_Surface *shown = SDL_GetWindowSurface(screen->handle);
    SDL_Surface *frame = screen->converted != NULL ? screen->converted : shown;
    screen->last_draw = now;
    screen->next_draw = INFINITY;
    if (shown == NULL || frame->format->format != SDL_PIXELFORMAT_XRGB8888) {
        return;
    }
    const surface target = {
        frame->pixels, frame->w, frame->h, (size_t)frame->pitch / sizeof(rgb), {0}};
    screen->next_draw = now + app_draw(screen->program, &target);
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

double window_turn(window *screen) {
    editor *ed = app_editor(screen->program);
    editor_set_time(ed, clock_seconds());
    for (SDL_Event event; !ed->quitting && SDL_PollEvent(&event);) {
        if (!is_overtaken(screen, &event)) {
            take_event(screen, &event);
        }
    }
    const double now = clock_seconds();
    const bool moving = ed->was_moving && now >= screen->last_draw + frame_seconds;
    const bool awaited = screen->next_draw <= now || moving;
    const double spare = fmax(busy_slice, fmin(idle_slice, screen->next_draw - now));
    const double wait = editor_tick(ed, now, awaited ? busy_slice : spare);
    const double spacing = ed->was_moving ? frame_seconds : progress_seconds;
    if (ed->needs_frame) {
        screen->next_draw = fmin(screen->next_draw, screen->last_draw + spacing);
    }
    if (screen->next_draw <= now) {
        draw(screen, now);
    }
    return fmin(now + wait, screen->next_draw) - clock_seconds();
}

void window_run(window *screen) {
    const editor *ed = app_editor(screen->program);
    while (!ed->quitting) {
        const double wait = window_turn(screen);
        if (wait > 0 && !ed->quitting) {
            SDL_WaitEventTimeout(NULL, isinf(wait) ? -1 : (int)ceil(wait * 1000));
        }
    }
}
