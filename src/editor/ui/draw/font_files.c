/* The system's fonts: Inter if it is there, and for each character that it lacks the next font
 * that fontconfig offers. */
#include "font_files.h"

#include <fontconfig/fontconfig.h>
#include <stdbool.h>
#include <stdlib.h>

#define ICON_FAMILY "Material Icons"

struct font_files {
    FcConfig *config;
    FcFontSet *sorted[TYPEFACE_COUNT]; /* best first */
};

static bool sort_fonts(font_files *files, typeface face, const char *name) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (pattern == NULL) {
        return false;
    }
    FcResult result;
    FcConfigSubstitute(files->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    files->sorted[face] = FcFontSort(files->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return files->sorted[face] != NULL && files->sorted[face]->nfont > 0;
}

static bool is_of_family(const FcPattern *font, const char *name) {
    FcChar8 *family = NULL;
    return FcPatternGetString(font, FC_FAMILY, 0, &family) == FcResultMatch &&
           FcStrCmp(family, (const FcChar8 *)name) == 0;
}

font_files *font_files_find(const char **problem) {
    font_files *files = calloc(1, sizeof *files);
    if (files == NULL || (files->config = FcInitLoadConfigAndFonts()) == NULL) {
        *problem = "the system's list of fonts cannot be read";
    } else if (!sort_fonts(files, TYPEFACE_REGULAR, "Inter,sans-serif:regular") ||
               !sort_fonts(files, TYPEFACE_BOLD, "Inter,sans-serif:semibold")) {
        *problem = "no font was found; install one, such as Inter";
    } else if (!sort_fonts(files, TYPEFACE_ICONS, ICON_FAMILY) ||
               !is_of_family(files->sorted[TYPEFACE_ICONS]->fonts[0], ICON_FAMILY)) {
        *problem = "the font " ICON_FAMILY " was not found; install it (on Debian and Ubuntu, the "
                   "package fonts-material-design-icons-iconfont)";
    } else {
        return files;
    }
    font_files_free(files);
    return NULL;
}

void font_files_free(font_files *files) {
    if (files == NULL) {
        return;
    }
    for (size_t face = 0; face < TYPEFACE_COUNT; face++) {
        if (files->sorted[face] != NULL) {
            FcFontSetDestroy(files->sorted[face]);
        }
    }
    if (files->config != NULL) {
        FcConfigDestroy(files->config);
    }
    free(files);
}

static const FcPattern *first_with(const FcFontSet *sorted, uint32_t code) {
    for (int i = 0; i < sorted->nfont; i++) {
        FcCharSet *has = NULL;
        if (FcPatternGetCharSet(sorted->fonts[i], FC_CHARSET, 0, &has) == FcResultMatch &&
            FcCharSetHasChar(has, code)) {
            return sorted->fonts[i];
        }
    }
    return sorted->fonts[0];
}

font_file font_file_for(const font_files *files, typeface face, uint32_t code) {
    const FcPattern *font = first_with(files->sorted[face], code);
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetString(font, FC_FILE, 0, &path);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    return (font_file){path != NULL ? (const char *)path : "", index};
}
