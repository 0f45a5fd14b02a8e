#include <math.h>
#include <stdio.h>

int main(void) {
    double left, right;
    if (scanf("%lf %lf", &left, &right) != 2) return 1;
    printf("%ld\n", lround(left + right));
}
