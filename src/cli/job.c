#include "job.h"

#include "report.h"
#include <level/message.h>

fp_error prepare_unit(const fp_level *level, size_t index, fp_unit **unit) {
    const fp_unit_def def = fp_level_unit_def(level, index);
    return fp_unit_create(level->map, &def, unit);
}

fp_error search_whole(fp_search *search, const fp_unit *unit, const fp_query *query) {
    const fp_error error = fp_search_begin(search, unit, query);
    if (error != FP_OK) {
        return error;
    }
    return fp_search_advance(search, FP_ALL_STEPS) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY
                                                                              : FP_OK;
}

static bool open_job(Job *job, const fp_overrides *overrides, fp_message *message) {
    size_t route = 0;
    if (!fp_overrides_load(overrides, job->path, &job->level, &route, &job->query, message)) {
        return false;
    }
    if (route == job->level->route_count) {
        /* The reader's warning, if there is one, may say why. */
        const fp_message warning = *message;
        fp_fail(message, "%s: the level has no route; give --start X,Y and --goal X,Y", job->path);
        if (warning.text[0] != '\0') {
            fp_message_add(message, " (%s)", warning.text);
        }
        return false;
    }
    report_warning(message);
    job->route = &job->level->routes[route];
    return fp_succeeded(prepare_unit(job->level, job->route->unit, &job->unit), job->path, message);
}

ExitStatus run_job(const Arguments *arguments, JobFn *work) {
    Job job = {.path = arguments->files[0]};
    fp_message message = {""};
    fp_status status = FP_STATUS_IDLE;
    const bool done =
        open_job(&job, &arguments->overrides, &message) && work(&job, arguments, &status, &message);
    fp_unit_destroy(job.unit);
    fp_level_destroy(job.level);
    return done ? status_exit(status) : report_error(&message);
}
