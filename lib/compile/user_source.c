#include "compile/user_source.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "compile/declarations.h"

enum {
    MAX_NAME_LENGTH = 64
};

/* Keeping */

struct kept {
    struct cl_function function;
    char strings[];
};

static pthread_mutex_t kept_lock = PTHREAD_MUTEX_INITIALIZER;
static VEC(struct kept *) all_kept;

static bool is_same(const struct cl_function *a, const struct cl_function *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->user_options, b->user_options) == 0 &&
           strcmp(a->source, b->source) == 0;
}

static const struct cl_function *find_or_add(const struct cl_function *wanted)
{
    VEC_EACH(kept, all_kept) {
        if (is_same(&(*kept)->function, wanted))
            return &(*kept)->function;
    }
    size_t size = strlen(wanted->name) + strlen(wanted->source) + strlen(wanted->user_options) + 3;
    struct kept *kept = malloc(sizeof *kept + size);
    if (!kept || !VEC_PUSH(all_kept, kept)) {
        free(kept);
        return NULL;
    }
    char *name = kept->strings;
    char *source = stpcpy(name, wanted->name) + 1;
    char *options = stpcpy(source, wanted->source) + 1;
    stpcpy(options, wanted->user_options);
    kept->function = (struct cl_function){.name = name, .source = source, .user_options = options};
    return &kept->function;
}

/* Frees `source`. */
static vx_status keep(struct cl_function wanted, struct text *source, struct diag *diag,
                      const struct cl_function **out)
{
    wanted.source = text_string(source);
    pthread_mutex_lock(&kept_lock);
    *out = source->failed ? NULL : find_or_add(&wanted);
    pthread_mutex_unlock(&kept_lock);
    text_free(source);
    return *out ? VX_SUCCESS : diag_no_memory(diag);
}

/* Wrapping */

static const char *skip_byte_order_mark(const char *source)
{
    return strncmp(source, "\xef\xbb\xbf", 3) == 0 ? source + 3 : source;
}

static void print_source(struct text *out, const char *label, const char *source)
{
    text_printf(out, "#line 1 \"");
    for (const char *c = label; *c; c++)
        text_printf(out, "%c", *c < ' ' || *c > '~' || strchr("\"\\?", *c) ? '_' : *c);
    /* The second line end is for a source that stops at a backslash. */
    text_printf(out, "\"\n%s\n\n", source);
}

vx_status user_source_kernel(const char *label, const char *source, const char *name,
                             const char *options, struct diag *diag, const struct cl_function **out)
{
    struct text text = {0};
    print_source(&text, label, skip_byte_order_mark(source));
    struct cl_function function = {.name = name, .user_options = options ? options : ""};
    return keep(function, &text, diag, out);
}

/*
 * Between the two halves, each name that the source declares stands for one that has the source's
 * hash in it. The second half puts back whatever macro had that name before.
 */
static void print_hidden(struct text *out, const char *label, const char *source, uint64_t hash,
                         const declaration_list *names)
{
    text_printf(out, "#ifndef USER_%016" PRIx64 "\n#define USER_%016" PRIx64 "\n", hash, hash);
    VEC_EACH(name, *names) {
        text_printf(out, "#pragma push_macro(\"%.*s\")\n", name->length, name->text);
        if (name->is_macro)
            continue;
        text_printf(out, "#undef %.*s\n#define %.*s %.*s_%016" PRIx64 "\n", name->length,
                    name->text, name->length, name->text, name->length, name->text, hash);
    }
    print_source(out, label, source);
    VEC_EACH(name, *names)
        text_printf(out, "#undef %.*s\n#pragma pop_macro(\"%.*s\")\n", name->length, name->text,
                    name->length, name->text);
    text_printf(out, "#pragma OPENCL FP_CONTRACT OFF\n#endif\n");
}

static bool declares(const declaration_list *names, const char *wanted)
{
    VEC_EACH(name, *names) {
        if (!name->is_macro && declaration_is(name, wanted))
            return true;
    }
    return false;
}

vx_status user_source_function(const char *label, const char *source, const char *name,
                               struct diag *diag, const struct cl_function **out)
{
    if (strlen(name) > MAX_NAME_LENGTH)
        return diag_error(diag, VX_ERROR_INVALID_NODE, "a function's name has at most %d bytes",
                          MAX_NAME_LENGTH);

    source = skip_byte_order_mark(source);
    uint64_t hash = XXH3_64bits(source, strlen(source));
    declaration_list names = {0};
    struct text text = {.failed = !declarations_find(source, &names)};
    bool is_declared = declares(&names, name);
    print_hidden(&text, label, source, hash, &names);
    VEC_FREE(names);
    if (!is_declared && !text.failed) {
        text_free(&text);
        return diag_error(diag, VX_ERROR_INVALID_NODE, "the source has no function named '%s'",
                          name);
    }

    char hidden[MAX_NAME_LENGTH + sizeof "_0123456789abcdef"];
    snprintf(hidden, sizeof hidden, "%s_%016" PRIx64, name, hash);
    struct cl_function function = {.name = hidden, .user_options = ""};
    return keep(function, &text, diag, out);
}
