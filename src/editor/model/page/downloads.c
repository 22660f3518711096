#include "page/downloads.h"

#include "files/writing.h"
#include "state/feedback.h"

void start_download(editor *ed, const char *name) {
    const page_host *page = ed->host.page;
    fp_path path;
    fp_path_join(&path, is_level_file(name) ? page->levels_folder : page->exports_folder, name);
    const fp_file_stamp stamp = fp_file_stamp_of(path.text);
    write_file(ed, path.text, &stamp);
}

void finish_download(editor *ed, const char *path) {
    ed->host.page->download(path);
    editor_tell(ed, "%s is in the browser’s downloads.", fp_path_name(path));
}
