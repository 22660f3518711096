/* SDL's own settings for Windows, less the parts that the editor does not use. */
#ifndef FOOTPATH_SDL_CONFIG_H
#define FOOTPATH_SDL_CONFIG_H

#define HAVE_LIBC 1
#define SDL_VIDEO_OPENGL 0
#define SDL_VIDEO_OPENGL_WGL 0
#define SDL_VIDEO_OPENGL_EGL 0
#define SDL_VIDEO_OPENGL_ES2 0

#include "SDL_config_windows.h"

#undef SDL_VIDEO_VULKAN
#undef HAVE_DXGI_H
#undef HAVE_IMMINTRIN_H
#define SDL_DISABLE_IMMINTRIN_H 1
#define SDL_AUDIO_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_RENDER_DISABLED 1
#define SDL_SENSOR_DISABLED 1

#endif
