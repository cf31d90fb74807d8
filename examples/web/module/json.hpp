#pragma once

#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace web {

/// The text of a JSON value. It converts implicitly, so that an object reads like one.
class Json {
public:
    Json(const char* text) : Json(std::string(text)) {}

    Json(const std::string& text) : text_("\"") {
        for (const char letter : text) {
            if (letter == '"' || letter == '\\') text_ += '\\';
            text_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
        text_ += '"';
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    Json(Number number) {
        if constexpr (std::is_same_v<Number, bool>) {
            text_ = number ? "true" : "false";
        } else {
            text_ = std::isfinite(static_cast<double>(number)) ? std::to_string(number) : "null";
        }
    }

    static Json object(std::initializer_list<std::pair<const char*, Json>> members) {
        return joined('{', members, '}',
                      [](const auto& member) { return Json(member.first).text_ + ':' + member.second.text_; });
    }

    template <class Items, class Describe>
    static Json array(const Items& items, Describe describe) {
        return joined('[', items, ']', [&](const auto& item) { return Json(describe(item)).text_; });
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    Json() = default;

    template <class Items, class Write>
    static Json joined(char opening, const Items& items, char closing, Write write) {
        Json json;
        json.text_ += opening;
        for (const auto& item : items) {
            if (json.text_.size() > 1) json.text_ += ',';
            json.text_ += write(item);
        }
        json.text_ += closing;
        return json;
    }

    std::string text_;
};

}  // namespace web
