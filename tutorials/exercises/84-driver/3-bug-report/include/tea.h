#define TEA 200
