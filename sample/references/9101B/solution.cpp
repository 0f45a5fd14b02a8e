#include <iostream>
#include <map>

int main() {
    long long count, target, weight;
    std::cin >> count >> target;
    std::map<long long, int> seen;
    for (int crate = 1; crate <= count && std::cin >> weight; crate++) {
        if (seen.count(target - weight)) {
            std::cout << crate << ' ' << seen[target - weight] << '\n';
            return 0;
        }
        seen[weight] = crate;
    }
    std::cout << "-1\n";
}
