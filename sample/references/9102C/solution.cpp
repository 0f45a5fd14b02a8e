#include <iostream>
#include <cmath>

int main() {
    int count;
    double x, y, length = 0;
    std::cin >> count >> x >> y;
    for (double next_x, next_y; --count && std::cin >> next_x >> next_y; x = next_x, y = next_y)
        length += std::hypot(next_x - x, next_y - y);
    std::cout.precision(7);
    std::cout << std::fixed << length << '\n';
}
