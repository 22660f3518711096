#include "user.h"

#include "editor.h"
#include "files/opening.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, MAX_TEXTS = 4096 };

typedef struct drawn_text {
    char text[200];
    vertex middle;
    int size;
} drawn_text;

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-non-const-global-variables): the linker sends the
 * editor's calls of text_draw here, with no context to keep the frame's texts in. */
static drawn_text texts[MAX_TEXTS];
static size_t text_count;

int __real_text_draw(fonts *library, const surface *target, lettering style, int x, double middle,
                     const char *text, size_t length, rgb color);

int __wrap_text_draw(fonts *library, const surface *target, lettering style, int x, double middle,
                     const char *text, size_t length, rgb color) {
    const int end = __real_text_draw(library, target, style, x, middle, text, length, color);
    const vertex centre = {(x + end) / 2.0, middle};
    if (rect_holds(target->clip, centre.x, centre.y) && text_count < MAX_TEXTS) {
        drawn_text *added = &texts[text_count++];
        snprintf(added->text, sizeof added->text, "%.*s", (int)length, text);
        added->middle = centre;
        added->size = style.size;
    }
    return end;
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*,*-non-const-global-variables) */

static char *read_clipboard(void *context) {
    const user *at = context;
    return at->clipboard_text == NULL ? NULL : strdup(at->clipboard_text);
}

static void write_clipboard(void *context, const char *text) {
    user *at = context;
    free(at->clipboard_text);
    at->clipboard_text = strdup(text);
}

static user *start(user *at, const char *state_folder, clipboard board) {
    fp_message message = {""};
    at->program = app_create(
        &(host){.data_folder = PROJECT_DIR, .state_folder = state_folder, .board = board},
        &message);
    assert_non_null(at->program);
    assert_true(theme_load(&at->colors, PROJECT_DIR, "dark", &message));
    assert_true(surface_create(&at->frame, WIDTH, HEIGHT));
    app_editor(at->program)->prefs.every_control = true;
    app_resize(at->program, WIDTH, HEIGHT, 1);
    return at;
}

user *user_start(const char *state_folder) {
    user *at = calloc(1, sizeof *at);
    return start(at, state_folder,
                 (clipboard){.read = read_clipboard, .write = write_clipboard, .context = at});
}

user *user_start_with_clipboard(clipboard board) {
    return start(calloc(1, sizeof(user)), NULL, board);
}

void user_resize(user *at, int width, int height, double density) {
    free(at->frame.pixels);
    assert_true(surface_create(&at->frame, (int)(width * density), (int)(height * density)));
    app_resize(at->program, at->frame.width, at->frame.height, density);
}

void user_stop(user *at) {
    app_destroy(at->program);
    free(at->frame.pixels);
    free(at->clipboard_text);
    free(at);
}

void user_open(user *at, const char *path) {
    request_open(app_editor(at->program), INTENT_OPEN, path);
    user_look(at);
}

void user_open_text(user *at, const char *path, const char *text) {
    write_text(path, text);
    user_open(at, path);
}

void user_look(user *at) {
    editor *ed = app_editor(at->program);
    editor_finish_work(ed);
    editor_tick(ed, at->now, 0);
    double wait = 0;
    for (int frame = 0; wait == 0 && frame < 100; frame++) {
        text_count = 0;
        wait = app_draw(at->program, &at->frame);
    }
}

void user_wait(user *at, double seconds) {
    const int ticks = (int)ceil(seconds / 0.125);
    for (int tick = 0; tick < ticks; tick++) {
        at->now += seconds / ticks;
        editor_finish_work(app_editor(at->program));
        editor_tick(app_editor(at->program), at->now, 0);
    }
    user_look(at);
}

void user_send(user *at, input event) {
    app_handle(at->program, &event);
}

void user_key(user *at, int key, unsigned modifiers) {
    editor_finish_work(app_editor(at->program));
    user_send(at, (input){.kind = INPUT_KEY, .key = key, .modifiers = modifiers});
}

void user_type(user *at, const char *text) {
    for (size_t from = 0; text[from] != '\0'; from = next_character(text, from)) {
        input event = {.kind = INPUT_TEXT};
        memcpy(event.text, text + from, next_character(text, from) - from);
        user_send(at, event);
    }
}

void user_point(user *at, input_kind kind, input_button button, vertex place) {
    user_send(at, (input){.kind = kind, .button = button, .x = place.x, .y = place.y, .clicks = 1});
}

void user_click_at(user *at, vertex place) {
    user_point(at, INPUT_MOVE, BUTTON_LEFT, place);
    user_point(at, INPUT_PRESS, BUTTON_LEFT, place);
    user_point(at, INPUT_RELEASE, BUTTON_LEFT, place);
}

static size_t index_of(user *at, const char *label) {
    const size_t length = strlen(label);
    user_look(at);
    for (size_t i = text_count; i-- > 0;) {
        const char *text = texts[i].text;
        if (strncmp(text, label, length) == 0 &&
            (text[length] == '\0' || strcmp(text + length, "…") == 0)) {
            return i;
        }
    }
    fail_msg("the window does not show \"%s\"", label);
    return 0;
}

vertex user_find(user *at, const char *label) {
    return texts[index_of(at, label)].middle;
}

void user_click(user *at, const char *label) {
    user_click_at(at, user_find(at, label));
}

/* The menu bar is drawn first, and the panels have buttons with the same words. */
void user_choose(user *at, const char *menu_title, const char *item) {
    user_look(at);
    size_t title = 0;
    while (title < text_count && strcmp(texts[title].text, menu_title) != 0) {
        title++;
    }
    assert_true(title < text_count);
    user_click_at(at, texts[title].middle);
    user_click(at, item);
}

vertex user_find_beside(user *at, const char *label, size_t skipped) {
    const size_t own = index_of(at, label);
    /* A row may be drawn from the right. Anything much earlier may lie under a dialog. */
    const size_t first = own > 3 ? own - 3 : 0;
    vertex place = texts[own].middle;
    for (size_t passed = 0; passed <= skipped; passed++) {
        /* An empty field shows no text. */
        vertex next = {INFINITY, place.y};
        for (size_t i = first; i < text_count; i++) {
            const vertex middle = texts[i].middle;
            if (fabs(middle.y - place.y) < 3 && middle.x > place.x && middle.x < next.x) {
                next.x = middle.x;
            }
        }
        place.x = isinf(next.x) ? place.x + 200 : next.x;
    }
    return place;
}

void user_fill_at(user *at, vertex place, const char *text) {
    user_click_at(at, place);
    user_key(at, 'a', WITH_CTRL);
    user_key(at, KEY_BACKSPACE, 0);
    user_type(at, text);
    user_key(at, KEY_TAB, 0);
}

void user_fill(user *at, const char *label, const char *text) {
    user_fill_at(at, user_find_beside(at, label, 0), text);
}

bool user_sees(user *at, const char *part) {
    user_look(at);
    return user_last_saw(part);
}

bool user_last_saw(const char *part) {
    for (size_t i = 0; i < text_count; i++) {
        if (strstr(texts[i].text, part) != NULL) {
            return true;
        }
    }
    return false;
}

bool user_reads(user *at, const char *part) {
    user_look(at);
    char *all = calloc(text_count + 1, sizeof texts[0].text);
    assert_non_null(all);
    size_t length = 0;
    for (size_t i = 0; i < text_count; i++) {
        length += (size_t)sprintf(all + length, "%s", texts[i].text);
        if (length > 0 && all[length - 1] != ' ') {
            all[length++] = ' ';
        }
    }
    const bool found = strstr(all, part) != NULL;
    free(all);
    return found;
}

vertex user_cell(user *at, int32_t x, int32_t y, double across, double down) {
    const vertex centre = app_cell_position(at->program, (fp_cell){x, y});
    const vertex next = app_cell_position(at->program, (fp_cell){x + 1, y});
    const double size = hypot(next.x - centre.x, next.y - centre.y);
    return (vertex){centre.x + across * size, centre.y + down * size};
}

rgb user_pixel(const user *at, vertex place) {
    assert_true(rect_holds((rect){0, 0, at->frame.width, at->frame.height}, place.x, place.y));
    return surface_row(&at->frame, (int)place.y)[(int)place.x] & 0xFFFFFF;
}

void user_drag(user *at, vertex from, vertex to) {
    user_point(at, INPUT_MOVE, BUTTON_LEFT, from);
    user_point(at, INPUT_PRESS, BUTTON_LEFT, from);
    user_point(at, INPUT_MOVE, BUTTON_LEFT, (vertex){(from.x + to.x) / 2, (from.y + to.y) / 2});
    user_point(at, INPUT_MOVE, BUTTON_LEFT, to);
    user_point(at, INPUT_RELEASE, BUTTON_LEFT, to);
    user_look(at);
}

void user_drag_cells(user *at, fp_cell from, fp_cell to) {
    user_look(at);
    user_drag(at, user_cell(at, from.x, from.y, 0, 0), user_cell(at, to.x, to.y, 0, 0));
}

size_t user_count_near(user *at, vertex place, int reach, rgb color) {
    user_send(at, (input){.kind = INPUT_LEAVE});
    user_look(at);
    size_t count = 0;
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            count += user_pixel(at, (vertex){place.x + across, place.y + down}) == color;
        }
    }
    return count;
}

const char *user_text_near(vertex place, double reach) {
    for (size_t i = 0; i < text_count; i++) {
        if (hypot(texts[i].middle.x - place.x, texts[i].middle.y - place.y) <= reach) {
            return texts[i].text;
        }
    }
    return "";
}

int user_least_text(void) {
    int least = INT16_MAX;
    for (size_t i = 0; i < text_count; i++) {
        least = lesser(least, texts[i].size);
    }
    return least;
}

const char *user_text_cut_short(void) {
    for (size_t i = 1; i < text_count; i++) {
        if (strcmp(texts[i].text, "…") == 0) {
            return texts[i - 1].text;
        }
    }
    return NULL;
}

const fp_level *user_level(user *at) {
    return app_editor(at->program)->doc.level;
}

uint8_t user_kind(user *at, int32_t x, int32_t y) {
    return fp_map_get(user_level(at)->map, (fp_cell){x, y});
}
