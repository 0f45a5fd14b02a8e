#include <iostream>
#include <type_traits>

int main() {
    long long a, b;
    std::cin >> a >> b;
    if (std::is_integral_v<__int128>) std::cout << a + b << "\n";
}
