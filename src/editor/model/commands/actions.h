/* FORWARD */
#include "../commands.h"
