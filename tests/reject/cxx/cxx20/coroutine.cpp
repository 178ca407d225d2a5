void stop() { co_return; } // error: `co_return` is C++20, which is not supported
