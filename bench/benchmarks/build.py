"""The builds and corpora alone, for use with a profiler."""

from bench.session import Session
from bench.tables import print_table


def run(session: Session) -> None:
    """Measures nothing: builds the libraries and their corpora, and prints their paths"""
    rows = []
    for library in session.libraries:
        rows.append([library.name, "corpus", str(session.builder.corpus(library))])
        rows += [[library.name, variant.name, str(session.builder.binary(library, variant))]
                 for variant in session.chosen_variants]
    print_table("Builds", ["", "what", "path"], rows)
