/* FORWARD */
#include "search/shadings.h"
