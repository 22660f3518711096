/* Handing a group's routes to the planner, and wording what it finds. */
#include <level/group.h>

#include <level/message.h>
#include <level/solve.h>
#include <level/words.h>
#include <stdlib.h>
#include <string.h>

const char *fp_first_group(const fp_level *level) {
    for (size_t i = 0; i < level->route_count; i++) {
        if (level->routes[i].group != NULL) {
            return level->routes[i].group;
        }
    }
    return NULL;
}

bool fp_route_is_in_group(const fp_route *route, const char *name) {
    return name == NULL ? route->expect == FP_EXPECT_PATH
                        : route->group != NULL && strcmp(route->group, name) == 0;
}

static fp_error add_route(fp_group *group, size_t index, fp_message *message) {
    const fp_route *route = &group->level->routes[index];
    if (group->count == FP_MAX_PLANNED) {
        fp_fail(message, "the group is past the limit of %d routes", FP_MAX_PLANNED);
        return FP_ERROR_OPTION;
    }
    fp_unit **unit = &group->units[route->unit];
    fp_error error = *unit != NULL ? FP_OK : fp_level_create_unit(group->level, route->unit, unit);
    if (error == FP_OK) {
        const fp_query query = fp_route_query(route);
        error = fp_plan_add(group->plan, *unit, &query);
    }
    if (error != FP_OK) {
        fp_fail(message, "route \"%.60s\": %s", route->name, fp_error_text(error));
    }
    group->routes[group->count++] = index;
    return error;
}

fp_error fp_group_create(const fp_level *level, const char *name, size_t most, uint64_t seed,
                         fp_group *group, fp_message *message) {
    *group = (fp_group){.level = level,
                        .routes = calloc(level->route_count + 1, sizeof(size_t)),
                        .units = calloc(level->unit_count, sizeof(fp_unit *)),
                        .unit_count = level->unit_count};
    fp_error error = group->routes == NULL || group->units == NULL
                         ? FP_ERROR_MEMORY
                         : fp_plan_create(level->map, seed, &group->plan);
    if (error != FP_OK) {
        fp_fail(message, "%s", fp_error_text(error));
    }
    for (size_t i = 0; error == FP_OK && i < level->route_count && group->count < most; i++) {
        if (fp_route_is_in_group(&level->routes[i], name)) {
            error = add_route(group, i, message);
        }
    }
    if (error != FP_OK) {
        fp_group_free(group);
    }
    return error;
}

void fp_group_free(fp_group *group) {
    fp_plan_destroy(group->plan);
    for (size_t i = 0; group->units != NULL && i < group->unit_count; i++) {
        fp_unit_destroy(group->units[i]);
    }
    free(group->units);
    free(group->routes);
    *group = (fp_group){0};
}

fp_error fp_group_check(const fp_group *group, fp_progress_fn *progress, void *context) {
    enum { SECONDS = 10, SLICES_PER_SECOND = 500, SLICES = SECONDS * SLICES_PER_SECOND };
    const uint64_t slice = FP_PLAN_STEPS_PER_SECOND / SLICES_PER_SECOND;
    /* The set-up always ends, and grows with the map and the group, so it is not counted. */
    for (int used = 0; used < SLICES && fp_plan_find(group->plan, slice) == FP_PLAN_SEARCHING;) {
        used += fp_plan_summarize(group->plan).set_up >= 1;
        if (progress != NULL && !progress(context, (double)used / SLICES)) {
            return FP_ERROR_CANCELLED;
        }
    }
    return fp_plan_status(group->plan) == FP_PLAN_OUT_OF_MEMORY ? FP_ERROR_MEMORY : FP_OK;
}

bool fp_group_has_plan(const fp_group *group) {
    return fp_plan_summarize(group->plan).improvements > 0;
}

const char *fp_group_status(const fp_group *group) {
    return fp_group_has_plan(group)                            ? "found"
           : fp_plan_status(group->plan) == FP_PLAN_IMPOSSIBLE ? "impossible"
                                                               : "gave-up";
}

static fp_message word_plan(const fp_group *group, const fp_plan_summary *summary) {
    fp_message text = {""};
    fp_message_add(&text, "%zu %s in %zu %s, at a cost of %s", group->count,
                   group->count == 1 ? "unit arrives" : "units arrive", summary->ticks,
                   summary->ticks == 1 ? "tick" : "ticks", fp_cost_text(summary->cost).text);
    if (fp_plan_status(group->plan) == FP_PLAN_OPTIMAL) {
        fp_message_add(&text, "; no plan is cheaper.");
    } else {
        fp_message_add(&text, "; each going alone, they would spend %s.",
                       fp_cost_text(summary->lower_bound).text);
    }
    return text;
}

/* Such as `Routes "a", "b", "c" and 5 more`. `place` gets where the first is stuck. */
static fp_message name_stuck(const fp_group *group, size_t stuck, fp_cell *place) {
    enum { MOST_NAMED = 3 };
    fp_message text = {""};
    fp_message_add(&text, stuck == 1 ? "Route" : "Routes");
    size_t named = 0;
    for (size_t i = 0; i < group->count && named < MOST_NAMED; i++) {
        const fp_plan_unit unit = fp_plan_unit_at(group->plan, i);
        if (unit.stuck) {
            *place = named == 0 ? unit.place : *place;
            const char *joint = named == 0 ? "" : named + 1 == stuck ? " and" : ",";
            fp_message_add(&text, "%s \"%.60s\"", joint,
                           group->level->routes[group->routes[i]].name);
            named++;
        }
    }
    if (stuck > named) {
        fp_message_add(&text, " and %zu more", stuck - named);
    }
    return text;
}

/* What comes between the routes' names and the place, and after it. */
static const struct cause_words {
    const char *before, *after;
} CAUSES[] = {
    [FP_PLAN_START_BLOCKED] = {"cannot set off: the unit does not fit at", ""},
    [FP_PLAN_GOAL_BLOCKED] = {"cannot arrive: the unit does not fit at the goal", ""},
    [FP_PLAN_NO_PATH] = {"cannot get from", " to the goal, even with no other unit about"},
    [FP_PLAN_STARTS_OVERLAP] = {"start on top of each other, at", ""},
    [FP_PLAN_GOALS_OVERLAP] = {"have no room to arrive together at",
                               "; give them goals of their own, or a wider range"},
    [FP_PLAN_DEADLOCK] = {"cannot get past each other near", ""},
    [FP_PLAN_JAMMED] = {"could not be kept clear of other units near",
                        "; a longer search may yet find a plan"}};

fp_message fp_group_summary(const fp_group *group) {
    const fp_plan_summary summary = fp_plan_summarize(group->plan);
    if (summary.improvements > 0) {
        return word_plan(group, &summary);
    }
    if (summary.cause == FP_PLAN_NO_CAUSE || summary.stuck == 0) {
        return (fp_message){"There is no plan yet; a longer search may find one."};
    }
    fp_cell place = {0, 0};
    fp_message text = name_stuck(group, summary.stuck, &place);
    const struct cause_words *words = &CAUSES[summary.cause];
    fp_message_add(&text, " %s (%d, %d)%s.", words->before, place.x, place.y, words->after);
    return text;
}
