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
notice(FreeType ${SOURCES}/freetype/docs/FTL.TXT)

# SDL for a window, its events and a software surface, and SDL_ttf.
foreach(part AUDIO JOYSTICK HAPTIC HIDAPI SENSOR POWER LOCALE DIRECTX XINPUT WASAPI OPENGL OPENGLES
             VULKAN RENDER_D3D SHARED TEST)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
# With its own string functions SDL has a hundred fewer questions for the compiler.
set(SDL_LIBC OFF CACHE BOOL "")
set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
add_subdirectory(${SOURCES}/libsdl2 sdl)
announce(sdl2 CFLAGS -I${prefix}/sdl/include/SDL2\ -I${prefix}/sdl/include-config-release/SDL2
  LIBS -lSDL2 -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -lshell32 -luuid -lversion -lwinmm)
notice(SDL ${SOURCES}/libsdl2/LICENSE.txt)
