#include "script/attach.h"

#include <string.h>

#include "base/names.h"
#include "gdf/nearest.h"
#include "golden/renewal.h"
#include "io/known.h"
#include "io/location.h"
#include "script/colours.h"
#include "script/expect.h"
#include "script/filling.h"
#include "script/lets.h"
#include "script/pixel.h"
#include "script/substitution.h"
#include "transfer/files.h"

static const struct verb_row {
    const char *keyword;
    enum verb verb; /* VERB_COUNT for `directive`, which makes no transfer */
} verbs[] = {
    {"init", VERB_INIT}, {"read", VERB_READ},     {"write", VERB_WRITE}, {"compare", VERB_COMPARE},
    {"view", VERB_VIEW}, {"camera", VERB_CAMERA}, {"scale", VERB_SCALE}, {"directive", VERB_COUNT},
};

bool is_comparison(const struct attachment *attachment)
{
    return attachment->transfer.request.verb == VERB_COMPARE && !attachment->transfer.only_records;
}

bool is_input(const struct attachment *attachment)
{
    enum verb verb = attachment->transfer.request.verb;
    return verb == VERB_READ || verb == VERB_CAMERA ||
           (verb == VERB_INIT && attachment->transfer.ops->step);
}

bool is_output(const struct attachment *attachment)
{
    return attachment->transfer.request.verb == VERB_WRITE || attachment->transfer.only_records;
}

bool names_source(const struct attachment *attachment)
{
    enum verb verb = attachment->transfer.request.verb;
    return (verb == VERB_INIT && !attachment->lists_values) || verb == VERB_READ ||
           is_comparison(attachment);
}

bool is_comparing(const struct session *session)
{
    const struct settings *settings = &session->settings;
    VEC_EACH(each, session->attachments) {
        if (is_comparison(*each) && !(*each)->finished && settings->compare != COMPARE_OFF)
            return true;
    }
    VEC_EACH(each, session->expectations) {
        if ((*each)->site->graph->handle && settings->compare != COMPARE_OFF)
            return true;
    }
    return settings->check_trace || settings->record_trace || settings->against;
}

/* NULL if the object does not have the verb. `lists_values`: its argument is {...}. */
static const struct transfer_ops *find_ops(const struct session *session,
                                           const struct object *object, enum verb verb,
                                           bool lists_values)
{
    if (lists_values && (object->type == VX_TYPE_IMAGE || object->type == VX_TYPE_PYRAMID))
        return &pixel_init;
    if (verb == VERB_VIEW)
        return session->hooks->find_view(object->type);
    return verb == VERB_COMPARE ? comparison_find(object->type) : transfer_find(object->type, verb);
}

static enum status no_such_verb(const struct session *session, const struct object *object,
                                struct word word)
{
    enum verb known[VERB_COUNT];
    int count = 0;
    for (enum verb verb = 0; verb < VERB_COUNT; verb++) {
        if (find_ops(session, object, verb, false))
            known[count++] = verb;
    }
    struct text list = {0};
    for (int i = 0; i < count; i++)
        text_printf(&list, "%s%s", text_list_separator(i, count), verb_name(known[i]));
    enum status status =
        fail_input(word.place, "%s '%s' has no %s; it takes %s", name_of(object->type).text,
                   object->name, word.text, count > 0 ? text_string(&list) : "no input or output");
    text_free(&list);
    return status;
}

static enum status finish_transfer(struct attachment *attachment, bool expect_end)
{
    struct transfer *transfer = &attachment->transfer;
    if (attachment->renewal)
        return renewal_finish(attachment->renewal, expect_end);
    if (transfer->steps == 0)
        return STATUS_OK;
    enum status status = STATUS_OK;
    if (expect_end && is_comparison(attachment))
        status = check_no_golden_left(transfer);
    if (transfer->ops->finish)
        status = first_failure(status,
                               transfer->ops->finish(transfer, expect_end && status == STATUS_OK));
    return status;
}

static enum status finish(struct attachment *attachment, bool went_well)
{
    if (attachment->finished)
        return STATUS_OK;
    attachment->finished = true;
    enum status status = finish_transfer(attachment, went_well && attachment->expect_end &&
                                                         attachment->skipped == 0);
    attachment->failed |= status != STATUS_OK;
    return status;
}

/*
 * An object has one input, so a new one replaces the old. Its outputs and comparisons add up, until
 * they have run: from then on, a new one takes over for the launches that follow.
 */
static enum status retire_earlier(struct object *object, struct attachment *newest)
{
    const struct transfer_request *request = &newest->transfer.request;
    enum status status = STATUS_OK;
    struct attachment **link = &object->attachments;
    for (; *link; link = &(*link)->next) {
        struct attachment *earlier = *link;
        const struct transfer_request *other = &earlier->transfer.request;
        if (earlier->finished)
            continue;

        bool both_inputs = is_input(earlier) && is_input(newest);
        if (both_inputs && !earlier->launched)
            warn_at(request->place, "this replaces the input '%s', which was never read",
                    other->argument.text);
        if (both_inputs ||
            (other->verb == request->verb && other->verb != VERB_VIEW && earlier->launched))
            status = first_failure(status, finish(earlier, true));
    }
    *link = newest;
    return status;
}

static bool names_picture(const char *name)
{
    return known_has_ending(name, ".jpg .jpeg .jpe .png .bmp .tif .tiff .ppm .pgm .pbm .avi .mp4 ");
}

/* As in AMD's runvx, what a command-line object opens at once is in the working directory. */
static const char *folder_for(const struct session *session, enum verb verb, struct word argument)
{
    if (!argument.place.file && session->request->object_folder)
        return session->request->object_folder;
    bool opens_at_once = verb == VERB_INIT || (verb == VERB_READ && names_picture(argument.text));
    return !argument.place.file && opens_at_once ? "" : session->settings.folder;
}

static bool lists_values(enum verb verb, struct word argument)
{
    return verb == VERB_INIT && word_is_list(argument, "") &&
           strchr(argument.text, '\0')[-1] == '}';
}

/* All of the argument, or the last part of a tensor's @repeat~N~FILE. */
static struct word file_in(const struct attachment *attachment, struct word argument)
{
    static const char repeat[] = "@repeat~";
    const char *end =
        word_starts_with(argument, repeat) ? strchr(argument.text + strlen(repeat), '~') : NULL;
    bool repeats = end && attachment->object->type == VX_TYPE_TENSOR &&
                   attachment->transfer.request.verb == VERB_INIT;
    return repeats ? word_from(argument, end + 1 - argument.text) : argument;
}

static enum status prepare(struct session *session, struct attachment *attachment,
                           const struct words *words)
{
    struct transfer *transfer = &attachment->transfer;
    struct transfer_request *request = &transfer->request;
    enum status status = STATUS_OK;
    for (int i = 1; status == STATUS_OK && i < words->count; i++)
        status = words_add(&attachment->words, words->at[i], 0, strlen(words->at[i].text));
    if (status == STATUS_OK)
        status = substitute_all(session, &attachment->words);
    if (status != STATUS_OK)
        return status;
    request->argument = attachment->words.at[0];
    request->options = attachment->words.at + 1;
    request->option_count = attachment->words.count - 1;

    request->folder = folder_for(session, request->verb, request->argument);
    request->path = request->argument.text;
    if (!*request->argument.text)
        return fail_input(request->argument.place, "'%s' is empty", words->at[1].text);
    if (!attachment->lists_values)
        status = resolve_pattern(session, request->folder, file_in(attachment, words->at[1]),
                                 &request->path);
    if (status != STATUS_OK)
        return status;
    transfer->state = arena_allocate(&session->arena, transfer->ops->state_size + 1);
    return transfer->state ? STATUS_OK : fail_memory(request->place);
}

/* The index that follows all the attachments that come no later by name. */
static int rank_of(const struct session *session, const char *name)
{
    int low = 0, high = session->attachments.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(session->attachments.at[middle]->transfer.request.name, name) > 0)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* A convolution's init may set its scale and nothing else. */
static bool fills(const struct attachment *attachment)
{
    const struct transfer_request *request = &attachment->transfer.request;
    bool only_scales = word_is_list(request->argument, "scale") && request->option_count == 0;
    return is_input(attachment) || (request->verb == VERB_INIT && !only_scales);
}

static enum status enlist(struct session *session, struct object *object,
                          struct attachment *attachment)
{
    const struct transfer_request *request = &attachment->transfer.request;
    int rank = rank_of(session, request->name), later = session->attachments.count - rank;
    if (!VEC_PUSH(session->attachments, attachment)) {
        attachment_close(attachment);
        return fail_memory(request->place);
    }
    struct attachment **slot = &session->attachments.at[rank];
    memmove(slot + 1, slot, later * sizeof(struct attachment *));
    *slot = attachment;

    if (!VEC_PUSH(session->transfers.list, &attachment->transfer))
        return fail_memory(request->place);
    if (request->verb == VERB_WRITE && strcmp(request->path, "-") == 0 && session->mode == MODE_RUN)
        session->console.stream = session->request->err;
    enum status status =
        fills(attachment) ? note_filled(&object->region, request->place) : STATUS_OK;
    return first_failure(status, retire_earlier(object, attachment));
}

/* A survey wants the files of a transfer that is wrong, too. Only a compare's options add any. */
static enum status open_transfer(const struct session *session, struct transfer *transfer)
{
    if (session->mode != MODE_SURVEY)
        return transfer->ops->open(transfer);
    if (transfer->request.verb == VERB_COMPARE && location_is_file(transfer->request.path))
        (void)transfer->ops->open(transfer);
    return STATUS_OK;
}

static enum status open_attachment(struct session *session, struct object *object, enum verb verb,
                                   const struct words *words)
{
    struct attachment *attachment = arena_allocate(&session->arena, sizeof *attachment);
    if (!attachment)
        return fail_memory(words->at[0].place);
    attachment->object = object;
    attachment->lists_values = lists_values(verb, words->at[1]);
    attachment->transfer = (struct transfer){
        .request = {.object = object->ref,
                    .name = object->name,
                    .verb = verb,
                    .place = words->at[0].place,
                    .settings = &session->settings,
                    .all = &session->transfers,
                    .origin = origin_of(object)},
        .ops = find_ops(session, object, verb, attachment->lists_values),
        .kind = "COMPARE",
        .units = 1,
        .own_start = -1,
    };

    struct transfer *transfer = &attachment->transfer;
    enum status status =
        spend(session, transfer->request.place, RESOURCE_TRANSFERS, transfer_file_count(transfer));
    if (status == STATUS_OK)
        status = prepare(session, attachment, words);
    if (status == STATUS_OK && transfer->ops->open)
        status = open_transfer(session, transfer);
    if (status == STATUS_OK)
        return enlist(session, object, attachment);
    attachment_close(attachment);
    return status;
}

static enum status check_directive(struct word word)
{
    static const char *const directives[] = {"sync-cl-write", "readonly"};
    return FIND_KEYWORD(word, "directive", directives) ? STATUS_OK : STATUS_BAD_INPUT;
}

/* The values of an array or a tensor, such as a list of axes, may fix the shape of an output. */
static bool may_decide_shapes(const struct object *object, struct word verb)
{
    return word_is(verb, "init") && !object->is_virtual &&
           (object->type == VX_TYPE_ARRAY || object->type == VX_TYPE_TENSOR);
}

enum status attach(struct session *session, struct object *object, const struct words *words)
{
    struct word word = words->at[0];
    if (session->mode == MODE_INFER && !may_decide_shapes(object, word))
        return STATUS_OK;

    const struct verb_row *row = FIND_KEYWORD(word, "verb", verbs);
    if (!row)
        return STATUS_BAD_INPUT;
    if (words->count < 2 || !*words->at[1].text)
        return fail_input(word.place, "%s needs an argument, as in %s,FILE", word.text, word.text);
    if (row->verb == VERB_COUNT)
        return check_directive(words->at[1]);
    if (!find_ops(session, object, row->verb, lists_values(row->verb, words->at[1])))
        return no_such_verb(session, object, word);
    if (verb_fills(row->verb) && object->region.root->is_computed)
        return fail_input(word.place, "cannot %s '%s', which a let computes", row->keyword,
                          object->name);
    enum status status = keep_let_object(session, object, word.place);
    if (status != STATUS_OK)
        return status;
    if (object->is_virtual && session->mode != MODE_SURVEY)
        return fail_input(
            word.place,
            "cannot %s '%s', which is virtual; declare it as a real %s, or run with -disable-virtual",
            row->keyword, object->name, name_of(object->type).text);
    return open_attachment(session, object, row->verb, words);
}

enum status check_all_attached_ran(struct session *session)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->attachments) {
        const struct transfer_request *request = &(*each)->transfer.request;
        if ((*each)->launched || (request->verb != VERB_COMPARE && request->verb != VERB_WRITE))
            continue;
        fault_report(request->place, is_comparison(*each) ? SEVERITY_ERROR : SEVERITY_WARNING,
                     "this %s of '%s' never runs, because no launch follows it",
                     verb_name(request->verb), request->name);
        if (is_comparison(*each))
            status = STATUS_BAD_INPUT;
    }
    return status;
}

enum status finish_attachments(struct session *session, bool went_well)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->attachments)
        status = first_failure(status, finish(*each, went_well));
    return status;
}

void attachment_close(struct attachment *attachment)
{
    struct transfer *transfer = &attachment->transfer;
    if (transfer->state && transfer->ops->close)
        transfer->ops->close(transfer);
    renewal_close(attachment->renewal);
    series_free(&attachment->series);
    words_free(&attachment->words);
}
