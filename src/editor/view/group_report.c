#include "group_report.h"

#include "search/narration.h"

#include <level/message.h>

#include <math.h>

static const char *name_of(const group_plan *plan, size_t unit) {
    return member_route(&plan->group, unit)->name;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static short_text collisions_text(const lone_ways *ways) {
    short_text made;
    snprintf(made.text, sizeof made.text, "%zu%s collision%s", ways->collision_count,
             ways->collision_count == MOST_COLLISIONS ? " or more" : "",
             plural(ways->collision_count));
    return made;
}

static void describe_lone_ways(search_report *report, const group_plan *plan) {
    const lone_ways *ways = &plan->alone;
    report->heading = "IF EACH WENT ALONE";
    if (!ways->is_whole) {
        fp_message_add(&report->text, "Finding each unit’s own path…");
    } else if (ways->collision_count == 0) {
        fp_message_add(&report->text, "On their own cheapest paths, no two units collide.");
    } else {
        const collision *first = &ways->collisions[0];
        report->tone = TONE_BAD;
        fp_message_add(&report->lead, "%s.", collisions_text(ways).text);
        fp_message_add(&report->text,
                       "Each takes its own cheapest path. “%.60s” and “%.60s” are the first to "
                       "collide, at (%d, %d) in tick %u.",
                       name_of(plan, first->units[0]), name_of(plan, first->units[1]),
                       first->place.x, first->place.y, first->tick);
    }
}

static const char *state_of_work(const editor *ed, const group_plan *plan) {
    return plan->is_at_rest         ? ""
           : ed->searches_stopped   ? " Stopped. End goes on."
           : editor_is_planning(ed) ? " Looking for a cheaper plan…"
                                    : " It improves again when you have watched it to the end.";
}

search_report report_on_plan(const editor *ed) {
    const double worth_telling = 0.3;
    const movement moving = editor_movement(ed);
    const group_plan *plan = moving.plan;
    search_report report = {.heading = "THE PLAN"};
    if (plan->refusal.text[0] != '\0') {
        report.tone = TONE_BAD;
        report.lead = plan->refusal;
    } else if (!ed->planning.is_asked) {
        fp_message_add(&report.text, "There is nothing to plan until the map can be read.");
    } else if (moving.alone) {
        describe_lone_ways(&report, plan);
    } else if (has_plan(plan)) {
        report.text = fp_group_summary(&plan->group);
        fp_message_add(&report.text, "%s", state_of_work(ed, plan));
    } else if (plan->is_at_rest) {
        report.heading = "WHY IS THERE NO PLAN?";
        report.tone = TONE_BAD;
        fp_message_add(&report.lead,
                       can_be_extended(plan) ? "No plan was found." : "There can be no plan.");
        report.text = fp_group_summary(&plan->group);
    } else if (ed->searches_stopped) {
        fp_message_add(&report.text, "Stopped. End goes on.");
    } else if (movement_is_stuck(moving)) {
        fp_message_add(&report.text, "Planning… %zu still collide.", plan->summary.stuck);
    } else {
        fp_message_add(&report.text, "Planning…");
    }
    if (!planning_is_current(&ed->planning) && ed->now > ed->analysis.asked_at + worth_telling) {
        report.heading = "BEFORE THE LAST EDIT";
    }
    return report;
}

static void describe_chosen_tick(fp_message *text, movement moving, size_t unit, uint32_t tick) {
    const fp_pose from = movement_pose(moving, unit, tick > 0 ? tick - 1 : 0);
    const fp_pose to = movement_pose(moving, unit, tick);
    const uint32_t arrival = movement_arrival(moving, unit);
    fp_message_add(text, "“%.60s” ", name_of(moving.plan, unit));
    if (movement_waits(moving, unit, tick)) {
        const size_t other = fp_plan_waits_for(moving.plan->group.plan, unit, tick);
        fp_message_add(text, "waits ");
        if (other != SIZE_MAX) {
            fp_message_add(text, "for “%.60s” ", name_of(moving.plan, other));
        }
        fp_message_add(text, "at");
    } else {
        fp_message_add(text, "%s",
                       tick == 0                       ? "starts at"
                       : tick > arrival                ? "stands at"
                       : tick == arrival               ? "arrives at"
                       : same_cell(from.cell, to.cell) ? "turns at"
                                                       : "moves to");
    }
    fp_message_add(text, " (%d, %d).", to.cell.x, to.cell.y);
}

static void describe_collisions(fp_message *text, const group_plan *plan, uint32_t tick) {
    const size_t first = first_collision_from(&plan->alone, tick);
    const size_t count = first_collision_from(&plan->alone, tick + 1) - first;
    if (count > 0) {
        const collision *met = &plan->alone.collisions[first];
        fp_message_add(text, "“%.60s” and “%.60s” collide at (%d, %d)",
                       name_of(plan, met->units[0]), name_of(plan, met->units[1]), met->place.x,
                       met->place.y);
        if (count > 1) {
            fp_message_add(text, ", as do%s %zu more pair%s", count == 2 ? "es" : "", count - 1,
                           plural(count - 1));
        }
        fp_message_add(text, ".");
    }
}

search_report report_on_tick(const editor *ed) {
    const movement moving = editor_movement(ed);
    const fp_group *group = &moving.plan->group;
    const uint32_t tick = playback_step(ed);
    if (ed->play.at_end || playback_total(ed) == 0) {
        return report_on_plan(ed);
    }
    search_report report = {.heading = "THIS TICK", .tone = moving.alone ? TONE_BAD : TONE_PLAIN};
    size_t waiting = 0;
    size_t ended = 0;
    for (size_t unit = 0; unit < group->count; unit++) {
        waiting += movement_waits(moving, unit, tick);
        ended += tick > movement_arrival(moving, unit);
    }
    const size_t going = group->count - waiting - ended;
    if (moving.alone) {
        describe_collisions(&report.lead, moving.plan, tick);
    }
    if (tick == 0) {
        fp_message_add(&report.text, "%zu unit%s ready to set off. ", group->count,
                       group->count == 1 ? " is" : "s are");
    } else {
        fp_message_add(&report.text, "%zu unit%s", going, going == 1 ? " moves" : "s move");
        if (waiting > 0) {
            fp_message_add(&report.text, "%s %zu wait%s", ended > 0 ? "," : " and", waiting,
                           waiting == 1 ? "s" : "");
        }
        if (ended > 0) {
            fp_message_add(&report.text, " and %zu %s finished", ended,
                           ended == 1 ? "has" : "have");
        }
        fp_message_add(&report.text, ". ");
    }
    const size_t chosen = member_of_route(group, ed->request.route);
    if (chosen != SIZE_MAX) {
        describe_chosen_tick(&report.text, moving, chosen, tick);
    }
    return report;
}

/* Names the unit waited for at the first tick of each of the first few waits. */
static void describe_waits(fp_message *text, movement moving, size_t unit) {
    enum { MOST_TOLD = 3 };
    const uint32_t arrival = movement_arrival(moving, unit);
    size_t waits = 0;
    for (uint32_t tick = 1, waited = 0; tick <= arrival; tick++) {
        if (movement_waits(moving, unit, tick)) {
            waited++;
            continue;
        }
        if (waited > 0 && ++waits <= MOST_TOLD) {
            const size_t other = fp_plan_waits_for(moving.plan->group.plan, unit, tick - waited);
            fp_message_add(text, "%s %u tick%s", waits == 1 ? " It waits" : ", then", waited,
                           plural(waited));
            if (other != SIZE_MAX) {
                fp_message_add(text, " for “%.60s”", name_of(moving.plan, other));
            }
        }
        waited = 0;
    }
    if (waits > MOST_TOLD) {
        fp_message_add(text, ", and %zu more time%s", waits - MOST_TOLD, plural(waits - MOST_TOLD));
    }
    fp_message_add(text, waits == 0 ? " It never waits." : ".");
}

fp_message report_on_member(const editor *ed) {
    const movement moving = editor_movement(ed);
    const group_plan *plan = moving.plan;
    const size_t unit = member_of_route(&plan->group, ed->request.route);
    fp_message text = {""};
    if (unit == SIZE_MAX) {
        return text;
    }
    const fp_plan_unit own = fp_plan_unit_at(plan->group.plan, unit);
    if (moving.alone && plan->alone.is_whole) {
        size_t count = 0;
        for (size_t i = 0; i < plan->alone.collision_count; i++) {
            const uint32_t *pair = plan->alone.collisions[i].units;
            count += pair[0] == unit || pair[1] == unit;
        }
        fp_message_add(&text, "Alone, “%.60s” makes %u move%s, and has %zu collision%s.",
                       name_of(plan, unit), movement_arrival(moving, unit),
                       plural(movement_arrival(moving, unit)), count, plural(count));
    } else if (!moving.alone && has_plan(plan)) {
        fp_message_add(&text, "“%.60s” arrives in tick %zu at a cost of %s; alone, %s.",
                       name_of(plan, unit), own.ticks, cost_text(own.cost).text,
                       cost_text(own.lone_cost).text);
        describe_waits(&text, moving, unit);
    } else if (member_is_stuck(moving, unit)) {
        fp_message_add(&text, "“%.60s” is stuck at (%d, %d).", name_of(plan, unit), own.place.x,
                       own.place.y);
    }
    return text;
}

fp_message group_title(const editor *ed) {
    const movement moving = editor_movement(ed);
    fp_message title = {""};
    fp_message_add(&title, "%zu unit%s, %s", moving.plan->group.count,
                   plural(moving.plan->group.count), moving.alone ? "each alone" : "together");
    return title;
}

fp_message group_outcome(const editor *ed, const playback *play) {
    const movement moving = editor_movement(ed);
    const uint32_t total = playback_total(ed);
    fp_message text = {""};
    if (!play->at_end && total > 0) {
        fp_message_add(&text, "Tick %.0f", ceil(playback_time(ed, play)));
    } else if (moving.alone) {
        fp_message_add(&text, "%s", collisions_text(&moving.plan->alone).text);
    } else if (has_plan(moving.plan)) {
        fp_message_add(&text, "Cost %s, %u tick%s", cost_text(moving.plan->summary.cost).text,
                       total, plural(total));
    } else {
        fp_message_add(&text, "No plan");
    }
    return text;
}
