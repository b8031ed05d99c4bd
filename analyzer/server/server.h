// The Language Server Protocol, on standard input and output.
#pragma once

#include <string_view>

#include "analyzer/scan/session.h"

namespace reprlint::server {

// Serves until the client says `exit` or goes away, and returns the exit code that the protocol
// asks for. `settings` has no paths. Throws Error if it names an unknown rule, or the output fails.
int serve(const scan::Request& settings, std::string_view version);

}  // namespace reprlint::server
