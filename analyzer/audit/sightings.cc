#include "analyzer/audit/sightings.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "analyzer/outline/library.h"
#include "common/platform/file.h"
#include "common/support/json.h"
#include "common/support/text.h"

namespace reprlint::audit {
namespace {

using Json = nlohmann::json;
using Key = std::pair<Path, std::string>;  // a real path, and a class's qualified name or nothing

constexpr std::string_view kTriedMethods[] = {"__repr__", "__str__", "__getattr__",
                                              "__getattribute__"};

class Reader {
 public:
  explicit Reader(const workspace::Project& project) : workspace_(project.workspace) {
    outline::Library library(project);
    for (std::size_t index = 0; index < project.files.size(); ++index) {
      const workspace::File& file = project.files[index];
      files_.emplace(file.real_path, &file);
      const outline::Module* module = library.open(index).module;
      if (module == nullptr || workspace::is_notebook(file.path)) continue;
      for (const outline::Class* cls : module->classes()) add_class(*module, *cls);
    }
  }

  void add(const Json& record) {
    const Key key(record.at("file").get<std::string>(), record.at("name"));
    const auto file = files_.find(key.first);
    if (file == files_.end()) return;
    // A class that a call has made has no statement.
    const auto [at, is_new] = subjects_.try_emplace(key);
    Subject& subject = at->second;
    if (is_new) {
      subject.type = file->second->module + (key.second.empty() ? "" : "." + key.second);
      subject.place = place_at(key.first, 1);
    }
    subject.was_seen = true;
    if (!record.contains("trial")) return;
    Sighting sighting{.trial = record.at("trial"),
                      .outcome = record.at("outcome"),
                      .detail = record.at("detail"),
                      .test = record.value("test", "")};
    for (const Json& frame : record.at("trail")) {
      // A method that a decorator has generated has no source.
      if (rules::Step step = step_from(frame); !step.place.source.empty())
        sighting.trail.push_back(std::move(step));
    }
    if (const Json made = record.value("made", Json()); made.is_array())
      sighting.made = step_from(made);
    subject.sightings.push_back(std::move(sighting));
  }

  std::vector<Subject> take() {
    std::vector<Subject> all;
    all.reserve(subjects_.size());
    for (auto& [key, subject] : subjects_) all.push_back(std::move(subject));
    return all;
  }

 private:
  void add_class(const outline::Module& module, const outline::Class& cls) {
    const workspace::File& file = module.file();
    const auto [at, is_new] = subjects_.try_emplace({file.real_path, cls.qualified_name});
    Subject& subject = at->second;
    const auto defines = [&cls](std::string_view name) { return !cls.body.binding(name).empty(); };
    subject.has_own_methods =
        subject.has_own_methods || std::ranges::any_of(kTriedMethods, defines);
    if (!is_new) return;
    subject.type = file.module + "." + cls.qualified_name;
    const workspace::Position position = module.position(cls.offset);
    subject.place = {.file = file.path,
                     .short_path = file.short_path,
                     .line = position.line,
                     .column = position.column,
                     .end_column = position.column,
                     .source = std::string(module.line(cls.offset).view())};
  }

  rules::Place place_at(const Path& path, int line) {
    const Path real = os::real_path(path).value_or(path);
    const auto own = files_.find(real);
    rules::Place place{
        .file = own != files_.end() ? own->second->path : os::for_display(path).string(),
        .short_path = own != files_.end() ? own->second->short_path : std::string(path.name()),
        .line = line};
    const auto [source, is_new] = sources_.try_emplace(real);
    if (is_new) source->second = workspace_.source(real).text;
    std::string_view rest = source->second ? source->second->text() : "";
    for (; line > 1 && !rest.empty(); --line) take_until(rest, '\n');
    std::string_view text = take_until(rest, '\n');
    place.source = text;
    place.column = place.end_column = static_cast<int>(take_while(text, is_blank).size()) + 1;
    return place;
  }

  rules::Step step_from(const Json& frame) {
    return {place_at(frame.at(0).get<std::string>(), frame.at(1)), frame.at(2)};
  }

  const workspace::Workspace& workspace_;
  std::map<Path, const workspace::File*> files_;
  std::map<Path, std::shared_ptr<const workspace::SourceText>> sources_;
  std::map<Key, Subject> subjects_;
};

}  // namespace

std::vector<Subject> read_subjects(const workspace::Project& project, std::string_view lines) {
  Reader reader(project);
  while (!lines.empty()) {
    try {
      reader.add(parse_json(take_until(lines, '\n')));
    } catch (const std::exception&) {
      continue;
    }
  }
  return reader.take();
}

}  // namespace reprlint::audit
