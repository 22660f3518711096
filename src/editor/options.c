#include "options.h"
#include "export/render.h"

#include <formats/overrides.h>
#include <level/message.h>
#include <level/words.h>

#include <getopt.h>
#include <string.h>

enum {
    SCREENSHOT = FP_OVERRIDE_COUNT,
    RECORD,
    STEP,
    SIZE,
    THEME,
    WINDOW,
    FORCE,
    HELP,
    VERSION,
    OPTION_COUNT
};

/* Above any character, so that getopt's own results stand apart. */
enum { FIRST_CODE = 256 };

void options_print_help(void) {
    printf(
        "Usage: footpath [FILE] [OPTIONS]\n"
        "Paint a hex or square map, give a unit any footprint, and watch A* find its way.\n"
        "FILE is a level (.json), a digit map (.txt, .csv), a Moving AI .map or .scen,\n"
        "a Tiled map (.tmx, .tmj) or a black-and-white .png. F1 in the window lists the keys.\n\n"
        "  --screenshot OUT.png   draw the map and the search, with no display, and exit\n"
        "  --step N               at this step instead of the last\n"
        "  --record OUT.gif       the same for an animation of the whole search\n"
        "  --window               draw the whole window, not only the map\n"
        "  --size WxH             of the picture, or of the window\n"
        "  --theme dark|light\n"
        "  --force                let a picture replace a file that holds more, such as the map\n"
        "  --help, --version\n\n%s",
        fp_overrides_help());
}

static bool parse_size(const char *text, picture_options *picture) {
    char width[16];
    const size_t length = strcspn(text, "xX");
    snprintf(width, sizeof width, "%.*s", (int)length, text);
    return text[length] != '\0' &&
           fp_integer_parse(width, LEAST_PICTURE_SIDE, MOST_PICTURE_SIDE, &picture->width) &&
           fp_integer_parse(text + length + 1, LEAST_PICTURE_SIDE, MOST_PICTURE_SIDE,
                            &picture->height);
}

static bool take(options *given, int which, const char *value, fp_message *message) {
    switch (which) {
    case SCREENSHOT:
        given->screenshot = value;
        return fp_path_has_extension(value, ".png") ||
               fp_fail(message, "--screenshot %s: the name must end in .png", value);
    case RECORD:
        given->record = value;
        return fp_path_has_extension(value, ".gif") ||
               fp_fail(message, "--record %s: the name must end in .gif", value);
    case STEP:
        return fp_integer_parse(value, 0, INT32_MAX, &given->step) ||
               fp_fail(message, "--step %s: a step is a whole number from 0", value);
    case SIZE:
        return parse_size(value, &given->picture) ||
               fp_fail(message, "--size %s: a size is WxH, each from %d to %d", value,
                       LEAST_PICTURE_SIDE, MOST_PICTURE_SIDE);
    case THEME:
        given->theme = value;
        return strcmp(value, "dark") == 0 || strcmp(value, "light") == 0 ||
               fp_fail(message, "--theme %s: the themes are dark and light", value);
    case WINDOW:
        return given->picture.whole_window = true;
    case FORCE:
        return given->force = true;
    case HELP:
        return given->help = true;
    case VERSION:
        return given->version = true;
    default:
        given->overrides.values[which] = value;
        return true;
    }
}

bool options_parse(int count, char **words, options *given, fp_message *message) {
    static const char *const names[] = {"screenshot", "record", "step", "size",   "theme",
                                        "window",     "force",  "help", "version"};
    struct option table[OPTION_COUNT + 1] = {{0}};
    for (int i = 0; i < OPTION_COUNT; i++) {
        table[i] =
            (struct option){i < SCREENSHOT ? fp_override_name((size_t)i) : names[i - SCREENSHOT],
                            i < WINDOW ? required_argument : no_argument, NULL, FIRST_CODE + i};
    }
    *given = (options){.step = -1};
    for (int code; (code = getopt_long(count, words, ":h", table, NULL)) != -1;) {
        if (code == ':' || code == '?') {
            return fp_fail(message, "%s: %s; see --help", words[optind - 1],
                           code == ':' ? "needs a value" : "unknown option");
        }
        if (!take(given, code == 'h' ? HELP : code - FIRST_CODE, optarg, message)) {
            return false;
        }
    }
    given->file = optind < count ? words[optind] : NULL;
    return optind + 1 >= count ||
           fp_fail(message, "%s: only one file can be opened", words[optind + 1]);
}
