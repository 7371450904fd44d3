"""The template as a 1:1 PDF, tiled over sheets that overlap."""

import io
from itertools import product
from math import ceil, dist

from reportlab.pdfgen.canvas import Canvas

from companion.template.curves import Point
from companion.template.plan import Plan
from companion.template.svg import INKS

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0
FOOTER = 18.0
OVERLAP = 16.0
_POINTS_A_MM = 72 / 25.4


def _starts(length: float, window: float) -> list[float]:
    """Where each sheet's window begins. A little spare keeps the outline off the window's edge."""
    step = window - OVERLAP
    return [n * step - 2 for n in range(max(1, ceil((length + 4 - OVERLAP) / step)))]


def _clear(plan: Plan, spots: list[Point]) -> Point:
    """The spot that is furthest from anything to be drilled or read."""
    things = [(circle.centre, circle.diameter) for circle in plan.circles]
    things += [(label.at, min(label.box[1], OVERLAP)) for label in plan.labels]
    return max(spots, key=lambda spot: min(dist(spot, centre) - across / 2 for centre, across in things))


def as_pdf(plan: Plan, paper: str) -> bytes:
    page_width, page_height = PAPERS[paper]
    wide, tall = page_width - 2 * MARGIN, page_height - 2 * MARGIN - FOOTER
    lefts, tops = _starts(plan.width, wide), _starts(plan.height, tall)
    # Each mark is in the strip that two sheets share, so both print it.
    slides = [[n / 100 for n in range(first, first + 35)] for first in (8, 52)]
    marks = [
        _clear(plan, [(x + OVERLAP / 2, y + tall * n) for n in slide])
        for x, y, slide in product(lefts[1:], tops, slides)
    ]
    marks += [
        _clear(plan, [(x + wide * n, y + OVERLAP / 2) for n in slide])
        for x, y, slide in product(lefts, tops[1:], slides)
    ]

    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(page_width * _POINTS_A_MM, page_height * _POINTS_A_MM), invariant=True)
    canvas.setTitle(plan.title)
    canvas.setViewerPreference("PrintScaling", "None")
    for (row, top), (column, left) in product(enumerate(tops, 1), enumerate(lefts, 1)):
        canvas.scale(_POINTS_A_MM, _POINTS_A_MM)
        _footer(canvas, f"Row {row} of {len(tops)}, column {column} of {len(lefts)}. {plan.title}", wide, tall)
        window = canvas.beginPath()
        window.rect(MARGIN, MARGIN + FOOTER, wide, tall)
        canvas.setStrokeColor("#999999")
        canvas.clipPath(window, stroke=1)
        canvas.translate(MARGIN - left, page_height - MARGIN + top)
        _draw(canvas, plan, marks)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _cross(canvas: Canvas, x: float, y: float, arm: float) -> None:
    canvas.lines([(x - arm, -y, x + arm, -y), (x, -y - arm, x, -y + arm)])


def _draw(canvas: Canvas, plan: Plan, marks: list[Point]) -> None:
    canvas.setStrokeColor(INKS["ROUTE"])
    canvas.setDash([2, 1.5])
    wire = canvas.beginPath()
    for number, (x, y) in enumerate(plan.wire):
        (wire.lineTo if number else wire.moveTo)(x, -y)
    canvas.drawPath(wire)
    canvas.setDash([])
    canvas.setStrokeColor("#000000")
    canvas.rect(0, 0, plan.width, -plan.height)
    for layer, (x, y), diameter in plan.circles:
        canvas.setStrokeColor(INKS[layer])
        canvas.circle(x, -y, diameter / 2)
        _cross(canvas, x, y, 1.5)
    for text, (x, y), size in plan.labels:
        canvas.setFont("Helvetica", size)
        canvas.drawCentredString(x, -y - 0.35 * size, text)
    # A square, so that nobody drills it.
    canvas.setStrokeColor("#b000b0")
    for x, y in marks:
        _cross(canvas, x, y, 6)
        canvas.rect(x - 2.5, -y - 2.5, 5, 5)


def _footer(canvas: Canvas, title: str, wide: float, tall: float) -> None:
    canvas.setLineWidth(0.2)
    base = MARGIN + 3
    canvas.lines([(MARGIN + n, base, MARGIN + n, base + (3.5 if n % 10 == 0 else 1.5)) for n in range(101)])
    canvas.line(MARGIN, base, MARGIN + 100, base)
    canvas.setFont("Helvetica", min(2.7, wide / canvas.stringWidth(title, "Helvetica", 1)))
    canvas.drawString(MARGIN, MARGIN + 13, title)
    canvas.setFont("Helvetica", 2.7)
    canvas.drawString(
        MARGIN,
        MARGIN + 9,
        "Print at 100%. Trim to the grey frame, and overlap until the purple marks meet. Blue dashes are the wiring.",
    )
    canvas.drawString(MARGIN + 104, base, f"This ruler must be 100 mm long, and the frame {tall:.1f} mm tall.")
