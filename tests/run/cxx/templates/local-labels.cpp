// Each `__label__` is a label of its own in every instance.
#define SKIP_IF(condition, statement) ({ __label__ end; if (condition) goto end; statement; end:; })

template <int N> int count() {
    int n = 0;
    SKIP_IF(N > 1, n += 1);
    SKIP_IF(N > 2, n += 10);
    goto end;
end:
    return n;
}

int main() { return count<1>() + count<2>() + count<3>(); } // status: 21
