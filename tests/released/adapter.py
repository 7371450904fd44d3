"""What the monkey needs of a release. The names that differ between releases are left to a subclass."""

import msgspec


class Adapter:
    """A subclass sets `events`, `table` and `defaults`, and has the methods that are called here and not defined."""

    def send(self, name, fields, now, throw):
        effects = self.advance(self._event(name, fields), now, throw)
        return [self._described(effect) for effect in effects]

    def _event(self, name, fields):
        events = self.events
        if name == "NewGame":
            return events.NewGame(self.setup(fields))
        if name == "Decided":
            return self.answer(self.questions[fields["seq"]])
        if name == "Report":
            return events.Report(fields["part"], self.fault(fields["part"]) if fields["broken"] else "ok")
        return getattr(events, name)(**{k: frozenset(v) if isinstance(v, list) else v for k, v in fields.items()})

    def _described(self, effect):
        match type(effect).__name__:
            case "Save":
                return ["save", effect.row.seq, msgspec.json.encode(effect.row).decode()]
            case "Think":
                self.questions = getattr(self, "questions", {}) | {effect.seq: effect}
                return ["think", effect.seq, effect.level, effect.start]
            case "Sound":
                return ["sound", effect.tune]
            case "Refuse":
                return ["refuse", type(effect.error).__name__, str(effect.error)]
            case other:
                return [other]
