#include "options.h"

#include <formats/overrides.h>
#include <level/message.h>
#include <level/route.h>
#include <level/words.h>
#include <platform/strings.h>

#include <getopt.h>
#include <string.h>

/* The first four are in the order of picture_kind. */
enum {
    SCREENSHOT = FP_OVERRIDE_COUNT,
    RECORD,
    WORKSHEET,
    ANSWER,
    STEP,
    SIZE,
    THEME,
    LAYERS,
    COMPARE,
    GROUP,
    SPEED,
    FIRST_STEP,
    LAST_STEP,
    WINDOW, /* from here on they take no value */
    CROP,
    RULERS,
    LEGEND,
    EVERY_STEP,
    FORCE,
    HELP,
    VERSION,
    OPTION_COUNT
};

/* Above any character, so that getopt's own results stand apart. */
enum { FIRST_CODE = 256 };

static fp_message layer_words(void) {
    fp_message words = {""};
    for (map_layer layer = 0; layer < LAYER_COUNT; layer++) {
        fp_message_add(&words, "%s%s", layer > 0 ? "," : "", layer_at(layer)->word);
    }
    return words;
}

void options_print_help(void) {
    printf(
        "Usage: footpath [FILE] [OPTIONS]\n"
        "Paint a hex or square map, give a unit any footprint, and watch A* find its way.\n"
        "FILE is a level (.json), a map from Tiled, LDtk, Godot, RPG Maker, ROS, Wesnoth or\n"
        "Moving AI, a text map or a black-and-white picture. F1 in the window lists the keys.\n\n"
        "Each of these draws a file, with no display, and exits:\n"
        "  --screenshot OUT.png   the map and the search; or OUT.svg\n"
        "  --record OUT.gif       an animation of the search\n"
        "  --worksheet OUT.png    a page to search by hand, in black and white; or OUT.svg\n"
        "  --answer OUT.png       that page with every number; or OUT.svg\n\n"
        "  --step N               at this step instead of the last\n"
        "  --size WxH             of the picture, or of the window\n"
        "  --crop                 leave out empty space; the size is then the most\n"
        "  --rulers, --legend     add the cells' coordinates; a key to marks and terrain\n"
        "  --layers A,B           only these, or none: %s\n"
        "  --compare A,B          2 to 4 searches and their table: bfs,astar:manhattan:2\n"
        "  --group NAME           show this group, whose steps are ticks; --route chooses its "
        "unit\n"
        "  --speed N              of an animation, in steps a second\n"
        "  --first-step N, --last-step N   the part of the search that it shows\n"
        "  --every-step           a frame for each step; otherwise it has at most 80\n"
        "  --window               draw the whole window, not only the map\n"
        "  --theme dark|light\n"
        "  --force                let a picture replace another program's SVG\n"
        "  --help, --version\n\n%s",
        layer_words().text, fp_overrides_help());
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

/* The text up to a separator, without the spaces round it. `*list` moves on, to NULL at the end. */
static fp_message next_item(const char **list, const char *separator) {
    const char *text = *list + strspn(*list, " ");
    size_t length = strcspn(text, separator);
    *list = text[length] != '\0' ? text + length + 1 : NULL;
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    fp_message item = {""};
    fp_message_add(&item, "%.*s", (int)length, text);
    return item;
}

static bool parse_layers(const char *value, picture_options *picture, fp_message *message) {
    picture->has_layers = true;
    picture->layers = 0;
    for (const char *list = fp_compare_caseless(value, "none") == 0 ? NULL : value; list != NULL;) {
        const fp_message word = next_item(&list, ",");
        map_layer layer = 0;
        while (layer < LAYER_COUNT && fp_compare_caseless(word.text, layer_at(layer)->word) != 0) {
            layer++;
        }
        if (layer == LAYER_COUNT) {
            return fp_fail(message, "--layers %s: \"%s\" is no layer; give none, or some of %s",
                           value, word.text, layer_words().text);
        }
        picture->layers = with_layer(picture->layers, layer, true);
        picture->rulers |= layer == LAYER_COORDINATES;
    }
    return true;
}

/* An algorithm, and then any of a heuristic, a weight and ties, each after a colon. */
static bool parse_search(const char *text, fp_search_settings *search, fp_message *message) {
    const char *list = text;
    const int algorithm = fp_word_value(FP_WORDS_ALGORITHM, next_item(&list, ":").text);
    if (algorithm < 0) {
        return fp_fail(message, "--compare: \"%s\" does not begin with %s", text,
                       fp_word_choices(FP_WORDS_ALGORITHM).text);
    }
    *search = fp_default_search((fp_algorithm)algorithm);
    while (list != NULL) {
        const fp_message word = next_item(&list, ":");
        const int heuristic = fp_word_value(FP_WORDS_HEURISTIC, word.text);
        const int ties = fp_word_value(FP_WORDS_TIES, word.text);
        if (heuristic >= 0) {
            search->heuristic = (fp_heuristic)heuristic;
        } else if (ties >= 0) {
            search->ties = (fp_ties)ties;
        } else if (!fp_number_parse(word.text, &search->weight) || search->weight < 0 ||
                   search->weight > FP_MAX_WEIGHT) {
            return fp_fail(
                message,
                "--compare: \"%s\" is not a heuristic (%s), ties (%s) or a weight from 0 to %d",
                word.text, fp_word_choices(FP_WORDS_HEURISTIC).text,
                fp_word_choices(FP_WORDS_TIES).text, (int)FP_MAX_WEIGHT);
        }
    }
    return true;
}

static bool parse_comparison(const char *value, options *given, fp_message *message) {
    const char *list = value;
    for (given->compared_count = 0; list != NULL && given->compared_count < MAX_PANES;) {
        if (!parse_search(next_item(&list, ",").text, &given->compared[given->compared_count++],
                          message)) {
            return false;
        }
    }
    return (list == NULL && given->compared_count > 1) ||
           fp_fail(message, "--compare %s: give 2 to %d searches, with commas between", value,
                   MAX_PANES);
}

static bool parse_step(const char *name, const char *value, int32_t *step, fp_message *message) {
    return fp_integer_parse(value, 0, INT32_MAX, step) ||
           fp_fail(message, "--%s %s: a step is a whole number from 0", name, value);
}

static bool take(options *given, int which, const char *name, const char *value,
                 fp_message *message) {
    picture_options *picture = &given->picture;
    switch (which) {
    case SCREENSHOT:
    case WORKSHEET:
    case ANSWER:
        given->outputs[which - SCREENSHOT] = value;
        return fp_filepath_has_extension(value, ".png") ||
               fp_filepath_has_extension(value, ".svg") ||
               fp_fail(message, "--%s %s: the name must end in .png or .svg", name, value);
    case RECORD:
        given->outputs[PICTURE_ANIMATION] = value;
        return fp_filepath_has_extension(value, ".gif") ||
               fp_fail(message, "--record %s: the name must end in .gif", value);
    case STEP:
        return parse_step(name, value, &given->step, message);
    case FIRST_STEP:
        return parse_step(name, value, &picture->first_step, message);
    case LAST_STEP:
        picture->has_last_step = true;
        return parse_step(name, value, &picture->last_step, message);
    case SPEED:
        return (fp_number_parse(value, &picture->speed) && picture->speed >= LEAST_STEPS_A_SECOND &&
                picture->speed <= MOST_STEPS_A_SECOND) ||
               fp_fail(message, "--speed %s: a speed is from 0.1 to %d steps a second", value,
                       MOST_STEPS_A_SECOND);
    case LAYERS:
        return parse_layers(value, picture, message);
    case COMPARE:
        return parse_comparison(value, given, message);
    case GROUP:
        given->group = value;
        return true;
    case CROP:
        return picture->crops = true;
    case RULERS:
        return picture->rulers = true;
    case LEGEND:
        return picture->color_key = true;
    case EVERY_STEP:
        return picture->every_step = true;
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
        return fp_overrides_set(&given->overrides, (size_t)which, value, message);
    }
}

bool options_ask_for_pictures(const options *given) {
    bool any = false;
    for (size_t kind = 0; kind < PICTURE_KINDS; kind++) {
        any |= given->outputs[kind] != NULL;
    }
    return any;
}

bool options_ask_for_a_search(const options *given) {
    return given->compared_count > 0 || fp_overrides_search_given(&given->overrides).any ||
           given->outputs[PICTURE_WORKSHEET] != NULL || given->outputs[PICTURE_ANSWER] != NULL;
}

bool options_name_a_route(const options *given) {
    static const char *const names[] = {"route", "start", "goal", "unit", "shape", "arrive"};
    bool any = false;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        any |= fp_override_value(&given->overrides, names[i]) != NULL;
    }
    return any;
}

/* Refuses an option that would have no effect. */
static bool check_combination(const options *given, fp_message *message) {
    const picture_options *picture = &given->picture;
    const bool records = given->outputs[PICTURE_ANIMATION] != NULL;
    const bool draws_map =
        (records || given->outputs[PICTURE_STILL] != NULL) && !picture->whole_window;
    if (!records && (picture->speed > 0 || picture->first_step > 0 || picture->has_last_step ||
                     picture->every_step)) {
        return fp_fail(message,
                       "--speed, --first-step, --last-step and --every-step go with --record");
    }
    if (given->step >= 0 && records && given->outputs[PICTURE_STILL] == NULL &&
        given->outputs[PICTURE_WORKSHEET] == NULL && given->outputs[PICTURE_ANSWER] == NULL) {
        return fp_fail(message,
                       "--step does not go with --record; give --first-step or --last-step");
    }
    if (!draws_map && (picture->has_layers || picture->color_key || picture->rulers)) {
        return fp_fail(
            message,
            "--layers, --legend and --rulers go with --screenshot or --record, without --window");
    }
    if (given->group != NULL && options_ask_for_a_search(given)) {
        return fp_fail(message, "--group does not go with the options of a search or a worksheet");
    }
    if (picture->crops && (picture->whole_window || !options_ask_for_pictures(given))) {
        return fp_fail(message, "--crop goes with a picture, without --window");
    }
    for (size_t kind = 0; kind < PICTURE_KINDS; kind++) {
        const char *path = given->outputs[kind];
        for (size_t other = 0; path != NULL && other < kind; other++) {
            if (given->outputs[other] != NULL && strcmp(given->outputs[other], path) == 0) {
                return fp_fail(message, "%s: two pictures cannot have one name", path);
            }
        }
    }
    return given->compared_count == 0 || !fp_overrides_search_given(&given->overrides).any ||
           fp_fail(message,
                   "--compare takes the place of --algo, --heuristic, --weight and --ties");
}

bool options_parse(int count, char **words, options *given, fp_message *message) {
    static const char *const names[] = {
        "screenshot", "record",  "worksheet", "answer",     "step",       "size",      "theme",
        "layers",     "compare", "group",     "speed",      "first-step", "last-step", "window",
        "crop",       "rulers",  "legend",    "every-step", "force",      "help",      "version"};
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
        const int which = code == 'h' ? HELP : code - FIRST_CODE;
        if (!take(given, which, table[which].name, optarg, message)) {
            return false;
        }
    }
    given->file = optind < count ? words[optind] : NULL;
    if (optind + 1 < count) {
        return fp_fail(message, "%s: only one file can be opened", words[optind + 1]);
    }
    return given->help || check_combination(given, message);
}
