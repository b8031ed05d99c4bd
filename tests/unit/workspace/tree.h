// A temporary folder to lay out projects in, with a Python installation that is only files.
#pragma once

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <string>
#include <string_view>

#include "analyzer/workspace/project.h"
#include "common/platform/process.h"

namespace reprlint::workspace {

class Tree {
 public:
  static constexpr const char* kPackages = "venv-1/lib/python3.12/site-packages/";

  Tree() {
    touch({"base/lib/python3.12/os.py", "base/bin/python3"});
    make_venv("venv-1");
  }

  [[nodiscard]] Path at(std::string_view name) const { return root_ / name; }

  void write(std::string_view name, std::string_view text) const {
    os::make_folders(at(name).parent());
    std::ofstream(at(name).string(), std::ios::binary) << text;
  }

  void touch(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) write(name, "");
  }

  void install(std::string_view name, std::string_view text = "") const {
    write(std::string(kPackages).append(name), text);
  }

  void make_venv(const std::string& name) const {
    write(name + "/pyvenv.cfg", "home = " + at("base/bin").string() + "\nversion = 3.12.1\n");
    write(name + "/.gitignore", "*\n");
    os::make_folders(at(name + "/lib/python3.12/site-packages"));
  }

  [[nodiscard]] Project project(std::initializer_list<std::string_view> paths,
                                ProjectOptions options = {}) const {
    for (const std::string_view path : paths) options.paths.push_back(at(path));
    options.python = at("venv-1");
    return find_project({}, options);
  }

 private:
  os::TemporaryDirectory folder_;
  Path root_ = os::resolved(folder_.path());
};

}  // namespace reprlint::workspace
