/* FORWARD */
#include <formats/saving.h>
