"""The `cvc5` command, as far as `policy prove` uses it, on top of the makers' Python wheel.

It reads SMT-LIB from standard input and answers on standard output.
"""

import argparse
import signal
import sys

import cvc5


class Session:
    """One solver and its declarations, until the next `(reset)`."""

    def __init__(self, limit_ms: str) -> None:
        terms = cvc5.TermManager()
        self.solver = cvc5.Solver(terms)
        self.solver.setOption("incremental", "false")
        self.solver.setOption("tlimit-per", limit_ms)
        self.symbols = cvc5.SymbolManager(terms)

    def run(self, script: str) -> None:
        parser = cvc5.InputParser(self.solver, self.symbols)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "stdin")
        while not (command := parser.nextCommand()).isNull():
            answer: str = command.invoke(self.solver, self.symbols)
            # The library adds the reason, which the command leaves out.
            sys.stdout.write("unknown\n" if answer.startswith("unknown") else answer)
        sys.stdout.flush()


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--lang", choices=["smt"])
    options.add_argument("--tlimit-per", default="0", metavar="MS")
    limit_ms: str = options.parse_args().tlimit_per
    # Python would put off Ctrl-C until the solver returns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    session = Session(limit_ms)
    pending: list[str] = []
    for line in sys.stdin:
        if line.strip() == "(reset)":
            session, pending = Session(limit_ms), []
            continue
        pending.append(line)
        if line.strip() in ("(check-sat)", "(get-model)"):
            session.run("".join(pending))
            pending = []


if __name__ == "__main__":
    main()
