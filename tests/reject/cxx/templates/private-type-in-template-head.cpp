class Log { enum class Kind { Plain }; };
template <Log::Kind K> int width(); // error: is private
template <Log::Kind K> struct Entry {}; // error: is private
template <Log::Kind K> using Number = int; // error: is private
