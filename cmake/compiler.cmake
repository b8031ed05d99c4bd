# How everything is compiled.

option(REPRLINT_WERROR "Treat warnings in reprlint's own code as errors" OFF)
option(REPRLINT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(REPRLINT_LTO "Optimise across files in a release build" ON)
option(REPRLINT_UNITY "Compile the files of each stage as one" ON)
option(REPRLINT_CCACHE "Compile through ccache, if it is installed" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# One kind of object serves the executable, the extension and the precompiled headers.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_COMPILE_OPTIONS_PIE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Text is bytes in `char`, which Linux on Arm alone would make unsigned.
if(LINUX AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_compile_options(-fsigned-char)
endif()

# -O3 takes much longer to compile.
foreach(flags IN ITEMS CMAKE_C_FLAGS_RELEASE CMAKE_CXX_FLAGS_RELEASE)
  string(REPLACE -O3 -O2 ${flags} "${${flags}}")
endforeach()

# With paths hashed relative to the checkout, a copy elsewhere, such as pip makes, reuses objects.
# `cmake -E env` would name the CMake that pip installs for one build, and so outdate every object.
find_program(CCACHE_PROGRAM ccache)
if(REPRLINT_CCACHE AND CCACHE_PROGRAM AND CMAKE_HOST_UNIX AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE_PROGRAM})
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

if(REPRLINT_SANITIZE)
  add_compile_options(
    -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1
    # tree-sitter calls its scanner through pointers whose types differ from the functions'.
    $<$<COMPILE_LANG_AND_ID:C,Clang>:-fno-sanitize=function>)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# What applies to our own code alone.
add_library(reprlint_settings INTERFACE)
target_include_directories(reprlint_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(reprlint_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${REPRLINT_WERROR}>:-Werror>)

# For precompiled headers: ccache needs the first, and RE2 would add the second to some files only.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(reprlint_settings INTERFACE -fpch-preprocess -pthread
    -Wno-error=invalid-pch
    # In a unity build it takes each source file for a header.
    $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
elseif(REPRLINT_COMPILER)
  target_compile_options(reprlint_settings INTERFACE "SHELL:-Xclang -fno-pch-timestamp")
endif()

# GCC 12 reports overlapping copies in ordinary std::string code (GCC bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(reprlint_settings INTERFACE -Wno-restrict)
endif()

# Later ones suspect any reference that is returned by a call with a temporary argument.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  target_compile_options(reprlint_settings INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()
