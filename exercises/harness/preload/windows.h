/* What a console game wants of Windows, on other systems: pauses, beeps, code pages and colours, which do nothing. */
#include <stdlib.h>
#include <string.h>

#define Sleep(milliseconds) ((void)(milliseconds))
#define Beep(pitch, milliseconds) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define HANDLE void *
#define GetStdHandle(stream) ((void *)0)
#define SetConsoleTextAttribute(console, colour) ((void)0)
#define SetConsoleTitle(title) ((void)0)
