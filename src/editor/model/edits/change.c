#include "edits/change.h"

#include "state/dialog.h"
#include "state/feedback.h"
#include "tools/gesture.h"

#include <stdio.h>

fp_level *begin_change(editor *ed) {
    editor_settle(ed);
    return document_edit_settings(&ed->doc);
}

/* A change that failed for want of memory leaves no trace. */
void end_change(editor *ed, bool whole) {
    ed->doc.out_of_memory |= !whole;
    (whole ? document_commit : document_roll_back)(&ed->doc);
    if (!whole) {
        editor_close_dialog(ed);
    }
}

short_text unused_name(const fp_level *level, const char *stem, size_t count, name_finder *find) {
    short_text name;
    size_t number = count;
    do {
        snprintf(name.text, sizeof name.text, "%s %zu", stem, ++number);
    } while (find(level, name.text) < count);
    return name;
}

bool name_is_free(editor *ed, const char *name, size_t own, size_t count, name_finder *find) {
    const size_t holder = find(ed->doc.level, name);
    if (name[0] == '\0') {
        editor_complain(ed, "A name cannot be empty.");
    } else if (holder < count && holder != own) {
        editor_complain(ed, "The name “%s” is taken.", name);
    }
    return name[0] != '\0' && (holder == count || holder == own);
}
