/* The clipboard of a real X server, with xclip as the other program. */
#include "clipboard.h"
#include "user.h"

#include <SDL.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct rig {
    clipboard_state kept;
    clipboard board;
    user *at;
    pid_t owner;
} rig;

static int start(void **state) {
    rig *with = calloc(1, sizeof *with);
    with->board = system_clipboard(&with->kept);
    with->at = user_start_with_clipboard(with->board);
    *state = with;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return SDL_VideoInit("x11");
}

static int stop(void **state) {
    rig *with = *state;
    if (with->owner != 0) {
        kill(with->owner, SIGKILL);
        waitpid(with->owner, NULL, 0);
    }
    user_stop(with->at);
    clipboard_state_free(&with->kept);
    free(with);
    SDL_VideoQuit();
    return 0;
}

/* Reads or writes the file "exchanged". */
static pid_t start_xclip(const char *direction) {
    const pid_t child = fork();
    if (child == 0) {
        const bool out = strcmp(direction, "-out") == 0;
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        dup2(open("exchanged", out ? O_WRONLY | O_CREAT | O_TRUNC : O_RDONLY, 0600),
             out ? STDOUT_FILENO : STDIN_FILENO);
        execlp("xclip", "xclip", "-selection", "clipboard", "-quiet", direction, NULL);
        _exit(1);
    }
    return child;
}

/* Returns when xclip has taken the clipboard from us. */
static void copy_elsewhere_after(rig *with, const char *ours) {
    with->board.write(with->board.context, ours);
    SDL_PumpEvents();
    SDL_free(SDL_GetClipboardText());
    SDL_FlushEvent(SDL_CLIPBOARDUPDATE);
    with->owner = start_xclip("-in");
    SDL_Event event;
    do {
        assert_true(SDL_WaitEventTimeout(&event, 30000));
    } while (event.type != SDL_CLIPBOARDUPDATE);
}

static char *paste_elsewhere(void) {
    const pid_t reader = start_xclip("-out");
    while (waitpid(reader, NULL, WNOHANG) == 0) {
        SDL_PumpEvents();
        SDL_Delay(1);
    }
    return read_text("exchanged");
}

static void open_blank(user *at, int32_t side) {
    char text[16];
    snprintf(text, sizeof text, "%d", side);
    user_key(at, 'n', WITH_CTRL);
    user_fill(at, "Width", text);
    user_fill(at, "Height", text);
    user_click(at, "Create");
}

static void a_copy_reaches_other_programs(void **state) {
    rig *with = *state;
    user_key(with->at, 'v', WITH_CTRL);
    assert_sees(with->at, "The clipboard is empty.");
    user_open_text(with->at, "small.json", "{\"footpath\": 1, \"map\": [\"#..\", \".#.\"]}");
    user_key(with->at, 'c', WITH_CTRL);
    assert_does_not_see(with->at, "too large");
    char *text = paste_elsewhere();
    assert_string_equal(text, "#..\n.#.\n");
    free(text);
    user_key(with->at, 'v', WITH_CTRL);
    assert_sees(with->at, "Pasted.");
}

static void a_text_sent_in_pieces_arrives_whole(void **state) {
    rig *with = *state;
    write_repeated("exchanged", "first", "0123456789abcdefg", 1200000, "last");
    copy_elsewhere_after(with, "ours");
    char *sent = read_text("exchanged");
    for (int paste = 0; paste < 2; paste++) {
        char *received = with->board.read(with->board.context);
        assert_non_null(received);
        assert_true(strcmp(received, sent) == 0);
        free(received);
    }
    free(sent);
}

static void a_copy_too_large_for_the_system_pastes_here(void **state) {
    rig *with = *state;
    user *at = with->at;
    open_blank(at, 4096);
    user_key(at, 'c', WITH_CTRL);
    assert_sees(at, "too large for other programs");
    char *text = paste_elsewhere();
    assert_contains(text, "too large for the clipboard");
    free(text);
    text = with->board.read(with->board.context);
    assert_int_equal(strlen(text), 4096 * 4097);
    free(text);

    clipboard_state other_editor = {0};
    const clipboard other = system_clipboard(&other_editor);
    assert_null(other.read(other.context));
    assert_contains(clipboard_problem(&other), "stayed in its own window");
}

static void a_later_copy_elsewhere_replaces_the_one_kept_here(void **state) {
    rig *with = *state;
    write_text("exchanged", "theirs");
    write_repeated("ours", "", "................", 1 << 20, "");
    char *ours = read_text("ours");
    copy_elsewhere_after(with, ours);
    free(ours);
    char *text = with->board.read(with->board.context);
    assert_string_equal(text, "theirs");
    free(text);
}

static void an_owner_that_does_not_answer_is_named_as_the_cause(void **state) {
    rig *with = *state;
    write_text("exchanged", "#");
    copy_elsewhere_after(with, "ours");
    kill(with->owner, SIGSTOP);
    user_key(with->at, 'v', WITH_CTRL);
    assert_sees(with->at, "does not answer");
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RIG(a_copy_reaches_other_programs), WITH_RIG(a_text_sent_in_pieces_arrives_whole),
        WITH_RIG(a_copy_too_large_for_the_system_pastes_here),
        WITH_RIG(a_later_copy_elsewhere_replaces_the_one_kept_here),
        WITH_RIG(an_owner_that_does_not_answer_is_named_as_the_cause)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
