# What the window needs on Windows, where no browser draws the text.

# TrueType and OpenType fonts, hinted and smoothed.
file(CONFIGURE OUTPUT ${private}/modules.h CONTENT
"FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
")
set(files base/ftbase.c base/ftbbox.c base/ftbitmap.c base/ftdebug.c base/ftglyph.c base/ftinit.c
  base/ftmm.c base/ftstroke.c base/ftsystem.c autofit/autofit.c cff/cff.c gzip/ftgzip.c
  psaux/psaux.c pshinter/pshinter.c psnames/psnames.c sfnt/sfnt.c smooth/smooth.c truetype/truetype.c)
list(TRANSFORM files PREPEND src/)
library(freetype2 ${SOURCES}/freetype FILES ${files} HEADERS include/ft2build.h include/freetype
  DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H="modules.h" LIBS -lzlib)
file(READ ${SOURCES}/freetype/docs/FTL.TXT text)
file(WRITE ${prefix}/notices/FreeType.txt
  "This software is based in part on the work of the FreeType Team.\n\n${text}")

# SDL with a window, its events and its pixels, and nothing else.
set(sdl ${SOURCES}/libsdl2)
file(GLOB headers ${sdl}/include/*.h)
list(FILTER headers EXCLUDE REGEX "/SDL_config[.]h$")
file(COPY ${headers} DESTINATION ${prefix}/include)
configure_file(SDL_config.h include/SDL_config.h COPYONLY)
set(sdl_libraries -lgdi32 -limm32 -lole32 -loleaut32 -lshell32 -luuid -lversion -lwinmm)
library(sdl2 ${sdl}/src LIBS ${sdl_libraries} CFLAGS -DSDL_MAIN_HANDLED
  DEFINES SDL_LEAN_AND_MEAN=1 SDL_dynapi_h_ SDL_DYNAMIC_API=0
  FILES *.c atomic/*.c core/windows/SDL_windows.c cpuinfo/*.c events/*.c file/*.c
        filesystem/windows/*.c loadso/windows/*.c render/*.c stdlib/*.c thread/*.c
        thread/generic/SDL_syscond.c thread/windows/*.c timer/*.c timer/windows/*.c video/*.c
        video/dummy/*.c video/windows/*.c)
notice(SDL ${sdl}/LICENSE.txt)

# Kerning and shaping: Inter keeps its kerning in a table that FreeType alone does not read. Built
# this way, HarfBuzz needs no C++ runtime.
enable_language(CXX)
file(GLOB headers RELATIVE ${SOURCES}/harfbuzz/src ${SOURCES}/harfbuzz/src/hb*.h)
library(harfbuzz ${SOURCES}/harfbuzz/src FILES harfbuzz.cc HEADERS ${headers}
  DEFINES HAVE_FREETYPE HB_LEAN HB_MINI HB_NO_OT_FONT NDEBUG LIBS -lfreetype2 -lzlib)
target_compile_options(harfbuzz PRIVATE -O1 -fno-exceptions -fno-rtti -fno-threadsafe-statics)
notice(HarfBuzz ${SOURCES}/harfbuzz/COPYING)

library(SDL2_ttf ${SOURCES}/libsdl2-ttf FILES SDL_ttf.c HEADERS SDL_ttf.h DEFINES TTF_USE_HARFBUZZ=1
  CFLAGS -DSDL_MAIN_HANDLED LIBS -lharfbuzz -lfreetype2 -lzlib -lsdl2 ${sdl_libraries})
notice(SDL_ttf ${SOURCES}/libsdl2-ttf/LICENSE.txt)
