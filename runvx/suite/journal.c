#include "suite/journal.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

/* Written in one call, so that those of several workers do not mix. The location follows it. */
struct note {
    int member;
    int location_size;
    char checksum[40];
};

int journal_create(void)
{
    int descriptor = memfd_create("journal", MFD_CLOEXEC);
    if (descriptor < 0 || fcntl(descriptor, F_SETFL, O_APPEND) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

void journal_note(void *context, const char *location, const char *checksum)
{
    struct journal *journal = context;
    struct note note = {journal->member, (int)strlen(location) + 1, ""};
    (void)snprintf(note.checksum, sizeof note.checksum, "%s", checksum);
    struct iovec parts[] = {{&note, sizeof note}, {(char *)location, note.location_size}};
    journal->has_failed |=
        writev(journal->descriptor, parts, 2) != (ssize_t)sizeof note + note.location_size;
}

static enum status fail_reading(struct place place)
{
    return fail_with(place, STATUS_SYSTEM, "cannot read what the tests would record");
}

static enum status enter_note(struct survey *survey, const struct note *note, FILE *file,
                              struct place place)
{
    struct ledger *ledger = &survey->ledger;
    char *location = arena_allocate(&ledger->arena, note->location_size);
    if (!location)
        return fail_memory(place);
    if (fread(location, note->location_size, 1, file) != 1)
        return fail_reading(place);
    ledger->party = &survey->members[note->member].party;
    enum status status =
        ledger_enter(ledger, ledger_claim(ledger, ROLE_RECORDING, note->checksum), location, place);
    ledger->party = NULL;
    return status;
}

enum status journal_close(int descriptor, struct survey *survey, struct place place)
{
    FILE *file = fdopen(descriptor, "rb");
    if (!file) {
        close(descriptor);
        return fail_memory(place);
    }
    enum status status = fseek(file, 0, SEEK_SET) == 0 ? STATUS_OK : fail_reading(place);
    for (struct note note; status == STATUS_OK && fread(&note, sizeof note, 1, file) == 1;)
        status = enter_note(survey, &note, file, place);
    (void)fclose(file);
    return status;
}
