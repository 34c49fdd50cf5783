"""The section that times whole graphs."""

from functools import partial

from contest import (
    TRIAL_FRAMES,
    Entrant,
    Setting,
    Times,
    check_values,
    measure_rows,
    print_table,
    race,
)
from runners import Job, OpenCV, Runner, prepare
from workloads import WORKLOADS, Image, Workload

PIPELINES = {workload.name: workload for workload in WORKLOADS}
ROWS = [*PIPELINES]
TURN_MS = 150


def enter(runner: Runner, job: Job) -> Entrant:
    def trial() -> tuple[list[Image], float]:
        return [runner.output(job)], runner.median_ms(job, TRIAL_FRAMES)

    return Entrant(runner.name, trial, partial(runner.median_ms, job))


def race_pipeline(workload: Workload, setting: Setting) -> Times:
    job = prepare(workload, setting.size, setting.folder)
    runners: list[Runner] = [*setting.programs, OpenCV()]
    check = partial(check_values, levels=workload.levels, share=workload.share)
    return race(workload.name, [enter(runner, job) for runner in runners], check, setting, TURN_MS)


def run(rows: list[str], setting: Setting) -> bool:
    results = measure_rows(rows, lambda row: race_pipeline(PIPELINES[row], setting))
    print_table("graphs, ms a frame", results)
    return all(results.values())
