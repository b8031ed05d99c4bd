if(WIN32)
  set(system windows/attached.cc windows/child.cc windows/clock.cc windows/convert.cc
    windows/edit.cc windows/file.cc windows/guest.cc windows/process.cc windows/self.cc
    windows/spawn.cc windows/terminal.cc windows/threads.cc windows/win32.cc)
  set(system_libraries advapi32)
else()
  set(system posix/attached.cc posix/child.cc posix/clock.cc posix/convert.cc
    posix/edit.cc posix/file.cc posix/guest.cc posix/process.cc posix/self.cc
    posix/spawn.cc posix/terminal.cc posix/threads.cc)
  if(APPLE)
    list(APPEND system posix/macos.cc)
    set(system_libraries iconv)
  else()
    list(APPEND system posix/linux.cc)
  endif()
endif()

# The extension links this too, and takes only the files that it calls.
reprlint_library(platform
  SOURCES child.cc encoding.cc file.cc path.cc self.cc terminal.cc threads.cc ${system}
  USES reprlint_support ${system_libraries})
set_target_properties(reprlint_platform PROPERTIES UNITY_BUILD OFF)
reprlint_test(platform SOURCES platform/path_test.cc platform/threads_test.cc
  USES reprlint_platform)
