// How a command fails. Any other exception gives exit status 1.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

namespace gloam::cli {

/// The command line is at fault: exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// In lower case, with its dot; for refusing an output's name before any work is done.
inline std::string extension_of(const std::string& path) {
    std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
    for (char& letter : extension) letter = char(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

}  // namespace gloam::cli
