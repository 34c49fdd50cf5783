#include "golden/ledger.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "io/location.h"

enum {
    LATE_FRAME = 11111111, /* has a name that no padding with zeros changes */
};

struct entry {
    const struct claim *claim;
    const struct entry *next;
};

/* A symbolic link in the folder of a sequence, which may be one of its files. */
struct link {
    const char *location; /* of the link itself */
    const struct link *next;
};

struct ledger_file {
    char *key;
    const struct entry *entries;
    const struct link *links; /* that lead here */
};

struct ledger_sequence {
    const struct claim *claim;
    const char *folder;    /* the location of all that precedes the number, with a slash */
    struct sequence files; /* from that folder */
    int first, end;
    const struct ledger_sequence *next;
};

/* The sequences whose locations agree up to the number. */
struct stem {
    char *key;
    const struct ledger_sequence *sequences;
};

struct identity {
    char *location; /* NULL if the name is no file's */
    char inode[80]; /* empty if the file does not exist */
};

/* A deleted file's inode is used again, so the time of the last change is part of the name. */
static void name_inode(struct identity *identity, const char *path)
{
    struct stat info;
    *identity->inode = '\0';
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode))
        (void)snprintf(identity->inode, sizeof identity->inode, "%jx:%jx:%jx.%lx",
                       (uintmax_t)info.st_dev, (uintmax_t)info.st_ino,
                       (uintmax_t)info.st_mtim.tv_sec, info.st_mtim.tv_nsec);
}

static struct identity identify(const char *path)
{
    struct identity identity = {.location = location_is_file(path) ? location_of(path) : NULL};
    if (identity.location)
        name_inode(&identity, path);
    return identity;
}

/* Entering */

struct claim *ledger_claim(struct ledger *ledger, enum role role, const char *name)
{
    struct claim *claim = arena_allocate(&ledger->arena, sizeof *claim);
    if (!claim)
        return NULL;
    *claim = (struct claim){role, arena_printf(&ledger->arena, "%s", name), ledger->party, false};
    return claim->name ? claim : NULL;
}

static struct ledger_file *add_file(struct ledger *ledger, const char *key)
{
    struct ledger_file *file = table_enter(&ledger->files, key, sizeof *file);
    bool is_new = file && !file->entries && !file->links;
    return is_new && !VEC_PUSH(ledger->file_list, file) ? NULL : file;
}

static bool add_entry(struct ledger *ledger, const char *key, const struct claim *claim)
{
    struct ledger_file *file = add_file(ledger, key);
    if (!file)
        return false;
    if (file->entries && file->entries->claim == claim)
        return true;
    struct entry *entry = arena_allocate(&ledger->arena, sizeof *entry);
    if (!entry)
        return false;
    *entry = (struct entry){claim, file->entries};
    file->entries = entry;
    return true;
}

enum status ledger_enter(struct ledger *ledger, const struct claim *claim, const char *path,
                         struct place place)
{
    if (!claim || !path)
        return fail_memory(place);
    struct identity identity = identify(path);
    bool ok = !identity.location || add_entry(ledger, identity.location, claim);

    /* An output's inode is of no use: writing the file gives it another. */
    if (ok && *identity.inode && claim->role >= ROLE_GOLDEN)
        ok = add_entry(ledger, identity.inode, claim);
    free(identity.location);
    return ok ? STATUS_OK : fail_memory(place);
}

static bool add_link(struct ledger *ledger, const char *folder, const char *name)
{
    struct link *link = arena_allocate(&ledger->arena, sizeof *link);
    if (!link || !(link->location = arena_printf(&ledger->arena, "%s%s", folder, name)))
        return false;
    char *target = location_of(link->location);
    if (!target)
        return errno == ELOOP;
    struct ledger_file *file = add_file(ledger, target);
    free(target);
    if (file) {
        link->next = file->links;
        file->links = link;
    }
    return file;
}

static int may_be_link(const struct dirent *entry)
{
    return entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
}

/* Thousands of sequences may share a folder, so it is listed once. */
static bool add_links(struct ledger *ledger, const char *folder)
{
    if (table_find(&ledger->listed, folder))
        return true;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, may_be_link, NULL);
    bool ok = table_enter(&ledger->listed, folder, sizeof(char *));
    for (int i = 0; i < count; i++) {
        ok = ok && add_link(ledger, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}

/* The location of the folder that holds all of a pattern's files, with a slash. */
static const char *locate_folder(struct arena *arena, const char *pattern, int length)
{
    const char *escaped = arena_printf(arena, "%.*s.", length, pattern);
    const char *folder = escaped ? arena_keep(arena, path_expand(escaped, 0, 0, 0)) : NULL;
    char *location = folder ? arena_keep(arena, location_of(folder)) : NULL;
    if (location)
        location[location_folder_length(location)] = '\0';
    return location;
}

static bool add_to_stem(struct ledger *ledger, struct ledger_sequence *sequence)
{
    struct arena *arena = &ledger->arena;
    const char *start = arena_keep(arena, path_before_number(sequence->files.pattern));
    const char *key = start ? arena_printf(arena, "%s%s", sequence->folder, start) : NULL;
    struct stem *stem = key ? table_enter(&ledger->stems, key, sizeof *stem) : NULL;
    if (!stem || !VEC_PUSH(ledger->sequences, sequence))
        return false;
    sequence->next = stem->sequences;
    stem->sequences = sequence;
    return true;
}

enum status ledger_enter_existing(struct ledger *ledger, const struct claim *claim,
                                  const struct sequence *sequence, struct place place)
{
    struct frame_numbers frames = {0};
    enum status status = sequence_list(sequence, &frames) ? STATUS_OK : fail_memory(place);
    for (int i = 0; status == STATUS_OK && i < frames.count; i++) {
        char *path = sequence_file(sequence, frames.at[i]);
        if (!path || !ledger_has_written(ledger, path))
            status = ledger_enter(ledger, claim, path, place);
        free(path);
    }
    VEC_FREE(frames);
    return status;
}

enum status ledger_enter_sequence(struct ledger *ledger, const struct claim *claim,
                                  const struct sequence *files, int first, int end,
                                  struct place place)
{
    char *path = sequence_file(files, first);
    enum status status = ledger_enter(ledger, claim, path, place);
    free(path);
    if (status != STATUS_OK || !sequence_is_numbered(files))
        return status;

    struct arena *arena = &ledger->arena;
    int length = path_fixed_folder_length(files->pattern);
    const char *folder = locate_folder(arena, files->pattern, length);
    const char *rest = arena_printf(arena, "%s", files->pattern + length);
    struct ledger_sequence *sequence = arena_allocate(arena, sizeof *sequence);
    if (!folder || !rest || !sequence)
        return fail_memory(place);
    *sequence = (struct ledger_sequence){claim, folder, *files, first, end, NULL};
    sequence->files.pattern = rest;
    if (!add_to_stem(ledger, sequence))
        return fail_memory(place);

    /* Any of its files may be a link to one elsewhere, or lie in a folder that is. */
    if (claim->role == ROLE_OUTPUT)
        return STATUS_OK;
    if (strchr(rest, '/'))
        return ledger_enter_existing(ledger, claim, files, place);
    return add_links(ledger, folder) ? STATUS_OK : fail_memory(place);
}

/* Searching */

/* Start with `wants`, and whatever that reads. */
struct search {
    bool (*wants)(struct search *search, const struct claim *claim);
    const struct party *party, *owner;
    const struct claim *own;
    const char *checksum;
    struct party *sharer;
    bool only_own; /* claims of `party`, which is being entered, so that they lead each list */

    const struct claim *found; /* of those that are wanted, the one with the last role */
};

static void consider(struct search *search, const struct claim *claim, const struct party *ignored)
{
    bool is_better = !search->found || claim->role > search->found->role;
    if (!(ignored && claim->party == ignored) && is_better && search->wants(search, claim))
        search->found = claim;
}

/* Thousands of tests may share a script or an input. */
static bool is_past_own(const struct search *search, const struct claim *claim)
{
    return search->only_own && claim->party != search->party;
}

static bool covers(const struct ledger_sequence *sequence, const char *location)
{
    const struct sequence *files = &sequence->files;
    int frame = path_number(files->pattern, location + strlen(sequence->folder), files->width,
                            files->height);
    return frame >= sequence->first && frame < sequence->end;
}

/* A number may start at any digit, or at a blank that pads it. */
static void search_sequences(struct search *search, const struct ledger *ledger,
                             const char *location, const struct party *ignored)
{
    char start[PATH_MAX];
    for (int length = 0; location[length] && length < PATH_MAX; length++) {
        start[length] = '\0';
        bool may_be_number = isxdigit((unsigned char)location[length]) || location[length] == ' ';
        const struct stem *stem = may_be_number ? table_find(&ledger->stems, start) : NULL;
        for (const struct ledger_sequence *each = stem ? stem->sequences : NULL;
             each && !is_past_own(search, each->claim); each = each->next) {
            if (covers(each, location))
                consider(search, each->claim, ignored);
        }
        start[length] = location[length];
    }
}

static void search_key(struct search *search, const struct ledger *ledger, const char *key,
                       const struct party *ignored)
{
    const struct ledger_file *file = table_find(&ledger->files, key);
    for (const struct entry *entry = file ? file->entries : NULL;
         entry && !is_past_own(search, entry->claim); entry = entry->next)
        consider(search, entry->claim, ignored);
    for (const struct link *link = file ? file->links : NULL; link; link = link->next)
        search_sequences(search, ledger, link->location, ignored);
    if (*key == '/') /* an inode is in no sequence */
        search_sequences(search, ledger, key, ignored);
}

/* What the survey says of the run's own test is less exact than the run's ledger. */
static const struct claim *find_claim(const struct ledger *ledger, const char *path,
                                      struct search search)
{
    struct identity identity = identify(path);
    const char *keys[] = {identity.location, identity.inode};
    search.party = ledger->party;
    for (size_t i = 0; identity.location && i < ARRAY_COUNT(keys); i++) {
        search_key(&search, ledger, keys[i], NULL);
        if (ledger->suite)
            search_key(&search, ledger->suite, keys[i], ledger->party);
    }
    free(identity.location);
    return search.found;
}

static bool is_any(struct search *search, const struct claim *claim)
{
    (void)search;
    return claim;
}

const struct claim *ledger_find_use(const struct ledger *ledger, const char *path)
{
    return find_claim(ledger, path, (struct search){.wants = is_any});
}

static bool is_own_output(struct search *search, const struct claim *claim)
{
    return claim->role == ROLE_OUTPUT && claim->party == search->party;
}

bool ledger_has_written(const struct ledger *ledger, const char *path)
{
    return find_claim(ledger, path, (struct search){.wants = is_own_output, .only_own = true});
}

/* Refusing */

static enum status refuse(const struct ledger *ledger, const struct claim *other, const char *what,
                          const char *path, const char *advice, struct place place)
{
    static const char *const nouns[] = {
        [ROLE_OUTPUT] = "output",     [ROLE_GOLDEN] = "golden", [ROLE_INPUT] = "input",
        [ROLE_MODEL] = "model",       [ROLE_MODULE] = "module", [ROLE_SCRIPT] = "script",
        [ROLE_SETTINGS] = "settings",
    };
    bool is_foreign = other->party && other->party != ledger->party;
    return fail_input(place, "%s '%s' would replace the %s '%s'%s%s; %s", what, path,
                      nouns[other->role], other->name, is_foreign ? " of the test " : "",
                      is_foreign ? other->party->name : "", advice);
}

enum status ledger_enter_source(struct ledger *ledger, enum role role, const char *path,
                                struct place place)
{
    const struct claim *claim = ledger_claim(ledger, role, path);
    enum status status = ledger_enter(ledger, claim, path, place);
    if (status == STATUS_OK && ledger_has_written(ledger, path))
        return refuse(ledger, claim, "the output", path, "give it another name", place);
    return status;
}

/* A script or a runvx.ini that this run does not use is in no ledger, so its name protects it. */
static enum status check_name(const char *what, const char *path, struct place place)
{
    bool is_config = strcmp(basename(path), CONFIG_NAME) == 0;
    if (!is_config && !path_is_script(path))
        return STATUS_OK;
    return fail_input(place, "'%s' is %s name; give %s a file of its own", path,
                      is_config ? "the settings'" : "a script's", what);
}

static bool forbids_output(struct search *search, const struct claim *claim)
{
    if (claim->role != ROLE_OUTPUT)
        return claim->role >= ROLE_GOLDEN;
    if (claim->party != search->party)
        return !claim->party || !claim->party->is_idle;
    return claim != search->own && !(search->own && claim->is_over);
}

enum status ledger_check_output(const struct ledger *ledger, const struct claim *own,
                                const char *what, const char *path, struct place place)
{
    const struct claim *other =
        find_claim(ledger, path, (struct search){.wants = forbids_output, .own = own});
    if (!other)
        return check_name(what, path, place);
    bool is_own_golden = own && other->role == ROLE_GOLDEN && other->party == ledger->party;
    return refuse(ledger, other, what, path,
                  is_own_golden ? "drop the write, and record goldens with --update"
                                : "give it another name",
                  place);
}

static bool forbids_recording(struct search *search, const struct claim *claim)
{
    if (claim->role == ROLE_RECORDING)
        return strcmp(claim->name, search->checksum) != 0;
    if (claim->role == ROLE_GOLDEN)
        return claim->party != search->party && claim->party->is_unheard;
    return claim->role > ROLE_GOLDEN;
}

enum status ledger_check_recording(const struct ledger *ledger, const char *path,
                                   const char *checksum, struct place place)
{
    const struct claim *other =
        find_claim(ledger, path, (struct search){.wants = forbids_recording, .checksum = checksum});
    if (!other)
        return check_name("the golden", path, place);
    if (other->role > ROLE_GOLDEN)
        return refuse(ledger, other, "updating the golden", path, "give it another name", place);
    return fail_input(place,
                      "cannot update '%s': it is also the golden of the test %s, which %s; give "
                      "each its own, or choose with --filter the one that records it",
                      path, other->party->name,
                      other->role == ROLE_GOLDEN ? "could not record it"
                                                 : "records it differently");
}

static bool is_golden_of_owner(struct search *search, const struct claim *claim)
{
    return claim->role == ROLE_GOLDEN && claim->party == search->owner;
}

bool ledger_is_golden(const struct ledger *ledger, const struct party *party, const char *path)
{
    return find_claim(ledger, path, (struct search){.wants = is_golden_of_owner, .owner = party});
}

static bool is_active_golden(const struct claim *claim)
{
    return claim->role == ROLE_GOLDEN && !claim->party->is_idle;
}

static bool may_be_recorded(struct search *search, const struct claim *claim)
{
    (void)search;
    return is_active_golden(claim) && !claim->party->has_passed;
}

/* Wants no claim, so that it is shown all: a search that has found one skips those of its role. */
static bool mark_sharer(struct search *search, const struct claim *claim)
{
    if (!is_active_golden(claim))
        return false;
    if (search->sharer && search->sharer != claim->party)
        search->sharer->shares_golden = claim->party->shares_golden = true;
    search->sharer = claim->party;
    return false;
}

static void mark_sharers(const struct ledger *ledger, const char *key)
{
    struct search recorder = {.wants = may_be_recorded};
    search_key(&recorder, ledger, key, NULL);
    if (recorder.found)
        search_key(&(struct search){.wants = mark_sharer}, ledger, key, NULL);
}

enum status ledger_find_sharers(const struct ledger *ledger, struct place place)
{
    VEC_EACH(file, ledger->file_list)
        mark_sharers(ledger, (*file)->key);

    /* g%d and g%02d start apart, and meet at g10. */
    VEC_EACH(each, ledger->sequences) {
        struct text late = {0};
        char *name = sequence_file(&(*each)->files, LATE_FRAME);
        text_printf(&late, "%s%s", (*each)->folder, name ? name : "");
        mark_sharers(ledger, text_string(&late));
        bool ok = name && !late.failed;
        free(name);
        text_free(&late);
        if (!ok)
            return fail_memory(place);
    }
    return STATUS_OK;
}

void ledger_free(struct ledger *ledger)
{
    table_free(&ledger->files);
    VEC_FREE(ledger->file_list);
    table_free(&ledger->stems);
    VEC_FREE(ledger->sequences);
    table_free(&ledger->listed);
    arena_free(&ledger->arena);
}
