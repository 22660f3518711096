#include "session.h"

#include "files/opening.h"
#include "page/arrivals.h"
#include "page/sharing.h"
#include "state/feedback.h"
#include "storage/recovering.h"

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

void page_receive(page *self, const char *folder, const char *names, bool for_source) {
    (for_source ? receive_source : receive_files)(page_enter(self), folder, names);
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
