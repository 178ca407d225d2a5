class [[clang::standalone_debug]] Urn {
public:
    Urn();
    int litres;
};
