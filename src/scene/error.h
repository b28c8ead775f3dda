// How the inside of the library reports a failure. The C boundary turns it into a status.
#pragma once

#include <gloam/gloam.h>

#include <sstream>
#include <stdexcept>

namespace gloam {

class Error : public std::runtime_error {
public:
    Error(gloam_status status, const std::string& message) : std::runtime_error(message), status_(status) {}
    gloam_status status() const { return status_; }

private:
    gloam_status status_;
};

/// Throws an Error whose message is the parts, joined.
template <class... Parts>
[[noreturn]] void fail(gloam_status status, const Parts&... parts) {
    std::ostringstream message;
    message.imbue(std::locale::classic());
    (message << ... << parts);
    throw Error(status, message.str());
}

}  // namespace gloam
