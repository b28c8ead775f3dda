// Watches the test program's `new`.
#pragma once

#include <cstddef>

namespace gloam::testing {

size_t allocations();
/// The next `granted` succeed, and the one after throws.
void refuse_allocation_after(size_t granted);

}  // namespace gloam::testing
