#include "controls.h"

#include "state/interaction.h"
#include "state/state.h"

#include <level/message.h>
#include <level/words.h>
#include <platform/strings.h>

#include <math.h>
#include <string.h>

enum { HEADING_HEIGHT = 22, BOX_MARGIN = 10 };

rect heading(app *program, rect *area, const char *title) {
    cut_top(area, 6);
    const rect row = cut_top(area, finger_size(&program->gui, HEADING_HEIGHT));
    cut_top(area, ROW_GAP);
    ui_text(&program->gui, row, TEXT_HEADING, ALIGN_LEFT, program->gui.colors.dim,
            reworded(program, title).text);
    return row;
}

rect begin_panel(app *program, const char *name, rect *area) {
    ui_fill(&program->gui, *area, program->gui.colors.panel);
    cut_left(area, 14);
    cut_right(area, 2);
    return ui_scroll_begin(&program->gui, name, *area);
}

bool feature_rows(app *program, rect *area, feature which) {
    ui *gui = &program->gui;
    if (editor_shows(program->ed, which)) {
        return true;
    }
    rect row = cut_row(gui, area);
    if (ui_row(gui, row, false)) {
        editor_reveal(program->model, which);
    }
    ui_glyph(gui, cut_left(&row, 20), ICON_NEXT, 16, gui->colors.dim);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.dim, feature_label(which));
    return false;
}

rect labelled_row(app *program, rect *area, const char *label, int label_width) {
    rect row = cut_row(&program->gui, area);
    ui_text(&program->gui, cut_left(&row, label_width), TEXT_BODY, ALIGN_LEFT,
            program->gui.colors.dim, label);
    return row;
}

static bool names_mouse_or_key(const char *clause) {
    static const char *const words[] = {"ight-", "Esc",      "Ctrl", "Shift",
                                        "Alt+",  " T turns", "H, V", "wheel"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        found |= strstr(clause, words[i]) != NULL;
    }
    return found;
}

fp_message reworded(const app *program, const char *usual) {
    static const char *const swaps[][2] = {{"Click", "Tap"},
                                           {"click", "tap"},
                                           {"CLICK", "TAP"},
                                           {"Ctrl+Z", "Undo"},
                                           {"Ctrl+Y", "Redo"},
                                           {"Esc stops", "the menu of tools stops it"},
                                           {"Esc cancels", "a second finger cancels"},
                                           {", or press Delete", ""},
                                           {"; Enter lets go, Esc takes it back", ""},
                                           {"on the left", "in the Level panel"}};
    const size_t first = program->gui.touch ? 0 : COUNT_OF(swaps) - program->compact;
    fp_message text = {""};
    fp_message_add(&text, "%s", usual);
    for (size_t i = first; i < COUNT_OF(swaps); i++) {
        const fp_message before = text;
        const char *rest = before.text;
        text.text[0] = '\0';
        for (const char *at = NULL; (at = strstr(rest, swaps[i][0])) != NULL;
             rest = at + strlen(swaps[i][0])) {
            fp_message_add(&text, "%.*s%s", (int)(at - rest), rest, swaps[i][1]);
        }
        fp_message_add(&text, "%s", rest);
    }
    if (!program->gui.touch || text.text[0] == '\0') {
        return text;
    }
    static const char between[] = " · ";
    fp_message kept = {""};
    for (char *clause = text.text; clause != NULL;) {
        char *next = strstr(clause + 1, between);
        fp_message own = {""};
        fp_message_add(&own, "%.*s", next != NULL ? (int)(next - clause) : INT16_MAX, clause);
        if (clause == text.text || !names_mouse_or_key(own.text)) {
            fp_message_add(&kept, "%s", own.text);
        }
        clause = next;
    }
    return kept;
}

void command_tip(app *program, rect area, const command *chosen) {
    char tip[160];
    const short_text keys = program->gui.touch ? (short_text){""} : shortcut_text(chosen);
    snprintf(tip, sizeof tip, keys.text[0] != '\0' ? "%s (%s)" : "%s%s", chosen->name, keys.text);
    ui_tip(&program->gui, area, tip);
}

static ui_look look_of(const editor *ed, const command *chosen, ui_look look) {
    if (chosen->obstacle != NULL && chosen->obstacle(ed) != NULL) {
        return LOOK_DISABLED;
    }
    return chosen->is_on != NULL && chosen->is_on(ed, chosen->argument) ? LOOK_CHOSEN : look;
}

static void run_command_widget(app *program, rect area,
                               bool (*widget)(ui *gui, rect area, const char *label, ui_look look),
                               const char *label, const char *name, ui_look look) {
    const command chosen = command_named(program->ed, name);
    const bool pressed = widget(&program->gui, area, label, look_of(program->ed, &chosen, look));
    command_tip(program, area, &chosen);
    if (pressed) {
        command_run(program->model, &chosen);
    }
}

void command_button(app *program, rect area, const char *label, const char *name, ui_look look) {
    run_command_widget(program, area, ui_button, label, name, look);
}

void command_icon(app *program, rect area, const char *icon, const char *name, ui_look look) {
    run_command_widget(program, area, ui_icon_button, icon, name, look);
}

rect heading_buttons(rect row, size_t count) {
    return cut_right(&row, (int)count * (row.h + 2 + ROW_GAP) - ROW_GAP);
}

rect explained_row(app *program, rect *area, const char *label, int label_width, const char *tip) {
    const rect row = labelled_row(program, area, label, label_width);
    ui_tip(&program->gui, (rect){row.x - label_width, row.y, label_width, row.h}, tip);
    ui_tip(&program->gui, row, tip);
    return row;
}

void text_box(app *program, rect *area, const fp_message *texts, const rgb *inks, size_t count,
              int least_lines) {
    ui *gui = &program->gui;
    int height = 0;
    for (size_t i = 0; i < count; i++) {
        height += ui_paragraph_height(gui, area->w - 2 * BOX_MARGIN, TEXT_BODY, texts[i].text);
    }
    const rect box = cut_top(area, greater(height, least_lines * LINE_HEIGHT) + 2 * BOX_MARGIN - 4);
    rect inner = inset(box, BOX_MARGIN, BOX_MARGIN - 2);
    ui_box(gui, box, mix(gui->colors.panel, gui->colors.control, 170));
    for (size_t i = 0; i < count; i++) {
        ui_paragraph(gui, &inner, TEXT_BODY, inks[i], texts[i].text);
    }
}

rect begin_list(app *program, rect *area, const char *name, size_t count, int32_t most_rows,
                size_t chosen, size_t *shown, rect *view) {
    most_rows = program->compact ? greater(most_rows, 8) : most_rows;
    *view = cut_top(area, lesser((int32_t)count, most_rows) * list_row(&program->gui));
    view->w += (int32_t)count > most_rows ? 0 : SCROLL_BAR_WIDTH;
    if (*shown != chosen) {
        *shown = chosen;
        ui_scroll_to(&program->gui, name, *view, (int)chosen * list_row(&program->gui),
                     list_row(&program->gui));
    }
    ui_begin_group(&program->gui);
    return ui_scroll_begin(&program->gui, name, *view);
}

void end_list(app *program, const char *name, rect view, rect rows, size_t count) {
    ui_end_group(&program->gui);
    cut_top(&rows, (int)count * list_row(&program->gui));
    ui_scroll_end(&program->gui, name, view, rows);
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
    static const char *const layouts[] = {"Pointy top, odd right", "Pointy top, even right",
                                          "Flat top, odd down", "Flat top, even down", NULL};
    const fp_grid before = *grid;
    size_t hex = before != FP_GRID_SQUARE;
    if (ui_segments(&program->gui, cut_row(&program->gui, area), shapes, 2, &hex)) {
        *grid = hex ? FP_GRID_HEX_EVEN_Q : FP_GRID_SQUARE;
    }
    if (before != FP_GRID_SQUARE) {
        const rect row = cut_row(&program->gui, area);
        size_t layout = before - FP_GRID_HEX_ODD_R;
        if (ui_dropdown(&program->gui, row, ui_string_items, layouts, &layout)) {
            *grid = (fp_grid)(FP_GRID_HEX_ODD_R + layout);
        }
        ui_tip(&program->gui, row,
               "Which rows or columns are shifted by half a cell, and which way. Files call these "
               "odd-r, even-r, odd-q and even-q.");
    }
    return *grid != before;
}

bool moves_chooser(app *program, rect area, fp_rules *rules) {
    static const char *const labels[] = {"4 moves", "8 moves"};
    size_t eight = rules->moves == 8;
    const bool changed = ui_segments(&program->gui, area, labels, 2, &eight);
    ui_tip(&program->gui, area, "With 8 moves a unit may also step diagonally");
    rules->moves = eight ? 8 : 4;
    return changed;
}

short_text unit_size_text(const fp_level *level, size_t unit) {
    const fp_unit_def def = fp_level_unit_def(level, unit);
    const char *name = level->units[unit].shape_name;
    const char *times = strpbrk(name, "xX");
    const size_t cells = fp_shape_offsets(&def.shape, NULL, 0);
    const char *turns = def.facing.enabled ? ", faces" : def.turns ? ", turns" : "";
    short_text made;
    if (fp_map_grid(level->map) != FP_GRID_SQUARE) {
        snprintf(made.text, sizeof made.text, "%zu hex%s%s", cells, cells == 1 ? "" : "es", turns);
    } else if (times != NULL) {
        snprintf(made.text, sizeof made.text, "%.*s × %s%s", (int)(times - name), name, times + 1,
                 turns);
    } else {
        snprintf(made.text, sizeof made.text, "%zu cell%s%s", cells, cells == 1 ? "" : "s", turns);
    }
    return made;
}

bool unit_items(const void *context, size_t index, ui_item *item) {
    const fp_level *level = context;
    if (index < level->unit_count) {
        snprintf(item->label, sizeof item->label, "%s", level->units[index].name);
        snprintf(item->shortcut, sizeof item->shortcut, "%s", unit_size_text(level, index).text);
    }
    return index < level->unit_count;
}
