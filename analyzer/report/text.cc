#include "analyzer/report/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/report/preview.h"
#include "analyzer/report/wording.h"
#include "common/support/text.h"

namespace reprlint::report {
namespace {

// With more causes than this, only the worst hangs are shown in detail, and the next as one line.
constexpr std::size_t kManyCauses = 12;
constexpr std::size_t kDetailedHangs = 2;
constexpr std::size_t kListedCauses = 30;
constexpr std::size_t kNamedInheritors = 3;

std::string_view meaning_of(Status status) {
  switch (status) {
    case Status::kConfirmed:
      return "confirmed";
    case Status::kFoundByRunning:
      return "found only by running";
    case Status::kNotReproduced:
      break;
  }
  return "static, not reproduced";
}

std::string status_of(const Diagnostic& finding, Style style) {
  std::string tags = style.faint(tags_of(finding));
  if (!finding.evidence) return tags;
  if (finding.evidence->outcome == "bounded")
    return tags + " " + style.warning("[static, refuted]");
  return tags + " " + style.warning(fmt::format("[{}]", meaning_of(finding.evidence->status)));
}

std::string carets(const Excerpt& excerpt, Style style) {
  return std::string(excerpt.mark_start, ' ') + style.error(std::string(excerpt.mark_width, '^'));
}

std::string render_excerpt(const rules::Place& place, Style style) {
  if (place.file.empty()) return {};
  const std::string number = std::to_string(place.line);
  const std::string margin(number.size(), ' ');
  std::string text = fmt::format("{}{} {}\n", margin, style.frame("-->"), position(place));
  const Excerpt excerpt = excerpt_of(place);
  if (excerpt.text.empty()) return text;
  const std::string bar = style.frame("|");
  text += fmt::format("{} {}\n{} {} {}\n", margin, bar, style.frame(number), bar, excerpt.text);
  if (excerpt.mark_width > 0) {
    text += fmt::format("{} {} {}\n", margin, bar, carets(excerpt, style));
  }
  return text;
}

std::string render_trail(const std::vector<rules::Step>& trail, Style style) {
  if (trail.empty()) return {};
  std::string text = fmt::format("  {}\n", style.label("trail:"));
  std::string previous;
  for (const rules::Step& step : trail) {
    std::string line =
        fmt::format("    {}  {}\n", excerpt_of(step.place).text, style.faint("# " + where(step)));
    if (line != previous) text += line;  // a line that calls itself is said once
    previous = std::move(line);
  }
  const Excerpt cause = excerpt_of(trail.back().place);
  if (cause.mark_width > 0) text += fmt::format("    {}\n", carets(cause, style));
  return text;
}

std::string render_fix(const Fix& fix, Style style) {
  std::string text =
      fmt::format("  {} {} (`{}`)\n", style.label("fix:"), printable(fix.title), command_for(fix));
  for (const ChangedLine& line : changed_lines(fix)) {
    const std::string where = line.place.empty() ? "" : "  " + style.faint("# " + line.place);
    text += fmt::format("    {} {}{}\n", line.sign, line.text, where);
  }
  return text;
}

std::string render_program(std::string_view program, Style style) {
  std::string text = fmt::format("  {}\n", style.label("reproduce:"));
  while (!program.empty()) {
    const std::string_view line = program.substr(0, program.find('\n'));
    text += line.empty() ? "\n" : fmt::format("    {}\n", printable(line));
    program.remove_prefix(std::min(line.size() + 1, program.size()));
  }
  return text;
}

std::string name_inheritors(const Group& group, bool all) {
  const std::size_t count = group.inheritors.size();
  const std::size_t named = all ? count : std::min(count, kNamedInheritors);
  std::vector<std::string_view> names;
  names.reserve(named);
  for (std::size_t i = 0; i < named; ++i) names.emplace_back(group.inheritors[i]->type);
  return fmt::format("{}{}", fmt::join(names, ", "),
                     named < count ? fmt::format(" and {} more", count - named) : "");
}

std::string render_line(const Group& group, Style style) {
  const Diagnostic& finding = *group.head;
  const std::string more =
      group.inheritors.empty() ? "" : fmt::format(" (+{})", group.inheritors.size());
  return fmt::format("{} {}{}{}", style.error(finding.rule->code), printable(finding.type), more,
                     status_of(finding, style));
}

// Every rule gets an equal share of the lines, for its causes that reach the most classes.
std::string render_selection(std::span<const Group> groups, Style style) {
  std::map<int, std::vector<const Group*>> by_rule;
  for (const Group& group : groups) by_rule[severity_rank(*group.head)].push_back(&group);
  const std::size_t share = kListedCauses / by_rule.size();

  std::string text;
  for (auto& [rank, causes] : by_rule) {
    std::ranges::stable_sort(causes, std::greater(),
                             [](const Group* each) { return each->inheritors.size(); });
    for (const Group* group : std::span(causes).first(std::min(share, causes.size()))) {
      text += render_line(*group, style) + "\n";
    }
    if (causes.size() > share) {
      text +=
          style.faint(fmt::format("      and {}", counted(causes.size() - share, "more cause"))) +
          "\n";
    }
  }
  return text;
}

std::string render_lines(std::span<const Group> groups, const TextOptions& options) {
  if (!options.full && groups.size() > kListedCauses)
    return render_selection(groups, options.style);
  std::string text;
  for (const Group& group : groups) {
    const rules::Place& place = group.head->place;
    const std::string at = place.line == 0 ? "" : "  " + place.short_path + line_of(place);
    text += render_line(group, options.style) + options.style.faint(printable(at)) + "\n";
  }
  return text;
}

}  // namespace

std::string render_group(const Group& group, const TextOptions& options) {
  const Style style = options.style;
  const Diagnostic& finding = *group.head;
  const auto note = [&](std::string_view label, std::string_view body) {
    return body.empty() ? "" : fmt::format("  {} {}\n", style.label(label), printable(body));
  };

  std::string text = fmt::format(
      "{} {}{}\n", style.error(fmt::format("{} {}:", finding.rule->code, finding.rule->name)),
      style.strong(printable(finding.type)), status_of(finding, style));
  text += render_excerpt(finding.place, style);
  text += fmt::format("  {}\n", printable(finding.message));
  text += render_trail(finding.trail, style);

  if (const std::optional<Evidence>& evidence = finding.evidence) {
    if (evidence->made) text += note("made by:", describe(*evidence->made));
    text += note("in test:", evidence->test);
  }

  std::vector<std::string> also;
  also.reserve(group.also.size());
  for (const rules::Rule* rule : group.also) {
    also.push_back(fmt::format("{} {}", rule->code, rule->name));
  }
  text += note("same cause:", fmt::to_string(fmt::join(also, ", ")));
  const bool inherited = finding.at_fault != finding.type;
  if (inherited) text += note("inherited from:", finding.at_fault);
  text += note(inherited ? "as do:" : "subclasses:", name_inheritors(group, options.full));
  text += note("help:", finding.suggestion);
  if (finding.fix) text += render_fix(*finding.fix, style);
  if (finding.evidence && !finding.evidence->reproducer.empty()) {
    text += render_program(finding.evidence->reproducer, style);
  }
  return text + "\n";
}

std::size_t count_detailed(std::span<const Group> groups, bool full) {
  if (full || groups.size() <= kManyCauses) return groups.size();
  const auto is_hang = [](const Group& group) { return group.head->rule->code == "RL103"; };
  return std::clamp<std::size_t>(std::ranges::count_if(groups, is_hang), 1, kDetailedHangs);
}

std::string render_text(const Report& report, const TextOptions& options) {
  const std::vector<Group> groups = fold(report.findings);
  const std::size_t detailed = count_detailed(groups, options.full);
  std::string text;
  for (const Group& group : std::span(groups).first(detailed)) text += render_group(group, options);
  if (detailed < groups.size()) {
    text += render_lines(std::span(groups).subspan(detailed), options);
    text += options.style.faint("(+N) counts subclasses. --full shows every finding in detail.");
    text += "\n\n";
  }
  if (report.not_reproduced && !report.not_reproduced->empty()) {
    text += render_lines(fold(*report.not_reproduced), options) + "\n";
  }
  return text + render_table(groups, options);
}

}  // namespace reprlint::report
