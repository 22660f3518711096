#include <formats/link.h>

#include "link/packing.h"
#include "json/fields.h"
#include "json/text.h"

#include <formats/format.h>
#include <level/message.h>
#include <level/search_settings.h>
#include <platform/memory_stream.h>
#include <stdlib.h>
#include <string.h>

static void write_search(const fp_link_search *search, FILE *out) {
    const fp_search_settings *settings = &search->settings;
    fprintf(out, "{\"algorithm\":\"%s\",\"heuristic\":\"%s\",\"weight\":%s,\"ties\":\"%s\"",
            fp_word(FP_WORDS_ALGORITHM, (int)settings->algorithm),
            fp_word(FP_WORDS_HEURISTIC, (int)settings->heuristic),
            fp_number_format(settings->weight, 17).text,
            fp_word(FP_WORDS_TIES, (int)settings->ties));
    if (search->unit != SIZE_MAX) {
        fprintf(out, ",\"unit\":%u", (unsigned)search->unit);
    }
    fputs(search->prepared ? ",\"prepared\":true}" : "}", out);
}

static void write_view(const fp_link_view *view, FILE *out) {
    fprintf(out, "{\"route\":%u,", (unsigned)view->route);
    if (view->step >= 0) {
        fprintf(out, "\"step\":%d,", view->step);
    }
    for (size_t i = 0; i < view->search_count; i++) {
        fputs(i == 0 ? "\"searches\":[" : ",", out);
        write_search(&view->searches[i], out);
    }
    fputs("]}\n", out);
}

bool fp_link_write(const fp_level *level, const fp_link_view *view, char **fragment,
                   fp_message *message) {
    char *file = NULL;
    size_t size = 0;
    if (!fp_format_write(fp_format_at(0), FP_LINK_NAME, level, &file, &size, message)) {
        return false;
    }
    fp_memory_stream stream;
    bool joined = fp_memory_stream_open(&stream);
    if (joined) {
        write_view(view, stream.out);
        fwrite(file, 1, size, stream.out);
        joined = fp_memory_stream_close(&stream);
    }
    free(file);
    if (!joined) {
        return fp_fail_memory(message, FP_LINK_NAME);
    }
    const bool packed = fp_link_pack(stream.bytes, stream.size, fragment, message);
    free(stream.bytes);
    return packed;
}

static bool read_search(const fp_fields *fields, const fp_level *level, fp_link_search *search) {
    fp_search_settings *settings = &search->settings;
    int algorithm = (int)settings->algorithm;
    int heuristic = (int)settings->heuristic;
    int ties = (int)settings->ties;
    int32_t unit = -1;
    if (!json_is_object(fields->object)) {
        return fp_field_refuse(fields, "searches", fields->object, "a list of objects");
    }
    const bool read = fp_field_word(fields, "algorithm", FP_WORDS_ALGORITHM, &algorithm) &&
                      fp_field_word(fields, "heuristic", FP_WORDS_HEURISTIC, &heuristic) &&
                      fp_field_number(fields, "weight", 0, FP_MAX_WEIGHT, &settings->weight) &&
                      fp_field_word(fields, "ties", FP_WORDS_TIES, &ties) &&
                      fp_field_boolean(fields, "prepared", &search->prepared) &&
                      fp_field_integer(fields, "unit", 0, (int32_t)level->unit_count - 1, &unit);
    settings->algorithm = (fp_algorithm)algorithm;
    settings->heuristic = (fp_heuristic)heuristic;
    settings->ties = (fp_ties)ties;
    search->unit = unit < 0 ? SIZE_MAX : (size_t)unit;
    return read;
}

static bool read_view_fields(const fp_fields *fields, const fp_level *level, fp_link_view *view) {
    const fp_link_search usual = {fp_default_search(FP_ALGORITHM_ASTAR), SIZE_MAX, false};
    const int32_t last_route = level->route_count > 0 ? (int32_t)level->route_count - 1 : 0;
    int32_t route = 0;
    json_t *searches = NULL;
    *view = (fp_link_view){.step = -1, .searches = {usual}, .search_count = 1};
    if (!json_is_object(fields->object)) {
        return fp_field_refuse(fields, "its first line", fields->object, "an object");
    }
    bool read = fp_field_integer(fields, "route", 0, last_route, &route) &&
                fp_field_integer(fields, "step", 0, INT32_MAX, &view->step) &&
                fp_field_list(fields, "searches", FP_LINK_MAX_SEARCHES, &searches);
    view->route = (size_t)route;
    for (size_t i = 0; read && i < json_array_size(searches); i++) {
        fp_fields item = *fields;
        item.object = json_array_get(searches, i);
        view->searches[i] = usual;
        read = read_search(&item, level, &view->searches[i]);
        view->search_count = i + 1;
    }
    return read;
}

static bool read_view(const char *line, const fp_level *level, fp_link_view *view,
                      fp_message *message) {
    const fp_source source = {.path = FP_LINK_NAME, .bytes = line, .size = strlen(line)};
    const fp_fields fields = {
        .path = FP_LINK_NAME, .object = fp_json_parse(&source, message), .message = message};
    const bool read = fields.object != NULL && read_view_fields(&fields, level, view);
    json_decref(fields.object);
    return read;
}

bool fp_link_read(const char *fragment, fp_level **level, fp_link_view *view, fp_message *message) {
    char *bytes = NULL;
    size_t size = 0;
    if (!fp_link_unpack(fragment, &bytes, &size, message)) {
        return false;
    }
    const size_t line = strcspn(bytes, "\n");
    const size_t file = line < size ? line + 1 : size;
    bytes[line] = '\0';
    fp_level *read = NULL;
    const bool whole = fp_format_read(fp_format_at(0), FP_LINK_NAME, bytes + file, size - file,
                                      NULL, &read, message) &&
                       read_view(bytes, read, view, message);
    free(bytes);
    return fp_read_finish(whole, read, level);
}
