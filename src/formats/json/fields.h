/* FORWARD */
#include "json_input.h"
