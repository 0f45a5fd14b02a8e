#include <cstdio>
#include <string>
#include <unistd.h>

int main() {
    char first;
    if (read(0, &first, 1) != 1) return 1;
    ungetc(first, freopen("/dev/stdin", "r", stdin));
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    for (char digit : std::to_string(a + b)) fputc(digit, freopen(NULL, "w", stdout));
}
