// Preloaded, it fills the disk: once a process has written ROOM bytes under FULL_DIR, its writes
// there fail. A small file system would be simpler, but not every user may mount one.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_full(int fd, size_t count) {
    static _Atomic size_t written;
    char link[32], path[4096] = "";
    const char *dir = getenv("FULL_DIR");
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (!dir || readlink(link, path, sizeof path - 1) < 0 || strncmp(path, dir, strlen(dir))) return 0;
    if ((written += count) <= (size_t)atol(getenv("ROOM"))) return 0;
    errno = ENOSPC;
    return 1;
}

ssize_t write(int fd, const void *data, size_t count) {
    return is_full(fd, count) ? -1 : syscall(SYS_write, fd, data, count);
}

ssize_t pwrite64(int fd, const void *data, size_t count, off64_t at) {
    return is_full(fd, count) ? -1 : syscall(SYS_pwrite64, fd, data, count, at);
}
