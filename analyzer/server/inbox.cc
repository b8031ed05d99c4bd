#include "analyzer/server/inbox.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "analyzer/report/console.h"
#include "analyzer/server/frames.h"
#include "common/platform/file.h"

namespace reprlint::server {

struct Inbox::State {
  // Nothing stands for the end.
  void post(std::optional<std::string> body) {
    const std::scoped_lock lock(mutex);
    has_ended = !body;
    if (body) bodies.push_back(std::move(*body));
    news.request();
    arrival.notify_one();
  }

  void read_to_the_end() {
    try {
      FrameReader reader;
      for (std::string bytes; !(bytes = os::read_some_standard_input()).empty();) {
        reader.add(bytes);
        while (std::optional<std::string> body = reader.next()) post(std::move(body));
      }
    } catch (const std::exception& error) {
      report::print_error(error.what());
    }
    post(std::nullopt);
  }

  std::mutex mutex;
  std::condition_variable arrival;
  std::vector<std::string> bodies;
  bool has_ended = false;
  Stop news;
};

Inbox::Inbox() : state_(std::make_shared<State>()) {
  std::thread(&State::read_to_the_end, state_).detach();
}

Inbox::Delivery Inbox::take(std::optional<std::chrono::milliseconds> patience) {
  State& state = *state_;
  std::unique_lock lock(state.mutex);
  const auto has_news = [&] { return state.has_ended || !state.bodies.empty(); };
  if (patience) {
    state.arrival.wait_for(lock, *patience, has_news);
  } else {
    state.arrival.wait(lock, has_news);
  }
  state.news = {};
  return {std::exchange(state.bodies, {}), state.has_ended, state.news};
}

}  // namespace reprlint::server
