/* Seeded random input through the whole editor, drawing included. MONKEY_EVENTS and MONKEY_SEED
 * choose a longer or another run. */
#include "app.h"
#include "app_state.h"
#include "base/camera.h"
#include "commands.h"
#include "desk.h"
#include "editor.h"
#include "files/opening.h"
#include "state/interaction.h"
#include "state/state.h"
#include "tools/tools.h"
#include "update/update.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EVENTS_PER_LEVEL = FULL_RUN ? 1000 : 300 };

enum { EVENTS_TO_REACH_EVERYTHING = 4000, LARGEST_SIDE = 150 };

enum {
    LINKS = 1,
    GOALS = 2,
    BLOCKED = 4,
    HEADINGS = 8,
    PREPARED = 16,
    FLOW = 32,
    ALL_OF_ROUTES = 63
};
enum { EDGES = 64, ROOMS = 128, HEIGHTS = 256, ALL_OF_EDGES = EDGES | ROOMS | HEIGHTS };
enum { ENEMIES = 512, ALLIES = 1024, HALTS = 2048, DANGER = 4096, ALL_OF_ROUNDS = 7680 };

enum { PLANNED = 8192, SCATTERED = 16384, ALONE = 32768, ALL_OF_GROUPS = 57344 };

typedef struct monkey {
    app *program;
    desk at;
    surface screen;
    uint64_t seed;
    input last;
    const char *favourite_keys; /* or NULL */
    unsigned reached;           /* a bit for each of the things that it is meant to reach by them */
} monkey;

static int32_t roll(monkey *ape, int32_t bound) {
    return random_below(&ape->seed, bound);
}

static void resize(monkey *ape) {
    static const int sizes[][2] = {{1280, 720}, {960, 600}, {640, 400}, {1001, 777}, {390, 844}};
    const int *size = sizes[roll(ape, COUNT(sizes))];
    free(ape->screen.pixels);
    assert_true(surface_create(&ape->screen, size[0], size[1]));
    ape->program->gui.touch = roll(ape, 3) == 0;
    app_resize(ape->program, size[0], size[1], 1);
}

static input random_key(monkey *ape) {
    static const int plain[] = {KEY_ENTER, KEY_ESCAPE, KEY_TAB, KEY_BACKSPACE, KEY_DOWN, KEY_LEFT};
    size_t count = 1;
    while (command_at(ape->at.ed, count).name != NULL) {
        count++;
    }
    const command any = command_at(ape->at.ed, (size_t)roll(ape, (int32_t)count));
    return roll(ape, 4) == 0 || any.key == 0
               ? (input){.kind = INPUT_KEY, .key = plain[roll(ape, COUNT(plain))]}
               : (input){.kind = INPUT_KEY, .key = any.key, .modifiers = any.modifiers};
}

static input random_event(monkey *ape) {
    static const char *const texts[] = {"1", "2", "0",  "7", ".",  "x",
                                        "-", "é", "港", " ", "\"", "disc"};
    input event = {.x = ape->last.x, .y = ape->last.y, .button = ape->last.button, .clicks = 1};
    const int32_t choice = roll(ape, 100);
    if (ape->last.kind == INPUT_PRESS && choice < 60) {
        event.kind = INPUT_RELEASE;
        event.cancels = event.interrupted = ape->last.swipes && choice < 15;
    } else if (choice < 30) {
        event = (input){.kind = INPUT_PRESS,
                        .x = roll(ape, ape->screen.width),
                        .y = roll(ape, ape->screen.height),
                        .button = roll(ape, 6) > 0 ? BUTTON_LEFT : 1 + roll(ape, 2),
                        .clicks = 1 + roll(ape, 9) / 8};
        event.y = roll(ape, 12) == 0 ? 12 : event.y;
        event.by_finger = ape->program->gui.touch && event.button == BUTTON_LEFT;
        event.swipes = event.by_finger && roll(ape, 2) == 0;
    } else if (choice < 40) {
        event.kind = INPUT_RELEASE;
        event.button = roll(ape, 3);
    } else if (choice < 70) {
        event.kind = choice == 69 ? INPUT_LEAVE : INPUT_MOVE;
        event.x += roll(ape, 301) - 150;
        event.y += roll(ape, 301) - 150;
    } else if (choice < 75) {
        event.kind = INPUT_WHEEL;
        event.wheel = roll(ape, 9) - 4;
    } else if (choice < 82) {
        event.kind = INPUT_TEXT;
        snprintf(event.text, sizeof event.text, "%s", texts[roll(ape, COUNT(texts))]);
    } else {
        const input key = random_key(ape);
        event.kind = key.kind;
        event.key = key.key;
        event.modifiers = key.modifiers;
    }
    return event;
}

static vertex heading_handle_position(monkey *ape) {
    const editor *ed = ape->at.ed;
    const fp_route *route = editor_route(ed);
    const bool of_goal = roll(ape, 2) == 0;
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, route->unit);
    const grid_projection projection =
        camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
    const vertex centre =
        app_cell_position(ape->program, of_goal ? route->goal : route->start.cell);
    const point handle =
        heading_handle_place(&projection, of_goal ? NULL : &unit, (point){centre.x, centre.y},
                             of_goal ? route->goal_heading : route->start.heading);
    return (vertex){handle.x, handle.y};
}

/* Mostly the favourite keys, and drags that begin on the map or on a heading handle.
 */
static input favourite_event(monkey *ape) {
    const char *keys = ape->favourite_keys;
    const editor *ed = ape->at.ed;
    const fp_map *map = ed->doc.level->map;
    input event = random_event(ape);
    if (event.kind == INPUT_KEY && roll(ape, 3) > 0) {
        const int key = (unsigned char)keys[roll(ape, (int32_t)strlen(keys))];
        event = (input){
            .kind = INPUT_KEY, .key = tolower(key), .modifiers = isupper(key) ? WITH_SHIFT : 0};
    } else if (ape->last.kind == INPUT_PRESS && roll(ape, 2) == 0) {
        event = ape->last;
        event.kind = INPUT_MOVE;
        event.x += roll(ape, 301) - 150;
        event.y += roll(ape, 301) - 150;
    } else if (event.kind == INPUT_PRESS && editor_route(ed) != NULL && roll(ape, 3) > 0) {
        const fp_cell any = {roll(ape, fp_map_width(map)), roll(ape, fp_map_height(map))};
        const vertex place =
            roll(ape, 3) == 0 ? heading_handle_position(ape) : app_cell_position(ape->program, any);
        event.x = place.x;
        event.y = place.y;
    }
    return event;
}

static void note_what_is_reached(monkey *ape) {
    const editor *ed = ape->at.ed;
    const tool *with = document_has_open_edit(&ed->doc) ? ed->drag.with : NULL;
    ape->reached |= (with == &link_tool ? LINKS : 0U) | (with == &more_goals_tool ? GOALS : 0U) |
                    (with == &block_tool ? BLOCKED : 0U) | (with == &edge_tool ? EDGES : 0U) |
                    (with == &room_tool ? ROOMS : 0U) | (with == &height_tool ? HEIGHTS : 0U) |
                    (with == &goal_heading_tool || with == &start_heading_tool ? HEADINGS : 0U) |
                    (with == &enemy_tool ? ENEMIES : 0U) | (with == &ally_tool ? ALLIES : 0U) |
                    (with == &halt_tool ? HALTS : 0U) | (with == &danger_tool ? DANGER : 0U) |
                    (ed->analysis.surveyed.arrows != NULL ? FLOW : 0U);
    const movement moving = editor_movement(ed);
    ape->reached |= (has_plan(moving.plan) ? PLANNED : 0U) |
                    (ed->dialog.kind == DIALOG_SCATTER ? SCATTERED : 0U) |
                    (moving.alone && moving.plan->alone.is_whole ? ALONE : 0U);
}

/* A verdict comes from an unprepared search on another copy of the level. */
static void assert_prepared_searches_are_right(monkey *ape) {
    const editor *ed = ape->at.ed;
    for (size_t pane = 0; pane < ed->pane_count && !ed->searches_stopped; pane++) {
        const search_recording *recording = editor_recording(ed, pane);
        const verdict *judged = &ed->analysis.verdicts[pane];
        if (recording->query.preparation != NULL && judged->ready) {
            assert_int_equal(recording->status, judged->status);
            assert_true(fabs(recording->cost - judged->cost) <= 1e-6 * judged->cost);
            ape->reached |= PREPARED;
        }
    }
}

/* Once the work has ended, the plan on show is of the level as it is. */
static void assert_plan_is_current(const monkey *ape) {
    const editor *ed = ape->at.ed;
    const fp_group *group = &editor_movement(ed).plan->group;
    if (ed->request.together && !ed->searches_stopped && group->count > 0) {
        char *text = level_text(ed->doc.level);
        assert_level_is(group->level, text);
        assert_true(member_of_route(group, ed->request.route) < group->count);
        free(text);
    }
}

/* It may look at anything, but must not write outside its folder, drop the history that is to be
 * checked, or ask for a map that would take minutes under a sanitizer. */
static void keep_in_bounds(monkey *ape) {
    editor *ed = ape->at.ed;
    job_advance(ed, INFINITY);
    const dialog_kind kind = ed->dialog.kind;
    if (kind == DIALOG_FILE_CHOOSER || kind == DIALOG_GALLERY || kind == DIALOG_NEW ||
        ed->prompt.kind == PROMPT_UNSAVED || (kind != DIALOG_NONE && roll(ape, 40) == 0)) {
        app_draw(ape->program, &ape->screen);
        answer_prompt(ed, ANSWER_CANCEL);
        editor_close_dialog(ed);
    }
    intent *form = &ape->program->form.wanted;
    form->width = lesser(form->width, LARGEST_SIDE);
    form->height = lesser(form->height, LARGEST_SIDE);
    ed->quitting = false;
}

/* The frame that was patched tile by tile must be the one that a fresh start gives. */
static void assert_no_stale_cells(monkey *ape) {
    editor *ed = ape->at.ed;
    editor_finish_work(ed);
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        color_cache fresh = {.leaves_edges = ape->program->caches[pane].leaves_edges};
        color_cache *caches[] = {&ape->program->caches[pane], &fresh};
        for (size_t i = 0; i < 2; i++) {
            assert_true(color_cache_follow(caches[i], ed, pane, pane_moment(ed, pane),
                                           editor_layers(ed), app_theme(ape->program)));
            color_cache_refresh(caches[i], caches[i]->box, false, INFINITY);
        }
        assert_memory_equal(caches[0]->levels[0], fresh.levels[0],
                            (size_t)(fresh.levels[1] - fresh.levels[0]) * sizeof(rgb));
        color_cache_free(&fresh);
    }
}

static size_t play_with(monkey *ape, const char *path) {
    editor *ed = ape->at.ed;
    document_mark_saved(&ed->doc, true);
    request_open(ed, INTENT_SAMPLE, path);
    document_mark_saved(&ed->doc, false); /* so that nothing replaces it without asking */
    char *first = level_text(ed->doc.level);
    resize(ape);
    for (int i = 0; i < EVENTS_PER_LEVEL; i++) {
        /* These layers have no keys. */
        if (ed->request.together && roll(ape, 60) == 0) {
            editor_toggle_layer(ed, roll(ape, 2) == 0 ? LAYER_ALONE : LAYER_WAITS);
        }
        ape->last = ape->favourite_keys != NULL ? favourite_event(ape) : random_event(ape);
        app_handle(ape->program, &ape->last);
        keep_in_bounds(ape);
        note_what_is_reached(ape);
        if (roll(ape, 4) == 0) {
            ape->at.now += 0.05;
            editor_tick(ed, ape->at.now, 0.001);
            app_draw(ape->program, &ape->screen);
        }
        if (roll(ape, 25) == 0) {
            assert_no_stale_cells(ape);
            assert_prepared_searches_are_right(ape);
            assert_plan_is_current(ape);
        }
    }
    editor_close_dialog(ed);
    editor_settle(ed);
    editor_update(ed);
    char *last = level_text(ed->doc.level);
    save(ed->doc.level, "monkey.json");
    fp_level *loaded = load("monkey.json");
    assert_level_is(loaded, last);
    fp_level_destroy(loaded);
    size_t steps = 0;
    while (document_undo(&ed->doc)) {
        steps++;
    }
    editor_update(ed); /* a linked level's cells are derived */
    assert_level_is(ed->doc.level, first);
    for (size_t i = 0; i < steps; i++) {
        editor_update(ed);
        assert_true(document_redo(&ed->doc));
    }
    editor_update(ed);
    assert_level_is(ed->doc.level, last);
    free(first);
    free(last);
    return steps;
}

static long setting(const char *name, long usual) {
    const char *text = getenv(name);
    return text != NULL ? strtol(text, NULL, 10) : usual;
}

/* Plays with each level once, unless MONKEY_EVENTS says otherwise. */
static void play_with_each(const char *const *levels, long count, const char *keys,
                           unsigned goals) {
    monkey ape = {.seed = (uint64_t)setting("MONKEY_SEED", 1), .favourite_keys = keys};
    fp_message message = {""};
    ape.program =
        app_create(&(host){.data_folder = PROJECT_DIR, .board = desk_clipboard(&ape.at)}, &message);
    assert_non_null(ape.program);
    ape.at.ed = app_editor(ape.program);
    ape.at.ed->planning.most_slices = SLICES_A_SECOND / 100;
    const long rounds = setting("MONKEY_EVENTS", count * EVENTS_PER_LEVEL) / EVENTS_PER_LEVEL;
    size_t edits = 0;
    for (long round = 0; round < rounds; round++) {
        edits += play_with(&ape, levels[round % count]);
    }
    print_message("%ld events left %zu edits to undo\n", rounds * EVENTS_PER_LEVEL, edits);
    assert_true(edits > (size_t)rounds * EVENTS_PER_LEVEL / 200);
    app_destroy(ape.program);
    free(ape.at.clipboard_text);
    free(ape.screen.pixels);
    if (rounds * EVENTS_PER_LEVEL >= EVENTS_TO_REACH_EVERYTHING) {
        assert_int_equal(ape.reached & goals, goals);
    }
}

static void random_input_loses_nothing(void **state) {
    (void)state;
    static const char *const levels[] = {LEVELS "/harbour.json",      LEVELS "/terrain.json",
                                         LEVELS "/sofa.json",         LEVELS "/ship.json",
                                         LEVELS "/blocked-tank.json", FORMAT_1};
    play_with_each(levels, COUNT(levels), NULL, 0);
}

static void random_changes_to_routes_lose_nothing(void **state) {
    (void)state;
    static const char *const levels[] = {LEVELS "/parking.json", LEVELS "/portals.json",
                                         LEVELS "/ship.json", LEVELS "/mines.json"};
    play_with_each(levels, COUNT(levels), "jyxgmb9PT", ALL_OF_ROUTES);
}

static void random_changes_to_named_places_lose_nothing(void **state) {
    (void)state;
    static const char *const levels[] = {"quest.json"};
    write_text(
        "quest.json",
        "{\"footpath\": 3, \"source\": {\"level\": \"*\", \"file\": \"" PROJECT_DIR
        "/tests/interchange/samples/other/dungeon.ldtk\"}, \"routes\": [{\"start\": \"Player\","
        " \"goals\": [\"Chest\", \"Exit\", [1, 1]], \"each\": true}]}");
    play_with_each(levels, COUNT(levels), "sgygsyxW", 0);
}

static void random_changes_to_edges_lose_nothing(void **state) {
    (void)state;
    static const char *const levels[] = {EVERY_EDGE_KEY, LEVELS "/harbour.json",
                                         LEVELS "/sofa.json", EVERY_EDGE_KEY};
    play_with_each(levels, COUNT(levels), "qqzHHmhvP", ALL_OF_EDGES);
}

static void random_changes_among_other_units_lose_nothing(void **state) {
    (void)state;
    static const char *const levels[] = {LEVELS "/skirmish.json", LEVELS "/archer.json",
                                         EVERY_ROUND_KEY, LEVELS "/sofa.json"};
    play_with_each(levels, COUNT(levels), "EEAZXxmhuwP9", ALL_OF_ROUNDS);
}

static void random_changes_to_groups_lose_nothing(void **state) {
    (void)state;
    static const char *const levels[] = {LEVELS "/passing-bay.json", LEVELS "/army.json",
                                         LEVELS "/robots.json", LEVELS "/portals.json"};
    play_with_each(levels, COUNT(levels), "JUGG  bbsgwm", ALL_OF_GROUPS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_input_loses_nothing),
        cmocka_unit_test(random_changes_to_routes_lose_nothing),
        cmocka_unit_test(random_changes_to_groups_lose_nothing),
        cmocka_unit_test(random_changes_among_other_units_lose_nothing),
        cmocka_unit_test(random_changes_to_named_places_lose_nothing),
        cmocka_unit_test(random_changes_to_edges_lose_nothing)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
