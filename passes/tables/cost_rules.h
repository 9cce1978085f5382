// When a table is cheaper than the array. No rule here affects correctness, and
// docs/tables.md gives the reasons. Costs are in a driver's instructions.

#ifndef SPIRV_DIRECT_PASSES_TABLES_COST_RULES_H_
#define SPIRV_DIRECT_PASSES_TABLES_COST_RULES_H_

#include <cstddef>
#include <cstdint>

namespace spvdirect {

// A driver keeps a larger array in scratch memory, if it has a run-time index.
constexpr uint64_t kMaxRegisterArrayBytes = 256;
// A load from a table or from scratch memory, with its address and its wait.
constexpr uint64_t kLoadCost = 4;
// Storing one scalar to scratch memory.
constexpr uint64_t kScratchStoreCost = 2;
// Masking one bit of a choice, and comparing it.
constexpr uint64_t kBitTestCost = 2;

// The values that one scalar of a read may select between.
constexpr size_t kMaxOptions = 8;
// If it has more constants than this among them, they come from a table.
constexpr size_t kMaxSelectedConstants = 3;

// A key chooses the row if at least this many branches on it store.
constexpr size_t kMinKeyedBranches = 3;
// Each value up to the largest that is tested needs a row.
constexpr int kMaxKeyedRows = 64;
constexpr size_t kMaxRowsPerBranch = 3;

// A run-time index becomes selects if it can reach this many parts.
constexpr size_t kMinExpandedStoreParts = 4;
constexpr size_t kMinExpandedLoadParts = 16;
// With more, selects take far longer on a device that can index memory instead.
constexpr size_t kMaxExpandedParts = 32;
// The parts that all such accesses in one function may reach, added up.
constexpr size_t kMaxExpandedPartsInFunction = 4096;

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_COST_RULES_H_
