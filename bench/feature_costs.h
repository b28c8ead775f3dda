// What each kind of light and occluder costs, and what still lights save.
#pragma once

#include <string>
#include <vector>

namespace gloam::bench {

/// Prints a table with a column for each scene.
void print_features(const std::vector<std::string>& scenes, unsigned seed);

}  // namespace gloam::bench
