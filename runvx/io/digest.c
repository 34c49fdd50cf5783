#include "io/digest.h"

#include <stdio.h>

#include "io/stream.h"

struct file_digest digest_of_file(const char *path)
{
    struct file_digest digest;
    if (!path || !MD5File(path, digest.digits))
        *digest.digits = '\0';
    return digest;
}

struct file_digest digest_without_returns(const char *path)
{
    MD5_CTX sum;
    MD5Init(&sum);
    FILE *file = fopen(path, "rbe");
    for (int byte; file && (byte = getc(file)) != EOF;) {
        if (byte != '\r' || stream_peek(file) != '\n')
            MD5Update(&sum, &(uint8_t){byte}, 1);
    }
    if (file)
        (void)fclose(file);
    struct file_digest digest;
    MD5End(&sum, digest.digits);
    return digest;
}
