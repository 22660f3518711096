// For Emscripten's linker: the C functions that are in `Module.page`, which scripts/main.js fills.
for (const name of [
  'page_show_pixels', 'page_text_width', 'page_draw_text',
  'page_follow_state', 'page_read_clipboard',
  'page_write_clipboard', 'page_pick_files', 'page_download', 'page_share', 'page_show_notices',
  'page_announce', 'page_find_leftovers',
]) {
  // The linker copies a function's source, so the name must be written into it.
  const forward = eval(`(function() { return Module['page']['${name}'].apply(null, arguments); })`);
  mergeInto(LibraryManager.library, {[name]: forward});
}
