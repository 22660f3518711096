/* The fonts that come with the program and, for each character that they lack, the first installed
 * font that has it. A font is read only when all before it have lacked a character. */
#include "font_files.h"

#define WIN32_LEAN_AND_MEAN
#include <SDL.h>
#include <freetype/freetype.h>
#include <platform/files.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <windows.h>

/* The planes after the third hold next to nothing that is drawn. */
enum { MOST_FONTS = 1024, CODE_LIMIT = 0x30000 };

typedef struct known_font {
    char *path;
    uint8_t *has; /* a bit for each character; NULL until it is needed */
} known_font;

struct font_files {
    FT_Library library;
    known_font *fonts; /* one for each typeface, and then the system's */
    size_t count;
};

static bool add_font(font_files *files, const char *folder, const char *name) {
    fp_filepath path;
    if (files->count == MOST_FONTS ||
        !fp_filepath_join(&path, fp_filepath_is_absolute(name) ? "" : folder, name) ||
        (files->fonts[files->count].path = fp_string_copy(path.text)) == NULL) {
        return false;
    }
    files->count++;
    return true;
}

static bool add_own_fonts(font_files *files) {
    static const char *const names[TYPEFACE_COUNT] = {"Inter-Regular.otf", "Inter-SemiBold.otf",
                                                      "MaterialIcons-Regular.ttf"};
    char *base = SDL_GetBasePath();
    fp_filepath folder;
    bool found = base != NULL && fp_filepath_join(&folder, base, "share/footpath/fonts");
    SDL_free(base);
    for (size_t face = 0; found && face < TYPEFACE_COUNT; face++) {
        found =
            add_font(files, folder.text, names[face]) && fp_file_exists(files->fonts[face].path);
    }
    return found;
}

/* The narrow functions give UTF-8, because the program's manifest asks for that. */
static void add_listed_fonts(font_files *files, HKEY root, const char *folder) {
    HKEY list = NULL;
    if (RegOpenKeyExA(root, "Software\\Microsoft\\Windows NT\\CurrentVersion\\Fonts", 0, KEY_READ,
                      &list) != ERROR_SUCCESS) {
        return;
    }
    LSTATUS status = ERROR_SUCCESS;
    for (DWORD i = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; i++) {
        char title[1024];
        fp_filepath name = {""};
        status = RegEnumValueA(list, i, title, &(DWORD){sizeof title}, NULL, NULL,
                               (BYTE *)name.text, &(DWORD){sizeof name.text - 1});
        if (status == ERROR_SUCCESS) {
            add_font(files, folder, name.text);
        }
    }
    RegCloseKey(list);
}

static void add_system_fonts(font_files *files) {
    /* Those of Windows's own interface: Segoe UI, YaHei, Yu Gothic, Malgun Gothic and so on. */
    static const char *const preferred[] = {"segoeui.ttf",  "msyh.ttc",    "YuGothR.ttc",
                                            "malgun.ttf",   "Nirmala.ttf", "LeelawUI.ttf",
                                            "seguiemj.ttf", "seguisym.ttf"};
    fp_filepath folder = {""};
    GetWindowsDirectoryA(folder.text, sizeof folder.text);
    fp_filepath_join(&folder, folder.text, "Fonts");
    for (size_t i = 0; i < SDL_arraysize(preferred); i++) {
        add_font(files, folder.text, preferred[i]);
    }
    add_listed_fonts(files, HKEY_LOCAL_MACHINE, folder.text);
    add_listed_fonts(files, HKEY_CURRENT_USER, folder.text);
}

font_files *font_files_find(const char **problem) {
    font_files *files = calloc(1, sizeof *files);
    if (files == NULL || (files->fonts = calloc(MOST_FONTS, sizeof *files->fonts)) == NULL ||
        FT_Init_FreeType(&files->library) != 0) {
        *problem = "out of memory";
    } else if (!add_own_fonts(files)) {
        *problem = "its fonts are missing; unpack the whole zip, and keep the folder \"share\" "
                   "beside the program";
    } else {
        add_system_fonts(files);
        return files;
    }
    font_files_free(files);
    return NULL;
}

void font_files_free(font_files *files) {
    if (files == NULL) {
        return;
    }
    for (size_t i = 0; i < files->count; i++) {
        free(files->fonts[i].path);
        free(files->fonts[i].has);
    }
    FT_Done_FreeType(files->library);
    free(files->fonts);
    free(files);
}

/* A font that is missing, or cannot be scaled, has no characters. */
static uint8_t *read_characters(FT_Library library, const char *path) {
    uint8_t *has = calloc(CODE_LIMIT / 8, 1);
    FT_Face face = NULL;
    if (has == NULL || FT_New_Face(library, path, 0, &face) != 0) {
        return has;
    }
    FT_UInt glyph = 0;
    for (FT_ULong code = FT_Get_First_Char(face, &glyph);
         FT_IS_SCALABLE(face) && glyph != 0 && code < CODE_LIMIT;
         code = FT_Get_Next_Char(face, code, &glyph)) {
        has[code / 8] |= (uint8_t)(1U << code % 8);
    }
    FT_Done_Face(face);
    return has;
}

static bool font_has(const font_files *files, size_t index, uint32_t code) {
    known_font *font = &files->fonts[index];
    if (font->has == NULL) {
        font->has = read_characters(files->library, font->path);
    }
    return font->has != NULL && (font->has[code / 8] >> code % 8 & 1) != 0;
}

font_file font_file_for(const font_files *files, typeface face, uint32_t code) {
    if (code < CODE_LIMIT && face != TYPEFACE_ICONS && !font_has(files, face, code)) {
        for (size_t i = TYPEFACE_COUNT; i < files->count; i++) {
            if (font_has(files, i, code)) {
                return (font_file){files->fonts[i].path, 0};
            }
        }
    }
    return (font_file){files->fonts[face].path, 0};
}
