#include "base/pocl_folder.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Makes the folder, as PoCL would, and sees whether code could be written there and run. */
static bool is_usable(const char *folder)
{
    char path[PATH_MAX];
    if (!*folder || snprintf(path, sizeof path, "%s/runvx-XXXXXX", folder) >= (int)sizeof path)
        return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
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
    const char *own = getenv(POCL_FOLDER_VARIABLE);
    const char *xdg = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char folder[PATH_MAX] = "";
    if (xdg && *xdg)
        (void)snprintf(folder, sizeof folder, "%s/pocl/kcache", xdg);
    else if (home && *home)
        (void)snprintf(folder, sizeof folder, "%s/.cache/pocl/kcache", home);
    if (is_usable(own ? own : folder))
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
