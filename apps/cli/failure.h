// How a command fails. Any other exception gives exit status 1.
#pragma once

#include <stdexcept>

namespace gloam::cli {

/// The command line is at fault: exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace gloam::cli
