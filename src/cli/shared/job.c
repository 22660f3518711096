#include "job.h"

#include "report.h"

#include <formats/legend.h>
#include <level/message.h>
#include <level/solve.h>

static bool open_level(route_job *job, const fp_overrides *overrides, size_t *route,
                       fp_message *message) {
    fp_opened opened;
    const bool whole =
        fp_overrides_open(overrides, job->path, &opened, route, &job->query, message);
    if (whole && opened.import != NULL && *route < opened.level->route_count) {
        const fp_level_source *source = opened.level->source;
        const fp_load_options options =
            source ? source->options : fp_overrides_load_options(overrides);
        fp_legend_advise_on_start(opened.import, &options, job->query.start.cell, message);
        job->is_digit_map = source == NULL && opened.import->format == FP_IMPORT_DIGITS;
    }
    job->level = opened.level;
    opened.level = NULL;
    fp_opened_free(&opened);
    return whole;
}

static bool open_job(route_job *job, const fp_overrides *overrides, fp_message *message) {
    size_t route = 0;
    if (!open_level(job, overrides, &route, message)) {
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
    return fp_succeeded(fp_level_create_unit(job->level, job->route->unit, &job->unit), job->path,
                        message);
}

fp_error prepare_unit(fp_unit *unit, int32_t heading, fp_preparation **preparation) {
    fp_preparation_def def = fp_default_preparation_def();
    def.heading = heading;
    return fp_prepare(unit, &def, preparation);
}

static bool prepare_job(route_job *job, fp_message *message) {
    const fp_error error = prepare_unit(job->unit, job->query.start.heading, &job->preparation);
    job->query.preparation = job->preparation;
    return fp_succeeded(error, job->path, message);
}

exit_status run_job(const cli_arguments *arguments, route_job_fn *work) {
    route_job job = {.path = arguments->files[0]};
    fp_message message = {""};
    fp_status status = FP_STATUS_IDLE;
    const bool opened = open_job(&job, &arguments->overrides, &message) &&
                        (arguments->options[OPTION_PREPARE] == NULL || prepare_job(&job, &message));
    job.query.nearest = arguments->options[OPTION_NEAREST] != NULL;
    const bool done = opened && work(&job, arguments, &status, &message);
    fp_preparation_destroy(job.preparation);
    fp_unit_destroy(job.unit);
    fp_level_destroy(job.level);
    return done ? status_exit(status) : report_error(&message);
}
