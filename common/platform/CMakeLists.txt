# The extension links this too, and takes only the files that it calls.
reprlint_library(platform
  SOURCES posix/child.cc posix/clock.cc posix/edit.cc posix/file.cc posix/guest.cc
    posix/process.cc posix/self.cc posix/spawn.cc posix/terminal.cc
  USES reprlint_support)
