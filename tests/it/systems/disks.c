// Stand-ins for disks as macOS shows them, loaded before the C library. See disks.rs.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REFUSE(call, code) int call() { errno = code; return -1; }

int refuse_link() __asm__("linkat");
int refuse_mode() __asm__("fchmod");
int refuse_owner() __asm__("fchown");
int refuse_sync() __asm__("fsync");

REFUSE(refuse_mode, ENOTSUP)
REFUSE(refuse_owner, ENOTSUP)
#ifdef SYNC_ERROR
REFUSE(refuse_sync, SYNC_ERROR)
#endif
#ifdef FAT
REFUSE(refuse_link, ENOTSUP)
#endif

int open64(const char *path, int flags, ...) {
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        errno = ENOTSUP;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    int file = syscall(SYS_openat, AT_FDCWD, path, flags, flags & O_CREAT ? va_arg(rest, int) : 0);
    va_end(rest);
#ifdef FAT
    // What SQLite does there on opening an empty database.
    const char *ending = strrchr(path, '.');
    if (ending && !strcmp(ending, ".gallery") && (flags & O_RDWR) && lseek(file, 0, SEEK_END) == 0)
        write(file, "S", 1);
#endif
    return file;
}

int open(const char *path, int flags, ...) __attribute__((alias("open64")));
