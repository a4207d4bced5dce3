#include <iostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

int main() {
    int rows, cols, row, col, commands;
    std::cin >> rows >> cols;
    std::vector<std::string> board(rows);
    for (auto& line : board) std::cin >> line;
    std::cin >> row >> col >> commands;

    auto is_open = [&](int r, int c) { return r >= 1 && r <= rows && c >= 1 && c <= cols && board[r - 1][c - 1] == '.'; };
    std::set<std::pair<int, int>> swept{{row, col}};
    while (commands--) {
        char way;
        int steps;
        std::cin >> way >> steps;
        const int down = (way == 'D') - (way == 'U'), right = (way == 'R') - (way == 'L');
        for (; steps > 0 && is_open(row + down, col + right); --steps) {
            row += down;
            col += right;
            swept.insert({row, col});
        }
    }
    std::cout << swept.size() << '\n';
}
