#include <iostream>
#include <string>
#include <vector>

int main() {
    int rows, cols, row, col, commands;
    std::cin >> rows >> cols;
    std::vector<std::string> board(rows);
    for (auto& line : board) std::cin >> line;
    std::cin >> row >> col >> commands;

    auto is_open = [&](int r, int c) { return r >= 1 && r <= rows && c >= 1 && c <= cols && board[r - 1][c - 1] == '.'; };
    int swept = 1;
    while (commands--) {
        char way;
        int steps;
        std::cin >> way >> steps;
        const int down = (way == 'D') - (way == 'U'), right = (way == 'R') - (way == 'L');
        for (; steps > 0 && is_open(row + down, col + right); --steps) {
            row += down;
            col += right;
            // The mistake: it may have stood here before.
            ++swept;
        }
    }
    std::cout << swept << '\n';
}
