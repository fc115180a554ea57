"""A table's settings in plain words."""

from typing import NamedTuple

from hearts.rooms.options import TIMERS, Options, Pace
from hearts.rules.house import TARGETS, HouseRules, Moon, Passing


class Choice(NamedTuple):
    value: int | str
    label: str
    sentence: str


class Setting(NamedTuple):
    """A field of `Options` or `HouseRules`. With no choices it is a tick box."""

    name: str
    label: str
    meaning: str = ""
    choices: tuple[Choice, ...] = ()
    when_off: str = ""  # For a box that starts ticked.

    def value(self, options: Options) -> object:
        return getattr(options.rules if self.name in HouseRules._fields else options, self.name)

    def sentence(self, options: Options) -> str:
        value = self.value(options)
        if self.choices:
            return next(choice.sentence for choice in self.choices if choice.value == value)
        return self.meaning if value else self.when_off


def _timer(seconds: int) -> Choice:
    if not seconds:
        return Choice(0, "Off", "Take as long as you like.")
    return Choice(
        seconds, f"{seconds} seconds", f"After {seconds} seconds, a bot makes that move for you."
    )


HOUSE_RULES = (
    Setting(
        "target",
        "Play to",
        choices=tuple(
            Choice(total, f"{total} points", f"The game ends when somebody reaches {total}.")
            for total in TARGETS
        ),
    ),
    Setting(
        "passing",
        "Passing",
        choices=(
            Choice(Passing.STANDARD, "Standard", "Pass left, right, across, then not at all."),
            Choice(Passing.ALWAYS, "Every round", "Pass every round: left, right, across."),
            Choice(Passing.NEVER, "Never", "Cards are never passed."),
        ),
    ),
    Setting(
        "moon",
        "Shooting the moon",
        choices=(
            Choice(Moon.STANDARD, "Standard", "A moon gives everybody else 26."),
            Choice(Moon.SUBTRACT, "Subtract", "A moon takes 26 off the shooter’s score."),
            Choice(
                Moon.PROTECTED,
                "Protected",
                "A moon gives everybody else 26, unless that would lose the shooter the game:"
                " then it takes 26 off the shooter’s score.",
            ),
        ),
    ),
    Setting("jack_of_diamonds", "Jack of diamonds", "The jack of diamonds scores −10."),
    Setting("queen_breaks_hearts", "Queen breaks hearts", "The queen of spades breaks hearts too."),
    Setting(
        "points_on_first_trick",
        "Points on the first trick",
        "With no clubs, you may play anything on the first trick.",
    ),
    Setting("sun", "Shooting the sun", "Taking all 13 tricks doubles the moon, to 52."),
    Setting("exact_hit", "Exact hit", "Landing exactly on the target halves your total."),
    Setting("play_off_ties", "Play off ties", "A tie for the win is settled by more rounds."),
)

TABLE_SETTINGS = (
    Setting(
        "pace",
        "Pace",
        choices=(
            Choice(Pace.RELAXED, "Relaxed", "A relaxed pace, with longer to see each trick."),
            Choice(Pace.NORMAL, "Normal", "How fast bots play and tricks clear."),
            Choice(Pace.QUICK, "Quick", "A quick pace, with short pauses."),
        ),
    ),
    Setting("timer", "Turn timer", choices=tuple(map(_timer, TIMERS))),
    Setting("hints", "Allow hints", "Players may ask for a hint."),
    Setting(
        "watchers", "Allow watchers", "Anybody with the link may watch.", when_off="No watchers."
    ),
)


def departures(options: Options) -> list[str]:
    """A sentence for each setting that is not the standard one."""
    return [
        setting.sentence(options)
        for setting in (*HOUSE_RULES, *TABLE_SETTINGS)
        if setting.value(options) != setting.value(Options())
    ]
