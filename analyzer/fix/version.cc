#include "analyzer/fix/version.h"

#include <utility>

namespace reprlint::fix {

Version::Version(workspace::Project project, const catalog::Catalog& catalog)
    : project_(std::move(project)),
      library_(project_),
      program_(library_, catalog, project_.python_version) {
  for (std::size_t i = 0; i < project_.files.size(); ++i) files_[project_.files[i].path] = i;
}

bool Version::is_scanned(const workspace::File& file) const {
  return files_.contains(file.path) && &project_.files[files_.at(file.path)] == &file;
}

std::vector<Place> Version::places_of(const rules::Finding& finding) {
  const auto file = files_.find(finding.place.file);
  const outline::Module* source =
      file != files_.end() ? library_.open(file->second).module : nullptr;
  if (source == nullptr) return {};
  if (finding.type == source->file().module) return {{file->second}};
  const auto [classes, is_new] = classes_.try_emplace(file->second);
  for (std::size_t i = 0; is_new && i < source->classes().size(); ++i) {
    classes->second[source->file().module + "." + source->classes()[i]->qualified_name].push_back(
        {file->second, i});
  }
  return classes->second[finding.type];
}

std::optional<Subject> Version::at(const Place& place) {
  const outline::Module* source = library_.open(place.file).module;
  if (source == nullptr || (place.cls && *place.cls >= source->classes().size()))
    return std::nullopt;
  const model::Module& module = program_.module(*source);
  return Subject{&module, place.cls ? &module.class_of(*source->classes()[*place.cls]) : nullptr};
}

}  // namespace reprlint::fix
