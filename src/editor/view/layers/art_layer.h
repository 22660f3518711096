/* FORWARD */
#include "layers/cell_layer.h"
