#include "scenes/demo/command_line.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/integrator_choices.hpp"

namespace demos {
namespace {

using Names = std::vector<std::string>;
using Word = std::optional<std::string>;

constexpr int most_frames = 1'000'000;

/// The arguments sorted by role, not yet understood.
struct Words {
    Word demo, variant, integrator, frames, screenshot, image, load;
    bool list = false;
    bool help = false;

    Word* value_of(std::string_view flag) {
        if (flag == "--variant") return &variant;
        if (flag == "--integrator") return &integrator;
        if (flag == "--image") return &image;
        if (flag == "--load") return &load;
        if (flag == "--frames") return &frames;
        if (flag == "--screenshot") return &screenshot;
        return nullptr;
    }
};

template <class Items>
Names names_of(const Items& items) {
    Names names;
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

std::string joined(const Names& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
    return text;
}

std::string unknown(const std::string& kind, const std::string& word, const Names& choices) {
    return "unknown " + kind + " '" + word + "'; choose from " + joined(choices);
}

/// Each function from here on returns an error message, or nothing if all is well.
Word sort_words(std::span<const std::string_view> arguments, Words& words) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string word(arguments[i]);
        if (word == "--list") {
            words.list = true;
        } else if (word == "--help" || word == "-h") {
            words.help = true;
        } else if (Word* value = words.value_of(word)) {
            if (++i == arguments.size() || arguments[i].starts_with("--")) return word + " needs a value";
            *value = arguments[i];
        } else if (word.starts_with('-')) {
            return unknown(
                "flag", word,
                {"--variant", "--integrator", "--load", "--image", "--frames", "--screenshot", "--list", "--help"});
        } else if (words.demo) {
            return "name one demo, not both '" + *words.demo + "' and '" + word + "'";
        } else {
            words.demo = word;
        }
    }
    return {};
}

Word choose(const std::string& kind, const Word& word, const Names& choices, std::size_t& index) {
    if (!word) return {};
    const auto found = std::find(choices.begin(), choices.end(), *word);
    if (found == choices.end()) return unknown(kind, *word, choices);
    index = static_cast<std::size_t>(found - choices.begin());
    return {};
}

Word read_selection(const Words& words, Selection& selection) {
    if (words.load && (words.demo || words.variant || words.integrator))
        return "--load brings its own world and integrator, and goes with no demo";
    std::size_t demo = 0;
    if (Word error = choose("demo", words.demo, names_of(catalog()), demo)) return error;
    selection.demo = &catalog()[demo];
    if (words.image && selection.demo->name != "sprite") return "--image goes with the demo sprite";
    if (words.variant && selection.demo->variants.empty()) return selection.demo->name + " has no variants";
    if (Word error = choose("variant", words.variant, selection.demo->variants, selection.variant)) return error;
    return choose("integrator", words.integrator, names_of(integrator_choices), selection.integrator);
}

Word read_screenshot(const Words& words, Command& command) {
    if (words.frames) {
        const std::string& text = *words.frames;
        const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), command.frames);
        if (status != std::errc{} || *end != '\0' || command.frames < 0 || command.frames > most_frames) {
            return "--frames takes a whole number from 0 to " + std::to_string(most_frames) + ", not '" + text + "'";
        }
    }
    if (words.frames.has_value() != words.screenshot.has_value()) {
        return "--frames N and --screenshot FILE.png go together";
    }
    if (words.screenshot) {
        command.action = Command::Action::screenshot;
        command.file = *words.screenshot;
    }
    return {};
}

}  // namespace

Command parse_command_line(std::span<const std::string_view> arguments) {
    Words words;
    Command command;
    Word error = sort_words(arguments, words);
    if (!error) error = read_selection(words, command.selection);
    if (!error) error = read_screenshot(words, command);

    if (error) return {.action = Command::Action::refuse, .error = std::move(*error)};
    if (words.help) return {.action = Command::Action::help};
    if (words.list) return {.action = Command::Action::list};
    command.image = words.image;
    command.saved = words.load;
    return command;
}

std::string usage() {
    return "Usage: examples/run [DEMO] [OPTIONS]\n"
           "\n"
           "  --variant NAME       Start on one of the demo's variants.\n"
           "  --integrator NAME    One of " +
           joined(names_of(integrator_choices)) +
           ".\n"
           "  --image FILE         For sprite: make jelly of your own PNG or SVG.\n"
           "  --load FILE          Open a world that pliant::save wrote, as F5 does.\n"
           "  --frames N --screenshot FILE.png\n"
           "                       Play N steps of the demo's script and save the window. Needs no display.\n"
           "  --list               Print the demos, one a line.\n"
           "  --help               Print this text.\n"
           "\n"
           "Demos (the first is the default): " +
           joined(names_of(catalog())) + "\n";
}

}  // namespace demos
