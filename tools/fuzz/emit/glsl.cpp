#include "tools/fuzz/emit/glsl.h"

#include <sstream>

#include "tools/fuzz/emit/glsl_spelling.h"

namespace spvdirect::fuzz {
namespace {

using std::to_string;

class Printer {
 public:
  Printer(const Program& program, const Names& names)
      : program_(program), names_(names) {}

  std::string Print() {
    out_ << "#version 450\n"
         << "#extension GL_EXT_nonuniform_qualifier : enable\n"
         << "#extension GL_EXT_buffer_reference_uvec2 : enable\n";
    if (!program_.is_basic) {
      out_ << "#extension GL_EXT_shader_explicit_arithmetic_types : enable\n";
      for (const char* group : {"arithmetic", "ballot", "vote"}) {
        out_ << "#extension GL_KHR_shader_subgroup_" << group << " : enable\n";
      }
    }
    out_ << "layout(local_size_x = " << program_.invocations << ") in;\n"
         << "layout(constant_id = 0) const uint SIZE = "
         << program_.spec_default << "u;\n";
    for (const Type& type : program_.types->all()) {
      if (type.IsStruct() && type.form != Type::Form::kBlock) {
        out_ << "struct " << TypeName(&type) << Members(&type) << ";\n";
      }
    }
    for (const uint32_t global : program_.globals) PrintGlobal(global);
    for (size_t i = 0; i < program_.functions.size(); ++i) PrintFunction(i);
    return out_.str();
  }

 private:
  std::string Dimensions(const Type* type) const {
    if (!type->IsArray()) return "";
    const std::string length = type->form == Type::Form::kSpecialized ? "SIZE"
                               : type->form == Type::Form::kRuntime
                                   ? ""
                                   : to_string(type->length);
    return "[" + length + "]" + Dimensions(type->Part(0));
  }

  std::string BaseName(const Type* type) const {
    switch (type->kind) {
      case Type::Kind::kMatrix:
        return "mat" + to_string(type->length) + "x" +
               to_string(type->Part(0)->length);
      case Type::Kind::kArray:
        return BaseName(type->Part(0));
      case Type::Kind::kStruct:
        return names_.types[type->number];
      default:
        return NumberTypeName(type);
    }
  }

  std::string TypeName(const Type* type) const {
    return BaseName(type) + Dimensions(type);
  }

  std::string Declarator(const Type* type, const std::string& name) const {
    return BaseName(type) + " " + name + Dimensions(type);
  }

  std::string Declaration(uint32_t number) const {
    const Variable& variable = program_.variables[number];
    return Declarator(variable.type, names_.variables[number]) +
           (variable.initializer ? " = " + Text(*variable.initializer) : "");
  }

  const char* Qualifier(uint32_t variable) const {
    static const char* const kByKind[] = {"", "const ", "pointer ",
                                          "", "out ",   "inout "};
    return kByKind[static_cast<int>(program_.variables[variable].kind)];
  }

  std::string Members(const Type* type) const {
    std::string text = " { ";
    for (uint32_t i = 0; i < type->length; ++i) {
      text += Declarator(type->Part(i), names_.members[type->number][i]) + "; ";
    }
    return text + "}";
  }

  void PrintGlobal(uint32_t number) {
    static const char* const kQualifiers[] = {"", "restrict ", "coherent ",
                                              "volatile "};
    const Variable& variable = program_.variables[number];
    if (variable.storage == Storage::kWorkgroup) out_ << "shared ";
    if (variable.storage == Storage::kWorkgroup ||
        variable.storage == Storage::kPrivate) {
      out_ << Declaration(number) << ";\n";
      return;
    }
    const bool is_addressed = variable.storage == Storage::kAddressed;
    const bool is_storage =
        is_addressed || variable.storage == Storage::kBuffer;
    out_ << "layout("
         << (variable.IsBound() ? "binding = " + to_string(variable.binding)
             : is_addressed     ? "buffer_reference"
                                : "push_constant")
         << (IsStd140(variable.layout) ? ", std140" : ", std430")
         << (IsRowMajor(variable.layout) ? ", row_major) " : ") ")
         << kQualifiers[static_cast<int>(variable.qualifier)]
         << (!is_storage         ? "uniform "
             : variable.writable ? "buffer "
                                 : "readonly buffer ")
         << BaseName(variable.type) << Members(variable.BlockType());
    if (!is_addressed) {
      out_ << " " << names_.variables[number] << Dimensions(variable.type);
    }
    out_ << ";\n";
  }

  void PrintFunction(size_t number) {
    const Function& function = program_.functions[number];
    out_ << "\n"
         << (function.result ? TypeName(function.result->type) : "void") << " "
         << names_.functions[number] << "(";
    const char* separator = "";
    for (const uint32_t parameter : function.parameters) {
      out_ << separator << Qualifier(parameter) << Declaration(parameter);
      separator = ", ";
    }
    out_ << ") {\n";
    for (const uint32_t local : function.locals) {
      out_ << "  " << Declaration(local) << ";\n";
    }
    PrintBlock(function.body, "  ");
    if (function.result) out_ << "  return " << Text(*function.result) << ";\n";
    out_ << "}\n";
  }

  void PrintBlock(const Block& block, const std::string& indent) {
    for (const Stmt& stmt : block) {
      out_ << indent;
      PrintStatement(stmt, indent);
      out_ << "\n";
    }
  }

  void PrintBraces(const Block& block, const std::string& indent) {
    out_ << " {\n";
    PrintBlock(block, indent + "  ");
    out_ << indent << "}";
  }

  void PrintStatement(const Stmt& stmt, const std::string& indent) {
    const auto operand = [&](size_t i) { return Text(stmt.operands[i]); };
    switch (stmt.kind) {
      case Stmt::Kind::kAssign:
        out_ << operand(0) << " = " << operand(1) << ";";
        break;
      case Stmt::Kind::kEvaluate:
        out_ << operand(0) << ";";
        break;
      case Stmt::Kind::kIf:
        out_ << "if (" << operand(0) << ")";
        PrintBraces(stmt.body, indent);
        if (stmt.otherwise.empty()) break;
        out_ << " else";
        PrintBraces(stmt.otherwise, indent);
        break;
      case Stmt::Kind::kFor:
        out_ << "for (" << Counter(stmt) << " = " << operand(0) << "; "
             << operand(1) << "; " << Counter(stmt) << " = " << operand(2)
             << ")";
        PrintBraces(stmt.body, indent);
        break;
      case Stmt::Kind::kDoWhile:
        out_ << Counter(stmt) << " = " << operand(0) << ";\n" << indent << "do";
        PrintBraces(stmt.body, indent);
        out_ << " while (" << Counter(stmt) << " = " << operand(2) << ", "
             << operand(1) << ");";
        break;
      case Stmt::Kind::kSwitch:
        out_ << "switch (" << operand(0) << ")";
        PrintBraces(stmt.body, indent);
        break;
      case Stmt::Kind::kCase:
        if (stmt.operands.empty()) out_ << "default:";
        for (size_t i = 0; i < stmt.operands.size(); ++i) {
          out_ << (i == 0 ? "case " : " case ") << operand(i) << ":";
        }
        PrintBraces(stmt.body, indent);
        break;
      case Stmt::Kind::kUnreachable:
        out_ << "// unreachable";
        break;
      case Stmt::Kind::kEndCase:
        out_ << "break;";
        break;
      case Stmt::Kind::kBreak:
        out_ << (program_.language == Language::kGlsl ? "break;"
                                                      : "break loop;");
        break;
      case Stmt::Kind::kContinue:
        out_ << "continue;";
        break;
      case Stmt::Kind::kReturn:
        out_ << "return" << (stmt.operands.empty() ? "" : " " + operand(0))
             << ";";
        break;
      case Stmt::Kind::kBarrier:
        if (program_.barriers_order_buffers) out_ << "memoryBarrierBuffer(); ";
        out_ << "barrier();";
        break;
      case Stmt::Kind::kLet:
        out_ << "let " << Qualifier(stmt.variable) << Declaration(stmt.variable)
             << " = " << operand(0);
        PrintBraces(stmt.body, indent);
        break;
    }
  }

  const std::string& Counter(const Stmt& loop) const {
    return names_.variables[loop.variable];
  }

  std::string Call(const std::string& callee, const Expr& expr) const {
    std::string text = callee + "(";
    for (const Expr& operand : expr.operands) {
      text += (&operand == expr.operands.data() ? "" : ", ") + Text(operand);
    }
    return text + ")";
  }

  // As an operand of an operator.
  std::string Term(const Expr& expr) const {
    const std::string text = Text(expr);
    const bool has_operator =
        expr.kind == Expr::Kind::kSelect || text[0] == '-' ||
        (expr.kind == Expr::Kind::kOperation && OperatorSymbol(expr));
    return has_operator ? "(" + text + ")" : text;
  }

  std::string Operation(const Expr& expr) const {
    const std::vector<Expr>& operands = expr.operands;
    const char* symbol = OperatorSymbol(expr);
    if (symbol == nullptr) return Call(FunctionName(expr), expr);
    if (operands.size() == 1) return symbol + Term(operands[0]);
    return Term(operands[0]) + " " + symbol + " " + Term(operands[1]);
  }

  std::string Shuffle(const Expr& expr) const {
    if (expr.operands[1].type->IsVector()) return Call("shuffle", expr);
    std::string text = Term(expr.operands[0]) + ".";
    for (size_t i = 1; i < expr.operands.size(); ++i) {
      text += "xyzw"[expr.operands[i].value];
    }
    return text;
  }

  std::string Select(const Expr& expr) const {
    const auto is_literal = [&](size_t i, uint64_t truth) {
      const Expr& side = expr.operands[i];
      return side.kind == Expr::Kind::kLiteral && side.type->IsBool() &&
             side.value == truth;
    };
    const auto term = [&](size_t i) { return Term(expr.operands[i]); };
    if (is_literal(2, 0)) return term(0) + " && " + term(1);
    if (is_literal(1, 1)) return term(0) + " || " + term(2);
    return term(0) + " ? " + term(1) + " : " + term(2);
  }

  std::string Member(const Expr& base, uint32_t member) const {
    return Term(base) + "." + names_.members[base.type->number][member];
  }

  std::string Text(const Expr& expr) const {
    const std::vector<Expr>& operands = expr.operands;
    switch (expr.kind) {
      case Expr::Kind::kLiteral:
        return LiteralText(expr);
      case Expr::Kind::kSpecConstant:
        return "SIZE";
      case Expr::Kind::kInvocation:
        return "gl_LocalInvocationIndex";
      case Expr::Kind::kVariable:
        if (program_.IsAddressedBlock(expr.value)) {
          return TypeName(expr.type) + "(" +
                 names_.variables[program_.push_constants] + ".m0)";
        }
        return names_.variables[expr.value];
      case Expr::Kind::kPart:
        if (operands[0].type->IsStruct()) {
          return Member(operands[0], operands[1].value);
        }
        return Term(operands[0]) + "[" +
               (expr.value != 0 ? "nonuniformEXT(" + Text(operands[1]) + ")"
                                : Text(operands[1])) +
               "]";
      case Expr::Kind::kLength:
        return "uint(" + Member(operands[0], operands[0].type->length - 1) +
               ".length())";
      case Expr::Kind::kOperation:
        return Operation(expr);
      case Expr::Kind::kSubgroup:
        return Call(FunctionName(expr), expr) +
               (static_cast<SubgroupOperator>(expr.value) ==
                        SubgroupOperator::kBallot
                    ? ".x"
                    : "");
      case Expr::Kind::kShuffle:
        return Shuffle(expr);
      case Expr::Kind::kConstruct:
        return Call(TypeName(expr.type), expr);
      case Expr::Kind::kSelect:
        return Select(expr);
      case Expr::Kind::kCall:
        return Call(names_.functions[expr.value], expr);
      case Expr::Kind::kAtomicAdd:
        return Call("atomicAdd", expr);
      case Expr::Kind::kReplace:
        return Call("replace" + to_string(expr.value), expr);
    }
    return "";
  }

  const Program& program_;
  const Names& names_;
  std::ostringstream out_;
};

}  // namespace

std::string EmitGlsl(const Program& program, const Names& names) {
  return Printer(program, names).Print();
}

}  // namespace spvdirect::fuzz
