// Makes a validator print each value that it reads with testlib: a line of five columns for each.
#include <cstdio>
#include <string>
#include <vector>

namespace gridsolve {

// Enough to learn from, and far less than a program may print.
static long long bytes_left = 200000;

inline void note(const std::string& low, const std::string& high, const std::string& name,
                 const std::string& value, const char* kind) {
    bytes_left -= static_cast<long long>(low.size() + high.size() + name.size() + value.size()) + 12;
    if (bytes_left > 0) std::printf("%s\t%s\t%s\t%s\t%s\n", kind, low.c_str(), high.c_str(), name.c_str(), value.c_str());
}

inline void note_number(long long value) { note("", "", "", std::to_string(value), "number"); }

inline void note_number(long long value, long long low, long long high, const std::string& name = "", int = 1) {
    if (bytes_left > 0) note(std::to_string(low), std::to_string(high), name, std::to_string(value), "number");
}

inline std::string text_of(const std::string& pattern) { return pattern; }
inline std::string text_of(const char* pattern) { return pattern; }
template <class Pattern> auto text_of(const Pattern& pattern) -> decltype(pattern.src()) { return pattern.src(); }

inline void note_word(const std::string& value) { note("", "", "", value, "word"); }

template <class Pattern> void note_word(const std::string& value, const Pattern& pattern, const std::string& name = "") {
    note(text_of(pattern), "", name, value, "word");
}

// It adds no data to testlib's stream, so that stream can be taken for one of these.
template <class Stream> struct Traced : Stream {
#define GRIDSOLVE_ONE(method, noted)                       \
    template <class... Terms> auto method(Terms... terms) { \
        auto value = Stream::method(terms...);             \
        noted(value, terms...);                            \
        return value;                                      \
    }
#define GRIDSOLVE_MANY(method)                                        \
    template <class... Terms> auto method(int count, Terms... terms) { \
        auto values = Stream::method(count, terms...);                \
        for (auto value : values) note_number(value, terms...);       \
        return values;                                                \
    }
    GRIDSOLVE_ONE(readInt, note_number)
    GRIDSOLVE_ONE(readInteger, note_number)
    GRIDSOLVE_ONE(readLong, note_number)
    GRIDSOLVE_ONE(readToken, note_word)
    GRIDSOLVE_ONE(readWord, note_word)
    GRIDSOLVE_ONE(readLine, note_word)
    GRIDSOLVE_ONE(readString, note_word)
    GRIDSOLVE_MANY(readInts)
    GRIDSOLVE_MANY(readLongs)

    template <class... Terms> char readChar(Terms... terms) {
        char value = Stream::readChar(terms...);
        if (value > ' ') note_word(std::string(1, value));
        return value;
    }
};

}  // namespace gridsolve
