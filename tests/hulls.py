"""Whether a point is a mixture of others, decided exactly."""

from subgame.exact.linear_programs import LinearProgram


def in_hull(point, corners):
    assert all(len(corner) == len(point) for corner in corners)
    program = LinearProgram(len(corners))
    program.equal([1] * len(corners), 1)
    for k, x in enumerate(point):
        program.equal([corner[k] for corner in corners], x)
    return program.maximize() is not None
