from tests.trials.term.evenings import run_term


def test_a_term_of_evenings_loses_nothing(tmp_path):
    """The full-length trial runs every admin command each evening, and this twice in the term."""
    (finding,) = run_term(tmp_path, evenings=10, host_steps=2)
    assert finding.startswith("10 evenings: all ")
