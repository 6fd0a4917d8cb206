from fractions import Fraction

HALF = Fraction(1, 2)


def rounded(number: Fraction | int) -> int:
    """To the nearest whole number with halves going up, which `round` does not do."""
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def clamp(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))
