#include "supervisor.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

/* Each is a tmpfs of its own, so a program can neither remove nor replace one. */
static const char *const FOLDERS[] = {"/box", "/io", "/tmp", "/dev/shm", NULL};
enum { OPEN_FOLDERS = 16, BYTES_AN_INODE = 1024 };

/* The supervisor's working folder is /box. */
int create_box_file(char *path) {
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0755);
        *slash = '/';
    }
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0755);
    if (file < 0) fail(path);
    return file;
}

/* A regular file, as on contest judges: programs may stat, seek or map their input. */
struct stream create_stream(const char *name) {
    char path[32];
    snprintf(path, sizeof path, "/io/%s", name);
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (file < 0) fail(path);
    return (struct stream){.file = file, .program_end = file, .our_end = -1};
}

size_t file_size(int file) {
    struct stat info;
    if (fstat(file, &info)) fail("fstat");
    return (size_t)info.st_size;
}

void forget_access(int file) { futimens(file, (struct timespec[]){{0, 0}, {0, UTIME_OMIT}}); }

bool was_accessed(int file) {
    struct stat info;
    if (fstat(file, &info)) fail("fstat");
    return info.st_atime != 0;
}

static int send_entry(const char *path, const struct stat *info, int, struct FTW *) {
    int file = S_ISREG(info->st_mode) ? open(path, O_RDONLY | O_NOFOLLOW) : -1;
    if (file >= 0) {
        send_text("file", path + strlen("/box/"));
        send_file("content", file, 0, file_size(file));
        close(file);
    }
    return 0;
}

void send_box_files(void) { nftw("/box", send_entry, OPEN_FOLDERS, FTW_PHYS); }

int64_t scratch_bytes(void) {
    int64_t total = 0;
    struct statfs disk;
    for (const char *const *folder = FOLDERS; *folder; folder++)
        if (statfs(*folder, &disk) == 0)
            total += (disk.f_blocks - disk.f_bfree) * disk.f_bsize + (disk.f_files - disk.f_ffree) * BYTES_AN_INODE;
    return total;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *place) {
    if (place->level == 0) return 0;
    return place->level > 64 ? -1 : remove(path);
}

/* False when something stays, such as a folder nested too deep: the container is then not used again. */
bool empty_folder(const char *folder) {
    if (nftw(folder, remove_entry, OPEN_FOLDERS, FTW_PHYS | FTW_DEPTH)) return false;
    utimensat(AT_FDCWD, folder, NULL, 0);
    return true;
}

bool empty_scratch(void) {
    for (const char *const *folder = FOLDERS; *folder; folder++)
        if (!empty_folder(*folder)) return false;
    return true;
}
