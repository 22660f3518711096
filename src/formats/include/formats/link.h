/* FORWARD */
#include <formats/share_url.h>
