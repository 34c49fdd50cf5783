#include "support/model.h"

#include <ctype.h>
#include <stdlib.h>

/* Protocol buffers */

struct message {
    const uint8_t *bytes;
    size_t size;
};

static void put_bytes(struct message *to, const void *bytes, size_t size)
{
    uint8_t *longer = scratch_alloc(to->size + size + 1);
    memcpy(longer, to->size ? (const void *)to->bytes : "", to->size);
    memcpy(longer + to->size, size ? bytes : "", size);
    *to = (struct message){longer, to->size + size};
}

static void put_varint(struct message *to, uint64_t number)
{
    for (; number > 127; number >>= 7)
        put_bytes(to, &(uint8_t){number | 128}, 1);
    put_bytes(to, &(uint8_t){number}, 1);
}

static void put_integer(struct message *to, int field, int64_t number)
{
    put_varint(to, field << 3);
    put_varint(to, number);
}

static void put_float(struct message *to, int field, float number)
{
    put_varint(to, field << 3 | 5);
    put_bytes(to, &number, sizeof number);
}

static void put_message(struct message *to, int field, struct message inner)
{
    put_varint(to, field << 3 | 2);
    put_varint(to, inner.size);
    put_bytes(to, inner.bytes, inner.size);
}

static void put_text(struct message *to, int field, const char *text)
{
    put_message(to, field, (struct message){(const uint8_t *)text, strlen(text)});
}

/* ONNX. The numbers are those of the fields in onnx.proto. */

/* Ends with NULL. */
static char **split(const char *text, const char *separators)
{
    char **words = scratch_alloc((strlen(text) / 2 + 2) * sizeof *words), *rest;
    words[0] = strtok_r(scratch_printf("%s", text), separators, &rest);
    for (int i = 0; words[i]; i++)
        words[i + 1] = strtok_r(NULL, separators, &rest);
    return words;
}

struct element_type {
    const char *name;
    int number, size;
};

static const struct element_type *element_type(const char *name)
{
    static const struct element_type types[] = {
        {"FLOAT", 1, 4}, {"UINT8", 2, 1}, {"INT8", 3, 1},     {"INT32", 6, 4},
        {"INT64", 7, 8}, {"BOOL", 9, 1},  {"FLOAT16", 10, 2}, {"DOUBLE", 11, 8},
    };
    for (size_t i = 0; i < ARRAY_COUNT(types); i++)
        if (strcmp(types[i].name, name) == 0)
            return &types[i];
    FAIL("a model has no type '%s'", name);
}

/* NAME TYPE SHAPE */
static struct message input(char **words)
{
    struct message shape = {0}, tensor = {0}, type = {0}, info = {0};
    for (char **extent = split(words[2], "[,]"); *extent; extent++) {
        struct message dimension = {0};
        if (isalpha(**extent))
            put_text(&dimension, 2, *extent);
        else
            put_integer(&dimension, 1, strtoll(*extent, NULL, 0));
        put_message(&shape, 1, dimension);
    }
    put_integer(&tensor, 1, element_type(words[1])->number);
    put_message(&tensor, 2, shape);
    put_message(&type, 1, tensor);
    put_text(&info, 1, words[0]);
    put_message(&info, 2, type);
    return info;
}

/* NAME TYPE SHAPE ELEMENTS... */
static struct message constant(char **words, const void *const **elements)
{
    const struct element_type *type = element_type(words[1]);
    struct message tensor = {0}, data = {0};
    size_t count = 1;
    for (char **extent = split(words[2], "[,]"); *extent; extent++) {
        put_integer(&tensor, 1, strtoll(*extent, NULL, 0));
        count *= strtoll(*extent, NULL, 0);
    }
    put_integer(&tensor, 2, type->number);
    put_text(&tensor, 8, words[0]);
    if (words[3] && *words[3] == '@') {
        put_text(&data, 1, "location");
        put_text(&data, 2, words[3] + 1);
        put_message(&tensor, 13, data);
        put_integer(&tensor, 14, 1);
        return tensor;
    }
    for (char **word = words + 3; *word; word++) {
        if (**word == '*')
            put_bytes(&data, *(*elements)++, count * type->size);
        else if (type->number == 1)
            put_bytes(&data, &(float){strtof(*word, NULL)}, sizeof(float));
        else
            put_bytes(&data, &(int64_t){strtoll(*word, NULL, 0)}, type->size);
    }
    put_message(&tensor, 9, data);
    return tensor;
}

static struct message attribute(const char *word)
{
    enum {
        FLOAT = 1,
        INT,
        STRING,
        LIST = 5
    };
    const char *value = strchr(word, '=') + 1;
    int kind = *value == '"' ? STRING : strchr(value, '.') ? FLOAT : INT;
    bool is_list = *value == '[';
    struct message message = {0};
    put_text(&message, 1, split(word, "=")[0]);
    for (char **item = split(value, "[,]\""); *item; item++) {
        int field = 1 + kind + (is_list ? LIST : 0);
        if (kind == STRING)
            put_text(&message, field, *item);
        else if (kind == FLOAT)
            put_float(&message, field, strtof(*item, NULL));
        else
            put_integer(&message, field, strtoll(*item, NULL, 0));
    }
    put_integer(&message, 20, kind + (is_list ? LIST : 0));
    return message;
}

static struct message node(char **words)
{
    struct message message = {0};
    if (strchr(*words, ':'))
        put_text(&message, 3, split(*words++, ":")[0]);
    for (; *words && strcmp(*words, "=") != 0; words++)
        put_text(&message, 2, *words);
    if (!words[0] || !words[1])
        FAIL("a node has no operator");
    put_text(&message, 4, words[1]);
    for (words += 2; *words; words++) {
        if (strchr(*words, '='))
            put_message(&message, 5, attribute(*words));
        else
            put_text(&message, 1, strcmp(*words, "_") == 0 ? "" : *words);
    }
    return message;
}

const char *write_model(const char *name, const char *text, const void *const *elements)
{
    struct message graph = {0}, opset = {0}, model = {0};
    int64_t version = 17;
    for (char **line = split(text, "\n"); *line; line++) {
        char **words = split(*line, " ");
        if (!*words)
            continue;
        if (strcmp(*words, "opset") == 0) {
            version = strtol(words[1], NULL, 0);
        } else if (strcmp(*words, "input") == 0) {
            put_message(&graph, 11, input(words + 1));
        } else if (strcmp(*words, "const") == 0) {
            put_message(&graph, 5, constant(words + 1, &elements));
        } else if (strcmp(*words, "output") == 0) {
            while (*++words) {
                struct message info = {0};
                put_text(&info, 1, *words);
                put_message(&graph, 12, info);
            }
        } else {
            put_message(&graph, 1, node(words));
        }
    }
    put_integer(&opset, 2, version);
    put_integer(&model, 1, 8);
    put_message(&model, 7, graph);
    put_message(&model, 8, opset);
    return write_file(name, model.bytes, model.size);
}
