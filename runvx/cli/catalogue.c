#include "cli/catalogue.h"

#include <string.h>

#include "script/networks.h"

/* Values of `family_order` that sort after all of the library's. */
enum {
    NETWORK_FAMILY = 1000,
    FUNCTION_FAMILY,
};

/* Each model is a kernel of its own, so the library has none to describe. */
static const struct entry network = {
    .name = "onnx",
    .full_name = NETWORK_KERNEL,
    .help.family = "Networks",
    .help.family_order = NETWORK_FAMILY,
    .help.summary = "Runs the neural network in an ONNX file",
    .help.keywords = "network model inference dnn cnn readNet deep learning pytorch conv conv2d "
                     "convolution matmul relu sigmoid pool maxpool layer classify detect yolo",
    .help.example =
        "# Save this beside runvx's samples folder, which has the picture and the model.\n"
        "let photo = read(\"samples/fasteners.png\")\n"
        "let found = onnx(\"samples/detector.onnx\", tensor(photo / 255))\n"
        "write found found.npy\n",
    .arithmetic = "Inputs and outputs are tensors, in the model's order and with their dimensions "
                  "reversed. Naming tensors or nodes of the model makes those the outputs. "
                  "networks.md in the manual has the operators and their arithmetic.",
};

/* Only enough to be found by: gdf(5) is their reference. */
static const struct function {
    const char *names, *summary, *keywords;
} functions[] = {
    {"abs", "The magnitude of a number", "absolute"},
    {"argmin, argmax", "argmin(d = 0..63, e) is the d at which e is least",
     "search stereo disparity"},
    {"at, sample", "a.at(i, j) and a.sample(u, v) read an image at any place", "warp bilinear"},
    {"border", "border(a, MIRROR) says what lies beyond an image's edge", "replicate constant"},
    {"clamp", "clamp(v, low, high) keeps a number between two limits", "clip saturate"},
    {"count, mean, sum", "A number from a whole image; sum also loops over a window",
     "countNonZero average total"},
    {"exp, log, pow, sqrt, fma", "Powers, logarithms, square roots and a fused multiply-add",
     "gamma"},
    {"floor, ceil, round", "A whole number near a float", "truncate"},
    {"grid", "grid(w, h, e) makes an image from a formula of x and y", "generate pattern"},
    {"min, max", "The least or greatest of several values, or of a whole image", "minimum maximum"},
    {"previous", "previous(a) is what a was in the frame before", "delay temporal motion video"},
    {"range", "range(low, high) gives a kernel the two limits of a threshold", ""},
    {"read", "read(\"file\") is an input: a picture, a video or a tensor",
     "imread load VideoCapture"},
    {"rgb, rgba, yuv", "A colour from its channels; a.r, a.g and so on are the channels",
     "merge split"},
    {"sin, cos, atan2, tanh", "Trigonometry, in radians, and the hyperbolic tangent", "angle"},
    {"table", "table(n, i, e) computes a lookup table, and t[i] reads one", "lut gamma"},
    {"tensor, image", "Turn an image into a tensor, and back", "preprocess nchw"},
    {"u8, u16, s16, u32, s32", "Convert to an integer type, rounding and saturating", "cast uint8"},
    {"f32", "Converts to a float", "cast float32"},
    {"wrap_u8, wrap_u16", "Convert by keeping the low bits, as do wrap_s16, wrap_u32 and wrap_s32",
     "wrap_s16 wrap_u32 wrap_s32 overflow"},
};

static struct entry entry_of_function(const struct function *function)
{
    return (struct entry){
        .name = function->names,
        .help.family = "Functions of expressions (see EXPRESSIONS in 'man gdf')",
        .help.family_order = FUNCTION_FAMILY,
        .help.summary = function->summary,
        .help.keywords = function->keywords,
    };
}

static struct entry entry_of_kernel(vx_context context, const char *name)
{
    struct entry entry = {.name = function_name(name), .full_name = name};
    entry.kernel = vxGetKernelByName(context, name);
    vxQueryKernel(entry.kernel, RVX_KERNEL_HELP, &entry.help, sizeof entry.help);
    vxQueryKernel(entry.kernel, RVX_KERNEL_ARITHMETIC, &entry.arithmetic, sizeof entry.arithmetic);
    return entry;
}

enum status catalogue_open(struct catalogue *catalogue, vx_context context, struct place place)
{
    *catalogue = (struct catalogue){0};
    enum status status = list_kernels(context, place, &catalogue->kernels);
    bool ok = VEC_PUSH(catalogue->entries, network);
    for (vx_uint32 i = 0; ok && i < catalogue->kernels.count; i++)
        ok = VEC_PUSH(catalogue->entries, entry_of_kernel(context, catalogue->kernels.at[i].name));
    for (size_t i = 0; ok && i < ARRAY_COUNT(functions); i++)
        ok = VEC_PUSH(catalogue->entries, entry_of_function(&functions[i]));
    if (!ok)
        return fail_memory(place);
    catalogue_sort(catalogue);
    return status;
}

void catalogue_free(struct catalogue *catalogue)
{
    VEC_FREE(catalogue->entries);
    free(catalogue->kernels.at);
}

const struct entry *catalogue_find(const struct catalogue *catalogue, struct word name)
{
    VEC_EACH(entry, catalogue->entries) {
        if (entry->full_name && (word_is(name, entry->name) || word_is(name, entry->full_name)))
            return entry;
    }
    return NULL;
}

static int in_listed_order(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    if (a->family_score != b->family_score)
        return b->family_score - a->family_score;
    if (a->help.family_order != b->help.family_order)
        return (int)a->help.family_order - (int)b->help.family_order;
    return a->score != b->score ? b->score - a->score : strcmp(a->name, b->name);
}

void catalogue_sort(struct catalogue *catalogue)
{
    qsort(catalogue->entries.at, catalogue->entries.count, sizeof(struct entry), in_listed_order);
}
