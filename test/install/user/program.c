/* A user's program, for an installed library: it inverts four pixels, and prints them. */
#include <stdio.h>

#include <VX/vx.h>
#include <VX/vxu.h>

static vx_status copy(vx_image image, vx_uint8 pixels[4], vx_enum usage)
{
    vx_rectangle_t whole = {0, 0, 4, 1};
    vx_imagepatch_addressing_t layout = {.dim_x = 4, .dim_y = 1, .stride_x = 1, .stride_y = 4};
    return vxCopyImagePatch(image, &whole, 0, &layout, pixels, usage, VX_MEMORY_TYPE_HOST);
}

int main(void)
{
    vx_uint8 pixels[4] = {0, 1, 2, 255};
    vx_context context = vxCreateContext();
    vx_image input = vxCreateImage(context, 4, 1, VX_DF_IMAGE_U8);
    vx_image output = vxCreateImage(context, 4, 1, VX_DF_IMAGE_U8);

    vx_status status = copy(input, pixels, VX_WRITE_ONLY);
    if (status == VX_SUCCESS)
        status = vxuNot(context, input, output);
    if (status == VX_SUCCESS)
        status = copy(output, pixels, VX_READ_ONLY);
    vxReleaseContext(&context);

    printf("%d %d %d %d\n", pixels[0], pixels[1], pixels[2], pixels[3]);
    return status != VX_SUCCESS;
}
