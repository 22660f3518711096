#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void copy_file(const char *path, char *buffer, size_t size) {
    char *text = read_text(path);
    assert_true((size_t)snprintf(buffer, size, "%s", text) < size);
    free(text);
}

cli_run run_cli(int status, const char *const *arguments) {
    run_into("stdout", "stderr", status, arguments);
    cli_run run;
    copy_file("stdout", run.out, sizeof run.out);
    copy_file("stderr", run.err, sizeof run.err);
    return run;
}

json_t *run_for_json(int status, const char *const *arguments) {
    const cli_run run = run_cli(status, arguments);
    assert_string_equal(run.err, "");
    json_t *object = json_loads(run.out, JSON_REJECT_DUPLICATES, NULL);
    assert_true(json_is_object(object));
    return object;
}

void assert_bad_input(const char *cause, const char *const *arguments) {
    const cli_run run = run_cli(2, arguments);
    assert_string_equal(run.out, "");
    assert_contains(run.err, cause);
    assert_ptr_equal(strchr(run.err, '\n'), run.err + strlen(run.err) - 1);
}

void assert_member(const json_t *object, const char *key, const char *json) {
    char text[1024] = "";
    json_dumpb(json_object_get(object, key), text, sizeof text - 1, JSON_COMPACT | JSON_ENCODE_ANY);
    assert_string_equal(text, json);
}
