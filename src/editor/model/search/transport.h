/* FORWARD */
#include "update/playback.h"
