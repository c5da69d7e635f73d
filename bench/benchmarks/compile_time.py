"""What Origo's wrapper and pass add to a build."""

from bench.process import measure
from bench.session import Session, Trial
from bench.tables import print_comparison
from bench.variants import ORIGO, STOCK


def run(session: Session) -> None:
    """Processor time to compile and link each library"""
    def seconds(trial: Trial) -> float:
        commands = session.builder.commands(trial.program, trial.variant)
        return sum(measure(command, trial.folder).processor_seconds for command in commands)

    samples = session.interleave(session.libraries, session.variants(STOCK, ORIGO), seconds)
    print_comparison("Processor seconds to compile and link", samples, float)
