int result();
long result(); // error: returns `long` here
void calm() noexcept;
void calm(); // error: another exception specification
void open();
static void open(); // error: is `static` here
void late();
void late() = delete; // error: only where it is first declared
void defined() {}
void defined() {} // error: already defined
extern "C" void plain(int);
extern "C" void plain(char); // error: cannot be overloaded
void gap(int = 1, int); // error: needs a default argument
void again(int = 1);
void again(int = 1); // error: already has a default argument
void main() {} // error: must return `int`
