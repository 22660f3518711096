/* Runs footpath-cli as a user would. */
#ifndef TESTS_TERMINAL_H
#define TESTS_TERMINAL_H

#include "scratch.h"

#include <jansson.h>

enum { MOST_ARGUMENTS = 64 };

typedef struct cli_run {
    char out[1 << 14], err[1 << 12];
} cli_run;

/* The arguments end in NULL. The program has 1 GiB of memory, and must exit with `status`. Its
 * output and errors go to the two files. */
void run_into(const char *out, const char *err, int status, const char *const *arguments);
cli_run run_cli(int status, const char *const *arguments);

/* Must print one JSON object, which the caller releases, and no error. */
json_t *run_for_json(int status, const char *const *arguments);

/* Must exit with 2, and print nothing but one line of error that has `cause` in it. */
void assert_bad_input(const char *cause, const char *const *arguments);

/* The key's value, as compact JSON, must be this text. */
void assert_member(const json_t *object, const char *key, const char *json);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
