/* The panes: the pointer goes to the model, and the scene is drawn. */
#include "parts.h"

#include "clock.h"

#include <string.h>

/* How long a frame may spend colouring cells that have changed: less while something moves. */
static double coloring_seconds(const editor *ed) {
    return ed->play.playing || ed->drag.with != NULL || ed->panning ? 0.003 : 0.012;
}

void draw_caption(app *program, size_t pane, rect area, bool marked) {
    ui *gui = &program->gui;
    fp_message outcome = search_outcome(program->ed, pane);
    ui_fill(gui, area, gui->colors.control);
    if (marked) {
        ui_fill(gui, (rect){area.x, area.y + area.h - 2, area.w, 2}, gui->colors.accent);
    }
    area = inset(area, 10, 0);
    const fp_message title = search_title(program->ed, pane);
    /* In a narrow pane the count of expansions gives way: the panel has it too. */
    if (ui_text_width(gui, TEXT_BOLD, title.text) + ui_text_width(gui, TEXT_BODY, outcome.text) +
            10 >
        area.w) {
        outcome.text[strcspn(outcome.text, ",")] = '\0';
    }
    const int width = lesser(ui_text_width(gui, TEXT_BODY, outcome.text) + 10, area.w * 2 / 3);
    ui_text(gui, cut_right(&area, width), TEXT_BODY, ALIGN_RIGHT, gui->colors.text, outcome.text);
    ui_text(gui, area, TEXT_BOLD, ALIGN_LEFT, gui->colors.text, title.text);
}

scene draw_pane(app *program, size_t pane, rect pixels, double deadline) {
    ui *gui = &program->gui;
    scene view = {.ed = program->ed,
                  .pane = pane,
                  .colors = app_theme(program),
                  .letters = gui->letters,
                  .target = &gui->target,
                  .scale = gui->scale,
                  .colored = &program->sheets[pane]};
    const sheet_source before = view.colored->source;
    program->incomplete |= !scene_draw(&view, pixels, deadline);
    /* The legend was drawn before this, with the range that the overlay had then. */
    program->incomplete |= before.highest != view.colored->source.highest ||
                           before.lowest != view.colored->source.lowest;
    return view;
}

/* A drag stays with the pane in which it began, wherever the pointer goes. */
static void follow_pointer(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
    input event = gui->event;
    const bool held = ed->drag.with != NULL || ed->panning;
    if (event.kind < INPUT_MOVE || event.kind > INPUT_LEAVE ||
        (held && pane != program->held_pane)) {
        return;
    }
    const bool over = !gui->used && ui_hovered(gui, area);
    if (!held && !over) {
        ed->hover.on_map &= ed->hover.pane != pane;
        return;
    }
    program->held_pane = pane;
    event.x = gui->pointer.x * gui->scale - program->panes[pane].x;
    event.y = gui->pointer.y * gui->scale - program->panes[pane].y;
    editor_point(ed, pane, &event);
    gui->used = true;
}

static void run_pane(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
    ui_set_clip(gui, area);
    if (gui->target.pixels == NULL) {
        run_minimap(program, pane, area);
        follow_pointer(program, pane, area);
        return;
    }
    const double deadline = clock_seconds() + coloring_seconds(ed) / (double)ed->pane_count;
    const scene view = draw_pane(program, pane, program->panes[pane], deadline);
    draw_pointer(&view);
    if (program->has_link && pane == ed->active_pane) {
        const point centre = cell_centre(&view.lens, program->link.cell);
        if (view.lens.size < SHAPE_ZOOM) {
            surface_disc(view.target, vertex_of(centre), 7 * gui->scale, gui->colors.accent, 200);
        }
        draw_pose(&view, program->link,
                  (figure_style){gui->colors.accent, 70, line_width(&view, 0.1, 2)});
    }
    run_minimap(program, pane, area);
    draw_hover_card(program, pane, area);
}

void run_canvas(app *program, rect area) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
    const size_t count = ed->pane_count;
    for (size_t pane = 0; pane < count; pane++) {
        rect part = column_of(area, pane, count);
        ui_set_clip(gui, area);
        ui_fill(gui, (rect){part.x + part.w, part.y, ROW_GAP, part.h}, gui->colors.panel);
        if (count > 1) {
            const rect caption = cut_top(&part, CAPTION_HEIGHT);
            draw_caption(program, pane, caption, pane == ed->active_pane);
            ed->active_pane = ui_clicked(gui, caption) ? pane : ed->active_pane;
        }
        program->panes[pane] = ui_pixel_rect(gui, part);
        ed->view.width = greater(program->panes[0].w, 1);
        ed->view.height = greater(program->panes[0].h, 1);
        if (ed->view.fitted) {
            camera_fit(&ed->view, ed->doc.level->map);
        }
        run_pane(program, pane, part);
    }
    ui_set_clip(gui, gui->window);
}
