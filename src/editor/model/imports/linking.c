#include "imports/linking.h"

#include "edits/change.h"
#include "imports/following.h"
#include "state/feedback.h"

#include <formats/source_map.h>
#include <level/message.h>

bool announce_unlinking(editor *ed) {
    if (!ed->doc.was_unlinked) {
        return ed->prompt.kind == PROMPT_UNLINK;
    }
    ed->doc.was_unlinked = false;
    if (!ed->file.is_linked) {
        editor_tell(ed, "You are changing a copy of %s, which stays as it is.", source_name(ed));
        return false;
    }
    ed->waiting.kind = INTENT_NONE;
    ed->prompt = (prompt){.kind = PROMPT_UNLINK,
                          .title = "This map is linked",
                          .answers = {"Make a copy", NULL, "Undo the change"}};
    fp_message_add(
        &ed->prompt.text,
        "Its cells come from %s, which Footpath never writes. Change that file in its own "
        "editor, and the change shows here. Or go on in a copy of the level, which has "
        "cells of its own and follows no file.",
        source_name(ed));
    return true;
}

void answer_unlinking(editor *ed, answer given) {
    if (given != ANSWER_YES) {
        document_undo(&ed->doc);
        history_forget_undone(&ed->doc.history);
        return;
    }
    const open_file linked = ed->file;
    const char *title = linked.title.text;
    fp_message name = {""};
    fp_message_add(&name, "%.*s-copy.json", (int)(fp_path_extension(title) - title), title);
    ed->file = (open_file){.title = fp_path_of(name.text)};
    ed->dialog.files.folder = fp_path_folder(linked.path.text);
    document_mark_saved(&ed->doc, false);
    editor_tell(ed, "This is a copy, with no file yet. %s stays as it was saved.", title);
}

void unlink_level(editor *ed) {
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_level_unlink(level);
    }
    end_change(ed, level != NULL);
}

void relink_level(editor *ed, const char *path) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_link(level, path, &level->source->options));
    follow_source(ed);
    editor_tell(ed, "Linked to %s.", source_name(ed));
}

bool link_would_lose_cells(const editor *ed) {
    return editor_has_legend(ed) && !ed->file.is_linked && ed->imported.is_unread;
}

bool is_linked_file(const editor *ed, const char *path) {
    const fp_file_list *files = &ed->imported.files;
    bool found = false;
    for (size_t i = 0; ed->file.is_linked && i < files->count; i++) {
        found |= fp_file_same(files->items[i].path, path);
    }
    return found;
}
