"""A second, slow reading of the rules, one pip at a time, that shares no code, table or mask with the engine.

`marbles` maps each colour in play to its holes, and a move is (colour, from, to, captured).
"""


class Book:
    def __init__(self, board, rules, teams):
        """`board` is a description with every key given, and `teams` a list of lists, which may be empty."""
        self.seats, self.share, self.rules, self.teams = board["colours"], board["share"], rules, teams
        self.corner, self.home_turn, self.deepest = board["corner"], board["home_turn"], board["marbles"]
        self.size = self.share * len(self.seats)

    def answer(self, marbles, turn, roll, left, streak):
        """Each move with what follows it, as (winners, turn, left, streak); or with no move, (turn, streak)."""
        faces = [roll] if isinstance(roll, int) else list(roll)
        bonus = self._listed(faces, self.rules.bonus_rolls) or (self.rules.bonus_doubles and faces[:1] == faces[1:])
        if bonus and streak >= 2 and self.rules.third_bonus != "plays":
            return self._penalty(marbles, turn)

        found = self._options(marbles, turn, faces, left)
        if not found:
            return self._over(marbles, turn, bonus and (bool(left) or self.rules.bonus_without_move), bonus, streak)
        outcomes = {}
        for move, counts in found.items():
            after = made(marbles, move)
            spare = []
            if len(faces) == 2 and self.rules.dice_use == "either" and not left:
                others = {faces[1 - n] for n in (0, 1) if ("face", faces[n]) in counts}
                spare = sorted(face for face in others if self._judged(after, turn, [self._face(face)]))
            entered, took = move[1] == "B" and self.rules.bonus_for_entering, move[3] and self.rules.bonus_for_capture
            if winners := [c for c in after if all(is_finished(after[m]) for m in (c, *self._mates(c)))]:
                outcomes[move] = winners, None, [], 0
            elif spare:
                outcomes[move] = [], turn, spare, streak
            else:
                then, run = self._over(after, turn, bonus or (len(faces) == 1 and (entered or took)), bonus, streak)
                outcomes[move] = [], then, [], run
        return outcomes

    def _penalty(self, marbles, turn):
        then, run = self._over(marbles, turn, False, False, 0)
        start = self.seats.index(turn) * self.share
        last_corner = self.size - self.share + self.corner
        come = {
            h: last_corner - 0.1 if h == "C" else (int(h[1:]) - start) % self.size
            for h in marbles[turn]
            if h[0] in "TC"
        }
        if self.rules.third_bonus == "ends_turn" or not come:
            return then, run
        return {(turn, max(come, key=come.get), "B", None): ([], then, [], run)}

    def _over(self, marbles, turn, again, bonus, streak):
        seat = self.seats.index(turn) + (0 if again else 1)
        sits_out = self.rules.finished_player == "sits_out"
        rollers = [c for c in (self.seats * 2)[seat:] if c in marbles and not (sits_out and is_finished(marbles[c]))]
        return rollers[0], streak + 1 if bonus and rollers[0] == turn else 0

    def _listed(self, faces, wanted):
        return any(face in wanted for face in faces) or (sum(faces) > 6 and sum(faces) in wanted)

    def _face(self, face):
        return "face", face, face in self.rules.entry_rolls, face in self.rules.centre_exit_rolls

    def _options(self, marbles, turn, faces, left):
        if left or len(faces) == 1:
            return self._judged(marbles, turn, [self._face(face) for face in left or faces])
        pips, wanted = sum(faces), (self.rules.entry_rolls, self.rules.centre_exit_rolls)
        singly = [self._face(face) for face in faces]
        if self.rules.dice_use == "either":
            return self._judged(marbles, turn, [*singly, ("total", pips, *(pips > 6 and pips in w for w in wanted))])
        total = ("total", pips, *(self._listed(faces, rolls) for rolls in wanted))
        return self._judged(marbles, turn, [total]) or self._judged(marbles, turn, singly)

    def _mates(self, colour):
        return [mate for team in self.teams if colour in team for mate in team if mate != colour]

    def _judged(self, marbles, turn, counts):
        """Each move, with the counts that make it."""

        def of(colours, onto_mate):
            found = {}
            for colour in colours:
                for count in counts:
                    for move in self._moves(marbles, colour, count, onto_mate):
                        found.setdefault(move, set()).add(count[:2])
            return found

        always = self.rules.partner_capture == "always"
        helps = self.rules.stuck_moves_partner or is_finished(marbles[turn])
        return (
            of([turn], always)
            or (self.rules.partner_capture == "forced" and of([turn], True))
            or of(self._mates(turn) if helps else [], always)
        )

    def _moves(self, marbles, colour, count, onto_mate):
        mates = set(self._mates(colour))
        who = {hole: c for c, holes in marbles.items() for hole in holes if hole[0] in "TC" or c == colour}
        for origin in set(marbles[colour]):
            for *crossed, end in self._walks(colour, origin, *count[1:]):
                passed = {who.get(hole) for hole in crossed}
                if (colour in passed and not self.rules.jump_own) or (mates & passed and not self.rules.jump_partner):
                    continue
                if who.get(end) != colour and (who.get(end) not in mates or onto_mate):
                    yield colour, origin, end, who.get(end)

    def _walks(self, colour, origin, roll, enters, exits):
        rules, size, start = self.rules, self.size, self.seats.index(colour) * self.share
        corners = [f"T{(start + self.corner + n * self.share) % size}" for n in range(len(self.seats))]
        doors = corners[: {"off": 0, "first": 1, "ahead": len(corners) - 1, "any": len(corners)}[rules.centre_entry]]

        def go(hole, pips, mode):
            if pips == 0:
                yield []
                return
            steps = []
            may_hop = hole in corners[:-1] and mode in ("start", "riding") and rules.arrows != "off"
            if may_hop:
                steps.append((corners[corners.index(hole) + 1], "riding"))
            if not (may_hop and mode == "riding" and rules.arrows == "ride") and hole != f"H{self.deepest}":
                number = int(hole[1:])
                ahead = "H1" if number == (start - self.home_turn) % size else f"T{(number + 1) % size}"
                step = f"H{number + 1}" if hole[0] == "H" else ahead
                steps.append((step, "walk" if mode in ("start", "walk") else "off"))
            if pips == 1 and hole in doors and mode in ("start", "walk"):
                steps.append(("C", "off"))
            for step, then in steps:
                yield from ([step, *rest] for rest in go(step, pips - 1, then))

        if origin == "B":
            return [[f"T{start}"]] if enters else []
        if origin == "C":
            pips = roll - 1 if rules.centre_exit == "continue" else 0
            outs = corners if rules.centre_exit_to == "any" else [corners[-1]]
            return [[out, *rest] for out in outs for rest in go(out, pips, "off") if exits]
        return go(origin, roll, "start")


def is_finished(holes):
    return all(hole[0] == "H" for hole in holes)


def made(marbles, move):
    colour, origin, target, captured = move
    after = {colour: list(holes) for colour, holes in marbles.items()}
    if captured:
        after[captured][after[captured].index(target)] = "B"
    after[colour][after[colour].index(origin)] = target
    return after
