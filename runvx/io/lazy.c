#include "io/lazy.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool load(struct lazy_library *library)
{
    void *handle = dlopen(library->soname, RTLD_LAZY);
    void *address = handle;
    for (size_t i = 0; address && library->names[i]; i++) {
        address = dlsym(handle, library->names[i]);
        memcpy((char *)library->functions + i * sizeof address, &address, sizeof address);
    }
    return address;
}

enum status lazy_load(struct lazy_library *library, struct place place, const char *path)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    bool is_loaded = library->is_loaded = library->is_loaded || load(library);
    pthread_mutex_unlock(&mutex);
    return is_loaded ? STATUS_OK
                     : fail_with(place, STATUS_SYSTEM, "'%s' needs the library %s: %s", path,
                                 library->soname, dlerror());
}
