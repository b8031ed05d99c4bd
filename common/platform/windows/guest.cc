#include "common/platform/guest.h"

#include <io.h>

#include <cstdlib>
#include <utility>

#include "common/platform/port.h"
#include "common/platform/windows/win32.h"

// After <windows.h>, from which win32.h leaves out the older sockets.
#include <winsock2.h>

// MinGW's headers lack it.
extern "C" _CRTIMP _invalid_parameter_handler
    _set_thread_local_invalid_parameter_handler(_invalid_parameter_handler);  // NOLINT

namespace reprlint::os {
namespace {

// The C library ends the process over a descriptor that is not open, unless it has a handler.
HANDLE handle_of(int descriptor) {
  const auto before = ::_set_thread_local_invalid_parameter_handler([](auto...) {});
  const std::intptr_t handle = ::_get_osfhandle(descriptor);
  ::_set_thread_local_invalid_parameter_handler(before);
  return reinterpret_cast<HANDLE>(handle);  // NOLINT(performance-no-int-to-ptr)
}

// A pipe cannot be waited for without being read.
bool stays_empty(HANDLE pipe, Duration patience) {
  DWORD mode = 0;
  ::GetNamedPipeHandleStateW(pipe, &mode, nullptr, nullptr, nullptr, nullptr, 0);
  if ((mode & PIPE_NOWAIT) != 0) return false;
  for (const Duration end = precise_time() + patience;; ::Sleep(1)) {
    DWORD ready = 0;
    if (::PeekNamedPipe(pipe, nullptr, 0, nullptr, &ready, nullptr) == FALSE || ready > 0) {
      return false;
    }
    if (precise_time() >= end) return true;
  }
}

}  // namespace

StackBounds stack_bounds() {
  ULONG_PTR lowest = 0;
  ULONG_PTR highest = 0;
  ::GetCurrentThreadStackLimits(&lowest, &highest);
  // The system keeps the last pages, to raise an overflow in.
  constexpr std::size_t kGuardPages = std::size_t{24} << 10;
  return {lowest + kGuardPages, highest - lowest - kGuardPages};
}

bool would_block(int descriptor, Duration patience) {
  HANDLE handle = handle_of(descriptor);
  if (::GetFileType(handle) == FILE_TYPE_PIPE) return stays_empty(handle, patience);
  DWORD mode = 0;
  return ::GetConsoleMode(handle, &mode) != FALSE &&
         ::WaitForSingleObject(handle, milliseconds_in(patience)) == WAIT_TIMEOUT;
}

bool socket_would_block(int socket, Duration patience) {
  WSAPOLLFD request{.fd = static_cast<SOCKET>(socket), .events = POLLIN};
  return socket >= 0 && ::WSAPoll(&request, 1, static_cast<int>(milliseconds_in(patience))) == 0;
}

void nap(Duration duration) { ::Sleep(milliseconds_in(duration)); }

// Windows sends no signal to a thread: it starts a new one for Ctrl-C.
std::thread start_quiet_thread(std::function<void()> body) { return std::thread(std::move(body)); }

}  // namespace reprlint::os
