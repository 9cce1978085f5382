#include "tools/fuzz/emit/spirv.h"

#include <algorithm>
#include <optional>

#include "tools/fuzz/emit/debug_writer.h"
#include "tools/fuzz/emit/expression_writer.h"
#include "tools/fuzz/emit/names.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;
using LoopTest = FunctionWriter::LoopTest;

class Emitter {
 public:
  explicit Emitter(const Program& program)
      : program_(program),
        names_(PlainNames(program)),
        module_(program),
        bindings_(program.variables.size()) {
    if (program.has_debug_information) debug_.emplace(program, names_, module_);
  }

  Words Emit() {
    for (const uint32_t global : program_.globals) {
      Bind(global, module_.Global(program_.variables[global]));
    }
    for (const Function& function : program_.functions) EmitFunction(function);
    return module_.Finish(functions_.back());
  }

 private:
  void Bind(uint32_t variable, uint32_t id) {
    bindings_[variable] = {
        PointerOf(module_, program_.variables[variable], id)};
    if (id == 0) return;
    module_.Name(id, names_.variables[variable]);
    if (!debug_) return;
    if (code_ == nullptr) {
      debug_->DescribeGlobal(variable, id);
    } else if (program_.variables[variable].kind == Variable::Kind::kValue) {
      debug_->SetValue(variable, id);
    } else {
      debug_->Declare(variable, id);
    }
  }

  void DeclareParameters(const Function& function) {
    const auto by_pointer = std::count_if(
        function.parameters.begin(), function.parameters.end(),
        [&](uint32_t p) {
          return program_.variables[p].kind == Variable::Kind::kPointer;
        });
    for (const uint32_t number : function.parameters) {
      const Variable& parameter = program_.variables[number];
      const uint32_t id = code_->Parameter(
          parameter.kind == Variable::Kind::kValue
              ? module_.TypeId(FormOf(parameter))
              : code_->PointerType(PointerOf(module_, parameter)));
      Bind(number, id);
      if (parameter.kind == Variable::Kind::kPointer &&
          (by_pointer > 1 || parameter.storage == Storage::kAddressed)) {
        module_.Decorate(id, spv::Decoration::Aliased);
      }
    }
  }

  void EmitFunction(const Function& function) {
    FunctionWriter writer(program_, module_, converters_);
    ExpressionWriter expressions(program_, module_, writer, bindings_,
                                 functions_);
    code_ = &writer;
    expressions_ = &expressions;
    result_ = {function.result ? function.result->type : nullptr,
               function.result_layout};
    if (debug_) debug_->BeginFunction(functions_.size(), writer);
    DeclareParameters(function);
    for (const uint32_t number : function.locals) {
      const Variable& local = program_.variables[number];
      const uint32_t type = module_.TypeId(FormOf(local));
      Bind(number, writer.Local(type, local.initializer
                                          ? module_.Constant(*local.initializer,
                                                             local.layout)
                                          : 0));
    }
    for (const uint32_t global : program_.globals) {
      if (program_.IsAddressedBlock(global)) LoadAddress(global);
    }
    EmitStatements(function.body);
    if (writer.is_open()) Return(function.result ? &*function.result : nullptr);
    const uint32_t id = writer.Finish(module_.TypeId(result_));
    module_.Name(id, names_.functions[functions_.size()]);
    functions_.push_back(id);
    code_ = nullptr;
    expressions_ = nullptr;
  }

  void LoadAddress(uint32_t buffer) {
    const Pointer block = bindings_[program_.push_constants].pointer;
    const Value address =
        code_->Load(code_->Chain(block, block.form.Part(0), {module_.Uint(0)}));
    Pointer& pointer = bindings_[buffer].pointer;
    pointer.id =
        code_->Emit(Op::OpBitcast, code_->PointerType(pointer), {address.id});
  }

  void Return(const Expr* result) {
    if (result == nullptr) return code_->Exit(Op::OpReturn, {});
    code_->Exit(Op::OpReturnValue,
                {expressions_->Compute(*result, result_.layout)});
  }

  void EmitBlock(const Block& block) {
    if (debug_) debug_->OpenScope();
    EmitStatements(block);
    if (debug_) debug_->CloseScope();
  }

  void EmitStatements(const Block& block) {
    for (const Stmt& stmt : block) {
      // What follows a jump is in a block with no predecessor.
      if (!code_->is_open()) code_->Label(module_.NewId());
      ++line_;
      if (program_.has_line_information) {
        code_->Do(Op::OpLine, {module_.FileName(), line_, 0});
      }
      if (debug_) debug_->Line(line_);
      EmitStatement(stmt);
    }
  }

  void EmitStatement(const Stmt& stmt) {
    switch (stmt.kind) {
      case Stmt::Kind::kAssign:
        return expressions_->Assign(expressions_->Locate(stmt.operands[0]),
                                    stmt.operands[1], stmt.style);
      case Stmt::Kind::kEvaluate:
        expressions_->Compute(stmt.operands[0]);
        return;
      case Stmt::Kind::kIf:
        return EmitIf(stmt);
      case Stmt::Kind::kFor:
      case Stmt::Kind::kDoWhile:
        return EmitLoop(stmt);
      case Stmt::Kind::kLet:
        return EmitLet(stmt);
      case Stmt::Kind::kSwitch:
        return EmitSwitch(stmt);
      case Stmt::Kind::kCase:
        return EmitBlock(stmt.body);
      case Stmt::Kind::kEndCase:
        return code_->Exit(Op::OpBranch, {switch_merge_});
      case Stmt::Kind::kUnreachable:
        return code_->Exit(Op::OpUnreachable, {});
      case Stmt::Kind::kBreak:
        return code_->Exit(Op::OpBranch, {loop_.merge});
      case Stmt::Kind::kContinue:
        return code_->Exit(Op::OpBranch, {loop_.next});
      case Stmt::Kind::kReturn:
        return Return(stmt.operands.empty() ? nullptr : stmt.operands.data());
      case Stmt::Kind::kBarrier: {
        using Mask = spv::MemorySemanticsMask;
        const uint32_t scope = module_.Uint(Word(spv::Scope::Workgroup));
        const Mask semantics =
            Mask::AcquireRelease | Mask::WorkgroupMemory |
            (program_.barriers_order_buffers ? Mask::UniformMemory
                                             : Mask::MaskNone);
        return code_->Do(Op::OpControlBarrier,
                         {scope, scope, module_.Uint(Word(semantics))});
      }
    }
  }

  void EmitIf(const Stmt& stmt) {
    const auto arm = [this](const Block& block) -> std::function<uint32_t()> {
      return [this, &block] {
        EmitBlock(block);
        return 0;
      };
    };
    code_->Branch(expressions_->Compute(stmt.operands[0], Layout::kPacked), 0,
                  arm(stmt.body),
                  stmt.otherwise.empty() ? nullptr : arm(stmt.otherwise));
  }

  void EmitSwitch(const Stmt& stmt) {
    std::vector<FunctionWriter::Case> cases;
    for (const Stmt& arm : stmt.body) {
      FunctionWriter::Case& written = cases.emplace_back();
      for (const Expr& label : arm.operands) {
        written.literals.push_back(LiteralWords(
            label.type->width, label.type->IsSigned(), label.value));
      }
      written.body = [this, &arm](uint32_t merge) {
        std::swap(switch_merge_, merge);
        EmitStatement(arm);
        switch_merge_ = merge;
      };
    }
    code_->Switch(expressions_->Compute(stmt.operands[0], Layout::kPacked),
                  cases);
  }

  LoopTest ChooseTest(const Stmt& loop, Style& style) const {
    if (loop.kind == Stmt::Kind::kDoWhile) return LoopTest::kAtEnd;
    if (!program_.is_basic && style.OneIn(3) &&
        !loop.operands[1].Holds(Expr::Kind::kSelect)) {
      return LoopTest::kInHeader;
    }
    return style.OneIn(2) ? LoopTest::kBreakInBody : LoopTest::kOwnBlock;
  }

  void EmitLoop(const Stmt& stmt) {
    Style style = stmt.style;
    const Variable& counter = program_.variables[stmt.variable];
    const bool has_phi = counter.kind == Variable::Kind::kValue;
    const auto bind = [&](uint32_t phi) {
      if (has_phi) {
        bindings_[stmt.variable] = {PointerOf(module_, counter, phi)};
      }
    };
    const auto step = [&](const Expr& value) {
      if (has_phi) return expressions_->Compute(value, Layout::kPacked);
      expressions_->Assign(bindings_[stmt.variable].pointer, value, {});
      return 0U;
    };
    FunctionWriter::Loop loop;
    loop.test = ChooseTest(stmt, style);
    loop.counter_type = module_.TypeId(FormOf(counter));
    loop.start = step(stmt.operands[0]);
    loop.condition = [&](uint32_t phi) {
      bind(phi);
      return loop.test == LoopTest::kBreakInBody
                 ? expressions_->Negation(stmt.operands[1], style)
                 : expressions_->Compute(stmt.operands[1], Layout::kPacked);
    };
    loop.body = [&](uint32_t phi, FunctionWriter::LoopLabels labels) {
      bind(phi);
      if (debug_ && has_phi) debug_->SetValue(stmt.variable, phi);
      std::swap(loop_, labels);
      EmitBlock(stmt.body);
      loop_ = labels;
    };
    loop.next = [&](uint32_t) { return step(stmt.operands[2]); };
    code_->Repeat(loop);
  }

  void EmitLet(const Stmt& stmt) {
    Style style = stmt.style;
    Binding binding;
    Pointer& pointer = binding.pointer;
    if (program_.variables[stmt.variable].kind == Variable::Kind::kValue) {
      const Value value = expressions_->Compute(stmt.operands[0]);
      pointer = {value.id, value.form};
      if (style.OneIn(4)) {
        pointer.id = code_->Emit(Op::OpCopyObject, module_.TypeId(value.form),
                                 {value.id});
      }
      if (debug_) debug_->SetValue(stmt.variable, pointer.id);
    } else {
      pointer = expressions_->Locate(stmt.operands[0]);
      const uint32_t type = code_->PointerType(pointer);
      if (style.OneIn(3)) {
        pointer.id = code_->Emit(Op::OpCopyObject, type, {pointer.id});
      }
      if (program_.has_variable_pointers && style.OneIn(3)) {
        binding.holder = code_->Local(type);
        if (pointer.storage == spv::StorageClass::PhysicalStorageBuffer) {
          module_.Decorate(binding.holder, spv::Decoration::AliasedPointer);
        }
        code_->Do(Op::OpStore, {binding.holder, pointer.id});
      }
    }
    bindings_[stmt.variable] = binding;
    EmitBlock(stmt.body);
  }

  const Program& program_;
  const Names names_;
  ModuleWriter module_;
  std::optional<DebugWriter> debug_;
  Converters converters_;
  std::vector<Binding> bindings_;
  Words functions_;
  uint32_t line_ = 0;

  // Of the function that is being written.
  FunctionWriter* code_ = nullptr;
  ExpressionWriter* expressions_ = nullptr;
  Form result_;
  FunctionWriter::LoopLabels loop_;
  uint32_t switch_merge_ = 0;
};

}  // namespace

Words EmitSpirv(const Program& program) { return Emitter(program).Emit(); }

}  // namespace spvdirect::fuzz
