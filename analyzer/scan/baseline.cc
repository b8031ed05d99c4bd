#include "analyzer/scan/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <tuple>

#include "analyzer/report/json.h"
#include "common/platform/encoding.h"
#include "common/support/json.h"

namespace reprlint::scan {
namespace {

using report::Json;

constexpr int kVersion = 1;

// It holds no line number and no source, so that edits leave it as it is.
struct Known {
  std::string file;  // from the baseline's folder
  std::string type;
  std::string code;
  std::string cause;  // the function in which the trail ends

  friend auto operator<=>(const Known&, const Known&) = default;

  [[nodiscard]] std::string place_key() const { return fmt::format("{} {} {}", code, type, file); }

  // What stays the same when the class moves to another module.
  [[nodiscard]] std::string moved_key() const {
    return fmt::format("{} {} {}", code, type.substr(type.rfind('.') + 1), cause);
  }
};

// A baseline's file, as one scan sees it.
class Baseline {
 public:
  Baseline(const Analysis& analysis, const Path& path)
      : analysis_(analysis), path_(path), folder_(os::resolved(path).parent()) {
    for (const workspace::File& file : analysis.project.files) scanned_.insert(file.real_path);
  }

  [[nodiscard]] Known describe(const rules::Finding& finding) const {
    const Path file = os::resolved(finding.place.file);
    Path up;
    Path folder = folder_;
    // A file on another drive keeps its whole path.
    for (; !file.is_within(folder) && !folder.is_root(); folder = folder.parent()) up = up / "..";
    return {up / file.relative_to(folder).string(), finding.type, std::string(finding.rule->code),
            finding.trail.empty() ? finding.message : finding.trail.back().function};
  }

  // Whether this scan would have made the finding again, were it still there.
  [[nodiscard]] bool speaks_for(const Known& known) const {
    const Path file = os::absolute(folder_ / known.file);
    return std::ranges::count(analysis_.rules, known.code, &rules::Rule::code) > 0 &&
           (scanned_.contains(file) || !analysis_.project.workspace.exists(file));
  }

  [[nodiscard]] std::set<Known> parse(std::string_view bytes) const {
    const os::SavedText saved = os::decode_saved(bytes);
    if (!saved.problem.empty()) {
      throw Error(fmt::format("{}:{}: {}", path_.string(), saved.line, saved.problem));
    }
    std::set<Known> all;
    try {
      const nlohmann::json document = parse_json(saved.text);
      if (document.at("version").get<int>() > kVersion) {
        throw Error(path_.string() + " is a baseline that needs a newer reprlint");
      }
      for (const auto& each : document.at("baseline")) {
        all.insert({each.at("file"), each.at("type"), each.at("code"), each.at("cause")});
      }
    } catch (const JsonTooLarge& error) {
      throw Error(fmt::format("{} {}", path_.string(), error.what()));
    } catch (const Json::exception& error) {
      const std::string_view what = error.what();
      throw Error(
          fmt::format("{} is not a baseline:{}", path_.string(), what.substr(what.find(']') + 1)));
    }
    return all;
  }

 private:
  const Analysis& analysis_;
  Path path_;
  Path folder_;
  std::set<Path> scanned_;
};

// A subclass is left to its base's record, unless a scan of its file alone would blame it: it is in
// another file than the base, and its own code is on the trail.
std::vector<const rules::Finding*> find_causes(const std::vector<report::Diagnostic>& findings) {
  std::map<std::pair<std::string_view, const rules::Rule*>, std::string_view> files;
  for (const report::Diagnostic& finding : findings) {
    if (!finding.is_external) files[{finding.type, finding.rule}] = finding.place.file;
  }
  std::vector<const rules::Finding*> causes;
  for (const report::Diagnostic& finding : findings) {
    if (finding.is_external) continue;
    const auto base = files.find({finding.at_fault, finding.rule});
    const auto is_own = [&](const rules::Step& step) {
      return step.place.file == finding.place.file;
    };
    if (finding.at_fault == finding.type || base == files.end() ||
        (base->second != finding.place.file && std::ranges::any_of(finding.trail, is_own)))
      causes.push_back(&finding);
  }
  return causes;
}

}  // namespace

std::vector<report::Diagnostic> drop_baselined(std::vector<report::Diagnostic>& findings,
                                               const Analysis& analysis, const Path& path) {
  const workspace::Workspace& workspace = analysis.project.workspace;
  if (!workspace.exists(path)) {
    throw Error(
        fmt::format("there is no baseline {}; add --update-baseline to write it", path.string()));
  }
  const Baseline baseline(analysis, path);
  std::set<std::string> present;
  for (const rules::Finding& finding : findings) {
    present.insert(baseline.describe(finding).place_key());
  }
  std::set<std::string> in_place;
  std::multiset<std::string> moved;  // each excuses one finding elsewhere
  std::set<std::pair<std::string, std::string>> faults;
  for (const Known& known : baseline.parse(workspace.read(path))) {
    in_place.insert(known.place_key());
    faults.emplace(known.code, known.type);
    if (!present.contains(known.place_key()) && baseline.speaks_for(known)) {
      moved.insert(known.moved_key());
    }
  }

  std::vector<report::Diagnostic> dropped;
  const auto drop_if = [&](const auto& is_known) {
    std::vector<report::Diagnostic> kept;
    for (report::Diagnostic& finding : findings)
      (is_known(finding) ? dropped : kept).push_back(std::move(finding));
    findings = std::move(kept);
  };
  drop_if([&](const report::Diagnostic& finding) {
    const Known known = baseline.describe(finding);
    if (finding.is_external) return false;
    if (!in_place.contains(known.place_key()) && !moved.extract(known.moved_key())) return false;
    faults.emplace(known.code, known.type);
    return true;
  });
  // A new subclass of a known fault adds nothing to mend.
  drop_if([&](const report::Diagnostic& finding) {
    return !finding.is_external && finding.at_fault != finding.type &&
           faults.contains({std::string(finding.rule->code), finding.at_fault});
  });
  return dropped;
}

void update_baseline(const std::vector<report::Diagnostic>& findings, const Analysis& analysis,
                     const Path& path) {
  const Baseline baseline(analysis, path);
  os::edit_file(path, [&](const std::string& old) {
    std::set<Known> all = old.empty() ? std::set<Known>() : baseline.parse(old);
    std::erase_if(all, [&](const Known& known) { return baseline.speaks_for(known); });
    for (const rules::Finding* finding : find_causes(findings))
      all.insert(baseline.describe(*finding));
    Json entries = Json::array();
    for (const Known& known : all) {
      entries.push_back({{"file", known.file},
                         {"type", known.type},
                         {"code", known.code},
                         {"cause", known.cause}});
    }
    std::string text = report::serialise({{"version", kVersion}, {"baseline", std::move(entries)}});
    return text == old ? std::nullopt : std::optional(std::move(text));
  });
}

}  // namespace reprlint::scan
