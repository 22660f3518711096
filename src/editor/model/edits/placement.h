/* FORWARD */
#include "edits/routes.h"
