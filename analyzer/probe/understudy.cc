#include "analyzer/probe/understudy.h"

namespace reprlint::probe {

Worker::Process& Worker::Understudy::catch_up(const Settings& settings) {
  is_fresh_ = !process_ || !process_->alive();
  if (is_fresh_) followed_ = 0;
  Process& process = is_fresh_ ? process_.emplace(settings) : *process_;
  while (followed_ < history_.size()) {
    const Step& step = history_[followed_++];
    try {
      process.ask(step.request);
    } catch (const Failure&) {
      if (process.alive() && !step.succeeded) continue;
      process.stop();
      if (is_fresh_) throw;
      return catch_up(settings);  // a trial may have spoiled it
    }
  }
  return process;
}

}  // namespace reprlint::probe
