/*
 * The functions that are written in the language itself: those of this folder, and the helpers of
 * operations and networks in kernels/. They are parsed once, on first use.
 */
#include <assert.h>
#include <pthread.h>

#include "expr/evaluate.h"

extern const char gdf_source_standard[], gdf_source_elementary[], gdf_source_formulas[],
    gdf_source_activations[];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct passage passage;
static const struct syntax *_Atomic functions;

static void parse_once(void)
{
    struct text text = {0};
    struct expr_fault fault = {0};
    text_printf(&text, "%s%s%s%s", gdf_source_standard, gdf_source_elementary, gdf_source_formulas,
                gdf_source_activations);
    passage.is_own = true;
    if (!text.failed && passage_parse(&passage, text_string(&text), PASSAGE_STATEMENTS, &fault))
        functions = passage.root;
    else
        passage_free(&passage);
    assert(fault.diag.status != VX_ERROR_INVALID_VALUE);
    diag_free(&fault.diag);
    text_free(&text);
}

const struct syntax *standard_functions(void)
{
    static const struct syntax none;
    if (!functions) {
        pthread_mutex_lock(&lock);
        if (!functions)
            parse_once();
        pthread_mutex_unlock(&lock);
    }
    return functions ? functions : &none;
}

const struct syntax *find_standard(const char *name)
{
    SYNTAX_EACH(def, standard_functions()) {
        if (strcmp(def->text, name) == 0)
            return def;
    }
    return NULL;
}

bool call_standard(struct evaluator *ev, const struct syntax *at, const char *name,
                   const struct value *args, int count, struct value *out)
{
    const struct syntax *def = find_standard(name);
    if (!def)
        return eval_no_memory(ev);
    return evaluate_function(ev, at, def, args, count, out);
}
