#include "canvas/insets.h"

#include "imports/following.h"
#include "layers/art_layer.h"
#include "layers/figures.h"
#include "search/words/move_words.h"
#include "search/words/narration.h"
#include "state/choices.h"

#include <level/message.h>

#include <level/places.h>
#include <math.h>

enum { MINIMAP_SIDE = 150, MARGIN = 10, RULER_MARGIN = 30, CARD_WIDTH = 210 };

static bool shows_whole_map(const editor *ed, const grid_projection *projection) {
    const cell_box box = map_box(ed->doc.level->map);
    const point first = cell_centre(projection, (fp_cell){0, 0});
    const point last = cell_centre(projection, (fp_cell){box.right, box.bottom});
    return first.x >= 0 && first.y >= 0 && last.x <= ed->camera.width &&
           last.y <= ed->camera.height;
}

static void draw_minimap(app *program, size_t pane, rect box, const grid_projection *small,
                         const grid_projection *projection) {
    const ui *gui = &program->gui;
    const camera *view = &program->ed->camera;
    surface target = gui->target;
    target.clip = rect_overlap(box, target.clip);
    color_cache_draw(&program->caches[pane], &target, small, app_theme(program)->backdrop);
    if (editor_shows_art(program->ed, editor_layers(program->ed))) {
        draw_art(&program->ed->imported.art, &target, small);
    }
    const fp_route *route = editor_route(program->ed);
    if (route != NULL) {
        surface_disc(&target, vertex_of(cell_centre(small, route->start.cell)), 3 * gui->scale,
                     app_theme(program)->start, OPAQUE);
        size_t count = 0;
        const fp_cell *goals = fp_route_goals(route, &count);
        for (size_t i = 0; i < count; i++) {
            surface_disc(&target, vertex_of(cell_centre(small, goals[i])), 3 * gui->scale,
                         app_theme(program)->goal, OPAQUE);
        }
    }
    const point middle = {small->origin.x + view->centre.x * small->pitch.x,
                          small->origin.y + view->centre.y * small->pitch.y};
    const point half = {fmax(2, view->width / 2.0 * small->pitch.x / projection->pitch.x),
                        fmax(2, view->height / 2.0 * small->pitch.y / projection->pitch.y)};
    outline_between(&target, (vertex){middle.x - half.x, middle.y - half.y},
                    (vertex){middle.x + half.x, middle.y + half.y}, 2 * gui->scale,
                    gui->colors.accent);
}

void run_minimap(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_map *map = ed->doc.level->map;
    const grid_projection projection = camera_projection(&ed->camera, fp_map_grid(map));
    const ui_id id = ui_id_named("minimap") + 2 * (ui_id)pane;
    if (shows_whole_map(ed, &projection) && gui->active != id) {
        return;
    }
    const point unit = projection_of_size(projection.grid, 1).pitch;
    const point extent = {fp_map_width(map) * unit.x, fp_map_height(map) * unit.y};
    const double size = lesser(MINIMAP_SIDE, lesser(area.w, area.h) / 3) / fmax(extent.x, extent.y);
    const int width = greater((int)(extent.x * size), 8);
    const int height = greater((int)(extent.y * size), 8);
    const rect frame = {area.x + area.w - MARGIN - width, area.y + area.h - MARGIN - height, width,
                        height};
    const rect box = ui_pixel_rect(gui, frame);
    grid_projection small = {
        .grid = FP_GRID_SQUARE,
        .pitch = {(double)box.w / fp_map_width(map), (double)box.h / fp_map_height(map)}};
    small.origin = (point){box.x + small.pitch.x / 2, box.y + small.pitch.y / 2};
    if (ed->drag.with == NULL && !ed->panning) {
        if (ui_held(gui, id, frame) && gui->event.kind != INPUT_NONE) {
            editor_look_at(program->model,
                           (point){(gui->pointer.x * gui->scale - small.origin.x) / small.pitch.x,
                                   (gui->pointer.y * gui->scale - small.origin.y) / small.pitch.y});
        }
        gui->used |= ui_hovered(gui, frame);
    }
    if (gui->target.pixels != NULL && program->caches[pane].flags != NULL) {
        ui_card(gui, inset(frame, -3, -3));
        draw_minimap(program, pane, box, &small, &projection);
    }
}

void draw_hover_card(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const search_recording *recording = editor_recording(ed, pane);
    if (!ed->hover.on_map || ed->drag.with != NULL || ed->panning) {
        return;
    }
    const past_node past =
        recording_cell_node(recording, ed->hover.cell, pane_moment(ed, pane).step);
    if (past.node.state == FP_NODE_UNSEEN) {
        return;
    }
    const bool closed = past.node.state == FP_NODE_CLOSED;
    fp_message lines[4] = {{""}, {""}, {""}, {""}};
    fp_message_add(&lines[0], "(%s) is %s", pose_text(recording, past.pose).text,
                   closed ? "closed" : "open");
    static const char *const keys[] = {
        "g + h = f:", "Cost so far:", "Estimate to the goal:", "Moves so far:", "g + h = f:"};
    fp_message_add(&lines[1], "%s %s", keys[recording->query.algorithm],
                   sort_key_text(recording, &past.node).text);
    fp_message_add(&lines[2], past.mark.opened == 0 ? "The start" : "Reached from (%s)",
                   pose_text(recording, past.node.parent).text);
    fp_message_add(&lines[2], "%s", arrival_text(recording, &past).text);
    fp_message_add(&lines[3], "Opened at step %u", past.mark.opened);
    if (past.mark.closed != NEVER) {
        fp_message_add(&lines[3], closed ? ", closed at %u" : ", closes at %u", past.mark.closed);
    }
    int width = CARD_WIDTH;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        width = greater(width, ui_text_width(gui, TEXT_BODY, lines[i].text) + 2 * MARGIN);
    }
    rect card = {area.x + RULER_MARGIN, area.y + RULER_MARGIN, width,
                 (int)COUNT_OF(lines) * LINE_HEIGHT + 12};
    if (rect_holds(inset(card, -40, -40), area.x + ed->pointer.x / gui->scale,
                   area.y + ed->pointer.y / gui->scale)) {
        card.y = area.y + area.h - MARGIN - card.h;
    }
    ui_card(gui, card);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ui_text(gui, nth_row(inset(card, MARGIN, 6), LINE_HEIGHT, i),
                i == 0 ? TEXT_BOLD : TEXT_BODY, ALIGN_LEFT, gui->colors.text, lines[i].text);
    }
}
