#include <iostream>

int main() {
    int cases, count;
    for (std::cin >> cases; cases-- && std::cin >> count;) {
        int longest = 0, rise = 0;
        for (int before = 0, now; count-- && std::cin >> now; before = now) {
            rise = now > before ? rise + 1 : 1;
            if (rise > longest) longest = rise;
        }
        std::cout << longest << '\n';
    }
}
