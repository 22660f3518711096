/* Reads an occupancy map of ROS: a YAML file with its picture, or a PGM picture alone. */
#ifndef FORMATS_ROS_READ_H
#define FORMATS_ROS_READ_H

#include "import/builder.h"

fp_import_fn fp_import_ros_yaml, fp_import_ros_pgm;

#endif
