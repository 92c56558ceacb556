"""What Mesa forgives and other drivers do not, as far as the source shows it."""

import ast
import re
from pathlib import Path

import pytest

from flyby.render.gl.source import shader_folder

FOLDERS = sorted(path for path in Path(str(shader_folder())).iterdir() if path.is_dir())
NEVER_NEGATIVE = {"abs", "distance", "exp", "exp2", "fract", "length", "pow", "smoothstep", "sqrt"}


def calls(function, code):
    """The line and the arguments of each call. Python's parser reads GLSL's arithmetic."""
    code = re.sub("//.*", "", code)
    for found in re.finditer(rf"\b{function}\s*\(", code):
        arguments, depth = [""], 0
        for letter in code[found.end() :]:
            depth += (letter in "([") - (letter in ")]")
            if depth < 0:
                break
            if letter == "," and not depth:
                arguments.append("")
            else:
                arguments[-1] += letter
        yield code.count("\n", 0, found.start()) + 1, [parsed(text) for text in arguments]


def parsed(text):
    try:
        return ast.parse(f"({text})", mode="eval").body
    except SyntaxError:
        return ast.Name(text)


def never_negative(node):
    match node:
        case ast.Constant():
            return True
        case ast.BinOp(left, ast.Add() | ast.Mult() | ast.Div(), right):
            return never_negative(left) and never_negative(right)
        case ast.Call(ast.Name("max"), arguments):
            return any(map(never_negative, arguments))
        case ast.Call(ast.Name("min" | "vec2" | "vec3" | "vec4"), arguments):
            return all(map(never_negative, arguments))
        case ast.Call(ast.Name("clamp"), [_, low, _]):
            return never_negative(low)
        case ast.Call(ast.Name(name)):
            return name in NEVER_NEGATIVE
    return False


def value(node, unknown, names):
    """With every name and call taken for the same positive number."""
    match node:
        case ast.Constant(number):
            return number
        case ast.UnaryOp(ast.USub(), operand):
            return -value(operand, unknown, names)
        case ast.BinOp(left, operator, right):
            a, b = value(left, unknown, names), value(right, unknown, names)
            results = {ast.Add: a + b, ast.Sub: a - b, ast.Mult: a * b, ast.Div: a / (b or 1e-9)}
            return results.get(type(operator), unknown)
    names.add(ast.dump(node))
    return unknown


def falls(low, high):
    """Known only for edges that are numbers, or that are made of the same names."""
    ours, theirs = set(), set()
    always = all(value(low, n, ours) >= value(high, n, theirs) for n in (0.01, 0.7, 300.0))
    return always and ours == theirs


def faults(code):
    for line, (low, high, _) in calls("smoothstep", code):
        if falls(low, high):
            yield f"{line}: smoothstep's edges must rise: write 1.0 - smoothstep(low, high, x)"
    for line, (base, _) in calls("pow", code):
        if not never_negative(base):
            yield f"{line}: pow's base may be negative: wrap it in max(..., 0.0) or abs()"


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("smoothstep(0.15, 0.09, x)", 1),
        ("smoothstep(0.06, -0.06, f(x, y))", 1),
        ("smoothstep(r + 0.1,\n r - 0.1, x) * smoothstep(w, 0.5 * w, x)", 2),
        ("smoothstep(1.0, 1.0, x)", 1),
        ("pow(a.x / b, 2.0) + pow(1.0 - max(n.z, 0.0), 2.5) + pow(max(x, -1.0), 2.0)", 3),
        ("smoothstep(-w, w, x) + smoothstep(1.0, reach, a > b ? a : b)  // pow(x, 2.0)", 0),
        ("pow(max(1.0 - x, 0.0), 2.0) + pow(2.0 * clamp(x, 0.0, 1.0), 3.0)", 0),
    ],
)
def test_the_check_tells_safe_from_unsafe(code, count):
    assert len(list(faults(code))) == count


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_smoothstep_rises_and_pow_has_no_negative_base(folder):
    found = [
        f"{path.name}:{fault}"
        for path in sorted(folder.rglob("*.*"))
        for fault in faults(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)
