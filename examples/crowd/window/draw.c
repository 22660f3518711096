#include "window/draw.h"

#include "game/orders.h"

#include <SDL_test_font.h>

static const SDL_Color background = {30, 34, 42, 255};
static const SDL_Color white = {255, 255, 255, 255};
static const SDL_Color squad_colors[SQUAD_COUNT] = {
    {86, 180, 233, 255}, {240, 160, 48, 255}, {64, 200, 140, 255}, {214, 130, 220, 255}};

typedef struct pen {
    SDL_Renderer *renderer;
    fp_grid grid;
} pen;

static void fill_cell(pen with, SDL_FPoint centre, float scale, SDL_Color color) {
    static const int fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5};
    SDL_FPoint corners[6];
    SDL_Vertex vertices[6];
    const int count = cell_corners(with.grid, corners);
    for (int i = 0; i < count; i++) {
        vertices[i] = (SDL_Vertex){
            .position = {centre.x + corners[i].x * scale, centre.y + corners[i].y * scale},
            .color = color};
    }
    SDL_RenderGeometry(with.renderer, NULL, vertices, count, fan, 3 * (count - 2));
}

static void use_color(SDL_Renderer *renderer, SDL_Color color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
}

static void draw_ground(pen with, const world *ground) {
    for (fp_cell cell = {0, 0}; cell.y < MAP_HEIGHT; cell.y++) {
        for (cell.x = 0; cell.x < MAP_WIDTH; cell.x++) {
            const uint8_t terrain = fp_map_get(ground->map, cell);
            if (terrain == FP_WALL || terrain == MUD) {
                fill_cell(with, centre_of(with.grid, cell), 1,
                          terrain == MUD ? (SDL_Color){66, 54, 42, 255}
                                         : (SDL_Color){104, 112, 128, 255});
            }
        }
    }
    for (const gate *each = ground->gates; each < ground->gates + GATE_COUNT; each++) {
        for (int32_t i = 0; i < each->width * each->height; i++) {
            const fp_cell cell = {each->corner.x + i % each->width,
                                  each->corner.y + i / each->width};
            const bool closing = each->timer < FRAMES_A_SECOND / 2;
            fill_cell(with, centre_of(with.grid, cell),
                      !each->open ? 1
                      : closing   ? 0.5F
                                  : 0.34F,
                      each->open && !closing ? (SDL_Color){120, 60, 60, 255}
                                             : (SDL_Color){220, 70, 70, 255});
        }
    }
}

/* The camp is dotted, with a larger mark on the target. */
static void draw_order(pen with, const order *sent, SDL_Color color) {
    kind size = SMALL;
    while (sent->followers[size] == 0) {
        size++;
    }
    for (fp_pose pose = {0}; pose.cell.y < MAP_HEIGHT; pose.cell.y++) {
        for (pose.cell.x = 0; pose.cell.x < MAP_WIDTH; pose.cell.x++) {
            if (is_in_camp(sent, size, pose)) {
                fill_cell(with, centre_of(with.grid, pose.cell), 0.17F, color);
            }
        }
    }
    fill_cell(with, centre_of(with.grid, sent->target), 0.8F, color);
    fill_cell(with, centre_of(with.grid, sent->target), 0.5F, background);
}

/* Draws the footprint part of the way through its step, with its outline moved in by `inset`. */
static void draw_walker(pen with, const game *play, const walker *who, float inset,
                        SDL_Color color) {
    const fp_pose pose = fp_occupant_pose(who->body);
    fp_cell cells[MOST_UNIT_CELLS];
    const size_t count = fp_unit_cells(play->ground.units[who->size], pose, cells, MOST_UNIT_CELLS);
    SDL_FPoint middle = {0, 0};
    for (size_t i = 0; i < count; i++) {
        middle.x += centre_of(with.grid, cells[i]).x / (float)count;
        middle.y += centre_of(with.grid, cells[i]).y / (float)count;
    }
    const SDL_FPoint from = centre_of(with.grid, pose.cell);
    const SDL_FPoint to = centre_of(with.grid, who->next.cell);
    const float done = who->frames_left == 0 ? 0 : 1 - (float)who->frames_left / (float)who->frames;
    const float scale = 1 - 2 * inset / (CELL_PIXELS * ((float)who->size + 1));
    for (size_t i = 0; i < count; i++) {
        const SDL_FPoint centre = centre_of(with.grid, cells[i]);
        /* The cells overlap a little, so that no seam shows. */
        fill_cell(with,
                  (SDL_FPoint){middle.x + (centre.x - middle.x) * scale + (to.x - from.x) * done,
                               middle.y + (centre.y - middle.y) * scale + (to.y - from.y) * done},
                  scale + 0.06F, color);
    }
}

static void draw_status(SDL_Renderer *renderer, const game *play, const player *user) {
    int sent = 0;
    int selected = 0;
    for (const walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        sent += who->sent != NULL;
        selected += who->selected;
    }
    char line[128];
    SDL_snprintf(line, sizeof line, "%3d of %3d arrived   %3d selected   %4d of %d expansions   %s",
                 count_arrived(play), sent, selected, BUDGET - (int)play->budget, BUDGET,
                 user->scripted  ? "Demo: click to take over"
                 : selected == 0 ? "Select some units to send"
                                 : "");
    use_color(renderer, (SDL_Color){14, 16, 20, 255});
    SDL_RenderFillRect(
        renderer, &(SDL_Rect){0, MAP_PIXELS_DOWN, WINDOW_WIDTH, WINDOW_HEIGHT - MAP_PIXELS_DOWN});
    use_color(renderer, white);
    SDLTest_DrawString(renderer, CELL_PIXELS, MAP_PIXELS_DOWN + 12, line);
    SDLTest_DrawString(
        renderer, CELL_PIXELS, MAP_PIXELS_DOWN + 28,
        "Drag, click or 1-4: select   Right click: send   Click a gate: open or close"
        "   H: hexes or squares   D: demo   Esc: quit");
}

void draw_release(void) {
    SDLTest_CleanupTextDrawing();
}

void draw_game(SDL_Renderer *renderer, const game *play, const player *user) {
    const pen with = {renderer, fp_map_grid(play->ground.map)};
    use_color(renderer, background);
    SDL_RenderClear(renderer);
    draw_ground(with, &play->ground);
    bool drawn[ORDER_COUNT] = {false};
    for (const walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        if (who->sent != NULL && !drawn[who->sent - play->orders]) {
            drawn[who->sent - play->orders] = true;
            draw_order(with, who->sent, squad_colors[who->squad]);
        }
    }
    for (const walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        if (who->selected) {
            draw_walker(with, play, who, 1, white);
        }
        draw_walker(with, play, who, who->selected ? 3 : 1.5F, squad_colors[who->squad]);
    }
    use_color(renderer, white);
    if (user->dragging) {
        const SDL_FRect box = dragged_box(user);
        SDL_RenderDrawRectF(renderer, &box);
    }
    draw_status(renderer, play, user);
}
