"""The section that times each kernel alone, against the faster of its peers."""

from cases import race_case
from contest import Setting, Times, measure_rows, print_table, with_faster_peer
from kernel_cases import OTHERS, VISION
from operands import Operands

CASES = {case.name: case for case in VISION + OTHERS}
ROWS = list(CASES)
TURN_MS = 40


def run(rows: list[str], setting: Setting) -> bool:
    operands = Operands(setting.size, setting.folder)

    def measure(row: str) -> Times:
        return with_faster_peer(race_case(CASES[row], ["node", row], operands, setting, TURN_MS))

    results = measure_rows(rows, measure)
    for title, cases in (("vision kernels, ms", VISION), ("other kernels, ms", OTHERS)):
        print_table(title, {case.name: results.get(case.name, {}) for case in cases})
    return all(results.values())
