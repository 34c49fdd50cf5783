/* The contents of one object that is not a container, copied to the host. */
#pragma once

#include "io/tensor.h"
#include "report/finding.h"
#include "transfer/item_object.h"

/* A zeroed snapshot is empty. It borrows the reference. */
struct snapshot {
    vx_reference ref;
    vx_enum type;
    struct frame frame; /* of an image */
    struct tensor tensor;
    struct item_object list; /* of anything else */
};

/* Free it also after a failure. */
enum status snapshot_take(struct snapshot *snapshot, vx_reference ref, struct place place);
void snapshot_free(struct snapshot *snapshot);

/* Gives the object these contents again. */
enum status snapshot_restore(struct snapshot *snapshot, struct place place);

/* As a trace spells them. */
struct digest {
    char shape[160]; /* "image:640x480:U008", "array:37" */
    char hash[17];
};

struct digest snapshot_digest(const struct snapshot *snapshot);

/* The same of an object as it is now, which is not copied if it is an image. */
enum status object_digest(vx_reference ref, struct place place, struct digest *digest);

/* If two snapshots of one object differ, fills in the finding's figures and appends the place. */
bool snapshots_differ(const struct snapshot *expected, const struct snapshot *actual,
                      struct finding *finding, struct text *detail);
