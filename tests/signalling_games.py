"""Small random signalling games, with many ties."""

import random

import subgame


def random_signalling(seed, types=2, messages=2, responses=2, letter=None):
    """`letter` puts the parameter K in the "prior" or in some "payoffs"."""
    rng = random.Random(seed)
    weights = [rng.randint(1, 3) for _ in range(types)]
    prior = ["K", "1 - K"] if letter == "prior" else [f"{w}/{sum(weights)}" for w in weights]
    unanswered = rng.random() < 0.25

    def paid():
        formulas = ["K", "1 - K", "2*K"] * (letter == "payoffs" and rng.random() < 0.3)
        return ", ".join(rng.choice(["0", "1", "2", "3", *formulas]) for _ in "SR")

    lines = ["players: S, R", *["let K"] * bool(letter), "chance:"]
    for kind, chance in enumerate(prior):
        lines += [f"  t{kind} ({chance}):", f"    S [t{kind}]:"]
        for message in range(messages):
            if unanswered and not message:
                lines.append(f"      m0: {paid()}")
                continue
            lines += [f"      m{message}:", f"        R [saw m{message}]:"]
            lines += [f"          a{k}: {paid()}" for k in range(responses)]
    return subgame.parse("\n".join(lines))
