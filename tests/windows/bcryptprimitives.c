// Programs written in Rust, such as uv, take random bytes from a library that Wine 8 lacks.
#include <windows.h>
// This one must come second.
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE* bytes, SIZE_T size) {
  return RtlGenRandom(bytes, (ULONG)size);
}
