#include "report/gallery.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "io/frames.h"
#include "io/output.h"
#include "report/preview.h"
#include "report/samples.h"

static int is_picture(const struct dirent *entry)
{
    static const char ours[] = "+([0-9])-+([0-9])-@(@(expected|actual|difference).png|samples.js)";
    return fnmatch(ours, entry->d_name, FNM_EXTMATCH) == 0;
}

enum status gallery_list(const char *folder, struct pictures *pictures, struct place place)
{
    struct dirent **entries = NULL;
    const char *path = arena_printf(&pictures->arena, "%s/pictures", folder);
    int count = path ? scandir(path, &entries, is_picture, alphasort) : 0;
    bool ok = path;
    for (int i = 0; i < count; i++) {
        const char *name =
            ok ? arena_printf(&pictures->arena, "%s/%s", path, entries[i]->d_name) : NULL;
        ok = name && VEC_PUSH(*pictures, name);
        free(entries[i]);
    }
    free(entries);
    return ok ? STATUS_OK : fail_memory(place);
}

void pictures_free(struct pictures *pictures)
{
    VEC_FREE(*pictures);
    arena_free(&pictures->arena);
}

/* A mismatch's samples are saved first and removed last, so a picture without is not ours. */
static bool has_samples(const char *picture)
{
    char samples[PATH_MAX];
    (void)snprintf(samples, sizeof samples, "%.*s-samples.js",
                   (int)(strrchr(picture, '-') - picture), picture);
    return access(samples, F_OK) == 0;
}

enum status gallery_prepare(const char *folder, struct place place)
{
    struct pictures old = {0};
    const char *path = arena_printf(&old.arena, "%s/pictures/", folder);
    enum status status = path ? output_make_parents(place, path) : fail_memory(place);
    if (status == STATUS_OK)
        status = gallery_list(folder, &old, place);
    for (int i = 0; status == STATUS_OK && i < old.count; i++) {
        if (!has_samples(old.at[i]))
            status = fail_input(
                place, "'%s' is from no report; give the report a folder of its own", old.at[i]);
    }
    for (int i = 0; status == STATUS_OK && i < old.count; i++)
        unlink(old.at[i]);
    pictures_free(&old);
    return status;
}

/* One mismatch on its way to the files whose names start with `stem`. */
struct shot {
    struct place place;
    char *folder; /* ending in a slash */
    char stem[48];
};

static enum status save_png(const struct shot *shot, const char *role, const struct frame *frame)
{
    char name[sizeof shot->stem + 32];
    (void)snprintf(name, sizeof name, "%s-%s.png", shot->stem, role);
    char *pattern = path_resolve(shot->folder, "", name);
    struct frames_request request = {
        .place = shot->place, .pattern = pattern, .shape = frame->shape};
    enum status status = pattern ? sink_write_one(&request, 0, frame) : fail_memory(shot->place);

    free(pattern);
    return status;
}

/* Takes the samples. */
static enum status save_samples(const struct shot *shot, json_t *samples)
{
    struct text path = {0};
    text_printf(&path, "%s%s-samples.js", shot->folder, shot->stem);
    struct output *output = NULL;
    enum status status = path.failed || !samples
                             ? fail_memory(shot->place)
                             : output_open(&output, shot->place, text_string(&path));
    if (status == STATUS_OK) {
        FILE *out = output_stream(output);
        (void)fprintf(out, "receiveSamples(\"%s\", ", shot->stem);
        (void)json_dumpf(samples, out, JSON_COMPACT);
        (void)fputs(");\n", out);
        status = output_commit(&output);
    }
    json_decref(samples);
    text_free(&path);
    return status;
}

static enum status save_shot(const struct shot *shot, const struct compared_images *images)
{
    struct previews previews;
    enum status status = previews_make(&previews, images)
                             ? save_samples(shot, samples_of_images(images, &previews.scale))
                             : fail_memory(shot->place);
    if (status == STATUS_OK)
        status = save_png(shot, "expected", &previews.expected);
    if (status == STATUS_OK)
        status = save_png(shot, "actual", &previews.actual);
    if (status == STATUS_OK)
        status = save_png(shot, "difference", &previews.difference);
    previews_free(&previews);
    return status;
}

enum status gallery_add(struct gallery *gallery, struct finding *finding, struct place place)
{
    if (!(finding->images || finding->tensors) || gallery->count == gallery->capacity)
        return STATUS_OK;

    struct text folder = {0};
    text_printf(&folder, "%s/", gallery->folder);
    struct shot shot = {.place = place, .folder = text_take(&folder)};
    (void)snprintf(shot.stem, sizeof shot.stem, GALLERY_STEM, gallery->test, ++gallery->count);
    enum status status = !shot.folder ? fail_memory(place)
                         : finding->images
                             ? save_shot(&shot, finding->images)
                             : save_samples(&shot, samples_of_tensors(finding->tensors));
    if (status == STATUS_OK)
        finding->picture = gallery->count;
    free(shot.folder);
    return status;
}
