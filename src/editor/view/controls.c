#include "controls.h"

#include "state/feedback.h"

#include <level/words.h>
#include <platform/strings.h>

#include <math.h>
#include <string.h>

rect heading(app *program, rect *area, const char *title) {
    rect row = cut_top(area, HEADING_HEIGHT);
    cut_top(&row, 5);
    cut_bottom(&row, 3);
    ui_text(&program->gui, row, TEXT_HEADING, ALIGN_LEFT, program->gui.colors.dim, title);
    return row;
}

rect begin_panel(app *program, const char *name, rect *area) {
    ui_fill(&program->gui, *area, program->gui.colors.panel);
    cut_left(area, 14);
    cut_right(area, 2);
    return ui_scroll_begin(&program->gui, name, *area);
}

rect labelled_row(app *program, rect *area, const char *label, int label_width) {
    rect row = cut_row(area);
    ui_text(&program->gui, cut_left(&row, label_width), TEXT_BODY, ALIGN_LEFT,
            program->gui.colors.dim, label);
    return row;
}

void command_tip(app *program, rect area, const command *chosen) {
    char tip[160];
    const short_text keys = shortcut_text(chosen);
    snprintf(tip, sizeof tip, keys.text[0] != '\0' ? "%s (%s)" : "%s%s", chosen->name, keys.text);
    ui_tip(&program->gui, area, tip);
}

void command_button(app *program, rect area, const char *label, const char *name, ui_look look) {
    const command chosen = command_named(program->ed, name);
    if (chosen.obstacle != NULL && chosen.obstacle(program->ed) != NULL && look != LOOK_QUIET) {
        look = LOOK_DISABLED;
    } else if (chosen.is_on != NULL && chosen.is_on(program->ed, chosen.argument)) {
        look = LOOK_CHOSEN;
    }
    const bool clicked = ui_button(&program->gui, area, label, look);
    command_tip(program, area, &chosen);
    if (clicked) {
        command_run(program->model, &chosen);
    }
}

void draw_swatch(app *program, rect area, rgb color) {
    const rect square = {area.x + (area.w - 14) / 2, area.y + (area.h - 14) / 2, 14, 14};
    ui_box(&program->gui, inset(square, -1, -1), program->gui.colors.border);
    ui_box(&program->gui, square, color);
}

bool number_field(app *program, const char *name, rect area, number_range range, double *value) {
    char text[64] = "";
    if (!range.blank || *value >= 0) {
        snprintf(text, sizeof text, "%s", fp_number_format(*value, range.whole ? 12 : 7).text);
    }
    if (!ui_field(&program->gui, name, area, text, sizeof text)) {
        return false;
    }
    char *number = text + strspn(text, " ");
    for (size_t end = strlen(number); end > 0 && number[end - 1] == ' ';) {
        number[--end] = '\0';
    }
    double typed = -1;
    if ((range.blank && number[0] == '\0') ||
        (fp_number_parse(number, &typed) && typed >= range.least && typed <= range.most &&
         (!range.whole || typed == floor(typed)))) {
        *value = typed;
        return true;
    }
    program->gui.rejected = true;
    ui_focus(&program->gui, name);
    editor_complain(program->model, "%s must be a %snumber from %s to %s%s, not “%s”.", name,
                    range.whole ? "whole " : "", fp_number_format(range.least, 12).text,
                    fp_number_format(range.most, 12).text,
                    !range.whole && strchr(number, ',') != NULL ? " with a decimal point" : "",
                    number);
    return false;
}

bool integer_field(app *program, const char *name, rect area, int32_t least, int32_t most,
                   int32_t *value) {
    double number = *value;
    const bool entered =
        number_field(program, name, area, (number_range){least, most, .whole = true}, &number);
    *value = (int32_t)number;
    return entered;
}

bool name_field(app *program, const char *name, rect area, const char *shown,
                char text[NAME_SIZE]) {
    const size_t length = fp_string_length(shown, NAME_SIZE);
    const size_t kept = length < NAME_SIZE ? length : previous_character(shown, NAME_SIZE);
    memcpy(text, shown, kept);
    text[kept] = '\0';
    return ui_field(&program->gui, name, area, text, NAME_SIZE);
}

bool grid_chooser(app *program, rect *area, fp_grid *grid) {
    static const char *const shapes[] = {"Square", "Hex"};
    static const char *const layouts[] = {"odd-r", "even-r", "odd-q", "even-q"};
    const fp_grid before = *grid;
    size_t hex = before != FP_GRID_SQUARE;
    if (ui_segments(&program->gui, cut_row(area), shapes, 2, &hex)) {
        *grid = hex ? FP_GRID_HEX_EVEN_Q : FP_GRID_SQUARE;
    }
    if (before != FP_GRID_SQUARE) {
        const rect row = cut_row(area);
        size_t layout = before - FP_GRID_HEX_ODD_R;
        if (ui_segments(&program->gui, row, layouts, 4, &layout)) {
            *grid = (fp_grid)(FP_GRID_HEX_ODD_R + layout);
        }
        if (program->gui.tip_owner == 0) {
            ui_tip(&program->gui, row, "Which rows (r) or columns (q) are shifted by half a cell");
        }
    }
    return *grid != before;
}

bool moves_chooser(app *program, rect area, fp_rules *rules) {
    static const char *const labels[] = {"4 moves", "8 moves"};
    size_t eight = rules->moves == 8;
    const bool changed = ui_segments(&program->gui, area, labels, 2, &eight);
    rules->moves = eight ? 8 : 4;
    return changed;
}

bool unit_items(const void *context, size_t index, ui_item *item) {
    const fp_level *level = context;
    if (index < level->unit_count) {
        snprintf(item->label, sizeof item->label, "%s", level->units[index].name);
        snprintf(item->shortcut, sizeof item->shortcut, "%s", level->units[index].shape_name);
    }
    return index < level->unit_count;
}
