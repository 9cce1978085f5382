// Counts how often each rewrite fires and each legality check refuses, so that
// a program generator can show that it reaches them all.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_STATISTICS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_STATISTICS_H_

#include <cstdint>
#include <string_view>
#include <vector>

namespace spvdirect {

// clang-format off
#define SPIRV_DIRECT_REWRITES(X)                                              \
  X(FlattenPointer) X(MergePointerIndices) X(SpecializePointer)               \
  X(ForwardRead) X(LoadAtCopy) X(MergeIndices) X(ReadTable) X(Recompute)      \
  X(ClampIndex) X(SpecializeArgument) X(ReturnIndices) X(ReturnInPlace)       \
  X(BuildInLocal) X(BuildInBuffer) X(DropDeadStore) X(DropIdleStore)          \
  X(DropEmptyLoop) X(NarrowLoad) X(ShrinkVariable) X(ForwardGlobal)          \
  X(RememberSource) X(FoldInstruction) X(ReuseValue) X(ReuseLoad)             \
  X(FoldBranch) X(PromoteVariable) X(SplitVariable) X(MergeBlocks)            \
  X(ConvertIf) X(InlineCall) X(NestExits) X(FlagExits) X(UnrollLoop)         \
  X(DropDeadConstruct) X(DropDeadComponent)                                   \
  X(EncodeResource) X(CloneForResources) X(BranchOnResource) X(TakeGradients) \
  X(IndexAtSource) X(FlattenDescriptors) X(TraceInterpolant) X(PlaceInterlock) \
  X(DeferChange) X(ChangeInLoop) X(MoveInOut) X(ReturnOutArgument)            \
  X(SelectInRange) X(RememberGlobalIndex) X(SplitElements) X(SinkMember)      \
  X(CopyReturn) X(LowerSwitch) X(HoistFromArms)                               \
  X(TableOfChoices) X(TableOfRows) X(ExpandIndex)                             \
  X(PassByValue) X(DropParameter) X(DropResult) X(PropagateArgument)          \
  X(MergeFunctions) X(MergeDeclarations)

#define SPIRV_DIRECT_CHECKS(X)                                                \
  X(SourceWritten) X(BindingsOverlap) X(Synchronized) X(UnknownWrite)         \
  X(VolatileAccess) X(ParametersAlias) X(DivergentIndex) X(DescriptorIndex)   \
  X(UnknownElement) X(PatternBroken) X(TypesDiffer) X(BranchesDiffer)         \
  X(LoopRange) X(LoopWritesElsewhere) X(ArgumentReadLater)                    \
  X(DestinationSeen) X(DestinationSkipped) X(TemporaryLive)                   \
  X(WrittenTwice) X(ReadWhileFilling) X(GlobalRewritten) X(PastTheEnd)     \
  X(NoCopyOnPath) X(RoundingMode) X(StorageOnlyType) X(StructuredExit)        \
  X(SameBlock) X(Speculation) X(MergeBlockJoins) X(ContinueConstruct)         \
  X(ParameterQualifier) X(SharedPrivate) X(LoopExits) X(TrappingComponent)    \
  X(SampleShading)                                                            \
  X(DivergentChoice) X(DivergentDescriptor) X(InterpolantChanged)             \
  X(WrittenElsewhere) X(ChangedBeforeStored) X(SourceChangedMeanwhile)        \
  X(SourceReadMeanwhile) X(WriteBackSkipped) X(ChangedTwice)                  \
  X(ChangeReadBack) X(RestIsDefined) X(GlobalHalfCopied) X(Unguarded)               \
  X(ArmsJoinEarly) X(FallThrough) X(IndexUniformInArm)                        \
  X(TableChanged) X(TableEscapes)                                             \
  X(PointeeWritten) X(SignatureFixed) X(DecorationsDiffer)
// clang-format on

#define SPIRV_DIRECT_ENUMERATOR(name) k##name,
enum class Rewrite { SPIRV_DIRECT_REWRITES(SPIRV_DIRECT_ENUMERATOR) };
enum class Check { SPIRV_DIRECT_CHECKS(SPIRV_DIRECT_ENUMERATOR) };
#undef SPIRV_DIRECT_ENUMERATOR

void Fired(Rewrite rewrite);

// Counts a refusal, and returns true. In a build with
// SPIRV_DIRECT_MUTATION_TESTING it returns false for the check that the
// environment variable SPIRV_DIRECT_DISABLE_CHECK names.
bool Refuse(Check check);

inline bool Refuses(Check check, bool condition) {
  return condition && Refuse(check);
}

struct Statistic {
  std::string_view name;
  uint64_t count;
};

// The totals of the calling thread.
std::vector<Statistic> RewriteStatistics();
std::vector<Statistic> CheckStatistics();

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_STATISTICS_H_
