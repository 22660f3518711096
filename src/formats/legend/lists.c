/* Splits the lists of the options into entries, and matches those against layers and labels.
 * Also finds whole words in names. */
#include "legend/lists.h"

#include "builder.h"

#include <level/message.h>
#include <level/words.h>
#include <platform/strings.h>
#include <string.h>

static fp_entry trimmed(const char *text, size_t length) {
    for (; length > 0 && text[0] == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return (fp_entry){text, length};
}

bool fp_list_is_given(const char *list) {
    return list != NULL && list[strspn(list, ", ")] != '\0';
}

bool fp_list_next(const char **at, fp_entry *entry) {
    if (!fp_list_is_given(*at)) {
        return false;
    }
    *at += strspn(*at, ", ");
    *entry = trimmed(*at, strcspn(*at, ","));
    *at += entry->length;
    return true;
}

bool fp_entry_is_name(fp_entry entry, const char *name) {
    name += strspn(name, " ");
    return fp_compare_caseless_n(name, entry.text, entry.length) == 0 &&
           name[entry.length + strspn(name + entry.length, " ")] == '\0';
}

bool fp_entry_names_layer(fp_entry entry, const fp_traits *traits) {
    while (traits != NULL && !fp_entry_is_name(entry, traits->name)) {
        traits = traits->parent;
    }
    return traits != NULL;
}

bool fp_list_names_layer(const char *list, const fp_traits *traits) {
    for (fp_entry entry; fp_list_next(&list, &entry);) {
        if (fp_entry_names_layer(entry, traits)) {
            return true;
        }
    }
    return false;
}

/* Takes a whole number off the front of the entry. */
static bool take_integer(fp_entry *entry, int64_t *value) {
    const size_t sign = entry->length > 0 && entry->text[0] == '-';
    size_t used = sign;
    int64_t size = 0;
    for (; used < entry->length && entry->text[used] >= '0' && entry->text[used] <= '9' &&
           size <= UINT32_MAX;
         used++) {
        size = size * 10 + (entry->text[used] - '0');
    }
    *value = sign ? -size : size;
    *entry = trimmed(entry->text + used, entry->length - used);
    return used > sign && size <= UINT32_MAX;
}

bool fp_entry_range(fp_entry entry, int64_t *first, int64_t *last) {
    if (!take_integer(&entry, first)) {
        return false;
    }
    *last = *first;
    if (entry.length > 0 && entry.text[0] == '-') {
        entry = trimmed(entry.text + 1, entry.length - 1);
        return take_integer(&entry, last) && entry.length == 0 && *first <= *last;
    }
    return entry.length == 0;
}

/* Matches a pattern in which * is any text. After a mismatch it is enough to go back to the last
 * star and let it take one more character. */
static bool fits_pattern(fp_entry pattern, const char *label) {
    size_t at = 0;
    size_t after_star = 0;
    const char *resume = NULL;
    while (*label != '\0' || at < pattern.length) {
        if (at < pattern.length && pattern.text[at] == '*') {
            after_star = ++at;
            resume = label;
        } else if (at < pattern.length && pattern.text[at] == *label) {
            at++;
            label++;
        } else if (resume != NULL && *resume != '\0') {
            at = after_star;
            label = ++resume;
        } else {
            return false;
        }
    }
    return true;
}

static bool fits_text(fp_entry entry, const char *label) {
    fp_entry whole = {label, strlen(label)};
    int64_t first = 0;
    int64_t last = 0;
    int64_t number = 0;
    double fraction = 0;
    if (fp_entry_range(entry, &first, &last)) {
        if (strchr(label, '.') != NULL) {
            return fp_number_parse(label, &fraction) && fraction >= (double)first &&
                   fraction <= (double)last;
        }
        return take_integer(&whole, &number) && whole.length == 0 && number >= first &&
               number <= last;
    }
    /* A star alone is that character. */
    return entry.length == 1 ? whole.length == 1 && label[0] == entry.text[0]
                             : fits_pattern(entry, label);
}

bool fp_entry_is_text(fp_entry entry, const char *text) {
    return strlen(text) == entry.length && memcmp(text, entry.text, entry.length) == 0;
}

/* Cuts the entry at the last `mark`. False if that is not there, or comes first. */
static bool cut_at_last(fp_entry entry, char mark, fp_entry *before, fp_entry *after) {
    size_t end = entry.length;
    while (end > 0 && entry.text[end - 1] != mark) {
        end--;
    }
    *before = trimmed(entry.text, end > 0 ? end - 1 : entry.length);
    *after = trimmed(entry.text + end, entry.length - end);
    return end > 1;
}

bool fp_entry_tile(fp_entry entry, fp_entry *tileset, fp_entry *ids) {
    return cut_at_last(entry, '#', tileset, ids);
}

fp_message fp_label_entry(const fp_layer *layer, const fp_label *label) {
    fp_message entry = {""};
    if (layer != NULL) {
        const fp_entry name = trimmed(layer->traits->name, strlen(layer->traits->name));
        fp_message_add(&entry, "%.*s:", name.length < 200 ? (int)name.length : 200, name.text);
    }
    for (char *at = strchr(entry.text, ','); at != NULL; at = strchr(at, ',')) {
        *at = '_';
    }
    if (label->tileset != NULL) {
        fp_message_add(&entry, "%s#%u", label->tileset, (unsigned)label->tile_id);
    } else {
        fp_message_add(&entry, "%s", label->text);
    }
    return entry;
}

/* Numbers and patterns are for a label's own text, and never for its names. */
static bool fits_name(fp_entry entry, const fp_label *label) {
    const char *at = label->aliases;
    bool is_fit = label->traits != NULL && fp_entry_is_text(entry, fp_traits_name(label->traits));
    for (fp_entry alias; !is_fit && fp_list_next(&at, &alias);) {
        is_fit = alias.length == entry.length && memcmp(alias.text, entry.text, entry.length) == 0;
    }
    int64_t first = 0;
    int64_t last = 0;
    return is_fit && entry.length > 0 && !fp_entry_range(entry, &first, &last);
}

static bool fits(fp_entry entry, const fp_label *label) {
    fp_entry tileset;
    fp_entry ids;
    int64_t first = 0;
    int64_t last = 0;
    if (label->tileset == NULL || !fp_entry_tile(entry, &tileset, &ids)) {
        return fits_text(entry, label->text) || fits_name(entry, label);
    }
    return fp_entry_is_text(tileset, label->tileset) &&
           (fp_entry_is_text(ids, "*") || (fp_entry_range(ids, &first, &last) &&
                                           label->tile_id >= first && label->tile_id <= last));
}

bool fp_entry_names_label(fp_entry entry, const fp_layer *layer, const fp_label *label) {
    const char *colon = memchr(entry.text, ':', entry.length);
    if (colon != NULL && colon > entry.text && layer != NULL) {
        const size_t before = (size_t)(colon - entry.text);
        if (fp_entry_names_layer(trimmed(entry.text, before), layer->traits)) {
            return fits(trimmed(colon + 1, entry.length - before - 1), label);
        }
    }
    return fits(entry, label);
}

bool fp_list_names_label(const char *list, const fp_layer *layer, const fp_label *label) {
    for (fp_entry entry; fp_list_next(&list, &entry);) {
        if (fp_entry_names_label(entry, layer, label)) {
            return true;
        }
    }
    return false;
}

bool fp_entry_split(fp_entry entry, fp_entry *labels, fp_entry *value) {
    return cut_at_last(entry, '=', labels, value);
}

bool fp_entry_number(fp_entry entry, double *number) {
    char text[64] = "";
    memcpy(text, entry.text, entry.length < sizeof text ? entry.length : 0);
    return fp_number_parse(text, number);
}

bool fp_list_value(const char *list, const fp_layer *layer, const fp_label *label,
                   fp_entry *value) {
    bool found = false;
    for (fp_entry entry; fp_list_next(&list, &entry);) {
        fp_entry labels;
        fp_entry given;
        if (fp_entry_split(entry, &labels, &given) && fp_entry_names_label(labels, layer, label)) {
            *value = given;
            found = true;
        }
    }
    return found;
}

bool fp_options_name_label(const fp_load_options *options, const char *text) {
    const fp_label *label = &(fp_label){.text = text};
    fp_entry value;
    return fp_list_names_label(options->wall_tiles, NULL, label) ||
           fp_list_names_label(options->floor_tiles, NULL, label) ||
           fp_list_value(options->tile_costs, NULL, label, &value);
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* Bytes past ASCII count as letters, so that a word of another language is not cut in two. */
static bool is_small_letter(char c) {
    return (c >= 'a' && c <= 'z') || (uint8_t)c >= 0x80;
}

/* A word is capitals and then small letters. In "NPCWall" the last capital begins the next. */
static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_capital(text[length])) {
        length++;
    }
    if (length > 1 && is_small_letter(text[length])) {
        return length - 1;
    }
    while (is_small_letter(text[length])) {
        length++;
    }
    return length;
}

static const char *find_word(fp_entry word, const char *const *words) {
    const bool is_plural = (word.text[word.length - 1] | ' ') == 's';
    for (; *words != NULL; words++) {
        if (fp_entry_is_name(word, *words) ||
            (is_plural && fp_entry_is_name((fp_entry){word.text, word.length - 1}, *words))) {
            break;
        }
    }
    return *words;
}

const char *fp_word_among(const char *name, const char *const *words) {
    static const char *const DENIALS[] = {"no", "non", "not", "without", NULL};
    enum { LONGEST_NAME = 1000 };
    bool is_denied = false;
    char text[LONGEST_NAME + 1];
    const size_t length = fp_string_length(name, LONGEST_NAME);
    memcpy(text, name, length);
    text[length] = '\0';
    for (size_t at = 0; at < length;) {
        const fp_entry word = {text + at, word_length(text + at)};
        at += word.length > 0 ? word.length : 1;
        if (word.length > 0) {
            const char *found = find_word(word, words);
            if (found != NULL && !is_denied) {
                return found;
            }
            is_denied = find_word(word, DENIALS) != NULL;
        }
    }
    return NULL;
}

const char *fp_wall_word(const char *name) {
    static const char *const WORDS[] = {"wall", "collision", "obstacle", "solid", NULL};
    return fp_word_among(name, WORDS);
}
