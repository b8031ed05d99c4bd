# The extension links this too, and takes only the files that it calls.
reprlint_library(platform
  SOURCES encoding.cc path.cc
    posix/attached.cc
    posix/child.cc posix/clock.cc posix/convert.cc posix/edit.cc posix/file.cc posix/guest.cc
    posix/process.cc posix/self.cc posix/spawn.cc posix/terminal.cc posix/threads.cc
  USES reprlint_support)
reprlint_test(platform SOURCES platform/path_test.cc platform/threads_test.cc
  USES reprlint_platform)
