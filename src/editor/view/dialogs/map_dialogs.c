#include "dialogs/map_dialogs.h"

#include "controls.h"
#include "dialogs/frame.h"
#include "edits/generators.h"
#include "edits/map.h"
#include "files/opening.h"
#include "state/interaction.h"
#include "state/state.h"

#include <level/edit.h>

#include <math.h>

static void run_size_fields(app *program, frame *box) {
    intent *form = &program->form.wanted;
    if (box->fresh) {
        ui_focus(&program->gui, "The width");
    }
    integer_field(program, "The width", labelled_row(program, &box->body, "Width", FORM_LABEL), 1,
                  FP_MAX_SIDE, &form->width);
    integer_field(program, "The height", labelled_row(program, &box->body, "Height", FORM_LABEL), 1,
                  FP_MAX_SIDE, &form->height);
}

void new_dialog(app *program) {
    intent *form = &program->form.wanted;
    frame box = dialog_frame(program, "New level", 400, 4 * FORM_ROW);
    run_size_fields(program, &box);
    const rect labels = cut_left(&box.body, FORM_LABEL);
    ui_text(&program->gui, nth_row(labels, ROW_HEIGHT, 0), TEXT_BODY, ALIGN_LEFT,
            program->gui.colors.dim, "Grid");
    grid_chooser(program, &box.body, &form->grid);
    if (dialog_confirmed(program, &box, "Create")) {
        form->kind = INTENT_NEW;
        request_intent(program->model, form);
    }
}

void resize_dialog(app *program) {
    static const char *const sides[][3] = {{"Left", "Middle", "Right"},
                                           {"Top", "Middle", "Bottom"}};
    frame box = dialog_frame(program, "Resize the map", 400, 4 * FORM_ROW);
    run_size_fields(program, &box);
    int32_t *const chosen[] = {&program->form.side.x, &program->form.side.y};
    for (size_t axis = 0; axis < 2; axis++) {
        size_t side = (size_t)*chosen[axis];
        ui_segments(&program->gui,
                    labelled_row(program, &box.body, axis == 0 ? "Keep cells at" : "", FORM_LABEL),
                    sides[axis], 3, &side);
        *chosen[axis] = (int32_t)side;
    }
    if (dialog_confirmed(program, &box, "Resize")) {
        editor_close_dialog(program->model);
        change_size(program->model, program->form.wanted.width, program->form.wanted.height,
                    program->form.side);
    }
}

void generate_dialog(app *program) {
    const int32_t highest_seed = 999999999;
    generation order = program->ed->dialog.generate;
    const generator *kind = generator_at(order.which);
    frame box = dialog_frame(program, kind->name, 244, 3 * FORM_ROW);
    bool changed = integer_field(program, kind->amount_name,
                                 labelled_row(program, &box.body, kind->amount_name, 120),
                                 kind->least, kind->most, &order.amount);
    changed |= integer_field(program, "The seed", labelled_row(program, &box.body, "Seed", 120), 0,
                             highest_seed, &order.seed);
    if (ui_button(&program->gui, cut_row(&box.body), "Another", LOOK_PLAIN)) {
        order.seed = (order.seed + 1) % highest_seed;
        changed = true;
    }
    if (changed) {
        program->gui.used = true;
        preview_generated(program->model, order);
    }
    if (dialog_confirmed(program, &box, "Keep")) {
        editor_confirm_dialog(program->model);
    }
}

static bool run_square_rules(app *program, rect *area, fp_rules *rules) {
    static const char *const corners[] = {"Never", "Past one wall", "Always"};
    static const char *const presets[] = {"1 and √2", "10 and 14", "1 and 1"};
    const double lengths[][2] = {{1, sqrt(2)}, {10, 14}, {1, 1}};
    ui *gui = &program->gui;
    bool changed = number_field(
        program, "A diagonal step", labelled_row(program, area, "Diagonal step", FORM_LABEL),
        (number_range){.least = rules->straight, .most = 2 * rules->straight}, &rules->diagonal);
    size_t preset = 0;
    while (preset < COUNT_OF(lengths) &&
           (lengths[preset][0] != rules->straight || lengths[preset][1] != rules->diagonal)) {
        preset++;
    }
    if (ui_segments(gui, labelled_row(program, area, "", FORM_LABEL), presets, 3, &preset)) {
        rules->straight = lengths[preset][0];
        rules->diagonal = lengths[preset][1];
        changed = true;
    }
    changed |= moves_chooser(program, labelled_row(program, area, "Moves", FORM_LABEL), rules);
    size_t rule = rules->corners;
    changed |=
        ui_segments(gui, labelled_row(program, area, "Cut corners", FORM_LABEL), corners, 3, &rule);
    rules->corners = (fp_corners)rule;
    return changed;
}

void level_dialog(app *program) {
    const editor *ed = program->ed;
    const bool square = fp_map_grid(ed->doc.level->map) == FP_GRID_SQUARE;
    frame box = dialog_frame(program, "Name and rules", 420, (square ? 7 : 3) * FORM_ROW);
    char name[NAME_SIZE];
    if (name_field(program, "level name", labelled_row(program, &box.body, "Name", FORM_LABEL),
                   ed->doc.level->name, name)) {
        change_level_name(program->model, name);
    }
    if (name_field(program, "description",
                   explained_row(program, &box.body, "Description", FORM_LABEL,
                                 "What to watch for. It stands at the top of the Watch tab."),
                   fp_level_description(ed->doc.level).text, name)) {
        change_description(program->model, name);
    }
    fp_rules rules = ed->doc.level->rules;
    const double ratio = rules.diagonal / rules.straight;
    bool changed = number_field(
        program, "A step",
        labelled_row(program, &box.body, square ? "Straight step" : "Step", FORM_LABEL),
        (number_range){.least = FP_MIN_LENGTH, .most = FP_MAX_LENGTH}, &rules.straight);
    if (changed) {
        rules.diagonal = rules.straight * ratio;
    }
    if ((square && run_square_rules(program, &box.body, &rules)) || changed) {
        change_rules(program->model, rules);
    }
    dialog_ok_cancel(program, &box, NULL);
}
