# shellcheck shell=bash
# Compilers, libraries and Pythons for other systems. Source it in place of lib.sh. All are kept in
# $cross, which every checkout shares, and each function is quick when its work is already done.

# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

cross=${XDG_CACHE_HOME:-$HOME/.cache}/reprlint/cross
readonly zig_version=0.16.0 gcc_version=14.3.0 glibc_version=2.28
# Its RE2 needs no Abseil.
readonly debian_release=bookworm

# For each platform: the compiler's target, conda-forge's name, and the wheel's tag.
declare -rA platforms=(
  [linux-x86_64]="x86_64-conda-linux-gnu linux-64 manylinux_2_28_x86_64"
  [linux-aarch64]="aarch64-conda-linux-gnu linux-aarch64 manylinux_2_28_aarch64"
  [macos-arm64]="aarch64-macos.11.0 osx-arm64 macosx_11_0_arm64"
  [macos-x86_64]="x86_64-macos.11.0 osx-64 macosx_11_0_x86_64"
  [windows-x86_64]="x86_64-windows-gnu win-64 win_amd64"
)

# describe PLATFORM: sets $triple, $subdir and $platform_tag.
# shellcheck disable=SC2034
describe() { read -r triple subdir platform_tag <<<"${platforms[$1]}"; }

# once FOLDER INSTALLER [ARGUMENT...]: unless FOLDER is complete, calls the installer with it and
# the arguments. Another checkout that wants the same folder waits.
once() {
  [[ -e $1/.complete ]] && return
  mkdir -p "${1%/*}"
  {
    flock 9
    [[ -e $1/.complete ]] && return
    say "Installing $1"
    rm -rf "$1"
    "$2" "$1" "${@:3}" >&2
    touch "$1/.complete"
  } 9>"$1.lock"
}

conda_packages() {
  have micromamba || fail "micromamba is needed to install compilers and Pythons from conda-forge"
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@" ||
    fail "cannot install from conda-forge: ${*:2}"
}

pypi_packages() {
  "$python" -m venv "$1"
  pip_install "$@"
}

# from_debian FOLDER deb|deb-src APT_ARGUMENT...: runs apt-get in FOLDER, on this machine's own
# mirror, without installing anything or changing what apt knows.
from_debian() {
  local state=$cross/apt-$debian_release-$2
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/none"
    -o Dir::State::Lists="$state/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$state"
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none)
  mkdir -p "$1" "$state/none" "$state/lists/partial"
  echo "$2 $(debian_mirror) $debian_release main" >"$state/sources.list"
  "${apt[@]}" update
  (cd "$1" && "${apt[@]}" "${@:3}")
}

debian_packages() {
  local package
  from_debian "$1" deb download "${@:2}"
  for package in "$1"/*.deb; do dpkg-deb --extract "$package" "$1"; done
}

# Debian's copy of RE2's source lacks the tables that its scripts generate.
re2_source() {
  from_debian "$1" deb-src source --download-only re2
  tar -xf "$1"/*.orig.tar.* -C "$1" --strip-components 1
  debian_packages "$1/data" unicode-data
  pip_install "$wheel_tools" --target "$1/six" six==1.17.0
  sed -i "s|^_UNICODE_DIR = .*|_UNICODE_DIR = '$1/data/usr/share/unicode'|" "$1/re2/unicode.py"
  perl "$1/re2/make_perl_groups.pl" >"$1/re2/perl_groups.cc"
  local table
  for table in unicode_casefold unicode_groups; do
    PYTHONPATH=$1/six "$python" "$1/re2/make_$table.py" >"$1/re2/$table.cc"
  done
}

debian_mirror() {
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' \
    "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sed -n 1p
}

gcc_package() {
  conda_packages "$1" "gxx_impl_$subdir=$gcc_version" "sysroot_$subdir=$glibc_version"
  # It would have every binary look for libraries in this folder, on other people's machines.
  sed -i 's/-rpath [^ }]*//' "$1/lib/gcc/$triple/$gcc_version/specs"
}

zig_package() { pip_install "$wheel_tools" --no-compile --target "$1" "ziglang==$zig_version"; }

zig_commands() {
  install -D "$root/cmake/cross/zig" "$1/zig"
  local tool
  for tool in clang clang++ ar ranlib; do ln -s zig "$1/$triple-$tool"; done
}

# need_wheel_tools: sets $wheel_tools to an environment with the build backend and auditwheel.
need_wheel_tools() {
  need_build_tools
  wheel_tools=$cross/tools-$(python_says 'sys.version.split()[0]')
  once "$wheel_tools" pypi_packages 'scikit-build-core==1.2.*' 'build==1.*' 'auditwheel==6.*'
}

# need_toolchain PLATFORM: sets $toolchain to the definitions that CMake needs, as NAME=VALUE.
# For Linux it also sets $sysroot to the oldest system that the wheel suits.
need_toolchain() {
  describe "$1"
  need_wheel_tools
  local compiler libraries=$cross/headers-$debian_release re2=$cross/re2-source-$debian_release
  once "$libraries" debian_packages libcli11-dev libfmt-dev libtomlplusplus-dev nlohmann-json3-dev
  once "$re2" re2_source

  if [[ $1 == linux-* ]]; then
    local gcc=$cross/gcc-$gcc_version-$glibc_version-$subdir
    once "$gcc" gcc_package
    compiler=$gcc/bin/$triple
    # shellcheck disable=SC2034
    sysroot=$gcc/$triple/sysroot
  else
    local zig=$cross/zig-$zig_version commands
    commands=$zig/$triple-$(cksum <"$root/cmake/cross/zig" | cut -d ' ' -f 1)
    once "$zig" zig_package
    once "$commands" zig_commands
    compiler=$commands/$triple
  fi
  # shellcheck disable=SC2034
  toolchain=("CMAKE_TOOLCHAIN_FILE=$root/cmake/cross/toolchain.cmake"
    "REPRLINT_COMPILER=$compiler" "CMAKE_FIND_ROOT_PATH=$libraries" "REPRLINT_RE2_SOURCE=$re2")
}

# build_zig_libraries PLATFORM...: has Zig compile the C and C++ libraries now, as it otherwise
# does at its first link. That takes minutes, on one core.
build_zig_libraries() {
  local platform log=$root/build/zig.log # for megabytes of warnings about Zig's own code
  mkdir -p "$root/build"
  for platform; do
    need_toolchain "$platform"
    say "Building Zig's libraries for $platform"
    "${toolchain[1]#*=}-clang++" -x c++ - -o "$root/build/empty-program" <<<'int main() {}' \
      2>"$log" || fail "Zig failed: $(tail "$log")"
  done
}

python_package() {
  CONDA_OVERRIDE_OSX=11.0 conda_packages "$1" --platform "$subdir" "python=$2.*=*_cp$3"
  # Packages that suit any system are laid out as for this one.
  [[ $subdir != win-64 ]] || rm -rf "${1:?}/lib" "${1:?}/bin"
}

# need_target_python PLATFORM VERSION: sets $target_python to the folder that holds it.
need_target_python() {
  describe "$1"
  target_python=$cross/python-$subdir-$2
  local abi=${2/./}
  ((abi >= 313)) || abi=ython # builds are named after their ABI since there have been two
  once "$target_python" python_package "$2" "$abi"
}
