"""`lmgui run`."""

import json
from argparse import Namespace
from textwrap import indent
from typing import Any

from lmgui.cli.training import choices_from, finish, opened_from
from lmgui.core.frame import frame_at
from lmgui.core.outcome import Ending
from lmgui.core.problem import Problem
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.data.reading import naming
from lmgui.documents.held_out_file import read_test
from lmgui.documents.report import held_out_report, plain, run_report, step_reports
from lmgui.documents.summary import STANDARDISED, is_scaled, run_summary
from lmgui.views.model_card import answer_of, case_of

FEW_NUMBERS = 60  # in the inputs: the answer to an exercise is printed whole


def run(options: Namespace) -> None:
    opened = opened_from(options)
    problem, notes = opened.scene.problem(), [str(note) for note in opened.notes]
    test = problem.raw.held_out
    if options.test:
        test, test_notes = read_test(
            options.test, problem, choices_from(options), options.test_labels
        )
        notes += [str(Text("{file}: {cause}", file=options.test, cause=n)) for n in test_notes]
    if options.json and is_scaled(problem):
        notes.append(str(STANDARDISED))
    finished = finish(Run(problem, record=False))
    report = run_report(finished) | {"notes": notes}
    if test and finished.result:
        with naming(options.test or options.file):
            report["test"] = held_out_report(problem, finished.result.model, test)
    if options.json:
        _print_json(report, problem if options.steps else None)
        return
    if options.steps:
        for step, _ in step_reports(problem):
            sentence = " ".join(step["says"])
            print(Text("Step {n}. {sentence}", n=step["iteration"], sentence=sentence))
    print(run_summary(problem, report))
    if finished.result and report["outcome"] != Ending.DIVERGED:
        case = case_of(frame_at(finished), opened.scene.view)
        if answer := answer_of(case, in_full=problem.raw.X.size <= FEW_NUMBERS):
            print(answer.title, indent(str(answer), "  "), sep="\n")


def _print_json(report: dict[str, Any], with_steps_of: Problem | None) -> None:
    def encode(value: object) -> str:
        return json.dumps(plain(value), ensure_ascii=False, allow_nan=False)

    if with_steps_of is None:
        print(encode(report))
        return
    # Steps are printed as they are made: a long run's would not fit in memory together.
    print(encode(report).removesuffix("}") + ', "steps": [', end="")
    for step, _ in step_reports(with_steps_of):
        print(", " * (step["iteration"] > 0) + encode(step), end="")
    print("]}")
