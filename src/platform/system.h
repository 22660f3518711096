/* What files.c and paths.c need of a system. */
#ifndef PLATFORM_SYSTEM_H
#define PLATFORM_SYSTEM_H

#include <platform/paths.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool fp_is_separator(char character);

/* Of the start that makes a path absolute, such as "/" or "C:\". 0 for a relative path. */
size_t fp_root_length(const char *path);

/* The last part of `path` as its folder lists it, where the system also takes other spellings. */
fp_path fp_listed_name(const char *path);

/* 0 unless the stream is a regular file. */
uint64_t fp_stream_size(FILE *in);

#endif
