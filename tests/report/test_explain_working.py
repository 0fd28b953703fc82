from lawcraft import column, finding, table
from rich.console import Console

from pivot.report.explain import explain


def printed(found):
    console = Console(width=200, record=True)
    console.print(explain([found]))
    return " ".join(console.export_text().split())


def test_the_working_can_be_redone_with_a_calculator():
    tolerance = {"relative": 0.05, "because": "spin can turn into height"}
    text = printed(finding("next(h) <= h", table(h=column([0.64, 0.75], 0.01, "size")), tolerance=tolerance))
    assert "left next(h) = 0.7500 ± 0.0100 size" in text
    assert "because spin can turn into height" in text
    assert "margin 0.64 + 0.032 - 0.75 = -0.0780 ± 0.0145 size" in text
    assert "Φ(-0.078 / 0.0145) = Φ(-5.38): 3.74e-08" in text
    assert "budget own.h 100%" in text
    assert "would flip to uncertain with a tolerance above 0.0651" in text


def test_a_laws_words_stay_text():
    assert "[red]x[/red]" in printed(finding("a > 0", table(a=[1]), basis="[red]x[/red]"))
