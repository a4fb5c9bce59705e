/* Stands in for the headers that Visual Studio adds to a project, which are seldom handed in. */
#include <stdio.h>
#include <stdlib.h>

#define _tmain main
#define _TCHAR char
#define printf_s printf
