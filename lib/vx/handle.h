/*
 * An object from a handle lives in the program's memory. It is imported into its buffer before a
 * device uses it, and exported after a device wrote it. All of this accepts any other object too.
 */
#pragma once

#include "vx/object.h"

/* Whether it, its root or one of its items is from a handle. */
bool handle_backs(const struct object *object);

/* Adds 1 before an import, and -1 once the buffer has been read, mapped or given to the device. */
void handle_count_reader(struct object *object, int change);

vx_status handle_import(struct object *object, struct diag *diag);
vx_status handle_export(struct object *object, struct diag *diag);
