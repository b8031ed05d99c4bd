# Builds for another system, with what scripts/cross.sh installs:
#
#   REPRLINT_COMPILER     the path of the target's tools, up to their last hyphen
#   CMAKE_FIND_ROOT_PATH  the folders that hold the target's libraries

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES REPRLINT_COMPILER)
cmake_path(GET REPRLINT_COMPILER FILENAME triple)
cmake_path(SET tools NORMALIZE ${REPRLINT_COMPILER}/../..)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${triple})

foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
list(APPEND CMAKE_PREFIX_PATH /usr)  # in each of those, whatever the target

if(triple MATCHES "-linux-")
  # The wheel carries a copy of GCC's C++ library.
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_C_COMPILER ${REPRLINT_COMPILER}-gcc)
  set(CMAKE_CXX_COMPILER ${REPRLINT_COMPILER}-g++)
  set(CMAKE_EXE_LINKER_FLAGS_INIT -static-libstdc++)
  set(REPRLINT_COMPILER_NOTICES libstdc++ ${tools}/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION)
  return()
endif()

set(REPRLINT_COMPILER_NOTICES
  zig ${tools}/ziglang/LICENSE
  libc++ ${tools}/ziglang/lib/libcxx/LICENSE.TXT
  libc++abi ${tools}/ziglang/lib/libcxxabi/LICENSE.TXT)
if(triple MATCHES "-windows-")
  set(CMAKE_SYSTEM_NAME Windows)
  list(APPEND REPRLINT_COMPILER_NOTICES
    libunwind ${tools}/ziglang/lib/libunwind/LICENSE.TXT
    mingw-w64 ${tools}/ziglang/lib/libc/mingw/COPYING)
else()
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_EXE_LINKER_FLAGS_INIT -L${CMAKE_CURRENT_LIST_DIR})  # for libiconv.tbd
  set(CMAKE_MODULE_LINKER_FLAGS_INIT -L${CMAKE_CURRENT_LIST_DIR})
  set(CMAKE_INSTALL_NAME_TOOL false)  # CMake insists on one, and nothing here needs it
endif()
set(CMAKE_C_COMPILER ${REPRLINT_COMPILER}-clang)
set(CMAKE_CXX_COMPILER ${REPRLINT_COMPILER}-clang++)
set(CMAKE_AR ${REPRLINT_COMPILER}-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${REPRLINT_COMPILER}-ranlib CACHE FILEPATH "")
set(CMAKE_STRIP "" CACHE FILEPATH "")  # the linker strips, before it signs
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(REPRLINT_LTO OFF CACHE BOOL "")  # Zig has it for Linux alone
