/* Reading a subcommand's options and files, and printing errors and pieces of JSON. */
#include "command.h"

#include <formats/json_output.h>
#include <getopt.h>
#include <level/message.h>
#include <stdio.h>

/* getopt_long gives an option's place in the table plus this, which no short option can be. */
enum { FIRST_CODE = 256, TABLE_SIZE = OPTION_COUNT + FP_OVERRIDE_COUNT, OPERAND = 1 };

static const struct option OPTIONS[OPTION_COUNT] = {
    [OPTION_HELP] = {.name = "help"},
    [OPTION_JSON] = {.name = "json"},
    [OPTION_TRACE] = {.name = "trace", .has_arg = required_argument},
    [OPTION_MAP] = {.name = "map", .has_arg = required_argument},
    [OPTION_THREADS] = {.name = "threads", .has_arg = required_argument},
    [OPTION_LIMIT] = {.name = "limit", .has_arg = required_argument},
    [OPTION_FORCE] = {.name = "force"},
    [OPTION_LINK] = {.name = "link"},
    [OPTION_UNLINK] = {.name = "unlink"},
    [OPTION_STRICT] = {.name = "strict"},
    [OPTION_STEPS] = {.name = "steps", .has_arg = required_argument},
    [OPTION_NEAREST] = {.name = "nearest"},
    [OPTION_SMOOTH] = {.name = "smooth"},
    [OPTION_PREPARE] = {.name = "prepare"},
    [OPTION_GROUP] = {.name = "group", .has_arg = required_argument},
    [OPTION_ROUTE_COUNT] = {.name = "count", .has_arg = required_argument},
    [OPTION_SECONDS] = {.name = "seconds", .has_arg = required_argument},
    [OPTION_FIRST] = {.name = "first"},
    [OPTION_SEED] = {.name = "seed", .has_arg = required_argument},
    [OPTION_OUT] = {.name = "out", .has_arg = required_argument},
};

static void fill_table(struct option *table) {
    for (int i = 0; i < TABLE_SIZE; i++) {
        table[i] = i < OPTION_COUNT
                       ? OPTIONS[i]
                       : (struct option){.name = fp_override_name((size_t)i - OPTION_COUNT),
                                         .has_arg = required_argument};
        table[i].val = FIRST_CODE + i;
    }
}

static bool takes(const cli_command *command, int index) {
    if (index < OPTION_COUNT) {
        return index == OPTION_HELP || command->takes[index];
    }
    return command->takes_query || fp_override_is_for_reading((size_t)index - OPTION_COUNT);
}

static bool refuse_option(const cli_command *command, int code, const char *word,
                          fp_message *message) {
    if (code == ':') {
        return fp_fail(message, "%s: %s needs a value", command->name, word);
    }
    const char letter[] = {'-', (char)optopt, '\0'};
    return fp_fail(message, "%s: unknown option %s; see footpath-cli --help", command->name,
                   optopt > 0 && optopt < FIRST_CODE ? letter : word);
}

bool parse_arguments(const cli_command *command, int argc, char **argv, cli_arguments *arguments,
                     fp_message *message) {
    struct option table[TABLE_SIZE + 1] = {{0}};
    fill_table(table);
    /* The files are gathered at the front of argv, over words that have been read. */
    char **files = argv;
    size_t count = 0;
    for (int code = 0; (code = getopt_long(argc, argv, "-:h", table, NULL)) != -1;) {
        const int index = code == 'h' ? OPTION_HELP : code - FIRST_CODE;
        if (code == OPERAND) {
            files[count++] = optarg;
        } else if (index < 0) {
            return refuse_option(command, code, argv[optind - 1], message);
        } else if (!takes(command, index)) {
            return fp_fail(message, "%s does not take --%s", command->name, table[index].name);
        } else if (index < OPTION_COUNT) {
            arguments->options[index] = table[index].has_arg == no_argument ? "" : optarg;
        } else if (!fp_overrides_set(&arguments->overrides, (size_t)index - OPTION_COUNT, optarg,
                                     message)) {
            return false;
        }
    }
    while (optind < argc) {
        files[count++] = argv[optind++];
    }
    arguments->files = files;
    arguments->file_count = count;
    if (arguments->options[OPTION_HELP] == NULL &&
        (count < command->fewest_files || count > command->most_files)) {
        return fp_fail(message, "%s; usage: footpath-cli %s %s",
                       count < command->fewest_files ? "a file is missing" : "too many files",
                       command->name, command->synopsis);
    }
    return true;
}

bool read_integer(const cli_arguments *arguments, cli_option option, int32_t lowest,
                  int32_t highest, int32_t *value, fp_message *message) {
    const char *text = arguments->options[option];
    return text == NULL || fp_integer_parse(text, lowest, highest, value) ||
           fp_fail(message, "%s: --%s %s: must be a whole number from %d to %d",
                   arguments->files[0], OPTIONS[option].name, text, lowest, highest);
}

exit_status report_error(const fp_message *message) {
    fflush(stdout);
    fprintf(stderr, "footpath-cli: %s\n", message->text);
    return EXIT_BAD_INPUT;
}

void report_warning(fp_message *message) {
    if (message->text[0] != '\0') {
        fflush(stdout);
        fprintf(stderr, "footpath-cli: warning: %s\n", message->text);
        message->text[0] = '\0';
    }
}

const char *status_word(fp_status status) {
    return fp_word(FP_WORDS_STATUS, (int)status);
}

exit_status status_exit(fp_status status) {
    return status == FP_STATUS_FOUND ? EXIT_YES : EXIT_NO;
}

void print_string(const char *text) {
    fp_message clean = {""};
    fp_message_add(&clean, "%s", text);
    fp_json_put_string(stdout, clean.text);
}

void print_cells(const fp_cell_list *list) {
    putchar('[');
    for (size_t i = 0; i < list->count; i++) {
        printf("%s[%d, %d]", i == 0 ? "" : ", ", list->cells[i].x, list->cells[i].y);
    }
    putchar(']');
}

void print_poses(const fp_pose *poses, size_t count, bool with_headings) {
    putchar('[');
    for (size_t i = 0; i < count; i++) {
        printf("%s[%d, %d", i == 0 ? "" : ", ", poses[i].cell.x, poses[i].cell.y);
        if (with_headings) {
            printf(", %d", poses[i].heading);
        }
        putchar(']');
    }
    putchar(']');
}
