#include "io/formats/text/separator.h"

#include "io/formats/text/numbers.h"
#include "io/header_text.h"

#include <algorithm>
#include <tuple>

namespace fftscope::io {
namespace {

/// "3,07", "-0,5" and "1,045.6" are single numbers: nobody writes 07, -0 or 045.6.
bool showsCommaInNumber(const Line& line) {
    const std::string_view text = trimmed(line.text);
    const std::size_t comma = text.find(',');
    return comma != std::string_view::npos && comma + 1 < text.size() &&
           text.find(',', comma + 1) == std::string_view::npos &&
           (text.starts_with("-0,") || (text[comma + 1] == '0' && comma + 2 < text.size())) &&
           isNumber({text});
}

} // namespace

Cells cellsOf(const Line& line, char separator) {
    Cells cells;
    splitCells(line.text, separator, cells);
    return cells;
}

bool isNumber(const Cell& cell) {
    return cellValue(cell.text, '.') || cellValue(cell.text, ',');
}

bool isRow(const Cells& cells) {
    return !cells.empty() && isNumber(cells.back()) && std::all_of(cells.begin() + 1, cells.end(), isNumber);
}

std::vector<Line> sampleOf(std::span<const Line> lines) {
    std::vector<Line> sample;
    for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / 50)
        sample.push_back(lines[lines.size() - 1 - i]);
    return sample;
}

char findSeparator(std::span<const Line> lines) {
    const std::vector<Line> sample = sampleOf(lines);
    const auto oneNumber = [](const Line& line) {
        return isNumber({trimmed(line.text)}) || !isRow(cellsOf(line, ','));
    };
    if (std::ranges::any_of(lines, showsCommaInNumber) && std::ranges::all_of(lines, oneNumber))
        return ' ';
    char best = ' ';
    Index most = 0;
    for (const char separator : {';', '\t', '|', ' ', ','}) {
        Index score = 0;
        for (const Line& line : sample) {
            const Cells cells = cellsOf(line, separator);
            const Index numbers = std::ranges::count_if(cells, isNumber);
            if (cells.size() > 1 && isRow(cells))
                score += numbers == std::ssize(cells) ? 4 : 3;
            else if (cells.size() > 1 ? 2 * numbers >= std::ssize(cells)
                                      : numbers == 1 && cells[0].text != trimmed(line.text))
                score += 1;
        }
        if (score > most)
            std::tie(best, most) = std::pair(separator, score);
    }
    return best;
}

} // namespace fftscope::io
