#include <iostream>
#include <queue>
#include <string>
#include <vector>

int main() {
    int floors, rows, cols;
    std::cin >> floors >> rows >> cols;
    std::string cells;
    for (std::string line; std::cin >> line;) cells += line;

    std::vector<int> steps(cells.size(), -1);
    std::queue<int> queue;
    auto visit = [&](int cell, int count) {
        if (cells[cell] == '#' || steps[cell] >= 0) return;
        steps[cell] = count;
        queue.push(cell);
    };
    for (visit(cells.find('S'), 0); !queue.empty(); queue.pop()) {
        const int cell = queue.front(), next = steps[cell] + 1;
        const int floor = cell / (rows * cols), row = cell / cols % rows, col = cell % cols;
        if (floor > 0) visit(cell - rows * cols, next);
        if (floor + 1 < floors) visit(cell + rows * cols, next);
        if (row > 0) visit(cell - cols, next);
        // The mistake: the last row of a floor does not lie beside the first of the next.
        if (cell + cols < floors * rows * cols) visit(cell + cols, next);
        if (col > 0) visit(cell - 1, next);
        if (col + 1 < cols) visit(cell + 1, next);
    }
    std::cout << steps[cells.find('E')] << '\n';
}
