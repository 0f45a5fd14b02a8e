#include <stdio.h>

int main(void) {
    double total = 0, last = 0, number;
    int count = -1;
    /* The last number is the scale. */
    for (; scanf("%lf", &number) == 1; count++) {
        total += last;
        last = number;
    }
    printf("%.9f\n", total / count * last);
}
