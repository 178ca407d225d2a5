// Beside `vector_size`, a machine mode chooses the type of the elements.
typedef int __attribute__((mode(HI), vector_size(16))) shorts;

int main(void) {
    shorts v = {1, 2, 3, 4, 5, 6, 7, 8};
    return sizeof v[0] != 2 || (v + v)[7] != 16;
}
