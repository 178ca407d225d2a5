class Log {
    enum class Kind { Plain, Quoted };
    template <Kind K> int width();
    template <Kind K> struct Entry;

public:
    int total();
};

template <Log::Kind K> int Log::width() { return K == Kind::Quoted ? 2 : 0; }
template <Log::Kind K> struct Log::Entry { int size = 5; };
int Log::total() { return width<Kind::Quoted>() + Entry<Kind::Plain>().size; }

int main() { return Log().total() - 7; }
