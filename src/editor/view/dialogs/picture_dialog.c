#include "dialogs/picture_dialog.h"

#include "controls.h"
#include "dialogs/frame.h"
#include "export/picture.h"
#include "files/choosing.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/update.h"

#include <level/message.h>

#include <ctype.h>

enum { WIDTH = 470, LAYER_COLUMNS = 3, NOTE_HEIGHT = 2 * LINE_HEIGHT + ROW_GAP };

/* The rulers have a check box of their own. */
static bool offers_layer(const editor *ed, map_layer layer) {
    return layer != LAYER_COORDINATES &&
           (layer > LAYER_WALLS || imported_map_has_art(&ed->imported, ed->doc.level->map));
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

static void hint(app *program, rect area, const char *text) {
    ui_text(&program->gui, inset(area, 8, 0), TEXT_BODY, ALIGN_LEFT, program->gui.colors.dim, text);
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
    hint(program, cut_left(&row, 26), "×");
    form->height =
        (int32_t)optional_number(program, "The height", cut_left(&row, 64), range, form->height);
    hint(program, row, "pixels; empty suits the map");
}

static void run_contents(app *program, rect *area, picture_options *form) {
    form->keeps_camera =
        either(program, area, "Shows", "The whole map", "The part in view", form->keeps_camera);
    rect row = labelled_row(program, area, "Round the map", FORM_LABEL);
    check(program, column_of(row, 0, LAYER_COLUMNS), "Rulers", &form->rulers);
    check(program, column_of(row, 1, LAYER_COLUMNS), "Colour key", &form->color_key);
    /* A picture whose size is left open is cropped anyway. */
    if (form->width > 0 && form->height > 0) {
        check(program, column_of(row, 2, LAYER_COLUMNS), "Crop", &form->crops);
        ui_tip(&program->gui, column_of(row, 2, LAYER_COLUMNS),
               "Leaves out the empty space beside the map");
    }
    size_t place = 0;
    for (map_layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!offers_layer(program->ed, layer)) {
            continue;
        }
        if (place % LAYER_COLUMNS == 0) {
            row = labelled_row(program, area, place == 0 ? "Layers" : "", FORM_LABEL);
        }
        const rect box = column_of(row, place++ % LAYER_COLUMNS, LAYER_COLUMNS);
        bool on = has_layer(form->layers, layer);
        check(program, box, layer_at(layer)->label, &on);
        ui_tip(&program->gui, box, layer_at(layer)->tip);
        form->layers = with_layer(form->layers, layer, on);
    }
}

static void run_last_step(app *program, rect row, picture_options *form) {
    const number_range range = {.least = 0, .most = INT32_MAX, .whole = true, .blank = true};
    double last = form->has_last_step ? form->last_step : -1;
    if (number_field(program, "The last step", cut_left(&row, 64), range, &last)) {
        form->has_last_step = last >= 0;
        form->last_step = last >= 0 ? (int32_t)last : 0;
    }
    fp_message text = {""};
    fp_message_add(&text, "empty for the end, %u", playback_total(program->ed));
    hint(program, row, text.text);
}

static void run_timing(app *program, rect *area, picture_options *form) {
    const number_range range = {.least = LEAST_STEPS_A_SECOND, .most = MOST_STEPS_A_SECOND};
    rect row = labelled_row(program, area, "Steps", FORM_LABEL);
    integer_field(program, "The first step", cut_left(&row, 64), 0, INT32_MAX, &form->first_step);
    hint(program, cut_left(&row, 32), "to");
    run_last_step(program, row, form);
    row = labelled_row(program, area, "Steps a second", FORM_LABEL);
    form->speed = optional_number(program, "The speed", cut_left(&row, 64), range, form->speed);
    hint(program, row, "empty for about five seconds in all");
    check(program, labelled_row(program, area, "", FORM_LABEL), "A frame for every step",
          &form->every_step);
}

/* What will be written, or why nothing can be. */
static bool run_note(app *program, rect area, const picture_options *form) {
    ui *gui = &program->gui;
    fp_message note = {""};
    const bool possible = picture_describe(program, form, &note);
    note.text[0] = (char)toupper((unsigned char)note.text[0]);
    fp_message_add(&note, ".");
    cut_top(&area, ROW_GAP);
    ui_paragraph(gui, &area, TEXT_BODY, possible ? gui->colors.dim : gui->colors.bad, note.text);
    return possible;
}

void picture_dialog(app *program) {
    static const char *const titles[] = {"Export a picture", "Export an animation",
                                         "Export a worksheet", "Export a worksheet"};
    const int rows[] = {4 + layer_rows(program->ed), 6 + layer_rows(program->ed), 4, 4};
    const picture_kind kind = program->ed->picture.kind;
    picture_options *form = &program->form.picture;
    frame box = dialog_frame(program, titles[kind], WIDTH, rows[kind] * FORM_ROW + NOTE_HEIGHT);
    if (box.fresh) {
        *form = program->ed->picture;
    }
    if (is_sheet(kind)) {
        form->kind = either(program, &box.body, "Page", "To fill in", "The answer",
                            form->kind == PICTURE_ANSWER)
                         ? PICTURE_ANSWER
                         : PICTURE_WORKSHEET;
        run_last_step(program, labelled_row(program, &box.body, "Up to step", FORM_LABEL), form);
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
    const bool possible = run_note(program, box.body, form);
    if (dialog_confirmed(program, &box, "Export…") && possible) {
        browse_for_picture(program->model, form);
    }
}
