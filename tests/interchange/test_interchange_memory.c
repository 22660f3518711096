/* Fails each allocation in turn, jansson's too. The sanitizers report what leaks. */
#include "failing_alloc.h"
#include "reading.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A reader that gets past a failure must still give the whole level. */
static void assert_every_failure_is_safe(const char *path, fp_load_options options) {
    fail_allocation(SIZE_MAX);
    const read_outcome clean = read_file(path, options);
    const size_t count = allocation_count();
    assert_non_null(clean.level);
    for (size_t index = 0; index < count; index++) {
        fail_allocation(index);
        const read_outcome outcome = read_file(path, options);
        assert_true(allocation_has_failed());
        if (outcome.level) {
            assert_same_level(outcome, clean.level);
        } else {
            assert_refused(outcome, "memory");
        }
    }
    fp_level_destroy(clean.level);
}

static void reading_survives(void **state) {
    (void)state;
    assert_every_failure_is_safe(DATA "yard.tmx", (fp_load_options){0});
    assert_every_failure_is_safe(DATA "yard.tmj", (fp_load_options){0});
    assert_every_failure_is_safe(DATA "yard.tmj",
                                 (fp_load_options){.wall_layers = "Crates", .wall_tiles = "2"});
    /* Linked statically, libpng's own allocations fail too, and it has other words for that. */
    if (!ON_WINDOWS) {
        assert_every_failure_is_safe(DATA "steps.png", (fp_load_options){0});
    }
    assert_every_failure_is_safe(PROJECT_DIR "/tests/fuzz/seeds/chunks.tmx", (fp_load_options){0});
}

static void exporting_and_reading_back_survive(void **state) {
    (void)state;
    static const char path[] = "failing-allocations.tmx";
    fp_level *level = read_file(DATA "harbour.json", (fp_load_options){0}).level;
    fp_message message;
    bool failed = true;
    for (size_t index = 0; failed; index++) {
        fail_allocation(index);
        const bool saved = fp_level_save(level, path, &message);
        failed = allocation_has_failed();
        assert_true(saved || (failed && strstr(message.text, "memory")));
    }
    assert_every_failure_is_safe(path, (fp_load_options){0});
    remove(path);
    fp_level_destroy(level);
}

int main(void) {
    json_set_alloc_funcs(malloc_for_jansson, free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_survives),
        cmocka_unit_test(exporting_and_reading_back_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
