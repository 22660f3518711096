/* FORWARD */
#include <formats/loading.h>
