#include "commands/page_commands.h"

#include "commands/actions.h"
#include "files/share_url.h"

#include <level/message.h>

#include <string.h>

static void do_copy_share_url(editor *ed, int argument) {
    (void)argument;
    copy_share_url(ed);
}

static void do_licences(editor *ed, int argument) {
    (void)argument;
    ed->host.page->show_notices();
}

/* For a new window or tab, reloading, the address, the zoom and the developer's tools. */
static bool browser_keeps(const command *usual) {
    const char *keys = usual->modifiers == WITH_CTRL                  ? "lnqrtw+-0"
                       : usual->modifiers == (WITH_CTRL | WITH_SHIFT) ? "cijnqrtw"
                                                                      : "";
    return usual->key > 0 && usual->key < KEY_LEFT && strchr(keys, usual->key) != NULL;
}

command command_in_page(command usual) {
    /* A page is left by closing its tab. */
    if (usual.run == do_quit) {
        return (command){"Copy link", MENU_FILE, 'l', WITH_ALT, .run = do_copy_share_url};
    }
    if (browser_keeps(&usual)) {
        usual.modifiers = WITH_ALT;
    }
    return usual;
}

fp_message hint_in_page(const char *usual) {
    static const char reload[] = "Ctrl+R";
    const char *keys = strstr(usual, reload);
    fp_message hint = {""};
    if (keys == NULL) {
        fp_message_add(&hint, "%s", usual);
    } else {
        fp_message_add(&hint, "%.*sAlt+R%s", (int)(keys - usual), usual, keys + strlen(reload));
    }
    return hint;
}

command licences_command(void) {
    return (command){"Licences", MENU_HELP, .run = do_licences, .asks = true};
}
