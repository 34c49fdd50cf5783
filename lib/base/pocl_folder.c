#include "base/pocl_folder.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/folders.h"

bool pocl_folder_find(char folder[PATH_MAX])
{
    const char *own = getenv(POCL_FOLDER_VARIABLE), *is_kept = getenv("POCL_KERNEL_CACHE");
    const char *xdg = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const char *leaf = !is_kept || *is_kept == '1' ? "kcache" : "uncached";
    bool is_users = own || (xdg && *xdg) || (home && *home);
    if (!is_users)
        (void)snprintf(folder, PATH_MAX, "/tmp/pocl/%s", leaf);
    else if (own)
        (void)snprintf(folder, PATH_MAX, "%s", own);
    else if (xdg && *xdg)
        (void)snprintf(folder, PATH_MAX, "%s/pocl/%s", xdg, leaf);
    else
        (void)snprintf(folder, PATH_MAX, "%s/.cache/pocl/%s", home, leaf);
    return is_users;
}

/* Makes the folder, as PoCL would, and sees whether code could be written there and run. */
static bool is_usable(const char *folder)
{
    char path[PATH_MAX];
    if (!*folder || snprintf(path, sizeof path, "%s/runvx-XXXXXX", folder) >= (int)sizeof path)
        return false;
    make_parents(path);

    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return false;
    struct statvfs system;
    bool is_fit =
        fstatvfs(file, &system) == 0 && !(system.f_flag & ST_NOEXEC) && write(file, "", 1) == 1;
    close(file);
    unlink(path);
    return is_fit;
}

bool pocl_folder_replace(void)
{
    char folder[PATH_MAX];
    if (pocl_folder_find(folder) && is_usable(folder))
        return false;

    /* It runs the code that it finds there, so the folder must be nobody else's. */
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/runvx-pocl-%u",
                   temporary && *temporary ? temporary : "/tmp", geteuid());
    (void)mkdir(folder, S_IRWXU);
    struct stat info;
    return lstat(folder, &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
           !(info.st_mode & (S_IWGRP | S_IWOTH)) && setenv(POCL_FOLDER_VARIABLE, folder, true) == 0;
}
