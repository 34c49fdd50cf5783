#include "io/aside.h"

/* A row of bits may share its last byte with other pixels, so it cannot simply be copied. */
bool aside_suits(const struct frame_file *file)
{
    return (file->format == &png_format || file->format == &jpeg_format) &&
           file->request->shape.format->sample_bits > 1 && !file_is_pipe(file);
}

static void clear(struct aside *aside)
{
    task_cancel(&aside->task);
    file_close(&aside->file);
    free(aside->file.path);
    faults_free(&aside->faults);
    *aside = (struct aside){.frame = aside->frame};
}

bool aside_prepare(struct aside *aside, const struct frame_file *model, int index)
{
    clear(aside);
    aside->request = *model->request;
    aside->request.place.faults = &aside->faults;
    aside->file = (struct frame_file){
        .request = &aside->request, .format = model->format, .warned = model->warned};
    return file_name_frame(&aside->file, index) == STATUS_OK &&
           (aside->frame.storage || frame_allocate(&aside->frame, &aside->request.shape));
}

void aside_free(struct aside *aside)
{
    clear(aside);
    frame_free(&aside->frame);
}
