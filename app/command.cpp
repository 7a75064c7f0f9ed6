#include "app/command.h"

#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <regex>

namespace fftscope {
namespace {

template <class Number>
std::vector<Number> parseList(const std::string& list, const std::string& key) {
    std::vector<Number> values;
    for (const std::string& item : Arguments::split(list)) {
        const char* end = item.data() + item.size();
        const auto parsed =
            std::from_chars(item.data() + (item.starts_with('+') ? 1 : 0), end, values.emplace_back());
        if (parsed.ec != std::errc() || parsed.ptr != end ||
            !std::isfinite(static_cast<double>(values.back())))
            throw Error(fmt::format("{} {}: '{}' is not a {}", key, list, item,
                                    std::is_integral_v<Number> ? "whole number" : "number"));
    }
    return values;
}

template <class Number>
std::optional<Number> single(const std::vector<Number>& values, const std::string& key) {
    if (values.size() > 1)
        throw Error(key + " takes one number, with a point for any decimals");
    return values.empty() ? std::nullopt : std::optional(values.front());
}

} // namespace

Options operator+(Options first, const Options& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string Arguments::text(const std::string& key, const std::string& otherwise) const {
    return has(key) ? given_.at(key).back() : otherwise;
}

std::vector<std::string> Arguments::all(const std::string& key) const {
    return has(key) ? given_.at(key) : std::vector<std::string>();
}

std::optional<Index> Arguments::integer(const std::string& key) const {
    return single(integers(key), key);
}

std::optional<double> Arguments::number(const std::string& key) const {
    return single(numbers(key), key);
}

std::vector<Index> Arguments::integers(const std::string& key) const {
    return has(key) ? parseList<Index>(text(key), key) : std::vector<Index>();
}

std::vector<Index> Arguments::shape(const std::string& key) const {
    static const std::regex times("x|X|×");
    return has(key) ? parseList<Index>(std::regex_replace(text(key), times, ","), key) : std::vector<Index>();
}

std::vector<double> Arguments::numbersIn(const std::string& list, const std::string& key) {
    return parseList<double>(list, key);
}

std::vector<std::string> Arguments::split(const std::string& list) {
    std::vector<std::string> items(1);
    for (const char letter : list) {
        if (letter == ',')
            items.emplace_back();
        else if (letter != ' ' || !items.back().empty())
            items.back() += letter;
    }
    for (std::string& item : items)
        item.erase(item.find_last_not_of(' ') + 1);
    return items;
}

} // namespace fftscope
