struct Id { auto operator<=>(const Id &) const = default; }; // error: `<=>` is C++20, which is not supported
