/* FORWARD */
#include "base/camera.h"
