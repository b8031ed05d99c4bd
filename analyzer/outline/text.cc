#include "analyzer/outline/text.h"

#include <string>
#include <utility>

namespace reprlint::outline {
namespace {

constexpr std::size_t kHeldBytes = std::size_t{4} << 20;
constexpr int kMostReadings = 3;  // after which the text is kept

}  // namespace

void TextCache::hold(SharedText text) {
  const std::scoped_lock lock(mutex_);
  while (bytes_ > kHeldBytes) {
    bytes_ -= held_.front()->text().size();
    held_.pop_front();
  }
  bytes_ += text->text().size();
  held_.push_back(std::move(text));
}

Text::Text(const Path& file, const workspace::Source& source, TextCache* cache)
    : file_(file),
      cache_(cache),
      size_(source.text->text().size()),
      modified_(source.version.modified),
      last_(source.text) {
  if (cache == nullptr) {
    kept_ = source.text;
  } else {
    cache->hold(source.text);
  }
}

SharedText Text::get() {
  const std::scoped_lock lock(mutex_);
  if (SharedText text = last_.lock()) return text;
  workspace::Source source = cache_->read(file_);
  if (!source.text || source.version.modified != modified_ || source.text->text().size() != size_) {
    source.text = std::make_shared<const workspace::SourceText>(std::string(size_, '\n'));
    has_changed_ = true;
  }
  last_ = source.text;
  if (++readings_ == kMostReadings) {
    kept_ = source.text;
  } else {
    cache_->hold(source.text);
  }
  return source.text;
}

}  // namespace reprlint::outline
