#include <math.h>
#include <stdio.h>

long long y0, y1;

int getline(void) { return scanf("%lld %lld", &y0, &y1); }

int main(void) {
    getline();
    printf("%lld\n", y0 + y1);
}
