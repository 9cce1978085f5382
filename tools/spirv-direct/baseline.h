// The copies that --check accepts because they were there before. A copy goes
// by its module, function and name, so lines may move.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_BASELINE_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_BASELINE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "spirv-direct/flags.h"
#include "tools/spirv-direct/work_list.h"

namespace spvdirect::batch {

class Baseline {
 public:
  MaybeError Read(const std::string& path);
  std::string ToText() const;

  void Add(const Item& item, const Remark& copy);
  // Uses up the smallest entry for `copy` that is large enough, if there is
  // one.
  bool Accept(const Item& item, const Remark& copy);
  // The entries of `item` that are not used up.
  size_t CountLeft(const Item& item) const;

 private:
  // The function, the name, and the callee that it is passed to.
  using Key = std::tuple<std::string, std::string, std::string>;

  static Key KeyOf(const Remark& copy);
  MaybeError Parse(const std::string& text);
  std::string ModuleOf(const Item& item) const;

  std::map<std::string, std::map<Key, std::multiset<uint64_t>>> modules_;
};

}  // namespace spvdirect::batch

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_BASELINE_H_
