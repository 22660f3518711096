#include "session.h"

#include "files/opening.h"
#include "page/sharing.h"
#include "state/feedback.h"
#include "storage/recovering.h"

#include <formats/format.h>
#include <level/message.h>

#include <string.h>

void page_start(page *self, const char *fragment, const char *file) {
    editor *ed = page_enter(self);
    if (fragment[0] == '\0' && file[0] != '\0' && fp_file_exists(file)) {
        request_open(ed, INTENT_OPEN, file);
    } else {
        request_open(ed, INTENT_SAMPLE, "/data/levels/harbour.json");
    }
    if (fragment[0] != '\0') {
        follow_link(ed, fragment);
    }
    offer_recovery(ed);
    page_return(self);
}

void page_follow_link(page *self, const char *fragment) {
    editor *ed = page_enter(self);
    if (fragment[0] != '\0') {
        self->has_fragment = true;
        follow_link(ed, fragment);
    }
    page_return(self);
}

/* A picture that comes with another file is more likely its art than a map. */
static int merit_of(const char *name) {
    return fp_format_of(name) == NULL ? 0 : fp_path_has_extension(name, ".png") ? 1 : 2;
}

void page_open(page *self, const char *names) {
    fp_path best = {""};
    while (names[0] != '\0') {
        const int length = (int)strcspn(names, "/");
        fp_path name;
        snprintf(name.text, sizeof name.text, "%.*s", length, names);
        if (best.text[0] == '\0' || merit_of(name.text) > merit_of(best.text)) {
            best = name;
        }
        names += length + (names[length] == '/');
    }
    request_open(page_enter(self), INTENT_OPEN, best.text);
    page_return(self);
}

void page_name_missing(page *self, const char *names) {
    editor *ed = page_enter(self);
    fp_message text = {""};
    fp_message_add(&text,
                   "Missing: %s. A page sees only the files that it is given, so drop or open the "
                   "missing ones too.",
                   names);
    if (ed->prompt.kind == PROMPT_NONE) {
        editor_alert(ed, "The map needs more files", text.text);
    } else if (ed->prompt.kind == PROMPT_ALERT) {
        fp_message_add(&text, " (%s)", ed->prompt.text.text);
        editor_alert(ed, "The map needs more files", text.text);
    }
    page_return(self);
}

void page_keep_work(page *self) {
    editor *ed = page_enter(self);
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
