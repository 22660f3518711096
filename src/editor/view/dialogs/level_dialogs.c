#include "dialogs/level_dialogs.h"

#include "controls.h"
#include "dialogs/frame.h"
#include "edits/generators.h"
#include "edits/groups.h"
#include "edits/map.h"
#include "edits/routes.h"
#include "files/opening.h"
#include "layers/color_cache.h"
#include "panels/level_panel.h"
#include "panels/routes_tab.h"
#include "state/interaction.h"
#include "state/state.h"

#include <level/edit.h>
#include <level/message.h>

#include <math.h>

/* A page has memory for a smaller square, or for as many cells in a map that is longer already. */
static int32_t longest_side(const editor *ed, int32_t present, int32_t other) {
    const int32_t side = ed->host.page != NULL ? ed->host.page->largest_side : FP_MAX_SIDE;
    return lesser(greater(side, present), side * side / greater(other, 1));
}

static void run_size_fields(app *program, frame *box) {
    intent *form = &program->form.wanted;
    const fp_map *map = program->ed->doc.level->map;
    if (box->fresh) {
        ui_focus(&program->gui, "The width");
    }
    integer_field(program, "The width", labelled_row(program, &box->body, "Width", FORM_LABEL), 1,
                  longest_side(program->ed, fp_map_width(map), form->height), &form->width);
    integer_field(program, "The height", labelled_row(program, &box->body, "Height", FORM_LABEL), 1,
                  longest_side(program->ed, fp_map_height(map), form->width), &form->height);
}

void new_dialog(app *program) {
    intent *form = &program->form.wanted;
    frame box = dialog_frame(program, "New level", 400, 4 * FORM_ROW);
    run_size_fields(program, &box);
    const rect labels = cut_left(&box.body, FORM_LABEL);
    ui_text(&program->gui, nth_row(labels, program->gui.row, 0), TEXT_BODY, ALIGN_LEFT,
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

/* The seed, and a button for the next. */
static bool run_seed(app *program, rect *area, int label_width, int32_t *seed) {
    const int32_t highest = 999999999;
    const bool typed = integer_field(
        program, "The seed", labelled_row(program, area, "Seed", label_width), 0, highest, seed);
    const bool pressed =
        ui_button(&program->gui, cut_row(&program->gui, area), "Another", LOOK_PLAIN);
    *seed = pressed ? (*seed + 1) % highest : *seed;
    return typed || pressed;
}

void generate_dialog(app *program) {
    generation order = program->ed->dialog.generate;
    const generator *kind = generator_at(order.which);
    frame box = dialog_frame(program, kind->name, 244, 3 * FORM_ROW);
    bool changed = integer_field(program, kind->amount_name,
                                 labelled_row(program, &box.body, kind->amount_name, 120),
                                 kind->least, kind->most, &order.amount);
    changed |= run_seed(program, &box.body, 120, &order.seed);
    if (changed) {
        program->gui.used = true;
        preview_generated(program->model, order);
    }
    if (dialog_confirmed(program, &box, "Keep")) {
        editor_confirm_dialog(program->model);
    }
}

void scatter_dialog(app *program) {
    enum { LABEL = 64 };
    static const char *const ways[] = {"anywhere", "left to right", "both ways", NULL};
    ui *gui = &program->gui;
    const fp_level *level = program->ed->doc.level;
    scattering order = program->ed->dialog.scatter;
    frame box = dialog_frame(program, "Scatter units", 256, 6 * FORM_ROW);
    bool changed = integer_field(program, "The number of units",
                                 labelled_row(program, &box.body, "Units", LABEL), 1,
                                 MOST_SCATTERED, &order.count);
    const rect row = cut_row(gui, &box.body);
    for (size_t size = 0; size < SCATTERED_SIZES; size++) {
        if (ui_checkbox(gui, column_of(row, size, SCATTERED_SIZES),
                        scattered_size_name(fp_map_grid(level->map), size),
                        (order.sizes >> size & 1) != 0)) {
            order.sizes ^= 1U << size;
            changed = true;
        }
    }
    fp_message own = {""};
    fp_message_add(&own, "The unit “%.60s”", level->units[order.own_unit].name);
    if (ui_checkbox(gui, cut_row(gui, &box.body), own.text, order.has_own_unit)) {
        order.has_own_unit = !order.has_own_unit;
        changed = true;
    }
    size_t way = order.way;
    changed |= ui_dropdown(gui, labelled_row(program, &box.body, "Going", LABEL), ui_string_items,
                           ways, &way);
    order.way = (scatter_way)way;
    if (run_seed(program, &box.body, LABEL, &order.seed) || changed) {
        gui->used = true;
        preview_scattered(program->model, order);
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

static const number_range cost_range = {.least = FP_MIN_COST, .most = FP_MAX_COST};
static const number_range edge_cost_range = {.most = FP_MAX_LENGTH};

static bool run_color(app *program, rect *area, fp_terrain *terrain) {
    ui *gui = &program->gui;
    const rgb shown = (editor_paints_edges(program->ed) ? edge_kind_color : kind_color)(
        app_theme(program), program->ed->doc.level, terrain->kind);
    rgb color = shown;
    char text[16];
    snprintf(text, sizeof text, "#%06x", shown);
    if (ui_field(gui, "colour", labelled_row(program, area, "Colour", FORM_LABEL), text,
                 sizeof text) &&
        !parse_color(text, &color)) {
        editor_complain(program->model, "A colour is six hex digits, such as #c9b08a.");
    }
    const size_t across = gui->touch ? SWATCH_COUNT / 2 : SWATCH_COUNT;
    rect row = {0};
    ui_begin_group(gui);
    for (size_t i = 0; i < SWATCH_COUNT; i++) {
        if (i % across == 0) {
            row = labelled_row(program, area, "",
                               lesser(FORM_LABEL, area->w - 5 * (FINGER_SIZE + ROW_GAP)));
        }
        const rect swatch = column_of(row, i % across, across);
        ui_box(gui, swatch, terrain_swatch(i) == shown ? gui->colors.text : terrain_swatch(i));
        ui_box(gui, inset(swatch, 2, 2), terrain_swatch(i));
        color = ui_pressed(gui, swatch) ? terrain_swatch(i) : color;
    }
    ui_end_group(gui);
    if (color != shown) {
        terrain->has_color = true;
        terrain->color = color;
    }
    return color != shown;
}

static void remove_chosen_terrain(editor *ed) {
    remove_terrain(ed, editor_terrain(ed)->kind);
}

void terrain_dialog(app *program) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const bool of_edges = editor_paints_edges(ed);
    const double closed = of_edges ? FP_SHUT : FP_IMPASSABLE;
    fp_terrain wanted = *editor_terrain(ed);
    short_text title;
    snprintf(title.text, sizeof title.text, "%s “%c”", of_edges ? "Edge terrain" : "Terrain",
             wanted.kind);
    frame box = dialog_frame(program, title.text, 400, (of_edges ? 6 : 5) * FORM_ROW);
    if (box.fresh) {
        ui_focus(gui, "terrain name");
    }
    char name[NAME_SIZE];
    bool changed =
        name_field(program, "terrain name", labelled_row(program, &box.body, "Name", FORM_LABEL),
                   wanted.name, name);
    wanted.name = changed ? name : wanted.name;
    rect row = labelled_row(program, &box.body, "Cost", FORM_LABEL);
    if (ui_checkbox(gui, cut_right(&row, 110), of_edges ? "Shut" : "Impassable",
                    wanted.cost == closed)) {
        wanted.cost = wanted.cost == closed ? 1 : closed;
        changed = true;
    }
    cut_right(&row, 12);
    changed |= wanted.cost != closed &&
               number_field(program, "The cost", row, of_edges ? edge_cost_range : cost_range,
                            &wanted.cost);
    if (of_edges) {
        row = explained_row(program, &box.body, "", FORM_LABEL,
                            "Any unit can climb or drop across it, however high");
        if (ui_checkbox(gui, row, "Stairs or a ramp", wanted.ramp)) {
            wanted.ramp = !wanted.ramp;
            changed = true;
        }
    }
    row = explained_row(program, &box.body, "", FORM_LABEL,
                        "A route that must see its goal cannot see through this, as with a wall");
    if (ui_checkbox(gui, row, "Blocks sight", wanted.opaque)) {
        wanted.opaque = !wanted.opaque;
        changed = true;
    }
    if (run_color(program, &box.body, &wanted) || changed) {
        change_terrain(program->model, &wanted);
    }
    dialog_ok_cancel(program, &box, remove_chosen_terrain);
}

static bool run_override(app *program, rect row, fp_level_unit *unit, uint8_t kind, bool of_edges) {
    const char *const modes[] = {"Same as all", "Its own cost", of_edges ? "Shut" : "Blocked"};
    ui *gui = &program->gui;
    const fp_level *level = program->ed->doc.level;
    const fp_cost_override *own =
        (of_edges ? fp_level_unit_edge_override : fp_level_unit_override)(unit, kind);
    const fp_unit_def def = fp_level_unit_def(level, editor_unit(program->ed));
    const double closed = of_edges ? FP_SHUT : FP_IMPASSABLE;
    double cost = (of_edges ? def.edge_costs : def.costs)[kind];
    size_t mode = own == NULL ? 0 : own->cost == closed ? 2 : 1;
    const rect field = cut_right(&row, 58);
    cut_right(&row, ROW_GAP);
    bool changed = ui_segments(gui, cut_right(&row, lesser(246, row.w - 110)), modes, 3, &mode);
    short_text id;
    snprintf(id.text, sizeof id.text, "The cost of %s“%c”", of_edges ? "the edge " : "", kind);
    if (mode == 1) {
        cost = cost == closed ? 1 : cost;
        changed |=
            number_field(program, id.text, field, of_edges ? edge_cost_range : cost_range, &cost);
    } else {
        ui_text(gui, inset(field, 7, 0), TEXT_BODY, ALIGN_LEFT, gui->colors.dim,
                cost == closed ? "–" : cost_text(cost).text);
    }
    draw_swatch(program, cut_left(&row, 16),
                (of_edges ? edge_kind_color : kind_color)(app_theme(program), level, kind));
    ui_text(gui, inset(row, 6, 0), TEXT_BODY, ALIGN_LEFT, gui->colors.text,
            (of_edges ? fp_level_edge_name : fp_level_kind_name)(level, kind));
    if (changed && mode == 0) {
        (of_edges ? fp_level_unit_clear_edge_override : fp_level_unit_clear_override)(unit, kind);
    } else if (changed) {
        (of_edges ? fp_level_unit_set_edge_override
                  : fp_level_unit_set_override)(unit, kind, mode == 1 ? cost : closed);
    }
    return changed;
}

/* An empty field is no limit. */
static bool run_height_limit(app *program, rect row, const char *name, int32_t *limit) {
    double value = *limit < FP_MAX_HEIGHT ? *limit : -1;
    const bool changed =
        number_field(program, name, row,
                     (number_range){.most = FP_MAX_HEIGHT, .whole = true, .blank = true}, &value);
    *limit = value < 0 ? FP_MAX_HEIGHT : (int32_t)value;
    return changed;
}

static bool run_edge_rules(app *program, rect *area, fp_level_unit *unit) {
    const fp_level *level = program->ed->doc.level;
    const int label = 190;
    bool changed = false;
    if (feature_rows(program, area, FEATURE_EDGES)) {
        heading(program, area, "WHAT CROSSING AN EDGE ADDS");
        for (size_t i = 0; i <= level->edge_terrain_count; i++) {
            const uint8_t kind = i == 0 ? FP_WALL : level->edge_terrains[i - 1].kind;
            changed |= run_override(program, cut_row(&program->gui, area), unit, kind, true);
        }
    }
    if (feature_rows(program, area, FEATURE_HEIGHTS)) {
        const char *tip = "In levels of height, at one step. Leave it empty for no limit.";
        heading(program, area, "CLIMBING");
        changed |=
            run_height_limit(program, explained_row(program, area, "Climbs at most", label, tip),
                             "The climb", &unit->climb);
        changed |=
            run_height_limit(program, explained_row(program, area, "Drops at most", label, tip),
                             "The drop", &unit->drop);
        changed |= number_field(program, "The cost of climbing",
                                explained_row(program, area, "Each level climbed adds", label,
                                              "Added to the cost of a step uphill"),
                                edge_cost_range, &unit->climb_cost);
    }
    return changed;
}

/* An empty field is one endless round. */
static bool run_points(app *program, rect *area, fp_level_unit *unit) {
    ui *gui = &program->gui;
    if (!feature_rows(program, area, FEATURE_ROUNDS)) {
        return false;
    }
    heading(program, area, "ROUNDS");
    double points = unit->points > 0 ? unit->points : -1;
    bool changed = number_field(
        program, "The points",
        explained_row(program, area, "Points for each round", 190,
                      "What the unit may spend in one turn of a game. What is left over is lost. "
                      "Leave it empty for no rounds."),
        (number_range){FP_MIN_LENGTH, FP_MAX_LENGTH, .blank = true}, &points);
    if (changed) {
        editor_reveal(program->model, FEATURE_ROUNDS);
        unit->points = fmax(points, 0);
        unit->overspend &= points > 0;
        unit->turn_run = unit->turns ? unit->turn_run : 0;
    }
    if (unit->points > 0) {
        const rect row = cut_row(gui, area);
        if (ui_checkbox(gui, row, "Any points left pay for one more move", unit->overspend)) {
            unit->overspend = !unit->overspend;
            changed = true;
        }
        ui_tip(gui, row, "As in Civilization V. Off, a move needs its whole cost, as in Wesnoth.");
    }
    return changed;
}

static bool run_overrides(app *program, rect *area, fp_level_unit *unit) {
    const fp_level *level = program->ed->doc.level;
    bool changed = false;
    heading(program, area, "WHAT TERRAIN COSTS THIS UNIT");
    for (size_t i = 0; i < level->terrain_count + 2; i++) {
        const uint8_t kind = i == 0 ? FP_FLOOR : i == 1 ? FP_WALL : level->terrains[i - 2].kind;
        changed |= run_override(program, cut_row(&program->gui, area), unit, kind, false);
    }
    changed |= run_edge_rules(program, area, unit);
    return changed;
}

void unit_dialog(app *program) {
    enum { DRAWING_WIDTH = 300, DRAWING_HEIGHT = 250, LEAST_ROWS_WIDTH = 440 };
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    frame box = dialog_frame(program, "Unit", 800, (2 + MOVEMENT_ROWS + 7) * FORM_ROW);
    const bool narrow = box.body.w < DRAWING_WIDTH + LEAST_ROWS_WIDTH;
    if (!narrow) {
        const rect side = cut_right(&box.body, DRAWING_WIDTH);
        run_shape_editor(program, (rect){side.x, box.view.y, side.w, box.view.h});
        cut_right(&box.body, 18);
    }
    fp_level_unit wanted = ed->doc.level->units[editor_unit(ed)];
    char name[NAME_SIZE];
    bool changed = name_field(program, "unit name", labelled_row(program, &box.body, "Name", 64),
                              wanted.name, name);
    wanted.name = changed ? name : wanted.name;

    char shape[NAME_SIZE];
    rect row = labelled_row(program, &box.body, "Shape", 64);
    const rect field = cut_left(&row, narrow ? 70 : 90);
    bool reshaped = name_field(program, "unit shape", field, wanted.shape_name, shape);
    ui_tip(gui, field,
           "Any size, such as 5x2; triangle; or disc3, a round shape that reaches 3 cells from its "
           "dot. Or draw it on the grid.");
    cut_left(&row, ROW_GAP);
    static const char *const presets[][2] = {
        {"3 × 1", "3x1"}, {"Triangle", "triangle"}, {"Round", "disc1"}};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        if (ui_button(gui, column_of(row, i, COUNT_OF(presets)), presets[i][0], LOOK_PLAIN)) {
            snprintf(shape, sizeof shape, "%s", presets[i][1]);
            reshaped = true;
        }
    }

    changed |= run_movement(program, &box.body, 64, &wanted);
    changed |= run_points(program, &box.body, &wanted);
    if (run_overrides(program, &box.body, &wanted) || changed) {
        change_unit(program->model, &wanted);
    } else if (reshaped) {
        change_shape(program->model, shape);
    }
    if (narrow) {
        heading(program, &box.body, "FOOTPRINT");
        run_shape_editor(program, cut_top(&box.body, DRAWING_HEIGHT));
        cut_top(&box.body, ROW_GAP);
    }
    dialog_ok_cancel(program, &box, remove_unit);
}

static bool run_cell(app *program, rect row, const char *name, fp_cell *cell) {
    const cell_box box = map_box(program->ed->doc.level->map);
    short_text column;
    short_text line;
    snprintf(column.text, sizeof column.text, "The %s’s column", name);
    snprintf(line.text, sizeof line.text, "The %s’s row", name);
    const bool changed =
        integer_field(program, column.text, column_of(row, 0, 2), 0, box.right, &cell->x);
    return integer_field(program, line.text, column_of(row, 1, 2), 0, box.bottom, &cell->y) ||
           changed;
}

void route_dialog(app *program) {
    static const char *const quarters[] = {"0°", "90°", "180°", "270°"};
    static const char *const sixths[] = {"0°", "60°", "120°", "180°", "240°", "300°"};
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const size_t headings = (size_t)fp_grid_headings(fp_map_grid(ed->doc.level->map));
    frame box = dialog_frame(program, "Route", 420, 11 * FORM_ROW);
    fp_route wanted = *editor_route(ed);
    char name[NAME_SIZE];
    bool changed =
        name_field(program, "route name", labelled_row(program, &box.body, "Name", FORM_LABEL),
                   wanted.name, name);
    wanted.name = changed ? name : wanted.name;

    changed |= run_cell(program, labelled_row(program, &box.body, "Start x, y", FORM_LABEL),
                        "start", &wanted.start.cell);
    size_t turned = (size_t)wanted.start.heading;
    changed |= ui_segments(gui, labelled_row(program, &box.body, "Turned by", FORM_LABEL),
                           headings == 4 ? quarters : sixths, headings, &turned);
    wanted.start.heading = (int32_t)turned;
    changed |=
        run_cell(program,
                 labelled_row(program, &box.body,
                              wanted.goal_count > 1 ? "First goal x, y" : "Goal x, y", FORM_LABEL),
                 "goal", &wanted.goal);
    if (run_route_rows(program, &box.body, FORM_LABEL, &wanted) || changed) {
        change_route(program->model, &wanted);
    }
    dialog_ok_cancel(program, &box, remove_route);
}
