#include "field.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_MARGIN = 7 };

static size_t selection_start(const ui_editing *edit) {
    return edit->caret < edit->anchor ? edit->caret : edit->anchor;
}

static size_t selection_end(const ui_editing *edit) {
    return edit->caret < edit->anchor ? edit->anchor : edit->caret;
}

static void select_all(ui_editing *edit) {
    edit->anchor = 0;
    edit->caret = strlen(edit->text);
}

/* Takes the first line, as far as it is UTF-8 and there is room for whole characters. Returns why
 * the rest was left out, or NULL. */
static const char *replace_selection(ui_editing *edit, const char *typed, size_t size) {
    const size_t start = selection_start(edit);
    const size_t tail = strlen(edit->text + selection_end(edit)) + 1;
    const size_t line = strcspn(typed, "\r\n\t");
    const char *rest = typed + line + strspn(typed + line, "\r\n\t ");
    const char *problem =
        *rest == '\0' ? NULL : "Only the text before the first line break or tab was pasted.";
    size_t length = 0;
    for (size_t end = 0; length < line; length = end) {
        const uint32_t code = utf8_decode(typed, line, &end);
        if (code == NOT_UTF8 || code < ' ') {
            problem = "The clipboard holds something other than plain text, which was left out.";
            break;
        }
        if (start + end + tail > size) {
            problem = "The field has no room for more.";
            break;
        }
    }
    if (length > 0 || problem == NULL) {
        memmove(edit->text + start + length, edit->text + selection_end(edit), tail);
        memcpy(edit->text + start, typed, length);
        edit->caret = edit->anchor = start + length;
    }
    return problem;
}

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || (byte & 0x80) != 0;
}

static size_t moved_caret(const ui_editing *edit, bool forward, bool by_word) {
    size_t at = edit->caret;
    if (!by_word) {
        return forward ? next_character(edit->text, at) : previous_character(edit->text, at);
    }
    for (int in_word = 0; in_word < 2; in_word++) {
        while (forward && edit->text[at] != '\0' && is_in_word(edit->text[at]) == in_word) {
            at++;
        }
        while (!forward && at > 0 && is_in_word(edit->text[at - 1]) == in_word) {
            at--;
        }
    }
    return at;
}

static const char *board_problem(const ui *gui) {
    const char *problem = clipboard_problem(&gui->board);
    return problem[0] != '\0' ? problem : NULL;
}

/* A paste that brings nothing leaves the selection as it was. */
static const char *paste(ui *gui, size_t size) {
    char *pasted = gui->board.read(gui->board.context);
    const char *text = pasted != NULL ? pasted + strspn(pasted, "\r\n\t") : "";
    const char *problem = text[0] != '\0' ? replace_selection(&gui->editing, text, size)
                          : board_problem(gui) != NULL ? board_problem(gui)
                                                       : "The clipboard holds no text.";
    free(pasted);
    return problem;
}

static void run_chord(ui *gui, int key, size_t size) {
    ui_editing *edit = &gui->editing;
    if (key == 'a') {
        select_all(edit);
    } else if (key == 'z') {
        memcpy(edit->text, edit->original, sizeof edit->text);
        select_all(edit);
    } else if (key == 'v') {
        edit->problem = paste(gui, size);
    } else if ((key == 'c' || key == 'x') && edit->caret != edit->anchor) {
        char copied[FIELD_SIZE];
        snprintf(copied, sizeof copied, "%.*s", (int)(selection_end(edit) - selection_start(edit)),
                 edit->text + selection_start(edit));
        gui->board.write(gui->board.context, copied);
        edit->problem = board_problem(gui);
        if (key == 'x' && edit->problem == NULL) {
            replace_selection(edit, "", size);
        }
    }
}

static void run_key(ui *gui, size_t size) {
    ui_editing *edit = &gui->editing;
    const int key = gui->event.key;
    const bool control = gui->event.modifiers & WITH_CTRL;
    const bool extends = gui->event.modifiers & WITH_SHIFT;
    const bool selected = edit->caret != edit->anchor;
    if (key == KEY_BACKSPACE || key == KEY_DELETE) {
        edit->caret = selected ? edit->caret : moved_caret(edit, key == KEY_DELETE, control);
        replace_selection(edit, "", size);
        return;
    }
    if (key == KEY_HOME || key == KEY_END) {
        edit->caret = key == KEY_HOME ? 0 : strlen(edit->text);
    } else if ((key == KEY_LEFT || key == KEY_RIGHT) && selected && !extends) {
        edit->caret = key == KEY_LEFT ? selection_start(edit) : selection_end(edit);
    } else if (key == KEY_LEFT || key == KEY_RIGHT) {
        edit->caret = moved_caret(edit, key == KEY_RIGHT, control);
    } else {
        if (control) {
            run_chord(gui, key, size);
        }
        return;
    }
    edit->anchor = extends ? edit->anchor : edit->caret;
}

/* In pixels from the left end of the text. `at` is a byte offset within the span. */
static int offset_in_span(ui *gui, lettering font, text_span span, size_t at) {
    const char *text = gui->editing.text;
    return span.right_to_left
               ? span.right - text_width(gui->letters, font, text + span.from, at - span.from)
               : text_width(gui->letters, font, text, at);
}

/* The byte offset of the gap between characters that is nearest to x. */
static size_t caret_near(ui *gui, lettering font, int x) {
    const char *text = gui->editing.text;
    const int half_letter = font.size / 4;
    text_span span = text_span_at(gui->letters, font, text, 0);
    while (x > span.right && text[span.to] != '\0') {
        span = text_span_at(gui->letters, font, text, span.to);
    }
    return span.right_to_left
               ? span.from + text_fitting(gui->letters, font, text + span.from, span.to - span.from,
                                          span.right - x + half_letter)
               : text_fitting(gui->letters, font, text, span.to, x + half_letter);
}

static void follow_pointer(ui *gui, rect inner) {
    ui_editing *edit = &gui->editing;
    const lettering font = ui_lettering(gui, TEXT_BODY);
    const int x = ui_pixels(gui, gui->pointer.x - inner.x) + edit->scroll_x;
    if (gui->event.kind == INPUT_MOVE || gui->event.kind == INPUT_PRESS) {
        edit->caret = caret_near(gui, font, x);
    }
    if (gui->event.kind != INPUT_PRESS) {
        return;
    }
    edit->anchor = gui->event.modifiers & WITH_SHIFT ? edit->anchor : edit->caret;
    if (gui->event.clicks > 2) {
        select_all(edit);
    } else if (gui->event.clicks == 2) {
        while (edit->anchor > 0 && is_in_word(edit->text[edit->anchor - 1])) {
            edit->anchor--;
        }
        edit->caret = edit->anchor;
        edit->caret = moved_caret(edit, true, true);
    }
}

/* Draws what an input method is composing, underlined, in the selection's place. */
static void draw_composing(ui *gui, lettering font, rect box, int left) {
    const ui_editing *edit = &gui->editing;
    const char *composed = edit->composition.text;
    const char *after = edit->text + selection_end(edit);
    const double middle = box.y + box.h / 2.0;
    const rgb color = gui->colors.text;
    const surface *target = &gui->target;
    const int from = text_draw(gui->letters, target, font, left, middle, edit->text,
                               selection_start(edit), color);
    const int to =
        text_draw(gui->letters, target, font, from, middle, composed, strlen(composed), color);
    text_draw(gui->letters, target, font, to, middle, after, strlen(after), color);
    const int line = ui_pixels(gui, 1.5);
    surface_fill(target, (rect){from, box.y + box.h - line, to - from, line}, gui->colors.accent,
                 OPAQUE);
}

/* In pixels from the start of the text. */
static int caret_offset(ui *gui, lettering font) {
    const ui_editing *edit = &gui->editing;
    const char *composed = edit->composition.text;
    if (composed[0] == '\0') {
        text_span span = text_span_at(gui->letters, font, edit->text, 0);
        while (edit->caret > span.to && edit->text[span.to] != '\0') {
            span = text_span_at(gui->letters, font, edit->text, span.to);
        }
        return offset_in_span(gui, font, span, edit->caret);
    }
    size_t before = 0;
    for (int i = 0; i < edit->composition.caret && composed[before] != '\0'; i++) {
        before = next_character(composed, before);
    }
    return text_width(gui->letters, font, edit->text, selection_start(edit)) +
           text_width(gui->letters, font, composed, before);
}

static void draw_selection(ui *gui, lettering font, rect box, int left) {
    const ui_editing *edit = &gui->editing;
    for (size_t at = 0; at < selection_end(edit) && edit->text[at] != '\0';) {
        const text_span span = text_span_at(gui->letters, font, edit->text, at);
        const size_t from = selection_start(edit) > at ? selection_start(edit) : at;
        const size_t to = selection_end(edit) < span.to ? selection_end(edit) : span.to;
        if (from < to) {
            const int a = offset_in_span(gui, font, span, from);
            const int b = offset_in_span(gui, font, span, to);
            surface_fill(&gui->target, (rect){left + (a < b ? a : b), box.y, abs(b - a), box.h},
                         gui->colors.accent, 140);
        }
        at = span.to;
    }
}

static void draw_editing(ui *gui, rect inner) {
    ui_editing *edit = &gui->editing;
    const lettering font = ui_lettering(gui, TEXT_BODY);
    const rect box = ui_pixel_rect(gui, inset(inner, 0, (inner.h - LINE_HEIGHT) / 2));
    const int caret = caret_offset(gui, font);
    edit->scroll_x = caret < edit->scroll_x           ? caret
                     : caret - edit->scroll_x > box.w ? caret - box.w
                                                      : edit->scroll_x;
    const int left = box.x - edit->scroll_x;
    const rect clip = gui->clip;
    ui_set_clip(gui, rect_overlap(inset(inner, -1, 0), clip));
    if (edit->composition.text[0] != '\0') {
        draw_composing(gui, font, box, left);
    } else {
        draw_selection(gui, font, box, left);
        text_draw(gui->letters, &gui->target, font, left, box.y + box.h / 2.0, edit->text,
                  strlen(edit->text), gui->colors.text);
    }
    edit->caret_box = (rect){left + caret, box.y, ui_pixels(gui, 1), box.h};
    surface_fill(&gui->target, edit->caret_box, gui->colors.text, OPAQUE);
    ui_set_clip(gui, clip);
}

/* Beside the field, since a dialog may hide the status line. */
static void draw_problem(ui *gui) {
    const ui_editing *edit = &gui->editing;
    const int margin = 8;
    const int width = gui->window.w < 320 ? gui->window.w - 20 : 300;
    rect box = {edit->area.x, edit->area.y + edit->area.h + 4, width + 2 * margin,
                ui_paragraph_height(gui, width, TEXT_BODY, edit->problem) + margin};
    box.x = box.x + box.w > gui->window.w ? gui->window.w - box.w : box.x;
    box.y = box.y + box.h > gui->window.h ? edit->area.y - box.h - 4 : box.y;
    ui_card(gui, box);
    rect inner = inset(box, margin, margin / 2);
    ui_paragraph(gui, &inner, TEXT_BODY, gui->colors.bad, edit->problem);
}

/* True if the editing ends. Enter, Escape, Up and Down are not used up: the dialog sees them too.
 */
static bool edit_focused(ui *gui, size_t size) {
    ui_editing *edit = &gui->editing;
    const input *event = &gui->event;
    const int key = event->kind == INPUT_KEY && !gui->used ? event->key : 0;
    edit->heard_key |= key != 0;
    edit->problem = key != 0 || event->kind == INPUT_PRESS ? NULL : edit->problem;
    if (event->kind == INPUT_COMPOSE) {
        edit->composition = *event;
    } else if (event->kind == INPUT_TEXT) {
        edit->composition.text[0] = '\0';
        /* The key that opened this field's dialog is not typed into it. */
        if (event->key == 0 || edit->heard_key) {
            edit->problem = replace_selection(edit, event->text, size);
        }
    } else if (key == KEY_ESCAPE) {
        memcpy(edit->text, edit->original, sizeof edit->text);
    } else if (key != 0 && key != KEY_ENTER && key != KEY_TAB && key != KEY_UP && key != KEY_DOWN) {
        run_key(gui, size);
        gui->used = true;
    }

    return edit->blurring || key == KEY_ENTER || key == KEY_TAB || key == KEY_ESCAPE;
}

bool ui_field(ui *gui, const char *name, rect area, char *text, size_t size) {
    ui_editing *edit = &gui->editing;
    const ui_id id = ui_id_named(name);
    const rect inner = inset(area, TEXT_MARGIN, 0);
    const bool held = ui_held(gui, id, area);

    const bool takes_focus =
        !gui->inert && (edit->focus_request == id ||
                        (held && edit->focus != id && gui->event.kind == INPUT_PRESS));
    if (takes_focus) {
        edit->focus = gui->keyboard.focus = id;
        edit->focus_request = 0;
        edit->scroll_x = 0;
        edit->heard_key = false;
        edit->composition.text[0] = '\0';
        edit->problem = NULL;
        snprintf(edit->text, sizeof edit->text, "%s", text);
        memcpy(edit->original, edit->text, sizeof edit->text);
        select_all(edit);
    }
    ui_add_stop(gui, id, area);
    const bool focused = edit->focus == id && !gui->inert;
    ui_box(gui, area, focused ? gui->colors.accent : gui->colors.border);
    ui_box(gui, inset(area, 1, 1), gui->colors.well);
    if (!focused) {
        ui_text(gui, inner, TEXT_BODY, ALIGN_LEFT, gui->colors.text, text);
        return false;
    }
    edit->seen = true;
    edit->area = area;
    /* A finger's first tap selects all, as it cannot drag over the text. */
    if (held && !(takes_focus && gui->event.by_finger)) {
        follow_pointer(gui, inner);
    }
    const bool ends = edit_focused(gui, size < FIELD_SIZE ? size : FIELD_SIZE);
    draw_editing(gui, inner);
    snprintf(text, size, "%s", edit->text);
    edit->focus = gui->keyboard.focus = ends ? 0 : id;
    return ends && strcmp(edit->text, edit->original) != 0;
}

void ui_focus(ui *gui, const char *name) {
    gui->editing.focus_request = ui_id_named(name);
    gui->needs_redraw = true;
}

bool ui_event_blurs(const ui *gui, const input *event) {
    if (gui->editing.focus == 0) {
        return false;
    }
    if (event->kind == INPUT_PRESS) {
        return event->swipes ||
               !rect_holds(gui->editing.area, event->x / gui->scale, event->y / gui->scale);
    }
    const bool chord = event->kind == INPUT_KEY && (event->modifiers & (WITH_CTRL | WITH_ALT)) != 0;
    return (event->kind == INPUT_KEY && event->key >= KEY_F1) ||
           (chord && event->key < KEY_LEFT &&
            ((event->modifiers & WITH_ALT) != 0 || strchr("acvxz", event->key) == NULL));
}

void ui_blur(ui *gui) {
    gui->editing.blurring = true;
}

void ui_end_editing(ui *gui) {
    ui_editing *edit = &gui->editing;
    edit->focus = edit->seen ? edit->focus : 0;
    edit->blurring = false;
    if (edit->focus != 0 && edit->problem != NULL) {
        draw_problem(gui);
    }
}
