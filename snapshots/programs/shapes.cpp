struct Shape { virtual double area() = 0; virtual ~Shape() {} char id; };
struct Named { virtual const char *name(); };
struct Circle : Shape, virtual Named { double radius; double area() override; const char *name() override; };
