#include "script/file_input.h"

#include "gdf/constants.h"
#include "io/frames.h"
#include "io/known.h"
#include "io/location.h"
#include "io/npy_probe.h"
#include "io/sequence.h"
#include "script/attach.h"
#include "script/objects.h"
#include "script/substitution.h"

struct file_input {
    struct session *session;
    struct place place;
    const char *path;                  /* of the first file */
    const struct frame_format *format; /* that was asked for, or NULL */
};

/* A sequence may start later than the frames do so far, since `set frames` may follow. */
static enum status find_first_file(struct file_input *input, struct word file)
{
    struct session *session = input->session;
    struct sequence files = {0};
    int frame = session->settings.frames.first;
    char *path = NULL;
    enum status status = resolve_pattern(session, session->settings.folder, file, &files.pattern);
    if (status == STATUS_OK)
        status = sequence_find_from(&files, frame, file.place, &path);
    if (status != STATUS_OK)
        return status;
    input->path = arena_keep(&session->arena, path ? path : sequence_file(&files, frame));
    return input->path ? STATUS_OK : fail_memory(file.place);
}

static enum status take_format(struct file_input *input, struct word word)
{
    vx_df_image code;
    enum status status = parse_format(word, &code);
    if (status != STATUS_OK)
        return status;
    input->format = frame_format_find(code);
    return input->format ? STATUS_OK
                         : fail_input(word.place, "no file holds a %s image", word.text);
}

/* Looking into a pipe would use it up. */
static bool is_npy(const struct file_input *input)
{
    return known_has_ending(input->path, ".npy ") && location_is_file(input->path);
}

static enum status probe_frames(const struct file_input *input, struct frame_shape *shape)
{
    char *pattern = path_escape(input->path);
    enum status status =
        pattern ? frames_probe(input->place, pattern, true, shape) : fail_memory(input->place);
    free(pattern);
    if (status != STATUS_OK)
        return status;
    if (!shape->format)
        return fail_input(input->place,
                          "read() cannot tell the size of '%s', which is raw or a pipe; declare "
                          "it with: data NAME = image:W,H,FORMAT:read,FILE",
                          input->path);
    if (input->format)
        shape->format = input->format;
    else if (shape->format->y_shift && shape->format->sample_bits > 8)
        shape->format = frame_format_find(RVX_DF_IMAGE_P010);
    if (shape->format == frame_format_find(format_code(shape->format->name)))
        return STATUS_OK;
    return fail_input(input->place,
                      "no image format holds the %d-bit %s of '%s'; choose one, as in "
                      "read(\"file\", RGB4)",
                      shape->format->sample_bits, shape->format->channels, input->path);
}

static enum status create_input(const struct file_input *input, vx_reference *ref)
{
    vx_context context = input->session->context;
    struct data_file file = {.place = input->place, .name = input->path};
    if (is_npy(input) && !input->format) {
        struct tensor_layout layout;
        enum status status = npy_probe_tensor(&file, &layout);
        if (status == STATUS_OK)
            *ref = (vx_reference)vxCreateTensor(context, layout.rank, layout.dims, layout.type, 0);
        return status;
    }

    struct frame_shape shape = {.format = input->format};
    enum status status =
        is_npy(input) ? npy_probe_size(&file, &shape) : probe_frames(input, &shape);
    if (status == STATUS_OK)
        *ref = (vx_reference)vxCreateImage(context, shape.width, shape.height,
                                           format_code(shape.format->name));
    return status;
}

static enum status create_from_file(struct session *session, struct word file, const char *format,
                                    vx_reference *ref)
{
    if (!*file.text)
        return fail_input(file.place, "read() needs the name of a file");
    struct file_input input = {.session = session, .place = file.place};
    enum status status =
        format ? take_format(&input, (struct word){format, file.place}) : STATUS_OK;
    if (status == STATUS_OK)
        status = find_first_file(&input, file);
    return status == STATUS_OK ? create_input(&input, ref) : status;
}

enum status declare_file_input(struct session *session, struct word file, const char *format,
                               struct object **object)
{
    vx_reference ref = NULL;
    enum status status = STATUS_OK;
    if (session->mode == MODE_SURVEY)
        ref = (vx_reference)vxCreateImage(session->context, 1, 1, VX_DF_IMAGE_U8);
    else
        status = create_from_file(session, file, format, &ref);
    if (status == STATUS_OK)
        status = check_vx(file.place, vxGetStatus(ref), "create the input");
    if (status != STATUS_OK)
        return status;

    struct word name = {arena_printf(&session->arena, "read(\"%s\")", file.text), file.place};
    status = name.text ? add_unlisted_object(session, name, ref, object) : fail_memory(file.place);
    if (status != STATUS_OK)
        return status;
    label_reference(ref, name.text);
    struct word words[] = {{"read", file.place}, file};
    return attach(session, *object, &(struct words){.at = words, .count = 2});
}
