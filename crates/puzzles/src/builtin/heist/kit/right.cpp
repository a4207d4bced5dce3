// One search from a ring of floor around the building. A locked door waits for its key.
#include <iostream>
#include <string>
#include <vector>

static int documents(const std::string& plan, int width, const std::string& held) {
    std::vector<bool> has_key(26), is_seen(plan.size());
    for (char key : held) {
        if (key != '0') has_key[key - 'a'] = true;
    }
    std::vector<int> waiting[26], stack{0};
    is_seen[0] = true;
    int taken = 0;
    while (!stack.empty()) {
        const int cell = stack.back();
        const char symbol = plan[cell];
        stack.pop_back();
        if ('A' <= symbol && symbol <= 'Z' && !has_key[symbol - 'A']) {
            waiting[symbol - 'A'].push_back(cell);
            continue;
        }
        if ('a' <= symbol && symbol <= 'z' && !has_key[symbol - 'a']) {
            has_key[symbol - 'a'] = true;
            stack.insert(stack.end(), waiting[symbol - 'a'].begin(), waiting[symbol - 'a'].end());
        }
        taken += symbol == '$';
        // A step off one side leads onto the ring at the other, which does no harm.
        for (int next : {cell - width, cell - 1, cell + 1, cell + width}) {
            if (0 <= next && next < int(plan.size()) && plan[next] != '*' && !is_seen[next]) {
                is_seen[next] = true;
                stack.push_back(next);
            }
        }
    }
    return taken;
}

int main() {
    int cases = 0;
    std::cin >> cases;
    while (cases-- > 0) {
        int height = 0, width = 0;
        std::cin >> height >> width;
        const std::string outside(width + 2, '.');
        std::string plan = outside, row, held;
        while (height-- > 0 && std::cin >> row) plan += '.' + row + '.';
        std::cin >> held;
        std::cout << documents(plan + outside, width + 2, held) << '\n';
    }
}
