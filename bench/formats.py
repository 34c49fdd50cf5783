"""The section that times our own image kernels, and OpenVX's on deep and colour images.

Each file in format_cases/ has a list CASES. A row is named KERNEL/DETAIL, such as box_3x3/RGB2.
"""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from cases import race_case
from contest import Setting, Times, measure_rows, print_table
from operands import Operands

FAMILIES = sorted(path.stem for path in Path(__file__).with_name("format_cases").glob("[a-z]*.py"))
CASES = {
    case.name.removeprefix("org.runvx."): replace(case, amd=False)
    for family in FAMILIES
    for case in import_module(f"format_cases.{family}").CASES
}
ROWS = list(CASES)
TURN_MS = 40


def run(rows: list[str], setting: Setting) -> bool:
    operands = Operands(setting.size, setting.folder)

    def measure(row: str) -> Times:
        kernel = CASES[row].name.partition("/")[0]
        return race_case(CASES[row], ["node", kernel], operands, setting, TURN_MS)

    results = measure_rows(rows, measure)
    pillows = {row: times for row, times in results.items() if CASES[row].pillow}
    others = {row: times for row, times in results.items() if row not in pillows}
    print_table("deep pixels, colour and our own kernels, ms", others)
    print_table("resizing as Pillow does, ms", pillows)
    return all(results.values())
