struct node { int value; };
node *first;               // error: `node` is not the name of a type
int area(Shape s, int n) { // error: `Shape` is not the name of a type
    bool done = 0;         // error: `bool` is not the name of a type
    return s.width * first->value + done;
}
