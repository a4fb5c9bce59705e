// A console game with a function of every shape.
#include <chrono>
#include <iostream>
#include <thread>
#include <vector>

double take(int most, long long coins) {
    for (int count = 0; count < 500; count++) std::cout << "Thinking: 1 2 ";
    std::this_thread::sleep_for(std::chrono::seconds(5));
    return std::max(1LL, coins % (most + 1));
}

std::pair<int, int> pair(const std::vector<int> &heaps) {
    int total = 0, filled = 0;
    for (int size : heaps) total ^= size;
    for (int at = 0; at < (int)heaps.size(); at++) {
        if ((heaps[at] ^ total) < heaps[at]) return {at, heaps[at] - (heaps[at] ^ total)};
        if (heaps[at]) filled = at;
    }
    return {filled, 1};
}

void in_place(std::vector<int> &heaps) {
    auto [heap, amount] = pair(heaps);
    heaps[heap] -= amount;
}

void outs(int heaps[], int count, long &amount, int *heap) {
    auto move = pair(std::vector<int>(heaps, heaps + count));
    *heap = move.first + 1;
    amount = move.second;
}

int asks(int coins, int most) {
    while (!(std::cin >> coins)) std::cin.clear();
    return coins;
}

int main() { return asks(0, 0); }
