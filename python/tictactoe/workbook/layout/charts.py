"""The charts on Standings. Each one plots fixed cells of State, which are listed here by key."""

from tictactoe.match.progress import RECENT_GAMES

MOST_OPPONENTS = 6


def _keys(series: str, count: int) -> tuple[str, ...]:
    return tuple(f"Chart_{series}_{number}" for number in range(1, count + 1))


OPPONENTS = _keys("Opponent", MOST_OPPONENTS)
RESULTS = {series: _keys(series, MOST_OPPONENTS) for series in ("Wins", "Draws", "Losses")}
FORM_LABELS, FORM = _keys("Game", RECENT_GAMES), _keys("Form", RECENT_GAMES)
KEYS = (*OPPONENTS, *(key for keys in RESULTS.values() for key in keys), *FORM_LABELS, *FORM)

RESULTS_CHART, FORM_CHART = "ResultsChart", "FormChart"
ALTERNATIVE_TEXTS = {
    RESULTS_CHART: "Column chart of the wins, draws and losses against each opponent. "
    "For a class, it shows those of the leading players.",
    FORM_CHART: "Line chart of the share of the points won in recent games, which the text above "
    "it sums up. For a class, it shows each player's share, in order of rank.",
}
