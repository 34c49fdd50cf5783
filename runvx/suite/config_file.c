/* The sections and keys of runvx.ini. Its lines and words are read as those of a script are. */
#include "suite/config_file.h"

#include <regex.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "gdf/fields.h"
#include "gdf/nearest.h"
#include "gdf/reader.h"
#include "golden/compare/tolerance.h"
#include "script/params.h"

enum {
    MAX_LINE_BYTES = 65536,
};

struct parser {
    struct config *config;
    struct reader reader;
    struct section *section;
    struct table names; /* of the cases */
};

struct case_name {
    char *text;
    int line;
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
        struct word pattern = word_from(*word, starts_with(word->text, "./") ? 2 : 0);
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
    char *absolute = path_absolute(*script);
    if (!absolute || access(absolute, R_OK) != 0)
        status = fail_file(entry->place, STATUS_BAD_INPUT, "open", path_shorten(*script));
    if (absolute) {
        free(*script);
        *script = absolute;
    }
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

static enum status read_set(const struct entry *entry)
{
    enum status status = STATUS_OK;
    VEC_EACH(word, entry->words)
        status = first_failure(status, check_assignment(*word));
    return status == STATUS_OK ? add_words(entry, &entry->section->assignments) : status;
}

/* NULL if out of memory. */
static struct axis *enter_axis(struct section *section, struct word name)
{
    VEC_EACH(axis, section->axes) {
        if (strcmp(axis->name, name.text) == 0)
            return axis;
    }
    struct axis axis = {.name = strdup(name.text), .place = name.place};
    if (axis.name && VEC_PUSH(section->axes, axis))
        return &section->axes.at[section->axes.count - 1];
    free(axis.name);
    return NULL;
}

static enum status read_matrix(const struct entry *entry)
{
    const struct word *name = entry->words.at;
    if (name->text[name_length(name->text)] || entry->words.count < 2 || word_is(name[1], "="))
        return fail_input(
            entry->place,
            "expected a param's name and then its values, as in 'matrix = cut 40 60'; found '%s%s'",
            name->text, entry->words.count > 1 ? " ..." : "");
    if (strcmp(name->text, "case") == 0)
        return fail_input(entry->place,
                          "${case} is the name of each combination; give the param another");
    struct axis *axis = enter_axis(entry->section, *name);
    enum status status = axis ? STATUS_OK : fail_memory(entry->place);
    for (int i = 1; status == STATUS_OK && i < entry->words.count; i++)
        status = words_add(&axis->values, name[i], 0, strlen(name[i].text));
    return status;
}

static const struct key {
    const char *name;
    enum status (*read)(const struct entry *);
    bool in_defaults, in_case;
} keys[] = {
    {"device", read_device, true, true},
    {"cache", read_cache, true, false},
    {"tolerance", read_tolerance, true, true},
    {"timeout", read_timeout, true, true},
    {"included", read_included, true, false},
    {"script", read_script, false, true},
    {"objects", read_objects, false, true},
    {"options", read_options, false, true},
    {"set", read_set, false, true},
    {"matrix", read_matrix, false, true},
};

/* Less any comment that starts with a semicolon. Scripts know the other kind. */
static size_t value_length(const char *value)
{
    size_t at = 0;
    for (bool is_quoted = false; value[at]; at++) {
        is_quoted ^= value[at] == '"';
        if (!is_quoted && value[at] == ';' && (at == 0 || strchr(BLANKS, value[at - 1])))
            break;
    }
    return at;
}

static enum status split_value(struct entry *entry, const char *value)
{
    struct reader reader = {.file = fmemopen((char *)value, value_length(value), "r"),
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

static enum status begin_case(struct parser *parser, const char *name, size_t length)
{
    struct config *config = parser->config;
    struct section section = {.place = parser->reader.place, .name = strndup(name, length)};
    if (!section.name || !VEC_PUSH(config->cases, section)) {
        free(section.name);
        return fail_memory(section.place);
    }
    parser->section = &config->cases.at[config->cases.count - 1];
    struct case_name *known = table_enter(&parser->names, section.name, sizeof *known);
    if (!known)
        return fail_memory(section.place);
    if (known->line > 0)
        return fail_input(section.place, "there is a case '%s' on line %d already", known->text,
                          known->line);
    known->line = section.place.line;
    return STATUS_OK;
}

static enum status read_heading(struct parser *parser, const char *line)
{
    static const char pattern[] = "^\\[\\s*(runvx|case\\s+([^]]*[^][:space:]]))\\s*]\\s*([;#]|$)";
    struct place place = parser->reader.place;
    static regex_t heading; /* kept, since compiling it costs more than the rest of a case */
    static bool is_compiled;
    is_compiled = is_compiled || regcomp(&heading, pattern, REG_EXTENDED | REG_ICASE) == 0;
    if (!is_compiled)
        return fail_memory(place);
    regmatch_t groups[3], *name = &groups[2];
    bool is_known = regexec(&heading, line, ARRAY_COUNT(groups), groups, 0) == 0;

    if (!is_known) /* Its keys go to a case, since they may say which script it was meant for. */
        return first_failure(
            fail_input(place, "expected [runvx] or [case NAME], alone on its line"),
            begin_case(parser, line, strlen(line)));
    if (name->rm_so >= 0)
        return begin_case(parser, line + name->rm_so, name->rm_eo - name->rm_so);
    parser->section = &parser->config->defaults;
    return STATUS_OK;
}

/* Cuts the blanks off both ends, in place. */
static char *trim(char *text)
{
    text += strspn(text, BLANKS);
    for (char *end = strchr(text, '\0'); end > text && strchr(BLANKS, end[-1]);)
        *--end = '\0';
    return text;
}

static enum status parse_line(struct parser *parser, char *line)
{
    struct place place = parser->reader.place;
    line += strspn(line, BLANKS);
    if (!*line || *line == ';' || *line == '#')
        return STATUS_OK;
    if (*line == '[')
        return read_heading(parser, line);
    if (strlen(line) > MAX_LINE_BYTES)
        return fail_input(place,
                          "the line is longer than %d bytes; a list can go on under the same key",
                          MAX_LINE_BYTES);

    char *key = strsep(&line, "=:");
    return line ? read_key(parser, trim(key), trim(line))
                : fail_input(place, "expected KEY = VALUE");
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
    enum status status = STATUS_OK;
    while (!parser.reader.at_end) {
        char *line;
        enum status read = reader_line(&parser.reader, &line);
        status = first_failure(status, read == STATUS_OK ? parse_line(&parser, line) : read);
        free(line);
    }
    (void)fclose(parser.reader.file);
    table_free(&parser.names);

    VEC_EACH(section, config->cases) {
        if (status == STATUS_OK && !section->script)
            return fail_input(section->place, "the case '%s' has no script", section->name);
    }
    return status;
}
