/* Windows 10 has this library, and Wine 8 lacks it. Code written in Rust, such as that of the
   package cryptography, gets its random numbers from it. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) {
    return RtlGenRandom(data, (ULONG)size);
}
