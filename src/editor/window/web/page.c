#include "page.h"

#include "editor.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "files/share_url.h"
#include "files/uploads.h"
#include "imports.h"
#include "state/interaction.h"
#include "state/state.h"

#include <level/message.h>
#include <platform/files.h>
#include <platform/process.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Work gets a short slice before a frame, and its progress is shown only a few times a second. */
static const double busy_slice = 0.0005;
static const double idle_slice = 0.005;
static const double progress_seconds = 1.0 / 20;

static const page_host in_browser = {.pick_files = page_pick_files,
                                     .download = page_download,
                                     .share = page_share,
                                     .show_notices = page_show_notices,
                                     .find_leftovers = page_find_leftovers,
                                     .ask_for_files = ask_for_unopened,
                                     .levels_folder = LEVELS_FOLDER,
                                     .exports_folder = "/downloads/",
                                     .largest_side = 4096};

static char *read_clipboard(void *context) {
    char *text = page_read_clipboard();
    *(const char **)context = text == NULL ? "Asking the browser for the clipboard…" : "";
    return text;
}

static void write_clipboard(void *context, const char *text) {
    *(const char **)context = "";
    page_write_clipboard(text);
}

static const char *clipboard_note(void *context) {
    return *(const char **)context;
}

page *page_create(void) {
    page *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->clipboard_note = "";
    const host around = {
        .data_folder = "/data",
        .state_folder = "/state",
        .board = {read_clipboard, write_clipboard, &self->clipboard_note, clipboard_note},
        .task_mode = FP_TASK_SLICED,
        .page = &in_browser};
    fp_message message;
    if (fp_folder_make(in_browser.exports_folder) != FP_IO_OK ||
        (self->program = app_create(&around, &message)) == NULL) {
        free(self);
        return NULL;
    }
    return self;
}

static void announce(const editor *ed) {
    if (ed->prompt.kind != PROMPT_NONE) {
        page_announce(ed->prompt.title, ed->prompt.text.text);
    } else if (ed->dialog.kind == DIALOG_RECOVERY) {
        fp_message names = {""};
        for (size_t i = 0; i < ed->recovery.leftover_count; i++) {
            fp_message_add(&names, "%s%s", i > 0 ? ", " : "",
                           ed->recovery.leftovers[i].origin.title.text);
        }
        page_announce("Recover unsaved work", names.text);
    } else {
        page_announce("", ed->notice.text.text);
    }
}

static void report(page *self) {
    editor *ed = app_editor(self->program);
    hide_page_folders(ed);
    const rect caret = app_caret(self->program);
    const double now = fp_clock_seconds();
    if (self->has_fragment && !share_url_is_current(ed)) {
        page_share(NULL);
    }
    self->has_fragment = share_url_is_current(ed);
    announce(ed);
    page_follow_state(app_title(self->program).text, ed->file.path.text, editor_is_unsaved(ed),
                      !rect_is_empty(caret), caret.x, caret.y, ed->presenting, self->busy,
                      app_least_target(self->program), self->next_work - now,
                      self->next_draw - now);
}

editor *page_enter(page *self) {
    editor *ed = app_editor(self->program);
    editor_set_time(ed, fp_clock_seconds());
    return ed;
}

void page_return(page *self) {
    self->next_draw = self->next_work = 0;
    report(self);
}

/* Without memory for the new size, the browser stretches frames of the old one. */
void page_resize(page *self, int width, int height, double ratio) {
    surface frame = {0};
    page_enter(self);
    if (width > 0 && height > 0 && surface_create(&frame, width, height)) {
        uint32_t *rgba = realloc(self->rgba, (size_t)width * (size_t)height * sizeof *rgba);
        if (rgba == NULL) {
            free(frame.pixels);
        } else {
            free(self->frame.pixels);
            self->frame = frame;
            self->rgba = rgba;
            app_resize(self->program, width, height, ratio);
        }
    }
    page_return(self);
}

static void work(page *self, double slice) {
    editor *ed = app_editor(self->program);
    const double now = fp_clock_seconds();
    const double wait = editor_tick(ed, now, slice);
    show_shared_step(ed);
    ask_for_missing(ed);
    hide_page_folders(ed);
    self->next_work = now + wait;
    self->busy = wait == 0 || analysis_is_busy(&ed->analysis);
    if (ed->needs_frame) {
        self->next_draw =
            fmin(self->next_draw, self->last_draw + (ed->was_moving ? 0 : progress_seconds));
    }
}

void page_work(page *self) {
    work(self, idle_slice);
    report(self);
}

static void show_frame(const page *self) {
    const surface *frame = &self->frame;
    const int width = frame->width;
    for (int y = 0; y < frame->height; y++) {
        const rgb *restrict from = surface_row(frame, y);
        uint32_t *restrict to = self->rgba + (size_t)y * (size_t)width;
        for (int x = 0; x < width; x++) {
            to[x] = 0xFF000000U | swap_red_and_blue(from[x]);
        }
    }
    page_show_pixels(self->rgba, width, frame->height);
}

void page_draw(page *self) {
    work(self, busy_slice);
    self->last_draw = fp_clock_seconds();
    self->next_draw = INFINITY;
    if (self->rgba != NULL) {
        self->next_draw = self->last_draw + app_draw(self->program, &self->frame);
        show_frame(self);
    }
    /* Drawing may have started a search. */
    self->next_work = 0;
    if (app_editor(self->program)->was_moving) {
        self->next_draw = 0;
    }
    report(self);
}

void page_start(page *self, const char *copy, const char *file, const char *fragment) {
    editor *ed = page_enter(self);
    if (copy[0] != '\0') {
        request_recovery(ed, copy);
    } else if (fragment[0] == '\0' && file[0] != '\0' && fp_file_exists(file)) {
        request_open(ed, INTENT_OPEN, file);
    } else {
        request_open(ed, INTENT_SAMPLE, "/data/levels/harbour.json");
    }
    if (fragment[0] != '\0') {
        self->has_fragment = true;
        open_share_url(ed, fragment);
    }
    if (copy[0] == '\0') {
        offer_recovery(ed);
    }
    page_return(self);
}

void page_show_leftovers(page *self) {
    editor *ed = page_enter(self);
    if (editor_is_idle(ed) && ed->job.task == NULL) {
        show_leftovers(ed);
    }
    page_return(self);
}

void page_open_share_url(page *self, const char *fragment) {
    editor *ed = page_enter(self);
    if (fragment[0] != '\0') {
        self->has_fragment = true;
        open_share_url(ed, fragment);
    }
    page_return(self);
}

void page_receive(page *self, const char *folder, const char *names, bool for_source) {
    (for_source ? receive_source : receive_files)(page_enter(self), folder, names);
    page_return(self);
}

void page_keep_work(page *self, bool ends) {
    editor *ed = page_enter(self);
    if (ends && ed->job.task == NULL) {
        editor_close_dialog(ed);
    }
    fp_message ignored;
    preferences_save(&ed->prefs, ed->host.state_folder, &ignored);
    update_recovery_copy(ed);
    page_return(self);
}

void page_report_storage(page *self, const char *problem) {
    recovery_report_storage(&page_enter(self)->recovery, problem);
    page_return(self);
}

void page_alert(page *self, const char *title, const char *text) {
    editor_alert(page_enter(self), title, text);
    page_return(self);
}

void page_complain(page *self, const char *text) {
    editor_complain(page_enter(self), "%s", text);
    page_return(self);
}

/* The linker sends every call of fp_filepath_beside to page_path_beside. An uploaded file's
 * references lose their folders, since all its files are in one: see files/uploads.h. */
bool usual_path_beside(const char *path, const char *name,
                       fp_filepath *beside) __asm__("__real_fp_filepath_beside");
bool page_path_beside(const char *path, const char *name,
                      fp_filepath *beside) __asm__("__wrap_fp_filepath_beside");

bool page_path_beside(const char *path, const char *name, fp_filepath *beside) {
    if (strncmp(path, LEVELS_FOLDER, strlen(LEVELS_FOLDER)) == 0) {
        name = fp_filepath_name(name);
        const char *backslash = strrchr(name, '\\');
        name = backslash != NULL ? backslash + 1 : name;
    }
    return usual_path_beside(path, name, beside);
}
