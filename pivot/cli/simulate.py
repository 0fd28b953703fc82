"""`pivot simulate` and `pivot calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from pivot.cli.options import Seed
from pivot.errors import PivotError

commands = typer.Typer()

Episodes = Annotated[
    int, typer.Option(min=1, max=10_000, metavar="N", help="Episodes, with seeds from --seed up.")
]


def _print_choices() -> None:
    from pivot_estimators.simulation import CAMERAS, SCENES, VIOLATIONS, Filming

    print("Scenes")
    for name, scene in SCENES.items():
        print(f"  {name:<26}{scene.__doc__}")
    print("Violations, with their default size and the scenes that they suit")
    for name, violation in VIOLATIONS.items():
        print(f"  {f'{name}={violation.size:g}':<26}{violation.meaning} ({', '.join(violation.scenes)})")
    print("Filming")
    for name, field in Filming.model_fields.items():
        print(f"  {f'{name}={field.default}':<26}{field.description or ''}".rstrip())
    print(f"Cameras\n  {', '.join(CAMERAS)}")


def _size(text: str) -> float | None:
    try:
        return float(text) if text else None
    except ValueError as error:
        raise PivotError(f"a violation's size must be a number, not '{text}'") from error


@commands.command()
def simulate(
    scenes: Annotated[list[str] | None, typer.Argument(metavar="[SCENE]...", help="By default, all.")] = None,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where to write.")] = Path(
        "simulated"
    ),
    episodes: Episodes = 1,
    seed: Seed = 0,
    camera: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="front (default), left, right, high or all. Repeatable."),
    ] = None,
    violation: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[=SIZE]", help="Also film each episode with this fault, or all. Repeatable."
        ),
    ] = None,
    filming: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Such as fps=60 or shake=0.01. Repeatable.")
    ] = None,
    varied: Annotated[
        bool, typer.Option("--varied", help="Draw blur, shake and compression at random.")
    ] = False,
    layers: Annotated[
        bool, typer.Option("--layers", help="Save masks and depth maps with the truth.")
    ] = False,
    choices: Annotated[
        bool, typer.Option("--list", help="List scenes, violations and filming keys.")
    ] = False,
) -> None:
    """Render clips whose true motion is known, lawful or with a named violation."""
    if choices:
        _print_choices()
        return
    from pivot_estimators.simulation import Filming
    from pivot_estimators.simulation.collection import plan, write_collection

    sizes = {name: _size(size) for name, _, size in (given.partition("=") for given in violation or ())}
    options = {key: value for key, _, value in (given.partition("=") for given in filming or ())}
    for key in options.keys() - Filming.model_fields.keys():
        raise PivotError(f"no filming key is named '{key}'; choose from: {', '.join(Filming.model_fields)}")
    takes = plan(scenes or (), range(seed, seed + episodes), camera or ["front"], sizes, varied, options)
    for number, path in enumerate(write_collection(takes, out, layers=layers), 1):
        print(f"{number}/{len(takes)} {path}", flush=True)
    print(f"To score them: pivot eval {out / 'manifest.csv'}")
