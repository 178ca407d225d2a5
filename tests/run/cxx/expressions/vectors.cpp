typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));

constexpr Ints steps = {1, 2, 3};
constexpr Ints doubled = steps + steps;
template <class T> T squared(T value) { return value * value; }

int main() {
    Ints sum{}, mask = doubled > 3;
    sum += squared(doubled);
    Floats one = {1};
    return sum[2] == 36 && sum[3] == 0 && mask[0] == 0 && mask[1] == -1 && ((Ints)one)[0] == 0x3f800000 ? 0 : 1;
}
