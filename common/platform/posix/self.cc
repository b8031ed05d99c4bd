#include "common/platform/self.h"

#include <unistd.h>

#include <csignal>

namespace reprlint::os {

int process_id() { return ::getpid(); }

bool catches_signal(int number) {
  struct sigaction action{};
  return ::sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_DFL &&
         action.sa_handler != SIG_IGN;
}

void park_thread() {
  for (;;) ::pause();
}

}  // namespace reprlint::os
