#pragma once

#include <string.h>
#include <sys/stat.h>

/* Makes the missing folders above a file, for this user alone. Opening the file tells of a fault.
 */
static inline void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
}
