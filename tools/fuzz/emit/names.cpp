#include "tools/fuzz/emit/names.h"

#include <algorithm>
#include <set>

#include "tools/fuzz/emit/words.h"
#include "tools/fuzz/generator/random.h"
#include "tools/vulkan/instructions.h"

namespace spvdirect::fuzz {
namespace {

const std::vector<std::string>& LegalInGlsl() {
  static const std::vector<std::string> names = {
      // HLSL
      "float4", "float4x4", "uint2", "int3", "half3", "cbuffer", "register",
      "groupshared", "matrix", "vector", "lerp", "saturate", "mul", "asuint",
      "asfloat", "Texture2D", "RWByteAddressBuffer", "line", "point", "linear",
      "packoffset", "string", "technique", "InterlockedAdd",
      "GroupMemoryBarrierWithGroupSync",
      // MSL
      "kernel", "device", "constant", "thread", "threadgroup", "vertex",
      "fragment", "metal", "auto", "char", "operator", "new", "this_", "array",
      "as_type", "ushort", "constexpr",
      // WGSL
      "fn", "let", "var", "loop", "u32", "f32", "vec4f", "ptr", "alias",
      "override", "continuing", "select", "bitcast",
      // What compilers make up.
      "param", "param_1", "indexable", "_12", "_m0", "spvArrayCopy",
      "SPIRV_Cross_Input", "comp_main", "main0", "stage_input",
      // Ordinary, but repeated.
      "x", "x_1", "x_2", "value", "value_1", "i"};
  return names;
}

const std::vector<std::string>& IllegalInGlsl() {
  static const std::vector<std::string> names = {
      "main", "main", "uint",   "vec4",      "in",       "shared",  "barrier",
      "if",   "x",    "x",      "atomicAdd", "gl_Thing", "a.b",     "a__b",
      "1st",  "_",    "@entry", "größe",     "float4",   "template"};
  return names;
}

bool IsSeenByHost(const Program& program, const Type& type) {
  return std::any_of(program.globals.begin(), program.globals.end(),
                     [&](uint32_t global) {
                       const Variable& variable = program.variables[global];
                       return variable.type->Holds(&type) &&
                              (variable.IsBound() ||
                               variable.storage == Storage::kPushConstant);
                     });
}

class Namer {
 public:
  explicit Namer(uint32_t seed) : random_(seed) {}

  // Replaces `name`, mostly, by one that is not yet `taken`.
  void Rename(std::string& name, std::set<std::string>& taken,
              const std::vector<std::string>& choices = LegalInGlsl()) {
    const std::string choice = random_.Pick(choices);
    if (random_.Percent(85) && taken.count(choice) == 0) name = choice;
    taken.insert(name);
  }

  // A local may take any name that its function does not otherwise use.
  void RenameLocals(Function function, Names& names,
                    const std::vector<std::string>& global_names) {
    std::set<std::string> taken(names.types.begin(), names.types.end());
    ForEachExpr(function, [&](const Expr& expr) {
      if (expr.kind == Expr::Kind::kVariable) {
        taken.insert(names.variables[expr.value]);
      } else if (expr.kind == Expr::Kind::kCall) {
        taken.insert(names.functions[expr.value]);
      }
    });
    for (const auto* list : {&function.parameters, &function.locals}) {
      for (const uint32_t variable : *list) {
        Rename(names.variables[variable], taken,
               random_.Percent(35) ? global_names : LegalInGlsl());
      }
    }
  }

 private:
  Random random_;
};

}  // namespace

Names PlainNames(const Program& program) {
  Names names;
  for (const Variable& variable : program.variables) {
    static const char* const kStems[] = {"v",   "own",  "tile", "buf",
                                         "uni", "push", "at"};
    names.variables.push_back(kStems[static_cast<int>(variable.storage)] +
                              std::to_string(names.variables.size()));
  }
  while (names.functions.size() + 1 < program.functions.size()) {
    names.functions.push_back("f" + std::to_string(names.functions.size()));
  }
  names.functions.emplace_back("main");
  for (const Type& type : program.types->all()) {
    names.types.push_back((type.form == Type::Form::kBlock ? "Block" : "S") +
                          std::to_string(type.number));
    std::vector<std::string>& members = names.members.emplace_back();
    while (type.IsStruct() && members.size() < type.length) {
      members.push_back("m" + std::to_string(members.size()));
    }
  }
  return names;
}

Names HostileNames(const Program& program) {
  Names names = PlainNames(program);
  Namer namer(program.seed);
  std::set<std::string> taken = {"main"};
  for (const Type& type : program.types->all()) {
    if (!type.IsStruct() || IsSeenByHost(program, type)) continue;
    namer.Rename(names.types[type.number], taken);
  }
  for (const Type& type : program.types->all()) {
    if (IsSeenByHost(program, type)) continue;
    std::set<std::string> siblings = taken;
    for (std::string& member : names.members[type.number]) {
      namer.Rename(member, siblings);
    }
  }
  for (const uint32_t global : program.globals) {
    const Storage storage = program.variables[global].storage;
    if (storage == Storage::kPrivate || storage == Storage::kWorkgroup) {
      namer.Rename(names.variables[global], taken);
    }
    taken.insert(names.variables[global]);
  }
  for (size_t i = 0; i + 1 < program.functions.size(); ++i) {
    namer.Rename(names.functions[i], taken);
  }
  for (const Function& function : program.functions) {
    namer.RenameLocals(function, names, {taken.begin(), taken.end()});
  }
  return names;
}

vulkan::Words WithForeignNames(const vulkan::Words& module, uint32_t seed) {
  std::vector<vulkan::Instruction> instructions =
      vulkan::ParseInstructions(module);
  std::set<uint32_t> hidden;
  uint32_t entry_point = 0;
  for (const vulkan::Instruction& instruction : instructions) {
    if (instruction.opcode == spv::Op::OpEntryPoint) {
      entry_point = instruction.operands[1];
    } else if (instruction.opcode == spv::Op::OpVariable) {
      const auto storage = spv::StorageClass(instruction.operands[0]);
      if (storage == spv::StorageClass::Function ||
          storage == spv::StorageClass::Private ||
          storage == spv::StorageClass::Workgroup) {
        hidden.insert(instruction.result);
      }
    } else if (instruction.opcode == spv::Op::OpFunctionParameter ||
               (instruction.opcode == spv::Op::OpFunction &&
                instruction.result != entry_point)) {
      hidden.insert(instruction.result);
    }
  }

  Random random(seed);
  vulkan::Words renamed(module.begin(), module.begin() + kHeaderWords);
  for (vulkan::Instruction& instruction : instructions) {
    if (instruction.opcode == spv::Op::OpName &&
        hidden.count(instruction.operands[0]) != 0 && random.Percent(30)) {
      instruction.operands.resize(1);
      AppendString(instruction.operands, random.Pick(IllegalInGlsl()));
    }
    Append(renamed, instruction);
  }
  return renamed;
}

}  // namespace spvdirect::fuzz
