/*
 * Views with the same window name make one picture: the last image among them, with the others
 * drawn over it. The first of them keeps the window, and does the work for all.
 */
#include "run/view/view.h"

#include <string.h>

#include "base/arith.h"
#include "gdf/constants.h"
#include "io/display.h"
#include "io/output.h"
#include "run/view/overlay.h"
#include "run/view/player.h"
#include "transfer/image_access.h"
#include "transfer/scalar.h"

/* Of a window that has no image. */
enum {
    BLANK_WIDTH = 640,
    BLANK_HEIGHT = 480,
};

struct window {
    struct player player;
    int next_number; /* of its files, which a later launch must not overwrite */
};

/* A delay shows its newest slot. */
static vx_reference shown_by(const struct transfer *view)
{
    vx_reference object = view->request.object;
    bool is_delay = type_of(object) == VX_TYPE_DELAY;
    return is_delay ? vxGetReferenceFromDelay((vx_delay)object, 0) : object;
}

static bool is_in_window(const struct transfer *transfer, const struct transfer *view)
{
    return transfer->request.verb == VERB_VIEW &&
           strcmp(transfer->request.argument.text, view->request.argument.text) == 0;
}

static bool keeps_window(const struct transfer *view)
{
    VEC_EACH(each, view->request.all->list) {
        if (is_in_window(*each, view))
            return *each == view;
    }
    return false;
}

static enum status open_view(struct transfer *view)
{
    vx_enum type = type_of(shown_by(view));
    if (!view_find(type))
        return fail_input(view->request.place, "cannot view '%s', which is a delay of %s objects",
                          view->request.name, name_of(type).text);
    enum status status = transfer_no_options(view);
    if (status == STATUS_OK && type == VX_TYPE_SCALAR)
        status = scalar_text_type((vx_scalar)shown_by(view), view->request.place, &type);
    return status;
}

static enum status paint_background(const struct transfer *view, struct frame *canvas)
{
    struct place place = view->request.place;
    vx_image image = NULL;
    VEC_EACH(each, view->request.all->list) {
        if (is_in_window(*each, view) && type_of(shown_by(*each)) == VX_TYPE_IMAGE)
            image = (vx_image)shown_by(*each);
    }
    if (!image)
        return canvas_allocate(canvas, BLANK_WIDTH, BLANK_HEIGHT) ? STATUS_OK : fail_memory(place);

    struct mapped_image mapped;
    enum status status = image_map(place, image, VX_READ_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    struct display_scale scale = display_scale_of(&mapped.frame);
    if (canvas_allocate(canvas, mapped.frame.shape.width, mapped.frame.shape.height))
        display_paint(canvas, &mapped.frame, &scale);
    else
        status = fail_memory(place);
    return first_failure(status, image_unmap(place, &mapped));
}

static enum status compose(const struct transfer *view, struct frame *canvas)
{
    struct overlays overlays = {.canvas = canvas};
    enum status status = paint_background(view, canvas);
    VEC_EACH(each, view->request.all->list) {
        const struct transfer_request *request = &(*each)->request;
        if (status == STATUS_OK && is_in_window(*each, view) &&
            type_of(shown_by(*each)) != VX_TYPE_IMAGE)
            status = overlay_draw(&overlays, shown_by(*each), request->name, request->place);
    }
    overlays_finish(&overlays);
    return status;
}

/* A window's name stays text: it neither leaves the folder nor numbers anything. */
char *view_pattern(const struct transfer *view)
{
    const char *folder = view->request.settings->view_dir, *window = view->request.argument.text;
    struct text pattern = {0};
    for (const char *at = folder; *at; at++)
        text_printf(&pattern, *at == '%' ? "%%%c" : "%c", *at);
    text_printf(&pattern, "/");
    for (const char *at = window; *at; at++)
        text_printf(&pattern, *at == '%' || *at == '/' ? "%%%%%02X" : "%c", *at);
    text_printf(&pattern, "-%%04d.png");
    return text_take(&pattern);
}

int view_file_number(const struct transfer *view, int frame)
{
    const struct window *window = view->state;
    return (int)max_of(frame, window->next_number);
}

bool view_is_saved(const struct transfer *transfer)
{
    const char *folder = transfer->request.settings->view_dir;
    return transfer->request.verb == VERB_VIEW && folder && *folder && keeps_window(transfer);
}

static enum status save(struct transfer *view, const struct frame *canvas, int frame)
{
    const struct transfer_request *request = &view->request;
    struct window *window = view->state;
    int number = view_file_number(view, frame);
    window->next_number = number + 1;

    const char *folder = request->settings->view_dir;
    char *pattern = view_pattern(view);
    struct frames_request files = {
        .place = request->place, .pattern = pattern, .shape = canvas->shape};

    enum status status = pattern ? output_make_folders(files.place, folder, strlen(folder))
                                 : fail_memory(files.place);
    if (status == STATUS_OK)
        status = sink_write_one(&files, number, canvas);

    free(pattern);
    return status;
}

static enum status step_view(struct transfer *view, int frame)
{
    const struct transfer_request *request = &view->request;
    struct window *window = view->state;
    bool is_saved = view_is_saved(view), is_live = player_wants_frames(&window->player);
    if (!(is_saved || is_live) || !keeps_window(view))
        return STATUS_OK;

    struct frame canvas = {0};
    enum status status = compose(view, &canvas);
    if (status == STATUS_OK && is_saved)
        status = save(view, &canvas, frame);
    if (status == STATUS_OK && is_live) {
        player_show(&window->player, &canvas, request->argument.text, request->place);
        player_linger(&window->player, request->settings->wait_ms);
    }
    frame_free(&canvas);
    return status;
}

static void close_view(struct transfer *view)
{
    struct window *window = view->state;
    player_leave(&window->player);
}

static const struct transfer_ops object_view = {
    .state_size = sizeof(struct window),
    .open = open_view,
    .step = step_view,
    .close = close_view,
};

const struct transfer_ops *view_find(vx_enum object_type)
{
    switch (object_type) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_SCALAR:
    case VX_TYPE_ARRAY:
    case VX_TYPE_LUT:
    case VX_TYPE_DISTRIBUTION:
    case VX_TYPE_DELAY:
        return &object_view;
    default:
        return NULL;
    }
}
