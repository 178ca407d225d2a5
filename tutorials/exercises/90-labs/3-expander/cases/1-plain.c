#define TAX 20
#define NOTHING
rate = TAX NOTHING;
TAXI = TAX + TAX;
#undef TAX
rate = TAX;
