/* inih finds the keys. It cuts long lines and section names short, so those are read here. */
#include "suite/config_file.h"

#include <ini.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/path.h"
#include "gdf/fields.h"
#include "gdf/nearest.h"
#include "gdf/reader.h"
#include "golden/compare/tolerance.h"

enum {
    MAX_LINE_BYTES = 65536,
};

/* Debian's inih has this setting. Others keep the limit that they were built with. */
extern int ini_max_line __attribute__((weak)); /* NOLINT(readability-redundant-declaration) */

static const char blanks[] = " \t\v\f"; /* all that inih skips within a line */

struct parser {
    struct config *config;
    struct reader reader;
    struct section *section;
    enum status status;
};

/* A key's value, split into words as a script's line is, on its way to the current section. */
struct entry {
    const struct parser *parser;
    struct section *section;
    const char *key;
    struct place place;
    struct words words;
};

static enum status given_twice(const struct entry *entry)
{
    return fail_input(entry->place, "'%s' is given twice in this section", entry->key);
}

static enum status set_text(const struct entry *entry, char **field)
{
    if (*field)
        return given_twice(entry);
    struct text text = {0};
    VEC_EACH(word, entry->words)
        text_printf(&text, "%s%s", word == entry->words.at ? "" : " ", word->text);
    *field = text_take(&text);
    return *field ? STATUS_OK : fail_memory(entry->place);
}

static enum status set_path(const struct entry *entry, char **field)
{
    enum status status = set_text(entry, field);
    if (status != STATUS_OK || **field == '/')
        return status;
    if (**field == '~')
        return fail_input(entry->place, "~ has no meaning here; write the path in full");
    const char *file = entry->parser->config->path;
    struct text path = {0};
    text_printf(&path, "%.*s%s", (int)(strlen(file) - strlen(CONFIG_NAME)), file, *field);
    free(*field);
    *field = text_take(&path);
    return *field ? STATUS_OK : fail_memory(entry->place);
}

static enum status add_words(const struct entry *entry, struct words *list)
{
    enum status status = STATUS_OK;
    VEC_EACH(word, entry->words)
        status = first_failure(status, words_add(list, *word, 0, strlen(word->text)));
    return status;
}

static enum status read_device(const struct entry *entry)
{
    return set_text(entry, &entry->section->device);
}

static enum status read_cache(const struct entry *entry)
{
    return set_path(entry, &entry->section->cache);
}

static enum status read_tolerance(const struct entry *entry)
{
    enum status status = set_text(entry, &entry->section->tolerance);
    struct word options = {entry->section->tolerance, entry->place};
    return status == STATUS_OK ? tolerance_parse_all(&(struct tolerance){0}, options) : status;
}

static enum status read_timeout(const struct entry *entry)
{
    char *text = NULL;
    enum status status = entry->section->timeout > 0 ? given_twice(entry) : set_text(entry, &text);
    if (status == STATUS_OK)
        status = parse_timeout((struct word){text, entry->place}, &entry->section->timeout);
    free(text);
    return status;
}

static enum status read_included(const struct entry *entry)
{
    enum status status = STATUS_OK;
    VEC_EACH(word, entry->words) {
        struct word pattern = word_from(*word, strncmp(word->text, "./", 2) == 0 ? 2 : 0);
        size_t length = strlen(pattern.text);
        length -= length > 0 && pattern.text[length - 1] == '/';
        status = first_failure(status, words_add(&entry->section->included, pattern, 0, length));
    }
    return status;
}

static enum status read_script(const struct entry *entry)
{
    char **script = &entry->section->script;
    enum status status = set_path(entry, script);
    if (status != STATUS_OK)
        return status;
    char *written = *script;
    *script = path_absolute(written);
    if (!*script || access(*script, R_OK) != 0)
        status = fail_file(entry->place, STATUS_BAD_INPUT, "open", path_shorten(written));
    free(written);
    return status;
}

static enum status read_objects(const struct entry *entry)
{
    return add_words(entry, &entry->section->objects);
}

static enum status read_options(const struct entry *entry)
{
    return add_words(entry, &entry->section->options);
}

static const struct key {
    const char *name;
    enum status (*read)(const struct entry *);
    bool in_defaults, in_case;
} keys[] = {
    {"device", read_device, true, true},       {"cache", read_cache, true, false},
    {"tolerance", read_tolerance, true, true}, {"timeout", read_timeout, true, true},
    {"included", read_included, true, false},  {"script", read_script, false, true},
    {"objects", read_objects, false, true},    {"options", read_options, false, true},
};

static enum status split_value(struct entry *entry, const char *value)
{
    struct reader reader = {.file = fmemopen((char *)value, strlen(value), "r"),
                            .place = entry->place};
    if (!reader.file)
        return fail_memory(entry->place);
    reader.place.line--;
    struct statement statement = {0};
    enum status status = reader_next(&reader, &statement);
    VEC_EACH(word, statement.words)
        status = first_failure(
            status, add_unquoted((struct word){word->text, entry->place}, &entry->words));
    statement_free(&statement);
    (void)fclose(reader.file);
    if (status == STATUS_OK && (entry->words.count == 0 || !*entry->words.at[0].text))
        return fail_input(entry->place, "'%s' has no value", entry->key);
    return status;
}

static enum status read_key(const struct parser *parser, const char *name, const char *value)
{
    struct place place = parser->reader.place;
    const struct key *key = FIND_KEYWORD(((struct word){name, place}), "key", keys);
    if (!key)
        return STATUS_BAD_INPUT;
    if (!(parser->section->name ? key->in_case : key->in_defaults))
        return fail_input(place, "'%s' belongs under %s", key->name,
                          key->in_case ? "a [case NAME]" : "[runvx]");

    struct entry entry = {parser, parser->section, key->name, place, {0}};
    enum status status = split_value(&entry, value);
    if (status == STATUS_OK)
        status = key->read(&entry);
    words_free(&entry.words);
    return status;
}

/* inih knows no quotes, so a semicolon in them passes through it as what no line can hold. */
static void swap_quoted(char *text, char from, char to)
{
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '"';
        if (is_quoted && *text == from)
            *text = to;
    }
}

static int on_key(void *user, const char *section, const char *name, const char *value)
{
    (void)section;
    struct parser *parser = user;
    char *whole = strdup(value);
    if (whole)
        swap_quoted(whole, '\n', ';');
    parser->status = whole ? read_key(parser, name, whole) : fail_memory(parser->reader.place);
    free(whole);
    return true;
}

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(blanks, text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, blanks);
}

static enum status begin_case(struct parser *parser, const char *name)
{
    struct config *config = parser->config;
    struct place place = parser->reader.place;
    VEC_EACH(other, config->cases) {
        if (strcmp(other->name, name) == 0)
            return fail_input(place, "there is a case '%s' on line %d already", name,
                              other->place.line);
    }
    if (!VEC_PUSH(config->cases, (struct section){.place = place}))
        return fail_memory(place);
    parser->section = &config->cases.at[config->cases.count - 1];
    parser->section->name = strdup(name);
    return parser->section->name ? STATUS_OK : fail_memory(place);
}

static enum status begin_section(struct parser *parser, char *line)
{
    char *end = strchr(line, ']');
    if (!end || !strchr(";#", *trim(end + 1)))
        return fail_input(parser->reader.place,
                          "expected [runvx] or [case NAME], alone on its line");
    *end = '\0';
    char *title = trim(line + 1);
    if (strncasecmp(title, "case", 4) == 0 && strspn(title + 4, blanks) > 0)
        return begin_case(parser, trim(title + 4));
    if (strcasecmp(title, "runvx") != 0)
        return fail_input(parser->reader.place,
                          "unknown section [%s]; expected [runvx] or [case NAME]", title);
    parser->section = &parser->config->defaults;
    return STATUS_OK;
}

/* Indentation is dropped, since inih would take it to continue the line before. */
static enum status pass_line(struct parser *parser, char *line, char *buffer, int size)
{
    line = trim(line);
    *buffer = '\0';
    if (*line == '[')
        return begin_section(parser, line);
    swap_quoted(line, ';', '\n');
    if (strchr(";#", *line) || snprintf(buffer, size, "%s", line) < size - 1)
        return STATUS_OK;
    return fail_input(parser->reader.place,
                      "the line is longer than %d bytes; a list can go on under the same key",
                      size - 2);
}

static char *on_line(char *buffer, int size, void *user)
{
    struct parser *parser = user;
    if (parser->status != STATUS_OK || parser->reader.at_end)
        return NULL;
    char *line;
    parser->status = reader_line(&parser->reader, &line);
    if (parser->status == STATUS_OK)
        parser->status = pass_line(parser, line, buffer, size);
    free(line);
    return parser->status == STATUS_OK ? buffer : NULL;
}

enum status config_read(struct config *config, struct place place)
{
    struct parser parser = {
        .config = config,
        .reader = {.file = fopen(config->path, "re"), .place = place},
        .section = &config->defaults,
    };
    if (!parser.reader.file)
        return fail_file((struct place){.faults = place.faults}, STATUS_BAD_INPUT, "open",
                         place.file);
    if (&ini_max_line)
        ini_max_line = MAX_LINE_BYTES + 2;
    place.line = ini_parse_stream(on_line, &parser, on_key, &parser);
    (void)fclose(parser.reader.file);
    if (place.line != 0)
        return place.line < 0 ? fail_memory(place) : fail_input(place, "expected KEY = VALUE");

    VEC_EACH(section, config->cases) {
        if (parser.status == STATUS_OK && !section->script)
            return fail_input(section->place, "the case '%s' has no script", section->name);
    }
    return parser.status;
}
