/* Crowd: 200 units of three sizes cross six yards. This file is the window; game.c is the game. */
#include "game.h"

#include <SDL.h>
#include <SDL_test_font.h>
#include <stdio.h>

enum { CELL = 12, MOST_CELLS = 9 };

typedef struct session {
    game play;
    fp_grid grid;
    SDL_Renderer *renderer;
    bool is_demo, is_dragging, is_over;
    SDL_Point pressed, pointer;
} session;

/* Hexes are drawn a little tall, so that their rows are as far apart as those of squares. */
static fp_cell_size cell_size(const session *now) {
    return (fp_cell_size){CELL, now->grid == FP_GRID_SQUARE ? CELL : CELL / 0.75};
}

static fp_point centre_of(const session *now, fp_cell cell) {
    return fp_cell_to_point(now->grid, cell_size(now), cell);
}

static void fill_cell(const session *now, fp_point centre, double scale, SDL_Color color) {
    static const fp_point corners[2][6] = {{{0, -4}, {3, -2}, {3, 2}, {0, 4}, {-3, 2}, {-3, -2}},
                                           {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}};
    static const int fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5};
    const bool is_square = now->grid == FP_GRID_SQUARE;
    SDL_Vertex vertices[6];
    for (int i = 0; i < 6; i++) {
        const fp_point corner = corners[is_square][i];
        vertices[i] = (SDL_Vertex){.position = {(float)(centre.x + corner.x * scale * CELL / 6),
                                                (float)(centre.y + corner.y * scale * CELL / 6)},
                                   .color = color};
    }
    SDL_RenderGeometry(now->renderer, NULL, vertices, 6, fan, is_square ? 6 : 12);
}

static void draw_ground(const session *now) {
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const fp_cell cell = {i % WIDTH, i / WIDTH};
        const uint8_t kind = fp_map_get(now->play.map, cell);
        if (kind != FP_FLOOR) {
            fill_cell(now, centre_of(now, cell), 1,
                      kind == MUD ? (SDL_Color){66, 54, 42, 255} : (SDL_Color){104, 112, 128, 255});
        }
    }
    for (const gate *each = now->play.gates; each < now->play.gates + GATES; each++) {
        for (int32_t i = 0; i < each->width * each->height; i++) {
            const fp_cell cell = {each->corner.x + i % each->width,
                                  each->corner.y + i / each->width};
            fill_cell(now, centre_of(now, cell), each->is_shut ? 1 : 0.34,
                      (SDL_Color){each->is_shut || each->timer < 30 ? 220 : 120, 70, 70, 255});
        }
    }
}

/* Each cell is drawn with a bridge to its neighbours, so a large unit looks like one piece. */
static void draw_member(const session *now, size_t id, double scale, SDL_Color color) {
    const fp_member member = fp_crowd_member(now->play.crowd, id);
    const fp_point from = centre_of(now, member.from.cell);
    const fp_point to = centre_of(now, member.to.cell);
    const double behind = 1 - (double)member.ticks_done / member.ticks;
    fp_cell cells[MOST_CELLS];
    const size_t count = fp_unit_cells(game_unit(&now->play, id), member.to, cells, MOST_CELLS);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j <= i; j++) {
            const fp_point a = centre_of(now, cells[i]);
            const fp_point b = centre_of(now, cells[j]);
            if (fp_grid_ring(now->grid, fp_grid_between(now->grid, cells[i], cells[j])) <= 1) {
                fill_cell(now,
                          (fp_point){(a.x + b.x) / 2 + (from.x - to.x) * behind,
                                     (a.y + b.y) / 2 + (from.y - to.y) * behind},
                          scale, color);
            }
        }
    }
}

static SDL_Rect dragged_box(const session *now) {
    SDL_Rect box;
    SDL_EnclosePoints((SDL_Point[]){now->pressed, now->pointer}, 2, NULL, &box);
    return box;
}

static void draw(const session *now) {
    static const SDL_Color colors[SQUADS] = {
        {86, 180, 233, 255}, {240, 160, 48, 255}, {64, 200, 140, 255}, {214, 130, 220, 255}};
    const game *play = &now->play;
    SDL_SetRenderDrawColor(now->renderer, 30, 34, 42, 255);
    SDL_RenderClear(now->renderer);
    draw_ground(now);
    for (size_t id = 0; id < MEMBERS; id++) {
        if (fp_crowd_member(play->crowd, id).state == FP_MEMBER_STUCK) {
            draw_member(now, id, 1, (SDL_Color){255, 40, 40, 255});
        } else if (play->selected[id]) {
            draw_member(now, id, 1, (SDL_Color){255, 255, 255, 255});
        }
        draw_member(now, id, 0.72, colors[id % SQUADS]);
    }
    SDL_SetRenderDrawColor(now->renderer, 255, 255, 255, 255);
    if (now->is_dragging) {
        const SDL_Rect box = dragged_box(now);
        SDL_RenderDrawRect(now->renderer, &box);
    }
    char line[128];
    SDL_snprintf(line, sizeof line, "%3d going   %3d arrived   %3d aside   %3d stuck   %s",
                 game_count(play, FP_MEMBER_GOING), game_count(play, FP_MEMBER_ARRIVED),
                 game_count(play, FP_MEMBER_ASIDE), game_count(play, FP_MEMBER_STUCK),
                 now->is_demo ? "Demo: click to take over" : "");
    SDLTest_DrawString(now->renderer, CELL, HEIGHT * CELL + 12, line);
    SDLTest_DrawString(now->renderer, CELL, HEIGHT * CELL + 28,
                       "Drag, click or 1-4: select   Right click: send   Click a gate: open or "
                       "close   H: hexes or squares   D: demo   Esc: quit");
    SDL_RenderPresent(now->renderer);
}

/* Selects those in the dragged box and any under the pointer, or else works a gate there. */
static void select_or_work_gate(session *now, fp_cell cell) {
    game *play = &now->play;
    const size_t clicked = fp_crowd_member_in(play->crowd, cell, 1, 1);
    const SDL_Rect box = dragged_box(now);
    for (gate *each = play->gates; each < play->gates + GATES; each++) {
        const SDL_Rect cells = {each->corner.x, each->corner.y, each->width, each->height};
        if (clicked == FP_NO_MEMBER && box.w + box.h < CELL &&
            SDL_PointInRect(&(SDL_Point){cell.x, cell.y}, &cells)) {
            each->timer = 0;
            return;
        }
    }
    for (size_t id = 0; id < MEMBERS; id++) {
        const fp_point at = centre_of(now, fp_crowd_member(play->crowd, id).to.cell);
        play->selected[id] =
            id == clicked || SDL_PointInRect(&(SDL_Point){(int)at.x, (int)at.y}, &box);
    }
}

static fp_error handle_button(session *now, const SDL_MouseButtonEvent *event) {
    fp_cell cell = fp_point_to_cell(now->grid, cell_size(now), (fp_point){event->x, event->y});
    cell = (fp_cell){SDL_clamp(cell.x, 0, WIDTH - 1), SDL_clamp(cell.y, 0, HEIGHT - 1)};
    now->is_demo = false;
    now->pointer = (SDL_Point){event->x, event->y};
    if (event->button == SDL_BUTTON_LEFT) {
        now->is_dragging = event->state == SDL_PRESSED;
        if (now->is_dragging) {
            now->pressed = now->pointer;
        } else {
            select_or_work_gate(now, cell);
        }
    }
    const bool sends = event->button == SDL_BUTTON_RIGHT && event->state == SDL_PRESSED;
    return sends ? game_send_selected(&now->play, cell) : FP_OK;
}

static fp_error handle(session *now, const SDL_Event *event) {
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    now->is_over |= event->type == SDL_QUIT || key == SDLK_ESCAPE;
    now->is_demo ^= key == SDLK_d;
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        return handle_button(now, &event->button);
    }
    if (event->type == SDL_MOUSEMOTION) {
        now->pointer = (SDL_Point){event->motion.x, event->motion.y};
    } else if (key >= SDLK_1 && key < SDLK_1 + SQUADS) {
        now->is_demo = false;
        game_select_squad(&now->play, (size_t)(key - SDLK_1));
    } else if (key == SDLK_h) {
        now->grid = now->grid == FP_GRID_SQUARE ? FP_GRID_HEX_ODD_R : FP_GRID_SQUARE;
        game_free(&now->play);
        return game_init(&now->play, now->grid);
    }
    return FP_OK;
}

static fp_error run(session *now) {
    fp_error error = game_init(&now->play, now->grid);
    for (uint64_t ticks = 0; !error && !now->is_over; SDL_Delay(2)) {
        for (SDL_Event event; !error && SDL_PollEvent(&event);) {
            error = handle(now, &event);
        }
        /* A machine that falls more than a few ticks behind plays more slowly. */
        const uint64_t due = SDL_GetTicks64() * TICKS_A_SECOND / 1000;
        for (uint64_t i = 0; !error && i < SDL_min(due - ticks, 6); i++) {
            error = game_tick(&now->play, now->is_demo);
        }
        if (!error && due > ticks) {
            draw(now);
        }
        ticks = due;
    }
    game_free(&now->play);
    return error;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        fprintf(stderr, "%s takes no arguments: its window lists the keys\n", argv[0]);
        return 2;
    }
    session now = {.grid = FP_GRID_SQUARE, .is_demo = true};
    const SDL_Point size = {WIDTH * CELL + CELL / 2, HEIGHT * CELL + 48};
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(size.x, size.y, SDL_WINDOW_RESIZABLE, &window, &now.renderer) !=
            0) {
        fprintf(stderr, "crowd: %s\n", SDL_GetError());
        return 1;
    }
    /* SDL falls back on this driver without a word. */
    const bool has_display = SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0;
    SDL_SetWindowTitle(window, "Crowd");
    SDL_RenderSetLogicalSize(now.renderer, size.x, size.y);
    const fp_error error = has_display ? run(&now) : FP_OK;
    if (error || !has_display) {
        fprintf(stderr, "crowd: %s\n", error ? fp_error_text(error) : "there is no display");
    }
    SDLTest_CleanupTextDrawing();
    SDL_DestroyRenderer(now.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return error || !has_display;
}
