/* Alignment (C17 7.15). In C23 and C++ these are keywords. */
#ifndef _STDALIGN_H
#define _STDALIGN_H

#if __STDC_VERSION__ < 202311L
#ifndef __cplusplus
#define alignas _Alignas
#define alignof _Alignof
#endif
#define __alignas_is_defined 1
#define __alignof_is_defined 1
#endif

#endif
