# shellcheck shell=bash
# Set-up that the scripts share. Source it; each function is quick when its work is already done.
#
#   $root     the checkout
#   $python   the interpreter that environments are made from: $PYTHON, else python3

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
python=${PYTHON:-python3}

# pip would otherwise take the compiler's name from each Python, and ccache would not see a match.
export CC=${CC:-cc} CXX=${CXX:-c++}

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf '%s: error: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

have() { command -v "$1" >/dev/null; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@")
  ((EUID == 0)) || command=(sudo "${command[@]}")
  "${command[@]}" >/dev/null
}

# One unreachable source must not stop an install that the others can serve.
update_package_lists() {
  [[ ${package_lists_updated:-} ]] || apt_get update || true
  package_lists_updated=yes
}

# need_packages DEB...: installs those that are missing. Elsewhere than on Debian and its kin,
# CMake names what is missing.
need_packages() {
  have dpkg-query || return 0
  local package missing=()
  for package; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing system packages: ${missing[*]}"
  if ((EUID != 0)) && ! have sudo; then
    fail "as root, run: apt-get update && apt-get install ${missing[*]}"
  fi
  update_package_lists
  apt_get install -y --no-install-recommends "${missing[@]}" || fail "cannot install ${missing[*]}"
}

python_says() { "$python" -c "import os, sys, sysconfig; print($1)"; }

# need_build_tools [DEB...]: all that building the product takes, and these packages too.
need_build_tools() {
  have "$python" || fail "$python was not found; reprlint needs CPython 3.11 or later"
  [[ $(python_says 'sys.version_info >= (3, 11)') == True ]] ||
    fail "$python is $("$python" -V); reprlint needs CPython 3.11 or later"

  local version packages=(libcli11-dev libfmt-dev libre2-dev libtomlplusplus-dev nlohmann-json3-dev)
  version=$(python_says 'sysconfig.get_python_version()')
  "$python" -c 'import ensurepip' 2>/dev/null || packages+=("python$version-venv")
  [[ -e $(python_says 'sysconfig.get_path("include")')/Python.h ]] || packages+=("python$version-dev")
  have "$CXX" || packages+=(g++)
  have ccache || packages+=(ccache)
  have cmake || packages+=(cmake)
  have ninja || packages+=(ninja-build)
  have pkg-config || packages+=(pkg-config)
  need_packages "${packages[@]}" "$@"
}

# is_current STAMP TEXT: whether the work that STAMP records was done for this TEXT.
is_current() { [[ -e $1 && $(<"$1") == "$2" ]]; }

pip_install() { "$1/bin/python" -m pip install -qq --disable-pip-version-check "${@:2}"; }

# make_env DIR [REQUIREMENTS_FILE...]: a virtual environment with those packages. One that is
# already there is added to, never emptied.
make_env() {
  local env=$1 file wanted arguments=()
  shift
  if [[ ! -x $env/bin/pip ]] || ! "$env/bin/python" -c '' 2>/dev/null; then
    say "Making a virtual environment in ${env#"$root"/}"
    "$python" -m venv "$env"
  fi
  (($#)) || return 0
  wanted=$(cat "$@")
  is_current "$env/.requirements" "$wanted" && return
  say "Installing ${*##*/} into ${env#"$root"/}"
  for file; do arguments+=(--requirement "$file"); done
  pip_install "$env" "${arguments[@]}"
  echo "$wanted" >"$env/.requirements"
}

# Turns lines such as "[12/140] Building..." into one line for each tenth of the work.
show_progress() {
  local line tenths shown=0
  while read -r line; do
    [[ $line =~ ^\[([0-9]+)/([0-9]+)\]\ (Building|Linking) ]] || continue
    tenths=$((BASH_REMATCH[1] * 10 / BASH_REMATCH[2]))
    ((tenths > shown)) || continue
    shown=$tenths
    printf '    %3d%% (step %d of %d)\n' $((tenths * 10)) "${BASH_REMATCH[@]:1:2}" >&2
  done
}

# install_product DIR: builds the wheel and installs it into that environment.
install_product() {
  local env=$1 sources
  sources=$(
    cd "$root"
    echo "${SKBUILD_CMAKE_DEFINE:-}"
    find CMakeLists.txt pyproject.toml analyzer cmake common docs/rules grammars rules runtime \
      -type f ! -name '*.pyc' -exec cksum {} + | sort | cksum
  )
  [[ -x $env/bin/reprlint ]] && is_current "$env/.sources" "$sources" && return
  say "Building reprlint and installing it into ${env#"$root"/}"
  # Only a verbose pip passes on what the build prints, and of that only Ninja's count is shown.
  local log=$root/build/install.log
  mkdir -p "$root/build"
  # A `cmake` that is a Python script may not run inside pip's build, which would fetch another.
  # shellcheck disable=SC2016  # CMake expands it
  CMAKE_EXECUTABLE=$(cmake -P <(echo 'message(${CMAKE_COMMAND})') 2>&1) \
    "$env/bin/python" -m pip install --verbose --disable-pip-version-check --force-reinstall \
    --no-deps "$root" 2>&1 | tee "$log" | show_progress || {
    cat "$log" >&2
    fail "the build failed"
  }
  echo "$sources" >"$env/.sources"
}

# make_accuracy_env: exports $ACCURACY_ENV, which holds tests/requirements/accuracy.txt and nothing
# else. If the variable is already set, that environment is used as it is.
make_accuracy_env() {
  [[ ${ACCURACY_ENV:-} ]] && return
  local requirements=$root/tests/requirements/accuracy.txt
  ACCURACY_ENV=$root/build/envs/accuracy-$(python_says 'sysconfig.get_python_version()')
  export ACCURACY_ENV
  is_current "$ACCURACY_ENV/.requirements" "$(<"$requirements")" || rm -rf "$ACCURACY_ENV"
  make_env "$ACCURACY_ENV" "$requirements"
}

# fill FOLDER REQUIREMENTS_FILE INSTALLER: unless FOLDER was made from that file, removes it and
# calls the installer with both.
fill() {
  is_current "$1/.requirements" "$(<"$2")" && return
  say "Installing ${2#"$root"/tests/requirements/} into ${1#"$root"/}"
  rm -rf "$1"
  "$3" "$1" "$2"
  cp "$2" "$1/.requirements"
}

from_wheels() {
  pip_install "$test_env" --no-compile --no-warn-conflicts --target "$1" --requirement "$2"
}

from_sources() {
  "$test_env/bin/python" -m pip download -qq --disable-pip-version-check --no-deps \
    --dest "$1" --requirement "$2"
  local archive
  for archive in "$1"/*.tar.gz; do tar -xf "$archive" -C "$1"; done
}

from_conda_forge() {
  have micromamba || fail "micromamba is needed to install the tests' programs from conda-forge"
  micromamba create --quiet --yes --channel conda-forge --prefix "$1" --file "$2"
}

# make_release_folders: installs each file in tests/requirements/releases into a folder of its own,
# which tests put ahead of their environment's packages, and fetches other people's test suites.
make_release_folders() {
  local file version
  version=$(python_says 'sysconfig.get_python_version()')
  for file in "$root"/tests/requirements/releases/*.txt; do
    fill "$root/build/releases/$version/$(basename "$file" .txt)" "$file" from_wheels
  done
  fill "$root/build/releases/$version/sources" "$root/tests/requirements/sources.txt" from_sources
  "$python" -c 'import test.test_enum' 2>/dev/null || need_packages "libpython$version-testsuite"
}

# make_servers_env: exports $SERVERS_ENV, which holds tests/requirements/servers.txt. If the
# variable is already set, that environment is used as it is.
make_servers_env() {
  [[ ${SERVERS_ENV:-} ]] && return
  export SERVERS_ENV=$root/build/servers
  # Root runs the servers as nobody, who may be unable to enter the checkout.
  ((EUID != 0)) || runuser -u nobody -- test -x "$root" || SERVERS_ENV=/var/cache/reprlint-servers
  fill "$SERVERS_ENV" "$root/tests/requirements/servers.txt" from_conda_forge
}

# site_packages DIR
site_packages() { "$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }

# make_test_env: sets $test_env to an environment with the tests' packages and the linters.
make_test_env() {
  need_build_tools git libgmock-dev libgtest-dev
  test_env=$root/build/envs/test-$(python_says 'sys.version.split()[0]')
  make_env "$test_env" "$root"/tests/requirements/{test,hosts,programs,tools}.txt
}

# install_heavy_packages: all that the heavy tests need, beyond $test_env.
install_heavy_packages() {
  need_packages chromium fish zsh
  pip_install "$test_env" --requirement "$root/tests/requirements/browser.txt"
  make_release_folders
  make_accuracy_env
  make_servers_env
  fill "$root/build/editors" "$root/tests/requirements/editors.txt" from_conda_forge
  fill "$root/build/old-torch" "$root/tests/requirements/old-torch.txt" from_conda_forge
}

# configure FOLDER [CMAKE_ARGUMENT...]: a build with the C++ tests. It takes the definition in
# $SKBUILD_CMAKE_DEFINE, as the wheel's build does, so that the two share objects. What
# CMake has cached about Python is dropped, since the last run may have used another.
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DREPRLINT_TESTS=ON -DREPRLINT_WERROR=OFF \
    -U 'Python_*' -U '_Python_*' -DPython_EXECUTABLE="$(python_says sys.executable)" \
    ${SKBUILD_CMAKE_DEFINE:+"-D$SKBUILD_CMAKE_DEFINE"} "${@:2}" >/dev/null
}
