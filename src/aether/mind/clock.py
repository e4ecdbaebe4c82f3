"""World time: integer milliseconds from day 1, 00:00. The public interface speaks minutes."""

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MINUTES_A_DAY = 1440


def time_of_day(minute: int) -> str:
    return f"{minute % MINUTES_A_DAY // 60:02}:{minute % 60:02}"


def moment(minute: int) -> str:
    return f"day {minute // MINUTES_A_DAY + 1}, {time_of_day(minute)}"


def age(minutes: int) -> str:
    """How long ago, in words."""
    for unit, length in (("day", MINUTES_A_DAY), ("hour", 60), ("minute", 1)):
        if count := max(minutes, 0) // length:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"
