/* Statements between empty lines, through their trees and terms to the text of their kernels. */
#include <VX/vx_ext_runvx.h>
#include <stdlib.h>
#include <string.h>

#include "base/vec.h"
#include "fuzz/plans.h"
#include "fuzz/sandbox.h"

enum {
    WIDTH = 38,
    HEIGHT = 6,
    MAX_OBJECTS = 24,
};

struct host {
    struct named {
        const char *name;
        vx_reference object;
    } objects[MAX_OBJECTS];
    int object_count, errors;
};

static void declare(struct host *host, const char *name, void *object)
{
    if (host->object_count == MAX_OBJECTS || vxGetStatus(object) != VX_SUCCESS)
        abort();
    host->objects[host->object_count++] = (struct named){name, object};
}

/* Any may be read or written. The context's end releases them. */
static void declare_objects(struct host *host, vx_context context)
{
    static const vx_df_image formats[] = {VX_DF_IMAGE_U8,   VX_DF_IMAGE_U8,   VX_DF_IMAGE_S16,
                                          VX_DF_IMAGE_U32,  VX_DF_IMAGE_U1,   VX_DF_IMAGE_RGB,
                                          VX_DF_IMAGE_NV12, VX_DF_IMAGE_RGBA, VX_DF_IMAGE_U16};
    static const char *const names[] = {"a", "b", "d", "w", "bit", "c", "nv", "ca", "o"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++)
        declare(host, names[i], vxCreateImage(context, WIDTH, HEIGHT, formats[i]));
    declare(host, "f", vxCreateImage(context, WIDTH, HEIGHT, VX_DF_IMAGE('F', '0', '3', '2')));
    declare(host, "tiny", vxCreateImage(context, 1, 2, VX_DF_IMAGE_U8));
    declare(host, "s", vxCreateScalar(context, VX_TYPE_INT32, &(vx_int32){3}));
    declare(host, "k", vxCreateScalar(context, VX_TYPE_FLOAT32, &(vx_float32){3}));
    declare(host, "lut", vxCreateLUT(context, VX_TYPE_UINT8, 256));
    declare(host, "list", vxCreateArray(context, VX_TYPE_INT16, 5));
    declare(host, "m", vxCreateMatrix(context, VX_TYPE_FLOAT32, 2, 3));
    declare(host, "t",
            vxCreateTensor(context, 4, (vx_size[]){WIDTH, HEIGHT, 3, 1}, VX_TYPE_FLOAT32, 0));
    declare(host, "q", vxCreateTensor(context, 3, (vx_size[]){1, 1, 3}, VX_TYPE_INT16, 8));
    declare(host, "p", vxCreatePyramid(context, 2, 0.5F, WIDTH, HEIGHT, VX_DF_IMAGE_U8));
    declare(host, "past", vxCreateDelay(context, host->objects[0].object, 2));
}

static vx_reference find(void *user, const vx_char *name)
{
    const struct host *host = user;
    for (int i = 0; i < host->object_count; i++) {
        if (strcmp(host->objects[i].name, name) == 0)
            return host->objects[i].object;
    }
    return NULL;
}

/* The origin of a place is its statement. */
static void report(void *user, rvx_place_t place, vx_bool is_note, const vx_char *message)
{
    struct host *host = user;
    if (!*message || place.offset > strlen(place.origin))
        abort();
    host->errors += !is_note;
}

/* Only a statement that follows an error may fail without one of its own. */
static void add_statements(struct host *host, rvx_scope scope, vx_graph graph, char *text)
{
    for (char *next; text; text = next) {
        next = strstr(text, "\n\n");
        if (next) {
            *next = '\0';
            next += 2;
        }
        int errors = host->errors;
        bool is_taken = rvxAddStatement(scope, graph, text, text) == VX_SUCCESS;
        if (is_taken ? host->errors > errors : host->errors == 0)
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct host host = {0};
    vx_context context = vxCreateContext();
    vx_graph graph = vxCreateGraph(context);
    declare_objects(&host, context);
    rvx_scope scope =
        rvxCreateScope(context, &(rvx_scope_host_t){&host, .find = find, .report = report});
    char *text = strndup((const char *)data, size);
    add_statements(&host, scope, graph, text);
    plan_without_device(graph, size);
    rvxReleaseScope(&scope);
    vxReleaseContext(&context);
    free(text);
    return 0;
}
