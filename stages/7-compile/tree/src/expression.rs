//! Expressions. Parentheses, `_Generic` and `->` leave no node of their own.
//!
//! In C++ a reference is a value like a pointer: `AddressOf` with a reference type binds one, and each use reads it and
//! goes through `Dereference`. A prvalue of a class or an array is a recipe, which initializes whatever it is given
//! to. No node owns a temporary's storage, so one node, such as a default argument, may stand in many places.

use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::*;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct ExprId;
}

rcc_source::id! {
    /// A row of [`Tree::floats`](crate::Tree::floats).
    #[derive(Serialize, Deserialize)]
    pub struct FloatId;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub category: Category,
    pub span: Span,
}

/// C17 6.3.2.1
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Category {
    /// Designates an object or a function.
    Lvalue,
    /// Designates an object that is about to expire. Wherever a node takes an lvalue, it takes one of these too.
    Xvalue,
    /// C++ calls it a prvalue.
    Rvalue,
}

/// Operands are rvalues unless a variant says otherwise. A *condition* is any scalar, to be compared with zero.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ExprKind {
    Error,
    /// The low 64 bits of the value; the type, which is no wider, says how to read them.
    Integer(u64, IntegerSource),
    Float(FloatId),
    /// A complex value from its two parts: an imaginary constant, or `__builtin_complex`.
    Complex {
        real: ExprId,
        imaginary: ExprId,
    },
    NullPointer,
    /// An array's bytes, with the terminator. Also `__func__`.
    String(List<u8>),
    Local(LocalId),
    Global(GlobalId),
    Enumerator(EnumeratorId),
    Convert(Conversion, ExprId),
    /// The operand has the result's type, except under [`UnaryOp::Not`].
    Unary(UnaryOp, ExprId),
    /// `__real__` or `__imag__` of a complex operand, with the operand's category.
    ComplexPart(ComplexPart, ExprId),
    /// Of an lvalue.
    AddressOf(ExprId),
    Dereference(ExprId),
    /// `pointer[index]`, whichever way round it was written. The index is a `long`.
    Subscript {
        pointer: ExprId,
        index: ExprId,
    },
    /// Has the category of `record`, except that an array member is always an lvalue.
    Member {
        record: ExprId,
        field: FieldId,
    },
    /// Both operands have one type, except that a shift's count has its own, and that one operand of complex `*`,
    /// `/`, `+` or `-` may be real, of the parts' type (C17 G.5). Comparisons take pointers too.
    Binary(BinaryOp, ExprId, ExprId),
    /// `pointer + index` or `pointer - index`, in elements. The index is a `long`.
    Offset {
        direction: Direction,
        pointer: ExprId,
        index: ExprId,
    },
    /// The difference of two pointers, in elements.
    Distance(ExprId, ExprId),
    /// Of two conditions.
    Logical(LogicalOp, ExprId, ExprId),
    /// Both branches have the result's type and category, except that in C++ one may be `Throw`.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// GNU C's `first ?: second`. Both have the result's type.
    OrElse(ExprId, ExprId),
    /// The left operand is discarded. In C++ the right one may have any category.
    Comma(ExprId, ExprId),
    /// The value has the type of the lvalue `target`. In C++ this, `Update` and a prefix `Step` are lvalues, and the
    /// value is computed before the target. There a class is assigned so only if that is trivial.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// `target op= value`: the lvalue is read, converted to `computed_in`, combined, and converted back. For a
    /// pointer `computed_in` is its own type and the value a `long`; otherwise the two are as in `Binary`.
    Update {
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        computed_in: Type,
    },
    /// `++` or `--` on an lvalue.
    Step {
        direction: Direction,
        yields: Yields,
        target: ExprId,
    },
    /// The callee is a pointer to a function. Each argument has the type in which it is passed.
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    Intrinsic(Intrinsic, List<ExprId>),
    /// `sizeof` an array whose length is variable.
    VariableSize(Type),
    /// The initializer of an array, structure or union: zeros, and then each part in order.
    Aggregate(List<Part>),
    /// A compound literal in a block, which is initialized each time it is evaluated. One with static storage is a
    /// `Global`.
    CompoundLiteral {
        object: LocalId,
        initializer: ExprId,
    },
    /// GNU C's `({ statements; value; })`: one block, whose cleanups run after the value has been computed.
    Statements {
        statements: List<StmtId>,
        value: Option<ExprId>,
    },
    /// GNU C's `&&label`.
    LabelAddress(LabelId),

    // The rest are C++'s.
    This,
    /// A call of a member function that is not static. The object is a pointer to the class that declares it.
    MemberCall {
        object: ExprId,
        method: Method,
        arguments: List<ExprId>,
    },
    /// Around the call of an overloaded assignment operator, whose right operand comes first ([over.match.oper]).
    RightToLeft(ExprId),
    /// A constructor initializes the object. A trivial copy is a `Load` in place of this.
    Construct {
        constructor: GlobalId,
        arguments: List<ExprId>,
    },
    /// Zero-initializes an object of any type, and then initializes it with the operand, if there is one.
    Zero(Option<ExprId>),
    /// Default-initialization that has nothing to do.
    Uninitialized,
    /// Initializes subobjects in order, and each further element of an array with `rest`. If one throws, those before
    /// it are destroyed. Also a closure, and a `std::initializer_list`.
    Elements {
        parts: List<Initialization>,
        rest: Option<ExprId>,
    },
    /// A default member initializer in `Elements`, inside which `This` is the object being initialized.
    DefaultMember(ExprId),
    /// Initializes each element of an array with `element`, in which `SourceElement` is its like in the lvalue `source`.
    CopyElements {
        source: ExprId,
        element: ExprId,
    },
    SourceElement,
    /// The temporary object that a prvalue of any type initializes ([conv.rval]).
    Materialize(ExprId, Lifetime),
    /// `&C::m`, with the type of a pointer to a member of the class that declares it.
    FieldPointer(FieldId),
    MethodPointer(GlobalId),
    /// `object.*pointer`, for data. The object has the pointer's class.
    MemberThrough {
        object: ExprId,
        pointer: ExprId,
    },
    /// Needs the run-time check. Between pointers, or between lvalues, where failure throws.
    DynamicCast(ExprId),
    /// `typeid` of a type.
    TypeInfo(Type),
    /// `typeid` of a polymorphic lvalue. If that is the `Dereference` of a null pointer, it throws.
    DynamicTypeInfo(ExprId),
    New(AllocationId),
    Delete(Deallocation),
    /// The operand initializes the exception object. With none, it rethrows.
    Throw(Option<ExprId>),
    /// In the initializer of a handler's variable: the exception object, adjusted to the type that is caught.
    Caught,

    // These wait for their context to give them a meaning, and have the type `UNRESOLVED`. None reaches the back end.
    /// Functions, with the lvalue before the `.` if there is one. Also a builtin's name, or one that was not found.
    Overloads {
        name: WrittenNameId,
        object: Option<ExprId>,
        usage: OverloadUse,
    },
    /// `object.*pointer` for a function, which can only be called.
    BoundPointer {
        object: ExprId,
        pointer: ExprId,
    },
    /// `object.~T` where `T` is no class, which can only be called.
    PseudoDestructor(ExprId),
    Braces(List<ExprId>),
    Parentheses(List<ExprId>),
    Designated(Name, ExprId),
    /// An expression in a template. Its operands are `Written` too, or literals. Its type is only what is plain to see,
    /// such as a variable's, and is otherwise `UNRESOLVED`.
    Written(FormId, Dependence),
}

/// Which function a `MemberCall` calls. A destructor that is called so destroys a complete object.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Method {
    Direct(GlobalId),
    /// Its final overrider.
    Virtual(GlobalId),
    /// The one that this pointer to a member gives.
    Pointer(ExprId),
}

/// When a temporary object is destroyed ([class.temporary]).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lifetime {
    FullExpression,
    /// With the automatic variable whose initializer it is in.
    Variable,
    /// It is this unnamed global, which is destroyed when the program or the thread ends.
    Static(GlobalId),
}

/// How a set of overloads is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OverloadUse {
    Plain,
    /// `(f)`, for which the arguments of a call find no more functions.
    Parenthesized,
    /// `&f`
    Address,
    /// `&C::f`, which is the only way to make a pointer to a member.
    QualifiedAddress,
}

/// What was written where the tree has an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum IntegerSource {
    Literal,
    Character,
    SizeOf,
    AlignOf,
    OffsetOf,
    /// A builtin that the checker answers.
    Builtin,
    /// The mask that keeps arithmetic on a wide bit-field within its width.
    Width,
    /// C++'s `NULL`.
    Null,
    /// The name of a C++ constant that is read at once, or of a template's parameter.
    Constant,
    /// `__builtin_is_constant_evaluated()`, which is true in a constant expression.
    Evaluation,
    /// Nothing: the language supplies it.
    Implied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Conversion {
    /// Reads an lvalue (C17 6.3.2.1p2), atomically if its type is atomic.
    Load,
    /// An array lvalue to a pointer to its first element (C17 6.3.2.1p3).
    ArrayDecay,
    /// A function to a pointer to it (C17 6.3.2.1p4).
    FunctionDecay,
    /// Evaluates an rvalue of any type, or in C++ a glvalue without reading it, and gives `void`.
    Discard,
    /// From the operand's scalar type to the node's (C17 6.3.1, 6.3.2.3). A cast may also keep the type as it is,
    /// even that of a structure. In C++ also between pointers to members, and from `nullptr` or 0 to one.
    Value(Cause),
    /// From a class to its base: a direct one if there is one, and else the only one. On an lvalue, or on a pointer,
    /// which stays null if it is.
    ToBase,
    /// The reverse, where the base is not virtual.
    ToDerived,
    /// The same object as an lvalue of another type or category.
    Relabel,
    /// `reinterpret_cast` of a value: as `Value`, but never a constant, and a pointer to a member is not adjusted.
    Reinterpret,
}

/// Why a value is converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Cast,
    /// C17 6.3.1.1p2
    IntegerPromotion,
    /// C17 6.3.1.8, and its like for two pointers.
    CommonType,
    /// C17 6.5.16.1p2, which also governs initializers, arguments and `return`.
    Assignment,
    /// C17 6.5.2.2p6
    DefaultArgument,
    /// To the width of a pointer.
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnaryOp {
    Plus,
    Negate,
    /// `~`, which in GNU C gives the conjugate of a complex value.
    Complement,
    /// `!` on a condition.
    Not,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            UnaryOp::Plus => "+",
            UnaryOp::Negate => "-",
            UnaryOp::Complement => "~",
            UnaryOp::Not => "!",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Xor,
    Or,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            BinaryOp::Multiply => "*",
            BinaryOp::Divide => "/",
            BinaryOp::Remainder => "%",
            BinaryOp::Add => "+",
            BinaryOp::Subtract => "-",
            BinaryOp::ShiftLeft => "<<",
            BinaryOp::ShiftRight => ">>",
            BinaryOp::And => "&",
            BinaryOp::Xor => "^",
            BinaryOp::Or => "|",
            BinaryOp::Less => "<",
            BinaryOp::Greater => ">",
            BinaryOp::LessOrEqual => "<=",
            BinaryOp::GreaterOrEqual => ">=",
            BinaryOp::Equal => "==",
            BinaryOp::NotEqual => "!=",
        }
    }

    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LogicalOp {
    And,
    Or,
}

impl LogicalOp {
    pub fn spelling(self) -> &'static str {
        match self {
            LogicalOp::And => "&&",
            LogicalOp::Or => "||",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
}

impl Direction {
    /// As a [`ExprKind::Step`].
    pub fn spelling(self) -> &'static str {
        match self {
            Direction::Up => "++",
            Direction::Down => "--",
        }
    }
}

/// Which value an operation that changes an object gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Yields {
    Old,
    New,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ComplexPart {
    Real,
    Imaginary,
}

impl ComplexPart {
    pub fn spelling(self) -> &'static str {
        match self {
            ComplexPart::Real => "__real__",
            ComplexPart::Imaginary => "__imag__",
        }
    }
}
