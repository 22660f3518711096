#include "dialogs/file_dialogs.h"

#include "controls.h"
#include "dialogs/frame.h"
#include "export/picture.h"
#include "files/choosing.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "layers/edge_layer.h"
#include "layers/figures.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/source.h"
#include "update/update.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LABEL_WIDTH = 52,
    CARD_WIDTH = 360,
    CARD_HEIGHT = 116,
    LEFTOVER_HEIGHT = 96,
    PICTURE_WIDTH = 140
};

static const char name_field_id[] = "file name";

static void choose_entry(app *program, size_t index, bool confirms) {
    if (program->ed->dialog.files.entries[index].is_folder) {
        ui_scroll_to(&program->gui, "files", (rect){0}, 0, 0);
    }
    chooser_pick_entry(program->model, index, confirms);
    ui_focus(&program->gui, name_field_id);
}

static void follow_arrows(app *program, rect view) {
    const file_chooser *files = &program->ed->dialog.files;
    const bool down = ui_key(&program->gui, KEY_DOWN);
    if (files->count == 0 || (!down && !ui_key(&program->gui, KEY_UP))) {
        return;
    }
    int32_t at = (int32_t)files->count - 1;
    while (at >= 0 && strcmp(files->entries[at].name, files->name.text) != 0) {
        at--;
    }
    at = clamped(at + (down ? 1 : -1), 0, (int32_t)files->count - 1);
    set_chooser_name(program->model, files->entries[at].name);
    ui_focus(&program->gui, name_field_id);
    ui_scroll_to(&program->gui, "files", view, at * program->gui.row, program->gui.row);
}

static void run_entries(app *program, rect area) {
    ui *gui = &program->gui;
    const file_chooser *files = &program->ed->dialog.files;
    rect view = inset(area, 4, 4);
    view.h -= view.h % gui->row;
    ui_box(gui, area, gui->colors.well);
    if (files->count == 0) {
        ui_text(gui, area, TEXT_BODY, ALIGN_CENTRE, gui->colors.dim,
                "No folders or files of this kind here");
    }
    follow_arrows(program, view);
    rect rest = ui_scroll_begin(gui, "files", view);
    const row_range shown = ui_rows_in_view(gui, rest, gui->row, files->count);
    size_t clicked = SIZE_MAX;
    ui_begin_group(gui);
    for (size_t i = shown.first; i < shown.end; i++) {
        rect row = nth_row(rest, gui->row, i);
        clicked =
            ui_row(gui, row, strcmp(files->entries[i].name, files->name.text) == 0) ? i : clicked;
        ui_draw_icon(gui, cut_left(&row, 30), files->entries[i].is_folder ? ICON_FOLDER : ICON_DOT,
                     gui->colors.dim);
        ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, files->entries[i].name);
    }
    ui_end_group(gui);
    cut_top(&rest, (int)files->count * gui->row);
    ui_scroll_end(gui, "files", view, rest);
    /* The first click of a double click has already entered a folder, so ignore the second. */
    if (clicked != SIZE_MAX && !(gui->event.clicks > 1 && program->entered_folder)) {
        program->entered_folder = files->entries[clicked].is_folder;
        choose_entry(program, clicked, gui->event.clicks > 1);
    }
}

static void run_source_choice(app *program, rect *area) {
    static const char *const labels[] = {"Linked to the map", "A copy of its cells"};
    ui *gui = &program->gui;
    size_t chosen = program->ed->dialog.saves_cells;
    fp_message note = {""};
    fp_message_add(&note,
                   chosen ? "A copy drops the art and the legend, and no longer follows %s."
                          : "Your units, routes and legend are saved. The cells follow %s.",
                   source_name(program->ed));
    if (ui_segments(gui, labelled_row(program, area, "Cells", LABEL_WIDTH), labels, 2, &chosen)) {
        set_saves_cells(program->model, chosen == 1);
    }
    ui_paragraph(gui, area, TEXT_SMALL, gui->colors.dim, note.text);
    cut_top(area, ROW_GAP);
}

static void chooser_dialog(app *program) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const file_chooser *files = &ed->dialog.files;
    const bool opens = files->extension == NULL;
    const bool saves = !opens && strcmp(files->extension, ".json") == 0;
    frame box = list_frame(program,
                           ed->dialog.for_source ? "Choose the linked map"
                           : opens               ? "Open a level"
                           : saves               ? "Save the level"
                                                 : "Export",
                           600, 410);
    rect row = cut_row(gui, &box.body);
    const bool up = ui_button(gui, cut_left(&row, 48), "Up", LOOK_PLAIN);
    cut_left(&row, ROW_GAP);
    const bool home = ui_button(gui, cut_left(&row, 60), "Home", LOOK_PLAIN);
    if (up || home) {
        chooser_go_to(program->model, up ? ".." : "~/");
    }
    if (box.fresh || up || home) {
        ui_focus(gui, name_field_id);
    }
    ui_text(gui, inset(row, 10, 0), TEXT_BODY, ALIGN_LEFT, gui->colors.text, files->folder.text);
    rect foot = cut_bottom(&box.body, gui->row);
    cut_bottom(&box.body, 8);
    fp_filepath name = files->name;
    ui_field(gui, name_field_id, labelled_row(program, &foot, "Name", LABEL_WIDTH), name.text,
             sizeof name.text);
    set_chooser_name(program->model, name.text);
    if (saves && ed->doc.level->source != NULL) {
        rect choice = cut_bottom(&box.body, gui->row + 2 * LINE_HEIGHT + ROW_GAP);
        cut_bottom(&box.body, 8);
        run_source_choice(program, &choice);
    }
    run_entries(program, box.body);
    if (dialog_confirmed(program, &box, opens ? "Open" : saves ? "Save" : "Export")) {
        confirm_chooser(program->model);
        if (ed->dialog.kind == DIALOG_FILE_CHOOSER) {
            ui_focus(gui, name_field_id);
        }
    }
    const bool troubled = files->problem.text[0] != '\0';
    if (troubled || box.buttons.w > 300) {
        ui_text(gui, box.buttons, TEXT_SMALL, ALIGN_LEFT,
                troubled ? gui->colors.bad : gui->colors.dim,
                troubled ? files->problem.text
                : opens  ? "Levels, and maps of Tiled, LDtk, ROS and others"
                         : "Type a name, or a whole path");
    }
}

/* A page cannot choose the folder, so it asks only for the name. */
static void download_dialog(app *program) {
    ui *gui = &program->gui;
    const file_chooser *files = &program->ed->dialog.files;
    const bool has_source =
        program->ed->doc.level->source != NULL && is_level_file(files->extension);
    frame box = dialog_frame(program, "Download", has_source ? 600 : 440, 0);
    if (box.fresh) {
        ui_focus(gui, name_field_id);
    }
    fp_filepath name = files->name;
    ui_field(gui, name_field_id, labelled_row(program, &box.body, "Name", LABEL_WIDTH), name.text,
             sizeof name.text);
    set_chooser_name(program->model, name.text);
    if (has_source) {
        run_source_choice(program, &box.body);
    }
    ui_paragraph(gui, &box.body, TEXT_SMALL, gui->colors.bad, files->problem.text);
    cut_top(&box.body, ROW_GAP);
    if (dialog_confirmed(program, &box, "Download")) {
        confirm_chooser(program->model);
    }
}

void file_chooser_dialog(app *program) {
    (program->ed->host.page != NULL ? download_dialog : chooser_dialog)(program);
}

static void load_samples(app *program) {
    file_chooser folder = {.extension = ".json"};
    fp_filepath levels;
    fp_filepath_join(&levels, program->ed->host.data_folder, "levels");
    if (!file_chooser_enter(&folder, levels.text)) {
        editor_complain(program->model, "%s", folder.problem.text);
    }
    for (size_t i = 0; i < folder.count && program->sample_count < MAX_SAMPLES; i++) {
        sample *added = &program->samples[program->sample_count];
        fp_filepath_join(&added->path, levels.text, folder.entries[i].name);
        if (fp_level_load(added->path.text, NULL, &added->level, &added->description)) {
            added->description = fp_level_description(added->level);
            program->sample_count++;
        }
    }
    file_chooser_free(&folder);
}

static void draw_route(const surface *target, const grid_projection *projection,
                       const theme *colors, const fp_level *level) {
    const fp_route *route = &level->routes[0];
    const fp_unit_def unit = fp_level_unit_def(level, route->unit);
    const point start = cell_centre(projection, route->start.cell);
    draw_footprint(target, projection, &unit.shape, start,
                   shape_heading(&unit, route->start.heading),
                   (figure_style){colors->start, OPAQUE, 1});
    if (unit.facing.enabled) {
        draw_heading_handle(target, projection->grid,
                            heading_handle_place(projection, &unit, start, route->start.heading),
                            route->start.heading, fmax(projection->size * 0.6, 3), colors->start);
    }
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        surface_disc(target, vertex_of(cell_centre(projection, goals[i])),
                     fmax(projection->size, 5) * 0.6, colors->goal, OPAQUE);
    }
}

static void draw_picture(app *program, rect area, const fp_level *level, bool with_places) {
    const ui *gui = &program->gui;
    const theme *colors = app_theme(program);
    const rect box = ui_pixel_rect(gui, area);
    if (rect_is_empty(rect_overlap(box, gui->target.clip))) {
        return;
    }
    camera view = {.width = box.w, .height = box.h};
    camera_fit(&view, level->map);
    grid_projection projection = camera_projection(&view, fp_map_grid(level->map));
    projection.origin = (point){projection.origin.x + box.x, projection.origin.y + box.y};
    for (int32_t y = 0; y < fp_map_height(level->map); y++) {
        for (int32_t x = 0; x < fp_map_width(level->map); x++) {
            const rgb color =
                raised_color(kind_color(colors, level, fp_map_get(level->map, (fp_cell){x, y})),
                             fp_map_height_at(level->map, (fp_cell){x, y}));
            fill_cell(&gui->target, &projection, cell_centre(&projection, (fp_cell){x, y}), -0.5,
                      color, OPAQUE);
        }
    }
    const fp_unit_def unit =
        fp_level_unit_def(level, level->route_count > 0 ? level->routes[0].unit : 0);
    const edge_inks inks = edge_inks_of(colors, level, false);
    draw_edge_picture(&(edge_picture){&gui->target, &projection, level->map, map_box(level->map),
                                      &unit, &inks, fmin(projection.size / 4, 1.5 * gui->scale),
                                      false});
    for (size_t i = 0; with_places && i < level->link_count; i++) {
        draw_arch(&gui->target, &projection, level->links[i].from, level->links[i].to,
                  (arch_style){colors->link, 1.5 * gui->scale, 0, false});
    }
    if (with_places && level->route_count > 0) {
        draw_route(&gui->target, &projection, colors, level);
    }
}

static bool run_card(app *program, rect area, const sample *shown) {
    ui *gui = &program->gui;
    const bool clicked = ui_row(gui, area, false);
    area = inset(area, 6, 6);
    draw_picture(program, cut_left(&area, lesser(PICTURE_WIDTH, area.w * 2 / 5 - 16)), shown->level,
                 true);
    cut_left(&area, 10);
    const rect clip = gui->clip;
    ui_set_clip(gui, rect_overlap(clip, inset(area, 0, -4)));
    ui_text(gui, cut_top(&area, LINE_HEIGHT), TEXT_BOLD, ALIGN_LEFT, gui->colors.text,
            shown->level->name);
    ui_paragraph(gui, &area, TEXT_SMALL, gui->colors.dim, shown->description.text);
    ui_set_clip(gui, clip);
    return clicked;
}

void gallery_dialog(app *program) {
    ui *gui = &program->gui;
    frame box = list_frame(program, "Sample levels", 3 * CARD_WIDTH + 60, 5 * CARD_HEIGHT);
    if (box.fresh && program->sample_count == 0) {
        load_samples(program);
    }
    const size_t columns = (size_t)greater(box.body.w / CARD_WIDTH, 1);
    const sample *chosen = NULL;
    rect rest = ui_scroll_begin(gui, "gallery", box.body);
    rect row = {0};
    ui_begin_group(gui);
    for (size_t i = 0; i < program->sample_count; i++) {
        row = i % columns == 0 ? cut_top(&rest, CARD_HEIGHT) : row;
        if (i == 0 && box.fresh) {
            gui->keyboard.focus = ui_stop_id(gui, column_of(row, 0, columns));
        }
        if (run_card(program, column_of(row, i % columns, columns), &program->samples[i])) {
            chosen = &program->samples[i];
        }
    }
    ui_end_group(gui);
    ui_scroll_end(gui, "gallery", box.body, rest);
    if (dialog_button(program, &box, "Cancel", KEY_ESCAPE)) {
        editor_close_dialog(program->model);
    }
    if (chosen != NULL) {
        request_open(program->model, INTENT_SAMPLE, chosen->path.text);
    }
}

static void draw_leftover(app *program, rect area, const leftover *shown) {
    ui *gui = &program->gui;
    const rect picture = cut_left(&area, lesser(PICTURE_WIDTH, area.w / 3));
    const fp_level *level = shown->preview;
    short_text size = {"The copy cannot be read"};
    if (level != NULL) {
        const bool is_whole =
            fp_map_width(level->map) == shown->width && fp_map_height(level->map) == shown->height;
        draw_picture(program, picture, level, is_whole);
        snprintf(size.text, sizeof size.text, "%d × %d cells", shown->width, shown->height);
    }
    const time_t seconds = (time_t)(shown->written_ns / 1000000000);
    const struct tm *local = localtime(&seconds);
    short_text when = {""};
    if (local == NULL ||
        strftime(when.text, sizeof when.text, "Changed %d %b %Y at %H:%M", local) == 0) {
        when.text[0] = '\0';
    }
    area = inset(area, 12, (area.h - 4 * LINE_HEIGHT) / 2);
    ui_text(gui, cut_top(&area, LINE_HEIGHT), TEXT_BOLD, ALIGN_LEFT, gui->colors.text,
            shown->origin.title.text);
    ui_text(gui, cut_top(&area, LINE_HEIGHT), TEXT_BODY, ALIGN_LEFT, gui->colors.text, when.text);
    ui_text(gui, cut_top(&area, LINE_HEIGHT), TEXT_SMALL, ALIGN_LEFT,
            level != NULL ? gui->colors.dim : gui->colors.bad, size.text);
    if (program->ed->host.page == NULL) {
        ui_text(gui, cut_top(&area, LINE_HEIGHT), TEXT_SMALL, ALIGN_LEFT, gui->colors.dim,
                shown->origin.path.text);
    }
}

void recovery_dialog(app *program) {
    static const char list[] = "leftovers";
    ui *gui = &program->gui;
    const leftover *all = program->ed->recovery.leftovers;
    const int32_t count = (int32_t)program->ed->recovery.leftover_count;
    frame box =
        list_frame(program, "Recover unsaved work", 520, lesser(count, 5) * LEFTOVER_HEIGHT);
    int32_t *chosen = &program->form.leftover;
    const int32_t step = ui_key(gui, KEY_DOWN) - ui_key(gui, KEY_UP);
    *chosen = clamped(*chosen + step, 0, count - 1);
    if (step != 0 || box.fresh) {
        ui_scroll_to(gui, list, box.body, *chosen * LEFTOVER_HEIGHT, LEFTOVER_HEIGHT);
    }
    bool recovers = false;
    rect rest = ui_scroll_begin(gui, list, box.body);
    ui_begin_group(gui);
    for (int32_t i = 0; i < count; i++) {
        const rect row = cut_top(&rest, LEFTOVER_HEIGHT);
        if (ui_row(gui, row, i == *chosen)) {
            recovers = gui->event.clicks > 1;
            *chosen = i;
        }
        draw_leftover(program, inset(row, 6, 6), &all[i]);
    }
    ui_end_group(gui);
    ui_scroll_end(gui, list, box.body, rest);
    recovers |= dialog_button(program, &box, "Recover", KEY_ENTER);
    if (dialog_button(program, &box, "Later", KEY_ESCAPE)) {
        editor_close_dialog(program->model);
    }
    const rect discard = cut_left(&box.buttons, button_width(gui, "Discard…"));
    if (ui_button(gui, discard, "Discard…", LOOK_PLAIN) || ui_key(gui, KEY_DELETE)) {
        request_discard(program->model, &all[*chosen]);
    } else if (recovers) {
        request_recovery(program->model, all[*chosen].folder.text);
    }
}

enum { PICTURE_DIALOG_WIDTH = 470, LAYER_COLUMNS = 3, NOTE_HEIGHT = 2 * LINE_HEIGHT + ROW_GAP };

/* The rulers have a check box of their own. */
static bool offers_layer(const editor *ed, map_layer layer) {
    return layer != LAYER_COORDINATES && layer != LAYER_ALONE && layer_suits_view(ed, layer) &&
           (layer > LAYER_WALLS || source_map_has_art(&ed->imported, ed->doc.level->map));
}

static int layer_rows(const editor *ed) {
    int count = 0;
    for (map_layer layer = 0; layer < LAYER_COUNT; layer++) {
        count += offers_layer(ed, layer);
    }
    return (count + LAYER_COLUMNS - 1) / LAYER_COLUMNS;
}

static bool either(app *program, rect *area, const char *label, const char *no, const char *yes,
                   bool now) {
    const char *const labels[] = {no, yes};
    size_t chosen = now;
    ui_segments(&program->gui, labelled_row(program, area, label, FORM_LABEL), labels, 2, &chosen);
    return chosen == 1;
}

static void check(app *program, rect area, const char *label, bool *on) {
    *on ^= ui_checkbox(&program->gui, area, label, *on);
}

static void between_fields(app *program, rect area, const char *word) {
    ui_text(&program->gui, area, TEXT_BODY, ALIGN_CENTRE, program->gui.colors.dim, word);
}

/* In what is left of the row or, if that is too short, under it. */
static void hint(app *program, rect *area, rect row, const char *text) {
    ui *gui = &program->gui;
    cut_left(&row, 8);
    if (ui_text_width(gui, TEXT_BODY, text) > row.w) {
        row = cut_top(area, LINE_HEIGHT);
        cut_top(area, ROW_GAP);
        cut_left(&row, FORM_LABEL);
    }
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.dim, text);
}

/* An empty field stands for 0. */
static double optional_number(app *program, const char *name, rect area, number_range range,
                              double now) {
    double value = now > 0 ? now : -1;
    range.blank = true;
    return number_field(program, name, area, range, &value) ? (value > 0 ? value : 0) : now;
}

static void run_size(app *program, rect *area, picture_options *form) {
    const number_range range = {
        .least = LEAST_PICTURE_SIDE, .most = MOST_PICTURE_SIDE, .whole = true};
    rect row = labelled_row(program, area, "Size", FORM_LABEL);
    form->width =
        (int32_t)optional_number(program, "The width", cut_left(&row, 64), range, form->width);
    between_fields(program, cut_left(&row, 26), "×");
    form->height =
        (int32_t)optional_number(program, "The height", cut_left(&row, 64), range, form->height);
    hint(program, area, row, "pixels; empty suits the map");
}

static void run_contents(app *program, rect *area, picture_options *form) {
    form->keeps_camera =
        either(program, area, "Shows", "The whole map", "The part in view", form->keeps_camera);
    const size_t columns = area->w < PICTURE_DIALOG_WIDTH ? 2 : LAYER_COLUMNS;
    rect row = labelled_row(program, area, "Round the map", FORM_LABEL);
    check(program, column_of(row, 0, columns), "Rulers", &form->rulers);
    check(program, column_of(row, 1, columns), "Colour key", &form->color_key);
    /* A picture whose size is left open is cropped anyway. */
    if (form->width > 0 && form->height > 0) {
        row =
            columns > 2 ? column_of(row, 2, columns) : labelled_row(program, area, "", FORM_LABEL);
        check(program, row, "Crop", &form->crops);
        ui_tip(&program->gui, row, "Leaves out the empty space beside the map");
    }
    size_t place = 0;
    for (map_layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!offers_layer(program->ed, layer)) {
            continue;
        }
        if (place % columns == 0) {
            row = labelled_row(program, area, place == 0 ? "Layers" : "", FORM_LABEL);
        }
        const rect box = column_of(row, place++ % columns, columns);
        bool on = has_layer(form->layers, layer);
        check(program, box, layer_at(layer)->label, &on);
        ui_tip(&program->gui, box, layer_at(layer)->tip);
        form->layers = with_layer(form->layers, layer, on);
    }
}

static void run_last_step(app *program, rect *area, rect row, picture_options *form) {
    const number_range range = {.least = 0, .most = INT32_MAX, .whole = true, .blank = true};
    double last = form->has_last_step ? form->last_step : -1;
    if (number_field(program, "The last step", cut_left(&row, 64), range, &last)) {
        form->has_last_step = last >= 0;
        form->last_step = last >= 0 ? (int32_t)last : 0;
    }
    fp_message text = {""};
    fp_message_add(&text, "empty for the end, %u", playback_total(program->ed));
    hint(program, area, row, text.text);
}

static void run_timing(app *program, rect *area, picture_options *form) {
    const number_range range = {.least = LEAST_STEPS_A_SECOND, .most = MOST_STEPS_A_SECOND};
    rect row = labelled_row(program, area, "Steps", FORM_LABEL);
    integer_field(program, "The first step", cut_left(&row, 64), 0, INT32_MAX, &form->first_step);
    between_fields(program, cut_left(&row, 32), "to");
    run_last_step(program, area, row, form);
    row = labelled_row(program, area, "Steps a second", FORM_LABEL);
    form->speed = optional_number(program, "The speed", cut_left(&row, 64), range, form->speed);
    hint(program, area, row, "empty for about five seconds in all");
    check(program, labelled_row(program, area, "", FORM_LABEL), "A frame for every step",
          &form->every_step);
}

/* What will be written, or why nothing can be. */
static bool run_note(app *program, rect *area, const picture_options *form) {
    ui *gui = &program->gui;
    fp_message note = {""};
    const bool possible = picture_describe(program, form, &note);
    note.text[0] = (char)toupper((unsigned char)note.text[0]);
    fp_message_add(&note, ".");
    cut_top(area, ROW_GAP);
    ui_paragraph(gui, area, TEXT_BODY, possible ? gui->colors.dim : gui->colors.bad, note.text);
    cut_top(area, ROW_GAP);
    return possible;
}

void picture_dialog(app *program) {
    static const char *const titles[] = {"Export a picture", "Export an animation",
                                         "Export a worksheet", "Export a worksheet"};
    const int rows[] = {4 + layer_rows(program->ed), 6 + layer_rows(program->ed), 4, 4};
    const picture_kind kind = program->ed->picture.kind;
    picture_options *form = &program->form.picture;
    frame box = dialog_frame(program, titles[kind], PICTURE_DIALOG_WIDTH,
                             rows[kind] * FORM_ROW + NOTE_HEIGHT);
    if (box.fresh) {
        *form = program->ed->picture;
    }
    if (is_sheet(kind)) {
        form->kind = either(program, &box.body, "Page", "To fill in", "The answer",
                            form->kind == PICTURE_ANSWER)
                         ? PICTURE_ANSWER
                         : PICTURE_WORKSHEET;
        run_last_step(program, &box.body,
                      labelled_row(program, &box.body, "Up to step", FORM_LABEL), form);
    }
    if (kind != PICTURE_ANIMATION) {
        form->as_svg =
            either(program, &box.body, "Format", "PNG", "SVG (stays sharp)", form->as_svg);
    }
    run_size(program, &box.body, form);
    if (!is_sheet(kind)) {
        run_contents(program, &box.body, form);
    }
    if (kind == PICTURE_ANIMATION) {
        run_timing(program, &box.body, form);
    }
    const bool possible = run_note(program, &box.body, form);
    if (dialog_confirmed(program, &box, "Export…") && possible) {
        choose_picture_file(program->model, form);
    }
}
