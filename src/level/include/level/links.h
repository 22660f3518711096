/* FORWARD */
#include <level/edit.h>
