struct Padded { char first; unsigned char small : 20; char last; };
static_assert(sizeof(Padded) == 6 && alignof(Padded) == 2);

int main() {
    Padded padded = {1, 200, 3};
    padded.small += 100;
    return padded.first + padded.small + padded.last; // status: 48
}
