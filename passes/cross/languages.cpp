#include "passes/cross/languages.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace spvdirect {
namespace {

// The lists expand as in a shell: {,i}vec{2,3} is vec2 vec3 ivec2 ivec3.
// Built-ins include the helpers that SPIRV-Cross writes, such as HLSL's `mod`.

constexpr std::string_view kGlslKeywords = R"(
  break case continue default discard do else for if return switch while
  demote terminateInvocation {ignoreIntersection,terminateRay}{EXT,NV}
  true false struct void length length64 VULKAN

  attribute buffer const in inout out shared uniform varying layout subroutine
  centroid flat noperspective patch sample smooth invariant precise
  precision {low,medium,high,super}p readonly writeonly restrict volatile
  {,device,queuefamily,workgroup,subgroup,shadercall}coherent nonprivate
  nonuniformEXT nontemporal per{vertex,primitive}{EXT,NV} per{view,task}NV
  taskNV taskPayloadSharedEXT {rayPayload,callableData}{,In}{EXT,NV}
  hitAttribute{EXT,NV} hitObject{,Attribute}{EXT,NV} shaderRecord{EXT,NV}
  tileImageEXT
  spirv_{instruction,execution_mode,execution_mode_id,decorate,decorate_id}
  spirv_{decorate_string,type,storage_class,by_reference,literal,id}

  active asm cast class common enum extern external filter fixed goto half
  inline input interface long namespace noinline output packed partition public
  resource row_major short sizeof static template this typedef union unsigned
  using {h,f}vec{2,3,4} sampler3DRect

  bool int uint float double atomic_uint {,u}int{8,16,32,64}_t
  float{16,32,64}_t bfloat16_t {,b,i,u,d,bf16}vec{2,3,4}
  {i,u}{8,16,32,64}vec{2,3,4} f{16,32,64}vec{2,3,4}
  {,d,f16,f32,f64}mat{2,3,4}{,x2,x3,x4}
  {,i,u,f16,i64,u64}{sampler,texture,image}{1D,2D,2DMS,Cube}{,Array}
  {,i,u,f16,i64,u64}{sampler,texture,image}{2DRect,3D,Buffer}
  {,f16}sampler{1D,2D,Cube}{,Array}Shadow {,f16}sampler2DRectShadow
  sampler samplerShadow samplerExternalOES {,i,u,f16}subpassInput{,MS}
  {,i,u}attachmentEXT accelerationStructure{EXT,NV} rayQueryEXT
  coopmat {f,i,u}coopmatNV coopvecNV tensor{Layout,View}NV
)";

constexpr std::string_view kGlslBuiltIns = R"(
  radians degrees {,a}{sin,cos,tan}{,h} pow {exp,log}{,2} {,inverse}sqrt
  abs sign floor ceil trunc round{,Even} fract mod modf {min,max}{,3} mid3 clamp
  mix {,smooth}step isnan isinf fma frexp ldexp
  distance dot cross normalize faceforward reflect refract ftransform
  matrixCompMult outerProduct transpose determinant inverse
  {less,greater}Than{,Equal} equal notEqual any all not noise{1,2,3,4}
  {dFdx,dFdy,fwidth}{,Fine,Coarse} interpolateAt{Centroid,Sample,Offset}

  floatBitsTo{Int,Uint} {int,uint}BitsToFloat doubleBitsTo{Int,Uint}64
  {int,uint}64BitsToDouble {float16,half}BitsTo{Int,Uint}16
  {int,uint}16BitsTo{Float16,Half} {,un}pack{8,16,32,64}
  {,un}pack{Unorm,Snorm}{2x16,4x8} {,un}pack{Half2x16,Float2x16,Double2x32}
  {,un}pack{Int,Uint}{2x16,4x16,2x32} uaddCarry usubBorrow {u,i}mulExtended
  bitfield{Extract,Insert,Reverse} bitCount find{L,M}SB

  texture{Size,QueryLod,QueryLevels,Samples} texture{,Proj}{,Lod,Grad}{,Offset}
  textureGather{,Offset,Offsets} texelFetch{,Offset} subpassLoad
  {texture,shadow}{1D,2D,3D,Cube}{,Proj}{,Lod}
  sparseTexture{,Lod,Grad,Gather}{,Offset}{,Clamp}ARB
  sparse{TexelFetch,TexelFetchOffset,ImageLoad,TexelsResident}ARB
  texture{,Grad}{,Offset}ClampARB image{Size,Samples,Load,Store}
  {a,imageA}tomic{Add,Min,Max,And,Or,Xor,Exchange,CompSwap,Load,Store}
  atomicCounter{,Increment,Decrement,Add,Subtract,Min,Max,And,Or,Xor}
  atomicCounter{Exchange,CompSwap}

  barrier controlBarrier groupMemoryBarrier
  memoryBarrier{,AtomicCounter,Buffer,Shared,Image}
  Emit{,Stream}Vertex End{,Stream}Primitive {EmitMeshTasks,SetMeshOutputs}EXT
  {begin,end}InvocationInterlockARB helperInvocationEXT debugPrintfEXT
  clock{,2x32}ARB clockRealtime{,2x32}EXT {assume,expect}EXT
  {anyInvocation,allInvocations,allInvocationsEqual}{,ARB}
  {ballot,readInvocation,readFirstInvocation}ARB
  subgroup{Barrier,Elect,All,Any,AllEqual,Broadcast,BroadcastFirst}
  subgroupMemoryBarrier{,Buffer,Shared,Image} subgroupInverseBallot
  subgroupBallot{,BitExtract,FindLSB,FindMSB} subgroup{,Clustered}Rotate
  subgroupBallot{,Inclusive,Exclusive}BitCount subgroupShuffle{,Xor,Up,Down}
  subgroup{,Inclusive,Exclusive,Clustered}{Add,Mul,Min,Max,And,Or,Xor}
  subgroupQuad{Broadcast,SwapHorizontal,SwapVertical,SwapDiagonal,All,Any}
  subgroupPartitionNV
  subgroupPartitioned{,Inclusive,Exclusive}{Add,Mul,Min,Max,And,Or,Xor}NV
  coopMat{Load,Store,MulAdd}{,NV} traceNV
  {traceRay,reportIntersection,executeCallable}{EXT,NV}
  rayQuery{Initialize,Proceed,Terminate}EXT
  rayQuery{Generate,Confirm}IntersectionEXT
  rayQueryGet{RayTMin,RayFlags,WorldRayOrigin,WorldRayDirection}EXT
  rayQueryGetIntersection{Type,T,Barycentrics,FrontFace,CandidateAABBOpaque}EXT
  rayQueryGetIntersection{InstanceId,ObjectToWorld,WorldToObject}EXT
  rayQueryGetIntersection{InstanceCustom,Geometry,Primitive}IndexEXT
  rayQueryGetIntersectionObjectRay{Origin,Direction}EXT
  rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT

  {anyThread,allThreads,allThreadsEqual,ballotThread,shuffle}NV
  {begin,end}InvocationInterlockNV beginFragmentShaderOrderingINTEL
  {time,ballot,mbcnt,writeInvocation,interpolateAtVertex}AMD
  cubeFace{Coord,Index}AMD fragment{,Mask}FetchAMD
  swizzleInvocations{,Masked}AMD
  {add,min,max}Invocations{,InclusiveScan,ExclusiveScan}{,NonUniform}AMD
)";

constexpr std::string_view kHlslKeywords = R"(
  break case continue default discard do else for if return switch while
  true false NULL void struct class interface namespace typedef template this
  cbuffer tbuffer register packoffset export extern inline static const uniform
  in inout out shared groupshared volatile precise {globally,reorder}coherent
  row_major column_major snorm unorm centroid linear nointerpolation
  noperspective sample point line lineadj triangle triangleadj
  indices vertices primitives payload layout
  asm asm_fragment compile compile_fragment decl fxgroup pass Pass
  {pixel,vertex}{fragment,shader} stateblock{,_state} {t,T}echnique{,10,11}
  sampler_state CompileShader

  auto catch char delete enum explicit friend goto long mutable new operator
  private protected public short signed sizeof throw try typename union
  unsigned using virtual {const,dynamic,reinterpret,static}_cast

  {bool,int,uint,dword,half,float,double}{,1,2,3,4}
  {bool,int,uint,dword,half,float,double}{1,2,3,4}x{1,2,3,4}
  {min16float,min10float,min16int,min12int,min16uint}{,1,2,3,4}
  {min16float,min10float,min16int,min12int,min16uint}{1,2,3,4}x{1,2,3,4}
  {int,uint,float}{16,32,64}_t{,1,2,3,4} {,u}int8_t4_packed
  {int,uint,float}{16,32,64}_t{1,2,3,4}x{1,2,3,4}
  vector matrix string texture Texture sampler sampler{1D,2D,3D,CUBE}
  Sampler{,Comparison}State {Blend,DepthStencil,Rasterizer}State
  {DepthStencil,RenderTarget}View
  {Compute,Domain,Geometry,Hull,Pixel,Vertex}Shader
  {,RW,RasterizerOrdered}{,ByteAddress,Structured}Buffer
  {Append,Consume}StructuredBuffer {Constant,Texture}Buffer
  {,RW,RasterizerOrdered}Texture{1D,2D,2DMS,3D,Cube}{,Array}
  FeedbackTexture2D{,Array} SubpassInput{,MS} {Input,Output}Patch
  {Point,Line,Triangle}Stream RayDesc RayQuery RaytracingAccelerationStructure
  BuiltInTriangleIntersectionAttributes
)";

constexpr std::string_view kHlslBuiltIns = R"(
  radians degrees {,a}{sin,cos,tan} {sin,cos,tan}h atan2 sincos pow exp exp2
  log{,2,10} {,r}sqrt rcp abs sign floor ceil trunc round frac fmod modf min max
  clamp saturate lerp {,smooth}step is{nan,inf,finite} mad fma frexp ldexp
  length distance dot cross normalize faceforward reflect refract dst lit
  mul transpose determinant any all and or select noise msad4 dot2add
  dot4add_{i,u}8packed dd{x,y}{,_coarse,_fine} fwidth clip abort errorf printf
  as{float,int,uint}{,16} asdouble f16tof32 f32tof16 D3DCOLORtoUBYTE4
  countbits firstbit{high,low} reversebits
  tex{1D,2D,3D,CUBE}{,bias,grad,lod,proj} CheckAccessFullyMapped
  EvaluateAttribute{AtCentroid,Centroid,AtSample,Snapped} GetAttributeAtVertex
  GetRenderTargetSample{Count,Position} NonUniformResourceIndex IsHelperLane
  {All,Device,Group}MemoryBarrier{,WithGroupSync} Barrier
  Interlocked{Add,Min,Max,And,Or,Xor,Exchange,CompareExchange,CompareStore}
  Wave{IsFirstLane,GetLaneCount,GetLaneIndex,ReadLaneAt,ReadLaneFirst,Match}
  WaveActive{AnyTrue,AllTrue,AllEqual,AllEqualBool,Ballot,CountBits}
  WaveActive{Sum,Product,Min,Max,BitAnd,BitOr,BitXor}
  Wave{,Multi}Prefix{Sum,Product,CountBits} Quad{Any,All,ReadLaneAt}
  QuadReadAcross{X,Y,Diagonal} SetMeshOutputCounts DispatchMesh
  TraceRay ReportHit CallShader IgnoreHit AcceptHitAndEndSearch
  Process{2DQuad,Quad,Tri}TessFactors{Avg,Max,Min} ProcessIsolineTessFactors

  mod
)";

constexpr std::string_view kHlslEntryPointNames = R"(
  main {vert,frag,comp,mesh,task,geom,tesc,tese}_main stage_{input,output}
)";

constexpr std::string_view kMslKeywords = R"(
  break case continue default do else for goto if return switch while
  catch throw try true false nullptr this new delete operator sizeof typeid
  alignas alignof asm auto class const consteval constexpr constinit decltype
  enum explicit export extern friend inline mutable namespace noexcept private
  protected public register static static_assert struct template thread_local
  typedef typename union using virtual volatile concept requires
  co_{await,return,yield} {const,dynamic,reinterpret,static}_cast
  {and,or,xor,not}{,_eq} bit{and,or} compl
  void bool char char{8,16,32}_t wchar_t short int long signed unsigned
  half float double
  uchar ushort uint ulong bfloat size_t ptrdiff_t {,u}int{8,16,32,64,ptr}_t
  {,packed_}{bool,char,uchar,short,ushort,int,uint,long,ulong}{2,3,4}
  {,packed_}{half,float,bfloat}{2,3,4} {half,float}{2,3,4}x{2,3,4}

  kernel vertex fragment compute device constant thread threadgroup
  threadgroup_imageblock ray_data object_data

  NULL assert INFINITY NAN MAX{FLOAT,HALF} HUGE_VAL{,F,H} FP_ILOGB{0,NAN}
  M_{E,LOG2E,LOG10E,LN2,LN10,PI,PI_2,PI_4,1_PI,2_PI}{,_F,_H}
  M_{2_SQRTPI,SQRT2,SQRT1_2}{,_F,_H} CHAR_BIT
  {FLT,HALF,DBL}_{DIG,MANT_DIG,RADIX,EPSILON}
  {FLT,HALF,DBL}_{MIN,MAX}{,_EXP,_10_EXP}
  {CHAR,SCHAR,UCHAR,SHRT,USHRT,INT,UINT,LONG,ULONG}_{MIN,MAX}
  METAL_{ALIGN,ASM,CONST,DEPRECATED,ENABLE_IF,FUNC,INTERNAL,NORETURN,NOTHROW}
  METAL_{PURE,UNAVAILABLE}
)";

constexpr std::string_view kMslBuiltIns = R"(
  metal simd fast precise raytracing access
  {,packed_}vec matrix array array_ref atomic{,_bool,_int,_uint,_ulong,_float}
  texture{1d,2d,2d_ms,cube}{,_array} texture3d texture_buffer
  depth{2d,2d_ms,cube}{,_array} sampler imageblock interpolant
  patch_control_point mem_flags component bias level min_lod_clamp
  gradient{2d,3d,cube} memory_order{,_relaxed,_seq_cst} simd_vote
  ray intersector intersection_{query,params} acceleration_structure

  {,a}{sin,cos,tan}{,h} {sin,cos,tan}pi atan2 sincos pow powr {exp,log}{,2,10}
  {,r}sqrt {,f}abs absdiff sign signbit copysign floor ceil trunc round rint
  fract fmod modf fdim divide {,f}{min,max}{,3} {,f}median3 clamp saturate mix
  {,smooth}step is{nan,inf,finite,normal,ordered,unordered} fma frexp ldexp
  ilogb nextafter {length,distance}{,_squared} dot cross normalize faceforward
  reflect refract transpose determinant any all select as_type
  {add,sub,mad}sat {,r}hadd {mul,mad}{hi,24} clz ctz popcount rotate
  {extract,insert,reverse}_bits dfd{x,y} fwidth discard_fragment
  get_{num_samples,sample_position} is_function_constant_defined
  pack_{float,half}_to_{u,s}norm{4x8,2x16}
  unpack_{u,s}norm{4x8,2x16}_to_{float,half}
  {threadgroup,simdgroup}_barrier atomic_thread_fence
  atomic_{load,store,exchange,compare_exchange_weak}_explicit
  atomic_fetch_{add,sub,min,max,and,or,xor}_explicit
  {simd,quad}_{all,any,ballot,broadcast,broadcast_first,active_threads_mask}
  {simd,quad}_{sum,product,min,max,and,or,xor,is_first,is_helper_thread}
  {simd,quad}_shuffle{,_up,_down,_xor,_rotate_up,_rotate_down}
  {simd,quad}_prefix_{inclusive,exclusive}_{sum,product}

  mod radians degrees find{L,M}SB is_null_texture
)";

constexpr std::string_view kMslEntryPointNames =
    "main main0{,_in,_out,_patchIn,_patchOut} in out";

constexpr std::string_view kWgslKeywords = R"(
  alias break case const const_assert continue continuing default diagnostic
  discard else enable false fn for if let loop override requires return struct
  switch true var while _

  NULL Self abstract active align{as,of} as asm asm_fragment async attribute
  auto await become binding_array cast catch class co_{await,return,yield}
  coherent column_major common compile compile_fragment concept
  const{eval,expr,init} {const,dynamic,reinterpret,static}_cast crate debugger
  decltype delete demote demote_to_helper do enum explicit export extends extern
  external fallthrough filter final finally friend from fxgroup get goto
  groupshared {low,medium,high}p impl implements import inline instanceof
  interface layout macro macro_rules match meta mod module move mut mutable
  namespace new nil no{except,inline,interpolation,perspective} non_coherent
  noncoherent null nullptr of operator package packoffset partition pass patch
  pixelfragment precise precision premerge priv protected pub public readonly
  ref regardless register require resource restrict self set shared sizeof
  smooth snorm static static_assert std subroutine super target template this
  thread_local throw trait try type{,def,id,name,of} union unless unorm unsafe
  unsized use using varying virtual volatile wgsl where with writeonly yield
)";

constexpr std::string_view kWgslBuiltIns = R"(
  bool f16 f32 i32 u32 array atomic ptr sampler{,_comparison}
  vec{2,3,4}{,f,h,i,u} mat{2,3,4}x{2,3,4}{,f,h}
  texture_{1d,2d,2d_array,3d,cube,cube_array,multisampled_2d,external}
  texture_depth_{2d,2d_array,cube,cube_array,multisampled_2d}
  texture_storage_{1d,2d,2d_array,3d}
  function private workgroup uniform storage read write read_write

  radians degrees {,a}{sin,cos,tan}{,h} atan2 pow {exp,log}{,2} sqrt inverseSqrt
  abs sign floor ceil trunc round fract modf min max clamp saturate mix
  {,smooth}step fma frexp ldexp quantizeToF16 length distance dot cross
  normalize faceForward reflect refract transpose determinant any all select
  bitcast arrayLength dot4{I,U}8Packed count{LeadingZeros,OneBits,TrailingZeros}
  {extract,insert,reverse}Bits first{Leading,Trailing}Bit
  {dpdx,dpdy,fwidth}{,Coarse,Fine} {,un}pack{4x8,2x16}{s,u}norm
  {,un}pack{2x16float,4xI8,4xU8} pack4x{I,U}8Clamp
  texture{Dimensions,Gather,GatherCompare,Load,Store}
  textureNum{Layers,Levels,Samples}
  textureSample{,Bias,Compare,CompareLevel,Grad,Level,BaseClampToEdge}
  atomic{Load,Store,Add,Sub,Min,Max,And,Or,Xor,Exchange,CompareExchangeWeak}
  {storage,texture,workgroup}Barrier workgroupUniformLoad
  subgroup{Elect,All,Any,Ballot,Broadcast,BroadcastFirst,Min,Max,And,Or,Xor}
  subgroup{,Inclusive,Exclusive}{Add,Mul} subgroupShuffle{,Xor,Up,Down}
  quad{Broadcast,SwapX,SwapY,SwapDiagonal}
)";

// Keeps empty items.
std::vector<std::string_view> Split(std::string_view text,
                                    std::string_view separators) {
  std::vector<std::string_view> items;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end =
        std::min(text.find_first_of(separators, begin), text.size());
    items.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return items;
}

Vocabulary::Words Expand(std::string_view list) {
  const std::vector<std::string_view> patterns = Split(list, " \n");
  std::vector<std::string> pending(patterns.begin(), patterns.end());
  Vocabulary::Words words;
  while (!pending.empty()) {
    std::string word = std::move(pending.back());
    pending.pop_back();
    const size_t open = word.find('{');
    if (open == std::string::npos) {
      if (!word.empty()) words.insert(std::move(word));
      continue;
    }
    const size_t close = word.find('}');
    const std::string choices = word.substr(open + 1, close - open - 1);
    for (const std::string_view choice : Split(choices, ",")) {
      pending.push_back(word);
      pending.back().replace(open, close - open + 1, choice);
    }
  }
  return words;
}

}  // namespace

const Vocabulary& VocabularyOf(SourceLanguage language) {
  // In the order of SourceLanguage.
  static const std::vector<Vocabulary> kVocabularies = {
      {"GLSL", Expand(kGlslKeywords), Expand(kGlslBuiltIns), {"main"}},
      {"HLSL", Expand(kHlslKeywords), Expand(kHlslBuiltIns),
       Expand(kHlslEntryPointNames)},
      {"MSL", Expand(kMslKeywords), Expand(kMslBuiltIns),
       Expand(kMslEntryPointNames)},
      {"WGSL", Expand(kWgslKeywords), Expand(kWgslBuiltIns), {}},
  };
  return kVocabularies[static_cast<size_t>(language)];
}

std::vector<SourceLanguage> AllSourceLanguages() {
  return {SourceLanguage::kGlsl, SourceLanguage::kHlsl, SourceLanguage::kMsl,
          SourceLanguage::kWgsl};
}

std::optional<std::vector<SourceLanguage>> ParseSourceLanguages(
    std::string_view list) {
  std::vector<SourceLanguage> languages;
  for (const std::string_view item : Split(list, ",")) {
    if (item == "glsl") {
      languages.push_back(SourceLanguage::kGlsl);
    } else if (item == "hlsl") {
      languages.push_back(SourceLanguage::kHlsl);
    } else if (item == "msl") {
      languages.push_back(SourceLanguage::kMsl);
    } else if (item == "wgsl") {
      languages.push_back(SourceLanguage::kWgsl);
    } else {
      return std::nullopt;
    }
  }
  return languages;
}

}  // namespace spvdirect
