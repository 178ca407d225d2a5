struct Out { Out &operator<<(Out &(*)(Out &)); int size(); };
int use(Out out) {
    out << endl; // error: `endl` is not declared
    int n = out.size; // error: it is not called
    Out other();
    return other.size(); // error: this is a function
}
