"""Runs an answer's code and then a task's tests. The file "passed" shows that they reached their end."""
import os
import sys
import textwrap
import types

mark = os.path.abspath("passed")
start, code, tests, entry = (open(name + ".txt", encoding="utf-8").read() for name in ("start", "code", "tests", "entry"))


def compiles(source):
    try:
        compile(source, "answer", "exec")
    except SyntaxError:
        return False
    return True


# The prompt brings imports and helpers. The answer is the whole function, or only its body.
parts = [source for source in (start, start + "\n    pass") if compiles(source)][:1] + [code]
if entry and f"def {entry}(" not in code:
    bodies = (code, "    " + code, textwrap.indent(code, "    "))
    parts = [start + "\n" + body for body in bodies if body.lstrip("\n")[:1].isspace() and compiles(start + "\n" + body)][:1] or parts

# Not "__main__", so that the answer's own examples do not run.
module = sys.modules["answer"] = types.ModuleType("answer")
try:
    for part in parts + [tests] + ([f"check({entry})"] if entry else []):
        exec(compile(part, "answer", "exec"), module.__dict__)
except SystemExit:
    sys.exit("The code exited before the tests ended.")
os.close(os.open(mark, os.O_CREAT | os.O_WRONLY))
