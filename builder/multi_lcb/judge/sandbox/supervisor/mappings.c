/* An anonymous shared mapping keeps its pages when the process that filled them exits or unmaps a part of
 * it. They are then in no process's resident size, and only a cgroup counts them. So it counts in full. */
#include "supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_MAPPINGS = 4096 };

/* Kept between samples, so that a mapping that has shrunk keeps its largest size. */
static struct mapping {
    unsigned long inode, bytes;
    bool present;
} mappings[MOST_MAPPINGS];
static int count;

static bool note(unsigned long inode, unsigned long bytes) {
    int index = 0;
    while (index < count && mappings[index].inode != inode) index++;
    if (index == MOST_MAPPINGS) return false;
    if (index == count) mappings[count++] = (struct mapping){.inode = inode};
    mappings[index].bytes = MAX(mappings[index].bytes, bytes);
    return mappings[index].present = true;
}

/* False when there are too many to keep. */
static bool note_process(int id) {
    char path[64], *line = NULL;
    snprintf(path, sizeof path, "/proc/%d/maps", id);
    FILE *maps = fopen(path, "re");
    bool kept = true;
    for (size_t size = 0; maps && kept && getline(&line, &size, maps) > 0;) {
        unsigned long start, end, offset, inode;
        if (strstr(line, " /dev/zero (deleted)\n") &&
            sscanf(line, "%lx-%lx %*s %lx %*s %lu", &start, &end, &offset, &inode) == 4)
            kept = note(inode, offset + end - start);
    }
    if (maps) fclose(maps);
    free(line);
    return kept;
}

int64_t shared_mapping_bytes(void) {
    bool kept = true;
    DIR *processes = opendir("/proc");
    for (int id; (id = next_id(processes));) kept &= note_process(id);

    int64_t total = 0;
    int before = count;
    count = 0;
    for (struct mapping *each = mappings; each < mappings + before; each++) {
        if (!each->present) continue;
        total += each->bytes;
        mappings[count++] = (struct mapping){each->inode, each->bytes, false};
    }
    return kept ? total : INT64_MAX;
}
