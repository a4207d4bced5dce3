// Dijkstra's search over the cells where she can stop. Each slide is worked out only once.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const int NEVER = 1'000'000'000, FATAL = -1;

struct Slide {
    int end = FATAL, time = 0;
};

// The slide by `step` from each cell. It follows from that of the cell ahead, so that comes first.
static std::vector<Slide> slides(const std::string& maze, int step) {
    const int size = int(maze.size());
    std::vector<Slide> from(size);
    for (int done = std::abs(step); done < size; ++done) {
        const int cell = step < 0 ? done : size - 1 - done, next = cell + step;
        const char ahead = maze[next];
        if (ahead == 'R') {
            from[cell] = {cell, 0};
        } else if (ahead == 'E') {
            from[cell] = {next, 0};
        } else if (ahead != 'H') {
            from[cell] = {from[next].end, from[next].time + (ahead == 'T' ? 0 : ahead - '0')};
        }
    }
    return from;
}

int main() {
    int width = 0, height = 0;
    std::cin >> width >> height;
    // Holes stand for the edge.
    const std::string edge(++width, 'H');
    std::string maze = edge, row;
    while (height-- > 0 && std::cin >> row) maze += row + 'H';
    maze += edge;
    const std::vector<Slide> ways[] = {slides(maze, -width), slides(maze, -1), slides(maze, 1), slides(maze, width)};

    const int start = int(maze.find('T')), goal = int(maze.find('E'));
    std::vector<int> best(maze.size(), NEVER);
    using Stop = std::pair<int, int>;
    std::priority_queue<Stop, std::vector<Stop>, std::greater<>> queue;
    queue.push({best[start] = 0, start});
    while (!queue.empty()) {
        const auto [time, cell] = queue.top();
        queue.pop();
        if (time > best[cell]) continue;
        for (const auto& way : ways) {
            const Slide slide = way[cell];
            if (slide.end != FATAL && time + slide.time < best[slide.end]) {
                queue.push({best[slide.end] = time + slide.time, slide.end});
            }
        }
    }
    std::cout << (best[goal] == NEVER ? -1 : best[goal]) << '\n';
}
