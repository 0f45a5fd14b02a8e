#include <stdlib.h>
#include <string.h>

char *volatile kept;

int main(void) {
    for (;;) kept = memset(malloc(1 << 24), 1, 1 << 24);
}
