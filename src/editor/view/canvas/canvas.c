#include "canvas/canvas.h"

#include "canvas/color_key.h"
#include "canvas/comparison.h"
#include "controls.h"
#include "edits/panes.h"
#include "layers/cell_layer.h"
#include "layers/figures.h"
#include "layers/layers.h"
#include "search/narration.h"
#include "search/variants.h"
#include "state/interaction.h"
#include "state/state.h"
#include "tools/pointer.h"
#include "update/source.h"

#include <footpath/algorithm.h>
#include <level/message.h>
#include <level/route.h>
#include <platform/process.h>

#include <math.h>

/* What floats over a pane: the minimap, and the card about the cell under the pointer. */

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
        draw_art(&program->ed->imported.art, &target, small,
                 program->caches[pane].source.shading->value != NULL);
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

static void run_minimap(app *program, size_t pane, rect area) {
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
    const int width = finger_size(gui, greater((int)(extent.x * size), 8));
    const int height = finger_size(gui, greater((int)(extent.y * size), 8));
    const rect frame = {area.x + area.w - MARGIN - width, area.y + area.h - MARGIN - height, width,
                        height};
    const rect box = ui_pixel_rect(gui, frame);
    grid_projection small = {
        .grid = FP_GRID_SQUARE,
        .pitch = {(double)box.w / fp_map_width(map), (double)box.h / fp_map_height(map)}};
    small.origin = (point){box.x + small.pitch.x / 2, box.y + small.pitch.y / 2};
    if (ed->drag.with == NULL && !ed->panning) {
        if (ui_dragged(gui, id, frame) && gui->event.kind != INPUT_NONE) {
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

static void draw_hover_card(app *program, size_t pane, rect area) {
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
    const search_recording *half =
        recording_cell_half(recording, ed->hover.cell, pane_moment(ed, pane).step);
    fp_message lines[4] = {{""}, {""}, {""}, {""}};
    fp_message_add(&lines[0], "(%s) is %s", pose_text(recording, past.pose).text,
                   closed ? "closed" : "open");
    if (recording_backward(recording) != NULL) {
        fp_message_add(&lines[0], ", from %s", half_origin(half));
    }
    static const char *const keys[] = {[FP_SORT_BY_SUM] = "g + h = f:",
                                       [FP_SORT_BY_COST] = "Cost so far:",
                                       [FP_SORT_BY_ESTIMATE] = "Estimate to the goal:",
                                       [FP_SORT_BY_MOVES] = "Moves so far:"};
    fp_message_add(&lines[1], "%s %s",
                   keys[fp_algorithm_describe(recording->query.algorithm)->sorts_by],
                   sort_key_text(recording, &past.node).text);
    fp_message_add(&lines[2],
                   past.mark.opened == 0 ? (half->is_backward ? "It arrives" : "The start")
                   : half->is_backward   ? "Goes on to (%s)"
                                         : "Reached from (%s)",
                   pose_text(recording, past.node.parent).text);
    fp_message_add(&lines[2], "%s", arrival_text(half, &past).text);
    fp_message_add(&lines[3], "Opened at step %u", past.mark.opened);
    if (past.mark.closed != NEVER) {
        fp_message_add(&lines[3], closed ? ", closed at %u" : ", closes at %u", past.mark.closed);
    }
    int width = CARD_WIDTH;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        width = greater(width, ui_text_width(gui, TEXT_BODY, lines[i].text) + 2 * MARGIN);
    }
    width = lesser(width, area.w - MARGIN);
    rect card = {area.x + lesser(RULER_MARGIN, (area.w - width) / 2), area.y + RULER_MARGIN, width,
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

/* The panes. */

/* The other tabs are about results, so they show the end whatever step Watch is at. */
static playback shown_playback(const editor *ed) {
    const playback end = {
        .at_end = true, .travelling = ed->play.travelling, .travel = ed->play.travel};
    return ed->tab != TAB_WATCH ? end : ed->play;
}

static size_t shown_panes(const editor *ed) {
    return ed->tab != TAB_WATCH ? 1 : ed->pane_count;
}

static bool is_moving(const editor *ed) {
    return ed->play.playing || ed->drag.with != NULL || ed->panning;
}

/* How long a frame may spend colouring cells that have changed: less while something moves. */
static double coloring_seconds(const editor *ed) {
    return is_moving(ed) ? 0.0005 : 0.012;
}

static void draw_pane(app *program, size_t pane, rect pixels, double deadline) {
    const editor *ed = program->ed;
    const color_source before = program->caches[pane].source;
    const playback play = shown_playback(ed);
    scene view = {
        .ed = ed,
        .pane = pane,
        .camera = &ed->camera,
        .play = &play,
        .layers = editor_layers(ed),
        .pointed_pose =
            program->has_pointed_pose && pane == ed->active_pane ? &program->pointed_pose : NULL,
        .pointed_entry = program->pointed_entry,
        .follows_pointer = true,
        .is_moving = is_moving(ed),
        .density = program->density,
        .colors = app_theme(program),
        .letters = program->gui.letters,
        .target = &program->gui.target,
        .scale = program->gui.scale,
        .least_text = program->gui.touch ? ui_lettering(&program->gui, TEXT_SMALL).size : 0,
        .cache = &program->caches[pane]};
    if (!scene_draw(&view, pixels, deadline)) {
        editor_report_out_of_memory(program->model);
    }
    /* The colour key was drawn before this, with the range that the shading had then. */
    program->incomplete |=
        view.cache->stale_count > 0 || before.highest != view.cache->source.highest ||
        before.lowest != view.cache->source.lowest || before.shading != view.cache->source.shading;
}

/* A drag goes to the pane in which it began, wherever the pointer goes. */
static void follow_pointer(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    input event = gui->event;
    const bool held = ed->drag.with != NULL || ed->panning;
    if (event.kind < INPUT_MOVE || event.kind > INPUT_LEAVE ||
        (held && pane != program->held_pane)) {
        return;
    }
    const bool over = !gui->used && ui_hovered(gui, area);
    /* A swipe that began on a panel is not the map's when it gets there. */
    if (!held && (!over || (gui->swiping && event.kind != INPUT_PRESS))) {
        editor_leave_pane(program->model, pane);
        return;
    }
    program->held_pane = pane;
    event.x = gui->pointer.x * gui->scale - program->panes[pane].x;
    event.y = gui->pointer.y * gui->scale - program->panes[pane].y;
    if (event.kind == INPUT_PRESS) {
        cursor_hide(program->model);
    }
    editor_point(program->model, pane, &event);
    gui->used = true;
}

static void run_pane(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const rect pixels = ui_pixel_rect(gui, area);
    program->panes[pane] =
        area_within_rulers(ed->doc.level->map, editor_layers(ed), gui->scale, pixels);
    editor_set_viewport(program->model, program->panes[0].w, program->panes[0].h,
                        (pixel_scale){program->density, gui->scale});
    ui_set_clip(gui, area);
    if (gui->target.pixels == NULL) {
        run_minimap(program, pane, area);
        follow_pointer(program, pane, area);
        return;
    }
    draw_pane(program, pane, pixels,
              fp_clock_seconds() + coloring_seconds(ed) / (double)shown_panes(ed));
    run_minimap(program, pane, area);
    if (ed->tab == TAB_WATCH && !ed->predict.on && !ed->presenting && pane == ed->hover.pane) {
        draw_hover_card(program, pane, area);
    }
}

/* Returns whether the user has closed the pane. */
static bool run_caption(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    bool closed = false;
    if (pane > 0 && !ed->presenting && (!gui->touch || area.w >= 5 * FINGER_SIZE)) {
        const rect button = cut_right(&area, area.h);
        ui_fill(gui, button, gui->colors.control);
        closed = ui_icon_button(gui, button, ICON_CLOSE, LOOK_QUIET);
        ui_tip(gui, button, "Stop comparing this search");
    }
    draw_caption(gui, ed, &ed->play, pane, area, pane == ed->active_pane);
    if (ed->presenting ? ui_pressed(gui, area) : ui_clicked(gui, area)) {
        editor_choose_pane(program->model, pane);
    }
    return closed;
}

bool has_room_for_table(const app *program) {
    const rect window = program->gui.window;
    return !program->compact || program->ed->presenting || lesser(window.w, window.h) >= 600;
}

void run_canvas(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const size_t count = shown_panes(ed);
    size_t closed = 0;
    if (count > 1) {
        if (has_room_for_table(program)) {
            draw_comparison(gui, ed, cut_bottom(&area, comparison_height(ed)));
        }
        ui_fill(gui, area, gui->colors.panel);
    }
    for (size_t pane = 0; pane < count; pane++) {
        rect part = roomiest_pane_area(area, pane, count, ed->doc.level->map);
        ui_set_clip(gui, area);
        if (count > 1 &&
            run_caption(program, pane, cut_top(&part, finger_size(gui, CAPTION_HEIGHT)))) {
            closed = pane;
        }
        run_pane(program, pane, part);
    }
    if (closed > 0) {
        remove_pane(program->model, closed);
    }
    ui_set_clip(gui, gui->window);
}

/* The colour key. */

enum { KEY_SIDE = 14, KEY_PADDING = 3 };

/* With `area.h` 0 it only measures. */
static int lay_out_key(app *program, rect area) {
    const editor *ed = program->ed;
    const playback play = shown_playback(ed);
    const search_moment moment = moment_at(ed, &play, ed->active_pane);
    const color_source *source = &program->caches[ed->active_pane].source;
    if (area.h > 0) {
        draw_color_key(&program->gui, app_theme(program), ed, moment, editor_layers(ed), source,
                       area);
    }
    return color_key_height(&program->gui, app_theme(program), ed, moment, editor_layers(ed),
                            source, area.w);
}

void run_color_key(app *program, rect *panel, int least_rows) {
    const int height = lay_out_key(program, (rect){.w = panel->w - 2 * KEY_SIDE});
    const rect foot =
        cut_bottom(panel, greater(height, least_rows * COLOR_KEY_ROW) + 2 * KEY_PADDING);
    ui_fill(&program->gui, foot, program->gui.colors.panel);
    lay_out_key(program, inset(foot, KEY_SIDE, KEY_PADDING));
}

rect begin_keyed_panel(app *program, const char *name, rect *area) {
    if (!program->compact) {
        run_color_key(program, area, 0);
    }
    return begin_panel(program, name, area);
}

void end_keyed_panel(app *program, const char *name, rect view, rect rest) {
    if (program->compact) {
        cut_top(&rest, ROW_GAP);
        cut_top(&rest, lay_out_key(program, rest) + ROW_GAP);
    }
    ui_scroll_end(&program->gui, name, view, rest);
}
