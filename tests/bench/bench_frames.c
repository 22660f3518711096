/* The editor's real loop at 1920x1080, fed through SDL's queue. It needs a display that large.
 * Given a file, it only opens that, and waits for its search and explanation. With --art-only,
 * --plain-only or --edges-only, it runs only that part. */
#include "commands.h"
#include "editor.h"
#include "edits/map.h"
#include "files/opening.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/playback.h"
#include "update/source.h"
#include "update/update.h"
#include "window.h"

#include <level/route.h>
#include <platform/files.h>
#include <platform/process.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { FRAMES = 200, PASSES = 5, PAIRS = 9, SEEKS = 40, WIDTH = 1920, HEIGHT = 1080 };

typedef struct spread {
    double median, worst; /* the 99th percentile; both in milliseconds */
} spread;

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static spread spread_of(double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, compare);
    return (spread){seconds[count / 2] * 1e3, seconds[count * 99 / 100] * 1e3};
}

static double frame(window *screen) {
    const double began = fp_clock_seconds();
    screen->next_draw = 0;
    window_turn(screen);
    return fp_clock_seconds() - began;
}

static void settle(window *screen) {
    editor_finish_work(app_editor(screen->program));
    do {
        frame(screen);
    } while (screen->next_draw <= fp_clock_seconds());
}

static spread quicker(spread a, spread b) {
    return a.median < b.median ? a : b;
}

/* In a window of its own, with SDL's software renderer. */
static spread time_bare_frames(void) {
    SDL_Window *bare = SDL_CreateWindow("bare", 0, 0, WIDTH, HEIGHT, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(bare, -1, SDL_RENDERER_SOFTWARE);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_XRGB8888,
                                             SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    double seconds[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        const double began = fp_clock_seconds();
        void *pixels = NULL;
        int pitch = 0;
        if (SDL_LockTexture(texture, NULL, &pixels, &pitch) == 0) {
            SDL_memset4(pixels, (Uint32)i, (size_t)pitch / 4 * HEIGHT);
            SDL_UnlockTexture(texture);
        }
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
        seconds[i] = fp_clock_seconds() - began;
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(bare);
    return spread_of(seconds, FRAMES);
}

static vertex wandering(int i) {
    return (vertex){930 + 300 * sin(i * 0.05), 520 + 120 * sin(i * 0.031)};
}

static void push_button(Uint32 type, Uint8 button, vertex at) {
    SDL_PushEvent(
        &(SDL_Event){.button = {.type = type, .button = button, .x = (int)at.x, .y = (int)at.y}});
}

static spread time_drag(window *screen, Uint8 button) {
    double seconds[FRAMES];
    push_button(SDL_MOUSEBUTTONDOWN, button, wandering(0));
    for (int i = 0; i < FRAMES; i++) {
        const vertex at = wandering(i);
        SDL_PushEvent(
            &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y}});
        seconds[i] = frame(screen);
    }
    push_button(SDL_MOUSEBUTTONUP, button, wandering(FRAMES - 1));
    frame(screen);
    return spread_of(seconds, FRAMES);
}

/* At a speed that shows a few seconds of the search, whatever its length. */
static spread time_play(window *screen) {
    editor *ed = app_editor(screen->program);
    double seconds[FRAMES];
    for (ed->prefs.speed = 0; steps_per_second(ed->prefs.speed + 1) * 3 < playback_total(ed);) {
        ed->prefs.speed++;
    }
    editor_press_key(ed, ' ', 0);
    for (int i = 0; i < FRAMES; i++) {
        seconds[i] = frame(screen);
    }
    editor_press_key(ed, KEY_END, 0);
    ed->play.travelling = false;
    return spread_of(seconds, FRAMES);
}

static void generate(editor *ed, const char *name) {
    const command chosen = command_named(ed, name);
    command_run(ed, &chosen);
    job_advance(ed, INFINITY);
    editor_confirm_dialog(ed);
}

/* With `edges`, it is a thin-walled maze on hills, and the edge tool is chosen. */
static void open_map(window *screen, fp_grid grid, int32_t side, fp_algorithm algorithm,
                     bool edges) {
    editor *ed = app_editor(screen->program);
    document_reset(&ed->doc, blank_level(grid, side, side));
    editor_show_level(ed);
    editor_override_search(ed, fp_default_search(algorithm));
    editor_press_key(ed, edges ? 'q' : 'b', 0);
    generate(ed, edges ? "Thin-walled maze" : "Islands");
    if (edges) {
        generate(ed, "Hills");
        /* The route's unit climbs anything, so that there is a path. Another's cliffs are drawn. */
        fp_level *level = begin_change(ed);
        level->units[0].climb = level->units[0].drop = FP_MAX_HEIGHT;
        end_change(ed, fp_level_add_unit(level, "walker") != NULL);
        editor_choose_unit(ed, 1);
    }
}

/* Zoomed in, both maps fill the window with cells of one size. */
static void set_zoom(editor *ed, bool zoomed) {
    camera_fit(&ed->camera, ed->doc.level->map);
    ed->camera.zoom = zoomed ? 26 : ed->camera.zoom;
    ed->camera.fitted = !zoomed;
}

/* Painting comes last, so that the map is searched to its end only once. */
static void time_map(window *screen, spread times[2][3]) {
    editor *ed = app_editor(screen->program);
    for (int zoomed = 0; zoomed < 2; zoomed++) {
        set_zoom(ed, zoomed);
        settle(screen);
        times[zoomed][0] = quicker(times[zoomed][0], time_drag(screen, SDL_BUTTON_MIDDLE));
        set_zoom(ed, zoomed);
        times[zoomed][2] = quicker(times[zoomed][2], time_play(screen));
    }
    settle(screen);
    for (int zoomed = 2; zoomed-- > 0;) {
        set_zoom(ed, zoomed);
        times[zoomed][1] = quicker(times[zoomed][1], time_drag(screen, SDL_BUTTON_LEFT));
    }
}

/* Three full layers of 16x16 tiles, in a picture of the largest size that is kept. */
static void write_town(const char *folder, const char *orientation, fp_filepath *path) {
    enum { SIDE = 256, SHEET = 256 };
    fp_filepath_join(path, folder, "sheet.pgm");
    FILE *out = fopen(path->text, "wb");
    fprintf(out, "P5 %d %d 255\n", SHEET, SHEET);
    for (uint32_t i = 0; i < SHEET * SHEET; i++) {
        fputc((int)(i * 2654435761U >> 24), out);
    }
    fclose(out);
    fp_filepath_join(path, folder, "town.tmx");
    out = fopen(path->text, "w");
    fprintf(out,
            "<map width='%d' height='%d' tilewidth='16' tileheight='16' orientation=%s>"
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.pgm'/>"
            "</tileset>",
            SIDE, SIDE, orientation);
    for (uint32_t layer = 0; layer < 3; layer++) {
        fprintf(out, "<layer name='%s' width='%d' height='%d'><data encoding='csv'>1",
                layer < 2 ? "Ground" : "Walls", SIDE, SIDE);
        for (uint32_t i = 1; i < SIDE * SIDE; i++) {
            const uint32_t tile = (i + layer) * i * 2654435761U >> 24;
            fprintf(out, ",%u", layer < 2 || tile % 4 == 0 ? tile : 0);
        }
        fputs("</data></layer>", out);
    }
    fputs("</map>", out);
    fclose(out);
}

/* The middle one of several pairs of drags: the machine's speed drifts, but little within a pair.
 */
static double art_ratio(window *screen, double zoom) {
    editor *ed = app_editor(screen->program);
    double ratios[PAIRS];
    for (size_t pair = 0; pair < PAIRS; pair++) {
        double medians[2] = {0};
        for (int half = 0; half < 2; half++) {
            editor_look_at(ed, (point){128, 128});
            ed->camera.zoom = zoom;
            ed->camera.fitted = false;
            settle(screen);
            const bool with_art = editor_shows_art(ed, editor_layers(ed));
            medians[with_art] = time_drag(screen, SDL_BUTTON_MIDDLE).median;
            editor_toggle_layer(ed, LAYER_ART);
        }
        ratios[pair] = medians[1] / medians[0];
    }
    qsort(ratios, PAIRS, sizeof *ratios, compare);
    return ratios[PAIRS / 2];
}

static void time_art(window *screen, const char *grid, const char *orientation) {
    static const double zooms[] = {1.5, 4, 5.8, 8, 12, 26, 60, 240};
    editor *ed = app_editor(screen->program);
    fp_filepath folder;
    fp_filepath path;
    fp_folder_make_unique("/tmp", &folder);
    write_town(folder.text, orientation, &path);
    document_mark_saved(&ed->doc, true);
    request_open(ed, INTENT_OPEN, path.text);
    settle(screen);
    printf("%-8s", grid);
    for (size_t i = 0; i < COUNT_OF(zooms); i++) {
        printf("  %g px: %.2f", zooms[i], art_ratio(screen, zooms[i]));
    }
    printf("\n");
    fp_folder_remove(folder.text);
}

/* Until the last cell on the screen has its new colour. */
static void time_seeks(window *screen, double frame_ms) {
    editor *ed = app_editor(screen->program);
    open_map(screen, FP_GRID_SQUARE, 1200, FP_ALGORITHM_DIJKSTRA, false);
    settle(screen);
    const uint32_t total = playback_total(ed);
    double seconds[SEEKS];
    for (uint32_t i = 0; i < SEEKS; i++) {
        const double began = fp_clock_seconds();
        playback_seek(ed, i < 8 ? i % 2 * (total - 1) : i * 2654435761U % total);
        settle(screen);
        seconds[i] = fp_clock_seconds() - began;
    }
    const spread seeks = spread_of(seconds, SEEKS);
    printf("seek in %u steps: median %.1f ms, longest %.1f ms = %.1f frames of %.1f ms\n", total,
           seeks.median, seeks.worst, seeks.worst / frame_ms, frame_ms);
}

static double longest_turn_until_done(window *screen) {
    const editor *ed = app_editor(screen->program);
    double longest = 0;
    do {
        const double began = fp_clock_seconds();
        const double wait = window_turn(screen);
        longest = fmax(longest, fp_clock_seconds() - began);
        SDL_Delay((Uint32)(fmax(0, fmin(wait, 0.1)) * 1e3));
    } while (!playback_is_whole(ed) || analysis_is_busy(&ed->analysis));
    return longest;
}

static void measure_file(window *screen, const char *path) {
    const double began = fp_clock_seconds();
    request_open(app_editor(screen->program), INTENT_OPEN, path);
    frame(screen);
    const double opening = fp_clock_seconds() - began;
    const double longest = fmax(opening, longest_turn_until_done(screen));
    printf("%u steps in %.2f s, the longest turn %.0f ms\n",
           playback_total(app_editor(screen->program)), fp_clock_seconds() - began, longest * 1e3);
}

/* The goal is walled in, so the search takes every cell and the explanation then runs too. */
static void measure_flood(window *screen) {
    editor *ed = app_editor(screen->program);
    document_reset(&ed->doc, blank_level(FP_GRID_SQUARE, 4096, 4096));
    editor_show_level(ed);
    editor_override_search(ed, fp_default_search(FP_ALGORITHM_ASTAR));
    const fp_cell goal = editor_route(ed)->goal;
    raster_box(&ed->doc, (cell_box){goal.x - 3, goal.y - 3, goal.x + 3, goal.y + 3},
               (brush){FP_WALL, 2}, false);
    const double began = fp_clock_seconds();
    const double longest = longest_turn_until_done(screen);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("flood of 4096x4096: %u steps and the explanation in %.1f s, longest turn %.0f ms, "
           "peak memory %ld MiB\n",
           playback_total(ed), fp_clock_seconds() - began, longest * 1e3, usage.ru_maxrss / 1024);
}

static void measure_art(window *screen) {
    printf("a frame with art against one without, by the size of a cell\n");
    time_art(screen, "square", "'orthogonal'");
    time_art(screen, "hex", "'hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='even'");
    printf("\n");
}

/* Returns the quickest frame of the large maps, in milliseconds. */
static double measure_maps(window *screen, bool edges) {
    static const char *const actions[] = {"pan", "paint", "play"};
    const spread never = {INFINITY, INFINITY};
    printf("%s\n", edges ? "a thin-walled maze on hills" : "islands");
    printf("%24s%14s%14s%10s%10s\n", "ms: median, 99th", "64x64", "4096x4096", "/ 64x64", "/ bare");
    double quickest = INFINITY;
    for (int hex = 0; hex < 2; hex++) {
        spread bare = never;
        spread times[2][2][3]; /* by size, zoom and action */
        for (size_t i = 0; i < sizeof times / sizeof(spread); i++) {
            times[i / 6][i / 3 % 2][i % 3] = never;
        }
        for (int run = 0; run < 2 * PASSES; run++) {
            open_map(screen, hex ? FP_GRID_HEX_EVEN_Q : FP_GRID_SQUARE, run % 2 ? 4096 : 64,
                     FP_ALGORITHM_ASTAR, edges);
            time_map(screen, times[run % 2]);
            bare = run % 2 ? bare : quicker(bare, time_bare_frames());
        }
        printf("%-38s%7.2f%7.2f\n", "bare: fill and present one texture", bare.median, bare.worst);
        for (size_t i = 0; i < 2 * COUNT_OF(actions); i++) {
            const spread small = times[0][i / 3][i % 3];
            const spread huge = times[1][i / 3][i % 3];
            printf("%-8s%-10s%-6s%7.1f%7.1f%7.1f%7.1f%10.2f%10.2f\n", hex ? "hex" : "square",
                   i / 3 == 1 ? "zoomed in" : "whole map", actions[i % 3], small.median,
                   small.worst, huge.median, huge.worst, huge.median / small.median,
                   huge.median / bare.median);
            quickest = fmin(quickest, huge.median);
        }
        fflush(stdout);
    }
    printf("\n");
    return quickest;
}

static void measure_all(window *screen) {
    measure_art(screen);
    time_seeks(screen, measure_maps(screen, false));
    measure_flood(screen);
    measure_maps(screen, true);
}

int main(int argc, char **argv) {
    fp_message message = {""};
    window screen = {0};
    app *program = app_create(&(host){.data_folder = PROJECT_DIR}, &message);
    if (program == NULL || !window_open(&screen, program, WIDTH, HEIGHT, &message)) {
        fprintf(stderr, "bench_frames: %s\n", message.text);
        return 2;
    }
    settle(&screen);
    if (argc > 1 && strcmp(argv[1], "--art-only") == 0) {
        measure_art(&screen);
    } else if (argc > 1 && strcmp(argv[1], "--edges-only") == 0) {
        measure_maps(&screen, true);
    } else if (argc > 1 && strcmp(argv[1], "--plain-only") == 0) {
        measure_maps(&screen, false);
    } else if (argc > 1) {
        measure_file(&screen, argv[1]);
    } else {
        measure_all(&screen);
    }
    window_close(&screen);
    app_destroy(program);
    return 0;
}
