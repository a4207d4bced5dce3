// A solution to the heist with one common mistake, to try `gridsolve stress` on.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int solve() {
    int height, width;
    cin >> height >> width;
    // A ring of floor around the building is the outside.
    vector<string> map(height + 2, string(width + 2, '.'));
    for (int row = 1; row <= height; row++) {
        string cells;
        cin >> cells;
        map[row].replace(1, width, cells);
    }
    string keys;
    cin >> keys;

    int documents = 0;
    queue<pair<int, int>> todo;
    todo.push({0, 0});
    while (!todo.empty()) {
        auto [row, col] = todo.front();
        todo.pop();
        if (row < 0 || row > height + 1 || col < 0 || col > width + 1) continue;
        char cell = map[row][col];
        if (cell == '*') continue;
        map[row][col] = '*';
        // The mistake: he never comes back to this door when he finds its key.
        if (isupper(cell) && keys.find(char(tolower(cell))) == string::npos) continue;
        if (islower(cell)) keys += cell;
        if (cell == '$') documents++;
        todo.push({row - 1, col});
        todo.push({row + 1, col});
        todo.push({row, col - 1});
        todo.push({row, col + 1});
    }
    return documents;
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) cout << solve() << '\n';
}
