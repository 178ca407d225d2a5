#ifdef __cplusplus
extern "C"
#endif
int with_tax(int cents);
