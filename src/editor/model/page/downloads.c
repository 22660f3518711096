#include "page/downloads.h"

#include "files/writing.h"
#include "imports/following.h"
#include "page/page_paths.h"
#include "state/feedback.h"

#include <platform/folders.h>

/* Beside its map, so that a linked level names it as the user does. */
static fp_path folder_for_level(const editor *ed) {
    const page_host *page = ed->host.page;
    const fp_level_source *source = ed->doc.level->source;
    const char *near = source != NULL ? source->path : ed->file.path.text;
    fp_path folder = fp_path_folder(near);
    if (!is_given_file(page, near)) {
        fp_path_join(&folder, page->levels_folder, "saved");
    }
    /* If this fails, so does the save, which says why. */
    (void)fp_folder_make(folder.text);
    return folder;
}

void start_download(editor *ed, const char *name) {
    const fp_level_source *source = ed->doc.level->source;
    const fp_path folder =
        is_level_file(name) ? folder_for_level(ed) : fp_path_of(ed->host.page->exports_folder);
    fp_path path;
    fp_path_join(&path, folder.text, name);
    if (source != NULL && !ed->dialog.saves_cells && fp_file_same(source->path, path.text)) {
        editor_alert(ed, "That is the linked map’s name", "Choose another for the level.");
        return;
    }
    const fp_file_stamp stamp = fp_file_stamp_of(path.text);
    write_file(ed, path.text, &stamp);
}

void finish_download(editor *ed, const char *path) {
    const fp_level_source *source = ed->doc.level->source;
    ed->host.page->download(path);
    if (source != NULL && is_level_file(path)) {
        editor_tell(ed, "%s is in the browser’s downloads. It needs its map, %s.",
                    fp_path_name(path), source_name(ed));
    } else {
        editor_tell(ed, "%s is in the browser’s downloads.", fp_path_name(path));
    }
}
