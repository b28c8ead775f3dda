// The lines of an OBJ or MTL file, word by word.
#pragma once

#include <algorithm>

#include "io/files.h"

namespace gloam::bake {

class Statements {
public:
    explicit Statements(const io::Source& source) : source_(source), text_(source.text) {}

    /// Moves to the next statement and returns its first word; empty at the end of the file.
    std::string_view next() {
        if (started_) rest();
        started_ = true;
        for (; at_ < text_.size(); ++at_) {
            if (const std::string_view keyword = word(); !keyword.empty()) return keyword;
            rest();
        }
        return {};
    }

    /// Empty at the end of the line, or at a comment.
    std::string_view word() {
        skip_spaces();
        word_start_ = at_;
        if (at_ < text_.size() && text_[at_] == '#') return {};
        while (at_ < text_.size() && !is_space(text_[at_]) && !is_break(text_[at_]) && !continues()) ++at_;
        return text_.substr(word_start_, at_ - word_start_);
    }

    std::string_view peek() {
        const std::string_view found = word();
        at_ = word_start_;
        return found;
    }

    /// All that is left of the line: names may have spaces.
    std::string_view rest() {
        skip_spaces();
        const size_t start = at_;
        while (at_ < text_.size() && !is_break(text_[at_])) ++at_;
        return io::trimmed(text_.substr(start, at_ - start));
    }

    double number() {
        const std::string_view found = word();
        if (found.empty()) place().fail("a number is missing");
        const std::optional<double> value = io::parse_number(found);
        if (!value)
            place().fail(
                io::in_quotes(found), " is not a finite number",
                found.find(',') != found.npos ? ": write decimals with a point, and part numbers with spaces" : "");
        return *value;
    }
    double number(double otherwise) { return peek().empty() ? otherwise : number(); }

    /// Of the latest word.
    io::Place place() const { return {&source_, word_start_}; }

private:
    static bool is_space(char letter) { return letter == ' ' || letter == '\t'; }
    static bool is_break(char letter) { return letter == '\n' || letter == '\r'; }
    /// A backslash joins two lines.
    bool continues() const { return text_[at_] == '\\' && at_ + 1 < text_.size() && is_break(text_[at_ + 1]); }

    void skip_spaces() {
        while (at_ < text_.size() && (is_space(text_[at_]) || continues()))
            at_ += is_space(text_[at_]) ? 1 : text_.substr(at_ + 1, 2) == "\r\n" ? 3 : 2;
    }

    const io::Source& source_;
    std::string_view text_;
    size_t at_ = 0, word_start_ = 0;
    bool started_ = false;
};

}  // namespace gloam::bake
