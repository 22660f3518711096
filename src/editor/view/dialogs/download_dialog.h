/* In a page, in place of the file browser: the browser chooses the folder, so this asks the name.
 */
#ifndef VIEW_DOWNLOAD_DIALOG_H
#define VIEW_DOWNLOAD_DIALOG_H

#include "app_state.h"

void download_dialog(app *program);

#endif
