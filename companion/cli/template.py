"""`wahoo template`."""

from pathlib import Path

import click

from companion.cli.options import missing_extra
from companion.config.board_file import BOARD_HELP, read_board
from companion.rules import Board, InvalidError
from companion.template.hole_list import as_hole_list, parts_needed
from companion.template.plan import MARBLE, PITCH, Plan, fitting_marble, plan


@click.command()
@click.option("--board", default="48", metavar="NAME|FILE", help=BOARD_HELP, show_default=True)
@click.option("--pitch", default=PITCH, show_default=True, help="From hole to hole, in mm.")
@click.option(
    "--marble", type=float, help=f"The marble's or pawn's diameter, in mm. Default: {MARBLE:g}, or what fits."
)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="For a PDF.")
@click.option(
    "--output",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False),
    help="A .dxf, .svg or .pdf to drill by, or a .md that lists each hole's wiring.",
)
def template(board: str, pitch: float, marble: float | None, paper: str, output: Path) -> None:
    """Write a board's drilling template, or its list of holes."""
    try:
        wood = read_board(board)
        drawing = plan(wood, pitch, fitting_marble(wood, pitch) if marble is None else marble)
        output.write_bytes(_rendered(wood, drawing, output.suffix.lower(), paper))
    except InvalidError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"{output}: {error.strerror}.") from None
    except ImportError as error:
        raise missing_extra(error, "template") from None
    click.echo(f"Wrote {output}. {drawing.title}")
    click.echo(
        f"Plate: {drawing.width:.0f} by {drawing.height:.0f} mm. Longest hop of LED wire: {drawing.longest_hop:.0f} mm."
    )
    click.echo(parts_needed(wood))


def _rendered(board: Board, drawing: Plan, suffix: str, paper: str) -> bytes:
    """Each format loads only its own library."""
    if suffix == ".dxf":
        from companion.template.dxf import as_dxf

        return as_dxf(drawing)
    if suffix == ".pdf":
        from companion.template.pdf import as_pdf

        return as_pdf(drawing, paper)
    if suffix == ".svg":
        from companion.template.svg import as_svg

        return as_svg(drawing)
    if suffix == ".md":
        return as_hole_list(board, drawing)
    raise InvalidError("End the name of --output in .dxf, .svg or .pdf, or in .md for the list of holes.")
