/* The editor in a real window, which is sent the messages that Windows sends. */
#include "clipboard.h"
#include "editor.h"
#include "signals.h"
#include "user.h"
#include "window.h"

#define WIN32_LEAN_AND_MEAN
#include <SDL_syswm.h>
#include <platform/files.h>
#include <shlobj.h>
#include <wchar.h>

#define FOLDER "我的 地图"
#define WIDE_FOLDER L"我的 地图"
#define EMPTY_LEVEL "{\"footpath\": 1, \"map\": [\"...\", \"...\", \"...\"]}"

typedef struct rig {
    user *at;
    clipboard_state board;
    window screen;
    HWND handle;
} rig;

static int start(void **state) {
    const int entered = enter_scratch(state);
    assert_int_equal(fp_folder_make(FOLDER), FP_IO_OK);
    return entered;
}

/* With Windows's clipboard, or else with a folder for recovery copies. */
static rig *open_window(const char *state_folder) {
    rig *made = calloc(1, sizeof *made);
    made->at = state_folder == NULL ? user_start_with_clipboard(system_clipboard(&made->board))
                                    : user_start(state_folder);
    const surface *frame = &made->at->frame;
    fp_message message;
    assert_true(
        window_open(&made->screen, made->at->program, frame->width, frame->height, &message));
    SDL_SysWMinfo about;
    SDL_VERSION(&about.version);
    assert_true(SDL_GetWindowWMInfo(made->screen.handle, &about));
    made->handle = about.info.win.window;
    return made;
}

static void close_window(rig *with) {
    window_close(&with->screen);
    user_stop(with->at);
    free(with);
}

static void send_message(rig *with, UINT message, WPARAM value) {
    window_draw(&with->screen, with->at->now);
    SendMessageW(with->handle, message, value, 0);
    window_turn(&with->screen);
    user_look(with->at);
}

/* With a drive and backslashes, and two zeros at the end. Windows frees it. */
static wchar_t *whole_path(size_t header_size, const wchar_t *path) {
    char *block = GlobalAlloc(GPTR, header_size + (MAX_PATH + 1) * sizeof *path);
    wchar_t *whole = (wchar_t *)(block + header_size);
    assert_in_range(GetFullPathNameW(path, MAX_PATH, whole, NULL), 1, MAX_PATH - 1);
    return whole;
}

static void drop(rig *with, const wchar_t *path) {
    DROPFILES *files = (DROPFILES *)whole_path(sizeof *files, path) - 1;
    *files = (DROPFILES){.pFiles = sizeof *files, .fWide = TRUE};
    send_message(with, WM_DROPFILES, (WPARAM)files);
}

static void type(rig *with, const wchar_t *text) {
    user_key(with->at, 'a', WITH_CTRL);
    for (; *text != L'\0'; text++) {
        send_message(with, WM_CHAR, *text);
    }
}

static void paste(rig *with, wchar_t *text) {
    assert_true(OpenClipboard(with->handle) && EmptyClipboard());
    assert_true(SetClipboardData(CF_UNICODETEXT, text) != NULL && CloseClipboard());
    user_key(with->at, 'a', WITH_CTRL);
    user_key(with->at, 'v', WITH_CTRL);
}

static void assert_titled(rig *with, const wchar_t *name) {
    user_look(with->at);
    window_draw(&with->screen, with->at->now);
    wchar_t title[MAX_PATH];
    GetWindowTextW(with->handle, title, MAX_PATH);
    assert_memory_equal(title, name, wcslen(name) * sizeof *name);
}

static void assert_holds_level(rig *with, const char *path) {
    fp_level *saved = load(path);
    assert_same_cells(saved, user_level(with->at));
    assert_int_equal(user_kind(with->at, 1, 1), FP_WALL);
    fp_level_destroy(saved);
}

static void a_file_is_dropped_and_saved_under_typed_and_pasted_names(void **state) {
    (void)state;
    rig *with = open_window(NULL);
    write_text(FOLDER "/落.json", "{\"footpath\": 1, \"map\": [\"..#\", \"...\"]}");
    drop(with, WIDE_FOLDER L"\\落.json");
    assert_titled(with, L"落.json ");
    assert_int_equal(user_kind(with->at, 2, 0), FP_WALL);

    user_key(with->at, 's', WITH_CTRL | WITH_SHIFT);
    type(with, L"..\\" WIDE_FOLDER L"\\карта 🙂");
    user_key(with->at, KEY_ENTER, 0);
    assert_titled(with, L"карта 🙂.json ");
    assert_true(fp_file_exists(FOLDER "/карта 🙂.json"));

    user_key(with->at, 'o', WITH_CTRL);
    paste(with, whole_path(0, WIDE_FOLDER L"\\落.json"));
    user_key(with->at, KEY_ENTER, 0);
    assert_titled(with, L"落.json ");
    close_window(with);
}

static void a_dropped_map_is_linked_by_a_path_that_linux_can_follow(void **state) {
    (void)state;
    rig *with = open_window(NULL);
    write_text(FOLDER "/town.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n");
    drop(with, WIDE_FOLDER L"\\TOWN.map");
    user_key(with->at, 's', WITH_CTRL | WITH_SHIFT);
    type(with, L"..\\linked");
    user_key(with->at, KEY_ENTER, 0);
    assert_titled(with, L"linked.json ");
    char *saved = read_text("linked.json");
    assert_contains(saved, "\"file\": \"" FOLDER "/town.map\"");
    free(saved);
    close_window(with);
}

static void work_is_kept_while_another_program_holds_the_file(void **state) {
    (void)state;
    rig *with = open_window(NULL);
    user_open_text(with->at, "held.json", EMPTY_LEVEL);
    user_click_at(with->at, user_cell(with->at, 1, 1, 0, 0));
    HANDLE holder =
        CreateFileA("held.json", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    user_key(with->at, 's', WITH_CTRL);
    assert_reads(with->at, "another program has it open");
    assert_titled(with, L"held.json*");
    assert_true(CloseHandle(holder));
    assert_file_holds("held.json", EMPTY_LEVEL);

    user_key(with->at, KEY_ESCAPE, 0);
    user_key(with->at, 's', WITH_CTRL);
    assert_titled(with, L"held.json ");
    assert_holds_level(with, "held.json");
    close_window(with);
}

static void the_dialog_climbs_to_the_drives(void **state) {
    (void)state;
    rig *with = open_window(NULL);
    user_key(with->at, 'o', WITH_CTRL);
    type(with, L"c:\\WINDOWS");
    user_key(with->at, KEY_ENTER, 0);
    user_click(with->at, "Up");
    user_click(with->at, "Up");
    user_click(with->at, "C:");
    user_find(with->at, "C:/");
    user_find(with->at, "Program Files");
    close_window(with);
}

static void signing_out_keeps_the_work_at_once(void **state) {
    (void)state;
    rig *with = open_window("state");
    user_open_text(with->at, "open.json", EMPTY_LEVEL);
    user_click_at(with->at, user_cell(with->at, 1, 1, 0, 0));
    user_click_at(with->at, user_cell(with->at, 1, 0, 0, 0));
    SendMessageW(with->handle, WM_QUERYENDSESSION, 0, 0);
    SendMessageW(with->handle, WM_ENDSESSION, FALSE, 0);
    assert_false(signals_ask_to_end());

    SendMessageW(with->handle, WM_ENDSESSION, TRUE, 0);
    assert_true(signals_ask_to_end() && fp_file_exists("state/preferences.json"));
    fp_filepath copy;
    fp_filepath_join(&copy, app_editor(with->at->program)->recovery.own.path.text, "level.json");
    assert_holds_level(with, copy.text);
    close_window(with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_dropped_and_saved_under_typed_and_pasted_names),
        cmocka_unit_test(a_dropped_map_is_linked_by_a_path_that_linux_can_follow),
        cmocka_unit_test(work_is_kept_while_another_program_holds_the_file),
        cmocka_unit_test(the_dialog_climbs_to_the_drives),
        cmocka_unit_test(signing_out_keeps_the_work_at_once),
    };
    return cmocka_run_group_tests(tests, start, leave_scratch);
}
