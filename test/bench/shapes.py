"""Generated shaders of any size. Each stresses one dimension of the optimizer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


def shader(statements: Iterable[str], declarations: Iterable[str] = ()) -> str:
    """The statements mix what they read into `x`."""
    return "\n".join([
        "#version 460",
        "layout(local_size_x = 1) in;",
        "layout(binding = 0) restrict buffer Results { uint results[]; };",
        "layout(binding = 1) uniform Tables { uvec4 left[16]; uvec4 right[16]; };",
        *declarations,
        "void main() {",
        "uint x = results[0];",
        *statements,
        "results[0] = x;",
        "}\n",
    ])


def read(array: str) -> str:
    return f"x += {array}[x & 15].x;"


def copies(n: int) -> str:
    return shader(f"uvec4 copy{i}[16] = left; {read(f'copy{i}')}" for i in range(n))


def chain(n: int) -> str:
    names = ["left", *(f"copy{i}" for i in range(n))]
    return shader(f"uvec4 {new}[16] = {old}; {read(new)}" for old, new in zip(names, names[1:]))


def reads(n: int) -> str:
    return shader(["uvec4 copy[16] = left;", *[read("copy")] * n])


def branches(n: int) -> str:
    return shader(["uvec4 outer[16] = left;", *(
        f"if (x % {i} == 0) {{ uvec4 inner[16] = outer; {read('inner')} results[{i}] = x; }}"
        for i in range(2, n + 2))])


def functions(n: int) -> str:
    return shader(
        (f"x += pick{i}(left, x);" for i in range(n)),
        (f"uint pick{i}(uvec4 a[16], uint x) {{ return a[(x + {i}) & 15].x; }}" for i in range(n)))


def call_levels(n: int, body: Callable[[str], str]) -> str:
    """`body` makes a level's result from the name of the level below."""
    results = ["a[x & 15].x + b[x & 7].y", *(body(f"level{i}") for i in range(n))]
    return shader([f"x = level{n}(left, right, x);"], (
        f"uint level{i}(uvec4 a[16], uvec4 b[16], uint x) {{ return {result}; }}"
        for i, result in enumerate(results)))


def depth(n: int) -> str:
    return call_levels(n, lambda below: f"{below}(a, b, x + 1)")


def call_tree(n: int) -> str:
    return call_levels(n, lambda below: f"{below}(a, b, x) + {below}(b, a, x + 1)")


def loops(n: int) -> str:
    return shader(
        f"uvec4 copy{i}[16]; for (uint k = 0; k < 16; ++k) copy{i}[k] = left[k]; {read(f'copy{i}')}"
        for i in range(n))


def stores(n: int) -> str:
    """Many writes near the source, none of them to it."""
    return shader(
        ["uvec4 copy[16] = data.table;", *(f"data.log[{i}] = x; {read('copy')}" for i in range(n))],
        ["layout(binding = 2) buffer Data { uvec4 table[16]; uint log[]; } data;"])


def alias_classes(n: int) -> str:
    """Each buffer is written, on a branch, after its copy is last read."""
    return shader(
        (f"uvec4 copy{i}[16] = data{i}.table; {read(f'copy{i}')}"
         f" if (x % 3 == 0) data{i}.table[x & 15].y = x;" for i in range(n)),
        (f"layout(binding = {i + 2}) restrict buffer Data{i} {{ uvec4 table[16]; }} data{i};"
         for i in range(n)))


def wide_struct(n: int) -> str:
    members = " ".join(f"uvec4 member{i}[16];" for i in range(n))
    return shader(
        ["Wide copy = wide;", *(read(f"copy.member{i}") for i in range(n))],
        [f"struct Wide {{ {members} }};", "layout(binding = 2) restrict buffer Data { Wide wide; };"])


def nested_structs(n: int) -> str:
    """Each level of the struct is copied out of the copy of the level around it."""
    levels = (f"struct Level{i + 1} {{ uint tag; Level{i} inner; }};" for i in range(n))
    return shader(
        [f"Level{n} copy{n} = nest;",
         *(f"x += copy{i + 1}.tag; Level{i} copy{i} = copy{i + 1}.inner;"
           for i in reversed(range(n))),
         read("copy0.table")],
        ["struct Level0 { uvec4 table[16]; };", *levels,
         f"layout(binding = 2) uniform Data {{ Level{n} nest; }};"])


def nested_loops(n: int) -> str:
    return shader([*(
        f"for (uint k{i} = 0; k{i} < (x & 1); ++k{i}) {{ uvec4 copy{i}[16] = left; {read(f'copy{i}')}"
        for i in range(n)), "}" * n])


def tables(n: int) -> str:
    return shader(
        f"uint table{i}[4] = uint[]({i}, 1, 2, 3); x += table{i}[x & 3];" for i in range(n))


def arithmetic(n: int) -> str:
    """Functions, loops and a local array, with no copy among them."""
    return shader((f"x = stir{i}(x);" for i in range(n)), (f"""
        uint stir{i}(uint x) {{
          uint lanes[4];
          for (uint k = 0; k < (x & 3) + 1; ++k) lanes[k] = left[(x + k) & 15].y * {i} ^ x >> k;
          uvec4 mixed = right[x & 15] * lanes[x & 3];
          if (mixed.x > mixed.y) mixed = mixed.wzyx + {i};
          return mixed.x * 3 + mixed.y * 5 + (mixed.z ^ mixed.w);
        }}""" for i in range(n)))


@dataclass(frozen=True)
class Shape:
    name: str
    size: int  # The smaller of the two sizes.
    source: Callable[[int], str]


SHAPES = [
    Shape("copies", 300, copies),
    Shape("chain", 300, chain),
    Shape("reads", 1000, reads),
    Shape("branches", 200, branches),
    Shape("functions", 200, functions),
    Shape("depth", 40, depth),
    Shape("call-tree", 12, call_tree),
    Shape("loops", 100, loops),
    Shape("stores", 500, stores),
    Shape("alias-classes", 100, alias_classes),
    Shape("wide-struct", 100, wide_struct),
    Shape("nested-structs", 12, nested_structs),
    Shape("nested-loops", 20, nested_loops),
    Shape("tables", 200, tables),
]
