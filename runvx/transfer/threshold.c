/* A binary threshold takes one integer and a range takes two, from the script or from a file. */
#include <VX/vx_compatibility.h>

#include "gdf/fields.h"
#include "transfer/value_file.h"

struct limits {
    int count;
    vx_enum type;
};

/* A limit may lie outside the range of the pixels, since Canny's apply to a gradient. */
static struct limits limits_of(const struct transfer_request *request)
{
    vx_threshold threshold = (vx_threshold)request->object;
    vx_enum type = VX_THRESHOLD_TYPE_BINARY;
    vx_df_image format = VX_DF_IMAGE_U8;
    vxQueryThreshold(threshold, VX_THRESHOLD_TYPE, &type, sizeof type);
    vxQueryThreshold(threshold, VX_THRESHOLD_INPUT_FORMAT, &format, sizeof format);
    return (struct limits){type == VX_THRESHOLD_TYPE_RANGE ? 2 : 1,
                           format == VX_DF_IMAGE_U32 ? VX_TYPE_UINT32 : VX_TYPE_INT32};
}

static enum status store(const struct transfer_request *request, const struct value *values,
                         int count)
{
    static const vx_enum attributes[2][2] = {
        {VX_THRESHOLD_THRESHOLD_VALUE},
        {VX_THRESHOLD_THRESHOLD_LOWER, VX_THRESHOLD_THRESHOLD_UPPER},
    };
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < count && status == VX_SUCCESS; i++) {
        uint32_t word = (int64_t)value_number(&values[i]);
        status = vxSetThresholdAttribute((vx_threshold)request->object, attributes[count - 1][i],
                                         &word, sizeof word);
    }
    return check_vx(request->place, status, "set the threshold");
}

/* INIT,{a;b} and INIT,a,b are the same. */
static enum status gather_words(const struct transfer_request *request, struct words *words)
{
    enum status status = word_is_list(request->argument, "")
                             ? parse_list(request->argument, 1, 2, words)
                             : add_unquoted(request->argument, words);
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
    (void)frame;
    struct value_file *file = transfer->state;
    struct value values[VALUE_FILE_MAX_PER_FRAME];
    enum status status = value_file_step(transfer, values);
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
