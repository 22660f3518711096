/* FORWARD */
#include "input.h"
