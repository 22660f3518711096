/* FORWARD */
#include <formats/json_output.h>
