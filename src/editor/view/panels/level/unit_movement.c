#include "panels/level/unit_movement.h"

#include "controls.h"
#include "edits/units.h"
#include "panels/level/unit_section.h"

#include <stdio.h>

typedef struct movement_preset {
    const char *meaning;
    fp_facing facing;
    int32_t turn_run;
} movement_preset;

enum { PRESET_WALKS, PRESET_TANK, PRESET_CAR, PRESET_SHIP, PRESET_COUNT };
enum { FACTOR_WIDTH = 44, RUN_WIDTH = 230 };

static const char *const preset_names[PRESET_COUNT] = {"Walks any way", "Tank", "Car", "Ship"};
static const movement_preset presets[PRESET_COUNT] = {
    {"Steps in any direction, whichever way it points.", {0}, 0},
    {"Drives forward or back, and turns on the spot.", {true, 1.5, 0, 1.5}, 0},
    {"Drives forward or back, and must be rolling to turn.", {true, 0, 0, 2}, 2},
    {"Never goes backward, and turns in wide curves.", {true, 1.5, 0, 0}, 3}};

static bool follows(const fp_level_unit *unit, const movement_preset *preset) {
    const fp_facing *own = &unit->facing;
    return own->enabled == preset->facing.enabled && unit->turn_run == preset->turn_run &&
           (!own->enabled ||
            (unit->turns && own->veer == preset->facing.veer &&
             own->sideways == preset->facing.sideways && own->reverse == preset->facing.reverse));
}

static bool run_presets(app *program, rect *area, int label_width, fp_level_unit *unit) {
    const editor *ed = program->ed;
    size_t chosen = 0;
    while (chosen < PRESET_COUNT && !follows(unit, &presets[chosen])) {
        chosen++;
    }
    const bool changed =
        ui_segments(&program->gui, labelled_row(program, area, "Moves", label_width), preset_names,
                    PRESET_COUNT, &chosen);
    ui_text(&program->gui, labelled_row(program, area, "", label_width), TEXT_SMALL, ALIGN_LEFT,
            program->gui.colors.dim,
            chosen < PRESET_COUNT ? presets[chosen].meaning : "In its own way, as set below.");
    if (changed) {
        unit->facing = presets[chosen].facing;
        unit->turn_run = presets[chosen].turn_run;
        unit->turns = chosen != PRESET_WALKS;
        unit->turn_cost =
            unit->turns && unit->turn_cost == 0 ? ed->doc.level->rules.straight : unit->turn_cost;
        unit->fixed_shape = unit->turns && is_square_block(ed->doc.level, editor_unit(ed));
    }
    return changed;
}

static bool run_turning(app *program, rect *area, fp_level_unit *unit) {
    ui *gui = &program->gui;
    rect row = cut_row(area);
    bool changed = turning_checkbox(program, cut_left(&row, RUN_WIDTH),
                                    unit->turns ? "Can turn, each turn costing" : "Can turn", unit);
    changed |= unit->turns && number_field(program, "The cost of a turn", row,
                                           (number_range){.most = FP_MAX_LENGTH}, &unit->turn_cost);
    if (unit->turns) {
        row = cut_top(area, ROW_HEIGHT + ROW_GAP);
        cut_left(&row, 22);
        changed |= integer_field(
            program, "The run before a turn",
            explained_row(program, &row, "Straight steps before a turn", RUN_WIDTH - 22,
                          "Every turn comes straight after this many steps, all forward or all in "
                          "reverse. With 0 it turns on the spot."),
            0, FP_MAX_TURN_RUN, &unit->turn_run);
    }
    if (unit->turns || unit->fixed_shape || unit->facing.enabled) {
        row = cut_row(area);
        if (ui_checkbox(gui, row, "Its footprint turns with it", !unit->fixed_shape)) {
            unit->fixed_shape = !unit->fixed_shape;
            changed = true;
        }
        ui_tip(gui, row,
               "Off, the unit covers the same cells whichever way it faces and needs no room to "
               "turn, like a 2 × 2 tank");
    }
    return changed;
}

static bool run_factor(app *program, rect place, const char *label, const char *tip,
                       double *factor) {
    ui *gui = &program->gui;
    const rect box = cut_left(&place, ui_text_width(gui, TEXT_BODY, label) + 27);
    bool changed = ui_checkbox(gui, box, label, *factor > 0);
    ui_tip(gui, box, tip);
    if (changed) {
        *factor = *factor > 0 ? 0 : 2;
    }
    if (*factor > 0) {
        short_text name;
        snprintf(name.text, sizeof name.text, "The factor for “%s”", label);
        const rect field = cut_left(&place, FACTOR_WIDTH);
        changed |= number_field(program, name.text, field,
                                (number_range){.least = 1, .most = FP_MAX_FACTOR}, factor);
        ui_tip(gui, field, "Such a step costs this many times as much as one forward");
    }
    return changed;
}

static bool run_facing(app *program, rect *area, fp_facing *facing) {
    ui *gui = &program->gui;
    rect row = cut_row(area);
    bool changed = ui_checkbox(gui, row,
                               facing->enabled ? "Faces where it goes, and may also step"
                                               : "Faces where it goes",
                               facing->enabled);
    ui_tip(gui, row,
           "The unit has a nose. It steps forward, and in other directions only as ticked.");
    if (changed) {
        *facing = facing->enabled ? (fp_facing){0} : presets[PRESET_TANK].facing;
    }
    if (facing->enabled) {
        row = cut_row(area);
        cut_left(&row, 22);
        changed |= run_factor(program, cut_left(&row, 116), "Veer",
                              "A step just off straight ahead, without turning", &facing->veer);
        changed |= run_factor(program, cut_left(&row, 136), "Reverse", "A step straight back",
                              &facing->reverse);
        changed |= run_factor(program, row, "Sideways", "Any other step", &facing->sideways);
    }
    return changed;
}

bool run_movement(app *program, rect area, int label_width, fp_level_unit *unit) {
    bool changed = run_presets(program, &area, label_width, unit);
    cut_left(&area, label_width);
    changed |= run_turning(program, &area, unit);
    return run_facing(program, &area, &unit->facing) || changed;
}
