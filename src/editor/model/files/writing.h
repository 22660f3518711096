/* FORWARD */
#include "files/saving.h"
