/* FORWARD */
#include "tools/copy_paste.h"
