struct Unknown;
struct Sealed final {};
union Either {};
struct Root {};
typedef int Number;

struct A : Unknown {}; // error: incomplete
struct B : Sealed {}; // error: is `final`
struct C : Either {}; // error: is a union
struct D : Root, Root {}; // error: already a direct base
union E : Root {}; // error: a union has none
struct F : Number {}; // error: is no class

struct Left : Root {};
struct Right : Root {};
struct Both : Left, Right {};
Root *which(Both *both) { return both; } // error: more than one
