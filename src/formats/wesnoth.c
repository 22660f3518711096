/* A map of The Battle for Wesnoth: rows of terrain codes with commas between them. It has a border
 * of one cell that the game draws but no unit enters. That is kept, in a layer of its own, so that
 * a cell has the coordinates that the game shows. */
#include "importers.h"

#include "input.h"
#include "legend/lists.h"

#include <string.h>

/* Four characters, and as many after a caret. */
enum { LONGEST_CODE = 9 };

typedef struct map_reader {
    fp_builder *builder;
    fp_text text;
    bool has_border;
    bool has_side[2];
    fp_cell sides[2];
} map_reader;

/* How an overlay's cost and that of the base under it give the cell's. */
typedef enum combination { ALONE, DEARER, CHEAPER, BASE } combination;

enum { WALL = 99, NO_ENTRY = 98 };

typedef struct terrain_class {
    const char *name;
    int cost; /* to a spearman, or one of the two above */
    uint32_t color;
    combination combines;
    const char *codes; /* in which ? stands for each of the three directions, / | and \ */
} terrain_class;

/* The terrain of Wesnoth 1.16. Deep water is no wall, so that a ship can be given a cost for it. */
static const terrain_class CLASSES[] = {
    {"grass", 1, 0xB4D08C, ALONE, "Gg Gs Gd Gll Gt"},
    {"road", 1, 0xD8C8A8, ALONE, "Rb Re Rd Rr Rrc Rp Rra Irs Ias Icr Icn Iwr Ior Ur Urb Urc ^Br?"},
    {"ford", 1, 0xB8DCD8, ALONE, "Wwf"},
    {"castle", 1, 0xB8B0C8, ALONE,
     "Ce Cer Cea Co Coa Ch Cha Chr Chs Chw Cv Cvr Cva Cud Cf Cfr Cfa Cd Cdr Cte Cme Cm Ct Ke Ker "
     "Kea "
     "Ket Ko Koa Kh Kha Khr Khs Khw Kv Kvr Kva Kud Kf Kfr Kfa Kd Kdr Kte Kme Km"},
    {"village", 1, 0xE0A070, CHEAPER,
     "Vt ^Vda ^Vdr ^Vdt ^Vct ^Vo ^Voa ^Ve ^Vea ^Vh ^Vha ^Vhr ^Vhc ^Vhca ^Vhcr ^Vhh ^Vhha ^Vhhr "
     "^Vhs "
     "^Vht ^Vwm ^Vd ^Vu ^Vud ^Vc ^Vca ^Vl ^Vla ^Vaa"},
    {"bridge", 1, 0xC0A070, CHEAPER, "^Bw? ^Bw?r ^Bsb? ^Bh? ^Bcx? ^Bp?"},
    {"cave bridge", 2, 0xA89078, CHEAPER, "^Bs?"},
    {"sand", 2, 0xEEDC9A, ALONE, "Dd Ds Dt Hd"},
    {"reef", 2, 0x8CC8C8, ALONE, "Wwr Wwrg Wwrt Wrt"},
    {"hills", 2, 0xC0B070, DEARER, "Hh Hhd Ht ^Dr"},
    {"forest", 2, 0x68A060, DEARER,
     "Ft ^Fet ^Feta ^Fetd ^Feth ^Ft ^Ftr ^Ftd ^Ftp ^Fts ^Fp ^Fds ^Fdf ^Fdw ^Fms ^Fmf ^Fmw"},
    {"cave", 2, 0xA09890, ALONE, "Uu Uue Ut Uh Uhe"},
    {"mushrooms", 2, 0xB890B8, ALONE, "Tb Tt ^Uf ^Ufi"},
    {"mushrooms", 2, 0xB890B8, DEARER, "^Tf ^Tfi"},
    {"shallow water", 3, 0x90C0E8, ALONE, "Ww Wwg Wwt Wst"},
    {"swamp", 3, 0x88A890, ALONE, "Ss Sm St"},
    {"snow", 3, 0xDCE8F4, ALONE, "Aa Ai At Ha"},
    {"snowy forest", 3, 0x98C0A8, DEARER, "^Fpa ^Fda ^Fma"},
    {"mountains", 3, 0x988068, ALONE, "Mm Md Mdd Ms Mt"},
    {"deep water", NO_ENTRY, 0x4878B8, ALONE, "Wo Wog Wot Wdt"},
    {"unwalkable", WALL, 0, ALONE, "Qxu Qxe Qxua Ql Qlf Qt Mv ^Qov ^Eqf"},
    {"impassable", WALL, 0, ALONE,
     "Xu Xuc Xue Xuce Xos Xol Xom Xoi Xoc Xoa Xot Xof Xv Xt _off _s _f ^Xm ^Xo ^Pr? ^Pw? ^_usr "
     "^_fme ^_s"},
    {"", 0, 0, BASE,
     "^Do ^Dc ^Gvs ^Wm ^Ii ^Efm ^Es ^Esa ^Esd ^Em ^Emf ^Edp ^Edpp ^Edt ^Edb ^Ecf ^Efs ^Eff ^Eb "
     "^Ebn "
     "^Ewl ^Ewf ^Pr?o ^Pw?o ^Vm ^Vov ^Cov ^Kov"},
};

/* Of a base, or of an overlay with its caret; NULL if Wesnoth does not define it. */
static const terrain_class *class_of(const char *code, size_t length) {
    char wanted[LONGEST_CODE];
    for (size_t i = 0; i < length; i++) {
        wanted[i] = (char)(strchr("/|\\", code[i]) != NULL ? '?' : code[i]);
    }
    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++) {
        for (const char *at = CLASSES[i].codes; *at != '\0'; at += strspn(at, " ")) {
            const size_t own = strcspn(at, " ");
            if (own == length && memcmp(at, wanted, length) == 0) {
                return &CLASSES[i];
            }
            at += own;
        }
    }
    return NULL;
}

/* The class that decides the cell's cost, or NULL if that depends on an unknown part. */
static const terrain_class *deciding_class(const char *code) {
    const char *caret = code + strcspn(code, "^");
    const terrain_class *base = class_of(code, (size_t)(caret - code));
    const terrain_class *over = class_of(caret, strlen(caret));
    if (*caret == '\0' || (over != NULL && over->combines == BASE)) {
        return base;
    }
    if (over == NULL || over->combines == ALONE || (over->combines == CHEAPER && over->cost == 1)) {
        return over;
    }
    const bool base_wins = base == NULL || (over->combines == DEARER ? base->cost > over->cost
                                                                     : base->cost < over->cost);
    return base_wins ? base : over;
}

/* Add-ons begin their own walls' codes with X or Q, as the game does. */
static void describe_code(fp_builder *builder, fp_label *label) {
    const char *code = label->text;
    const terrain_class *known = deciding_class(code);
    fp_traits traits = {.name = "add-on terrain", .verdict = FP_VERDICT_UNKNOWN};
    if (known != NULL) {
        traits = (fp_traits){.name = known->name,
                             .verdict = known->cost == WALL ? FP_VERDICT_WALL : FP_VERDICT_OPEN,
                             .why = known->cost == WALL ? "an impassable or unwalkable code"
                                                        : "as it is to a foot soldier",
                             .cost = known->cost < NO_ENTRY ? known->cost : 0,
                             .is_impassable = known->cost == NO_ENTRY};
        label->has_color = known->cost != WALL;
        label->color = known->color;
    } else if (strchr("XQ", code[0]) != NULL || strstr(code, "^X") != NULL ||
               strstr(code, "^Q") != NULL) {
        traits.verdict = FP_VERDICT_WALL;
        traits.why = "an add-on's code that begins like an impassable one";
        if (!fp_options_name_label(&builder->source->options, code)) {
            fp_builder_doubt(builder, FP_DOUBT_UNREAD,
                             "Wesnoth does not define codes such as %s, which are taken for walls "
                             "by their X or Q",
                             code);
        }
    }
    label->traits = fp_builder_traits(builder, traits);
}

bool fp_looks_like_wesnoth_map(const char *text) {
    text += strspn(text, "\xEF\xBB\xBF \t\r\n");
    const char mark = text[strcspn(text, ",=\r\n")];
    return mark == ',' || mark == '=';
}

/* Steps over the header of older maps, such as border_size=1. */
static bool next_row(map_reader *reader) {
    fp_text *text = &reader->text;
    while (fp_text_next_filled_line(text)) {
        if (memchr(text->line, '=', text->length) == NULL) {
            return true;
        }
        reader->has_border &= strncmp(text->line, "border_size=0", strlen("border_size=0")) != 0;
    }
    return false;
}

static size_t count_cells(const fp_text *text) {
    size_t commas = 0;
    for (size_t i = 0; i + 1 < text->length; i++) {
        commas += text->line[i] == ',';
    }
    return commas + 1;
}

static bool is_code(fp_entry code) {
    size_t valid = 0;
    for (; valid < code.length; valid++) {
        const char character = code.text[valid];
        const int lower = character | 0x20;
        if (!(lower >= 'a' && lower <= 'z') &&
            !(valid > 0 && character >= '0' && character <= '9') &&
            strchr("^_/|\\", character) == NULL) {
            break;
        }
    }
    return code.length > 0 && code.length <= LONGEST_CODE && valid == code.length;
}

bool fp_begins_as_wesnoth_map(const char *text) {
    size_t codes = 0;
    for (const char *at = text; strchr("\r\n", *at) == NULL; at += strspn(at, ", \t")) {
        const fp_entry word = {at, strcspn(at, ", \t\r\n")};
        if (!is_code(word) && strspn(at, "0123456789") < word.length) {
            return strncmp(text, "border_size=", strlen("border_size=")) == 0;
        }
        at += word.length;
        codes += *at == ',';
    }
    return codes > 1;
}

/* A cell is a code, after the names of any places that are there. Those of sides are numbers. */
static uint32_t read_cell(map_reader *reader, const char **at, fp_cell cell) {
    fp_entry word = {*at, 0};
    for (*at += strspn(*at, " \t"); strchr(",\r\n", **at) == NULL; *at += strspn(*at, " \t")) {
        if (word.length == 1 && (word.text[0] == '1' || word.text[0] == '2')) {
            reader->has_side[word.text[0] - '1'] = true;
            reader->sides[word.text[0] - '1'] = cell;
        }
        word = (fp_entry){*at, strcspn(*at, ", \t\r\n")};
        *at += word.length;
    }
    *at += **at == ',';
    if (!is_code(word)) {
        return fp_builder_fail(
            reader->builder,
            "line %zu: cell [%d, %d] is \"%.*s\", not a terrain code such as Gg^Fp",
            reader->text.number, cell.x, cell.y, word.length < 20 ? (int)word.length : 20,
            word.text);
    }
    fp_label *added = NULL;
    const uint32_t label = fp_builder_label(reader->builder, word.text, word.length, &added);
    if (added != NULL && !reader->builder->failed) {
        describe_code(reader->builder, added);
    }
    return label;
}

static void read_rows(map_reader *reader) {
    fp_builder *builder = reader->builder;
    const int32_t width = builder->import->width;
    uint32_t labels[FP_MAX_SIDE];
    for (int32_t y = 0;
         next_row(reader) && fp_builder_progress(builder, (double)y / builder->import->height);
         y++) {
        if (count_cells(&reader->text) != (size_t)width) {
            fp_builder_fail(builder, "line %zu: this row has %zu cells, but the first has %d",
                            reader->text.number, count_cells(&reader->text), width);
            return;
        }
        const char *at = reader->text.line;
        for (int32_t x = 0; x < width; x++) {
            labels[x] = read_cell(reader, &at, (fp_cell){x, y});
        }
        fp_builder_put_row(builder, (uint32_t)(y * width), labels, (size_t)width);
    }
}

static void add_border(fp_builder *builder) {
    static const fp_traits BORDER = {.name = "border", .is_impassable = true};
    const uint32_t width = (uint32_t)builder->import->width;
    const uint32_t height = (uint32_t)builder->import->height;
    if (width < 3 || height < 3 || !fp_builder_layer(builder, FP_LAYER_CELLS, &BORDER)) {
        return;
    }
    fp_label *added = NULL;
    const uint32_t label = fp_builder_label(builder, BORDER.name, strlen(BORDER.name), &added);
    if (added != NULL) {
        added->traits = &BORDER;
        added->has_color = true;
        added->color = 0x687078;
    }
    fp_builder_put(builder, 0, width + 1, label);
    for (uint32_t y = 2; y < height - 1; y++) {
        fp_builder_put(builder, y * width - 1, 2, label);
    }
    fp_builder_put(builder, (height - 1) * width - 1, width + 1, label);
}

bool fp_import_wesnoth(fp_builder *builder) {
    map_reader reader = {.builder = builder, .has_border = true};
    if (!fp_text_open(builder->source, &reader.text, builder->message)) {
        return false;
    }
    map_reader ahead = reader;
    size_t width = 0;
    int64_t height = 0;
    for (; next_row(&ahead); height++) {
        width = height == 0 ? count_cells(&ahead.text) : width;
    }
    if (!fp_builder_begin(builder, FP_IMPORT_WESNOTH, FP_GRID_HEX_EVEN_Q, (int64_t)width, height) ||
        !fp_builder_only_layer(builder)) {
        return false;
    }
    read_rows(&reader);
    if (reader.has_border) {
        add_border(builder);
    }
    if (reader.has_side[0] && reader.has_side[1]) {
        fp_builder_route(builder, reader.sides[0], reader.sides[1]);
    }
    return true;
}
