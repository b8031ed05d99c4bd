# Obtains a pinned source archive: from REPRLINT_GRAMMAR_ARCHIVES if that is set, else from the
# user's cache, else with pip, which knows the user's package index. Each use checks the hash.

set(REPRLINT_GRAMMAR_ARCHIVES "$ENV{REPRLINT_GRAMMAR_ARCHIVES}" CACHE PATH
  "Folder that holds the archives named in grammars/pins.cmake, for builds with no network")

function(_grammar_cache_folder out)
  if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(${out} "$ENV{XDG_CACHE_HOME}/reprlint/grammars" PARENT_SCOPE)
  elseif(NOT "$ENV{HOME}" STREQUAL "")
    set(${out} "$ENV{HOME}/.cache/reprlint/grammars" PARENT_SCOPE)
  else()
    set(${out} "${CMAKE_CURRENT_BINARY_DIR}/cache" PARENT_SCOPE)
  endif()
endfunction()

function(_grammar_is_intact out archive sha256)
  set(actual "")
  if(EXISTS "${archive}")
    file(SHA256 "${archive}" actual)
  endif()
  string(COMPARE EQUAL "${actual}" "${sha256}" intact)
  set(${out} ${intact} PARENT_SCOPE)
endfunction()

# An interpreter that has pip: the build's own, or else that of a new virtual environment.
function(_grammar_python_with_pip out)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  set(python "${Python_EXECUTABLE}")
  execute_process(COMMAND "${python}" -m pip --version
    RESULT_VARIABLE no_pip OUTPUT_QUIET ERROR_QUIET)
  if(no_pip)
    # An isolated build hides every installed package through PYTHONPATH.
    set(venv "${CMAKE_CURRENT_BINARY_DIR}/pip")
    execute_process(COMMAND "${python}" -I -m venv "${venv}" OUTPUT_QUIET)
    set(python "${venv}/bin/python" -I)
  endif()
  set(${out} ${python} PARENT_SCOPE)
endfunction()

function(_grammar_download folder package version sha256)
  message(STATUS "Downloading ${package} ${version}")
  _grammar_python_with_pip(python)
  file(WRITE "${folder}/requirement.txt" "${package}==${version} --hash=sha256:${sha256}\n")
  execute_process(
    COMMAND ${python} -m pip download --quiet --disable-pip-version-check --no-deps
      --ignore-requires-python --no-binary ${package} --dest "${folder}"
      --requirement "${folder}/requirement.txt"
    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(failed)
    message(FATAL_ERROR "pip could not download ${package} ${version} (${failed}):\n${output}\n"
      "To build with no network, put the archives named in grammars/pins.cmake in a folder and "
      "set REPRLINT_GRAMMAR_ARCHIVES to it.")
  endif()
endfunction()

# Renaming keeps a half-written file from builds that run at the same time. A cache that cannot be
# written only costs the next build a download.
function(_grammar_keep archive cached)
  cmake_path(GET cached PARENT_PATH folder)
  string(RANDOM suffix)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}" ERROR_QUIET)
  file(COPY_FILE "${archive}" "${cached}.${suffix}" RESULT ignored)
  file(RENAME "${cached}.${suffix}" "${cached}" RESULT ignored)
endfunction()

function(_grammar_archive out name package version sha256)
  if(REPRLINT_GRAMMAR_ARCHIVES)
    set(archive "${REPRLINT_GRAMMAR_ARCHIVES}/${name}")
  else()
    _grammar_cache_folder(cache)
    set(archive "${cache}/${name}")
    _grammar_is_intact(intact "${archive}" ${sha256})
    if(NOT intact)
      set(archive "${CMAKE_CURRENT_BINARY_DIR}/downloads/${name}")
      _grammar_download("${CMAKE_CURRENT_BINARY_DIR}/downloads" ${package} ${version} ${sha256})
      _grammar_keep("${archive}" "${cache}/${name}")
    endif()
  endif()
  _grammar_is_intact(intact "${archive}" ${sha256})
  if(NOT intact)
    message(FATAL_ERROR "${archive} is missing, or its SHA-256 is not ${sha256}")
  endif()
  set(${out} "${archive}" PARENT_SCOPE)
endfunction()

# grammar_fetch(OUT PACKAGE VERSION SHA256) unpacks the archive under the build folder, and sets
# OUT to its top folder.
function(grammar_fetch out package version sha256)
  string(REPLACE "-" "_" stem ${package})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${stem}-${version}")
  if(NOT EXISTS "${folder}/${sha256}.unpacked")
    _grammar_archive(archive ${stem}-${version}.tar.gz ${package} ${version} ${sha256})
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
    file(TOUCH "${folder}/${sha256}.unpacked")
  endif()
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()
