// Writes patches as Python, in a module's own style. Private to this stage.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/fix/edits.h"
#include "analyzer/model/module.h"

namespace reprlint::fix {

inline constexpr int kMostItemsShown = 100;
inline constexpr syntax::Span kWhole{0, std::numeric_limits<syntax::Offset>::max()};

// Offsets are in the module's text, and lines end in "\n". Each `add` is false if it cannot be
// done.
class Writer {
 public:
  explicit Writer(const model::Module& module)
      : module_(module), source_(*module.source()), whole_(source_.peek(kWhole)) {}

  bool add(const Patch& patch);

  std::vector<Edit> take_edits() &&;

 private:
  // Gives an `if`'s header, from its indentation and one step of that.
  using Test = std::function<std::string(const std::string& indent, std::string_view step)>;

  // writer.cc

  [[nodiscard]] std::string_view lead_of(std::size_t offset) const;
  [[nodiscard]] std::string_view text_of(syntax::Span span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }
  [[nodiscard]] std::string quoted(const std::string& name) const { return quote_ + name + quote_; }
  [[nodiscard]] std::size_t above_comments(std::size_t line) const;
  [[nodiscard]] std::string test_of(const Patch& patch, std::string_view variable,
                                    const std::string& indent, std::string_view step) const;

  // The innermost of the function's statements that holds `offset` and starts a line; or null.
  [[nodiscard]] const syntax::Stmt* statement_at(const syntax::FunctionDef& def,
                                                 std::size_t offset) const;

  // One level of indentation in the function. Empty if its layout is too unusual.
  [[nodiscard]] std::string_view step_of(const syntax::FunctionDef& def) const;

  // The edit that moves a body from the line of its `def` to one of its own. It is made once.
  Edit& move_body(const syntax::FunctionDef& def, const std::string& indent);

  bool add_if(const syntax::FunctionDef& def, std::size_t offset, const Test& test,
              std::string_view action);
  bool add_guard(const syntax::FunctionDef& def, const Patch& patch, std::string_view variable);
  bool add_cut(const syntax::FunctionDef& def, const model::Class& owner, const Cut& cut,
               std::string_view variable);
  bool add_hook(const outline::Class& cls, const Patch& patch);
  bool add_decorator(const syntax::FunctionDef& def);
  bool add_import(const std::string& module);

  // write_lookups.cc

  bool convert_errors(const syntax::FunctionDef& def, const Patch& patch,
                      std::string_view variable);
  bool replace_raise(const syntax::Raise& raise, std::string_view variable);
  bool add_try(const syntax::FunctionDef& def, const syntax::Stmt* statement,
               const std::set<std::string>& exceptions, std::string_view variable);
  bool spell_out_hook(const syntax::Assign& assign, const Patch& patch);

  // write_fields.cc

  bool hide_field(const syntax::Assign& assign, const model::Class& owner);
  // How the class's body can name "dataclasses.field", once any import is added. Empty if it
  // cannot.
  std::string spell(const std::string& function, const model::Class& owner);

  const model::Module& module_;
  const outline::Module& source_;
  workspace::Slice whole_;
  std::string_view text_ = whole_.substr();
  std::vector<Edit> edits_;
  char quote_ = '"';
  std::set<std::string> imported_;  // by these edits
};

}  // namespace reprlint::fix
