class Urn {
public:
    Urn();
    int litres;
};
