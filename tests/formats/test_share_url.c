/* A level and its view in a share URL, and URLs that are cut, damaged or too large. */
#include "scratch.h"

#include <formats/share_url.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TINY "{\"footpath\":1,\"grid\":\"square\",\"map\":[\"..\"]}"

/* Another program made this one, from the manual's description of version 1. */
static char *first_url(void) {
    return read_text(PROJECT_DIR "/tests/fuzz/seeds/first.url");
}

static void assert_url_refused(const char *fragment, const char *cause) {
    fp_level *level = NULL;
    fp_shared_view view;
    fp_message message = {""};
    assert_false(fp_share_url_read(fragment, &level, &view, &message));
    assert_null(level);
    assert_contains(message.text, cause);
}

static void assert_content_refused(const char *content, const char *cause) {
    char *fragment = NULL;
    fp_message message;
    assert_true(fp_share_url_pack(content, strlen(content), &fragment, &message));
    assert_url_refused(fragment, cause);
    free(fragment);
}

static void version_1_reads_and_is_written_back(void **state) {
    (void)state;
    char *fragment = first_url();
    for (int round = 0; round < 2; round++) {
        fp_level *level = NULL;
        fp_shared_view view;
        fp_message message;
        assert_true(fp_share_url_read(fragment, &level, &view, &message));
        assert_string_equal(level->name, "<b>港</b>");
        assert_memory_equal(fp_map_cells(level->map), "..#.....", 8);
        assert_int_equal(view.route, 1);
        assert_int_equal(view.step, 7);
        assert_int_equal(view.search_count, 2);
        assert_int_equal(view.searches[0].settings.heuristic, FP_HEURISTIC_EUCLIDEAN);
        assert_close(view.searches[0].settings.weight, 1.5);
        assert_int_equal(view.searches[0].settings.ties, FP_TIES_OLDEST);
        assert_true(view.searches[0].unit == SIZE_MAX);
        assert_int_equal(view.searches[1].settings.algorithm, FP_ALGORITHM_DIJKSTRA);
        assert_int_equal(view.searches[1].unit, 1);
        free(fragment);
        assert_true(fp_share_url_write(level, &view, &fragment, &message));
        assert_null(strpbrk(fragment + strlen(FP_SHARE_URL_PREFIX), "+/= \n"));
        fp_level_destroy(level);
    }
    free(fragment);
}

static void a_url_cut_anywhere_is_reported_as_cut_short(void **state) {
    (void)state;
    char *fragment = first_url();
    for (size_t length = strlen(fragment); length-- > 0;) {
        fragment[length] = '\0';
        assert_url_refused(fragment, "cut short");
    }
    free(fragment);
}

static void a_full_stop_may_follow_but_nothing_may_change(void **state) {
    (void)state;
    char *fragment = first_url();
    char sentence[1000];
    snprintf(sentence, sizeof sentence, "%s).", fragment);
    fp_level *level = NULL;
    fp_shared_view view;
    fp_message message;
    assert_true(fp_share_url_read(sentence, &level, &view, &message));
    fp_level_destroy(level);
    fragment[strlen(fragment) - 3] = fragment[strlen(fragment) - 3] == 'A' ? 'B' : 'A';
    assert_url_refused(fragment, "damaged");
    fragment[40] = '%';
    assert_url_refused(fragment, "damaged");
    free(fragment);
}

static void malformed_urls_name_the_cause(void **state) {
    (void)state;
    assert_url_refused("top", "not a link");
    assert_url_refused("level=2.AAAA", "version 2");
    assert_url_refused("level=x", "damaged");
    assert_content_refused("{}", "the link");
    assert_content_refused("[]\n" TINY, "an object");
    assert_content_refused("{\"route\":1}\n" TINY, "route");
    assert_content_refused("{\"step\":-2}\n" TINY, "step");
    assert_content_refused("{\"searches\":[{},{},{},{},{}]}\n" TINY, "searches");
    assert_content_refused("{\"searches\":[3]}\n" TINY, "searches");
    assert_content_refused("{\"searches\":[{\"unit\":1}]}\n" TINY, "unit");
    assert_content_refused("{\"searches\":[{\"algorithm\":\"x\"}]}\n" TINY, "algorithm");
}

static void too_much_is_refused_both_ways(void **state) {
    (void)state;
    const size_t size = FP_SHARE_URL_MAX_LENGTH + 1;
    char *noise = calloc(size + 1, 1);
    uint64_t seed = 1;
    for (size_t i = 0; i < size; i++) {
        noise[i] = (char)(1 + random_below(&seed, 255));
    }
    char *fragment = NULL;
    fp_message message;
    assert_false(fp_share_url_pack(noise, size, &fragment, &message));
    assert_contains(message.text, "1000000 characters");
    assert_url_refused(noise, "too large");
    free(noise);

    /* A stream that never ends: after its header, each two zero bits repeat 258 bytes. */
    char *bomb = calloc(100000, 1);
    static const char start[] = "level=1.eNrswQEBAAAAgJD-r-4ICg";
    memset(bomb, 'A', 99999);
    memcpy(bomb, start, sizeof start - 1);
    assert_url_refused(bomb, "too large");
    free(bomb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_reads_and_is_written_back),
        cmocka_unit_test(a_url_cut_anywhere_is_reported_as_cut_short),
        cmocka_unit_test(a_full_stop_may_follow_but_nothing_may_change),
        cmocka_unit_test(malformed_urls_name_the_cause),
        cmocka_unit_test(too_much_is_refused_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
