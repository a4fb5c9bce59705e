// Plays Nim perfectly, and prompts.
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

int main() {
    std::string line;
    while (std::cout << "Heaps: ", std::getline(std::cin, line)) {
        std::istringstream words(line);
        std::vector<int> heaps;
        int total = 0, from = 0, take = 1;
        for (int heap; words >> heap; total ^= heap) heaps.push_back(heap);
        for (int i = 0; i < int(heaps.size()); i++) {
            if (total == 0 && heaps[i] > 0) from = i;
            if ((heaps[i] ^ total) < heaps[i]) from = i, take = heaps[i] - (heaps[i] ^ total);
        }
        std::cout << from + 1 << ' ' << take << '\n';
    }
}
