# What the wheel holds beside the executable, the extension and the Python package.

install(FILES runtime/reprlint.pth DESTINATION .)

# The notices of all that is compiled in. Each comes from the copy that this build used.
set(notices ${SKBUILD_METADATA_DIR}/licenses/third-party)
install(FILES ${REPRLINT_TREE_SITTER_LICENSE} DESTINATION ${notices} RENAME tree-sitter.txt)
install(FILES ${REPRLINT_TREE_SITTER_UNICODE_LICENSE} DESTINATION ${notices} RENAME icu.txt)
install(FILES ${REPRLINT_TREE_SITTER_PYTHON_LICENSE}
  DESTINATION ${notices} RENAME tree-sitter-python.txt)

# install_notice(NAME DEBIAN_PACKAGE HOMEBREW_FORMULA)
function(install_notice name debian homebrew)
  set(notice ${NOTICE_${name}})
  find_file(notice
    NAMES copyright LICENSE LICENSE.MIT LICENSE.rst
    PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
    PATH_SUFFIXES share/doc/${debian} share/licenses/${name} opt/${homebrew}
    NO_DEFAULT_PATH NO_CACHE)
  if(NOT notice AND CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "The licence of ${name} was not found, and this wheel is for others.")
  elseif(NOT notice)
    message(WARNING "The licence of ${name} was not found: add it before you distribute this wheel.")
    return()
  endif()

  # Debian's files point to the full text of a common licence, where others include it.
  file(READ ${notice} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
  list(REMOVE_DUPLICATES common)
  foreach(path IN LISTS common)
    if(EXISTS ${path})
      file(READ ${path} licence)
      string(APPEND text "\n\n${path}:\n\n${licence}")
    endif()
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/notices/${name}.txt "${text}")
  install(FILES ${PROJECT_BINARY_DIR}/notices/${name}.txt DESTINATION ${notices})
endfunction()

install_notice(cli11 libcli11-dev cli11)
install_notice(fmt libfmt-dev fmt)
install_notice(nlohmann-json nlohmann-json3-dev nlohmann-json)
install_notice(tomlplusplus libtomlplusplus-dev tomlplusplus)
install_notice(re2 libre2-dev re2)
if(RE2_ARCHIVES MATCHES "libabsl")
  install_notice(abseil libabsl-dev abseil)
endif()

# Those of the compiler's own libraries, which a cross build links in.
while(REPRLINT_COMPILER_NOTICES)
  list(POP_FRONT REPRLINT_COMPILER_NOTICES name path)
  install(FILES ${path} DESTINATION ${notices} RENAME ${name}.txt)
endwhile()
