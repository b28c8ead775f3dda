// A callable that is passed down the stack without being copied, so without allocating.
#pragma once

namespace gloam {

template <class... Arguments>
class FunctionRef {
public:
    template <class Callable>
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* erased, Arguments... arguments) {
              (*static_cast<const Callable*>(erased))(arguments...);
          }) {}

    void operator()(Arguments... arguments) const { call_(callable_, arguments...); }

private:
    const void* callable_;
    void (*call_)(const void*, Arguments...);
};

}  // namespace gloam
