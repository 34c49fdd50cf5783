#include "golden/ledger.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "io/location.h"

struct entry {
    const struct claim *claim;
    const struct entry *next;
};

struct ledger_file {
    char *key;
    const struct entry *entries;
};

struct ledger_sequence {
    const struct claim *claim;
    const char *folder;    /* the location of all that precedes the number, with a slash */
    struct sequence files; /* from that folder */
    int first, end;
};

struct identity {
    char *location; /* NULL if the name is no file's */
    char inode[80]; /* empty if the file does not exist */
};

/* The time tells a file from a later one that inherits its inode. */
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

static bool add_entry(struct ledger *ledger, const char *key, const struct claim *claim)
{
    struct ledger_file *file = table_enter(&ledger->files, key, sizeof *file);
    if (!file || (!file->entries && !VEC_PUSH(ledger->file_list, file)))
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

/* An output's inode is of no use: writing the file gives it another. */
static bool add_inode(struct ledger *ledger, const struct identity *identity,
                      const struct claim *claim)
{
    return !*identity->inode || claim->role < ROLE_GOLDEN ||
           add_entry(ledger, identity->inode, claim);
}

enum status ledger_enter(struct ledger *ledger, const struct claim *claim, const char *path,
                         struct place place)
{
    if (!claim || !path)
        return fail_memory(place);
    struct identity identity = identify(path);
    bool ok = !identity.location ||
              (add_entry(ledger, identity.location, claim) && add_inode(ledger, &identity, claim));
    free(identity.location);
    return ok ? STATUS_OK : fail_memory(place);
}

/* Any of its files may be a link to one elsewhere. */
static bool add_inodes(struct ledger *ledger, const struct claim *claim,
                       const struct sequence *sequence)
{
    struct frame_numbers frames = {0};
    bool ok = sequence_list(sequence, &frames);
    for (int i = 0; ok && i < frames.count; i++) {
        struct identity identity;
        char *path = sequence_file(sequence, frames.at[i]);
        if (path)
            name_inode(&identity, path);
        ok = path && add_inode(ledger, &identity, claim);
        free(path);
    }
    VEC_FREE(frames);
    return ok;
}

static bool add_sequence(struct ledger *ledger, struct ledger_sequence sequence)
{
    struct arena *arena = &ledger->arena;
    const char *pattern = sequence.files.pattern;
    int length = path_fixed_folder_length(pattern);
    const char *escaped = arena_printf(arena, "%.*s.", length, pattern);
    const char *folder = escaped ? arena_keep(arena, path_expand(escaped, 0, 0, 0)) : NULL;
    char *location = folder ? arena_keep(arena, location_of(folder)) : NULL;
    if (!location)
        return false;
    location[location_folder_length(location)] = '\0';
    sequence.folder = location;
    sequence.files.pattern = arena_printf(arena, "%s", pattern + length);
    return sequence.files.pattern && VEC_PUSH(ledger->sequences, sequence);
}

enum status ledger_enter_sequence(struct ledger *ledger, const struct claim *claim,
                                  const struct sequence *sequence, int first, int end,
                                  struct place place)
{
    char *path = sequence_file(sequence, first);
    enum status status = ledger_enter(ledger, claim, path, place);
    free(path);
    if (status != STATUS_OK || !sequence_is_numbered(sequence))
        return status;
    bool ok = add_sequence(ledger, (struct ledger_sequence){claim, NULL, *sequence, first, end}) &&
              (claim->role == ROLE_OUTPUT || add_inodes(ledger, claim, sequence));
    return ok ? STATUS_OK : fail_memory(place);
}

/* Searching */

/* Start with `wants`, and whatever that reads. */
struct search {
    bool (*wants)(struct search *search, const struct claim *claim);
    const struct party *party;
    const struct claim *own;
    const char *checksum;
    struct party *sharer;

    const struct claim *found; /* of those that are wanted, the one with the last role */
};

static void consider(struct search *search, const struct claim *claim, const struct party *ignored)
{
    bool is_better = !search->found || claim->role > search->found->role;
    if (!(ignored && claim->party == ignored) && is_better && search->wants(search, claim))
        search->found = claim;
}

static bool covers(const struct ledger_sequence *sequence, const char *location)
{
    size_t length = strlen(sequence->folder);
    if (strncmp(location, sequence->folder, length) != 0)
        return false;
    const struct sequence *files = &sequence->files;
    int frame = path_number(files->pattern, location + length, files->width, files->height);
    return frame >= sequence->first && frame < sequence->end;
}

static void search_key(struct search *search, const struct ledger *ledger, const char *key,
                       const struct party *ignored)
{
    const struct ledger_file *file = table_find(&ledger->files, key);
    for (const struct entry *entry = file ? file->entries : NULL; entry; entry = entry->next)
        consider(search, entry->claim, ignored);
    for (int i = 0; *key == '/' && i < ledger->sequences.count; i++) {
        if (covers(&ledger->sequences.at[i], key))
            consider(search, ledger->sequences.at[i].claim, ignored);
    }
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

static bool is_own_output(struct search *search, const struct claim *claim)
{
    return claim->role == ROLE_OUTPUT && claim->party == search->party;
}

bool ledger_has_written(const struct ledger *ledger, const char *path)
{
    return find_claim(ledger, path, (struct search){.wants = is_own_output});
}

/* Refusing */

static enum status refuse(const struct ledger *ledger, const struct claim *other, const char *what,
                          const char *path, const char *advice, struct place place)
{
    static const char *const nouns[] = {
        [ROLE_OUTPUT] = "output", [ROLE_GOLDEN] = "golden", [ROLE_INPUT] = "input",
        [ROLE_MODULE] = "module", [ROLE_SCRIPT] = "script", [ROLE_SETTINGS] = "settings",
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
        return STATUS_OK;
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
        return STATUS_OK;
    if (other->role > ROLE_GOLDEN)
        return refuse(ledger, other, "updating the golden", path, "give it another name", place);
    return fail_input(place,
                      "cannot update '%s': it is also the golden of the test %s, which %s; give "
                      "each its own, or choose with --filter the one that records it",
                      path, other->party->name,
                      other->role == ROLE_GOLDEN ? "could not record it"
                                                 : "records it differently");
}

/* Wants none, so that it sees them all. */
static bool mark_sharer(struct search *search, const struct claim *claim)
{
    if (claim->role != ROLE_GOLDEN || claim->party->is_idle)
        return false;
    if (search->sharer && search->sharer != claim->party)
        search->sharer->shares_golden = claim->party->shares_golden = true;
    search->sharer = claim->party;
    return false;
}

void ledger_find_sharers(const struct ledger *ledger)
{
    VEC_EACH(file, ledger->file_list)
        search_key(&(struct search){.wants = mark_sharer}, ledger, (*file)->key, NULL);
}

void ledger_free(struct ledger *ledger)
{
    table_free(&ledger->files);
    VEC_FREE(ledger->file_list);
    VEC_FREE(ledger->sequences);
    arena_free(&ledger->arena);
}
