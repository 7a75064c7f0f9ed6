#pragma once

#include <nlohmann/json.hpp>
#include <optional>

// What commands print.

namespace fftscope {

using Json = nlohmann::ordered_json;

/// Non-finite numbers become null.
void printJson(const Json& object);
void printLine(const std::string& text);
/// Columns as wide as their widest cell.
void printTable(const std::vector<std::vector<std::string>>& rows);
/// On standard error, so that it never mixes with a result.
void printNote(const std::string& text);

/// Null for an empty text or an unset value.
inline Json orNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}
template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

} // namespace fftscope
