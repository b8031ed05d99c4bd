#include "analyzer/workspace/imports.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analyzer/workspace/layout.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

using Kind = Found::Kind;

// The modules that some build of CPython 3.8 to 3.15 compiles into the interpreter itself.
constexpr std::string_view kBuiltIn =
    " _abc _ast _asyncio _bisect _blake2 _bz2 _codecs _collections _contextvars _csv _ctypes"
    " _curses _datetime _dbm _decimal _elementtree _frozen_importlib _frozen_importlib_external"
    " _functools _hashlib _heapq _hmac _imp _interpchannels _interpqueues _interpreters _io _json"
    " _locale _lsprof _lzma _md5 _multibytecodec _multiprocessing _opcode _operator _pickle"
    " _posixshmem _posixsubprocess _queue _random _sha1 _sha2 _sha256 _sha3 _sha512 _signal _socket"
    " _sqlite3 _sre _ssl _stat _statistics _string _struct _suggestions _symtable _sysconfig"
    " _thread _tkinter _tokenize _tracemalloc _types _typing _uuid _warnings _weakref _zoneinfo"
    " _zstd array atexit binascii builtins cmath errno faulthandler fcntl gc grp itertools marshal"
    " math mmap posix pwd pyexpat readline resource select spwd sys syslog termios time"
    " unicodedata zlib ";

bool is_built_in(std::string_view name) {
  return kBuiltIn.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

// Such as name.so, name.cpython-311-x86_64-linux-gnu.so, or name.pyc with no source.
bool has_compiled(const Listing& listing, std::string_view name) {
  const std::string prefix = fmt::format("{}.", name);
  auto entry = std::ranges::lower_bound(listing.entries, prefix, {}, &os::FolderEntry::name);
  for (; entry != listing.entries.end() && entry->name.starts_with(prefix); ++entry) {
    const std::string& file = entry->name;
    if (file.ends_with(".so") || file.ends_with(".pyd") || file.ends_with(".pyc")) return true;
  }
  return false;
}

// `is_real`: there is no link on the way, which saves asking the system about each folder.
Found source_file(const Path& folder, std::string_view package, std::string_view file_name,
                  bool is_real) {
  Found found{Kind::kSource};
  name_file(found.file, package, file_name);
  const Path path = folder / file_name;
  found.file.real_path = is_real ? path : os::resolved(path);
  found.file.path = path;
  return found;
}

}  // namespace

Import Import::of(std::string_view name, const File& importer) {
  const std::string_view path = importer.real_path.string();
  const std::size_t folder_size =
      importer.is_installed ? 0 : importer.real_path.parent().string().size();
  return {importer.root.string(), path.substr(0, folder_size), name};
}

Found ImportFinder::find(const Import& import) {
  const std::string_view name = import.name;
  const Path own_root = import.root;
  // Every root is tried for the whole name, which also serves packages that extend their __path__.
  Found best = find_redirected(name);
  const auto search = [&](const Path& root) {
    if (best.kind == Kind::kSource || best.kind == Kind::kNative) return;
    Found found = find_under(root, name, name);
    if (found.kind == Kind::kMissing) return;
    best = std::move(found);
    best.file.root = root;
    best.file.is_installed = is_installed(root, import);
  };

  // Python searches a script's folder first, but site-packages only after the standard library.
  const auto& standard_library = project_.environment.standard_library;
  if (import.folder.empty() && !is_one_of(own_root, standard_library)) {
    std::ranges::for_each(standard_library, search);
  }
  search(own_root);
  std::ranges::for_each(project_.search_path, search);
  if (best.kind != Kind::kSource && is_built_in(name)) return {Kind::kNative};

  // A project's file may be run as a script, or with a folder above it on sys.path.
  constexpr int kFoldersAbove = 4;
  Path folder = import.folder;
  for (int i = 0; i < kFoldersAbove && !folder.empty() && best.kind != Kind::kSource; ++i) {
    if (!folders_.list(folder).is_package()) search(folder);
    folder = folder.parent();
  }
  return best;
}

Found ImportFinder::find_redirected(std::string_view name) {
  for (const auto& [package, path] : project_.environment.redirects) {
    if (!name.starts_with(package)) continue;
    const std::string_view below = name.substr(package.size());
    if (!below.empty() && below[0] != '.') continue;
    const Path root = path.parent();
    Found found = find_under(root, name, fmt::format("{}{}", path.name(), below));
    found.file.root = root;
    if (found.kind != Kind::kMissing) return found;
  }
  return {};
}

// `rest` is the dotted path from `folder` to the module called `name`.
Found ImportFinder::find_under(Path folder, std::string_view name, std::string_view rest) {
  bool is_real = is_one_of(folder, project_.search_path);
  std::string_view part = take_until(rest, '.');
  for (; !rest.empty(); part = take_until(rest, '.')) {
    const os::FolderEntry* entry = folders_.list(folder).find(part);
    if (entry == nullptr || entry->type != os::FileType::kFolder) return {};
    is_real &= !entry->is_link;
    folder = folder / part;
  }

  const Listing& listing = folders_.list(folder);
  const bool has_folder = listing.has(part, os::FileType::kFolder);
  if (has_folder) {
    const Path package = folder / part;
    const Listing& inner = folders_.list(package);
    if (inner.is_package()) {
      is_real &= !listing.find(part)->is_link && !inner.find("__init__.py")->is_link;
      return source_file(package, name, "__init__.py", is_real);
    }
    if (has_compiled(inner, "__init__")) return {Kind::kNative};
  }
  // Where a module was compiled and its source kept, the source tells more.
  if (const std::string file = fmt::format("{}.py", part); listing.has(file, os::FileType::kFile)) {
    const std::size_t dot = name.rfind('.');
    return source_file(folder, name.substr(0, dot == std::string_view::npos ? 0 : dot), file,
                       is_real && !listing.find(file)->is_link);
  }
  if (has_compiled(listing, part)) return {Kind::kNative};
  return {has_folder ? Kind::kNamespace : Kind::kMissing};
}

bool ImportFinder::is_installed(const Path& folder, const Import& import) const {
  if (folder.string() == import.root) return import.folder.empty();
  return is_one_of(folder, project_.environment.standard_library) ||
         is_one_of(folder, project_.environment.site_packages) || folder.name() == "site-packages";
}

Path home_of(const Workspace& workspace, std::string_view name, const Path& root) {
  for (Path folder = root;;) {
    const std::string part(take_until(name, '.'));
    Path module = folder / (part + ".py");
    const bool is_module = workspace.exists(module);
    if (!part.empty() && workspace.is_folder(folder / part) &&
        (!is_module || workspace.exists(folder / part / "__init__.py"))) {
      folder = folder / part;
      continue;
    }
    Path package = folder / "__init__.py";
    return !is_module && workspace.exists(package) ? package : module;
  }
}

}  // namespace reprlint::workspace
