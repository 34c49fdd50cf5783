#include "vx/host_valid.h"

#include "vx/erosion.h"

typedef VEC(vx_rectangle_t) region_list;

/* An image is one; a pyramid or an array of images has its items; anything else has none. */
static int image_count(const struct object *object)
{
    if (object->meta.type == VX_TYPE_IMAGE)
        return 1;
    bool has_images = object->items && object->items[0]->meta.type == VX_TYPE_IMAGE;
    return has_images ? (int)object->meta.count : 0;
}

static struct object *image_at(struct object *object, int index)
{
    return object->meta.type == VX_TYPE_IMAGE ? object : object->items[index];
}

static vx_status list_inputs(vx_node node, int replica, region_list *inputs, struct diag *diag)
{
    for (int param = 0; param < node->kernel->param_count; param++) {
        struct object *object = node_object(node, param, replica);
        if (!object || node_writes(node, param))
            continue;
        object_follow_root(object);
        bool is_whole = erosion_closes_loop(node, param, replica);
        for (int i = 0; i < image_count(object); i++) {
            const struct meta *meta = &image_at(object, i)->meta;
            if (!VEC_PUSH(*inputs, is_whole ? meta_whole_image(meta) : meta->image.valid))
                return diag_no_memory(diag);
        }
    }
    return VX_SUCCESS;
}

static vx_rectangle_t move_edges(vx_rectangle_t region, const region_list *inputs,
                                 const vx_delta_rectangle_t *delta)
{
    VEC_EACH(input, *inputs) {
        region = rectangle_clip(region, (int64_t)input->start_x + delta->delta_start_x,
                                (int64_t)input->start_y + delta->delta_start_y,
                                (int64_t)input->end_x + delta->delta_end_x,
                                (int64_t)input->end_y + delta->delta_end_y);
    }
    return region;
}

static vx_status set_region(struct object *image, const vx_rectangle_t *region, struct diag *diag)
{
    /* A callback's unsigned arithmetic wraps where a region shrinks to less than nothing. */
    struct meta meta = image->meta;
    meta.image.valid =
        rectangle_clip(meta_whole_image(&meta), (int32_t)region->start_x, (int32_t)region->start_y,
                       (int32_t)region->end_x, (int32_t)region->end_y);
    return output_adopt(image, &meta, diag);
}

/* The callback takes a pointer to each rectangle. */
static vx_status call_back(vx_node node, int param, const struct valid_rule *rule,
                           const region_list *inputs, vx_rectangle_t *outputs, int count,
                           struct diag *diag)
{
    vx_rectangle_t **pointers = calloc(count + inputs->count, sizeof *pointers);
    if (!pointers)
        return diag_no_memory(diag);
    for (int i = 0; i < count + inputs->count; i++)
        pointers[i] = i < count ? &outputs[i] : &inputs->at[i - count];
    vx_status status =
        rule->callback(node, param, (const vx_rectangle_t *const *)pointers + count, pointers);
    free(pointers);
    if (status != VX_SUCCESS)
        diag_report(diag, status, "the valid-rectangle callback failed (status %d)", status);
    return status;
}

static vx_status set_output(vx_node node, int param, struct object *object,
                            const struct valid_rule *rule, const region_list *inputs,
                            struct diag *diag)
{
    int count = image_count(object);
    if (count == 0)
        return VX_SUCCESS;
    vx_rectangle_t *regions = calloc(count, sizeof *regions);
    if (!regions)
        return diag_no_memory(diag);

    for (int i = 0; i < count; i++) {
        regions[i] = meta_whole_image(&image_at(object, i)->meta);
        if (rule->has_delta)
            regions[i] = move_edges(regions[i], inputs, &rule->delta);
    }
    vx_status status =
        rule->callback ? call_back(node, param, rule, inputs, regions, count, diag) : VX_SUCCESS;
    for (int i = 0; i < count && status == VX_SUCCESS; i++)
        status = set_region(image_at(object, i), &regions[i], diag);
    free(regions);
    return status;
}

vx_status host_set_valid_regions(vx_node node, int replica, const struct valid_rule *rules)
{
    struct diag diag = {0};
    region_list inputs = {0};
    vx_status status = list_inputs(node, replica, &inputs, &diag);
    for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++) {
        struct object *object = node_object(node, i, replica);
        if (object && node_writes(node, i))
            status = set_output(node, i, object, &rules[i], &inputs, &diag);
    }
    if (status == VX_SUCCESS && !erosion_record(node, replica))
        diag_report(&diag, VX_ERROR_NO_MEMORY, "out of memory");
    VEC_FREE(inputs);
    return node_report(node, -1, &diag);
}
