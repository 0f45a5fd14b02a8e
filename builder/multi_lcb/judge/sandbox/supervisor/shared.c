/* Carries what /tmp holds between the containers of a suite and of its program, an entry at a time.
 * A suite's threads may change /tmp meanwhile, so an entry that is not as expected is passed over. */
#include "supervisor.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST = 60, BYTES_AN_ENTRY = 4096 };

bool is_shared(int node, struct stat *info) {
    struct stat root;
    if (fstat(node, info) || stat(SHARED_FOLDER, &root)) return false;
    return info->st_dev == root.st_dev && info->st_ino != root.st_ino;
}

const char *path_of(int node) {
    static char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", node);
    return path;
}

static int open_node(const char *path) { return open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC); }

/* In place, so that a suite that holds the file open sees what the program wrote. */
static void fill_file(int node, size_t length) {
    struct stat info;
    set_mode(node, 0600);
    bool regular = is_shared(node, &info) && S_ISREG(info.st_mode);
    int file = regular ? open(path_of(node), O_WRONLY | O_TRUNC | O_CLOEXEC) : -1;
    if (file < 0) return free(read_text(length));
    read_into_file(file, length);
    close(file);
}

void read_shared_entry(size_t length) {
    char tag[16], *header = read_text(length);
    struct timespec times[2];
    mode_t mode;
    int path_start;
    if (sscanf(header, "%u %ld %ld %ld %ld %n", &mode, &times[0].tv_sec, &times[0].tv_nsec, &times[1].tv_sec,
               &times[1].tv_nsec, &path_start) != 5)
        fail("unreadable entry");
    const char *path = header + path_start;
    if (!read_header(tag, &length)) _exit(0);

    char *target = S_ISREG(mode) ? NULL : read_text(length);
    if (S_ISDIR(mode)) mkdir(path, 0700);
    else if (S_ISREG(mode)) mknod(path, S_IFREG | 0600, 0);
    else if (symlink(target, path)) {}

    struct stat info;
    int node = open_node(path);
    if (S_ISREG(mode)) fill_file(node, length);
    set_mode(node, mode);
    if (is_shared(node, &info)) utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW);
    close(node);
    free(target);
    free(header);
}

void remove_shared_entry(size_t length) {
    char *path = read_text(length);
    remove(path);
    free(path);
}

static void send_entry(const char *path, int node, const struct stat *info) {
    char text[PATH_MAX + 128];
    snprintf(text, sizeof text, "%u %ld %ld %ld %ld %s", info->st_mode, info->st_atim.tv_sec, info->st_atim.tv_nsec,
             info->st_mtim.tv_sec, info->st_mtim.tv_nsec, path);
    send_text("entry", text);
    int file = S_ISREG(info->st_mode) ? open(path_of(node), O_RDONLY | O_NOATIME | O_CLOEXEC) : -1;
    if (file >= 0) {
        send_file("content", file, 0, info->st_size);
        close(file);
        return;
    }
    ssize_t length = readlinkat(node, "", text, PATH_MAX);
    text[length > 0 ? length : 0] = '\0';
    send_text("content", text);
}

/* Made again in this order, a folder is listed in the same order in both containers. */
static int oldest_first(const struct dirent **one, const struct dirent **other) {
    return ((*one)->d_ino > (*other)->d_ino) - ((*one)->d_ino < (*other)->d_ino);
}

static int is_child(const struct dirent *entry) { return strcmp(entry->d_name, ".") && strcmp(entry->d_name, ".."); }

static void send_children(const char *folder, int depth, int64_t *room);

static void send_tree(const char *path, int depth, int64_t *room) {
    struct stat info;
    int node = open_node(path);
    if (is_shared(node, &info) && (S_ISREG(info.st_mode) || S_ISDIR(info.st_mode) || S_ISLNK(info.st_mode))) {
        int64_t size = S_ISREG(info.st_mode) ? info.st_size : 0;
        *room = size > *room ? -1 : *room - size - BYTES_AN_ENTRY;
        mode_t needed = S_ISDIR(info.st_mode) ? S_IRUSR | S_IXUSR : S_IRUSR;
        bool closed = (info.st_mode & needed) != needed;
        if (closed) set_mode(node, info.st_mode | needed);
        if (*room >= 0) send_entry(path, node, &info);
        if (S_ISDIR(info.st_mode)) send_children(path, depth + 1, room);
        if (closed) set_mode(node, info.st_mode);
    }
    close(node);
}

static void send_children(const char *folder, int depth, int64_t *room) {
    struct dirent **children = NULL;
    int count = scandir(folder, &children, is_child, oldest_first);
    for (int index = 0; index < count; index++) {
        char path[PATH_MAX];
        int length = snprintf(path, sizeof path, "%s/%s", folder, children[index]->d_name);
        if (length >= PATH_MAX || depth > DEEPEST) *room = -1;
        if (*room >= 0) send_tree(path, depth, room);
        free(children[index]);
    }
    free(children);
}

void send_shared_entries(int64_t room) {
    send_children(SHARED_FOLDER, 1, &room);
    if (room >= 0) send_text("shared", "");
}
