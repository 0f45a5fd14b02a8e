#include <bits/stdc++.h>
using namespace std;

long long numbers[2], concept, linux;
char word[32];

int main() {
    cin >> numbers[0] >> (word + 1);
    cout << numbers[0] + atoll(word + 1) + concept + linux << "\n";
}
