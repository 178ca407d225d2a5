/* Common definitions (C17 7.19).

   The C library asks for single pieces by defining __need_size_t and its like first, so there is no guard around
   the whole file. */

#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && !defined __need_wint_t \
    && !defined __need_NULL && !defined _STDDEF_H
#define _STDDEF_H
#define __need_size_t
#define __need_ptrdiff_t
#define __need_wchar_t
#define __need_NULL

#define offsetof(type, member) __builtin_offsetof(type, member)

#if __STDC_VERSION__ >= 201112L || __cplusplus >= 201103L
typedef struct {
    long long __long_long;
    long double __long_double;
} max_align_t;
#endif

#if __STDC_VERSION__ >= 202311L
#define __STDC_VERSION_STDDEF_H__ 202311L
#define unreachable() __builtin_unreachable()
typedef __typeof__(nullptr) nullptr_t;
#elif __cplusplus >= 201103L
typedef decltype(nullptr) nullptr_t;
#endif
#endif

#if defined __need_size_t && !defined _SIZE_T
#define _SIZE_T
/* <glob.h> defines a type of this name unless it is a macro. */
#define __size_t
typedef __SIZE_TYPE__ size_t;
#endif

#if defined __need_ptrdiff_t && !defined _PTRDIFF_T
#define _PTRDIFF_T
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif

#if defined __need_wchar_t && !defined _WCHAR_T && !defined __cplusplus
#define _WCHAR_T
typedef __WCHAR_TYPE__ wchar_t;
#endif

#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef __WINT_TYPE__ wint_t;
#endif

#ifdef __need_NULL
#undef NULL
#ifdef __cplusplus
#define NULL __null
#else
#define NULL ((void *)0)
#endif
#endif

#undef __need_size_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
