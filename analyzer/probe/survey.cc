#include "analyzer/probe/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "analyzer/probe/progress.h"
#include "common/platform/threads.h"

namespace reprlint::probe {
namespace {

// Classes are tried after each batch of modules, so an import that kills its worker undoes no more
// than one batch.
constexpr std::size_t kBatchSize = 48;
// Each worker pays again, in time and memory, for importing the package's core.
constexpr std::size_t kMostWorkersPerPackage = 8;

using Modules = std::span<const std::string>;

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

// Neighbouring modules of one package, which mostly import the same things.
struct Share {
  const Package* package = nullptr;
  Modules modules;
};

std::vector<Share> share_out(std::span<const Package> packages, std::size_t threads) {
  std::vector<Share> shares;
  for (const Package& package : packages) {
    const std::size_t size = package.modules.size();
    const std::size_t count = std::min({threads, kMostWorkersPerPackage, (size / kBatchSize) + 1});
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t start = size * i / count;
      shares.push_back(
          {&package, Modules(package.modules).subspan(start, (size * (i + 1) / count) - start)});
    }
  }
  std::ranges::stable_sort(shares, std::greater(),
                           [](const Share& share) { return share.modules.size(); });
  return shares;
}

// What all threads have found so far. Thread-safe.
class Ledger {
 public:
  // Keeps the subjects whose name no earlier census had.
  void claim(std::vector<Subject>& subjects) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(subjects,
                  [&](const Subject& subject) { return claimed_.contains(subject.name); });
    for (const Subject& subject : subjects) claimed_.insert(subject.name);
  }

  void add(Subject subject) {
    const std::scoped_lock lock(mutex_);
    survey_.subjects.push_back(std::move(subject));
  }

  void add_failure(const std::string& module, const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    survey_.failures.emplace(module, reason);
  }

  Survey take() {
    std::ranges::stable_sort(survey_.subjects, {}, &Subject::name);
    return std::move(survey_);
  }

 private:
  std::mutex mutex_;
  std::set<std::string> claimed_;
  Survey survey_;
};

// Probes one share, with as many workers in turn as that takes.
class Prober {
 public:
  Prober(const Plan& plan, const Package& package, Ledger& ledger, Progress& progress)
      : plan_(plan), package_(package), ledger_(ledger), progress_(progress) {
    for (const rules::Finding& finding : plan.suspicions) {
      suspects_[last_part(finding.type)] |= finding.rule->kind == "unbounded";
    }
  }

  void probe(Modules modules) {
    // The package itself is a batch, so that its classes' reproducers import nothing else.
    probe_batch({&package_.name, 1});
    if (modules.front() == package_.name) modules = modules.subspan(1);
    while (!modules.empty()) {
      const Modules batch = modules.first(std::min(modules.size(), kBatchSize));
      probe_batch(batch);
      modules = modules.subspan(batch.size());
    }
  }

 private:
  void probe_batch(Modules batch) {
    std::vector<std::string> imported;
    std::size_t reached = 0;
    for (std::size_t next = 0; next < batch.size();) {
      const std::string& module = batch[next++];
      if (next > reached) progress_.advance(module == package_.name ? 0 : 1, module);
      reached = std::max(reached, next);
      if (load(module)) imported.push_back(module);
      if (worker_ && !worker_->alive()) {  // what it had imported went with it
        forget_worker();
        imported.clear();
        next = 0;
      }
    }
    if (imported.empty()) return;
    try {
      try_newcomers(imported);
    } catch (const Failure& failure) {
      for (const std::string& module : imported) {
        ledger_.add_failure(module,
                            fmt::format("its classes were not all tried: {}", failure.what()));
      }
      forget_worker();
    }
  }

  void forget_worker() {
    worker_.reset();
    loaded_.clear();
  }

  // Imports the packages above `module` first, so that a failure is blamed on the right one.
  bool load(const std::string& module) {
    if (loaded_.contains(module)) return true;
    if (failed_.contains(module)) return false;
    const std::string parent = module.substr(0, module.rfind('.'));
    try {
      if (module != package_.name && !load(parent)) {
        throw Failure(fmt::format("its package {} failed", parent));
      }
      if (!worker_) worker_.emplace(plan_.settings).find(package_.name);
      worker_->load(module);
    } catch (const Failure& failure) {
      failed_.insert(module);
      ledger_.add_failure(module, fmt::format("not imported: {}", failure.what()));
      return false;
    }
    loaded_.insert(module);
    return true;
  }

  void try_newcomers(Modules imported) {
    std::vector<Subject> subjects = worker_->census(package_.name);
    ledger_.claim(subjects);
    std::vector<std::pair<Subject*, Trial>> trials;
    for (Subject& subject : subjects) {
      const auto suspect = suspects_.find(last_part(subject.name));
      const bool may_grow = subject.is_class && suspect != suspects_.end() && suspect->second;
      if (may_grow && std::ranges::count(subject.trials, Trial::kSize) == 0) {
        subject.trials.push_back(Trial::kSize);
      }
      for (const Trial trial : subject.trials) trials.emplace_back(&subject, trial);
    }
    // Constructors change the most, so they run after every blank instance has been tried.
    std::ranges::stable_partition(trials,
                                  [](const auto& each) { return each.second != Trial::kSize; });
    run(trials);
    for (Subject& subject : subjects) {
      if (needs_description(subject)) subject.description = worker_->describe(subject, imported);
      ledger_.add(std::move(subject));
    }
  }

  void run(std::span<const std::pair<Subject*, Trial>> trials) {
    while (!trials.empty()) {
      progress_.advance(0, "trying classes");
      std::vector<Observation> seen = worker_->attempt(trials);
      // An earlier trial in the fork may have left a lock held or the heap damaged. So a death
      // counts only if the trial came first, as it will in the next fork.
      const Observation& last = seen.back();
      if (last.fatal && seen.size() > 1 && !last.recursed && last.outcome != Outcome::kUntried) {
        seen.pop_back();
      }
      for (std::size_t i = 0; i < seen.size(); ++i) {
        trials[i].first->observations[trials[i].second] = std::move(seen[i]);
      }
      trials = trials.subspan(seen.size());
    }
  }

  bool needs_description(const Subject& subject) const {
    return suspects_.contains(last_part(subject.name)) ||
           std::ranges::any_of(subject.observations, [&](const auto& each) {
             const auto& [trial, seen] = each;
             return seen.outcome > Outcome::kRaises ||
                    (seen.outcome == Outcome::kRaises && trial == Trial::kRepr &&
                     plan_.describe_raising);
           });
  }

  const Plan& plan_;
  const Package& package_;
  Ledger& ledger_;
  Progress& progress_;
  std::map<std::string_view, bool> suspects_;  // by bare name: whether the scan says it grows
  std::optional<Worker> worker_;
  std::set<std::string> loaded_;  // by the present worker
  std::set<std::string> failed_;
};

}  // namespace

Survey survey(const Plan& plan) {
  const unsigned threads = os::usable_threads(plan.threads);
  const std::vector<Share> shares = share_out(plan.packages, threads);
  std::size_t modules = 0;
  for (const Package& package : plan.packages) modules += package.modules.size();

  Ledger ledger;
  Progress progress(modules);
  os::parallel_for(shares.size(), threads, [&](std::size_t i) {
    Prober(plan, *shares[i].package, ledger, progress).probe(shares[i].modules);
  });

  Survey result = ledger.take();
  result.modules = modules;
  return result;
}

}  // namespace reprlint::probe
