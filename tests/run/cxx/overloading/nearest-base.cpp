struct A { int a = 1; };
struct B : A { int b = 2; };
struct C : B {};
int pointer(void *) { return 0; }
int pointer(A *it) { return it->a; }
int pointer(const B *it) { return it->b; }
int reference(A &it) { return it.a; }
int reference(const B &it) { return it.b; }
int value(A it) { return it.a; }
int value(B it) { return it.b; }
int member(int B::*) { return 2; }
int member(int C::*) { return 3; }

int main() {
    C c;
    A a;
    return pointer(&c) != 2 || pointer(&a) != 1 || reference(c) != 2 || value(c) != 2 || member(&A::a) != 2;
}
