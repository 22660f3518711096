/* FORWARD */
#include "search/recording.h"
