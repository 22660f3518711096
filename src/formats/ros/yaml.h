/* The YAML file of a ROS map: which picture, and how to read its greys. */
#ifndef FORMATS_ROS_YAML_H
#define FORMATS_ROS_YAML_H

#include "common/source.h"

typedef enum fp_ros_mode { FP_ROS_TRINARY, FP_ROS_SCALE, FP_ROS_RAW } fp_ros_mode;

typedef struct fp_ros_settings {
    fp_path image;
    fp_ros_mode mode;
    bool negate;
    double occupied_thresh, free_thresh;
} fp_ros_settings;

/* What map_saver writes, and so what a picture alone is read by. */
fp_ros_settings fp_ros_default_settings(void);

bool fp_ros_read_yaml(const fp_source *source, fp_ros_settings *settings, fp_message *message);

#endif
