/* PoCL offers no device, or aborts, where it cannot use its cache, as in many containers. */
#pragma once

#include <limits.h>
#include <stdbool.h>

#define POCL_FOLDER_VARIABLE "POCL_CACHE_DIR"

/* Where PoCL will look. False if that is its last resort, which all users share. */
bool pocl_folder_find(char folder[PATH_MAX]);

/*
 * Sets the variable to a folder that works, if need be, and says whether it did. The process must
 * have no other thread.
 */
bool pocl_folder_replace(void);
