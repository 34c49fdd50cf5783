/* A binary threshold takes one integer and a range takes two, from the script or from a file. */
#include <string.h>

#include "gdf/fields.h"
#include "transfer/value_file.h"

struct limits {
    int count;
    vx_enum type;
};

static vx_enum sample_type(vx_df_image format)
{
    switch (format) {
    case VX_DF_IMAGE_U16:
        return VX_TYPE_UINT16;
    case VX_DF_IMAGE_S16:
        return VX_TYPE_INT16;
    case VX_DF_IMAGE_U32:
        return VX_TYPE_UINT32;
    case VX_DF_IMAGE_S32:
        return VX_TYPE_INT32;
    default:
        return VX_TYPE_UINT8;
    }
}

static struct limits limits_of(const struct transfer_request *request)
{
    vx_threshold threshold = (vx_threshold)request->object;
    vx_enum type = VX_THRESHOLD_TYPE_BINARY;
    vx_df_image format = VX_DF_IMAGE_U8;
    vxQueryThreshold(threshold, VX_THRESHOLD_TYPE, &type, sizeof type);
    vxQueryThreshold(threshold, VX_THRESHOLD_INPUT_FORMAT, &format, sizeof format);
    return (struct limits){type == VX_THRESHOLD_TYPE_RANGE ? 2 : 1, sample_type(format)};
}

static enum status store(const struct transfer_request *request, const struct value *values,
                         int count)
{
    vx_pixel_value_t pixels[2] = {0};
    for (int i = 0; i < count; i++)
        memcpy(&pixels[i], &values[i].as, value_size(values[i].type));

    vx_threshold threshold = (vx_threshold)request->object;
    vx_status status =
        count == 1 ? vxCopyThresholdValue(threshold, pixels, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST)
                   : vxCopyThresholdRange(threshold, &pixels[0], &pixels[1], VX_WRITE_ONLY,
                                          VX_MEMORY_TYPE_HOST);
    return check_vx(request->place, status, "set the threshold");
}

/* INIT,{a;b} and INIT,a,b are the same, as are `init t a,b` and `init t a b`. */
static enum status gather_words(const struct transfer_request *request, struct words *words)
{
    enum status status = word_is_list(request->argument, "")
                             ? parse_list(request->argument, 1, 2, words)
                             : split_fields(request->argument, words);
    for (int i = 0; status == STATUS_OK && i < request->option_count; i++)
        status = add_unquoted(request->options[i], words);
    return status;
}

static enum status open_init(struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    struct limits limits = limits_of(request);
    struct words words = {0};
    enum status status = gather_words(request, &words);
    if (status == STATUS_OK && words.count != limits.count)
        status = fail_input(request->argument.place, "'%s' is given %d value(s), but a %s",
                            request->name, words.count,
                            limits.count == 1 ? "BINARY threshold takes one"
                                              : "RANGE threshold takes two: INIT,LOW,HIGH");

    struct value values[2] = {0};
    for (int i = 0; status == STATUS_OK && i < limits.count; i++)
        status = parse_value(words.at[i], limits.type, &values[i]);
    words_free(&words);
    return status == STATUS_OK ? store(request, values, limits.count) : status;
}

static enum status open_read(struct transfer *transfer)
{
    struct limits limits = limits_of(&transfer->request);
    enum status status = transfer_no_options(transfer);
    if (status != STATUS_OK)
        return status;
    return value_file_prepare(transfer->state, &transfer->request, limits.type, limits.count);
}

static enum status step_read(struct transfer *transfer, int frame)
{
    struct value_file *file = transfer->state;
    struct value values[VALUE_FILE_MAX_PER_FRAME];
    enum status status = value_file_read(file, frame, values, &transfer->ended);
    if (status != STATUS_OK || transfer->ended)
        return status;
    return store(&transfer->request, values, file->per_frame);
}

static void close_read(struct transfer *transfer)
{
    value_file_close(transfer->state);
}

const struct transfer_ops threshold_init = {
    .open = open_init,
};

const struct transfer_ops threshold_read = {
    .state_size = sizeof(struct value_file),
    .open = open_read,
    .step = step_read,
    .close = close_read,
};
