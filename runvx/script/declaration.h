/* One description, such as image:16,4,U008, on its way to becoming an object. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "script/session.h"

struct declaration {
    struct session *session;
    struct object *object;
    struct word keyword;
    const struct word *fields;
    int count;
    const struct shape *shape; /* if not NULL, the description is virtual but the object is not */
    enum status status;        /* the first failure so far */
};

/* Each of these reports a bad field and notes it in `status`, so a creator checks only once. */
int64_t field_integer(struct declaration *declaration, int index, const char *what, int64_t min,
                      int64_t max);
vx_df_image field_format(struct declaration *declaration, int index);
vx_enum field_enum(struct declaration *declaration, int index, vx_enum family, const char *what);
vx_enum field_type(struct declaration *declaration, int index);
struct argument field_object(struct declaration *declaration, int index);
/* Field 0, which the new object looks into, and whose virtuality, scope and region it takes. */
vx_reference field_parent(struct declaration *declaration, vx_enum type);

/* Zeroed memory for a handle whose strides reach over `span` bytes, with `spare` more. Or NULL. */
void *lend_memory(struct declaration *declaration, int64_t span, size_t spare);

/* Notes a status, and says whether all is well so far. */
bool declaration_holds(struct declaration *declaration, enum status status);

/* Creators. Each returns NULL if it has noted a failure, or else what the library returned. */
vx_reference create_image(struct declaration *declaration);
vx_reference create_virtual_image(struct declaration *declaration);
vx_reference create_uniform_image(struct declaration *declaration);
vx_reference create_image_from_roi(struct declaration *declaration);
vx_reference create_image_from_channel(struct declaration *declaration);
vx_reference create_image_from_handle(struct declaration *declaration);
vx_reference create_pyramid(struct declaration *declaration);
vx_reference create_virtual_pyramid(struct declaration *declaration);

vx_reference create_array(struct declaration *declaration);
vx_reference create_virtual_array(struct declaration *declaration);
vx_reference create_scalar(struct declaration *declaration);
vx_reference create_threshold(struct declaration *declaration);
vx_reference create_matrix(struct declaration *declaration);
vx_reference create_convolution(struct declaration *declaration);
vx_reference create_lut(struct declaration *declaration);
vx_reference create_distribution(struct declaration *declaration);
vx_reference create_remap(struct declaration *declaration);
vx_reference create_user_data(struct declaration *declaration);
vx_reference create_delay(struct declaration *declaration);

vx_reference create_tensor(struct declaration *declaration);
vx_reference create_virtual_tensor(struct declaration *declaration);
vx_reference create_tensor_from_roi(struct declaration *declaration);
vx_reference create_tensor_from_handle(struct declaration *declaration);
